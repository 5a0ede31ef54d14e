"""The demo's database: its own, and never a real casino's."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.accounts import NO_SERVER
from bot.db import files, meta, schema
from bot.db.database import Connection, Database, OpenDatabase, fetch_list
from bot.db.opening import Location, exists, open_database, open_postgres
from bot.errors import StorageError

SERVER_ID = 21
"""Discord's own ids have 17 digits or more."""

_SOME_SERVERS = "SELECT id FROM servers UNION SELECT server_id FROM accounts LIMIT 3"
_CLOCK = "demo:clock"


@asynccontextmanager
async def demo_database(location: Location | None) -> AsyncIterator[OpenDatabase]:
    """The demo's database, made or upgraded. With no `location`, a temporary one."""
    async with AsyncExitStack() as stack:
        if location is None:
            folder = stack.enter_context(TemporaryDirectory(prefix="cutcard-demo-"))
            location = Path(folder, files.DATABASE_NAME)
        # Checked first, since the lock makes a file, and an older bot cannot open an upgraded database.
        await _refuse_real_servers(location)
        if isinstance(location, Path):
            stack.enter_context(files.sole_owner(location.parent))
        async with await open_database(location, create=True) as db:
            yield db


async def time_reached(db: Database) -> int:
    """How far the pretend clock has run. Ids are made from it, so it must never repeat a time."""
    return int(await db.read(meta.get, _CLOCK) or 0)


async def note_time(db: Database, now: float) -> None:
    await db.write(meta.put, _CLOCK, str(int(now) + 1))


async def _refuse_real_servers(location: Location) -> None:
    if isinstance(location, Path):
        has_casino = exists(location) and files.inspect(location, thorough=False)
        real, name = has_casino and files.read(location, _holds_real_servers), str(location)
    else:
        async with await open_postgres(location) as db:
            has_casino = await db.read(schema.version)
            real, name = has_casino and await db.read(_holds_real_servers), db.location
    if real:
        raise StorageError(
            f"{name} holds real servers, so the demo has left it alone. Name an empty place, or none at all."
        )


async def _holds_real_servers(db: Connection) -> bool:
    """The demo's group DM is stored under NO_SERVER. So are real DMs, if no demo has run here."""
    found = set(await fetch_list(db, _SOME_SERVERS))
    if NO_SERVER in found and (SERVER_ID in found or await meta.get(db, _CLOCK)):
        found.remove(NO_SERVER)
    return bool(found - {SERVER_ID})
