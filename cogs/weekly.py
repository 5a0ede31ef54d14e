"""`/casino weekly`."""

from functools import partial

import discord
from discord import app_commands

from bot.casino.admin_log import AdminAction
from bot.features.weekly.weekly import Weekly
from bot.notices import RefusedError
from bot.view.settings_words import describe_weekly
from bot.view.text import Page
from cogs.ui import confirming
from cogs.ui.channels import check_can_post
from cogs.ui.embeds import Message
from cogs.ui.middleware import require_admin, slash
from cogs.ui.reply import AnyChannel, Reply
from cogs.ui.roles import offer_role
from cogs.ui.router import Extension
from cogs.ui.staff import CasinoCommands, Reason, action_of, confirmed_action


class WeeklyCommands(CasinoCommands):
    @slash(admin=True)
    @app_commands.describe(
        channel="Where to post. Leave it out to see the present one, or to stop",
        role="A role that moves to each week's champion. Leave it out for none",
    )
    async def weekly(
        self,
        reply: Reply,
        channel: AnyChannel | None = None,
        role: discord.Role | None = None,
        reason: Reason | None = None,
    ) -> None:
        """Post last week's best in skill, the challenge and profit, each Monday."""
        action, language, settings = action_of(reply, reason), reply.language, reply.settings
        channel_id = channel.id if channel else settings.weekly_channel
        if channel_id is None:
            await reply.say(
                language.say("The week's winners are not posted anywhere. Use this command with a `channel`.")
            )
        elif channel or role:
            if channel:
                _check_channel(channel, reply.interaction.guild)
            await offer_role(reply, role, partial(_set_up, action, channel_id, role.id if role else None))
        else:
            question = Page(
                language.say("Stop posting the week's winners?"),
                describe_weekly(language, channel_id, settings.weekly_role),
            )
            await confirming.ask(
                reply, question, confirming.confirm(reply, "weekly", action.key), reason=action.reason
            )


async def _set_up(action: AdminAction, channel_id: int, role_id: int | None, reply: Reply) -> None:
    await reply.use(Weekly).set_up(action, channel_id, role_id)
    language, calendar = reply.language, reply.settings.calendar
    at = calendar.start_of_week(calendar.week_of(reply.services.clock.seconds()) + 1)
    when = language.say("This week ends {at:countdown}.", at=at)
    await reply.say(f"{describe_weekly(language, channel_id, role_id)}\n{when}")


def _check_channel(channel: AnyChannel, guild: discord.Guild | None) -> None:
    check_can_post(channel.id, guild)
    found = guild.get_channel_or_thread(channel.id) if guild else None
    if found and not found.permissions_for(found.guild.me).embed_links:
        raise RefusedError("weekly_needs_embeds", channel=channel.id)


async def _on_stop_confirmed(reply: Reply, key: str) -> None:
    require_admin(reply)
    await reply.use(Weekly).set_up(confirmed_action(reply, key), None, None)
    await reply.update(Message(describe_weekly(reply.language, None, None)))


def extension() -> Extension:
    return Extension([WeeklyCommands()], {"confirm:weekly": _on_stop_confirmed})
