"""`/blackjack`: open the channel's table or bring it down, and bet if asked to."""

from typing import NamedTuple

from bot.casino import bank
from bot.casino.casino import Casino
from bot.casino.errors import RefusedError, short_of_chips
from bot.casino.floor.loop import TableLoop
from bot.casino.table import orders
from bot.casino.table.betting import read_bet
from bot.casino.table.seating import check_welcome
from bot.casino.venue import Caller, CannotShowError
from bot.storage.accounts import Member
from bot.storage.ledger import ShortOfChipsError
from bot.view import text


class Place(NamedTuple):
    channel_id: int
    parent_id: int | None
    """A thread's channel."""


async def arrive(
    casino: Casino, member: Member, place: Place, bet: str | None, interaction_id: int, command: Caller
) -> None:
    if casino.floor.at(place.channel_id) is None:
        await _check_may_open(casino, member, place, bet)
    loop, is_new = await casino.floor.open(member.server_id, *place)
    try:
        if _others_are_playing(loop, member) and not casino.throttle.admits_move(place.channel_id):
            command.release()
        else:
            await loop.summon(command)
    except CannotShowError as error:
        if is_new:  # nobody has seen it, and no chips are on it
            await loop.submit(orders.Close("The table could not be shown."))
        raise RefusedError(f"I could not show the table, so nothing was bet. {error}") from None
    if bet is None:
        return
    if loop.table.deal is None:
        await loop.submit(orders.Bet(member, interaction_id, None, bet, opens_table=is_new))
        return
    account = await bank.account(casino, member)
    seat = loop.table.seat_of(account.id)
    if seat is None or seat.leaving:
        await loop.submit(orders.Join(member, interaction_id, None))
    raise RefusedError("A round is under way, so nothing was bet. You have a seat: bet when it ends.")


def _others_are_playing(loop: TableLoop, member: Member) -> bool:
    return any(loop.kept.accounts[seat.account].member_id != member.id for seat in loop.table.seats)


async def _check_may_open(casino: Casino, member: Member, place: Place, bet: str | None) -> None:
    """A bet that would be refused opens no table."""
    house = casino.house(member.server_id)
    if not house.allows(*place):
        channels = text.listed(f"<#{channel_id}>" for channel_id in house.channels)
        raise RefusedError(f"In this server, tables open only in {channels}.")
    account = await bank.account(casino, member)
    if bet is not None:
        check_welcome(account, house, casino.clock.seconds())
        amount = read_bet(bet, account.balance, house.options(*place))
        if amount > account.balance:
            raise short_of_chips(ShortOfChipsError(amount, account.balance))
