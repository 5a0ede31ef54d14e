"""`cutcard restore`."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.cli import _restoring
from bot.cli._database import DataOption, UrlOption, locate, print_audit
from bot.cli._output import fail
from bot.db import files
from bot.db.opening import Location
from bot.view.text import plural

_ARCHIVES = {b"\x1f\x8b": "compressed with gzip", b"PK\x03\x04": "a zip archive"}


def restore(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="The backup, or for PostgreSQL the dump.")
    ] = None,
    renew: Annotated[
        bool,
        typer.Option(
            "--renew", help="No FILE: only void open rounds and renew secrets, as after a disk snapshot."
        ),
    ] = False,
    data: DataOption = None,
    database_url: UrlOption = None,
) -> None:
    """Go back to a backup. Open rounds are voided, and erased members stay erased."""
    if renew == (file is not None):
        fail("Name the backup to restore, or give --renew to renew the casino as it is; one or the other.")
    location, now = locate(data, database_url), int(time.time())
    with _explained(file):
        if file:
            renewal = _restore(files.in_full(file), location, now)
        else:
            renewal = asyncio.run(_restoring.renew_in_place(location, now))
    _report(renewal)


def restore_waiting(data: Path, location: Location) -> None:
    """Restore the backup that a host with no shell has put in the data folder, and move it out of the way."""
    folder = data / files.RESTORE_FOLDER
    with _explained(folder):
        found = set(folder.glob("[!.]*"))
        backups = sorted(found - {log for path in found for log in files.companions(path)})
        if not backups:
            return
        backup, *others = backups
        if others:
            fail(f"Leave only one backup in {folder}. It has {', '.join(path.name for path in backups)}.")
        typer.echo(f"Restoring {backup}. If it is refused, take it out of that folder to start without it.")
        renewal = _restore(backup, location, int(time.time()))
        # Nothing is played until the file has gone, so a crash here only repeats the same restore.
        suffix = ".db" if isinstance(location, Path) else ".dump"
        typer.echo(f"The backup is now {files.put_away(backup, data / files.DATABASE_NAME, suffix)}.")
    _report(renewal)


@contextmanager
def _explained(file: Path | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fail(f"{error.filename or file or 'The casino'} cannot be used: {files.cause_of(error)}.")


def _restore(backup: Path, database: Location, now: int) -> _restoring.Renewal:
    if not isinstance(database, Path):
        renewal = asyncio.run(_restoring.restore_dump(backup, database, now))
        typer.echo(f"Restored the casino from {backup}.")
        return renewal
    _check_backup(backup, database)
    renewal, kept = _restoring.restore(backup, database, now)
    typer.echo(f"Restored {database} from {backup}.")
    if kept:
        typer.echo(f"The database that it replaced is kept as {kept}.")
    return renewal


def _check_backup(backup: Path, database: Path) -> None:
    if not backup.is_file():
        fail(f"There is no file at {backup}. The daily backups are in {database.parent / 'backups'}.")
    if database.exists() and backup.samefile(database):
        fail(f"{backup} is the live database. If you copied a backup there, run `cutcard restore --renew`.")
    with backup.open("rb") as stream:
        start = stream.read(16)
    if start.startswith(b"PGDMP"):
        fail(f"{backup} is a PostgreSQL dump. Name the database to restore it to with --database-url.")
    for signature, what in _ARCHIVES.items():
        if start.startswith(signature):
            fail(f"{backup} is {what}. Unpack it first.")


def _report(renewal: _restoring.Renewal) -> None:
    if renewal.renewed:
        tables = plural(renewal.renewed, "open table")
        typer.echo(f"At {tables}, the round is void, its stakes are returned and the secret is new.")
    if renewal.erased:
        typer.echo(f"{plural(renewal.erased, 'account')} erased since the backup: erased again.")
    elif renewal.erased is None:
        typer.echo("No newer database says who was erased since the backup, so any such member is back.")
    if renewal.dropped:
        typer.echo(f"Dropped {plural(renewal.dropped, 'damaged outbox row')}, which could never be sent.")
    for stored in renewal.written_off:
        typer.echo(
            f"The table in channel {stored.channel_id} of server {stored.server_id} could not be read, "
            "so it is closed and its stakes are returned."
        )
    print_audit(renewal.audit)
