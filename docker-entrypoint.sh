#!/bin/sh
# Docker forgets its back-off once a container has lived for 10 seconds, which allows 8,640 starts a day.
# Discord resets a token after 1,000 logins. So a container starts the bot at most once in two minutes.
set -eu

if [ "${1:-}" = run ]; then
    stamp="$HOME/.last-start"
    last=$(date -r "$stamp" +%s 2>/dev/null || echo 0)
    left=$((last + 120 - $(date +%s)))
    if [ "$left" -gt 0 ]; then
        [ "$left" -le 120 ] || left=120 # the clock was put back
        echo "Cutcard last started under two minutes ago, so it waits $left seconds."
        sleep "$left" &
        trap 'kill $!; exit 0' INT TERM
        wait
    fi
    touch "$stamp"
fi
exec cutcard "$@"
