"""`/leaderboard`, `/history`, `/stats` and `/verify`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.records.records import By, Period, Ranking, Records
from cogs.records.boards import on_board_click, show_board
from cogs.records.history import on_history_click, show_history
from cogs.records.stats import stats_page
from cogs.records.verdict import on_receipt_pick, verdict_message
from cogs.ui.embeds import Message
from cogs.ui.files import shows_pictures
from cogs.ui.middleware import slash
from cogs.ui.paging import FIRST
from cogs.ui.reply import AnyChannel, Reply
from cogs.ui.router import Routes


class RecordsCommands(commands.Cog):
    @slash(cost=2)
    @app_commands.describe(member="Who to look at. Leave it out for yourself")
    async def history(self, reply: Reply, member: discord.User | None = None) -> None:
        """See your latest rounds: the cards, your moves and any mistakes."""
        await show_history(reply, await reply.account_of(member), FIRST)

    @slash(private=False, cost=4)
    @app_commands.describe(member="Who to look at. Leave it out for yourself")
    async def stats(self, reply: Reply, member: discord.User | None = None) -> None:
        """Show your wins, your losses, and how much of it was luck."""
        player, language = reply.member_of(member or reply.interaction.user), reply.shared_language
        found = await reply.use(Records).stats(player, language.plain if shows_pictures(reply) else None)
        await reply.send(Message(page=stats_page(language, player.name, found), picture=found.chart))

    @slash()
    @app_commands.rename(number="round")
    @app_commands.describe(
        number="The round's number. Leave it out for your latest",
        channel="Where it was played. Leave it out for this channel",
    )
    async def verify(
        self,
        reply: Reply,
        number: app_commands.Range[int, 1] | None = None,
        channel: AnyChannel | None = None,
    ) -> None:
        """Check that a round was dealt fairly."""
        channel_id = channel.id if channel else reply.channel_id
        check = await reply.use(Records).check_in_channel(reply.member, channel_id, number)
        await reply.send(verdict_message(reply, check))

    @slash(private=False, cost=2)
    @app_commands.describe(
        by="What to rank by. Left out, it is chips, or profit for a week",
        period="This week (since Monday), last week, this season or all time",
        season="The number of a past season, to see how it ended",
    )
    async def leaderboard(
        self,
        reply: Reply,
        by: By | None = None,
        period: Period | None = None,
        season: app_commands.Range[int, 1] | None = None,
    ) -> None:
        """Show who leads this server."""
        period = period or ("this week" if by == "challenge" else "all time")
        by = by or ("chips" if period in {"all time", "this season"} else "profit")
        await show_board(reply, Ranking(by, period, season or 0), FIRST)


ROUTES: Routes = {"board": on_board_click, "history": on_history_click, "receipt": on_receipt_pick}
