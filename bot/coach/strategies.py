"""Four ways to play, for the simulator."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypeAlias

from bot.coach.chart import Rankings, cell_of, rankings
from bot.rules.cards import VALUE
from bot.rules.chips import CHIP, Chips
from bot.rules.commands import Action
from bot.rules.hand import Hand
from bot.rules.legality import plays
from bot.rules.options import Options
from bot.rules.state import Round

Name: TypeAlias = Literal["basic", "mimic", "never-bust", "hilo"]

_SPREAD = (1, 2, 4, 8, 12)
"""Minimum bets that a counter stakes at a true count below 1, from 1, from 2, from 3 and from 4."""
_INSURE_FROM = 3


# These two judge one hand for the simulator, or arrays of them for the exact edge.
def mimic_hits(points: Any, _soft: Any) -> Any:
    return points < 17


def never_bust_hits(points: Any, soft: Any) -> Any:
    return (points < 12) | (soft & (points < 18))


HIT_RULES = {"mimic": mimic_hits, "never-bust": never_bust_hits}


@dataclass(frozen=True, slots=True)
class Strategy:
    name: Name
    options: Options
    before_peek: Rankings = field(default_factory=dict)
    after_peek: Rankings = field(default_factory=dict)

    @classmethod
    def named(cls, name: Name, options: Options) -> Self:
        if name in HIT_RULES:
            return cls(name, options)
        return cls(name, options, rankings(options, with_offers=True), rankings(options, with_offers=False))

    @property
    def counts(self) -> bool:
        return self.name == "hilo"

    def bet(self, true_count: float) -> Chips:
        units = _SPREAD[min(max(int(true_count), 0), len(_SPREAD) - 1)]
        return min(units * self.options.min_bet, self.options.max_bet) * CHIP

    def answer(self, state: Round, legal: tuple[Action, ...], true_count: float) -> Action:
        if Action.SURRENDER in legal and self.before_peek:
            hand = state.hands[0]
            later = plays(self.options, hand, state.hands)
            if _first_legal(self.before_peek, hand, state, later) is Action.SURRENDER:
                return Action.SURRENDER
        if true_count >= _INSURE_FROM and legal[0] in {Action.INSURE, Action.EVEN_MONEY}:
            return legal[0]
        return Action.DECLINE

    def play(self, state: Round) -> Action:
        hand = state.hands[state.turn]
        if self.after_peek:
            return _first_legal(self.after_peek, hand, state, plays(self.options, hand, state.hands))
        return Action.HIT if HIT_RULES[self.name](*hand.total) else Action.STAND


def _first_legal(ranked: Rankings, hand: Hand, state: Round, legal: tuple[Action, ...]) -> Action:
    for action in ranked[cell_of(hand, VALUE[state.dealer[0]], as_pair=Action.SPLIT in legal)]:
        if action in legal:
            return action
    return Action.STAND
