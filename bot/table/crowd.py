"""What may be shown of a crowd, and whom it waits for."""

from collections import Counter
from collections.abc import Mapping

from bot.accounts import Account
from bot.rules.chips import CHIP
from bot.rules.commands import Action, Timeout
from bot.rules.hand import Hand
from bot.rules.legality import Refusal, legal_actions, plays
from bot.rules.public import PublicRound, view_for
from bot.rules.state import Phase, Round, place_in_play
from bot.rules.step import deal, step
from bot.table.state import Table
from bot.table.view import CrowdView, Group

LEAST_SECONDS = 10
"""What everybody in a crowd gets, from when a step is shown, unless all have moved sooner."""
WINS_SHOWN = 3


def waits_for_anybody(table: Table) -> bool:
    """Whether somebody who has yet to bet or move is worth the whole clock: they missed nothing last time."""
    if current := table.deal:
        missed = {seat.account for seat in table.seats if seat.missed_step}
        return any(current.players[seat - 1] not in missed for seat in current.state.waiting_for)
    if table.first_round or not table.has_bets:
        return True
    return not all(seat.bet or seat.away for seat in table.seats)


def crowd_view(table: Table, accounts: Mapping[int, Account], best: Action | None) -> CrowdView | None:
    """None for a table of seats. When `turns` has just changed, the last result keeps its form if it can."""
    on_show = table.deal or table.last
    if not (table.is_crowd or (on_show and on_show.state.options.is_crowd)):
        return None
    bettors, seated = len(table.bettors), sum(not seat.leaving for seat in table.seats)
    view = CrowdView(seated, bettors, len(table.deal.state.asked) if table.deal else seated - bettors)
    if on_show is None or not on_show.state.options.is_crowd:
        return view if bettors or not on_show or seated > table.options.seats else None
    state = on_show.state
    cards = (state.drawn[0], state.drawn[2])
    view = view._replace(players=len(on_show.players), cards=cards, step=state.turn)
    if state.phase is Phase.OFFERS:
        return view._replace(groups=(Group((Hand(0, cards, 0),), view.players),))
    view = view._replace(
        groups=_groups(state),
        insured=len(state.insurance),
        opening=state.opening,
        best=best if state.opening else None,
    )
    if state.phase is not Phase.OVER:
        return view
    nets = Counter({account: state.net(seat) for seat, account in enumerate(on_show.players, 1)})
    wins = tuple((accounts[account].name, net) for account, net in nets.most_common(WINS_SHOWN) if net > 0)
    return view._replace(wins=wins, net=nets.total())


def legal(table: Table, view: CrowdView) -> frozenset[Action]:
    """What any hand in this step may do. Moves made so far and wallets change nothing, or they would show."""
    if table.deal is None:
        return frozenset()
    state = table.deal.state
    if state.phase is Phase.OFFERS:
        return frozenset(legal_actions(state, state.asked[0]))
    return frozenset(
        action
        for hands, _, active in view.groups
        if active is not None
        for action in plays(state.options, hands[active], state.dealer[0], hands)
    )


def opening(state: Round) -> PublicRound:
    """The first step of a round that has reached it, for a seat 1 that declined any offer."""
    draw = iter(state.drawn).__next__
    dealt = deal(state.options, [state.options.min_bet * CHIP], draw)
    result = step(dealt.state, Timeout(), draw) if dealt.state.phase is Phase.OFFERS else dealt
    assert not isinstance(result, Refusal)
    return view_for(result.state, 1)


def _groups(state: Round) -> tuple[Group, ...]:
    held: dict[int, tuple[Hand, ...]] = {}
    for hand in state.hands:
        bare = Hand(0, hand.cards, 0, int(bool(hand.doubled)), hand.from_split, hand.outcome)
        held[hand.seat] = (*held.get(hand.seat, ()), bare)
    playing = set(state.playing)
    counts = Counter((hands, seat in playing) for seat, hands in held.items())
    return tuple(
        Group(hands, holders, place_in_play(0, hands) if plays_on else None)
        for (hands, plays_on), holders in counts.most_common()
    )
