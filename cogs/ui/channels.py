"""A list of channels, as an admin types it."""

import re

import discord

from bot.casino.admin import MAX_CHANNELS
from bot.casino.amounts import quoted
from bot.casino.errors import RefusedError
from bot.view import text


def read_channels(typed: str, guild: discord.Guild | None) -> tuple[int, ...]:
    """Mentions, ids or names. `any` gives none, which means no restriction."""
    if typed.strip().lower() in {"any", "all", "anywhere"}:
        return ()
    known = [*guild.channels, *guild.threads] if guild else []
    by_word = {word: channel.id for channel in known for word in (channel.name.lower(), str(channel.id))}
    words = re.findall(r"[^\s,;<>#]+", typed.lower()) or [typed]
    for word in words:
        if word not in by_word:
            raise RefusedError(
                f"{text.escape(quoted(word))} is not a channel here. #Mention the channels, or type `any`."
            )
    channels = tuple(dict.fromkeys(by_word[word] for word in words))
    if len(channels) > MAX_CHANNELS:
        raise RefusedError(f"Name at most {MAX_CHANNELS} channels, or type `any`.")
    return channels
