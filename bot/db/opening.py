"""From a folder or a URL to a database at the current schema."""

import asyncio
from pathlib import Path
from typing import TypeAlias

from bot.db import files, schema, upkeep
from bot.db.database import Connection, DuplicateRowError, OpenDatabase
from bot.db.sqlite import SqliteDatabase
from bot.errors import AlreadyDoneError, StorageError

Location: TypeAlias = Path | str
"""A SQLite file, or a PostgreSQL URL."""


class NoCasinoError(StorageError):
    """The file or the PostgreSQL schema holds no casino yet."""


async def open_database(
    location: Location, *, create: bool = False, upgrade: bool = True, thorough: bool = False
) -> OpenDatabase:
    """The casino's database. `create` makes or upgrades it.

    With `upgrade` off it only makes one. To upgrade a SQLite file, hold `files.sole_owner`; on PostgreSQL the
    upgrade itself refuses while another process plays. `thorough` checks every page of a SQLite file first.
    """
    upgrade = create and upgrade
    if isinstance(location, Path):
        found = await asyncio.to_thread(_prepare_file, location, create=create, thorough=thorough)
        if upgrade and 0 < found < len(schema.migrations()):
            await asyncio.to_thread(_back_up, location, found)
    db = await _connect(location)
    try:
        await _bring_up_to_date(db, location, create=create, upgrade=upgrade)
    except StorageError as error:
        await db.close()
        raise type(error)(f"{db.location} cannot be used: {error}.") from error
    except BaseException:  # a stop during start-up, above all
        await db.close()
        raise
    return db


def require_file(path: Path) -> None:
    if not exists(path):
        raise NoCasinoError(
            f"There is no database at {path}. `cutcard run` makes one; --data names its folder."
        )


async def open_postgres(url: str, *, patient: bool = False) -> OpenDatabase:
    """The database, whatever its schema. `patient` lets a statement take as long as it needs."""
    try:
        from bot.db.postgres import PostgresDatabase
    except ModuleNotFoundError as error:
        raise StorageError(
            'PostgreSQL needs its extra: pip install ".[postgres]" in the checkout.'
        ) from error
    return await PostgresDatabase.open(url, patient=patient)


async def _connect(location: Location, *, for_upgrade: bool = False) -> OpenDatabase:
    """An upgrade may rewrite a large table, which takes more memory or time than a move is allowed."""
    if isinstance(location, Path):
        return await SqliteDatabase.open(location, large_writes=for_upgrade)
    return await open_postgres(location, patient=for_upgrade)


async def _bring_up_to_date(db: OpenDatabase, location: Location, *, create: bool, upgrade: bool) -> None:
    found = await db.read(schema.version)
    schema.check_version(found)
    if not found:
        if not create:
            raise NoCasinoError("there is no casino in it yet; `cutcard run` makes one")
        await db.write(schema.migrate)
    elif found < len(schema.migrations()):
        if not upgrade:  # an older bot may still be running on it
            raise StorageError(f"it is from an older release (schema {found}); `cutcard run` upgrades it")
        async with await _connect(location, for_upgrade=True) as upgrader:
            try:
                await upgrader.write(_upgrade)
            except (StorageError, AlreadyDoneError, DuplicateRowError) as error:
                raise StorageError(
                    f"its upgrade failed ({error}), so it is still at schema {found}"
                ) from error


async def _upgrade(db: Connection) -> None:
    await schema.lock(db)  # no process takes a shard until this transaction ends
    # Another process of this release may have upgraded it meanwhile, and be playing already.
    if await schema.version(db) < len(schema.migrations()):
        for owner in await upkeep.owners(db):
            if not owner.name.startswith(upkeep.THIS_PROCESS):
                raise StorageError(
                    f"an older Cutcard is running {owner.shards}: stop every bot and standby first"
                )
        await upkeep.forget_owners(db)
    await schema.migrate(db)


def _prepare_file(path: Path, *, create: bool, thorough: bool) -> int:
    """The file's schema version."""
    if not create:
        require_file(path)
    elif not exists(path):
        files.make_folder(path.parent)
        files.create_private(path)
    # A command that only reads may use a damaged file, to save what it can.
    return files.inspect(path, thorough=thorough, first_rows=create)


def _back_up(path: Path, version: int) -> None:
    # One name for each version, so that an upgrade that fails at every restart does not fill the disk.
    files.copy(path, files.backups_folder(path) / f"before-schema-{version + 1}.db")


def exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError as error:
        raise StorageError(f"{path} cannot be reached: {error.strerror}.") from error
