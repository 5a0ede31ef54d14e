"""Running the bot: from the database and the login to a clean stop."""

import asyncio
import gc
import logging
import time
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path

import aiohttp
import discord
import typer

from bot.app import Cutcard
from bot.cli._health import CannotListenError, Health
from bot.cli._new_casino import refuse_if_lost
from bot.cli._output import CHECK_FAILED, fail
from bot.cli._restoring import renew_if_restored
from bot.cli._stopping import until_stopped
from bot.cli._token import bot_name
from bot.client import invite_link, use_endpoints, user_install_link
from bot.db import files
from bot.db.database import OpenDatabase
from bot.db.opening import Location, open_database
from bot.errors import StorageError
from bot.runtime.shards import EVERY_SERVER, Shards
from bot.settings import Settings
from bot.setup import Setup

log = logging.getLogger("bot")

_WRONG_TOKEN = (
    "Discord refused the token. Reset it on the Bot page at https://discord.com/developers/applications, "
    "and put the new one in DISCORD_TOKEN or .env."
)
_CLOSE_CODES = {
    4004: _WRONG_TOKEN,
    4010: "Discord refused the shard. Check --shard-count and --shards.",
    4011: "Discord needs more shards for this bot. Raise --shard-count, or leave it out.",
    4014: "Discord refused the bot's intents, although none is privileged.",
}


def serve(settings: Settings, token: str, location: Location, shards: Shards | None) -> None:
    """With no `shards`, this process runs as many as Discord advises."""
    _start_logging(settings.log_level, token)
    gc.freeze()  # the collector need not walk the modules again, nor run at every few objects of a click
    gc.set_threshold(10_000)
    use_endpoints(settings.api_url, settings.gateway_url)
    try:
        asyncio.run(until_stopped(_live(settings, token, location, shards)))
    except Exception as error:
        if (cause := explain_failure(error)) is None:
            raise
        fail(cause, CHECK_FAILED)
    typer.echo("Cutcard has stopped. Open rounds resume at the next start.")


def explain_failure(error: BaseException | None) -> str | None:
    """A sentence for what a host can put right. None for a bug, which deserves its traceback."""
    match error:
        case StorageError() | CannotListenError():
            return str(error)
        case discord.LoginFailure():
            return _WRONG_TOKEN
        case discord.PrivilegedIntentsRequired():
            return _CLOSE_CODES[4014]
        case discord.ConnectionClosed():
            return _CLOSE_CODES.get(error.code, f"Discord closed the connection with code {error.code}.")
        case discord.HTTPException():
            return f"Discord answered the login with status {error.status}. Try again later."
        case aiohttp.ClientError() | OSError() | discord.GatewayNotFound() | discord.RateLimited():
            return "Discord cannot be reached. Check the network, and CUTCARD_API_URL if you have set it."
    return None


async def _live(settings: Settings, token: str, location: Location, shards: Shards | None) -> None:
    await refuse_if_lost(location, token, settings.new_casino)
    health = Health()
    async with AsyncExitStack() as stack:
        if isinstance(location, Path):
            stack.enter_context(files.sole_owner(location.parent))
        if settings.metrics_port:
            await stack.enter_async_context(health.served(settings.metrics_host, settings.metrics_port))
        db = await open_database(location, create=True)
        stack.push_async_callback(db.close)
        typer.echo(f"Database: {db.location}")
        setup = Setup(
            shards=shards or EVERY_SERVER, keep_days=settings.keep_days, backups_kept=settings.backups_kept
        )
        play = partial(_play, db, setup, shards.count if shards else None, token, health)
        if isinstance(location, Path):
            await play()
        else:
            from bot.cli._standby import play_as_owner  # it needs the postgres extra

            # A wrong token must show now, and not when a standby takes over. An outage is no reason to stop.
            with suppress(aiohttp.ClientError, OSError, discord.HTTPException):
                await bot_name(token)
            await play_as_owner(db, setup.shards, health, play)


async def _play(db: OpenDatabase, setup: Setup, shard_count: int | None, token: str, health: Health) -> None:
    if not (token.isascii() and token.isprintable()):  # no HTTP header could carry it to Discord
        raise discord.LoginFailure
    await renew_if_restored(db, int(time.time()))
    try:
        async with Cutcard(db, setup, shard_count=shard_count, ration_logins=True) as bot:
            health.bot = bot
            await bot.login(token)
            assert bot.application_id is not None
            typer.echo(f"Invite Cutcard to a server: {invite_link(bot.application_id)}")
            if bot.allows_user_installs:
                typer.echo(f"Add Cutcard to your own account: {user_install_link(bot.application_id)}")
            typer.echo("Running. Type /blackjack in a channel; Ctrl-C stops the bot.")
            with health.watching(bot, db):
                await _stay_connected(bot)
    finally:
        health.bot = None


async def _stay_connected(bot: Cutcard) -> None:
    connection = asyncio.create_task(bot.connect())
    try:
        await asyncio.shield(connection)
    finally:
        while connection.cancel():  # Python 3.11's `wait_for` can swallow a cancellation
            await asyncio.wait([connection], timeout=0.2)


def _start_logging(level: str, token: str) -> None:
    class TokenHiding(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            error = record.exc_info[1] if record.exc_info and record.name == "discord.shard" else None
            if isinstance(error, aiohttp.ClientError | OSError):  # discord.py retries, so a sentence will do
                record.msg = "Discord's gateway cannot be reached (%s). Trying again."
                record.args, record.exc_info = (type(error).__name__,), None
            return super().format(record).replace(token, "[token]")

    handler = logging.StreamHandler()
    handler.setFormatter(TokenHiding("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=level, handlers=[handler])
    logging.getLogger("discord").setLevel(max(logging.WARNING, logging.getLevelNamesMapping()[level]))
