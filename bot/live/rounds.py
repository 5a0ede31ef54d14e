"""Finished rounds: their receipts, and each player's result."""

from collections.abc import Mapping
from typing import NamedTuple

import orjson

from bot.accounts import Account
from bot.casino.settings import ServerSettings
from bot.db.database import Connection, fetch_value, placeholders
from bot.live import totals
from bot.live.tables import StoredTable
from bot.table.change import Change
from bot.table.state import Deal, Table


class StoredRound(NamedTuple):
    server_id: int
    table_key: int
    number: int
    receipt: str
    to_grade: str | None
    at: int


COLUMNS = "server_id, table_key, number, receipt, to_grade, at"
_STOPPED_BY_OTHERS = {"closed", "kicked"}
"""The interruptions that a receipt cannot tell from a player's own."""


async def file(
    db: Connection,
    stored: StoredTable,
    change: Change,
    known: Mapping[int, Account],
    settings: ServerSettings,
    *,
    counts: bool,
) -> None:
    """Store the change's receipt. A finished round that `counts` goes to the grader and into the totals."""
    receipt, finished, week = change.receipt, change.finished, settings.calendar.week_of(change.now)
    assert receipt is not None
    to_grade = _notes_for_grader(finished, change.table, settings, week) if finished and counts else None
    round_id = await fetch_value(
        db,
        f"INSERT INTO rounds ({COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id",
        *StoredRound(stored.server_id, stored.key, receipt.round, receipt.to_json(), to_grade, change.now),
    )
    if finished is None:
        return
    # An erased member gets no new history.
    seats = {key: seat for seat, key in enumerate(finished.players, 1) if known[key].member_id is not None}
    stopped = {seat: why for seat, why in dict(finished.interrupted).items() if why in _STOPPED_BY_OTHERS}
    await db.execute_many(
        """
        INSERT INTO results (round_id, account_id, seat, net, wealth, interruption)
        VALUES ($1, $2, $3, $4, $5, $6)
        """,
        [
            (round_id, key, seat, receipt.net[seat - 1], known[key].wealth, stopped.get(seat))
            for key, seat in seats.items()
        ],
    )
    if counts:
        tallies = {key: totals.tally(finished.state, seat) for key, seat in seats.items()}
        won = {key: totals.bets_won(finished.state, seat) for key, seat in seats.items()}
        await totals.add_round(db, stored.server_id, tallies, week=week)
        await totals.add_to_season(db, stored.server_id, settings.season, won)


def _notes_for_grader(finished: Deal, table: Table, settings: ServerSettings, week: int) -> str:
    first_cause = dict(reversed(finished.interrupted))
    excused = [seat for seat, why in first_cause.items() if why in _STOPPED_BY_OTHERS]
    timed_out = table.note and table.note.code == "closed_solo_idle"
    notes = {
        "counting": settings.coach == "counting",
        "hinted": finished.hinted,
        "short": finished.short,
        "excused": [] if timed_out else excused,
        "advised": finished.advised,
        "week": week,
    }
    return orjson.dumps(notes).decode()


async def after(db: Connection, round_id: int, limit: int) -> dict[int, StoredRound]:
    sql = f"SELECT id, {COLUMNS} FROM rounds WHERE id > $1 ORDER BY id LIMIT $2"
    return {key: StoredRound(*rest) for key, *rest in await db.fetch(sql, round_id, limit)}


async def prune(db: Connection, before: int, limit: int) -> int:
    oldest = await db.fetch("SELECT id, at FROM rounds ORDER BY id LIMIT $1", limit)
    ids = [round_id for round_id, at in oldest if at < before]
    if ids:
        await db.execute(f"DELETE FROM results WHERE round_id IN ({placeholders(len(ids))})", *ids)
        await db.execute(f"DELETE FROM rounds WHERE id IN ({placeholders(len(ids))})", *ids)
    return len(ids)
