"""A round's working copy, which lives for one step. The phases change it; callers see only `Round`."""

from bot.rules.cards import Card, Draw
from bot.rules.events import Event, Settled
from bot.rules.hand import Hand, Outcome
from bot.rules.payouts import winnings
from bot.rules.state import Round


class Felt:
    def __init__(self, state: Round, draw: Draw) -> None:
        self.options = state.options
        self.phase = state.phase
        self.hands = list(state.hands)
        self.dealer = state.dealer
        self.drawn = state.drawn
        self.insurance = state.insurance
        self.asked = state.asked
        self.gone = state.gone
        self.turn = state.turn
        self.events: list[Event] = []
        self._draw = draw

    def draw(self) -> Card:
        card = self._draw()
        self.drawn += (card,)
        return card

    def deal_to(self, place: int) -> None:
        # Here and in `settle`, `_replace` would take three times as long.
        hand = self.hands[place]
        cards = (*hand.cards, self.draw())
        self.hands[place] = Hand(hand.seat, cards, hand.bet, hand.doubled, hand.from_split)

    def settle(self, place: int, outcome: Outcome) -> None:
        hand = self.hands[place]
        net = winnings(self.options, hand, outcome)
        self.hands[place] = Hand(hand.seat, hand.cards, hand.bet, hand.doubled, hand.from_split, outcome, net)
        self.events.append(Settled(hand.seat, hand.stake, net))

    def waiting(self) -> list[int]:
        """The places of the hands that have no result yet."""
        return [place for place, hand in enumerate(self.hands) if hand.outcome is None]

    def freeze(self) -> Round:
        return Round(
            self.options,
            self.phase,
            tuple(self.hands),
            self.dealer,
            self.drawn,
            self.insurance,
            self.asked,
            self.gone,
            self.turn,
        )
