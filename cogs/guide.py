"""`/help`, `/rules` and `/strategy`."""

from discord import app_commands
from discord.ext import commands

from bot.casino.errors import RefusedError
from bot.client import Cutcard
from bot.rules.options import Options
from bot.view.text import Page
from cogs.ui.embeds import Message
from cogs.ui.gate import answered
from cogs.ui.reply import Reply
from cogs.ui.rules import rules_page, strategy_page, summary

_HELP = """\
**Play**
`/blackjack` opens a table in this channel. `/blackjack bet:100` deals you in at once.
Press an amount to bet and take a seat; friends join the same way. Then play with the buttons.
`/rules` has this table's rules, `/strategy` its chart, and the Hint button the best move.

**Chips**
`/balance` · `/daily` · `/pay` · `/leaderboard`

**Your record**
`/history` · `/stats` · `/verify` checks that a round was dealt as promised

**Looking after yourself**
`/break` locks you out of betting for a while. `/privacy export` and `/privacy delete` are for your data.

**Admins** (Manage Server)
`/casino rules` · `settings` · `coach` · `close` · `kick` · `give` · `take` · `set` · `ledger` · `season` · \
`import` · `export`"""


class Guide(commands.Cog):
    @app_commands.command(name="help")
    @answered()
    async def show_help(self, reply: Reply) -> None:
        """Learn how to play, and what else Cutcard does."""
        await reply.send(
            Message(page=Page("Cutcard", _HELP, "Chips are play money: never bought, sold or cashed."))
        )

    @app_commands.command()
    @answered(cost=2)
    async def rules(self, reply: Reply) -> None:
        """See this table's rules and its house edge."""
        options = _options_here(reply)
        edge = await reply.casino.coach.house_edge_percent(options)
        await reply.send(Message(page=rules_page(options, reply.casino.house(reply.server_id), edge)))

    @app_commands.command()
    @answered(cost=4)
    async def strategy(self, reply: Reply) -> None:
        """See the basic strategy chart for this table's rules."""
        if not reply.interaction.app_permissions.attach_files:
            raise RefusedError(
                "The chart is a picture, and I need **Attach Files** here to send it. Ask an admin."
            )
        options = _options_here(reply)
        chart = await reply.casino.coach.chart(options, summary(options))
        page = strategy_page(options, reply.casino.house(reply.server_id))
        await reply.send(Message(page=page, picture=chart))


def _options_here(reply: Reply) -> Options:
    """An open table keeps its options until its round ends."""
    loop = reply.casino.floor.at(reply.channel_id)
    return loop.table.options if loop else reply.casino.house(reply.server_id).options(*reply.place)


async def setup(bot: Cutcard) -> None:
    await bot.add_cog(Guide())
