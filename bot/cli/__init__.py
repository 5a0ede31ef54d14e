"""The `cutcard` command. Each subcommand is a function in a file of its own."""

import errno
import io
import os
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot import __version__
from bot.cli import (
    advise,
    audit,
    backup,
    copy_database,
    demo,
    doctor,
    edge,
    export,
    import_file,
    receipts,
    replay,
    restore,
    run,
    simulate,
    verify,
)
from bot.cli._output import CHECK_FAILED, fail
from bot.errors import StorageError
from bot.settings import SettingsError


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """A fault in the settings or the database ends any subcommand with its own sentence."""
        try:
            return super().invoke(ctx)
        except (SettingsError, StorageError) as error:
            fail(str(error))


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"Cutcard {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """The options that come before a subcommand."""


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Casino blackjack at shared Discord tables.",
        cls=_Commands,
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # they print local variables, and one of those is the token
    )
    for command in (demo.demo, run.run):
        app.command(rich_help_panel="Play")(command)
    for chore in (
        doctor.doctor,
        audit.audit,
        backup.backup,
        restore.restore,
        copy_database.copy_database,
        export.export,
    ):
        app.command(rich_help_panel="Look after a casino")(chore)
    app.command("import", rich_help_panel="Look after a casino")(import_file.import_file)
    for check in (receipts.receipts, verify.verify, replay.replay):
        app.command(rich_help_panel="Check a round")(check)
    for study in (advise.advise, edge.edge, simulate.simulate):
        app.command(rich_help_panel="Study the game")(study)
    return app


def main() -> None:
    windows = sys.platform == "win32"
    encoding = "utf-8" if windows else None  # Windows gives a pipe or a file a code page with no suits
    for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):  # a name or a suit must not crash a narrow console
            stream.reconfigure(encoding=encoding, errors=errors)
    try:
        build_app()(prog_name="cutcard")
    except OSError as error:
        if error.errno == errno.ENOSPC:
            typer.echo("The disk is full, so the output is incomplete.", err=True)
        elif windows and error.errno == errno.EINVAL and not error.filename and not sys.stdout.isatty():
            # Windows reports a closed pipe so. The last flush of the output would fail too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            raise
        sys.exit(CHECK_FAILED)
