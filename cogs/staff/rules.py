"""`/casino rules`."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from discord import app_commands

from bot.casino.rule_changes import RuleChange
from bot.casino.settings import ChannelRef
from bot.features.staff.admin import Admin, LostSeats
from bot.notices import RefusedError
from bot.rules.options import OPTIONS, PRESETS
from bot.view.language import Language
from bot.view.notices import tell
from bot.view.text import Button, Page
from cogs.staff.declared import options_given, with_options
from cogs.ui import channels
from cogs.ui.embeds import Message
from cogs.ui.middleware import require_admin, slash
from cogs.ui.paging import FIRST, Position, cut_to_fit, part_of
from cogs.ui.reply import AnyChannel, Reply
from cogs.ui.router import Routes, read_numbers
from cogs.ui.rule_menu import RuleMenu, change_line
from cogs.ui.rules import edge_line, edge_warning, rules_page
from cogs.ui.staff import CasinoCommands, Reason, action_of

_NAMED = 3  # the most channels to name, so that the note leaves room for the rules


class RuleCommands(CasinoCommands):
    @slash(admin=True, cost=2)
    @app_commands.describe(
        channel="Change one channel only. Leave it out for the whole server",
        preset="Replace the rules and seats with a ready-made set",
        reset="Go back to a new server's rules, or in a channel to this server's",
    )
    @app_commands.choices(preset=[app_commands.Choice(name=name, value=name) for name in PRESETS])
    @with_options({name: (each.kind, each.between, each.description) for name, each in OPTIONS.items()})
    async def rules(
        self,
        reply: Reply,
        /,
        channel: AnyChannel | None = None,
        preset: str | None = None,
        reset: bool = False,
        reason: Reason | None = None,
        **_: object,
    ) -> None:
        """See or change the table rules, for the server or one channel."""
        channels.check_not_category(channel)
        where = channels.ref_of(channel) if channel else None
        change = RuleChange(where, options_given(reply, OPTIONS), preset, reset)
        await (_save(reply, change, reason) if change.asked else _show(reply, where, FIRST))


def _menu(reply: Reply, where: ChannelRef | None) -> RuleMenu:
    async def save(options: Mapping[str, Any]) -> None:
        await _save(reply, RuleChange(where, options), None)

    route = f"house:{where.channel_id if where else 0}"
    options = reply.settings.options(*where or ())
    return RuleMenu(route, options, OPTIONS, save, partial(_show, reply, where, FIRST))


async def _on_click(reply: Reply, rest: str) -> None:
    require_admin(reply)
    place, _, step = rest.partition(":")
    (channel_id,) = read_numbers(place, 1)
    where = channels.locate(reply.interaction.guild, channel_id)
    if channel_id and not where:  # the channel is deleted, or the thread is archived
        raise RefusedError("unknown_button")
    if step.startswith("page:"):
        await _show(reply, where, Position.read(step.removeprefix("page:")))
    else:
        await _menu(reply, where).on_click(reply, step)


async def _show(reply: Reply, where: ChannelRef | None, position: Position) -> None:
    language, menu = reply.language, _menu(reply, where)
    if where:
        note = [language.say("These are the rules in {channel:channel}.", channel=where.channel_id)]
    else:
        note = [language.say("These are this server's rules."), *_own_rules(reply)]
    page = await rules_page(reply, menu.options, for_admin=True)
    whole = Message("\n".join(note), page, [menu.row(language)])
    await reply.show(part_of(language, f"{menu.route}:page", position, whole))


async def _save(reply: Reply, change: RuleChange, reason: str | None) -> None:
    language, where = reply.language, change.where
    before = reply.settings.options(*where or ())
    locate = partial(channels.locate, reply.interaction.guild)
    lost = await reply.use(Admin).change_rules(action_of(reply, reason), change, locate)
    menu = _menu(reply, where)
    changes = [
        f"- {change_line(language, name, before, menu.options)}"
        for name in OPTIONS
        if getattr(before, name) != getattr(menu.options, name)
    ]
    try:
        edge = await reply.services.coaching.house_edge_percent(reply.server_id, menu.options)
        odds = [edge_line(language, edge), *edge_warning(language, edge)]
    except RefusedError as refusal:  # the house edge cannot be computed now, but the change is saved
        odds = [tell(language, refusal.notice)]
    effects = ["", *odds, *_lost_seats(language, lost), *([] if where else _own_rules(reply))]
    body = "\n".join([_saved(language, where, changed=bool(changes)), *changes, *effects])
    all_rules = Button(language.label("button", "All rules"), f"cc:{menu.route}:back")
    page = Page(language.say("Table rules"), body)
    message = Message(page=page, buttons=[menu.row(language), [all_rules]])
    await reply.show(cut_to_fit(message, keep_last=len(effects)))


def _saved(language: Language, where: ChannelRef | None, *, changed: bool) -> str:
    if not changed:
        return language.say("Saved. The rules were already like that.")
    if where:
        return language.say(
            "Saved. From the next round, the rules in {channel:channel} change like this:",
            channel=where.channel_id,
        )
    return language.say("Saved. From the next round, this server's rules change like this:")


def _own_rules(reply: Reply) -> list[str]:
    if not (own := list(reply.settings.channel_rules)):
        return []
    named = " ".join(f"<#{key}>" for key in own[:_NAMED])
    return [
        reply.language.plural(
            "One channel has rules of its own, which come first there: {channels}",
            "{count} channels have rules of their own, which come first there: {channels}",
            len(own),
            channels=f"{named} …" if len(own) > _NAMED else named,
        )
    ]


def _lost_seats(language: Language, tables: list[LostSeats]) -> list[str]:
    lines = [
        language.plural(
            "In {channel:channel}, {members:name} sat down last and will lose their seat.",
            "In {channel:channel}, {members:name} sat down last and will lose their seats.",
            len(names),
            channel=channel_id,
            members=names,
        )
        for channel_id, names in tables[:1]
    ]
    if others := sum(len(names) for _, names in tables[1:]):
        lines.append(
            language.plural(
                "At other tables, {count} more player will lose a seat.",
                "At other tables, {count} more players will lose a seat.",
                others,
            )
        )
    return lines


ROUTES: Routes = {"house": _on_click, "confirm:house": _on_click}
