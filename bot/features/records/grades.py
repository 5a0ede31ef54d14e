"""The rounds that wait to be graded, and their grades."""

from collections.abc import Collection
from typing import NamedTuple

from bot.db.database import Connection, fetch_dict, placeholders
from bot.live.rounds import COLUMNS, StoredRound
from bot.live.totals import Grades
from bot.rules.commands import Action
from bot.runtime.shards import Shards


class Decision(NamedTuple):
    """A decision that was made without a hint, as the coach graded it."""

    kind: str
    """The kind of its `Situation`."""
    action: Action
    right: bool
    follows_mistake: bool = False
    """The player had made one earlier in the round."""
    won_double: bool = False


async def ungraded(db: Connection, shards: Shards, limit: int) -> dict[int, StoredRound]:
    """Every server's oldest, then every server's second, and so on."""
    # The + keeps SQLite on the index of ungraded rounds, and off that of all rounds by server.
    sql = f"""
        SELECT id, {COLUMNS} FROM (
            SELECT id, ROW_NUMBER() OVER (PARTITION BY +server_id ORDER BY id) AS place FROM rounds
            WHERE to_grade IS NOT NULL AND {shards.where("server_id")} ORDER BY place, id LIMIT $1
        ) AS queue JOIN rounds USING (id) ORDER BY place, id
    """
    return {round_id: StoredRound(*rest) for round_id, *rest in await db.fetch(sql, limit)}


async def ungraded_of(db: Connection, shards: Shards, account_id: int, limit: int) -> dict[int, StoredRound]:
    """The account's latest."""
    sql = f"""
        SELECT id, {COLUMNS} FROM rounds WHERE to_grade IS NOT NULL AND {shards.where("server_id")}
            AND EXISTS (SELECT 1 FROM results WHERE account_id = $1 AND round_id = rounds.id)
        ORDER BY id DESC LIMIT $2
    """
    return {round_id: StoredRound(*rest) for round_id, *rest in await db.fetch(sql, account_id, limit)}


async def server_awaits_grades(db: Connection, server_id: int, before: int = 2**62) -> bool:
    # `+ 0` makes the planner use the small index of ungraded rounds, not that of all rounds by server.
    sql = "SELECT 1 FROM rounds WHERE to_grade IS NOT NULL AND server_id + 0 = $1 AND at < $2 LIMIT 1"
    return bool(await db.fetch(sql, server_id, before))


async def lock_players(db: Connection, round_ids: Collection[int]) -> None:
    """A round's end locks its accounts and then their totals. Grading does the same, to avoid a deadlock."""
    players = f"SELECT account_id FROM results WHERE round_id IN ({placeholders(len(round_ids))})"
    await db.fetch(f"SELECT 1 FROM accounts WHERE id IN ({players}) ORDER BY id FOR UPDATE", *round_ids)


async def claim_for_grading(db: Connection, round_id: int) -> dict[int, int]:
    """Mark the round graded and give its accounts by seat; none if somebody else got there first."""
    claim = "UPDATE rounds SET to_grade = NULL WHERE id = $1 AND to_grade IS NOT NULL"
    if not await db.execute(claim, round_id):
        return {}
    seated = "SELECT seat, account_id FROM results WHERE round_id = $1 ORDER BY account_id"
    return await fetch_dict(db, seated, round_id)


async def set_grades(db: Connection, round_id: int, account_id: int, grades: Grades, mistakes: str) -> None:
    await db.execute(
        """
        UPDATE results SET mistakes = $3, decisions = $4, wrong_decisions = $5, edge_cost = $6
        WHERE account_id = $1 AND round_id = $2
        """,
        account_id,
        round_id,
        mistakes,
        grades.decisions,
        grades.mistakes,
        grades.edge_cost,
    )
