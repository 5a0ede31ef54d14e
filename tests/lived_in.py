"""A casino that has been played in, made without Discord, and ways to look at it and damage it."""

import asyncio
import itertools
import random
import sqlite3
from contextlib import asynccontextmanager, closing, nullcontext
from functools import cache
from pathlib import Path
from unittest import mock

from typer.testing import CliRunner

from bot.accounts import Member
from bot.casino.settings import ServerSettings
from bot.cli import build_app
from bot.db import meta, schema
from bot.db.opening import open_database
from bot.fairness.draw import drawer
from bot.features import funds_of
from bot.live import transactions
from bot.live.tables import StoredTable
from bot.table import commands

SERVER = 7
MID_ROUND, BETTING, IDLE = 11, 12, 13
NOW = 1_800_000_000


async def fill(db, *, now=NOW):
    """Three open tables, each with two finished rounds: one in mid-round, one with a bet, one with none."""
    await db.write(_fill, now)


async def _fill(db, now):
    chance, clicks = random.Random(1), itertools.count(1)

    async def apply(loaded, what):
        return (
            await transactions.apply(db, loaded, what, ServerSettings(), chance.randbytes(32), now, drawer)
        )[0]

    for channel in (MID_ROUND, BETTING, IDLE):
        ann, bob = (Member(SERVER, 10 * channel + n, name, name) for n, name in enumerate(("Ann", "Bob")))
        place = StoredTable(channel, channel, SERVER, None, None, version=0, round=1, snapshot=None)
        loaded, _ = await transactions.open_table(
            db, place, funds_of, ServerSettings(), f"{channel:012x}", chance.randbytes(32), now
        )
        while loaded.table.round < 3:
            loaded = await apply(loaded, commands.Bet(ann, next(clicks), None, "10"))
            while loaded.table.stakes:
                loaded = await apply(loaded, commands.TimeUp(loaded.table.wait))
        while channel == MID_ROUND and not loaded.table.deal:
            loaded = await apply(loaded, commands.Bet(ann, next(clicks), None, "100"))
        if channel == BETTING:
            loaded = await apply(loaded, commands.Join(bob, next(clicks), None))
            await apply(loaded, commands.Bet(ann, next(clicks), None, "50"))
    await meta.put(db, "commands:1", "digest")


def released_with(migrations):
    """Patches a module, so tasks that run together must share one."""
    return mock.patch.object(schema, "migrations", return_value=migrations)


@asynccontextmanager
async def opened(location, migrations=None, **how):
    """With `migrations`, it is opened as by a release that has those."""
    with released_with(migrations) if migrations else nullcontext():
        db = await open_database(location, **how)
    async with db:
        yield db


async def make(location):
    async with opened(location, create=True) as db:
        await fill(db)
    return location


async def open_tables(location):
    async with opened(location) as db:
        readable, _ = await db.read(transactions.read_open_tables, funds_of)
    return {loaded.stored.channel_id: loaded.table for loaded in readable}


async def rows(location, query):
    async with opened(location) as db:
        return [tuple(row) for row in await db.read(lambda connection: connection.fetch(query))]


def alter(path, script):
    """As another program would."""
    with closing(sqlite3.connect(path)) as raw:
        raw.executescript(script)


def wreck(path, table="transfers"):
    """Overwrite one table's first page, which leaves the header and the schema readable."""
    with closing(sqlite3.connect(path)) as raw:
        (page,) = raw.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
        (size,) = raw.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def _foreign(path):
    path.unlink()
    alter(path, "CREATE TABLE recipes (name TEXT)")


UNUSABLE = {
    "a wrecked page": (wreck, "corrupt"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "corrupt"),
    "text": (lambda path: path.write_text("user_id,balance\n" * 50), "not a SQLite database"),
    "one byte": (lambda path: path.write_text("\n"), "not a SQLite database"),
    "another program's": (_foreign, "not a Cutcard database"),
    "newer": (lambda path: alter(path, "UPDATE meta SET value = '99' WHERE key = 'schema'"), "newer release"),
}
"""Ways to spoil a database, each with the cause that must be given."""


def add_migration(monkeypatch, script):
    known = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*known, script])


def names(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


def contents(folder):
    """Each file's bytes. A `-shm` is only SQLite's scratch index, and the lock file is always empty."""
    found = (
        path for path in folder.rglob("*") if path.is_file() and not path.name.endswith(("-shm", ".lock"))
    )
    return {str(path.relative_to(folder)): path.read_bytes() for path in found}


_app = cache(build_app)


async def cutcard(*args, stdin=None):
    """On a thread, since a subcommand runs an event loop of its own."""
    words = [str(arg) for arg in args]
    return await asyncio.to_thread(CliRunner().invoke, _app(), words, input=stdin, catch_exceptions=False)


def flags(location):
    return ("--database-url", location) if isinstance(location, str) else ("--data", location.parent)
