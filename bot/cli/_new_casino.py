"""Keeps a bot that cannot find its database from starting an empty casino."""

import logging
from datetime import UTC, date, datetime
from pathlib import Path

from bot.cli._output import fail
from bot.cli._token import command_names
from bot.db import files, schema
from bot.db.opening import Location, exists, open_postgres

log = logging.getLogger("bot")

CUTCARD_COMMANDS = {"blackjack", "casino", "privacy", "strategy", "verify"}
"""Every release has had all of these. Another casino bot may have some."""


async def refuse_if_lost(location: Location, token: str, asked_on: date | None) -> None:
    """Stop if there is no casino although the application has run Cutcard, unless a new one is asked for."""
    if refusal := await why_refused(location, token, asked_on):
        fail(refusal)
    if asked_on == datetime.now(UTC).date() and await _empty_place(location):
        log.warning("A new casino is made, as CUTCARD_NEW_CASINO asks. Remove that setting now")


async def why_refused(location: Location, token: str, asked_on: date | None) -> str | None:
    """What `refuse_if_lost` stops with, if it does."""
    today = datetime.now(UTC).date()
    if asked_on == today or not await _empty_place(location):
        return None
    has_run = await command_names(token) >= CUTCARD_COMMANDS
    # A process that started beside this one may have made the casino and its commands meanwhile.
    if has_run and (place := await _empty_place(location)):
        return (
            f"There is no casino in {place}, but this Discord application has run Cutcard before.\n"
            "Nothing was made, since everybody would start again from nothing. Do one of these:\n"
            f"  - To go on with the old casino, {_way_back(location)}.\n"
            f"  - To start a new one, set CUTCARD_NEW_CASINO={today}, which holds only today (UTC).\n"
            "Settings go in .env or in your host's variables. Then start the bot again."
        )
    return None


async def _empty_place(location: Location) -> str | None:
    """The database's name, with no password, if it holds no casino."""
    if isinstance(location, Path):
        return None if exists(location) and files.inspect(location, thorough=False) else str(location)
    async with await open_postgres(location) as db:
        return None if await db.read(schema.version) else db.location


def _way_back(location: Location) -> str:
    if not isinstance(location, Path):
        return "set CUTCARD_DATABASE_URL to its database, or remove that setting if it is in a data folder"
    return (
        f"copy all that its data folder holds into {location.parent}, or set CUTCARD_DATA to that folder "
        f"(CUTCARD_DATABASE_URL for PostgreSQL), or put a backup in {location.parent / files.RESTORE_FOLDER}"
    )
