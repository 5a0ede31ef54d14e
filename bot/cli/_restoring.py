"""Going back to a backup. Its rounds may have been played out since, so none of its secrets may stay live."""

import asyncio
import logging
import secrets
import sqlite3
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from bot.casino import ledger, outbox, servers
from bot.casino.settings import ServerSettings
from bot.db import files, meta, origin, schema, upkeep
from bot.db.database import Connection, Database
from bot.db.opening import Location, open_database, open_postgres, require_file
from bot.errors import StorageError
from bot.fairness.draw import drawer
from bot.fairness.seal import SECRET_BYTES
from bot.features import funds_of
from bot.features.audit import Audit, audit
from bot.features.privacy import past_erasures
from bot.features.privacy.past_erasures import Erasures
from bot.live import tables, transactions
from bot.live.tables import StoredTable
from bot.runtime.shards import EVERY_SERVER
from bot.table import commands
from bot.table.snapshot import SnapshotError

log = logging.getLogger("bot")


class Renewal(NamedTuple):
    renewed: int
    written_off: list[StoredTable]
    erased: int | None
    """The accounts that were erased again. None if the replaced database could not say whose."""
    dropped: int
    """The damaged outbox rows. Kept, they would fail the audit of every later backup."""
    audit: Audit
    """The audit of the renewed database."""


async def renew_if_restored(db: Database, now: int) -> None:
    """Before a bot plays: renew a copy that was put in place without `cutcard restore`."""

    async def check(db: Connection) -> bool:
        await schema.lock(db)  # of processes that start together, only the first renews
        if restored := await origin.is_copy(db):
            await _void_rounds(db, now)
        await origin.record(db)
        return restored

    if not await db.read(origin.is_recorded) and await db.write(check):
        log.warning("This database is a restored copy, so its open rounds are void and its secrets are new")


async def renew_in_place(location: Location, now: int) -> Renewal:
    async def renew_alone(db: Connection) -> Renewal:
        await upkeep.keep_bots_out(db)
        return await renew(db, now)

    with ExitStack() as stack:
        if isinstance(location, Path):
            require_file(location)
            stack.enter_context(files.sole_owner(location.parent))
        else:
            async with await open_postgres(location) as db:
                if not await db.read(schema.version):
                    raise StorageError(f"There is no casino in {db.location}.")
                await db.write(upkeep.keep_bots_out)  # a running bot must prevent the upgrade too
        # The database may be an older release's, which `create` upgrades.
        async with await open_database(location, create=True, thorough=True) as db:
            try:
                return await db.write(renew_alone)
            except StorageError as error:
                raise StorageError(f"{db.location} was not renewed: {error}.") from error


async def restore_dump(dump: Path, url: str, now: int) -> Renewal:
    """Restore a PostgreSQL casino, in one transaction."""

    async def replace(db: Connection) -> Renewal:
        from bot.db import dumps  # it needs the postgres extra, which is now known to be there

        await upkeep.keep_bots_out(db)
        schema.check_version(version := await schema.version(db))
        erasures = await past_erasures.read(db)
        has_accounts = version and await db.fetch("SELECT 1 FROM accounts LIMIT 1")
        await dumps.load(db, dump)
        if has_accounts and await meta.get(db, "salt") != erasures["salt"]:
            raise StorageError("the database holds another casino, which would be lost. Name an empty one")
        renewal = await renew(db, now, erasures)
        if renewal.audit.faults:
            raise StorageError(f"try an older dump. {renewal.audit}")
        return renewal

    async with await open_postgres(url, patient=True) as db:
        try:
            return await db.write(replace)
        except StorageError as error:
            cause = str(error).rstrip(".")
            raise StorageError(f"{dump} cannot be restored to {db.location}: {cause}.") from error


def restore(backup: Path, database: Path, now: int) -> tuple[Renewal, Path | None]:
    """Restore a SQLite casino, on a copy that is swapped in last. Also gives where the old one is kept."""
    with files.sole_owner(database.parent):
        if not files.inspect(backup, thorough=True, indexes=True):
            raise StorageError(f"{backup} is empty: there is no casino in it.")
        with tempfile.TemporaryDirectory(prefix="restoring-", dir=database.parent) as folder:
            staged = Path(folder, database.name)
            files.copy(backup, staged)
            try:
                renewal = asyncio.run(_renew_file(staged, now, _erasures_in(database)))
            except StorageError as error:
                raise StorageError(f"{backup} cannot be restored: {str(error).rstrip('.')}.") from error
            if renewal.audit.faults:
                raise StorageError(f"{backup} was not restored. Try an older backup. {renewal.audit}")
            return renewal, files.swap(staged, database)


def _erasures_in(database: Path) -> Erasures:
    with suppress(StorageError, sqlite3.Error):  # it may be corrupt, which is why it is being replaced
        return files.read(database, past_erasures.read) if database.exists() else {}
    return {}


async def _renew_file(staged: Path, now: int, erasures: Erasures) -> Renewal:
    async with await open_database(staged, create=True) as db:
        return await db.write(renew, now, erasures)


async def renew(db: Connection, now: int, erasures: Erasures | None = None) -> Renewal:
    """Make a restored database fit to play on. `erasures` are those of the one that it replaces."""
    renewed, written_off = await _void_rounds(db, now)
    await origin.record(db)
    await upkeep.forget_owners(db)
    erased = await past_erasures.repeat(db, erasures or {}, now)
    return Renewal(renewed, written_off, erased, await outbox.drop_damaged(db), await audit(db))


async def _void_rounds(db: Connection, now: int) -> tuple[int, list[StoredTable]]:
    """Return the stakes and replace the secret at every open table.

    Gives how many tables that were, and the unreadable ones, which are closed.
    """
    of_server = await _all_settings(db)
    renewed, written_off = 0, []
    for stored in await tables.load_open(db):
        if loaded := await _read_if_sound(db, stored):
            settings = of_server.get(stored.server_id, ServerSettings())
            await transactions.apply(
                db, loaded, commands.Void(), settings, secrets.token_bytes(SECRET_BYTES), now, drawer
            )
            renewed += 1
        else:
            await transactions.write_off(db, stored.key, now)
            written_off.append(stored)
    await upkeep.forget_commands(db)  # Discord may have been given other commands since
    return renewed, written_off


async def _read_if_sound(db: Connection, stored: StoredTable) -> transactions.LoadedTable | None:
    try:
        loaded = await transactions.read(db, stored, funds_of)
    except SnapshotError:
        return None
    return loaded if loaded.stakes == await ledger.stakes_at(db, stored.server_id, stored.key) else None


async def _all_settings(db: Connection) -> dict[int, ServerSettings]:
    of_server = {}
    for server_id, stored in (await servers.load_all(db, EVERY_SERVER)).items():
        try:
            of_server[server_id] = ServerSettings.from_stored(stored)
        except (ValueError, TypeError, AttributeError):
            raise StorageError(f"the settings of server {server_id} cannot be read") from None
    return of_server
