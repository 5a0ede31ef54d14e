"""`/challenge` and `/train`."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from cogs.learning import challenge, counting, training
from cogs.ui.middleware import slash
from cogs.ui.reply import Reply
from cogs.ui.router import Routes

ROUTES: Routes = {**challenge.ROUTES, **training.ROUTES, **counting.ROUTES}


class LearningCommands(commands.Cog):
    @slash("challenge", cost=2)
    async def daily_challenge(self, reply: Reply) -> None:
        """Find the best move for today's ten hands. Everyone here gets the same ones."""
        await challenge.open_challenge(reply)

    @slash(cost=2)
    @app_commands.describe(
        mode="strategy: the hands that you get wrong most. counting: keep count of the cards"
    )
    async def train(self, reply: Reply, mode: Literal["strategy", "counting"] = "strategy") -> None:
        """Practise in private, with nothing at stake."""
        await (training.open_training(reply) if mode == "strategy" else counting.open_counting(reply))
