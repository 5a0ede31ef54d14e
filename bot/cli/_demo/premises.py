"""The demo's database: its own, and never a real casino's."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.storage import files, meta
from bot.storage.database import Database, StorageError
from bot.storage.opening import Location, open_database
from bot.storage.sqlite import explain

SERVER_ID = 21
"""Discord's own ids have 17 digits or more."""

_REAL_SERVERS = f"""
    SELECT id FROM servers WHERE id <> {SERVER_ID}
    UNION ALL SELECT server_id FROM accounts WHERE server_id <> {SERVER_ID} LIMIT 1
"""
_CLOCK = "demo:clock"


@asynccontextmanager
async def demo_database(location: Location | None) -> AsyncIterator[Database]:
    """With no `location`, a temporary one."""
    async with AsyncExitStack() as stack:
        if location is None:
            folder = stack.enter_context(TemporaryDirectory(prefix="cutcard-demo-"))
            location = Path(folder, files.DATABASE_NAME)
        if isinstance(location, Path):
            # Asked before anything is written: locking a folder and opening a file both leave marks.
            if await asyncio.to_thread(_holds_real_servers, location):
                raise _refusal(location)
            stack.enter_context(files.sole_owner(location.parent))
        db = await open_database(location, create=True)
        stack.push_async_callback(db.close)
        if await db.read(lambda connection: connection.fetch(_REAL_SERVERS)):
            raise _refusal(db.location)
        yield db


async def time_reached(db: Database) -> int:
    """How far the pretend clock has run. Ids are made from it, so it must never run over old ground."""
    return int(await db.read(meta.get, _CLOCK) or 0)


async def note_time(db: Database, now: float) -> None:
    await db.write(meta.put, _CLOCK, str(int(now) + 1))


def _holds_real_servers(path: Path) -> bool:
    try:
        if not path.exists() or not files.inspect(path, thorough=False):
            return False
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as raw:
            return raw.execute(_REAL_SERVERS).fetchone() is not None
    except (sqlite3.Error, OSError) as error:
        cause = explain(error) if isinstance(error, sqlite3.Error) else error.strerror
        raise StorageError(f"{path} cannot be used: {cause}.") from error


def _refusal(where: object) -> StorageError:
    return StorageError(
        f"{where} holds real servers, so the demo has left it alone. Name an empty place, or none at all."
    )
