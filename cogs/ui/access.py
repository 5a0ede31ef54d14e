"""Whether the bot can play where a command was used. Discord delivers commands to it either way."""

import discord

from bot.accounts import NO_SERVER
from bot.client import invite_link
from bot.notices import RefusedError
from cogs.ui import channels
from cogs.ui.reply import FAILURES, Reply


def note_use(reply: Reply) -> None:
    """The server is in use, and the member is in it. A user install alone is no use of a server."""
    services, user = reply.services, reply.interaction.user
    if reply.server_id == NO_SERVER:
        services.tasks.spawn(services.presence.seen_with_no_server(reply.member))
        if reply.interaction.guild_id and reply.interaction.is_guild_integration():
            services.tasks.spawn(services.removals.on_used(reply.interaction.guild_id, has_bot=False))
        return
    services.tasks.spawn(services.removals.on_used(reply.server_id, has_bot=_has_bot(reply)))
    services.tasks.spawn(services.presence.seen(reply.member))
    if isinstance(user, discord.Member) and user.joined_at and _has_bot(reply):
        joined_at = int(user.joined_at.timestamp())
        services.tasks.spawn(services.roles.seen(reply.member, joined_at, reply.role_ids))


def require_bot_in_server(reply: Reply) -> None:
    """A server can install the commands alone. To the gateway, that is as if it had removed the bot."""
    if reply.interaction.guild_id is None:
        raise RefusedError("not_in_a_server")
    if not _has_bot(reply):
        raise RefusedError("bot_not_added", link=invite_link(reply.interaction.application_id))


def _has_bot(reply: Reply) -> bool:
    return reply.interaction.client.get_guild(reply.server_id) is not None


def require_can_announce(reply: Reply, *needed: str) -> None:
    """For a command whose result the bot posts in the channel later."""
    if missing := channels.missing_to_post(reply.interaction.app_permissions, reply.where, *needed):
        raise RefusedError("cannot_announce", permissions=missing)


async def require_table_permissions(reply: Reply) -> None:
    """The answer to a command needs none of these, but the frames that follow it do."""
    if reply.server_id == NO_SERVER:  # there every frame is an answer
        return
    held, channel = reply.interaction.app_permissions, reply.interaction.channel
    if missing := channels.missing_to_post(held, reply.where, "embed_links"):
        raise RefusedError("missing_permissions", permissions=missing)
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel) and not held.connect:
        raise RefusedError("voice_chat")
    if isinstance(channel, discord.Thread) and channel.is_private() and not held.manage_threads:
        await _require_bot_in_thread(reply)


async def _require_bot_in_thread(reply: Reply) -> None:
    """Discord is asked, since discord.py forgets an archived thread and remembers one that we left."""
    client = reply.interaction.client
    try:
        await reply.rest.call(client.fetch_channel(reply.channel_id), quick=True)
    except discord.Forbidden:
        assert client.user is not None
        raise RefusedError("private_thread", bot=client.user.mention) from None
    except FAILURES:  # if the bot has no access, showing the table fails and says so
        pass


def check_access(reply: Reply) -> None:
    """A channel may be kept for one role. Others can watch."""
    role = reply.settings.role_for(*reply.where)
    if role and role not in reply.role_ids:
        raise RefusedError("needs_role", role=role)
