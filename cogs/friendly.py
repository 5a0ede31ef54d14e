"""Starting again, the rules, and the host's guests and closing. An id is `cc:friendly:TABLE:VERB:...`."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from bot.features.friendly.friendly import FriendlyTables
from bot.features.friendly.funds import is_offered
from bot.features.friendly.guests import MOST_GUESTS
from bot.live.runner import TableRunner
from bot.notices import RefusedError
from bot.rules.options import OPTIONS
from bot.table import commands
from bot.table.friendly import STACK
from bot.view.text import Button, Page
from cogs.ui import confirming
from cogs.ui.access import check_access
from cogs.ui.embeds import MemberSelect, Message, picked
from cogs.ui.paging import FIRST, Position, part_of
from cogs.ui.reply import Reply
from cogs.ui.router import Extension
from cogs.ui.rule_menu import RuleMenu, change_line
from cogs.ui.rules import rules_page


async def _on_click(reply: Reply, rest: str) -> None:
    table_id, _, step = rest.partition(":")
    runner = reply.services.tables.clicked(reply.channel_id, reply.member.id, table_id)
    if runner is None or not runner.friendly:
        await reply.take_buttons_down()
        raise RefusedError("table_closed")
    match step.split(":", 1):
        case ["again"]:
            await _start_again(reply, runner)
        case ["rules"]:
            await _show_rules(reply, runner, FIRST)
        case ["page", position]:
            await _show_rules(reply, runner, Position.read(position))
        case _ if not runner.is_host(reply.member.id):
            raise RefusedError("not_the_host")
        case ["guests"]:
            await _show_guests(reply, runner)
        case ["pick" | "everyone"]:
            await _pick_guests(reply, runner)
        case ["close"]:
            await _ask_to_close(reply, runner)
        case ["closing"]:
            await _close(reply, runner)
        case _:
            await _menu(reply, runner).on_click(reply, step)


def _route(runner: TableRunner) -> str:
    return f"friendly:{runner.table.id}"


async def _start_again(reply: Reply, runner: TableRunner) -> None:
    check_access(reply)
    click = commands.StartAgain(reply.member, reply.interaction.id, None)
    await reply.use(FriendlyTables).start_again(runner, click)
    await reply.update(Message(reply.language.say("You start again with **{stack:chips}**.", stack=STACK)))


def _menu(reply: Reply, runner: TableRunner) -> RuleMenu:
    language, before = reply.language, runner.conditions.options

    async def save(changes: Mapping[str, Any]) -> None:
        click = commands.ChangeRules(reply.member, reply.interaction.id, None, changes)
        await reply.use(FriendlyTables).change_rules(runner, click)
        menu = _menu(reply, runner)
        lines = [change_line(language, name, before, menu.options) for name in changes]
        if runner.table.options != menu.options:
            lines.append(language.say("It applies after this round."))
        page = Page(language.say("Table rules"), "\n".join(lines))
        all_rules = Button(language.label("button", "All rules"), f"cc:{menu.route}:rules")
        await reply.update(Message(page=page, buttons=[menu.row(language), [all_rules]]))

    names = [name for name in OPTIONS if not (name == "seats" and runner.conditions.solo)]
    back = partial(_show_rules, reply, runner, FIRST)
    return RuleMenu(_route(runner), before, names, save, back, is_offered)


async def _show_rules(reply: Reply, runner: TableRunner, position: Position) -> None:
    """The host sees the rules that they have set, and the others those of the round at hand."""
    if runner.is_host(reply.member.id):
        menu = _menu(reply, runner)
        whole = Message(page=await rules_page(reply, menu.options), buttons=[menu.row(reply.language)])
    else:
        whole = Message(page=await rules_page(reply, runner.table.options))
    await reply.update(part_of(reply.language, f"{_route(runner)}:page", position, whole))


async def _show_guests(reply: Reply, runner: TableRunner) -> None:
    """The menu starts with the guests, or else with the players, so that nobody is left out by accident."""
    language, route = reply.language, _route(runner)
    guests = await reply.use(FriendlyTables).guests(runner)
    players = [runner.loaded.accounts[seat.account].member_id for seat in runner.table.seats]
    chosen = [each for each in guests or players if each and each != reply.member.id]
    menu = [MemberSelect(f"cc:{route}:pick", chosen, language.say("Pick who may play"), MOST_GUESTS)]
    if guests:
        everyone = Button(language.label("button", "Let everyone play"), f"cc:{route}:everyone")
        words = language.say("Only you and the people picked here can play.")
        await reply.update(Message(words, buttons=[menu, [everyone]]))
    else:
        words = language.say("Everyone can play. If you pick guests, other players lose their seats.")
        await reply.update(Message(words, buttons=[menu]))


async def _pick_guests(reply: Reply, runner: TableRunner) -> None:
    member_ids = tuple(map(int, picked(reply.interaction)))
    click = commands.PickGuests(reply.member, reply.interaction.id, None, member_ids)
    await reply.use(FriendlyTables).pick_guests(runner, click)
    await _show_guests(reply, runner)


async def _ask_to_close(reply: Reply, runner: TableRunner) -> None:
    language = reply.language
    answers = [
        confirming.answer(language.label("button", "Close table"), _route(runner), "closing", style="danger"),
        confirming.answer(language.label("button", "Cancel"), "cancel"),
    ]
    words = language.say("Close the table for everyone, and show the standings?")
    await reply.update(Message(words, buttons=[answers]))


async def _close(reply: Reply, runner: TableRunner) -> None:
    await runner.submit(commands.CloseAsHost(reply.member, reply.interaction.id, None))
    if runner.closed:
        words = reply.language.say("The table is closed. Every bet has been settled or returned.")
    else:
        words = reply.language.say("The table will close when this round is over.")
    await reply.update(Message(words))


def extension() -> Extension:
    return Extension([], {"friendly": _on_click, "confirm:friendly": _on_click})
