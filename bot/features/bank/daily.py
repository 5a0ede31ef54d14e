"""The daily chips, and the top-up for a member who cannot afford a bet."""

from typing import NamedTuple

from bot.accounts import Account, Member
from bot.casino import accounts, ledger
from bot.casino.accounts import lock_accounts
from bot.casino.settings import ServerSettings
from bot.db.database import Connection
from bot.features.bank import streaks
from bot.features.bank.limits import end_of_day
from bot.features.bank.streaks import StreakDay
from bot.notices import RefusedError
from bot.rules.chips import CHIP, Chips
from bot.runtime.clock import DAY, HOUR


class Allowance(NamedTuple):
    amount: Chips
    streak: StreakDay | None
    """None for a top-up."""
    account: Account
    """As it is afterwards."""
    next_top_up_at: int | None
    """When the next top-up can be taken, if the member still cannot afford a bet."""
    role_bonus: Chips


async def take_daily(
    db: Connection, member: Member, settings: ServerSettings, smallest_bet: Chips, role_percent: int, now: int
) -> Allowance:
    (account,) = await lock_accounts(db, settings, now, member)
    if account.banned_until > now:
        raise RefusedError("daily_banned")
    broke_under = max(settings.options().min_bet * CHIP, smallest_bet) if settings.top_up else 0
    if settings.daily and now >= account.next_daily_at:
        streak = await streaks.extend(db, account, settings, now)
        role_bonus = settings.daily * CHIP * role_percent // 100
        reason, amount = "daily", settings.daily * CHIP + streak.bonus + role_bonus
        account = account._replace(next_daily_at=end_of_day(settings.calendar, account.next_daily_at, now))
    else:
        _check_top_up(account, settings, broke_under, now)
        streak, role_bonus, reason, amount = None, 0, "top-up", settings.top_up * CHIP
        account = account._replace(next_top_up_at=now + HOUR)
        if account.wealth + amount < smallest_bet and now >= account.next_large_top_up_at:
            amount = smallest_bet - account.wealth
            account = account._replace(next_large_top_up_at=now + DAY)
    await accounts.save_limits(db, account)
    await ledger.post(db, ledger.minting(f"{reason}:{account.id}:{now}", account.id, amount, reason), now)
    account = account._replace(balance=account.balance + amount)
    still_broke = settings.top_up and account.wealth < smallest_bet
    next_top_up_at = max(account.next_top_up_at, now) if still_broke else None
    return Allowance(amount, streak, account, next_top_up_at, role_bonus)


def _check_top_up(account: Account, settings: ServerSettings, broke_under: Chips, now: int) -> None:
    daily_at, top_up_at = account.next_daily_at, account.next_top_up_at
    if account.wealth >= broke_under or (settings.daily and daily_at <= top_up_at > now):
        raise RefusedError("daily_taken", daily_at=daily_at) if settings.daily else RefusedError("no_daily")
    if top_up_at > now + HOUR:
        raise RefusedError("top_up_after_payment", top_up_at=top_up_at)
    if top_up_at > now:
        raise RefusedError("top_up_taken", top_up_at=top_up_at)
