"""A process on PostgreSQL: it plays while it owns its shards, and stands by while another does."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import typer

from bot.cli._health import Health, HealthState
from bot.db.database import OpenDatabase
from bot.db.locks import ShardLocks
from bot.db.postgres import AwayError, PostgresDatabase
from bot.runtime.shards import Shards

log = logging.getLogger("bot")

_RETRY_SECONDS = 0.5
_HEAD_START_SECONDS = 5  # for the owner, after an outage: it needs no new logins, and a standby would


async def play_as_owner(
    db: OpenDatabase, shards: Shards, health: Health, play: Callable[[], Coroutine[Any, Any, None]]
) -> None:
    """`play` runs a new bot each time, so nothing is remembered from before another process took over."""
    assert isinstance(db, PostgresDatabase)
    locks = ShardLocks(db.url, shards)
    while True:
        try:
            db.suspend()
            await _stand_by(locks, health)
            await db.resume()
            if await _play_until_replaced(db, locks, health, play):
                return
        except AwayError:
            log.warning("The database went away during the start, which will begin again")
            await asyncio.sleep(_HEAD_START_SECONDS)
        finally:
            locks.release()


async def _stand_by(locks: ShardLocks, health: Health) -> None:
    announced = None
    while True:
        try:
            if health.held_up is HealthState.PAUSED:
                await locks.reach()
                await asyncio.sleep(_HEAD_START_SECONDS)
            rival = await locks.take()
        except AwayError as error:
            if health.held_up is not HealthState.PAUSED:
                log.warning("The database is away, so this standby waits for it: %s", error)
            health.held_up = HealthState.PAUSED
        else:
            if rival is None:
                break
            health.held_up = HealthState.STANDBY
            if rival != announced:
                announced = rival
                typer.echo(f"Standby: another Cutcard runs {rival}. This one takes over when that one stops.")
        await asyncio.sleep(_RETRY_SECONDS)
    health.held_up = None
    if announced:
        typer.echo(f"Taking over {locks.shards}.")


async def _play_until_replaced(
    db: PostgresDatabase, locks: ShardLocks, health: Health, play: Callable[[], Coroutine[Any, Any, None]]
) -> bool:
    """Returns True if the bot ended by itself, and False if another process took its shards."""
    playing, keeping = asyncio.create_task(play()), asyncio.create_task(_keep(db, locks, health))
    try:
        done, _ = await asyncio.wait([playing, keeping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in (playing, keeping):  # in this order: the locks are kept until the last move is stored
            task.cancel()
            await asyncio.wait([task])
    for task in done:
        task.result()
    return playing in done


async def _keep(db: PostgresDatabase, locks: ShardLocks, health: Health) -> None:
    """Pause whenever the locks are in doubt. Returns once another process has had them."""
    while True:
        await locks.until_lost()
        db.suspend()
        health.held_up = HealthState.PAUSED
        if health.bot:
            health.bot.pause_clocks()
        log.warning("The database is away: moves are refused and clocks are paused until it is back")
        if not await _regain(locks):
            log.warning("Another process has taken over, so this one gives up its tables")
            health.held_up = HealthState.STANDBY
            return
        await db.resume()
        health.held_up = None
        if health.bot:
            health.bot.resume_clocks()
        log.warning("The database is back, and play resumes")


async def _regain(locks: ShardLocks) -> bool:
    while True:
        with suppress(AwayError):
            return await locks.regain()
        await asyncio.sleep(_RETRY_SECONDS)
