"""`/casino access`."""

from functools import partial

import discord
from discord import app_commands

from bot.features.staff.admin import Admin
from bot.notices import RefusedError
from cogs.ui import channels
from cogs.ui.middleware import slash
from cogs.ui.reply import AnyChannel, Reply
from cogs.ui.staff import CasinoCommands, Reason, action_of


class AccessCommands(CasinoCommands):
    @slash(admin=True)
    @app_commands.describe(channel="Which channel", role="Who may bet there. Leave it out for everyone")
    async def access(
        self,
        reply: Reply,
        channel: AnyChannel,
        role: discord.Role | None = None,
        reason: Reason | None = None,
    ) -> None:
        """Let only one role bet in a channel. Others can watch."""
        channels.check_not_category(channel)
        if parent_id := channels.ref_of(channel).parent_id:
            raise RefusedError("channel_is_thread", channel=parent_id)
        role_id = role.id if role and not role.is_default() else None
        locate = partial(channels.locate, reply.interaction.guild)
        await reply.use(Admin).set_access(action_of(reply, reason), channel.id, role_id, locate)
        if role_id:
            done = reply.language.say(
                "Only members with <@&{role:d}> can now bet in {channel:channel} and its threads. Others can "
                "watch. To undo this, use the command again with no role.",
                role=role_id,
                channel=channel.id,
            )
        else:
            done = reply.language.say("Members need no role to bet in {channel:channel}.", channel=channel.id)
        await reply.say(done)
