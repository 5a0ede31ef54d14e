"""`cutcard doctor`."""

import typer

from bot.cli._database import DataOption, UrlOption
from bot.cli._output import CHECK_FAILED


def doctor(data: DataOption = None, database_url: UrlOption = None) -> None:
    """Check the settings, token, database and disk, and say how to fix each. It changes nothing."""
    from bot.cli._checkup import FAILED, examine

    failed = False
    for verdict, subject, words in examine(data, database_url):
        typer.echo(f"{verdict:<4}  {subject:<8}  {' '.join(words.splitlines())}")
        failed |= verdict == FAILED
    if failed:
        raise typer.Exit(CHECK_FAILED)
