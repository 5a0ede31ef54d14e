"""`cutcard copy-database`."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Annotated

import typer

from bot.casino.tombstones import KEPT_DAYS
from bot.cli._database import DataOption, locate, postgres_url
from bot.cli._output import CHECK_FAILED, fail
from bot.db import files, leftovers, meta, origin
from bot.db.database import Connection
from bot.db.opening import open_database, open_postgres, require_file
from bot.errors import StorageError
from bot.features.audit import Audit, audit
from bot.settings import load_settings
from bot.view.text import plural


def copy_database(
    to: Annotated[str, typer.Option("--to", metavar="URL", help="An empty PostgreSQL database.")],
    data: DataOption = None,
) -> None:
    """Move a SQLite casino into PostgreSQL, open rounds included."""
    url = postgres_url(to)
    source = locate(data or load_settings().data, None)  # CUTCARD_DATABASE_URL may already name the target
    assert isinstance(source, Path)
    try:
        asyncio.run(_copy(source, url))
    except _UnsoundError as error:
        fail(f"{error}\nNothing was copied.", CHECK_FAILED)
    typer.echo(
        "Set CUTCARD_DATABASE_URL to that database, and start the bot. "
        f"It will delete the SQLite casino and its backups in {KEPT_DAYS} days."
    )


class _UnsoundError(Exception):
    """An audit failed."""


async def _copy(source: Path, url: str) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    async with AsyncExitStack() as stack:
        require_file(source)  # before the lock, which would make its folder
        stack.enter_context(files.sole_owner(source.parent))
        original = await stack.enter_async_context(await open_database(source, thorough=True))
        target = await stack.enter_async_context(await open_postgres(url, patient=True))
        from bot.db.copying import copy_casino  # these need the extra, which is now known to be there
        from bot.db.postgres import AwayError

        before = await original.read(audit)
        if before.faults:
            raise _UnsoundError(f"{source}: {before}")
        typer.echo(f"{source}: {before}")

        bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True))
        task = bar.add_task("Copying rows", total=None)

        def show(copied: int, total: int) -> None:
            bar.update(task, completed=copied, total=total)
            bar.start()

        async def copy_and_audit(db: Connection) -> tuple[dict[str, int], Audit]:
            counts = await copy_casino(db, source, show)
            after = await audit(db)
            if after != before:
                raise _UnsoundError(f"The copy differs from its source. {after}")
            if not await origin.is_copy(db):  # a backup keeps its mark, so that the bot renews it
                await origin.record(db)
            await meta.put(db, leftovers.KEY, str(source))
            return counts, after

        try:
            counts, after = await target.write(copy_and_audit)
        except AwayError as error:  # perhaps in the middle of the commit
            raise StorageError(
                f"{target.location} went away: {error}. "
                "It has all of the casino or none: `cutcard audit` says which."
            ) from error
        except StorageError as error:
            raise StorageError(f"Nothing was copied to {target.location}: {error}.") from error
        finally:
            if bar.live.is_started:
                bar.stop()
        await original.write(meta.put, origin.KEY, origin.MOVED)
        typer.echo(f"{target.location}: {after}")
        typer.echo(
            f"Copied {plural(sum(counts.values()), 'row')}. The row counts of all {len(counts)} tables match."
        )
