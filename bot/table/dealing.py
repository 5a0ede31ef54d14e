"""A round's life at the table: the deal, each step, and the turn to the next bets."""

from collections.abc import Iterator

from bot.fairness.receipt import Receipt
from bot.notices import Notice
from bot.rules import step as rules
from bot.rules.cards import Card
from bot.rules.commands import Command, Leave, Move, Timeout
from bot.rules.events import Staked
from bot.rules.legality import Refusal
from bot.rules.shoe import Shoe
from bot.rules.state import Phase
from bot.table.change import Change
from bot.table.state import Deal, Interruption, LastRound, Seat

MISSES_ALLOWED = 2
PLAYERS_REMEMBERED = 32


def deal(change: Change, *, early: bool = False, announced: bool = True) -> None:
    """`early` is before the time is up: that must not be a way to push slower friends out of their seats."""
    table = change.table
    bettors = table.bettors
    nonces = tuple(seat.nonce for seat in bettors)
    bets, side_bets = [seat.bet for seat in bettors], [dict(seat.side_stakes) for seat in bettors]
    result = rules.deal(table.options, bets, change.drawer(table.seal, nonces, ()), side_bets)
    seats = [_after_deal(seat, early=early) for seat in table.seats]
    absent_since = change.now - change.conditions.timers.idle_seconds
    kept = [
        seat
        for seat, before in zip(seats, table.seats, strict=True)
        if before.bet or (seat.missed < MISSES_ALLOWED and not (early and seat.active_at < absent_since))
    ]
    latest = {seat.account: seat.bet for seat in bettors}
    last_bets = (*latest.items(), *(each for each in table.last_bets if each[0] not in latest))
    remembered = PLAYERS_REMEMBERED + (table.options.most_players if table.is_crowd else 0)
    if table.is_crowd:
        table = table.without_old_side_bets()
    change.table = table._replace(seats=tuple(kept), last=None, note=None, last_bets=last_bets[:remembered])
    _record(change, Deal(result.state, tuple(seat.account for seat in bettors), nonces, announced), result)


def step(change: Change, command: Command) -> Refusal | None:
    current = change.table.deal
    assert current is not None
    result = rules.step(current.state, command, _next_cards(change, current).__next__)
    if isinstance(result, Refusal):
        return result
    advised, hinted = current.advised, current.hinted
    if isinstance(command, Move) and command.seat in advised:
        advised = tuple(seat for seat in advised if seat != command.seat)
        hinted += (len(current.moves),)
    elif isinstance(command, Timeout) and current.state.phase is Phase.OFFERS:
        advised = ()
    moves = (*current.moves, command)
    _record(change, current._replace(state=result.state, moves=moves, advised=advised, hinted=hinted), result)
    return None


def _next_cards(change: Change, current: Deal) -> Iterator[Card]:
    """A generator, since making the drawer hashes every nonce, and many moves draw no card."""
    yield from iter(change.drawer(change.table.seal, current.nonces, current.state.drawn), None)


def interrupt(change: Change, command: Leave | Timeout, why: Interruption) -> None:
    """Stand hands on their players' behalf, and remember why."""
    table, current = change.table, change.table.deal
    assert current is not None
    if isinstance(command, Leave):
        has_hand = current.may_move(current.players[command.seat - 1])
        stopped = [command.seat] if has_hand or why == "kicked" else []
    else:
        stopped = list(current.state.waiting_for)
    if why == "timeout":
        absent = {current.players[number - 1] for number in stopped}
        seats = (
            seat._replace(away=True, missed_step=table.is_crowd)
            if seat.account in absent and not seat.leaving
            else seat
            for seat in table.seats
        )
        table = table._replace(seats=tuple(seats))
    if why != "timeout" or current.state.phase is Phase.TURNS:  # an offer that times out stands no hand
        current = current._replace(interrupted=(*current.interrupted, *((number, why) for number in stopped)))
    change.table = table._replace(deal=current)
    step(change, command)


def wind_up(change: Change) -> None:
    """Return the bets that are not dealt, or finish a dealt round as time would."""
    for seat in change.table.bettors:
        change.hand_back(seat.account, seat.stake)
        change.table = change.table.with_seat(seat.cleared)
    while change.table.deal:
        interrupt(change, Timeout(), "closed")


def void(change: Change) -> None:
    """Call the round off, for when its secret may be known: stakes go back, and a new shoe starts."""
    table, current = change.table, change.table.deal
    for account, staked in table.stakes.items():
        change.hand_back(account, staked)
    if current:
        change.receipt = Receipt.void(
            table.seal, current.nonces, current.state, current.moves, announced=current.announced
        )
    else:
        change.receipt = Receipt.void(table.seal, (), None, (), announced=True)
    change.table = table.resealed(table.options, change.next_secret)._replace(
        round=table.round + 1,
        shoe=Shoe.fresh(table.options.decks),
        seats=tuple(seat.cleared for seat in table.seats if not seat.leaving),
        deal=None,
        last=None,
        renewals=0,
        closing=None,
        note=Notice.of("round_restored", number=table.round),
    )


def _after_deal(seat: Seat, *, early: bool) -> Seat:
    if seat.bet:
        return seat.cleared._replace(missed=0)
    return seat._replace(away=True, missed=seat.missed + (not early))


def _record(change: Change, current: Deal, result: rules.Step) -> None:
    for event in result.events:
        account = current.players[event.seat - 1]
        if isinstance(event, Staked):
            change.stake(account, event.amount, event.reason)
        else:
            change.settle(account, event.stake, event.net, side_bet=event.side_bet is not None)
    change.table = change.table._replace(deal=current)
    if current.state.phase is Phase.OVER:
        _finish(change, current)


def _finish(change: Change, finished: Deal) -> None:
    table, state = change.table, finished.state
    seal, penetration = table.seal, table.options.penetration
    change.finished = finished
    change.receipt = Receipt.finished(
        seal, finished.nonces, state, finished.moves, announced=finished.announced
    )
    nets = {account: state.net(seat) for seat, account in enumerate(finished.players, 1)}
    seats = [seat._replace(net=seat.net + nets.get(seat.account, 0)) for seat in table.seats]
    left = tuple((seat.account, seat.net) for seat in seats if seat.leaving and not seat.away)
    shuffled = seal.shoe.reaches_cut(len(state.drawn), penetration)
    change.table = table._replace(
        round=table.round + 1,
        shoe=seal.shoe.for_next_round(state.drawn, penetration),
        seats=tuple(seat for seat in seats if not seat.leaving),
        deal=None,
        last=LastRound(state, finished.players, shuffled, left, interrupted=finished.interrupted),
        renewals=0,
        first_round=False,
    )
    reseal(change)


def reseal(change: Change) -> None:
    """Commit anew, to the options that the server has now. They may have fewer seats."""
    table = change.table.resealed(change.conditions.options, change.next_secret)
    staying = set(sorted(table.seats, key=lambda seat: seat.away)[: table.options.most_players])
    if any(seat not in staying and not seat.away for seat in table.seats):
        table = table._replace(note=Notice.of("fewer_seats", count=table.options.seats))
    change.table = table._replace(seats=tuple(seat for seat in table.seats if seat in staying))
