"""Taking a seat, and giving it up."""

from bot.casino.errors import RefusedError
from bot.casino.house import House
from bot.casino.table import dealing
from bot.casino.table.change import Change, Departure
from bot.casino.table.state import Seat
from bot.rules.commands import Leave
from bot.storage.accounts import Account
from bot.view import text


def check_welcome(account: Account, house: House, now: int) -> None:
    if account.break_until > now:
        raise RefusedError(f"You are on a break until {text.moment(account.break_until)}, so you cannot bet.")
    if house.season_ending_in is not None:
        raise RefusedError("The season ends as soon as the rounds in play do. Bet again in a moment.")


def seat_for(change: Change, account: Account) -> Seat:
    """Their seat, or a free one, which is theirs once it is put on the table."""
    check_welcome(account, change.house, change.now)
    table = change.table
    if seat := table.seat_of(account.id):
        return seat
    if sum(not seat.leaving for seat in table.seats) >= table.options.seats:
        raise RefusedError(
            f"This table is full ({text.plural(table.options.seats, 'seat')}). "
            "Wait for a seat, or start a thread and open another there with `/blackjack`."
        )
    return Seat(account.id, change.now)


def join(change: Change, account: Account) -> None:
    seat = seat_for(change, account)
    if seat.leaving:
        raise RefusedError("You left during this round. Bet when it ends to take a seat again.")
    if change.table.seat_of(account.id):
        raise RefusedError("You already have a seat. Bet when the next round opens.")
    change.table = change.table.with_seat(seat)


def leave(change: Change, account: int) -> None:
    table = change.table
    seat = table.seat_of(account)
    if seat is None or seat.leaving:
        raise RefusedError("You have no seat at this table. A bet takes one.")
    number = table.deal.seat_of(account) if table.deal else None
    if number is None:
        change.hand_back(account, seat.bet)
        change.table = table.without_seat(account)
        change.departure = Departure(seat.net, 0)
        deal_if_ready(change)
        return
    change.table = table.with_seat(seat._replace(leaving=True))
    dealing.step(change, Leave(number))  # refused, harmlessly, if they timed out before
    current = change.finished or change.table.deal
    assert current is not None
    change.departure = Departure(seat.net + current.state.net(number), current.state.on_felt(number))


def deal_if_ready(change: Change) -> None:
    """At a first round friends are still arriving, so the seats say nothing about who is coming."""
    table = change.table
    if table.bettors and not table.first_round and len(table.bettors) == len(table.seats):
        dealing.deal(change)
