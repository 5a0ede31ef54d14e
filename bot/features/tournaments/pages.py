"""A tournament in words: its terms, its standings and its result."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.accounts import Account
from bot.casino.standings import Place
from bot.features.tournaments.entrants import Bar, Barred, Winner
from bot.features.tournaments.tournaments import State, Tournament
from bot.rules.chips import Chips
from bot.rules.tournament import MAX_BET, MIN_BET, STARTING_STACK, percentages
from bot.view import text
from bot.view.language import Language
from bot.view.text import Page

_NAME_LENGTH = 16  # so that a place takes one line on a phone


class _Shown(NamedTuple):
    """How many members a result names."""

    winners: int
    barred: int
    places: int
    """Down to this place, those who won nothing are named too."""


_PUBLIC, _PRIVATE, _ANNOUNCED = _Shown(10, 5, 10), _Shown(3, 1, 6), _Shown(10, 5, 0)


class Standings(NamedTuple):
    tournament: Tournament
    creator: str
    entrants: int
    field: Sequence[Account]
    """A live tournament's first entrants."""
    places: Sequence[Place]
    rounds: Mapping[int, int]
    """How many each account in `places` has played."""
    most_entrants: int
    """Of a live tournament."""
    winners: Sequence[Winner]
    barred: Sequence[Barred]
    """Those whose stacks would have had a place, had they been able to win."""
    refunded: int
    """How many had no fair chance to play."""
    own: tuple[int, Chips] | None
    """The viewer's rank and score."""


def standings_page(language: Language, standings: Standings, *, private: bool = False) -> Page:
    """A private page must fit a phone's screen, so it leaves more to the tournament's own message."""
    tournament = standings.tournament
    if tournament.outcome:
        sections = _result(language, standings, _PRIVATE if private else _PUBLIC)
        sections.append([] if private else _repeating(language, tournament))
    else:
        when = _when(language, standings)
        if private and (standings.places or standings.field):
            sections = [[when, _buy_in(language, tournament)]]
        else:
            sections = [[when], _terms(language, standings) + _repeating(language, tournament)]
        sections.append(_ranking(language, standings))
    if standings.own:
        rank, score = standings.own
        sections.append(
            [language.say("You are number **{rank}**, with **{stack:chips}**.", rank=rank, stack=score)]
        )
    return _page(language, tournament, sections)


def result_page(language: Language, standings: Standings) -> Page:
    return _page(language, standings.tournament, _result(language, standings, _ANNOUNCED))


def _page(language: Language, tournament: Tournament, sections: list[list[str]]) -> Page:
    name = language.format_field(tournament.name, "text").strip() or language.say("Blackjack tournament")
    return Page(f"🏆 {name}", "\n\n".join("\n".join(lines) for lines in sections if lines))


def _when(language: Language, standings: Standings) -> str:
    tournament, at = standings.tournament, standings.tournament.due_at
    if tournament.state is State.WAITING and tournament.live and tournament.announced:
        return language.say(
            "Everyone plays at one table. It starts {at:countdown}. If all press **Ready**, {creator:name} "
            "can start it sooner.",
            at=at,
            creator=standings.creator,
        )
    if tournament.state is State.WAITING and tournament.live:
        return language.say(
            "Everyone plays at one table. It starts {at:countdown}, or sooner if {creator:name} presses "
            "**Start**.",
            at=at,
            creator=standings.creator,
        )
    if tournament.state is State.WAITING:
        return language.say(
            "Everyone plays alone, when it suits them, from {start:moment} until {end:moment}.",
            start=at,
            end=(at or 0) + tournament.length(),
        )
    if tournament.state is not State.RUNNING:
        return language.say("Play is over. The result is on its way.")
    if tournament.live:
        return language.say("It is being played now, at the table below.")
    return language.say(
        "Press **Enter**, then **Play** when it suits you. You can stop and come back. It ends "
        "{at:countdown}.",
        at=at,
    )


def _terms(language: Language, standings: Standings) -> list[str]:
    tournament = standings.tournament
    lines = [
        language.plural(
            "Everyone gets **{stack:chips}** tournament chips for **{count} round**, and bets from "
            "{least:chips} to {most:chips}. The largest stack wins.",
            "Everyone gets **{stack:chips}** tournament chips for **{count} rounds**, and bets from "
            "{least:chips} to {most:chips}. The largest stack wins.",
            tournament.rounds,
            stack=STARTING_STACK,
            least=MIN_BET,
            most=MAX_BET,
        ),
        _buy_in(language, tournament),
    ]
    if tournament.format == "crowd":
        lines.insert(1, language.say("All get the same cards, so only bets and moves count."))
    if tournament.buy_in or tournament.prize:
        pool = tournament.pool(standings.entrants)
        if len(percentages(standings.entrants)) > 1:
            line = language.say(
                "💰 Prize pool: **{pool:money}**. The top three get 50%, 30% and 20%.", pool=pool
            )
        else:
            line = language.say(
                "💰 Prize pool: **{pool:money}**, all for the winner. With four or more entrants, the top "
                "three share it.",
                pool=pool,
            )
        lines.append(line)
    if tournament.role_id:
        lines.append(language.say("🎖️ The winner gets the <@&{role:d}> role.", role=tournament.role_id))
    return lines


def _buy_in(language: Language, tournament: Tournament) -> str:
    if tournament.buy_in:
        return language.say("🎟️ Buy-in: **{buy_in:money}**, from your wallet", buy_in=tournament.buy_in)
    return language.say("🎟️ Free to enter")


def _repeating(language: Language, tournament: Tournament) -> list[str]:
    if not tournament.repeat:
        return []
    if tournament.state is State.OVER and not tournament.next_at:
        return [language.say("🔁 It no longer repeats.")]
    if tournament.repeat == "daily":
        return [language.say("🔁 It repeats every day. Enter each time.")]
    return [language.say("🔁 It repeats every week. Enter each time.")]


def _ranking(language: Language, standings: Standings) -> list[str]:
    tournament = standings.tournament
    if tournament.live and tournament.state is State.WAITING:
        heading = language.say(
            "__Entrants: {count} of {most}__", count=standings.entrants, most=standings.most_entrants
        )
    else:
        heading = language.say("__Entrants: {count}__", count=standings.entrants)
    lines = [heading]
    for place in standings.places:
        line = _line(language, place.rank, place.name, place.score)
        if not tournament.live:
            played = standings.rounds[place.account_id]
            line += f" · {language.number(played)}/{language.number(tournament.rounds)}"
        lines.append(line)
    ranked = {place.account_id for place in standings.places}
    others = [text.shortened(each.name, _NAME_LENGTH) for each in standings.field if each.id not in ranked]
    if others and standings.entrants == len(standings.field):
        lines.append(language.format_field(others, "name"))
    if standings.places and not tournament.live:
        lines.append(
            language.say("*Each round not yet played takes {least:chips} off a stack.*", least=MIN_BET)
        )
    return lines


def _result(language: Language, standings: Standings, shown: _Shown) -> list[list[str]]:
    tournament, barred = standings.tournament, _barred(language, standings.barred, shown.barred)
    if tournament.outcome != "won":
        why = {
            "cancelled": language.say("This tournament was cancelled."),
            "too_few": language.say("This tournament was called off: it needed at least two entrants."),
        }.get(tournament.outcome or "", language.say("This tournament ended with no winner."))
        if tournament.buy_in and standings.entrants:
            return [[why, language.say("Every buy-in goes back to its wallet.")], barred]
        return [[why], barred]
    lines = [language.say("The tournament is over. These are the largest stacks:")]
    for winner in standings.winners[: shown.winners]:
        line = _line(language, winner.place, winner.name, winner.score)
        if winner.winnings:
            line += " · " + language.say("wins **{winnings:money}**", winnings=winner.winnings)
        lines.append(line)
    if len(standings.winners) > shown.winners:
        lines.append(language.say("More members tied with them than fit here."))
    won = {winner.account_id for winner in standings.winners}
    rest = [place for place in standings.places[: shown.places] if place.account_id not in won]
    notes = []
    if tournament.role_id and shown is not _PRIVATE:
        notes.append(language.say("🎖️ The winner gets the <@&{role:d}> role.", role=tournament.role_id))
    if standings.refunded and tournament.buy_in:
        notes.append(language.say("Whoever had no fair chance to play gets their buy-in back."))
    return [lines, [_line(language, place.rank, place.name, place.score) for place in rest], barred + notes]


def _barred(language: Language, barred: Sequence[Barred], most: int) -> list[str]:
    if not barred:
        return []
    reasons: dict[Bar, str] = {
        "absent": language.say("never bet"),
        "left": language.say("left the server"),
        "banned": language.say("banned"),
        "removed": language.say("taken off the leaderboards"),
        "erased": language.say("erased their data"),
    }
    lines = [f"{_stack(language, each.name, each.score)} · {reasons[each.barred]}" for each in barred[:most]]
    return [language.say("__Could not win__"), *lines, *(["…"] if len(barred) > most else [])]


def _line(language: Language, rank: int, name: str, score: Chips) -> str:
    mark = text.MEDALS.get(rank, f"`{rank}`")
    return f"{mark} {_stack(language, name, score)}"


def _stack(language: Language, name: str, score: Chips) -> str:
    return f"{language.format_field(text.shortened(name, _NAME_LENGTH), 'name')} · {language.chips(score)}"
