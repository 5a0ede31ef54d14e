"""The `--rule` and `--json` options that the coach's subcommands share."""

from typing import Annotated, TypeAlias

import typer

from bot.cli._output import fail
from bot.rules.options import OptionError, Options, parse_option

Rules: TypeAlias = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="KEY=VALUE", help="A table option, such as decks=2. Repeatable."),
]
AsJson: TypeAlias = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def options_from(rules: list[str] | None) -> Options:
    try:
        return Options().changed(dict(map(parse_option, rules or [])))
    except OptionError as error:
        fail(f"--rule: {error}")
