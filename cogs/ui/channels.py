"""The channels that an admin names."""

import discord

from bot.casino.settings import ChannelRef
from bot.notices import RefusedError
from cogs.ui.reply import AnyChannel

_Channel = discord.abc.GuildChannel | discord.Thread


def check_not_category(channel: AnyChannel | None) -> None:
    if channel and channel.type is discord.ChannelType.category:
        raise RefusedError("channel_is_category")


def check_can_post(channel_id: int, guild: discord.Guild | None) -> None:
    found = guild.get_channel_or_thread(channel_id) if guild else None
    if guild is None or not isinstance(found, discord.abc.Messageable):
        raise RefusedError("channel_takes_no_posts", channel=channel_id)
    may = found.permissions_for(guild.me)
    if not (may.send_messages_in_threads if isinstance(found, discord.Thread) else may.send_messages):
        raise RefusedError("log_needs_permission", channel=channel_id)


def missing_to_post(held: discord.Permissions, where: ChannelRef, *needed: str) -> list[str]:
    """Of the permissions to post there, and the others that are named."""
    sending = "send_messages_in_threads" if where.parent_id else "send_messages"
    return [name for name in ("view_channel", *needed, sending) if not getattr(held, name)]


def check_takes_table(channel: _Channel) -> None:
    if missing := missing_to_post(channel.permissions_for(channel.guild.me), ref_of(channel), "embed_links"):
        raise RefusedError("table_needs", channel=channel.id, permissions=missing)


def ref_of(channel: AnyChannel | _Channel) -> ChannelRef:
    return ChannelRef(channel.id, getattr(channel, "parent_id", None))


def locate(guild: discord.Guild | None, channel_id: int) -> ChannelRef | None:
    """None for a deleted channel, or an archived thread."""
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    return ref_of(channel) if channel else None
