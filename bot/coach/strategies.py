"""Four ways to play, for the simulator."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias

from bot.coach.chart import BasicStrategy, basic_strategy, cell_of
from bot.rules.cards import VALUE
from bot.rules.chips import CHIP, Chips
from bot.rules.commands import Action
from bot.rules.options import Options
from bot.rules.state import Round

Name: TypeAlias = Literal["basic", "mimic", "never-bust", "hilo"]

_SPREAD = (1, 2, 4, 8, 12)
"""Minimum bets that a counter stakes at a true count below 1, from 1, from 2, from 3 and from 4."""
_INSURE_FROM = 3

HIT_RULES: dict[Name, Callable[[int, bool], bool]] = {
    "mimic": lambda points, _: points < 17,
    "never-bust": lambda points, soft: points < (18 if soft else 12),
}
"""Whether a hand hits, given its points and whether it is soft."""


@dataclass(frozen=True, slots=True)
class Strategy:
    name: Name
    options: Options
    chart: BasicStrategy | None = None

    @classmethod
    def named(cls, name: Name, options: Options) -> Self:
        return cls(name, options, None if name in HIT_RULES else basic_strategy(options))

    @property
    def counts(self) -> bool:
        return self.name == "hilo"

    def bet(self, true_count: float) -> Chips:
        units = _SPREAD[min(max(int(true_count), 0), len(_SPREAD) - 1)]
        return min(units * self.options.min_bet, self.options.max_bet) * CHIP

    def preferences(self, state: Round, seat: int | None = None) -> tuple[Action, ...]:
        """What a seat should do, best first, though the rules may bar some. By default, the first to play."""
        place = state.place_of(seat or state.waiting_for[0])
        assert place is not None
        hand = state.hands[place]
        if self.chart:
            return self.chart.plays(cell_of(hand, VALUE[state.dealer[0]]), len(hand.cards))
        return (Action.HIT if HIT_RULES[self.name](*hand.total) else Action.STAND,)

    def answers(self, state: Round, true_count: float) -> tuple[Action, ...]:
        """What to answer to an offer, best first."""
        cover = (Action.INSURE, Action.EVEN_MONEY) if true_count >= _INSURE_FROM else ()
        gives_up = self.chart and self.chart.surrenders_early(cell_of(state.hands[0], VALUE[state.dealer[0]]))
        return (Action.SURRENDER, *cover, Action.DECLINE) if gives_up else (*cover, Action.DECLINE)
