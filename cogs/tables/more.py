"""More…: a private message with a member's own news from the table, and the seldom needed buttons."""

from collections.abc import Iterator

from bot.accounts import NO_SERVER
from bot.live.runner import TableRunner
from bot.rules.chips import CHIP
from bot.rules.commands import Action
from bot.rules.side_bets import offered
from bot.table.state import Stage
from bot.table.view import SeatView, TableView
from bot.view.crowd_words import own_note
from bot.view.language import Language
from bot.view.seat_words import SeatWords
from bot.view.text import Button
from cogs.tables.buttons import table_id
from cogs.ui.embeds import Message
from cogs.ui.reply import Reply


def more_message(reply: Reply, runner: TableRunner) -> Message:
    view = runner.latest_view if runner.table.is_crowd else runner.view
    language = reply.language.counting_in("") if runner.friendly else reply.language
    account = runner.account_of(reply.member.id)
    seat = next((each for each in view.seats if each.account == account), None)
    seat = runner.own_view(reply.member.id) if view.crowd else seat
    lines = [language.say("You have no seat here. A bet takes one.")]
    if seat:
        lines = [language.say("You have **{wallet:money}** to play with.", wallet=seat.wallet)]
        if view.crowd and (own := own_note(view, seat, language)):
            lines = [own]
        lines += [f"-# {remark.words}" for remark in SeatWords(view, language).remarks(seat)]
    rows = [
        [Button(label, table_id(view.decision_id, verb, "more")) for label, verb in choices]
        for choices in (_stakes(view, seat, language), _seating(view, seat, language))
    ]
    rows[-1].insert(0, Button(language.label("button", "How to play"), "cc:how"))
    if runner.friendly:
        rows.append(list(_friendly(reply, runner, seat)))
    if reply.server_id == NO_SERVER:  # a player who has installed nothing has no commands there
        rows.append(_commands(language))
    return Message("\n".join(lines), buttons=[row for row in rows if row])


def start_again_id(runner: TableRunner) -> str:
    return f"cc:friendly:{runner.table.id}:again"


def start_again_button(language: Language, runner: TableRunner) -> Button:
    return Button(language.label("button", "Start again"), start_again_id(runner), "success")


def _friendly(reply: Reply, runner: TableRunner, seat: SeatView | None) -> Iterator[Button]:
    """Their clicks go to `cogs.friendly`."""
    language, table, route = reply.language, runner.table, f"cc:friendly:{runner.table.id}"
    if seat and seat.account not in table.stakes and seat.wallet < table.options.min_bet * CHIP:
        yield start_again_button(language, runner)
    yield Button(language.label("button", "Rules"), f"{route}:rules")
    if runner.is_host(reply.member.id) and not runner.conditions.solo:
        yield Button(language.label("button", "Guests"), f"{route}:guests")
        yield Button(language.label("button", "Close table"), f"{route}:close")


def _commands(language: Language) -> list[Button]:
    return [
        Button(language.label("button", "Take a break…"), "cc:break"),
        Button(language.label("button", "Get my data"), "cc:privacy:export"),
        Button(language.label("button", "Erase my data…"), "cc:privacy:delete"),
    ]


def _stakes(view: TableView, seat: SeatView | None, language: Language) -> Iterator[tuple[str, str]]:
    if view.decision_id.stage is Stage.BETS:
        if offered(view.options):
            yield language.label("button", "Side bets…"), "side_box"
        if seat and view.result is not None:
            yield "×2", "rebet_double"
            yield "½", "rebet_half"
    elif seat and Action.DOUBLE in seat.for_less:
        yield language.label("button", "Double for less…"), "double_box"
    elif seat and Action.INSURE in seat.for_less:
        yield language.label("button", "Insure for less…"), "insure_box"


def _seating(view: TableView, seat: SeatView | None, language: Language) -> Iterator[tuple[str, str]]:
    if view.tournament and not view.solo:
        return
    seated = seat is not None and seat.seated
    if not (view.solo or view.crowd) and (seat is None or seat.away or not seated):
        yield language.label("button", "Join"), "join"
    if seated:
        yield language.label("button", "Leave"), "leave"
