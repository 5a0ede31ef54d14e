"""The SQLite casino as files: checking one, locking it and copying it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.storage import schema
from bot.storage.database import StorageError
from bot.storage.sqlite import explain

DATABASE_NAME = "cutcard.db"


def inspect(path: Path, *, thorough: bool) -> int:
    """The file's schema version, found without writing to it. 0 means that it is empty."""
    try:
        with closing(_read_only(path)) as raw:
            if thorough and raw.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise StorageError("it is corrupt")
            names = {name for (name,) in raw.execute("SELECT name FROM sqlite_master")}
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
            return int(version)
    except (sqlite3.Error, StorageError) as error:
        cause = explain(error) if isinstance(error, sqlite3.Error) else error
        raise StorageError(f"{path} cannot be used: {cause}. It was left untouched.") from error


@contextmanager
def sole_owner(folder: Path) -> Iterator[None]:
    """Keep other Cutcards off this casino. SQLite's own lock works everywhere, and dies with the process."""
    try:
        make_folder(folder)
        lock = sqlite3.connect(folder / "cutcard.lock", timeout=0, isolation_level=None)
    except sqlite3.Error as error:
        raise StorageError(f"{folder} cannot be used: {explain(error)}") from error
    with closing(lock):
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise StorageError(f"{folder} cannot be used: {explain(error)}") from error
            raise StorageError(
                f"Another Cutcard is running on {folder / DATABASE_NAME}. Stop it, or use another folder."
            ) from error
        yield


def make_folder(folder: Path) -> None:
    """Private, since the database holds the secrets of rounds in play."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"The folder {folder} cannot be made: {error.strerror}.") from error


def create_private(path: Path) -> None:
    try:
        path.touch(mode=0o600)
    except OSError as error:
        raise StorageError(f"{path} cannot be written: {error.strerror}.") from error


def copy(source: Path, target: Path) -> None:
    """One moment of a database that may be in use, as a single file that is whole or absent."""
    partial = target.with_name(target.name + ".partial")
    create_private(partial)
    try:
        os.truncate(partial, 0)
        with closing(_read_only(source)) as reader, closing(sqlite3.connect(partial)) as writer:
            reader.backup(writer)
            writer.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        partial.unlink(missing_ok=True)
        cause = explain(error) if isinstance(error, sqlite3.Error) else error.strerror
        raise StorageError(f"{target} cannot be written: {cause}.") from error


def backup_path(database: Path, label: str) -> Path:
    """A fresh name in the backups folder, such as `before-restore-20270101-120000.db`."""
    folder = database.parent / "backups"
    make_folder(folder)
    stem = f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    taken = len(list(folder.glob(f"{stem}*.db")))
    return folder / (f"{stem}-{taken + 1}.db" if taken else f"{stem}.db")


def back_up_daily(database: Path, now: int, keep: int) -> None:
    """One for each UTC day. The oldest go only once the new one is whole."""
    folder = database.parent / "backups"
    today = folder / f"daily-{datetime.fromtimestamp(now, UTC):%Y%m%d}.db"
    if not today.exists():
        make_folder(folder)
        copy(database, today)
    for old in sorted(folder.glob("daily-????????.db"))[:-keep]:
        old.unlink()


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
