"""`/quests`."""

from discord.ext import commands

from bot.features.quests.quests import Quests
from bot.features.quests.words import quests_page
from cogs.ui.embeds import Message
from cogs.ui.middleware import slash
from cogs.ui.reply import Reply
from cogs.ui.router import Extension


class QuestCommands(commands.Cog):
    @slash(cost=2)
    async def quests(self, reply: Reply) -> None:
        """See today's three quests, which pay chips for playing."""
        await reply.send(
            Message(page=quests_page(reply.language, await reply.use(Quests).today(reply.member)))
        )


def extension() -> Extension:
    return Extension([QuestCommands()])
