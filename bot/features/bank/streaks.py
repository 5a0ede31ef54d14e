"""How many days in a row each account has taken its daily chips."""

from typing import NamedTuple

from bot.accounts import Account
from bot.casino.settings import ServerSettings
from bot.db.database import Connection, select
from bot.rules.chips import CHIP, Chips

_MOST_BONUS_PERCENT = 100
_DAYS_BETWEEN_MISSES = 6


class StreakDay(NamedTuple):
    """Where a daily stands in the member's streak."""

    days: int
    bonus: Chips
    forgiven: bool
    """Whether they missed the day before."""


class DailyStreak(NamedTuple):
    """As it stood at the last daily. Whether it has been broken since is decided at the next."""

    days: int = 0
    forgiven_after: int = 0
    """What `days` was when a missed day was last forgiven. 0 if none was."""


async def of(db: Connection, account_id: int) -> DailyStreak:
    found = await select(db, DailyStreak, "FROM daily_streaks WHERE account_id = $1", account_id)
    return found[0] if found else DailyStreak()


async def extend(db: Connection, account: Account, settings: ServerSettings, now: int) -> StreakDay:
    days, forgiven_after = await of(db, account.id)
    calendar = settings.calendar
    # Whole days since the last daily's day ended. A part day left by a new time zone does not count.
    missed = max(calendar.day_of(now) - calendar.day_of(account.next_daily_at - 1) - 1, 0)
    may_miss = not forgiven_after or days - forgiven_after >= _DAYS_BETWEEN_MISSES
    forgiven = days > 0 and missed == 1 and may_miss
    if forgiven:
        forgiven_after = days
    elif missed:
        days = forgiven_after = 0
    sql = """
        INSERT INTO daily_streaks (account_id, days, forgiven_after) VALUES ($1, $2, $3)
        ON CONFLICT (account_id) DO UPDATE SET days = $2, forgiven_after = $3
    """
    await db.execute(sql, account.id, days + 1, forgiven_after)
    percent = min(days * settings.streak_bonus, _MOST_BONUS_PERCENT)
    return StreakDay(days + 1, settings.daily * CHIP * percent // 100, forgiven)
