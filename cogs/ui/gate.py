"""The way in for every command and click: who may pass, and what they are told when something fails."""

import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar

from discord.ext import commands

from bot.casino.errors import RefusedError, short_of_chips
from bot.storage.database import AlreadyDoneError, NotStoredError, StorageError
from bot.storage.ledger import ShortOfChipsError
from cogs.ui.reply import FAILURES, Interaction, Reply, error_code

P = ParamSpec("P")
C = TypeVar("C", bound=commands.Cog)
log = logging.getLogger(__name__)

_NO_PERMISSION = {403, 50001, 50013}


async def serve(
    interaction: Interaction,
    handler: Callable[[Reply], Awaitable[None]],
    *,
    private: bool = True,
    admin: bool = False,
    cost: int = 1,
) -> None:
    """`cost` is what it takes from the member's share of the bot."""
    throttle = interaction.client.casino.throttle
    if throttle.is_repeat(interaction.id):
        return
    reply = Reply(interaction, private=private)
    try:
        if interaction.guild_id is None:
            raise RefusedError("Cutcard is played in a server. Use it in one of your server's channels.")
        if not throttle.admits(interaction.user.id, cost):
            raise RefusedError("You are going too fast. Wait a few seconds, then try again.")
        if admin:
            require_admin(reply)
        await handler(reply)
    except Exception as error:
        await reply.say(_apology(reply, error))


def answered(
    *, private: bool = True, admin: bool = False, cost: int = 1
) -> Callable[
    [Callable[Concatenate[C, Reply, P], Awaitable[None]]],
    Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]],
]:
    """Put a slash command behind the gate. It gets a Reply in place of the interaction."""

    def decorate(
        command: Callable[Concatenate[C, Reply, P], Awaitable[None]],
    ) -> Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]]:
        @functools.wraps(command)
        async def gated(cog: C, interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
            await serve(
                interaction,
                lambda reply: command(cog, reply, *args, **kwargs),
                private=private,
                admin=admin,
                cost=cost,
            )

        return gated

    return decorate


def require_admin(reply: Reply) -> None:
    """Discord's defaults hide the admin commands, but a server can open them to anyone."""
    permissions = reply.interaction.permissions
    if not (permissions.manage_guild or permissions.administrator):
        raise RefusedError("That needs the Manage Server permission. Ask an admin.")


def _apology(reply: Reply, error: Exception) -> str:
    where = reply.casino.floor.at(reply.channel_id) or f"server={reply.server_id}"
    if isinstance(error, ShortOfChipsError):
        error = short_of_chips(error)
    if isinstance(error, RefusedError):
        return str(error)
    if isinstance(error, AlreadyDoneError):
        return "That was already done, so it was not done again."
    if isinstance(error, StorageError):
        log.warning("%s: refused, because the database failed: %s", where, error)
        outcome = "so I could not confirm that. Look at the table or `/balance` before you try again"
        if isinstance(error, NotStoredError):
            outcome = "so that was refused. Try again shortly"
        return (
            f"The casino's database is not working just now, {outcome}, and tell whoever hosts the bot. "
            "Nothing is half done, and your chips and cards are safe."
        )
    if isinstance(error, FAILURES):
        log.warning("%s: Discord did not take an answer (code %d)", where, error_code(error))
        if error_code(error) in _NO_PERMISSION:
            return (
                "I cannot answer here. Ask an admin to give me Send Messages, Embed Links and Attach Files."
            )
        return "Discord did not take my answer. Whatever you did stands; look before you try it again."
    log.error("%s: an interaction failed", where, exc_info=error)
    return "Something went wrong on my side. Your chips are safe. Try again."
