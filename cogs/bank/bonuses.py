"""`/casino bonus`, and which of a member's roles may have one."""

import discord
from discord import app_commands

from bot.features.bank.bank import Bank
from bot.notices import RefusedError
from bot.view.notices import tell
from cogs.ui.middleware import slash
from cogs.ui.reply import Reply
from cogs.ui.staff import CasinoCommands, Reason, action_of


class BonusCommands(CasinoCommands):
    @slash(admin=True)
    @app_commands.describe(role="Which role", percent="The percent that it adds to /daily; 0 for none")
    async def bonus(
        self,
        reply: Reply,
        role: discord.Role,
        percent: app_commands.Range[int, 0, 100],
        reason: Reason | None = None,
    ) -> None:
        """Give a role more from /daily. A member's largest bonus counts."""
        if percent and role.is_default():
            raise RefusedError("bonus_for_everyone")
        if percent and _money_may_buy(role):
            raise RefusedError("bonus_for_money", role=role.id)
        server_roles = {role.id, *(each.id for each in role.guild.roles)}
        done = await reply.use(Bank).set_role_bonus(action_of(reply, reason), role.id, percent, server_roles)
        await reply.say(tell(reply.language, done))


def unbought_roles(reply: Reply) -> list[int]:
    """The member's roles that money cannot buy. A role can join a subscription after it got its bonus."""
    user = reply.interaction.user
    roles = user.roles if isinstance(user, discord.Member) else ()
    return [role.id for role in roles if not _money_may_buy(role)]


def _money_may_buy(role: discord.Role) -> bool:
    """A managed role is a booster's, a bot's, or an integration's, such as that of Twitch subscribers."""
    tags = role.tags
    if role.managed or tags is None:
        return role.managed
    return bool(
        tags.is_premium_subscriber() or tags.is_available_for_purchase() or tags.subscription_listing_id
    )
