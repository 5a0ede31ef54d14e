"""A member's tournament moves chips between members, so the payment settings bind it.

Until it is settled, each entrant's limits for the day hold room for the most that they could lose or win.
Then what they really lost or won counts as paid or received.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.accounts import Account, Member
from bot.casino import accounts
from bot.casino.settings import ServerSettings
from bot.db.database import Connection
from bot.features.bank import limits
from bot.features.tournaments import entrants
from bot.features.tournaments.tournaments import MOST_ENTRANTS, Tournament
from bot.notices import Notice, RefusedError
from bot.rules.chips import CHIP, Chips
from bot.rules.tournament import FEWEST_ENTRANTS


class Obstacles(NamedTuple):
    """How the payment settings would keep members out of a tournament."""

    most_entrants: int
    reasons: Sequence[Notice]


def binds(tournament: Tournament) -> bool:
    return bool(tournament.buy_in) and not tournament.by_admin


def check_buy_in(buy_in: Chips, settings: ServerSettings) -> None:
    if not settings.payments:
        raise RefusedError("buy_in_payments_off")
    if buy_in > (cap := limits.largest_payment(settings)):
        raise RefusedError("buy_in_over_cap", cap=cap)


def most_entrants(tournament: Tournament, settings: ServerSettings) -> int:
    """How many can enter a live tournament, if none of them has been paid today."""
    seats = MOST_ENTRANTS[tournament.format]
    if binds(tournament) and settings.receive_cap:
        return _most_entrants(tournament.buy_in, settings.receive_cap * CHIP, seats)
    return seats


def _most_entrants(buy_in: Chips, may_receive: Chips, seats: int) -> int:
    """The winner may take every other entrant's buy-in."""
    return min(may_receive // buy_in + 1, seats)


async def obstacles(
    db: Connection, creator: Member, buy_in: Chips, seats: int, settings: ServerSettings, now: int
) -> Obstacles | None:
    """None if nobody would be kept out. It refuses a buy-in with which two cannot enter."""
    rounds = settings.pay_after_rounds
    payers = await limits.count_payers(db, creator.server_id, settings, seats)
    if payers < FEWEST_ENTRANTS:
        raise RefusedError("buy_in_too_few_payers", count=rounds)
    account = await accounts.find(db, creator.server_id, creator.id)
    too_new = await limits.rounds_to_play(db, account, settings) if account else rounds
    may_enter, may_receive = not too_new, settings.receive_cap * CHIP
    if account:
        paying = await limits.on_paying(db, account, settings, now)
        receiving = await limits.on_receiving(db, account, settings, now)
        room = min(paying.left, receiving.left) if receiving else paying.left
        may_enter = may_enter and room >= buy_in
        if may_enter and receiving:
            may_receive = receiving.left
    fit, reasons = _most_entrants(buy_in, may_receive, seats) if may_receive else seats, []
    if fit < seats and (smaller := may_receive // (seats - 1) // CHIP * CHIP):
        reasons.append(Notice.of("smaller_buy_in_fits", buy_in=smaller, most=seats))
    if payers < seats or too_new:
        reasons.append(Notice.of("buy_in_needs_rounds", count=rounds))
    if not may_enter:
        reasons.append(Notice.of("creator_cannot_enter"))
    return Obstacles(min(fit, payers), reasons) if reasons or fit < seats else None


async def admit(
    db: Connection,
    tournament: Tournament,
    newcomer: Account,
    others: Sequence[Account],
    settings: ServerSettings,
    now: int,
) -> None:
    """Refuse an entry, already stored, that takes anybody past a limit. The accounts are locked."""
    check_buy_in(tournament.buy_in, settings)
    if len(others) >= (most := most_entrants(tournament, settings)):
        raise RefusedError("full_at_this_buy_in", most=most)
    if to_play := await limits.rounds_to_play(db, newcomer, settings):
        raise RefusedError("buy_in_too_new", count=to_play)
    if (paying := await limits.on_paying(db, newcomer, settings, now)).left < 0:
        raise RefusedError("buy_in_pay_cap", cap=paying.cap)
    for account in (newcomer, *others):
        if (receiving := await limits.on_receiving(db, account, settings, now)) and receiving.left < 0:
            if account is newcomer:
                raise RefusedError("buy_in_own_receive_cap", cap=receiving.cap)
            raise RefusedError("buy_in_receive_cap", member=account.name, cap=receiving.cap)
    await accounts.save_limits(db, limits.without_top_ups(newcomer, now))


async def count_result(db: Connection, tournament: Tournament, settings: ServerSettings, now: int) -> None:
    field = await entrants.first(db, tournament.id, MOST_ENTRANTS[tournament.format])
    for entrant, account in zip(field, await accounts.lock(db, *(e.account_id for e in field)), strict=True):
        if account.member_id is not None and not entrant.refunded:
            net = entrant.winnings - tournament.buy_in
            await limits.count_payment(db, account, net, settings.calendar, now)
