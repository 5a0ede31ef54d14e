"""The Discord client: its connection, the services that the cogs call, and the slash commands' sync."""

import asyncio
import hashlib
import json
import logging
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import aiohttp
import discord
import yarl
from cachetools import TTLCache
from discord import app_commands
from discord.ext import commands
from discord.gateway import DiscordWebSocket

from bot.accounts import NO_SERVER
from bot.casino.settings import AUTOMATIC
from bot.db import meta
from bot.db.database import Database
from bot.errors import StorageError
from bot.features.core import Services, U
from bot.partial_channels import accept_partial_channels
from bot.rest import LONGEST_SLEEP_SECONDS, Rest
from bot.runtime.shards import Shards, shard_of
from bot.runtime.throttle import RestLimits
from bot.view.language import Language

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    create_public_threads=True,  # optional: for another table when one is full
    manage_roles=True,  # optional: for a role as a prize
)
COMMANDS_ANYWHERE = ("blackjack", "help", "rules", "strategy", "train", "verify", "break", "privacy")
"""Those that need no server. A member who adds Cutcard to their own account has them everywhere."""
_HEARTBEAT_GAP_SECONDS = 1  # Discord takes 120 gateway commands a minute
_ACK_SECONDS = 3
_LOGINS_IN_RESERVE = 100  # for running shards that have to reconnect


def use_endpoints(api_url: str | None, gateway_url: str | None) -> None:
    """Point discord.py, for this whole process, at a proxy or a test server."""
    if api_url:
        discord.http.Route.BASE = api_url.rstrip("/")
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def user_install_link(application_id: int) -> str:
    return f"{discord.utils.oauth_url(application_id, scopes=['applications.commands'])}&integration_type=1"


def login_wait_seconds(shard_count: int, *, total: int, remaining: int, reset_seconds: float) -> float:
    """Discord resets the token of a bot that uses up its day's logins, and a start costs one for each shard.

    So once half are gone, the rest are spread over what is left of the day, however often we are restarted.
    """
    starts = (remaining - _LOGINS_IN_RESERVE) // shard_count
    if starts > 0 and remaining > total / 2:
        return 0
    return reset_seconds / (max(starts, 0) + 1)


class Client(commands.AutoShardedBot):
    services: Services

    def __init__(
        self, shards: Shards, shard_count: int | None, limits: RestLimits, *, ration_logins: bool
    ) -> None:
        """With no `shard_count`, Discord's advice is taken and this process runs every shard."""
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot uses no voice
        self.rest = Rest(limits, len(shards.ids) / shards.count)
        super().__init__(
            command_prefix=[],
            help_command=None,
            # Neither intent is privileged. Message events carry no text; they show a table buried or deleted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_ratelimit_timeout=LONGEST_SLEEP_SECONDS,
            http_trace=self.rest.trace,
            shard_count=shard_count,
            shard_ids=None if shards.whole else list(shards.ids),  # type: ignore[arg-type]
        )
        # Every frame would come back to us as an edit, and be parsed for nobody. No public API stops that.
        self._connection.parsers["MESSAGE_UPDATE"] = lambda _: None
        accept_partial_channels(self._connection.parsers)
        self._ration_logins = ration_logins
        self.waiting_offers: TTLCache[int, Callable[[Any], Awaitable[None]]] = TTLCache(100, 15 * 60)
        """By the command's interaction, the offers of a role that wait for their admin to confirm."""

    @property
    def connected(self) -> bool:
        """Whether every shard of this process is connected to the gateway."""
        return len(self._open_shards()) == len(self.shard_ids or range(self.shard_count or 1))

    @property
    def allows_user_installs(self) -> bool:
        """As the application was set up when the bot logged in."""
        return bool(self.application and self.application.user_integration_config)

    def language_of(self, server_id: int) -> Language:
        """The language of a server's shared messages."""
        guild, settings = self.get_guild(server_id), self.services.settings[server_id]
        locale = settings.language
        if locale == AUTOMATIC:
            locale = guild.preferred_locale.value if guild else "en-US"
        return self.services.languages[locale].counting_in(settings.currency)

    def use(self, kind: type[U]) -> U:
        raise NotImplementedError

    async def gateway_answers(self, server_id: int) -> bool:
        """Whether the server's shard receives anything from now on. A heartbeat is sent to make sure of it.

        The gateway delivers in order, so by then every earlier click has arrived. discord.py has no public
        way to ask this, and by itself takes a minute or more to notice a connection that stopped answering.
        """
        numbers = self.shards if server_id == NO_SERVER else [shard_of(server_id, self.shard_count or 1)]
        return all(await asyncio.gather(*map(self._shard_answers, numbers)))

    async def _shard_answers(self, number: int) -> bool:
        shard = self.get_shard(number)
        if shard is None:
            return False
        socket, asked_at = shard._parent.ws, time.perf_counter()  # noqa: SLF001
        heart: Any = getattr(socket, "_keep_alive", False)
        if not heart:  # None once the connection has closed. A simulated gateway has no heartbeat at all
            return heart is False
        with suppress(OSError, aiohttp.ClientError, discord.ConnectionClosed):
            async with asyncio.timeout(_ACK_SECONDS):
                while heart._last_recv < asked_at:  # noqa: SLF001
                    if time.perf_counter() - heart._last_send > _HEARTBEAT_GAP_SECONDS:  # noqa: SLF001
                        await socket.send_heartbeat(heart.beat())
                    await asyncio.sleep(0.05)
            return True
        return False

    def pause_clocks(self) -> None:
        """While the database is unreachable nobody can move, so tables treat it as a gateway outage."""
        for shard in self.shards:
            self.services.outages.begin(shard, self.shard_count)

    def resume_clocks(self) -> None:
        for shard in self._open_shards():
            self.services.outages.end(shard)
        if self.is_ready():  # a removal in the meantime could not be stored
            self.services.tasks.spawn(self.services.removals.reconcile({guild.id for guild in self.guilds}))

    async def setup_hook(self) -> None:
        if self.shard_count is None or self._ration_logins:
            await self._consult_gateway()
        for shard in self.shard_ids or range(self.shard_count):  # down, until each has connected
            self.services.outages.begin(shard, self.shard_count)

    async def application_info(self) -> discord.AppInfo:
        """discord.py calls this as it logs in, with no time limit of its own."""
        return await self.rest.call(super().application_info())

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_error(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if isinstance(error := sys.exception(), StorageError):
            log.warning("%s was not handled, because the database failed: %s", event, error)
        else:
            await super().on_error(event, *args, **kwargs)

    def _open_shards(self) -> list[int]:
        return [number for number, shard in self.shards.items() if not shard.is_closed()]

    async def _consult_gateway(self) -> None:
        """The shard count is asked for here, since discord.py would take Discord's gateway URL too."""
        advised, _, logins = await self.rest.call(self.http.get_bot_gateway())
        self.shard_count = self.shard_count or advised
        if wait := login_wait_seconds(
            self.shard_count,
            total=logins["total"],
            remaining=logins["remaining"],
            reset_seconds=logins["reset_after"] / 1000,
        ):
            log.warning(
                "Discord allows only %d more logins today, so this start waits %d seconds. "
                "Is the bot being restarted in a loop?",
                logins["remaining"],
                wait,
            )
            await asyncio.sleep(wait)

    def _offer_commands_anywhere(self) -> None:
        for command in self.tree.get_commands():
            if command.name in COMMANDS_ANYWHERE:
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True, private_channel=True
                )

    async def sync_commands(self, db: Database, *, always: bool) -> None:
        """Send Discord the slash commands, only when they have changed: it allows 200 creations a day."""
        if self.allows_user_installs:  # otherwise Discord refuses a command that names them
            self._offer_commands_anywhere()
        translator = self.tree.translator
        assert translator is not None
        payloads = [
            await each.get_translated_payload(self.tree, translator) for each in self.tree.get_commands()
        ]
        described = json.dumps(payloads, sort_keys=True)
        key, digest = f"commands:{self.application_id}", hashlib.sha256(described.encode()).hexdigest()
        if not always and await db.read(meta.get, key) == digest:
            return
        try:
            await self.rest.call(self.tree.sync())
        except (discord.HTTPException, discord.RateLimited, TimeoutError) as error:
            log.error("The slash commands could not be updated; the next start tries again: %s", error)
        else:
            await db.write(meta.put, key, digest)
            log.info("The slash commands are updated")
