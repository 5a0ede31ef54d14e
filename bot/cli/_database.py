"""How a subcommand finds the casino and works on it."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from bot.cli._output import CHECK_FAILED, fail
from bot.db.database import Database
from bot.db.files import DATABASE_NAME
from bot.db.opening import Location, open_database
from bot.errors import StorageError
from bot.features.audit import Audit
from bot.settings import load_settings

T = TypeVar("T")

DataOption = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", help="The SQLite casino's folder (default: ./data).")
]
UrlOption = Annotated[
    str | None, typer.Option("--database-url", metavar="URL", help="A postgresql:// URL, in place of SQLite.")
]
ServerOption = Annotated[
    int, typer.Option("--server", metavar="ID", min=1, max=2**63 - 1, help="The server's id.")
]


def locate(data: Path | None, url: str | None) -> Location:
    """The casino's database. A flag outweighs the settings, and among those the URL outweighs the folder."""
    if data and url:
        fail("Give --data or --database-url, not both.")
    if not data and not url:
        settings = load_settings()
        data = settings.data
        url = settings.database_url.get_secret_value() if settings.database_url else None
    if url:
        return postgres_url(url)
    assert data is not None
    return data.expanduser().resolve() / DATABASE_NAME


def postgres_url(url: str) -> str:
    if not url.startswith(("postgresql://", "postgres://")):
        fail("A database URL must start with postgresql://. For SQLite, name a folder with --data.")
    return url


def print_audit(found: Audit) -> None:
    typer.echo(str(found))
    if found.faults:
        raise typer.Exit(CHECK_FAILED)


def with_database(location: Location, job: Callable[[Database], Awaitable[T]], *, create: bool = False) -> T:
    """Run a job beside any bot that is playing, which is why it never upgrades the schema."""

    async def session() -> T:
        async with await open_database(location, create=create, upgrade=False) as db:
            try:
                return await job(db)
            except StorageError as error:
                raise StorageError(f"{db.location} cannot be used: {error}.") from error

    return asyncio.run(session())
