"""The SQLite casino as files: checking one, locking it, copying it and replacing it."""

import itertools
import os
import re
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.db import origin, schema
from bot.db.database import T, Work
from bot.db.sqlite import BUSY_SECONDS, connect, explain, read_with, uri
from bot.errors import StorageError

DATABASE_NAME = "cutcard.db"
LOCK_NAME = "cutcard.lock"
RESTORE_FOLDER = "restore"
_LOGS = ("-wal", "-journal")


def inspect(path: Path, *, thorough: bool, indexes: bool = False, first_rows: bool = False) -> int:
    """The file's schema version, found without writing to it. 0 means that it is empty.

    `first_rows` reads one row of each table, however long the history. `thorough` reads every page.
    With `indexes`, which is slower, it also compares each index with its table.
    """
    try:
        with closing(_read_only(path)) as raw:
            if thorough and not _passes(raw, "integrity_check" if indexes else "quick_check"):
                raise StorageError("it is corrupt")
            names = {name for (name,) in raw.execute("SELECT name FROM sqlite_master")}
            if not names and path.stat().st_size == 1:  # SQLite takes a file of one byte for an empty one
                raise StorageError("it is not a SQLite database")
            if not names:
                return 0
            if not {"meta", "transfers"} <= names:
                raise StorageError("it is not a Cutcard database")
            (version,) = raw.execute(
                "SELECT MAX(CAST(value AS INT)) FROM meta WHERE key = 'schema'"
            ).fetchone()
            if not version:
                raise StorageError("it is corrupt: it has no schema version")
            schema.check_version(version)
            for table in read_with(schema.table_names, raw) if first_rows else ():
                raw.execute(f'SELECT * FROM "{table}" NOT INDEXED LIMIT 1').fetchall()
            return int(version)
    except (sqlite3.Error, StorageError, OSError) as error:
        raise StorageError(f"{path} cannot be used: {cause_of(error)}. It was left untouched.") from error


def read(path: Path, work: Work[[], T]) -> T:
    """One look at a file that has passed `inspect`, again without writing to it."""
    with closing(_read_only(path)) as raw:
        return read_with(work, raw)


def check_writable(path: Path) -> None:
    """Begin a write and give it up. The StorageError is the bare cause."""
    if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        raise StorageError("it or its folder is read-only")
    try:
        # With a reader open, the writer does not checkpoint a crashed bot's log as it closes.
        with closing(_read_only(path)) as reader, closing(connect(path, timeout=BUSY_SECONDS)) as writer:
            reader.execute("SELECT COUNT(*) FROM sqlite_master").fetchall()
            writer.executescript("BEGIN IMMEDIATE; DELETE FROM meta WHERE 0; ROLLBACK")
    except sqlite3.Error as error:
        raise StorageError(explain(error)) from error


@contextmanager
def sole_owner(folder: Path) -> Iterator[None]:
    """Keep other Cutcards off this casino. SQLite's own lock works everywhere, and dies with the process."""
    try:
        make_folder(folder)
        lock = sqlite3.connect(folder / LOCK_NAME, timeout=0, isolation_level=None)
    except sqlite3.Error as error:
        raise StorageError(f"{folder} cannot be used: {explain(error)}.") from error
    with closing(lock):
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise StorageError(f"{folder} cannot be used: {explain(error)}.") from error
            raise StorageError(
                f"Another Cutcard is running on {folder / DATABASE_NAME}. Stop it, or use another folder."
            ) from error
        yield


def in_full(typed: Path) -> Path:
    """The absolute path. pathlib would raise on a loop of links, or a name that only starts with ~."""
    return Path(os.path.realpath(os.path.expanduser(typed)))  # noqa: PTH111


def make_folder(folder: Path) -> None:
    """Make a private folder, since the database holds the secrets of rounds in play."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"The folder {folder} cannot be made: {error.strerror}.") from error


def create_private(path: Path) -> None:
    try:
        path.touch(mode=0o600)
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {error.strerror}.") from error


def copy(source: Path, target: Path, stopping: Callable[[], bool] = lambda: False) -> None:
    """Copy one moment of a database that may be in use, to a single file that is whole and sound, or absent.

    The copy is marked as a backup. It gives up soon after `stopping` turns true.
    """

    def check_stopping(*_: int) -> None:
        if stopping():
            raise StorageError(f"{source} was not copied, because Cutcard is stopping.")

    try:
        with whole_or_nothing(target) as partial, closing(_read_only(source)) as reader:
            # `backup` would wait for a lock for ever; this gives up.
            reader.executescript("BEGIN; SELECT COUNT(*) FROM sqlite_master")
            with closing(connect(partial)) as writer:
                for connection in (reader, writer):  # a copy passes each page once, so it needs no cache
                    connection.execute("PRAGMA cache_size = 32")
                reader.backup(writer, pages=1000, progress=check_stopping)
                writer.set_progress_handler(stopping, 100_000)
                writer.execute("PRAGMA journal_mode = DELETE")
                if not _passes(writer, "quick_check"):
                    raise StorageError(f"{source} is corrupt, so it was not copied. Restore a backup.")
                writer.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (origin.KEY, origin.BACKUP))
    except (sqlite3.Error, OSError) as error:
        check_stopping()
        raise StorageError(f"{source} cannot be copied to {target}: {cause_of(error)}.") from error


def back_up_daily(database: Path, now: int, keep: int, stopping: Callable[[], bool] = lambda: False) -> None:
    """Make one backup for each UTC day. The oldest go only once the new one is whole."""
    folder = backups_folder(database)
    today = folder / f"daily-{datetime.fromtimestamp(now, UTC):%Y%m%d}.db"
    for abandoned in folder.glob("daily-*.partial*"):
        abandoned.unlink()
    if not today.exists():
        copy(database, today, stopping)
    # Today's stays even if a clock that was once wrong has left others dated after it.
    others = sorted(set(folder.glob(f"daily-{'[0-9]' * 8}.db")) - {today}, reverse=True)
    for old in others[keep - 1 :]:
        old.unlink()


def expire_safety_copies(database: Path, before: int, *, daily_too: bool = False) -> None:
    """Delete the old copies that an upgrade or a restore made, since they hold members who are now erased."""
    kinds = "before-schema|before-restore|restored" + ("|daily" if daily_too else "")
    for path in (database.parent / "backups").glob("*.db*"):
        if re.match(f"({kinds})-", path.name) and path.stat().st_mtime < before:
            path.unlink()


def backups_folder(database: Path) -> Path:
    folder = database.parent / "backups"
    make_folder(folder)
    return folder


def companions(database: Path) -> list[Path]:
    """What SQLite keeps beside a database in use. One left beside another database would corrupt it."""
    return [_beside(database, ending) for ending in (*_LOGS, "-shm")]


def swap(staged: Path, database: Path) -> Path | None:
    """Put `staged` in place by one rename, and return where the database that was there is kept."""
    try:
        kept = _keep(database) if database.exists() else None
        if kept and not _checkpoint(database):
            for path in (kept, *companions(kept)):
                path.unlink(missing_ok=True)
            raise StorageError(f"Another program has {database} open. Close it, and try again.")
        for path in companions(database):
            path.unlink(missing_ok=True)
        _put_in_place(staged, database)
    except OSError as error:
        raise StorageError(f"{database} cannot be replaced: {cause_of(error)}.") from error
    return kept


def _keep(database: Path) -> Path:
    """Copy the database into backups: byte for byte, if it is too corrupt for SQLite to copy."""
    kept = _free_name(backups_folder(database), "before-restore")
    try:
        copy(database, kept)
    except StorageError:
        for ending in (*_LOGS, ""):  # the database last, so that it is never there without its log
            if _beside(database, ending).exists():
                with whole_or_nothing(_beside(kept, ending)) as partial:
                    shutil.copyfile(_beside(database, ending), partial)
    return kept


def put_away(restored: Path, database: Path, suffix: str) -> Path:
    """Move a backup that has been restored into backups, where it expires as if it were made now."""
    kept = _free_name(backups_folder(database), "restored", suffix)
    for source, target in zip((restored, *companions(restored)), (kept, *companions(kept)), strict=True):
        if source.exists():
            shutil.move(source, target)
            with suppress(PermissionError):  # a file manager may have saved it as another user
                target.touch()
    return kept


def _free_name(folder: Path, kind: str, suffix: str = ".db") -> Path:
    stem = f"{kind}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in itertools.count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def _checkpoint(database: Path) -> bool:
    """Move the log into the database, so that a crash in the swap loses neither. False if it is in use."""
    try:
        with closing(connect(database, timeout=0)) as raw:
            raw.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        return error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY
    return True


@contextmanager
def whole_or_nothing(target: Path) -> Iterator[Path]:
    """A new private file, which becomes `target` if all goes well."""
    handle, name = tempfile.mkstemp(prefix=f"{target.name}.", suffix=".partial", dir=target.parent)
    os.close(handle)
    try:
        yield Path(name)
        _put_in_place(Path(name), target)
    finally:
        for path in (Path(name), *companions(Path(name))):
            path.unlink(missing_ok=True)


def _put_in_place(whole: Path, target: Path) -> None:
    with whole.open("r+b") as file:
        _sync(file.fileno())
    whole.replace(target)
    with suppress(OSError):  # Windows cannot sync a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # a network drive may not offer it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _read_only(path: Path) -> sqlite3.Connection:
    """A connection that changes no byte, and leaves no new file beside a cleanly closed database."""
    path = path.resolve()
    if any(_beside(path, ending).exists() for ending in _LOGS):
        how = "mode=ro"
    elif os.access(path.parent, os.W_OK):
        how = "mode=rw"  # only such a connection clears away the empty log that reading makes
    else:
        how = "immutable=1"
    raw = connect(uri(path, how), timeout=BUSY_SECONDS)
    raw.execute("PRAGMA query_only = ON")
    return raw


def _passes(raw: sqlite3.Connection, check: str) -> bool:
    return bool(raw.execute(f"PRAGMA {check}(1)").fetchone() == ("ok",))


def _beside(database: Path, ending: str) -> Path:
    return database.with_name(database.name + ending)


def cause_of(error: Exception) -> str:
    if isinstance(error, sqlite3.Error):
        return explain(error)
    if sys.platform == "win32" and isinstance(error, PermissionError):  # Windows has one error for both
        return "another program has it open, or this user has no access to it"
    return (error.strerror if isinstance(error, OSError) else None) or str(error)
