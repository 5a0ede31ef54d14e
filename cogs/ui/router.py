"""Every button, menu and modal comes here, to be routed by its id: `cc:ROUTE:...`."""

import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.ext import commands

from bot.notices import Notice, RefusedError
from cogs.ui.confirming import on_cancel
from cogs.ui.middleware import serve
from cogs.ui.reply import Interaction, Reply

log = logging.getLogger(__name__)

Routes: TypeAlias = Mapping[str, Callable[[Reply, str], Awaitable[None]]]
"""Handlers by the one or two words that start an id. Each is given the rest."""


class Extension(NamedTuple):
    """What one feature's cog adds to the bot."""

    cogs: Sequence[commands.Cog]
    routes: Routes | None = None


class Router(commands.Cog):
    def __init__(self, confirm_after_ms: int, *routes: Routes) -> None:
        self._confirm_after_ms = confirm_after_ms
        self._clicked_at_ms: LRUCache[int, int] = LRUCache(4096)
        """By member, Discord's own time of their latest click."""
        self._routes = {name: handler for each in routes for name, handler in each.items()}
        self._routes["confirm:cancel"] = on_cancel

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in {discord.InteractionType.component, discord.InteractionType.modal_submit}:
            await serve(interaction, self._route)

    async def _route(self, reply: Reply) -> None:
        words = str(reply.interaction.custom_id).removeprefix("cc:").split(":")
        at_ms, before_ms = reply.interaction.id >> 22, self._clicked_at_ms.get(reply.member.id, 0)
        self._clicked_at_ms[reply.member.id] = at_ms
        if words[0] == "confirm" and abs(at_ms - before_ms) < self._confirm_after_ms:
            reply.release()  # the second half of a double tap
            return
        for length in (1, 2):
            if handler := self._routes.get(":".join(words[:length])):
                await handler(reply, ":".join(words[length:]))
                return
        raise RefusedError("unknown_button")


async def on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Commands catch their own errors, so this one never reached its command."""
    log.warning("server=%s: a command could not be read: %s", interaction.guild_id, type(error).__name__)
    await Reply(interaction).tell(Notice.of("unreadable_command"))


def read_numbers(rest: str, count: int) -> list[int]:
    """The numbers that end a button's id."""
    words = rest.split(":")
    if len(words) != count or not all(word.isascii() and word.isdigit() for word in words):
        raise RefusedError("unknown_button")
    return list(map(int, words))
