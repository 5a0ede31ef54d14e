"""Each account's progress towards its achievements. It outlives the rounds."""

from collections.abc import Collection
from typing import Any, NamedTuple

from bot.db.database import Connection, placeholders
from bot.features.achievements.goals import Achievement


class GoalProgress(NamedTuple):
    reached: int = 0
    earned_at: int | None = None


async def advance(
    db: Connection, achievement: Achievement[Any], account_ids: Collection[int], now: int, gain: int = 1
) -> None:
    """Whatever reaches its goal is earned, and never changes again. An erased member gains nothing."""
    ids = ", ".join(f"${number}" for number, _ in enumerate(account_ids, 5))
    await db.execute(
        f"""
        INSERT INTO achievements (account_id, code, progress, earned_at)
        SELECT id, CAST($1 AS TEXT), CAST($2 AS BIGINT),
            CASE WHEN $2 >= CAST($3 AS BIGINT) THEN CAST($4 AS BIGINT) END
        FROM accounts WHERE id IN ({ids}) AND member_id IS NOT NULL ORDER BY id
        ON CONFLICT (account_id, code) DO UPDATE SET progress = achievements.progress + $2,
            earned_at = CASE WHEN achievements.progress + $2 >= $3 THEN $4 END
        WHERE achievements.earned_at IS NULL
        """,
        achievement.code,
        gain,
        achievement.goal,
        now,
        *account_ids,
    )


async def of(db: Connection, account_id: int) -> dict[str, GoalProgress]:
    rows = await db.fetch(
        "SELECT code, progress, earned_at FROM achievements WHERE account_id = $1 ORDER BY code", account_id
    )
    return {code: GoalProgress(reached, earned_at) for code, reached, earned_at in rows}


async def announce(db: Connection, account_ids: Collection[int]) -> list[tuple[int, str]]:
    """What these accounts have earned, by code, that no result has shown yet. Each is given once."""
    rows = await db.fetch(
        f"""
        UPDATE achievements SET announced = 1
        WHERE account_id IN ({placeholders(len(account_ids))}) AND earned_at IS NOT NULL AND announced = 0
        RETURNING account_id, code
        """,
        *account_ids,
    )
    return sorted((account_id, code) for account_id, code in rows)
