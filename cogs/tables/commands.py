"""`/blackjack`."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.accounts import NO_SERVER
from bot.features.friendly.friendly import FriendlyTables
from bot.notices import RefusedError
from cogs.tables.crowd_notes import CrowdNotes, own_words
from cogs.tables.seats import other_tables
from cogs.ui.access import check_access, require_table_permissions
from cogs.ui.middleware import slash
from cogs.ui.reply import Reply


class TablesCommands(commands.Cog):
    def __init__(self, crowd_notes: CrowdNotes) -> None:
        self._crowd_notes = crowd_notes

    @slash(private=False, cost=4)  # moving the table uses the bot's rate limit
    @app_commands.describe(
        bet="Bet straight away: 100, 1.5k, half, all",
        table="shared: with others here · solo: a table of your own · friendly: your rules, nothing at stake",
    )
    async def blackjack(
        self, reply: Reply, bet: str | None = None, table: Literal["shared", "solo", "friendly"] = "shared"
    ) -> None:
        """Play blackjack: open a table here, or bring the open one back into view."""
        await _open_table(
            reply, bet and reply.without_currency(bet), solo=table == "solo", friendly=table == "friendly"
        )
        runner = reply.services.tables.at(reply.channel_id)
        if table == "shared" and runner and runner.table.is_crowd and own_words(reply, runner):
            await self._crowd_notes.at(runner).answer(reply)


async def _open_table(reply: Reply, bet: str | None, *, solo: bool, friendly: bool = False) -> None:
    friendly = friendly or reply.server_id == NO_SERVER
    only_private = reply.forced_private and not solo
    solo = solo or only_private
    if solo:
        reply.private = True
    else:
        await require_table_permissions(reply)
    if solo or friendly or bet is not None:
        check_access(reply)
    open_table = reply.use(FriendlyTables).open if friendly else reply.services.lobby.open_table
    try:
        notice = await open_table(reply.member, reply.where, bet, reply.interaction.id, reply, solo=solo)
    except RefusedError as refusal:
        notice = refusal.notice
        if notice.code != "table_full":
            raise
    if notice and notice.code == "table_full":
        await reply.send(other_tables(reply, friendly=friendly), private=True)
    elif notice:
        await reply.tell(notice)
    elif only_private:
        await reply.say(
            reply.language.say("Only you can see this table: you lack **Use External Apps** in this channel.")
        )


async def on_play_solo(reply: Reply, _: str) -> None:
    await _open_table(reply, None, solo=True)
