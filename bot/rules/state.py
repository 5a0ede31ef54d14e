"""One round, from the deal to the settlement."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple, TypeVar

from bot.rules.cards import Card
from bot.rules.chips import Chips
from bot.rules.commands import Action, Move
from bot.rules.hand import Hand, Insurance
from bot.rules.options import Options
from bot.rules.side_bets import SideBet

T = TypeVar("T", bound=Hand | Insurance | SideBet | Move)
_SEAT = attrgetter("seat")


def places_of(seat: int, items: Sequence[T]) -> range:
    """Where a seat's own are, among `items` in seat order. A crowd has too many to look at each."""
    return range(bisect_left(items, seat, key=_SEAT), bisect_right(items, seat, key=_SEAT))


def of_seat(seat: int, items: Sequence[T]) -> Sequence[T]:
    return items and items[bisect_left(items, seat, key=_SEAT) : bisect_right(items, seat, key=_SEAT)]


def in_seat_order(items: tuple[T, ...], new: T) -> tuple[T, ...]:
    place = bisect_right(items, new.seat, key=_SEAT)
    return (*items[:place], new, *items[place:])


def place_in_play(seat: int, hands: Sequence[Hand]) -> int:
    """The last hand that the seat has come to. A split hand gets its second card only when its turn comes."""
    return max(place for place in places_of(seat, hands) if len(hands[place].cards) > 1)


class Phase(StrEnum):
    OFFERS = "offers"
    TURNS = "turns"
    OVER = "over"


class Round(NamedTuple):
    """A round, hole card included: show only its `public_view`. Seats count from 1, in the bets' order."""

    options: Options
    phase: Phase
    hands: tuple[Hand, ...]
    dealer: tuple[Card, ...]
    drawn: tuple[Card, ...]
    insurance: tuple[Insurance, ...] = ()
    """In seat order, like the hands and the side bets."""
    asked: tuple[int, ...] = ()
    """The seats that have yet to answer an offer, or to move in a crowd's step."""
    gone: tuple[int, ...] = ()
    """The seats whose remaining hands stand."""
    turn: int = 0
    """With turns in order, the place in `hands` of the hand being played. In a crowd, the steps closed."""
    playing: tuple[int, ...] = ()
    """With turns together, the seats that still have a hand to play. In a crowd, those in this step."""
    side_bets: tuple[SideBet, ...] = ()
    chosen: tuple[Move, ...] = ()
    """The moves of a crowd's open step, in seat order. They are secret until it closes."""
    opening: tuple[tuple[Action, int], ...] = ()
    """How many of a crowd made each move in the first step, the commonest first."""

    @property
    def decision(self) -> int:
        """A number that grows with each play at the table. Released buttons hold it: never change it."""
        return self.turn + len(self.drawn) - len(self.playing)

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that have a decision to make now, in order."""
        if self.phase is Phase.TURNS and self.options.turns == "in_order":
            return (self.hands[self.turn].seat,)
        return self.asked or self.playing

    def place_of(self, seat: int) -> int | None:
        """The place in `hands` of the hand that the seat is deciding on now, if it is."""
        if seat not in self.waiting_for:
            return None
        if not self.playing:
            return seat - 1 if self.asked else self.turn
        return place_in_play(seat, self.hands)

    @property
    def face_up(self) -> tuple[Card, ...]:
        """The dealer's cards that players can see."""
        return self.dealer if self.phase is Phase.OVER else self.dealer[:1]

    @property
    def seats(self) -> range:
        return range(1, self.hands[-1].seat + 1)

    def hands_of(self, seat: int) -> Sequence[Hand]:
        return of_seat(seat, self.hands)

    def chosen_by(self, seat: int) -> Move | None:
        return next(iter(of_seat(seat, self.chosen)), None)

    def net(self, seat: int) -> Chips:
        """What the seat has won so far."""
        return sum(bet.net or 0 for bet in self._bets_of(seat))

    def staked(self, seat: int) -> Chips:
        """Everything that the seat has put up in this round."""
        return sum(bet.stake for bet in self._bets_of(seat)) + self._chosen_stake(seat)

    def on_felt(self, seat: int) -> Chips:
        """The seat's stakes that still wait for a result."""
        hands = sum(hand.stake for hand in self.hands_of(seat) if hand.outcome is None)
        insurance = sum(bet.stake for bet in of_seat(seat, self.insurance) if bet.net is None)
        return hands + insurance + self._chosen_stake(seat)

    def _chosen_stake(self, seat: int) -> Chips:
        move = self.chosen_by(seat)
        return added_stake(move, self.hands_of(seat)[0]) if move else 0

    def _bets_of(self, seat: int) -> Sequence[Hand | Insurance | SideBet]:
        hands = of_seat(seat, self.hands)
        if not (self.insurance or self.side_bets):
            return hands
        return [*hands, *of_seat(seat, self.insurance), *of_seat(seat, self.side_bets)]


def added_stake(move: Move, hand: Hand) -> Chips:
    """What a move on the hand's turn puts on the felt."""
    return (move.amount or hand.bet) if move.action in {Action.DOUBLE, Action.SPLIT} else 0
