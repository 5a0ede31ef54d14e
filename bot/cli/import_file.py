"""`cutcard import`."""

import asyncio
import secrets
import time
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Annotated

import typer

from bot.casino import servers
from bot.casino.admin_log import AdminAction
from bot.casino.settings import NEW_SERVER
from bot.cli._database import DataOption, ServerOption, UrlOption, locate, with_database
from bot.cli._jobs import finish_earlier, make_jobs
from bot.cli._output import fail
from bot.db.database import Database
from bot.db.files import cause_of
from bot.db.opening import NoCasinoError
from bot.errors import AlreadyDoneError
from bot.features.imports import imports
from bot.features.imports.files import BalanceFile, Choices, UndecidedError, read_balances
from bot.features.imports.imports import Plan, Preview
from bot.notices import RefusedError
from bot.rules.chips import format_chips
from bot.view.language import PLAIN_ENGLISH
from bot.view.notices import tell
from bot.view.text import plural

_SKIPPED = "This server has already imported that file, so it was skipped. Add --again to import it again."


def import_file(
    file: Annotated[Path, typer.Argument(help="Delimited text, a pasted list, JSON or a SQLite database.")],
    server: ServerOption,
    apply: Annotated[
        bool, typer.Option("--apply", help="Make the change. Without it, only a preview.")
    ] = False,
    id_field: Annotated[
        str | None, typer.Option("--id", metavar="FIELD", help="The field of the members' Discord ids.")
    ] = None,
    amount: Annotated[
        str | None, typer.Option(metavar="FIELD[+FIELD]", help="The amount's field, or several to add up.")
    ] = None,
    table: Annotated[
        str | None, typer.Option(metavar="NAME", help="The database's table, or the part of a JSON file.")
    ] = None,
    scale: Annotated[str, typer.Option(metavar="FACTOR", help="Multiply every amount by this.")] = "1",
    add: Annotated[bool, typer.Option("--add", help="Add to what members have.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Take a file that was imported before.")] = False,
    data: DataOption = None,
    database_url: UrlOption = None,
) -> None:
    """Set members' chips from another bot's file."""
    choices = Choices(id_field, tuple(amount.split("+")) if amount else (), table, _factor(scale))
    balances, plan = _read(file, server, choices), Plan(choices, add, again)

    async def preview_and_apply(db: Database | None) -> None:
        settings = NEW_SERVER
        if db:
            await finish_earlier(db, server)
            settings = await db.read(servers.settings_of, server)
        preview = await imports.preview(db, server, settings, balances, plan)
        if not preview.ready:
            raise AlreadyDoneError
        _show(preview)
        if db and apply:
            jobs, action = make_jobs(db), AdminAction(server, None, secrets.token_hex(8))
            await imports.begin(jobs, action, balances, preview.plan, int(time.time()))
            balances.wealth.clear()  # they are stored now, and the job needs their memory
            try:
                await jobs.run(server)
            except BaseException:
                typer.echo(
                    "The import is saved. The bot finishes it, or this command without --apply.", err=True
                )
                raise
            typer.echo("Imported.")
        else:
            typer.echo("This is a preview: nothing has changed. Add --apply to import.")

    try:
        with_database(locate(data, database_url), preview_and_apply, create=apply)
    except NoCasinoError:
        asyncio.run(preview_and_apply(None))
    except AlreadyDoneError:
        typer.echo(_SKIPPED)
    except RefusedError as error:
        fail(f"Nothing was imported from {file}. {tell(PLAIN_ENGLISH, error.notice)}")


def _factor(typed: str) -> Decimal:
    try:
        return Decimal(typed)
    except InvalidOperation:
        fail("--scale takes a number, such as 0.01 or 10.")


def _read(file: Path, server: int, choices: Choices) -> BalanceFile:
    try:
        return read_balances(file, server, choices)
    except OSError as error:
        fail(f"{file} cannot be read: {cause_of(error)}.")
    except RefusedError as error:
        fail(f"Nothing was imported from {file}. {tell(PLAIN_ENGLISH, error.notice)}{_how_to_choose(error)}")


def _how_to_choose(error: RefusedError) -> str:
    if not (isinstance(error, UndecidedError) and error.has_choice):
        return ""
    if not (error.picked.id and error.picked.amount):
        return " Choose with --id, --amount or --table."
    fields = PLAIN_ENGLISH.listed(error.fields)
    return f" It was read as {_flags(error.picked, error.tables)}, and its fields are {fields}."


def _flags(choices: Choices, tables: tuple[str, ...]) -> str:
    table = f"--table {choices.table!r} " if tables else ""
    return f"{table}--id {choices.id!r} --amount {'+'.join(choices.amount)!r}"


def _show(preview: Preview) -> None:
    typer.echo(f"{plural(preview.members, 'member')}, {format_chips(preview.total)} chips in total.")
    typer.echo(f"Read as: {_flags(preview.plan.choices, preview.tables)}")
    if preview.plan.add:
        typer.echo("Each amount is added to what the member has.")
    elif preview.known:
        typer.echo(f"This replaces the chips of {plural(preview.known, 'member')} with an account already.")
    for note in preview.notes:
        typer.echo(f"- {tell(PLAIN_ENGLISH, note)}")
