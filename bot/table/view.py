"""All that a table shows: an allow-list of public facts, from which come its words, picture and buttons."""

from typing import NamedTuple

from bot.notices import Notice
from bot.rules.cards import Card
from bot.rules.chips import Chips
from bot.rules.commands import Action, Move
from bot.rules.hand import Hand, Insurance, Outcome
from bot.rules.options import Options
from bot.rules.side_bets import SideBet
from bot.table.change import TournamentProgress
from bot.table.friendly import Friendly
from bot.table.state import DecisionId, Interruption, SideStakes, Stage, Wait

_DEALERS_DOING = {Outcome.WIN, Outcome.PUSH, Outcome.LOSE}


class Player(NamedTuple):
    name: str
    """The name that they go by in the server."""
    username: str
    """Discord keeps usernames to plain letters, so this stands in for a name that cannot be drawn."""
    hands: tuple[Hand, ...] = ()
    insurance: Insurance | None = None
    bet: Chips = 0
    """A bet placed for the coming round."""
    active: int | None = None
    """The place in `hands` of the hand whose turn it is."""
    asked: bool = False
    """Whether an offer waits for their answer."""
    side_bets: tuple[SideBet, ...] = ()
    """Those of the round on show, each with its result."""
    bet_hidden: bool = False
    """They have bet on the coming round, and `bet` does not say how much."""
    looks: str = ""
    """What they wear from the shop."""


class ShoeGauge(NamedTuple):
    size: int
    dealt: int
    cut: int
    """How many cards stood in front of the cut card when the shoe was full."""
    shuffled: bool = False


class SeatView(NamedTuple):
    account: int
    player: Player
    wallet: Chips
    seated: bool
    balance_after: Chips | None = None
    """Their wallet just after the last finished round, if they played it."""
    interrupted: Interruption | None = None
    away: bool = False
    side_stakes: SideStakes = ()
    """Placed for the coming round, or else those that will go with their next bet."""
    net: Chips | None = None
    """Their result in the last finished round, if they played it."""
    sitting: Chips | None = None
    """The net of their sitting, if they left during that round."""
    leaving: bool = False
    has_phrase: bool = False
    """Whether their bet for the coming round carries a phrase."""
    earned: tuple[str, ...] = ()
    """The codes of what the last finished round earned them."""
    for_less: frozenset[Action] = frozenset()
    """What they can pay a part of now."""
    first_hand: bool = False
    legal: tuple[Action, ...] = ()
    """This, `chosen` and `stake` are only in the view that a player gets of their own seat."""
    chosen: Move | None = None
    """Their move in a crowd's open step."""
    stake: Chips = 0
    """What they have on the felt."""


class Group(NamedTuple):
    """The players of a crowd whose choices have led to the same hands."""

    hands: tuple[Hand, ...]
    """With no seat or chips. `doubled` is 1 for a double of any amount."""
    holders: int
    active: int | None = None
    """The place in `hands` of the one that they decide on in this step."""


class CrowdView(NamedTuple):
    """A crowd as its last closed step left it. Of the open step it has only how many are yet to move."""

    seated: int
    bettors: int
    waiting: int
    """How many have yet to bet, answer or move."""
    players: int = 0
    """Of the round on show."""
    cards: tuple[Card, ...] = ()
    """The two that everybody was dealt."""
    step: int = 0
    """How many steps have closed."""
    groups: tuple[Group, ...] = ()
    """The largest first."""
    insured: int = 0
    opening: tuple[tuple[Action, int], ...] = ()
    """How many made each move in the first step, the commonest first."""
    best: Action | None = None
    """The coach's move for the first step."""
    wins: tuple[tuple[str, Chips], ...] = ()
    """The names and nets of a finished round's biggest winners."""
    net: Chips = 0
    """A finished round's total against the house."""

    @property
    def found_best(self) -> int:
        return sum(count for action, count in self.opening if action is self.best)


class TableView(NamedTuple):
    decision_id: DecisionId
    options: Options
    commitment: str
    shoe: ShoeGauge
    seats: tuple[SeatView, ...]
    dealer: tuple[Card, ...]
    result: int | None
    """The number of the finished round whose cards are on show."""
    legal: frozenset[Action]
    """What anyone who is being waited for may do, and can pay for in full."""
    wait: Wait
    free_seats: int
    solo: bool
    hints: bool
    pictures: bool
    first_bettor: str = ""
    """The name of whoever may press Deal now."""
    note: Notice | None = None
    closing: bool = False
    season_ending: bool = False
    dealer_drawing: bool = False
    deadline: float | None = None
    tournament: TournamentProgress | None = None
    friendly: Friendly | None = None
    host: str = ""
    """The name of a friendly table's host."""
    crowd: CrowdView | None = None
    """It stands in for `seats`, which is then empty."""

    @property
    def has_bets(self) -> bool:
        if self.crowd:
            return bool(self.crowd.bettors)
        return any(seat.player.bet or seat.player.bet_hidden for seat in self.seats)

    @property
    def in_play(self) -> bool:
        """A tournament deals whether or not anybody bets."""
        stage = self.decision_id.stage
        will_deal = self.has_bets or (self.tournament is not None and stage is Stage.BETS)
        return will_deal or stage in {Stage.OFFERS, Stage.TURNS}

    @property
    def has_hole_card(self) -> bool:
        """Whether a card lies face down beside those in `dealer`."""
        return self.options.hole_card and self.decision_id.stage in {Stage.OFFERS, Stage.TURNS}

    def beats(self, most: int, before: "TableView") -> list["TableView"]:
        """The dealer's draw in up to `most` steps, from the second card to just short of the result.

        `before` is the view that this one follows. It has the shoe that the dealer is drawing from.
        """
        counts = [] if self.crowd else list(range(2, len(self.dealer)))
        if len(counts) > most:
            counts = [2, *counts[len(counts) - most + 1 :]]
        seats = tuple(
            seat._replace(player=seat.player._replace(hands=tuple(map(_unsettled, seat.player.hands))))
            for seat in self.seats
        )
        beats = [
            self._replace(seats=seats, dealer=self.dealer[:count], dealer_drawing=True) for count in counts
        ]
        return [beat._replace(shoe=_shoe_during(beat, before)) for beat in beats]


def _shoe_during(beat: TableView, before: TableView) -> ShoeGauge:
    shoe = before.shoe
    counted = 0 if before.decision_id.stage is Stage.BETS else _cards_out(before)
    return shoe._replace(dealt=min(shoe.dealt - counted + _cards_out(beat), shoe.size), shuffled=False)


def _cards_out(view: TableView) -> int:
    held = sum(len(hand.cards) for seat in view.seats for hand in seat.player.hands)
    return held + len(view.dealer) + view.has_hole_card


def _unsettled(hand: Hand) -> Hand:
    return hand._replace(outcome=None, net=0) if hand.outcome in _DEALERS_DOING else hand
