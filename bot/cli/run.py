"""`cutcard run`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from bot.cli._database import DataOption, UrlOption, locate
from bot.cli._output import fail
from bot.cli.restore import restore_waiting
from bot.db.files import in_full
from bot.runtime.shards import MAX_SHARDS, Shards
from bot.settings import load_settings

_RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?")


def run(
    data: DataOption = None,
    database_url: UrlOption = None,
    shard_count: Annotated[
        int | None,
        typer.Option(metavar="N", help="The bot's shards in all (default: as Discord advises)."),
    ] = None,
    shards: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="Those that this process runs, such as 0-3 or 0,2 (default: all)."),
    ] = None,
) -> None:
    """Run the bot on Discord."""
    from bot.cli._serving import serve
    from bot.cli._token import ask_for_token

    part = _read_shards(shard_count, shards)
    settings = load_settings()
    location = locate(data, database_url)
    if part and not part.whole and isinstance(location, Path):
        fail(
            "SQLite serves one process, which must run every shard. Leave out --shards, "
            "or move to PostgreSQL with `cutcard copy-database`."
        )
    token = settings.token.get_secret_value() if settings.token else ask_for_token()
    restore_waiting(location.parent if isinstance(location, Path) else in_full(settings.data), location)
    serve(settings, token, location, part)


def _read_shards(count: int | None, listed: str | None) -> Shards | None:
    if count is not None and not 1 <= count <= MAX_SHARDS:
        fail(f"--shard-count must be from 1 to {MAX_SHARDS}.")
    if listed is None:
        return Shards(count, tuple(range(count))) if count else None
    if count is None:
        fail("--shards needs --shard-count, which must be the same for every process.")
    ids: set[int] = set()
    for item in listed.split(","):
        match = _RANGE.fullmatch(item)
        if match is None:
            fail("--shards takes numbers and ranges, such as 0-3 or 0,2.")
        first, last = int(match[1]), int(match[2] or match[1])
        if first > last:
            fail(f"--shards: the range {first}-{last} runs backwards.")
        if last >= count:
            fail(f"--shards: there is no shard {last}. With --shard-count {count}, the last is {count - 1}.")
        ids.update(range(first, last + 1))
    return Shards(count, tuple(sorted(ids)))
