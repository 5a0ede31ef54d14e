"""Each player's running totals, for all time, each week and each season. They outlive the rounds."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.casino.standings import Board
from bot.db.database import Connection, select
from bot.rules.chips import Chips
from bot.rules.hand import Outcome
from bot.rules.state import Round, of_seat

ALL_TIME = 0
MILLIONTHS = 1_000_000
MIN_DECISIONS = 50
"""How many graded decisions earn a place on the board of skill."""
MIN_ROUNDS = 20
"""How many rounds earn a place in a season, or among a week's winners by profit."""
SKILL_UNIT = MILLIONTHS**2
"""A score of skill is so fine that one more decision breaks a tie."""
_SKILL_HANDICAP = MILLIONTHS // 10
"""Added to everybody's cost, so that a short clean record does not beat a long one with a small slip."""


def board(score: str, period: int) -> Board:
    ranked = {
        "net": "TRUE",
        "skill": "TRUE",
        "biggest_win": "biggest_win > 0",
        "best_streak": "best_streak > 0",
    }
    return Board("totals", "account_id", score, f"period = {period:d} AND {ranked[score]}")


class Tally(NamedTuple):
    hands: int = 0
    wins: int = 0
    pushes: int = 0
    losses: int = 0
    blackjacks: int = 0
    staked: Chips = 0
    net: Chips = 0


class Grades(NamedTuple):
    decisions: int = 0
    mistakes: int = 0
    given_up: int = 0
    """In millionths of a bet."""
    edge_cost: Chips = 0
    mistake_cost: Chips = 0
    skill_decisions: int = 0
    """Those that the board of skill counts. Unlike `decisions`, they include the hinted ones."""
    skill_cost: int = 0
    """What the board charges for them, in millionths of a bet."""


class Totals(NamedTuple):
    tally: Tally
    biggest_win: Chips
    best_streak: int
    grades: Grades
    rounds: int


class Habit(NamedTuple):
    situation: str
    action: str
    best: str
    times: int
    cost: Chips


async def add_round(db: Connection, server_id: int, tallies: dict[int, Tally], *, week: int) -> None:
    """A streak counts winning rounds; a round that breaks even leaves it as it was."""
    sums = ", ".join(f"{name} = totals.{name} + excluded.{name}" for name in Tally._fields)
    await db.execute_many(
        f"""
        INSERT INTO totals (account_id, period, server_id, {", ".join(Tally._fields)},
            biggest_win, streak, best_streak, rounds)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $12, 1)
        ON CONFLICT (account_id, period) DO UPDATE SET {sums}, rounds = totals.rounds + 1,
            biggest_win = CASE WHEN excluded.net > totals.biggest_win
                THEN excluded.net ELSE totals.biggest_win END,
            streak = CASE WHEN excluded.net < 0 THEN 0 ELSE totals.streak + excluded.streak END,
            best_streak = CASE WHEN totals.streak + excluded.streak > totals.best_streak
                THEN totals.streak + excluded.streak ELSE totals.best_streak END
        """,
        [
            (account_id, period, server_id, *tally, max(tally.net, 0), int(tally.net > 0))
            for account_id, tally in sorted(tallies.items())
            for period in (ALL_TIME, week)
        ],
    )


def tally(state: Round, seat: int) -> Tally:
    hands = state.hands_of(seat)
    return Tally(
        hands=len(hands),
        wins=sum(hand.net > 0 for hand in hands),
        pushes=sum(hand.outcome is Outcome.PUSH for hand in hands),
        losses=sum(hand.net < 0 for hand in hands),
        blackjacks=sum(hand.is_blackjack for hand in hands),
        staked=state.staked(seat),
        net=state.net(seat),
    )


def bets_won(state: Round, seat: int) -> int:
    """The seat's net without its side bets, in millionths of its opening bet."""
    side_net = sum(bet.net or 0 for bet in of_seat(seat, state.side_bets))
    return round((state.net(seat) - side_net) * MILLIONTHS / state.hands_of(seat)[0].bet)


async def add_to_season(db: Connection, server_id: int, season: int, won: dict[int, int]) -> None:
    """Count a round, with each account's `bets_won`."""
    await db.execute_many(
        f"""
        INSERT INTO season_totals (account_id, season, server_id, rounds, bets_won) VALUES ($1, $2, $3, 1, $4)
        ON CONFLICT (account_id, season) DO UPDATE SET
            rounds = season_totals.rounds + 1, bets_won = season_totals.bets_won + excluded.bets_won,
            score = CASE WHEN season_totals.rounds + 1 >= {MIN_ROUNDS}
                THEN season_totals.bets_won + excluded.bets_won END
        """,
        [(account_id, season, server_id, bets) for account_id, bets in sorted(won.items())],
    )


async def add_grades(db: Connection, account_id: int, grades: Grades, *, week: int) -> None:
    await db.execute(
        f"""
        UPDATE totals SET decisions = decisions + $3, mistakes = mistakes + $4, given_up = given_up + $5,
            edge_cost = edge_cost + $6, mistake_cost = mistake_cost + $7,
            skill_decisions = skill_decisions + $8, skill_cost = skill_cost + $9,
            skill = CASE WHEN decisions + $3 >= {MIN_DECISIONS} AND skill_decisions + $8 >= {MIN_DECISIONS}
                THEN -(skill_cost + $9 + {_SKILL_HANDICAP}) * {MILLIONTHS} / (skill_decisions + $8) END
        WHERE account_id = $1 AND period IN ({ALL_TIME}, $2)
        """,
        account_id,
        week,
        *grades,
    )


async def add_habits(db: Connection, account_id: int, habits: Sequence[Habit]) -> None:
    await db.execute_many(
        """
        INSERT INTO habits VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (account_id, situation, action, best)
        DO UPDATE SET times = habits.times + excluded.times, cost = habits.cost + excluded.cost
        """,
        [(account_id, *habit) for habit in habits],
    )


async def all_time(db: Connection, account_id: int) -> Totals | None:
    row = f"FROM totals WHERE account_id = $1 AND period = {ALL_TIME}"
    found = await db.fetch(f"SELECT biggest_win, best_streak, rounds {row}", account_id)
    if not found:
        return None
    ((biggest_win, best_streak, rounds),) = found
    (tally,), (grades,) = await select(db, Tally, row, account_id), await select(db, Grades, row, account_id)
    return Totals(tally, biggest_win, best_streak, grades, rounds)


async def costliest_habits(db: Connection, account_id: int, limit: int) -> list[Habit]:
    rest = "FROM habits WHERE account_id = $1 ORDER BY cost DESC LIMIT $2"
    return await select(db, Habit, rest, account_id, limit)
