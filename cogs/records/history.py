"""A member's recent rounds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from bot.accounts import Account
from bot.fairness.receipt import Receipt
from bot.features.records.grader import read_mistakes
from bot.features.records.history import Played
from bot.features.records.records import Records
from bot.rules.commands import Command, Leave, Move
from bot.rules.script import Script, replay
from bot.rules.state import Round
from bot.view import text
from bot.view.language import Language
from bot.view.moves import better_move
from bot.view.text import Page
from cogs.records.round_lines import dealer_line, seat_lines, when_and_where
from cogs.ui.embeds import Choice, Row, Select
from cogs.ui.paging import Position, paged
from cogs.ui.reply import Reply
from cogs.ui.router import read_numbers

_PAGE = 3
_MISTAKES_SHOWN = 3


async def show_history(reply: Reply, account: Account, position: Position) -> None:
    language = reply.language
    rounds = await reply.use(Records).history(account, *position.window(_PAGE))
    name, notes = language.format_field(text.shown_name(account.name, account.username), "name"), []
    if not rounds:
        notes.append(language.say("No rounds yet. `/blackjack` opens a table."))
    if not all(played.graded for played in rounds):
        notes.append(language.say("The latest rounds are still being graded. Look again in a minute."))

    def lay_out(some: Sequence[str]) -> Page:
        return Page(language.say("History"), "\n\n".join([name, *some, *notes]))

    entries = [_entry(language, played, reply.channel_id) for played in rounds]
    menu = [_receipts_menu(language, rounds[:_PAGE])] if rounds else []
    await reply.show(paged(language, f"history:{account.id}", position, entries, _PAGE, lay_out, menu))


async def on_history_click(reply: Reply, rest: str) -> None:
    owner, _, position = rest.partition(":")
    account = await reply.services.accounts.by_id(reply.server_id, *read_numbers(owner, 1))
    await show_history(reply, account, Position.read(position))


def _receipts_menu(language: Language, rounds: list[Played]) -> Row:
    choices = [
        Choice(
            language.say("Round {number:d}", number=played.number),
            str(played.round_id),
            language.plain.money(played.net, signed=True),
        )
        for played in rounds
    ]
    return [Select("cc:receipt", choices, language.say("Check a round and get its receipt"))]


def _entry(language: Language, played: Played, here: int) -> str:
    (script, final, by_seat), mistakes = _replayed(played.receipt), read_mistakes(played.mistakes)
    wrong = {mistake.position for mistake in mistakes}
    theirs = [(position, script.moves[position]) for position in by_seat.get(played.seat, ())]
    moves = [_move_words(language, move) + (" ⚠️" if at in wrong else "") for at, move in theirs]
    if interruption := _interruption(language, played.interruption):
        # A close is stored as timeouts, and a kick as leaving.
        while moves and not isinstance(theirs[len(moves) - 1][1], Move):
            moves.pop()
        moves.append(interruption)
    title = language.say("Round {number:d}", number=played.number)
    where = when_and_where(language, played, here)
    lines = [
        f"__{title}__ **{language.chips(played.net, signed=True)}** · {where}",
        dealer_line(language, final),
        *seat_lines(language, final, played.seat),
    ]
    if moves:
        lines.append(language.say("Moves: {moves}", moves=" → ".join(moves)))
    for mistake in sorted(mistakes, key=lambda each: -each.cost)[:_MISTAKES_SHOWN]:
        made = script.moves[mistake.position]
        if not isinstance(made, Move):
            made, _ = mistake.made_in(script)
        cost = language.say("On average that costs {cost:money}.", cost=mistake.cost)
        lines.append(f"⚠️ {better_move(language, made.action, mistake.best)} {cost}")
    return "\n".join(lines)


@lru_cache(maxsize=16)  # a crowd's round is long to replay, and all its players look at the same ones
def _replayed(receipt: str) -> tuple[Script, Round, Mapping[int, Sequence[int]]]:
    """The round's script, its end, and by seat the positions of the moves that concern it."""
    script, by_seat = Receipt.from_json(receipt).script, defaultdict(list)
    replayed = replay(script)
    for position, (move, before) in enumerate(zip(script.moves, replayed.before, strict=True)):
        for seat in [move.seat] if isinstance(move, Move | Leave) else before.waiting_for:
            by_seat[seat].append(position)
    return script, replayed.final, by_seat


def _move_words(language: Language, move: Command) -> str:
    if isinstance(move, Move):
        amount = "" if move.amount is None else f" ({language.chips(move.amount)})"
        return language.action(move.action) + amount
    return language.say("left the table") if isinstance(move, Leave) else language.say("ran out of time")


def _interruption(language: Language, interruption: str | None) -> str | None:
    return {
        "closed": language.say("the table was closed"),
        "kicked": language.say("removed from the table by staff"),
    }.get(interruption or "")
