"""`/casino shop add` and `remove`."""

import discord
from discord import app_commands

from bot.features.shop.purchases import Offer
from bot.features.shop.shop import MAX_DAYS, MAX_PRICE, Shop
from bot.rules.chips import CHIP
from cogs.shop.pages import role_line
from cogs.ui.middleware import slash
from cogs.ui.reply import Reply
from cogs.ui.roles import offer_role
from cogs.ui.staff import CasinoCommands, Reason, action_of


class RoleCommands(CasinoCommands):
    shop = app_commands.Group(name="shop", description="Sell roles for chips.")

    @slash("add", group=shop, admin=True)
    @app_commands.describe(
        role="Which role", price="How many chips", days="How long it lasts. Leave it out for no end"
    )
    async def shop_add(
        self,
        reply: Reply,
        role: discord.Role,
        price: app_commands.Range[int, 1, MAX_PRICE],
        days: app_commands.Range[int, 1, MAX_DAYS] | None = None,
        reason: Reason | None = None,
    ) -> None:
        """Put a role on sale, or change its price."""
        offer, action = Offer(str(role.id), price * CHIP, days or 0), action_of(reply, reason)

        async def put_on_sale(reply: Reply) -> None:
            server_roles = {role.id, *(each.id for each in role.guild.roles)}
            await reply.use(Shop).add_role(action, offer, server_roles)
            note = reply.language.say("It is now in `/shop`. Roles are for show: sell nothing of real value.")
            await reply.say(f"{role_line(reply.language, offer)}\n{note}")

        await offer_role(reply, role, put_on_sale)

    @slash("remove", group=shop, admin=True)
    @app_commands.describe(role="Which role")
    async def shop_remove(self, reply: Reply, role: discord.Role, reason: Reason | None = None) -> None:
        """Take a role off sale."""
        await reply.use(Shop).remove_role(action_of(reply, reason), role.id)
        await reply.say(
            reply.language.say(
                "<@&{role:d}> is off sale. Those who bought it keep what they paid for.", role=role.id
            )
        )
