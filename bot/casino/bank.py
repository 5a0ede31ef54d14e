"""A member's own chips: their account, the daily, payments and breaks."""

from typing import NamedTuple

from bot.casino.casino import Casino
from bot.casino.clock import DAY, HOUR
from bot.casino.errors import RefusedError, read_amount
from bot.casino.house import House
from bot.rules.chips import CHIP, MAX_CHIPS, Chips
from bot.storage import accounts, ledger, tombstones
from bot.storage.accounts import Account, Member
from bot.storage.database import Connection
from bot.storage.ledger import Pot, Transfer
from bot.view import text


class Allowance(NamedTuple):
    amount: Chips
    is_top_up: bool
    balance: Chips
    next_daily_at: int


async def account(casino: Casino, member: Member) -> Account:
    """Theirs, opened if need be. Mostly just a read, so it works even while writes do not."""
    found = await casino.db.read(accounts.find, member.server_id, member.id)
    if found and (found.name, found.username) == (member.name, member.username):
        return found
    welcome = casino.house(member.server_id).welcome
    return await casino.db.write(accounts.ensure, member, welcome, casino.clock.seconds())


async def check_recipient(casino: Casino, member: Member, *, in_server: bool) -> None:
    if await casino.db.read(accounts.find, member.server_id, member.id):
        return
    if not in_server:
        raise RefusedError(f"{text.name(member.name)} is not in this server. Pick a member.")
    if await casino.db.read(tombstones.find, member.server_id, [member.id], casino.clock.seconds()):
        raise RefusedError(f"{text.name(member.name)} has no account here, and has to open one by playing.")


async def lock_accounts(db: Connection, house: House, now: int, *members: Member) -> list[Account]:
    ids = [(await accounts.ensure(db, member, house.welcome, now)).id for member in members]
    return await accounts.lock(db, *ids)


async def take_daily(casino: Casino, member: Member) -> Allowance:
    """The daily chips, or else the top-up for a member who cannot afford a bet."""
    house, now = casino.house(member.server_id), casino.clock.seconds()

    async def work(db: Connection) -> Allowance:
        (theirs,) = await lock_accounts(db, house, now, member)
        daily_due = house.daily and now >= theirs.next_daily_at
        if daily_due:
            theirs = theirs._replace(next_daily_at=(now // DAY + 1) * DAY)
        else:
            _check_top_up(theirs, house, now)
            theirs = theirs._replace(next_top_up_at=now + HOUR)
        reason, amount = ("daily", house.daily * CHIP) if daily_due else ("top-up", house.top_up * CHIP)
        await accounts.save_limits(db, theirs)
        await ledger.post(db, ledger.minting(f"{reason}:{theirs.id}:{now}", theirs.id, amount, reason), now)
        return Allowance(amount, not daily_due, theirs.balance + amount, theirs.next_daily_at)

    return await casino.db.write(work)


def _check_top_up(theirs: Account, house: House, now: int) -> None:
    daily = "This server has no daily chips."
    if house.daily:
        daily = f"You have had today's chips. The next come {text.countdown(theirs.next_daily_at)}."
    if not house.top_up or theirs.wealth >= house.options().min_bet * CHIP:
        raise RefusedError(daily)
    if now < theirs.next_top_up_at:
        why = ", a day after your last payment" * (theirs.next_top_up_at > now + HOUR)
        raise RefusedError(f"{daily} You can take a top-up {text.countdown(theirs.next_top_up_at)}{why}.")


async def pay(casino: Casino, payer: Member, payee: Member, typed: str, interaction_id: int) -> Chips:
    house, now = casino.house(payer.server_id), casino.clock.seconds()
    if not house.payments:
        raise RefusedError("Payments are off in this server.")
    if payer.id == payee.id:
        raise RefusedError("You cannot pay yourself. Pick a friend.")

    async def work(db: Connection) -> Chips:
        theirs, other = await lock_accounts(db, house, now, payer, payee)
        paid = theirs.paid if theirs.paid_on == now // DAY else 0
        amount = read_amount(typed, theirs.balance, least=1, most=MAX_CHIPS, decimals=True)
        if amount > theirs.balance:
            in_play = f" The {text.chips(theirs.staked)} that you have in play cannot be paid." * bool(
                theirs.staked
            )
            raise RefusedError(f"Not enough chips: your wallet has {text.chips(theirs.balance)}.{in_play}")
        if paid + amount > house.pay_cap * CHIP:
            raise RefusedError(
                f"You can pay up to {text.chips(house.pay_cap * CHIP)} a day, and have "
                f"{text.chips(max(house.pay_cap * CHIP - paid, 0))} of that left."
            )
        limits = theirs._replace(paid_on=now // DAY, paid=paid + amount, next_top_up_at=now + DAY)
        await accounts.save_limits(db, limits)
        transfer = Transfer(
            f"pay:{interaction_id}", theirs.id, Pot.WALLET, Pot.WALLET, amount, "payment", other.id
        )
        await ledger.post(db, [transfer], now)
        return amount

    return await casino.db.write(work)


async def take_break(casino: Casino, member: Member, seconds: int) -> int:
    """Returns when it ends."""
    house, now = casino.house(member.server_id), casino.clock.seconds()

    async def work(db: Connection) -> None:
        (theirs,) = await lock_accounts(db, house, now, member)
        if theirs.break_until > now + seconds:
            raise RefusedError(
                f"Your break already runs until {text.moment(theirs.break_until)}, and nobody can shorten it."
            )
        await accounts.save_limits(db, theirs._replace(break_until=now + seconds))

    await casino.db.write(work)
    return now + seconds
