"""A list of channels, as an admin types it."""

import re
from collections.abc import Sequence

import discord

from bot.casino.admin import MAX_CHANNELS
from bot.casino.amounts import quoted
from bot.casino.errors import RefusedError
from bot.view import text
from cogs.ui.reply import AnyChannel

_Channel = discord.abc.GuildChannel | discord.Thread


def read_channels(typed: str, guild: discord.Guild | None) -> tuple[int, ...]:
    """Mentions, ids or names. `any` gives none, which means no restriction."""
    if typed.strip().lower() in {"any", "all", "anywhere"}:
        return ()
    known = [each for each in (*guild.channels, *guild.threads) if not _is_category(each)] if guild else []
    words = re.findall(r"[^\s,;<>#]+", typed.lower()) or [typed]
    channels = tuple(dict.fromkeys(_find(word, known) for word in words))
    if len(channels) > MAX_CHANNELS:
        raise RefusedError(f"Name at most {MAX_CHANNELS} channels, or type `any`.")
    return channels


def check_not_category(channel: AnyChannel | None) -> None:
    if channel and _is_category(channel):
        raise RefusedError("That is a category. Pick one of its channels.")


def _is_category(channel: AnyChannel | _Channel) -> bool:
    return channel.type is discord.ChannelType.category


def _find(word: str, known: Sequence[_Channel]) -> int:
    """A new server has both a text and a voice channel named General; the text one is meant."""
    matches = [channel for channel in known if word in {channel.name.lower(), str(channel.id)}]
    matches = [channel for channel in matches if isinstance(channel, discord.TextChannel)] or matches
    if len(matches) != 1:
        fault = "is the name of several channels" if matches else "is not a channel here"
        raise RefusedError(f"{text.escape(quoted(word))} {fault}. #Mention the channels, or type `any`.")
    return matches[0].id
