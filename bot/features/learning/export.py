"""A member's challenges and training, as `/privacy export` gives them. Its keys never change."""

import json
from collections.abc import Sequence
from typing import Any

from bot.accounts import Account
from bot.db.database import Connection, Row, select
from bot.features.feature import Rows
from bot.features.learning import practice
from bot.features.learning.practice import Trainee
from bot.rules.chips import Chips, as_number


async def _attempts(db: Connection, account_id: int, after: int, limit: int) -> Sequence[Row]:
    """The first `day` is the key to page by."""
    sql = """
        SELECT day, day, answers, score, reward, shared, interaction_id FROM challenge_attempts
        WHERE account_id = $1 AND day > $2 ORDER BY day LIMIT $3
    """
    return await db.fetch(sql, account_id, after, limit)


def _attempt(
    day: int, answers: str, score: int | None, reward: Chips, shared: int, interaction_id: int
) -> dict[str, Any]:
    return {
        "day": day,
        "answers": answers.split(),
        "score": score,
        "reward": as_number(reward),
        "shared": bool(shared),
        "last_interaction_id": str(interaction_id),
    }


async def export(db: Connection, account: Account) -> dict[str, Any]:
    trainees = await select(db, Trainee, "FROM trainees WHERE account_id = $1 ORDER BY mode", account.id)
    return {
        "challenges": Rows(_attempts, account.id, 0, _attempt),
        "practice": [
            {"situation": situation, "wrong": wrong, "right_in_a_row": streak, "wrong_at_tables": at_tables}
            for situation, wrong, streak, at_tables in await practice.answers(db, account.id)
        ],
        "training": {
            each.mode: {**json.loads(each.state), "last_interaction_id": str(each.interaction_id)}
            for each in trainees
        },
    }
