"""Bets, and the end of the betting window."""

from bot.casino.errors import RefusedError, read_amount
from bot.casino.table import dealing, seating
from bot.casino.table.change import Change
from bot.fairness.draw import is_phrase
from bot.rules.chips import CHIP, Chips
from bot.rules.options import Options
from bot.storage.accounts import Account
from bot.view import text


def read_bet(typed: str, wallet: Chips, options: Options) -> Chips:
    return read_amount(
        typed, wallet, least=options.min_bet * CHIP, most=options.max_bet * CHIP, decimals=False
    )


def bet(change: Change, account: Account, typed: str | None, nonce: str, *, has_phrase: bool) -> None:
    """`typed` None repeats their last bet. A second bet replaces the first, but keeps its phrase."""
    seat = seating.seat_for(change, account)
    if typed is None:
        if not seat.last_bet:
            raise RefusedError(
                "You have no earlier bet at this table to repeat. Pick an amount, or press Bet…."
            )
        typed = str(seat.last_bet // CHIP)
    amount = read_bet(typed, account.balance + seat.bet, change.table.options)
    if amount == seat.bet and not has_phrase:
        raise RefusedError(f"Your bet is already {text.chips(amount)}. Another amount would replace it.")
    if is_phrase(seat.nonce) and not has_phrase:
        nonce = seat.nonce
    change.hand_back(account.id, seat.bet)
    change.stake(account.id, amount, "bet")
    change.table = change.table.with_seat(seat._replace(bet=amount, nonce=nonce, active_at=change.now))


def deal_now(change: Change, account: int) -> None:
    bettors = change.table.bettors
    if not bettors:
        raise RefusedError("Nobody has bet yet. Place a bet first.")
    if bettors[0].account != account:
        first = text.name(change.accounts[bettors[0].account].name)
        raise RefusedError(
            f"Only {first}, the longest-seated bettor, can deal early. The cards come soon anyway."
        )
    dealing.deal(change, early=True)
