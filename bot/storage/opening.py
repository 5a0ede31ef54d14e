"""From a folder or a URL to a database at the current schema."""

import asyncio
from pathlib import Path
from typing import TypeAlias

from bot.storage import files, schema
from bot.storage.database import AlreadyDoneError, Database, StorageError
from bot.storage.sqlite import SqliteDatabase

Location: TypeAlias = Path | str
"""A SQLite file, or a PostgreSQL URL."""


class NoCasinoError(StorageError):
    pass


async def open_database(location: Location, *, create: bool = False, thorough: bool = False) -> Database:
    """`create` makes the casino, or upgrades it. `thorough` checks every page of a SQLite file first."""
    db: Database
    if isinstance(location, Path):
        await asyncio.to_thread(_prepare_file, location, create=create, thorough=thorough)
        db = await SqliteDatabase.open(location)
    else:
        db = await open_postgres(location)
    try:
        await _bring_up_to_date(db, create=create)
    except StorageError as error:
        await db.close()
        raise type(error)(f"{db.location} cannot be used: {error}.") from error
    except BaseException:  # a stop during start-up, above all
        await db.close()
        raise
    return db


def require_file(path: Path) -> None:
    if not _exists(path):
        raise NoCasinoError(
            f"There is no database at {path}. `cutcard run` makes one; --data names its folder."
        )


async def open_postgres(url: str, *, patient: bool = False) -> Database:
    """As it is, whatever its schema. `patient` lets a statement take as long as it needs."""
    try:
        from bot.storage.postgres import PostgresDatabase
    except ModuleNotFoundError as error:
        raise StorageError(
            'PostgreSQL needs its extra: pip install ".[postgres]" in the checkout.'
        ) from error
    return await (
        PostgresDatabase.open(url, statement_seconds=None) if patient else PostgresDatabase.open(url)
    )


async def _bring_up_to_date(db: Database, *, create: bool) -> None:
    found = await db.read(schema.version)
    schema.check_version(found)
    if found == len(schema.migrations()):
        return
    if not found and not create:
        raise NoCasinoError("there is no casino in it yet; `cutcard run` makes one")
    if not create:  # a mere report must not change the schema under an older bot that is still running
        raise StorageError(f"it is from an older release (schema {found}); `cutcard run` upgrades it")
    try:
        await db.write(schema.migrate)
    except (StorageError, AlreadyDoneError) as error:
        if not found:
            raise
        raise StorageError(f"its upgrade failed ({error}), so it is still at schema {found}") from error


def _prepare_file(path: Path, *, create: bool, thorough: bool) -> None:
    if not create:
        require_file(path)
    elif not _exists(path):
        files.make_folder(path.parent)
        files.create_private(path)
    found = files.inspect(path, thorough=thorough)
    if create and 0 < found < len(schema.migrations()):
        # One name a step, so that an upgrade that fails at every restart does not fill the disk.
        files.copy(path, files.backups_folder(path) / f"before-schema-{found + 1}.db")


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError as error:
        raise StorageError(f"{path} cannot be reached: {error.strerror}.") from error
