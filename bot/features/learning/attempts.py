"""The daily challenge: each day's questions, and each member's attempt."""

import hashlib
import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.accounts import Member
from bot.casino.standings import Board
from bot.coach.questions import Question
from bot.db import meta
from bot.db.database import Connection
from bot.live.totals import ALL_TIME
from bot.rules.chips import Chips
from bot.rules.commands import Action
from bot.rules.options import Options

KEPT_DAYS = 3
"""How long questions and entrants are kept: longer than any change of time zone can stretch a day."""


class Attempt(NamedTuple):
    account_id: int
    day: int
    options: Options
    questions: tuple[Question, ...]
    interaction_id: int
    answers: tuple[Action, ...]
    score: int | None
    """None until the last question is answered."""
    reward: Chips
    shared: int


async def has_challenge(db: Connection, server_id: int, day: int) -> bool:
    return bool(await db.fetch("SELECT 1 FROM challenges WHERE server_id = $1 AND day = $2", server_id, day))


async def offer(
    db: Connection, server_id: int, day: int, options: Options, questions: Sequence[Question], now: int
) -> None:
    """Store the day's challenge, unless it already has one."""
    sql = "INSERT INTO challenges VALUES ($1, $2, $3, $4, $5) ON CONFLICT (server_id, day) DO NOTHING"
    encoded = [each.encode() for each in questions]
    await db.execute(sql, server_id, day, json.dumps(options.as_dict()), json.dumps(encoded), now)


async def enter(db: Connection, member: Member, day: int, now: int) -> bool:
    """False if the member has entered that day's before, even with an account that is since erased."""
    salted = f"{await meta.get(db, 'salt')}:{member.server_id}:{member.id}:{day}"
    sql = "INSERT INTO challenge_entrants VALUES ($1, $2, $3) ON CONFLICT (key) DO NOTHING"
    return bool(await db.execute(sql, hashlib.sha256(salted.encode()).hexdigest(), member.server_id, now))


async def begin(db: Connection, account_id: int, day: int, interaction_id: int) -> None:
    sql = "INSERT INTO challenge_attempts VALUES ($1, $2, $3, '', NULL, 0, 0)"
    await db.execute(sql, account_id, day, interaction_id)


async def find(db: Connection, member: Member, day: int) -> Attempt | None:
    sql = """
        SELECT account_id, options, questions, interaction_id, answers, score, reward, shared
        FROM accounts JOIN challenge_attempts ON account_id = id JOIN challenges USING (server_id, day)
        WHERE member_id = $1 AND server_id = $2 AND day = $3
    """
    if not (rows := await db.fetch(sql, member.id, member.server_id, day)):
        return None
    account_id, rules, encoded, interaction_id, moves, score, reward, shared = rows[0]
    options, questions = (
        Options().changed(json.loads(rules)),
        tuple(map(Question.decode, json.loads(encoded))),
    )
    answers = tuple(map(Action, moves.split()))
    return Attempt(account_id, day, options, questions, interaction_id, answers, score, reward, shared)


async def save(db: Connection, attempt: Attempt) -> None:
    await db.execute(
        """
        UPDATE challenge_attempts SET interaction_id = $3, answers = $4, score = $5, reward = $6
        WHERE account_id = $1 AND day = $2
        """,
        attempt.account_id,
        attempt.day,
        attempt.interaction_id,
        " ".join(attempt.answers),
        attempt.score,
        attempt.reward,
    )


async def mark_shared(db: Connection, account_id: int, day: int) -> None:
    sql = "UPDATE challenge_attempts SET shared = 1 WHERE account_id = $1 AND day = $2"
    await db.execute(sql, account_id, day)


async def any_unfinished(db: Connection, server_id: int, day: int) -> bool:
    sql = """
        SELECT 1 FROM accounts JOIN challenge_attempts ON account_id = id
        WHERE server_id = $1 AND day = $2 AND score IS NULL LIMIT 1
    """
    return bool(await db.fetch(sql, server_id, day))


async def add_score(db: Connection, server_id: int, account_id: int, score: int, *, week: int) -> None:
    await db.execute_many(
        """
        INSERT INTO challenge_totals VALUES ($1, $2, $3, $4)
        ON CONFLICT (account_id, period) DO UPDATE SET score = challenge_totals.score + excluded.score
        """,
        [(account_id, period, server_id, score) for period in (ALL_TIME, week)],
    )


def board(period: int) -> Board:
    """Right answers in the challenges that were finished. `period` is a week's number, or ALL_TIME."""
    return Board("challenge_totals", "account_id", "score", f"period = {period:d}")
