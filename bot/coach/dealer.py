"""How the dealer's hand ends, for many shoes at once."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np

from bot.coach.draws import VALUES, Floats, Ints, Values, count_values
from bot.rules.cards import ACE, TEN

ENDINGS = ("17", "18", "19", "20", "21", "blackjack", "bust")
BLACKJACK = ENDINGS.index("blackjack")
BUST = ENDINGS.index("bust")

_LOW_VALUES = 3  # parting the sets after the threes leaves the fewest distinct halves
_SHOES_AT_ONCE = 256  # keeps the working arrays within the processor's cache


class _Start(NamedTuple):
    """All that matters of the cards that the dealer holds."""

    hard: int
    has_ace: bool
    one_card: bool
    hits_soft_17: bool


class _Half(NamedTuple):
    """Some columns of every set. Many sets share a half, so its factor is worked out once."""

    distinct: Ints
    of_set: Ints


class _Hands(NamedTuple):
    """Every set of cards that finishes the dealer's hand, grouped by ending."""

    orderings: Floats
    low: _Half
    """The set's size, then its aces, twos and threes."""
    high: _Half
    groups: tuple[slice, ...]


def dealer_odds(cards: Values, shoes: Ints, hits_soft_17: bool) -> Floats:
    """The chance of each of `ENDINGS`, a row for each shoe. A row short of 1 may run out of cards."""
    hands = _hands(_Start(sum(cards), ACE in cards, len(cards) == 1, hits_soft_17))
    odds = np.empty((len(ENDINGS), len(shoes)))
    for first in range(0, len(shoes), _SHOES_AT_ONCE):
        some = slice(first, first + _SHOES_AT_ONCE)
        low, high = _factors(hands, shoes[some])
        for ending, group in enumerate(hands.groups):
            # Unlike `@`, einsum starts no threads, and so leaves the other cores to the tables.
            odds[ending, some] = np.einsum(
                "h,hs,hs->s",
                hands.orderings[group],
                low.take(hands.low.of_set[group], axis=0),
                high.take(hands.high.of_set[group], axis=0),
            )
    return odds.T


def blackjack_card(cards: Values) -> int | None:
    """The hole card that would give the dealer a blackjack."""
    return {ACE: TEN, TEN: ACE}.get(cards[0]) if len(cards) == 1 else None


def _factors(hands: _Hands, shoes: Ints) -> tuple[Floats, Floats]:
    """One ordering's chance is a falling factorial for each value, over one for the whole shoe."""
    most = int(hands.low.distinct.max())
    taken = np.arange(most)[:, None, None]
    falling = np.ones((most + 1, 1 + len(VALUES), len(shoes)))
    falling[1:, :1] = 1 / np.maximum(shoes.sum(axis=1) - taken, 1)
    falling[1:, 1:] = np.ascontiguousarray(shoes.T, dtype=float) - taken  # a 0 comes before any negative
    for cards in range(1, most):
        falling[cards + 1] *= falling[cards]
    return _product(falling, hands.low.distinct), _product(falling[:, 1 + _LOW_VALUES :], hands.high.distinct)


def _product(falling: Floats, halves: Ints) -> Floats:
    product: Floats = falling[:, 0].take(halves[:, 0], axis=0)
    for column in range(1, halves.shape[1]):
        product *= falling[:, column].take(halves[:, column], axis=0)
    return product


@cache  # there are fewer than a hundred starts that have to draw
def _hands(start: _Start) -> _Hands:
    finished: list[list[tuple[Values, int]]] = [[] for _ in ENDINGS]
    drawing = Counter[Values]({(): 1})
    while drawing:
        layer, drawing = drawing, Counter()
        for cards, orderings in layer.items():
            ending = _ending(start, cards)
            if ending is None:
                for value in VALUES:
                    drawing[tuple(sorted((*cards, value)))] += orderings
            else:
                finished[ending].append((cards, orderings))
    sets = [hand for group in finished for hand in group]
    columns = np.array([(len(cards), *count_values(cards)) for cards, _ in sets])
    edges = np.cumsum([0, *map(len, finished)])
    return _Hands(
        np.array([orderings for _, orderings in sets], dtype=float),
        _half(columns[:, : 1 + _LOW_VALUES]),
        _half(columns[:, 1 + _LOW_VALUES :]),
        tuple(map(slice, edges, edges[1:])),
    )


def _ending(start: _Start, drawn: Values) -> int | None:
    hard = start.hard + sum(drawn)
    soft = hard <= 11 and (start.has_ace or ACE in drawn)
    points = hard + 10 * soft
    if points < 17 or (points == 17 and soft and start.hits_soft_17):
        return None
    if points > 21:
        return BUST
    return BLACKJACK if points == 21 and start.one_card and len(drawn) == 1 else points - 17


def _half(columns: Ints) -> _Half:
    distinct, of_set = np.unique(columns, axis=0, return_inverse=True)
    return _Half(distinct, of_set.ravel())
