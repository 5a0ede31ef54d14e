"""From a folder or a URL to a database at the current schema."""

import asyncio
from pathlib import Path
from typing import TypeAlias

from bot.storage import files, schema
from bot.storage.database import Database, StorageError
from bot.storage.sqlite import SqliteDatabase

Location: TypeAlias = Path | str
"""A SQLite file, or a PostgreSQL URL."""


class NoCasinoError(StorageError):
    pass


async def open_database(location: Location, *, create: bool = False, thorough: bool = False) -> Database:
    """`create` allows for there being no casino yet; `thorough` checks every page of a SQLite file first."""
    db: Database
    if isinstance(location, Path):
        await asyncio.to_thread(_prepare_file, location, create=create, thorough=thorough)
        db = await SqliteDatabase.open(location)
    else:
        db = await _open_postgres(location)
    try:
        found = await db.read(schema.version)
        if not found and not create:
            raise NoCasinoError("there is no casino in it yet; `cutcard run` makes one")
        if found != len(schema.migrations()):
            await db.write(schema.migrate)
    except StorageError as error:
        await db.close()
        raise type(error)(f"{db.location} cannot be used: {error}.") from error
    return db


def _prepare_file(path: Path, *, create: bool, thorough: bool) -> None:
    if not path.exists():
        if not create:
            raise NoCasinoError(
                f"There is no database at {path}. `cutcard run` makes one; --data names its folder."
            )
        files.make_folder(path.parent)
        files.create_private(path)
    found = files.inspect(path, thorough=thorough)
    if 0 < found < len(schema.migrations()):
        files.copy(path, files.backup_path(path, f"before-schema-{found + 1}"))


async def _open_postgres(url: str) -> Database:
    try:
        from bot.storage.postgres import PostgresDatabase
    except ModuleNotFoundError as error:
        raise StorageError(
            'PostgreSQL needs its extra: pip install ".[postgres]" in the checkout.'
        ) from error
    return await PostgresDatabase.open(url)
