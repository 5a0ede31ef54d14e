"""`/achievements`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.accounts import Account
from bot.features.achievements.achievements import Achievements
from bot.features.achievements.page import achievements_page
from cogs.ui.embeds import Message
from cogs.ui.middleware import slash
from cogs.ui.paging import FIRST, Position, part_of
from cogs.ui.reply import Reply
from cogs.ui.router import Extension, read_numbers


class AchievementsCommands(commands.Cog):
    @slash(cost=2)
    @app_commands.describe(member="Who to look at. Leave it out for yourself")
    async def achievements(self, reply: Reply, member: discord.User | None = None) -> None:
        """See what you have earned for skill, rare hands and company, and what is next."""
        await _show(reply, await reply.account_of(member), FIRST)


async def _show(reply: Reply, account: Account, position: Position) -> None:
    progress = await reply.use(Achievements).progress(account)
    whole = Message(page=achievements_page(reply.language, account.name, progress))
    await reply.show(part_of(reply.language, f"achievements:{account.id}", position, whole))


async def _on_page_turned(reply: Reply, rest: str) -> None:
    owner, _, position = rest.partition(":")
    (account_id,) = read_numbers(owner, 1)
    if account_id:
        account = await reply.services.accounts.by_id(reply.server_id, account_id)
    else:  # only the member who asks can be without an account
        account = await reply.services.accounts.look(reply.member)
    await _show(reply, account, Position.read(position))


def extension() -> Extension:
    return Extension([AchievementsCommands()], {"achievements": _on_page_turned})
