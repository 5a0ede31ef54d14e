"""The entry point. It sets its signal handlers before the slow imports, so that an early stop is clean."""

import os
import signal
import sys


def main() -> None:
    if sys.argv[1:2] == ["run"]:  # nothing is open yet; the bot's own handlers take over before anything is
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: sys.exit(0))
        # Otherwise numpy starts a thread for each core, in the bot and in each of its workers.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from bot import cli

    cli.main()


if __name__ == "__main__":
    main()
