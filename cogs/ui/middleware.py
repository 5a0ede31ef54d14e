"""The way in for every command and click: who may pass, and what they are told when something fails."""

import functools
import logging
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.accounts import NO_SERVER
from bot.casino.jobs import ServerBusyError
from bot.client import COMMANDS_ANYWHERE
from bot.errors import AlreadyDoneError, NotStoredError, StorageError
from bot.notices import Notice, RefusedError
from cogs.ui.access import note_use, require_bot_in_server
from cogs.ui.errors import NO_ACCESS, error_code
from cogs.ui.reply import FAILURES, Interaction, Reply

P = ParamSpec("P")
C = TypeVar("C", bound=commands.Cog)
log = logging.getLogger(__name__)

_ALWAYS = ("privacy ", "cc:privacy:", "cc:confirm:erase", "cc:confirm:cancel")
"""How the commands and buttons start that work even in a server that is busy, or has only the commands."""
_ROUTES_ANYWHERE = (
    "table", "more", "solo", "friendly", "break", "help", "how", "rules", "train", "count", "receipt",
    "confirm:leave", "confirm:break", "confirm:friendly",
)  # fmt: skip
_ANYWHERE = (*COMMANDS_ANYWHERE, *(f"cc:{route}" for route in _ROUTES_ANYWHERE))
"""How those start that need no server."""


async def serve(
    interaction: Interaction,
    handler: Callable[[Reply], Awaitable[None]],
    *,
    private: bool = True,
    admin: bool = False,
    cost: int = 1,
) -> None:
    """`cost` is how much of the member's rate limit the interaction uses."""
    throttle = interaction.client.services.throttle
    if throttle.is_repeat(interaction.id):
        return
    reply = Reply(interaction, private=private)
    try:
        name = interaction.command.qualified_name if interaction.command else str(interaction.custom_id)
        if not throttle.admits(interaction.user.id, cost):
            raise RefusedError("too_fast")
        note_use(reply)
        if reply.server_id == NO_SERVER and name.startswith(_ANYWHERE):
            await reply.services.tables.wake(reply.channel_id)
        elif not name.startswith(_ALWAYS):
            require_bot_in_server(reply)
        if admin:
            require_admin(reply)
        if not name.startswith(("cc:table:", *_ALWAYS)):  # a table checks in its own transaction
            await reply.services.jobs.check_not_busy(reply.server_id)
        await handler(reply)
    except Exception as error:
        if isinstance(error, ServerBusyError):  # whoever began the job may be gone
            reply.services.jobs.resume(reply.server_id)
        await reply.tell(_explain(reply, error))


def slash(
    name: str = discord.utils.MISSING,
    *,
    group: app_commands.Group | None = None,
    private: bool = True,
    admin: bool = False,
    cost: int = 1,
) -> Callable[[Callable[Concatenate[C, Reply, P], Awaitable[None]]], app_commands.Command[C, P, None]]:
    """Declare a slash command, behind `serve`. It gets a Reply in place of the interaction."""

    def declare(
        command: Callable[Concatenate[C, Reply, P], Awaitable[None]],
    ) -> app_commands.Command[C, P, None]:
        @functools.wraps(command)
        async def served(cog: C, interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
            def handler(reply: Reply) -> Awaitable[None]:
                return command(cog, reply, *args, **kwargs)

            await serve(interaction, handler, private=private, admin=admin, cost=cost)

        if "reason" in command.__annotations__:
            app_commands.describe(reason="Why, for the log")(served)
        return (group or app_commands).command(name=name)(served)

    return declare


def require_admin(reply: Reply) -> None:
    """Discord's defaults hide the admin commands, but a server can open them to anyone."""
    if not reply.is_admin:
        raise RefusedError("not_admin")


def _explain(reply: Reply, error: Exception) -> Notice:
    where = reply.services.tables.at(reply.channel_id) or f"server={reply.server_id}"
    if isinstance(error, RefusedError):
        return error.notice
    if isinstance(error, AlreadyDoneError):
        return Notice.of("already_done")
    if isinstance(error, StorageError):
        log.warning("%s: refused, because the database failed: %s", where, error)
        if isinstance(error, NotStoredError):
            return Notice.of("database_refused")
        return Notice.of("database_in_doubt")
    if isinstance(error, FAILURES):
        log.warning("%s: Discord did not take an answer (code %d)", where, error_code(error))
        return Notice.of("cannot_answer") if error_code(error) in NO_ACCESS else Notice.of("answer_lost")
    log.error("%s: an interaction failed", where, exc_info=error)
    return Notice.of("bug")
