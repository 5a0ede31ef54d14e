"""The value of a split, as a sum of single hands with more of the pair's cards out of the shoe.

Every hand follows one plan: the best for a single hand, given the cards seen at the split. Under a fixed
plan the cards that one hand draws leave the others' expected values as they were, so the sum is exact.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from bot.coach.draws import VALUES, CardValues, Flags
from bot.coach.tree import Matchup, Tree
from bot.coach.unseen import card_of
from bot.rules.cards import ACE
from bot.rules.chips import CHIP
from bot.rules.commands import Action
from bot.rules.hand import Hand
from bot.rules.legality import plays
from bot.rules.options import Options

_BySecondCard: TypeAlias = dict[Action, tuple[float, ...]]
"""Each play's value, by the second card. A cached dict for each card made garbage collection delay hints."""


class Pair(NamedTuple):
    value: int
    matches: int
    """How many unseen cards would make the pair again."""
    hands: int = 1
    """How many hands the seat has before this split."""
    waiting: int = 0
    """How many of those still wait for their second card."""


class _OneHand(NamedTuple):
    hits: Flags
    by_second_card: _BySecondCard


class _Single(NamedTuple):
    any_card: float
    """The value of one hand that is never split again."""
    paired: float
    """Its value once it has drawn another of the pair."""


def split_value(options: Options, pair: Pair, matchup: Matchup) -> float:
    """The value of both new hands, less what any waiting hand loses by having one split fewer left to it."""
    single = _single_hands(options, pair.value, matchup)
    unseen = sum(matchup.pool)

    @cache
    def together(hands: int, splits: int, gone: int) -> float:
        """The value of one-card `hands` that resplit up to `splits` times, `gone` more matches drawn."""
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


def _single_hands(options: Options, value: int, matchup: Matchup) -> Callable[[int], _Single]:
    """Gives one hand's values with any number of further matches out of the shoe."""
    known = _one_hand(value, matchup, 0).by_second_card
    plan = [_first_move(options, (value, card), matchup.dealer[0], known) for card in VALUES]

    @cache
    def single(gone: int) -> _Single:
        pool = matchup.without(*[value] * gone).pool
        hands = _one_hand(value, matchup, gone).by_second_card
        values = [hands[action][place] for place, action in enumerate(plan)]
        weighted = sum(count * each for count, each in zip(pool, values, strict=True))
        return _Single(weighted / sum(pool), values[value - 1])

    return single


@lru_cache(maxsize=4096)  # most options do not reach this far, so tables that differ in them share it
def _one_hand(value: int, matchup: Matchup, gone: int) -> _OneHand:
    plan = _one_hand(value, matchup, 0).hits if gone else None
    tree = Tree((value,), matchup.without(*[value] * gone), plan, most_draws=1 if value == ACE else 21)
    hands = [tree.values((card,)) for card in VALUES]
    return _OneHand(tree.hits, {action: tuple(hand[action] for hand in hands) for action in hands[0]})


def _first_move(options: Options, cards: CardValues, up: int, worth: _BySecondCard) -> Action:
    hand = Hand(1, tuple(map(card_of, cards)), CHIP, from_split=True)
    legal = plays(options, hand, card_of(up), [hand] * options.max_hands)
    return max(legal or (Action.STAND,), key=lambda action: worth[action][cards[1] - 1])
