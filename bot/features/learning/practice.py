"""Training: where each member has got to, and how they have done in each situation."""

from collections import defaultdict
from typing import NamedTuple

from bot.accounts import Member
from bot.coach.situation import Situation
from bot.coach.training import Record
from bot.db.database import Connection, select
from bot.live.totals import Habit
from bot.rules.commands import Action


class Trainee(NamedTuple):
    mode: str
    account_id: int
    interaction_id: int
    state: str


class Answers(NamedTuple):
    situation: str
    wrong: int
    streak: int
    at_tables: int


async def trainee(db: Connection, member: Member, mode: str) -> Trainee | None:
    rest = """
        FROM trainees JOIN accounts ON accounts.id = account_id
        WHERE member_id = $1 AND server_id = $2 AND mode = $3
    """
    return next(iter(await select(db, Trainee, rest, member.id, member.server_id, mode)), None)


async def begin(db: Connection, trainee: Trainee) -> None:
    """Replace whatever the member was being asked in that mode."""
    await db.execute(
        """
        INSERT INTO trainees (mode, account_id, interaction_id, state) VALUES ($1, $2, $3, $4)
        ON CONFLICT (account_id, mode) DO UPDATE SET interaction_id = $3, state = $4
        """,
        *trainee,
    )


async def advance(db: Connection, trainee: Trainee, after_id: int) -> bool:
    """False, with nothing changed, if another interaction has come since that one."""
    sql = """
        UPDATE trainees SET interaction_id = $3, state = $4
        WHERE mode = $1 AND account_id = $2 AND interaction_id = $5
    """
    return bool(await db.execute(sql, *trainee, after_id))


async def answers(db: Connection, account_id: int) -> list[Answers]:
    return await select(db, Answers, "FROM practice WHERE account_id = $1 ORDER BY situation", account_id)


async def records(db: Connection, account_id: int) -> defaultdict[Situation, Record]:
    """The member's answers, with their mistakes at the tables. A new mistake there ends a streak."""
    found: defaultdict[Situation, Record] = defaultdict(Record)
    commonest_first = "FROM habits WHERE account_id = $1 ORDER BY times DESC, best"
    for habit in await select(db, Habit, commonest_first, account_id):
        record = found[situation := Situation.decode(habit.situation)]
        missed = record.missed or Action(habit.best)
        found[situation] = Record(at_tables=record.at_tables + habit.times, missed=missed)
    for each in await answers(db, account_id):
        record = found[situation := Situation.decode(each.situation)]
        streak = 0 if record.at_tables > each.at_tables else each.streak
        found[situation] = record._replace(wrong=each.wrong, streak=streak)
    return found


async def save_record(db: Connection, account_id: int, situation: Situation, record: Record) -> None:
    sql = """
        INSERT INTO practice VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (account_id, situation) DO UPDATE SET wrong = $3, streak = $4, at_tables = $5
    """
    await db.execute(sql, account_id, situation.encode(), record.wrong, record.streak, record.at_tables)
