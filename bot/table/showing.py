"""From a table, secrets and all, to what may be shown of it."""

from collections.abc import Mapping, Sequence

from bot.accounts import Account
from bot.fairness.draw import is_phrase
from bot.rules.chips import Chips
from bot.rules.commands import Action
from bot.rules.legality import COSTLY, legal_actions, legal_amounts, price
from bot.rules.public import PublicRound, public_view, view_for
from bot.rules.shoe import Shoe
from bot.rules.state import Phase, of_seat, places_of
from bot.table import crowd
from bot.table.change import Conditions
from bot.table.state import Deal, Table
from bot.table.view import Player, SeatView, ShoeGauge, TableView


def table_view(
    table: Table, accounts: Mapping[int, Account], conditions: Conditions, best: Action | None = None
) -> TableView:
    """`best` is the coach's first move in the crowd's round that is on show."""
    on_show, seal = table.deal or table.last, table.seal
    crowd_view = crowd.crowd_view(table, accounts, best if conditions.hints else None)
    public = public_view(on_show.state) if on_show and not crowd_view else None
    seats = () if crowd_view else _seat_views(table, accounts, public)
    first_bettor = next((seat for seat in table.seats if seat.bet), None)
    if crowd_view and not crowd_view.players:
        on_show = None
    return TableView(
        decision_id=table.decision_id,
        options=table.options,
        commitment=seal.commitment,
        shoe=_gauge(table, seal.shoe),
        seats=tuple(map(_with_bet_hidden, seats)) if conditions.fixed_seats else seats,
        dealer=on_show.state.face_up if on_show else (),
        result=table.round - 1 if on_show and not table.deal else None,
        legal=crowd.legal(table, crowd_view) if crowd_view else _usable(table.deal, public, accounts),
        wait=table.wait,
        free_seats=0 if conditions.solo or conditions.tournament else table.free_seats,
        solo=conditions.solo,
        closing=table.closing is not None,
        season_ending=conditions.season_ending,
        hints=conditions.hints,
        pictures=conditions.pictures and bool(on_show or not table.closed),
        first_bettor=accounts[first_bettor.account].name if first_bettor else "",
        note=table.note,
        tournament=conditions.tournament,
        friendly=conditions.friendly,
        host=accounts[table.host].name if conditions.friendly and table.host else "",
        crowd=crowd_view,
    )


def own_view(table: Table, account: Account) -> SeatView:
    """One player's seat, for their eyes only."""
    on_show = table.deal or table.last
    if on_show and account.id in on_show.players:
        state, number = on_show.state, on_show.players.index(account.id) + 1
        view = _seat_view(table, account, view_for(state, number), number)._replace(
            legal=legal_actions(state, number), chosen=state.chosen_by(number), stake=state.on_felt(number)
        )
    else:
        view = _seat_view(table, account, None, 0)
    seat = table.seat_of(account.id)
    return view._replace(stake=seat.stake) if seat and seat.bet else view


def _seat_views(
    table: Table, accounts: Mapping[int, Account], public: PublicRound | None
) -> tuple[SeatView, ...]:
    on_show = table.deal or table.last
    players = on_show.players if on_show else ()
    newcomers = [seat.account for seat in table.seats if seat.account not in players]
    return (
        *(_seat_view(table, accounts[account], public, seat) for seat, account in enumerate(players, 1)),
        *(_seat_view(table, accounts[account], None, 0) for account in newcomers),
    )


def _with_bet_hidden(seat: SeatView) -> SeatView:
    """The stack is shown as it was before the bet, or it would give the amount away."""
    bet = seat.player.bet
    player = seat.player._replace(bet=0, bet_hidden=bool(bet))
    return seat._replace(player=player, wallet=seat.wallet + bet, has_phrase=False)


def _usable(
    deal: Deal | None, public: PublicRound | None, accounts: Mapping[int, Account]
) -> frozenset[Action]:
    """The actions that somebody can take now, and pay for in full."""
    if not (deal and public):
        return frozenset()
    return frozenset(
        action
        for seat, legal in public.legal.items()
        for action in legal
        if action not in COSTLY or accounts[deal.players[seat - 1]].balance >= price(deal.state, seat)
    )


def _for_less(deal: Deal, seat: int, legal: Sequence[Action], wallet: Chips) -> frozenset[Action]:
    amounts = {action: legal_amounts(deal.state, seat, action) for action in COSTLY.intersection(legal)}
    return frozenset(action for action, each in amounts.items() if len(each) > 1 and wallet >= each[0])


def _gauge(table: Table, shoe: Shoe) -> ShoeGauge:
    dealt = shoe.size - shoe.cards_left + (len(table.deal.state.drawn) if table.deal else 0)
    shuffled = bool(table.last and table.last.shuffled and not table.deal)
    return ShoeGauge(shoe.size, min(dealt, shoe.size), shoe.cut(table.options.penetration), shuffled)


def _seat_view(table: Table, account: Account, public: PublicRound | None, number: int) -> SeatView:
    seat, last, on_show = table.seat_of(account.id), table.last, table.deal or table.last
    net = balance_after = None
    if last and account.id in last.players:
        place = last.players.index(account.id)
        net, balance_after = last.state.net(place + 1), last.balances[place] if last.balances else None
    legal = public and public.legal.get(number)
    side_stakes = seat and (seat.side_stakes if seat.bet else table.side_bets_of(account.id))
    return SeatView(
        account=account.id,
        player=_player(account, seat.bet if seat else 0, public, number),
        wallet=account.balance,
        balance_after=balance_after,
        interrupted=dict(on_show.interrupted).get(number) if on_show else None,
        side_stakes=side_stakes or (),
        away=bool(seat and seat.away),
        net=net,
        seated=seat is not None,
        sitting=dict(last.left).get(account.id) if last and seat is None else None,
        leaving=bool(seat and seat.leaving),
        has_phrase=bool(seat and is_phrase(seat.nonce)),
        earned=tuple(code for earner, code in last.earned if earner == account.id) if last else (),
        for_less=_for_less(table.deal, number, legal, account.balance)
        if table.deal and legal
        else frozenset(),
        first_hand=not account.welcomed,
    )


def _player(account: Account, bet: int, public: PublicRound | None, number: int) -> Player:
    if public is None:
        return Player(account.name, account.username, bet=bet, looks=account.looks)
    place = public.deciding.get(number) if public.phase is Phase.TURNS else None
    return Player(
        account.name,
        account.username,
        hands=tuple(of_seat(number, public.hands)),
        insurance=next(iter(of_seat(number, public.insurance)), None),
        bet=bet,
        looks=account.looks,
        active=None if place is None else place - places_of(number, public.hands).start,
        side_bets=tuple(of_seat(number, public.side_bets)),
        asked=public.phase is Phase.OFFERS and number in public.legal,
    )
