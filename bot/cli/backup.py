"""`cutcard backup`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli._database import DataOption, UrlOption, locate
from bot.cli._output import fail
from bot.db import files
from bot.db.opening import require_file

_USE_PG_DUMP = """\
This casino is in PostgreSQL, and pg_dump is the tool to back it up. The bot can keep running:
  pg_dump --format=custom --file=cutcard.dump "$CUTCARD_DATABASE_URL\""""


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write the copy.", readable=False)],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    data: DataOption = None,
    database_url: UrlOption = None,
) -> None:
    """Copy the casino to one file, even while the bot runs."""
    database = locate(data, database_url)
    if not isinstance(database, Path):
        fail(_USE_PG_DUMP)
    try:
        require_file(database)
        if not files.inspect(database, thorough=False):
            fail(f"There is no casino in {database} yet, so there is nothing to back up.")
        target = files.in_full(file)
        _check_target(target, database.resolve(), force=force)
        done = "Replaced" if target.exists() else "Wrote"
        files.copy(database, target)
    except OSError as error:
        fail(f"{file} cannot be written: {files.cause_of(error)}.")
    typer.echo(f"{done} {target}, a checked copy of {database}.")
    typer.echo("Keep it private: it holds members' names, and the secrets of the rounds in play.")


def _check_target(target: Path, database: Path, *, force: bool) -> None:
    own = (database, *files.companions(database), database.with_name(files.LOCK_NAME))
    if target in own or (target.exists() and any(path.exists() and target.samefile(path) for path in own)):
        fail(f"{target} is one of the live database's own files. Name another.")
    if target.is_dir():
        fail(f"{target} is a folder. Name a file, such as {target / 'cutcard-backup.db'}.")
    if not target.parent.is_dir():
        fail(f"There is no folder {target.parent}.")
    if target.exists() and not target.is_file():
        fail(f"{target} is not an ordinary file. Name another.")
    if beside := [path.name for path in files.companions(target) if path.exists()]:
        fail(f"{target} may be a database in use, as {beside[0]} is beside it. Name another file.")
    if target.exists() and not force:
        fail(f"{target} already exists. Name another file, or add --force to replace it.")
