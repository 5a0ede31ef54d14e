"""`cutcard demo`."""

import secrets
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli._database import locate
from bot.cli._output import fail

_EXTRA = ("simcord", "linkify_it", "markdown_it", "regex")
_ROUNDS = 10
_INTERRUPTED = 130


def demo(
    auto: Annotated[
        bool, typer.Option("--auto", help="Let scripted members play, here in the terminal.")
    ] = False,
    rounds: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=100_000, help=f"How many --auto plays (default: {_ROUNDS})."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed makes --auto play the same rounds.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="The page's port (default: a free one).")
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the page's address.")] = False,
    others: Annotated[
        Literal["off", "play", "fill", "crowd"],
        typer.Option(
            help="Let the other members play by themselves: beside you, in every seat, or as a crowd of 100."
        ),
    ] = "off",
    language: Annotated[
        str, typer.Option(metavar="CODE", help="The server's and the members' language, such as ja.")
    ] = "en-US",
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the casino here (default: a temporary folder).")
    ] = None,
    database_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Keep it in PostgreSQL instead.")
    ] = None,
) -> None:
    """Play in a browser, on a pretend Discord. No account is needed."""
    if auto and port is not None:
        fail("--auto serves no page, so it takes no --port.")
    if auto and others != "off":
        fail("--others is for the page. With --auto, everybody plays by themselves already.")
    if not auto and (rounds is not None or seed is not None):
        fail("--rounds and --seed are for scripted play. Add --auto.")
    if database_url == "":
        fail("--database-url is empty. Give a postgresql:// URL, or leave it out.")
    if not all(map(find_spec, _EXTRA)):
        fail('The demo needs its extra: pip install ".[demo]" in the checkout, or run `make demo`.')
    from bot.cli import _demo_modes as modes

    location = locate(data, database_url) if data or database_url else None  # never the host's settings
    locale = modes.locale_of(language)
    if auto:
        seed = secrets.randbelow(10**6) if seed is None else seed
        if not modes.run(modes.scripted(location, rounds or _ROUNDS, seed, locale)):
            fail("Stopped before the last round.", _INTERRUPTED)
    else:
        modes.run(modes.in_browser(location, port or 0, locale, others, open_page=not no_open))
        typer.echo("The demo has stopped.")
