"""How a subcommand ends when it cannot go on."""

from typing import NoReturn

import typer

CHECK_FAILED = 1
BAD_INPUT = 2


def fail(message: str, status: int = BAD_INPUT) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)
