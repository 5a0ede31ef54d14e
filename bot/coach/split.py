"""The value of a split, as a sum of single hands with more of the pair's cards out of the shoe.

Every hand follows one plan: the best for a single hand, given the cards seen at the split. Under a fixed
plan the cards that one hand draws leave the others' expected values as they were, so the sum is exact.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from bot.coach.draws import VALUES
from bot.coach.tree import Spot, Tree
from bot.coach.unseen import card_of
from bot.rules.cards import ACE
from bot.rules.chips import CHIP
from bot.rules.commands import Action
from bot.rules.hand import Hand
from bot.rules.legality import plays
from bot.rules.options import Options


class Pair(NamedTuple):
    value: int
    matches: int
    """How many unseen cards would make the pair again."""
    hands: int = 1
    """How many hands the seat has before this split."""
    waiting: int = 0
    """How many of those still wait for their second card."""


class _Single(NamedTuple):
    any_card: float
    """The value of one hand that is never split again."""
    paired: float
    """Its value once it has drawn another of the pair."""


def split_value(options: Options, pair: Pair, spot: Spot) -> float:
    """Both new hands together, less what any waiting hand loses by having one split fewer left to it."""
    single = _single_hands(options, pair.value, spot)
    unseen = sum(spot.pool)

    @cache
    def together(hands: int, splits: int, gone: int) -> float:
        """One-card `hands` that split again up to `splits` times, with `gone` more matches drawn."""
        if not hands:
            return 0.0
        value = single(gone).any_card + together(hands - 1, splits, gone)
        if splits and gone < pair.matches and unseen - gone > 2:
            # When the first hand pairs, swap the value of keeping that pair for the value of splitting it.
            kept = single(gone).paired + together(hands - 1, splits, gone + 1)
            split = together(hands + 1, splits - 1, gone + 1)
            value += (pair.matches - gone) / (unseen - gone) * (split - kept)
        return value

    def best(hands: int, splits: int) -> float:
        allowed = splits if pair.value != ACE or options.resplit_aces else 0
        return max(together(hands, limit, 0) for limit in range(allowed + 1))

    splits = options.max_hands - pair.hands
    return best(pair.waiting + 2, splits - 1) - best(pair.waiting, splits)


def _single_hands(options: Options, value: int, spot: Spot) -> Callable[[int], _Single]:
    """Gives one hand's values with any number of further matches out of the shoe."""
    most_draws = 1 if value == ACE else 21
    first = Tree((value,), spot, most_draws=most_draws)
    plan = {card: _first_move(options, first, value, card) for card in VALUES}

    @cache
    def single(gone: int) -> _Single:
        there = spot.without(*[value] * gone)
        tree = Tree((value,), there, lambda *_: first.hits, most_draws=most_draws) if gone else first
        values = [tree.value(plan[card], (card,)) for card in VALUES]
        weighted = sum(count * worth for count, worth in zip(there.pool, values, strict=True))
        return _Single(weighted / sum(there.pool), values[value - 1])

    return single


def _first_move(options: Options, tree: Tree, value: int, card: int) -> Action:
    hand = Hand(1, (card_of(value), card_of(card)), CHIP, from_split=True)
    actions = plays(options, hand, [hand] * options.max_hands) or (Action.STAND,)
    return max(actions, key=lambda action: tree.value(action, (card,)))
