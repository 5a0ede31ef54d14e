"""`/blackjack`."""

from discord import app_commands
from discord.ext import commands

from bot.casino.errors import RefusedError
from bot.casino.floor.arrival import arrive
from bot.client import Cutcard
from bot.view import text
from cogs.ui.gate import answered
from cogs.ui.reply import Reply


class Tables(commands.Cog):
    @app_commands.command()
    @app_commands.describe(bet="Bet at once: 100, 1.5k, half, all")
    @answered(private=False, cost=4)  # moving the table uses the bot's rate limit
    async def blackjack(self, reply: Reply, bet: str | None = None) -> None:
        """Open a blackjack table here, or bring the open one to the bottom."""
        _check_permissions(reply)
        await arrive(reply.casino, reply.member, reply.place, bet, reply.interaction.id, reply)


def _check_permissions(reply: Reply) -> None:
    """The answer to a command needs none of these, but the frames that follow it do."""
    held = reply.interaction.app_permissions
    needed = {"View Channel": held.view_channel, "Embed Links": held.embed_links}
    if reply.place.parent_id:
        needed["Send Messages in Threads"] = held.send_messages_in_threads
    else:
        needed["Send Messages"] = held.send_messages
    if missing := [f"**{name}**" for name, granted in needed.items() if not granted]:
        raise RefusedError(
            f"I need {text.listed(missing)} here to run a table. Ask an admin, or try another channel."
        )


async def setup(bot: Cutcard) -> None:
    await bot.add_cog(Tables())
