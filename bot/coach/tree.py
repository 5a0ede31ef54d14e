"""The value of standing, hitting and doubling on a hand, and on every hand that it can grow into.

Values here are joint with "the dealer has no blackjack": a round that the peek would have ended counts
as 0. The hole card can then be drawn last, like any other, and one division at the end makes the peek exact.
With no hole card no round ends at a peek, and the dealer's blackjack is one more ending that beats the hand.
"""

from collections.abc import Mapping
from typing import NamedTuple, Self, TypeAlias

import numpy as np

from bot.coach.dealer import BLACKJACK, BUST, blackjack_card, dealer_odds
from bot.coach.draws import VALUES, CardValues, Flags, Floats, all_draws
from bot.coach.reasons import PlayChances
from bot.coach.unseen import Counts, Unseen
from bot.rules.cards import ACE
from bot.rules.commands import Action
from bot.rules.options import Options

SURRENDER_VALUE = -0.5

ActionValues: TypeAlias = Mapping[Action, float]


class Matchup(NamedTuple):
    """What a hand is up against."""

    dealer: CardValues
    """The up-card, and the hole card too once it is the only card that it can be."""
    hits_soft_17: bool
    hole_card: bool
    """The pool holds a hole card, which the dealer peeks at and the hand cannot draw."""
    charlie: int
    pool: Counts
    reserve: Counts = ()
    """The cards that follow the pool, if that can run out."""

    @classmethod
    def of(cls, options: Options, up: int, cards: Unseen) -> Self:
        return cls(
            (up,), options.dealer_hits_soft_17, options.hole_card, options.charlie, cards.pool, cards.reserve
        )

    @property
    def blackjack_chance(self) -> float:
        card = blackjack_card(self.dealer)
        return self.pool[card - 1] / sum(self.pool) if card else 0.0

    @property
    def ends_at_peek(self) -> float:
        """The chance that the hand is lost before its turn."""
        return self.blackjack_chance if self.hole_card else 0.0

    def without(self, *cards: int) -> "Matchup":
        pool = tuple(count - cards.count(value) for value, count in zip(VALUES, self.pool, strict=True))
        return self._replace(pool=pool)


class Tree:
    """A hand and all that it can grow into. Each array has a row for each set of `all_draws` that fits."""

    def __init__(
        self, cards: CardValues, matchup: Matchup, plan: Flags | None = None, *, most_draws: int = 21
    ) -> None:
        """The hand hits whenever that is best or, from its second draw on, in the rows that `plan` marks."""
        draws = all_draws()
        self._cards, self._matchup = cards, matchup
        self._room = 21 - sum(cards)
        rows = draws.starts[self._room + 1]
        drawn = draws.counts[:rows]
        left = np.array(matchup.pool) - drawn
        draws_to_charlie = max(matchup.charlie - len(cards), 0) if matchup.charlie else np.inf
        reachable = (left >= 0).all(axis=1) & (draws.sizes[:rows] <= min(most_draws, draws_to_charlie))
        self._is_charlie = draws.sizes[:rows] >= draws_to_charlie
        self._left = left * reachable[:, None]
        self._size = (sum(matchup.pool) - draws.sizes[:rows]) * reachable
        # The cards that the hand can draw before the shoe is refilled. Below 0, it never comes to the row.
        self._drawable = np.where(reachable, self._size - matchup.hole_card, -1)
        self._following = np.minimum(draws.following[:rows], rows)  # every bust is one extra row, worth 0
        self._chances = self._left / np.maximum(self._size, 1)[:, None]

        hard = sum(cards) + draws.points[:rows]
        soft = (hard <= 11) & ((drawn[:, 0] > 0) | (ACE in cards))
        self._points = hard + 10 * soft
        self._may_hit = (self._points < 21) & ~self._is_charlie

        self.hits = np.zeros(rows, dtype=bool) if plan is None else plan & self._may_hit
        self.no_blackjack, self.bust = self._peek()
        self.stand, self.wins, self.dealer_busts = self._stand(
            reachable if plan is None else self._may_stand()
        )
        self.one_card = self._after_a_card(np.append(self.stand, 0.0), slice(None))
        self.hit = np.zeros(rows)
        self._play_backwards(choose=plan is None)

    def values(self, drawn: CardValues = ()) -> ActionValues:
        """The value of each play but a split, allowed or not, after drawing these cards, lowest first."""
        row = all_draws().rows[drawn]
        return {
            Action.HIT: self.hit.item(row),
            Action.STAND: self.stand.item(row),
            Action.DOUBLE: 2 * self.one_card.item(row),
            Action.SURRENDER: SURRENDER_VALUE * self.no_blackjack.item(row),
        }

    def chances(self) -> PlayChances:
        """The chances of the hand as it is, which like the values are joint with no dealer blackjack."""
        one_card_win = float(self._chances[0] @ np.append(self.wins, 0.0)[self._following[0]])
        return PlayChances(
            bust=self.bust.item(0),
            dealer_bust=self.dealer_busts.item(0),
            stand_win=self.wins.item(0),
            stand_lose=self.wins.item(0) - self.stand.item(0),
            one_card_win=one_card_win,
            one_card_lose=one_card_win - self.one_card.item(0),
            charlie=(self.no_blackjack.item(0) - self.bust.item(0))
            * (len(self._cards) + 1 == self._matchup.charlie),
        )

    def _peek(self) -> tuple[Floats, Floats]:
        """The chance of no dealer blackjack, and of that together with busting on the next card."""
        busts = self._chances * ((self._following == len(self._following)) & (self._drawable > 0)[:, None])
        bust = np.einsum("rc->r", busts)
        card = blackjack_card(self._matchup.dealer)
        if card is None or not self._matchup.hole_card:
            return np.ones(len(bust)), bust
        feared = self._left[:, card - 1]
        # The card that busts the hand may itself be one of those feared in the hole.
        and_blackjack = (bust * feared - busts[:, card - 1]) / np.maximum(self._size - 1, 1)
        return 1 - feared / np.maximum(self._size, 1), bust - and_blackjack

    def _may_stand(self) -> Flags:
        """The few rows where a hand that follows the plan can end, which saves most of the work."""
        starts = all_draws().starts
        early = all_draws().sizes[: len(self.hits)] <= 2
        reached = np.append(early, False)
        for points in range(self._room):
            rows = slice(starts[points], starts[points + 1])
            reached[self._following[rows][reached[rows] & self.hits[rows]]] = True
        may_stand: Flags = early | (reached[:-1] & ~self.hits)
        return may_stand

    def _stand(self, wanted: Flags) -> tuple[Floats, Floats, Floats]:
        """The value of standing, the chance that it wins, and the chance that the dealer busts."""
        matchup = self._matchup
        rows = np.flatnonzero(wanted & (self._drawable >= 0) & ~self._is_charlie)
        odds = dealer_odds(matchup.dealer, self._left[rows], matchup.hits_soft_17)
        # A dealer who empties the shoe holds all that was in it, and goes on from the reserve.
        unfinished = 1 - odds.sum(axis=1)
        carried_on: dict[tuple[int, bool], Floats] = {}
        for place in np.flatnonzero(unfinished > 1e-12):
            held = (*matchup.dealer, *np.repeat(VALUES, self._left[rows[place]]).tolist())
            total = sum(held), ACE in held
            if total not in carried_on:
                carried_on[total] = dealer_odds(held, np.array([matchup.reserve]), matchup.hits_soft_17)[0]
            odds[place] += unfinished[place] * carried_on[total]
        margins = np.sign(self._points[rows, None] - np.arange(17, 22))
        stand, wins, dealer_busts = np.zeros((3, len(self._size)))
        stand[rows] = (odds[:, :BLACKJACK] * margins).sum(axis=1) + odds[:, BUST]
        wins[rows] = (odds[:, :BLACKJACK] * (margins > 0)).sum(axis=1) + odds[:, BUST]
        dealer_busts[rows] = odds[:, BUST]
        if not matchup.hole_card:
            stand[rows] -= odds[:, BLACKJACK]
        charlies = self._is_charlie & (self._drawable >= 0)
        stand[charlies] = wins[charlies] = self.no_blackjack[charlies]
        return stand, wins, dealer_busts

    def _after_a_card(self, values: Floats, rows: slice) -> Floats:
        unbusted: Floats = np.einsum("rc,rc->r", self._chances[rows], values.take(self._following[rows]))
        return unbusted - self.bust[rows]

    def _play_backwards(self, *, choose: bool) -> None:
        starts = all_draws().starts
        for row in np.flatnonzero((self._drawable == 0) & self._may_hit & (self.no_blackjack > 0)):
            self._draw_from_reserve(int(row))
        from_pool = self._drawable > 0
        best = np.zeros(len(self.stand) + 1)
        for points in range(self._room, -1, -1):
            rows = slice(starts[points], starts[points + 1])
            np.copyto(self.hit[rows], self._after_a_card(best, rows), where=from_pool[rows])
            if choose:
                self.hits[rows] = self._may_hit[rows] & (self.hit[rows] > self.stand[rows])
            best[rows] = np.where(self.hits[rows], self.hit[rows], self.stand[rows])

    def _draw_from_reserve(self, row: int) -> None:
        matchup = self._matchup
        cards = (*self._cards, *np.repeat(VALUES, all_draws().counts[row]).tolist())
        dealer = (*matchup.dealer, *np.repeat(VALUES, self._left[row]).tolist())  # with any hole card
        rest = Tree(cards, matchup._replace(dealer=dealer, hole_card=False, pool=matchup.reserve, reserve=()))
        self.hit[row], self.one_card[row] = rest.hit[0], rest.one_card[0]
