"""The demo's two ways to run, each from an empty database to a clean stop."""

import asyncio
import logging
import os
import random
import signal
import threading
import time
import webbrowser
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import typer

from bot.cli._database import print_audit
from bot.cli._output import fail
from bot.db.database import Database, OpenDatabase
from bot.db.opening import Location
from bot.demo.database import SERVER_ID, demo_database, note_time, time_reached
from bot.demo.languages import ENGLISH_LOCALE, offered
from bot.demo.page import BrowserPage
from bot.demo.script import ScriptedMembers, StalledError
from bot.demo.server import DemoServer
from bot.features.audit import audit
from bot.runtime.clock import DAY, HOUR
from bot.setup import Setup
from bot.view.language import Languages

_WELCOME = """\
**Welcome to the Cutcard demo.** This is the real bot, on a pretend Discord.
- Type `/blackjack` below and press Enter twice. Then pick a bet and press **Deal now**.
- **Others**, at the top, lets the other members play by themselves.
- **Viewing as** switches member. Ann is an admin, so `/casino` works for her, and Dan is a moderator.
- The channel menu has a **group-dm**, where friends play with no server."""

# Interaction ids are made from the time and mixed into the deal, so a seed needs a fixed date too.
_FIRST_SCRIPTED_DAY = datetime(2026, 1, 1, 18, tzinfo=UTC).timestamp()
SETUP = Setup(backups_kept=0, worker_processes=False, welcomes=False)


def locale_of(typed: str) -> str:
    """The offered locale for a code such as `ja`, `ES` or `pt_BR`."""
    locales = offered(Languages(SETUP.catalogues))
    language = typed.strip().lower().replace("_", "-").partition("-")[0]
    locale = next((each for each in locales if each[:2] == language), None)
    if locale is None:
        fail(f"Cutcard has no language {typed!r}. --language takes {', '.join(locales)}.")
    return locale


@asynccontextmanager
async def scripted_server(
    db: Database, seed: int, base: Setup = SETUP, locale: str = ENGLISH_LOCALE
) -> AsyncIterator[DemoServer]:
    opens_at = max(_FIRST_SCRIPTED_DAY, await time_reached(db) + HOUR)
    setup = replace(
        base,
        beat_seconds=0,
        double_tap_ms=0,
        confirm_after_ms=0,
        grade_after_seconds=365 * DAY,  # nobody is there to read a grade; the next start works them out
        throttle=False,
        random_bytes=random.Random(f"{seed} {opens_at}").randbytes,  # a second run gets other secrets
    )
    async with DemoServer(db, setup, opens_at, locale).running() as demo:
        yield demo


@asynccontextmanager
async def live_server(db: Database, setup: Setup, locale: str = ENGLISH_LOCALE) -> AsyncIterator[DemoServer]:
    demo = DemoServer(db, setup, max(time.time(), await time_reached(db)), locale)
    demo.post(_WELCOME)
    async with demo.running():
        yield demo


async def in_browser(
    location: Location | None, port: int, locale: str, others: str, *, open_page: bool
) -> None:
    async with (
        demo_database(location) as db,
        live_server(db, SETUP, locale) as demo,
        AsyncExitStack() as stack,
    ):
        page = BrowserPage(demo, port, others)
        try:
            address = await stack.enter_async_context(page.served())
        except OSError as error:
            fail(f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Name another with --port.")
        typer.echo(f"Play at {address}")
        typer.echo('Type /blackjack there. "Others", at the top, lets the other members play by themselves.')
        typer.echo(f"{_whereabouts(db, location)} Ctrl-C stops the demo.")
        if open_page:  # some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await page.keep_time()


async def scripted(location: Location | None, rounds: int, seed: int, locale: str) -> None:
    async with demo_database(location) as db:
        async with scripted_server(db, seed, SETUP, locale) as demo:
            typer.echo(f"Ann, Bob and Cat sit down, with seed {seed}.")
            script = ScriptedMembers(demo, random.Random(seed), typer.echo)
            for _ in range(rounds):
                await script.play_round()
                await note_time(db, demo.now)
            typer.echo(f"\n{await script.leaderboard()}\n")
        found = await db.read(audit)
        if location:  # not on stdout, which the seed alone decides
            typer.echo(_whereabouts(db, location), err=True)
    print_audit(found)


def _whereabouts(db: OpenDatabase, location: Location | None) -> str:
    if location is None:
        return "Nothing is kept unless you give --data."
    return f"The casino is kept in {db.location}, as server {SERVER_ID}."


def run(mode: Coroutine[Any, Any, None]) -> bool:
    """Run a mode. Returns whether it reached its end, with no Ctrl-C or SIGTERM."""

    async def until_stopped() -> None:
        task = asyncio.current_task()
        assert task is not None
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # Windows, where asyncio.run handles Ctrl-C
                task.get_loop().add_signal_handler(number, lambda: task.cancelling() or task.cancel())
        await mode

    logging.getLogger("discord").setLevel(logging.ERROR)
    try:
        asyncio.run(until_stopped())
    except (asyncio.CancelledError, KeyboardInterrupt):
        return False
    except StalledError as error:
        fail(str(error))
    return True
