"""`/moderate`: keeping order, with no power over chips."""

from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.accounts import FOREVER, Ban
from bot.casino.admin_log import AdminAction
from bot.durations import parse_duration
from bot.features.staff.moderation import Moderation
from bot.live.runner import TableRunner
from bot.notices import RefusedError
from bot.view.friendly_words import friendly_title
from bot.view.language import Language
from bot.view.text import Page
from cogs.ui import confirming
from cogs.ui.access import require_can_announce
from cogs.ui.embeds import Choice, Message, Select, picked
from cogs.ui.middleware import slash
from cogs.ui.paging import FIRST, Position, paged
from cogs.ui.reply import Reply
from cogs.ui.router import Routes
from cogs.ui.staff import Reason, action_of, confirmed_action

_BANS_PAGE = 10
_MOST_CHOICES = 25


# Discord alone decides who may use it, so that a server's own settings can hand it to any role.
@app_commands.default_permissions(moderate_members=True)
class ModerateCommands(
    commands.GroupCog, group_name="moderate", group_description="Keep order at the tables."
):
    @slash()
    @app_commands.describe(member="Who must leave")
    async def kick(self, reply: Reply, member: discord.User, reason: Reason | None = None) -> None:
        """Take a player off this channel's table for 10 minutes."""
        kicked = reply.member_of(member)
        runners = _tables_here(reply)
        require_can_announce(reply)
        await reply.use(Moderation).kick(action_of(reply, reason), runners, kicked)
        await reply.say(
            reply.language.say(
                "{member:name} is off this table for 10 minutes. A dealt hand still counts. Any other bet is "
                "returned.",
                member=kicked.name,
            )
        )

    @slash()
    async def close(self, reply: Reply, reason: Reason | None = None) -> None:
        """Close this channel's table. If a round is being played, you are asked first."""
        action, (runner, *others) = action_of(reply, reason), _tables_here(reply)
        if others:
            await _ask_which(reply, action, [runner, *others])
        elif runner.table.deal:
            await _ask(reply, action, runner)
        else:  # if cards are dealt meanwhile, that round is still played out
            await reply.send(await _close(reply, action, runner, after_round=True))

    @slash()
    @app_commands.describe(
        member="Whom to ban", duration="How long, such as 12h or 3d. Leave it out for a ban with no end"
    )
    async def ban(
        self, reply: Reply, member: discord.User, duration: str | None = None, reason: Reason | None = None
    ) -> None:
        """Stop a member from betting and paying in this server. They keep what they have."""
        if member.bot:
            raise RefusedError("recipient_bot")
        if isinstance(member, discord.Member):
            require_can_announce(reply)
        banned, seconds = reply.member_of(member), parse_duration(duration) if duration else None
        until = await reply.use(Moderation).ban(
            action_of(reply, reason),
            reply.channel_id,
            banned,
            seconds,
            in_server=isinstance(member, discord.Member),
        )
        say = reply.language.say
        await reply.say(
            say("{member:name} cannot bet or pay until {until:moment}.", member=banned.name, until=until)
            if seconds
            else say("{member:name} cannot bet or pay until you use `/moderate unban`.", member=banned.name)
        )

    @slash()
    @app_commands.describe(member="Whose ban to lift")
    async def unban(self, reply: Reply, member: discord.User, reason: Reason | None = None) -> None:
        """Let a banned member bet and pay again."""
        unbanned = reply.member_of(member)
        await reply.use(Moderation).unban(
            action_of(reply, reason), unbanned, in_server=isinstance(member, discord.Member)
        )
        await reply.say(
            reply.language.say(
                "{member:name} is no longer banned. If they chose to take a `/break`, it still runs.",
                member=unbanned.name,
            )
        )

    @slash()
    async def bans(self, reply: Reply) -> None:
        """See who is banned from betting and paying, and until when."""
        await _show_bans(reply, str(FIRST))


async def _on_close_confirmed(reply: Reply, rest: str) -> None:
    """A server can hand `/moderate` to any role, so only the member who asked may answer."""
    key, asker, table_id, number, when = rest.split(":")
    if int(asker) != reply.member.id:
        raise RefusedError("not_your_question")
    action, table_id = confirmed_action(reply, key), table_id or picked(reply.interaction)[0]
    runner = next((each for each in _tables_here(reply) if each.table.id == table_id), None)
    if runner is None:
        await reply.update(Message(reply.language.say("That table has already closed.")))
    elif when == "now" and runner.table.deal and runner.table.round != int(number):
        await _ask(reply, action, runner)
    else:
        await reply.update(await _close(reply, action, runner, after_round=when != "now"))


def _tables_here(reply: Reply) -> list[TableRunner]:
    return reply.use(Moderation).tables_in(reply.channel_id, admin=reply.is_admin)


async def _ask_which(reply: Reply, action: AdminAction, runners: Sequence[TableRunner]) -> None:
    """The menu's id names no table and round 0, so a round in play is still asked about."""
    plain = reply.language.plain
    choices = [
        Choice(
            friendly_title(each.view, plain) if each.friendly else plain.say("Shared table"), each.table.id
        )
        for each in runners[:_MOST_CHOICES]
    ]
    menu = Select(f"cc:confirm:close:{action.key}:{reply.member.id}::0:now", choices)
    question = Page(plain.say("Close which table?"), "")
    await confirming.ask(reply, question, menus=[[menu]], reason=action.reason)


async def _ask(reply: Reply, action: AdminAction, runner: TableRunner) -> None:
    language, table = reply.language, runner.table
    question = Page(
        language.say("Round {number:d} is still being played", number=table.round),
        language.say(
            "Close it now, and nobody gets another card, which may lose them their bets. Or close it "
            "after this round."
        ),
    )
    what = ("close", action.key, reply.member.id, table.id, table.round)
    await confirming.ask(
        reply,
        question,
        confirming.answer(language.label("button", "After this round"), *what, "after", style="primary"),
        confirming.answer(language.label("button", "Close now"), *what, "now", style="danger"),
        reason=action.reason,
    )


async def _close(reply: Reply, action: AdminAction, runner: TableRunner, *, after_round: bool) -> Message:
    if await reply.use(Moderation).close(action, runner, after_round=after_round):
        return Message(reply.language.say("The table is closed. Every bet has been settled or returned."))
    return Message(reply.language.say("The table will close when this round is over."))


async def _show_bans(reply: Reply, rest: str) -> None:
    language, position = reply.language, Position.read(rest)
    bans = await reply.use(Moderation).bans(reply.server_id, *position.window(_BANS_PAGE))

    def lay_out(some: Sequence[str]) -> Page:
        return Page(language.say("Bans"), "\n".join(some) or language.say("Nobody is banned."))

    entries = [_ban_line(language, ban) for ban in bans]
    await reply.show(paged(language, "bans", position, entries, _BANS_PAGE, lay_out))


def _ban_line(language: Language, ban: Ban) -> str:
    """The id is for `/moderate unban`, which cannot offer a member who has left the server."""
    name = ban.name if ban.member_id else language.say("Erased member")
    if ban.until == FOREVER:
        line = language.say("{member:name}, with no end", member=name)
    else:
        line = language.say("{member:name}, until {until:moment}", member=name, until=ban.until)
    return f"- {line} · `{ban.member_id}`" if ban.member_id else f"- {line}"


ROUTES: Routes = {"confirm:close": _on_close_confirmed, "bans": _show_bans}
