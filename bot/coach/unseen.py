"""The cards that a player has not seen, any hole card among them."""

from collections.abc import Sequence
from operator import mul, sub
from typing import NamedTuple, TypeAlias

from bot.coach.draws import VALUES
from bot.rules.cards import DECK, RANKS, SUITS, TEN, Card
from bot.rules.options import Options
from bot.rules.shoe import Shoe

Counts: TypeAlias = tuple[int, ...]
"""How many cards there are of each value, from ace to ten."""

Ranks: TypeAlias = tuple[int, ...]
"""How many cards there are of each rank, from ace to king."""

# With this many points in it, a pile outlasts any one hand and the dealer's together.
_ENOUGH_POINTS = 21 + 17


class Unseen(NamedTuple):
    ranks: Ranks
    """What is left of the shoe, which is at least one card, and any hole card."""
    reserve: Counts
    """What is shuffled in if those run out."""

    @property
    def pool(self) -> Counts:
        return _by_value(self.ranks)


def card_of(value: int) -> Card:
    """A card that stands for any of this value."""
    return Card(RANKS[value - 1] + "S")


def fresh_ranks(decks: int) -> Ranks:
    return (4 * decks,) * len(RANKS)


def ranks_of(shoe: Shoe) -> Ranks:
    return tuple(sum(shoe.left[first : first + len(SUITS)]) for first in range(0, len(DECK), len(SUITS)))


def unseen(shoe: Ranks, options: Options, seen: Sequence[Card]) -> Unseen:
    """Take the face-up cards out of the shoe as it stood before the deal."""
    decks = options.decks
    # A shoe down to the hole card has been refilled, and that card is then one of all those not showing.
    while sum(shoe) - len(seen) < 1 + options.hole_card:
        shoe = _refilled(shoe, decks)
    left = list(shoe)
    for card in seen:
        left[RANKS.index(card[0])] -= 1
    for card in seen:
        if left[RANKS.index(card[0])] < 0:
            raise ValueError(f"more cards of rank {card[0]} are showing than the shoe held")
    larger = shoe
    reserve: Counts = ()
    while sum(map(mul, reserve, VALUES)) < _ENOUGH_POINTS:
        larger = _refilled(larger, decks)
        reserve = _by_value(tuple(map(sub, larger, shoe)))
    return Unseen(tuple(left), reserve)


def fresh_less(options: Options, seen: Sequence[Card]) -> Unseen:
    # A deck added to a full table can put more of a rank in one hand than a fresh shoe has.
    showing = [card[0] for card in seen]
    return unseen(tuple(map(max, fresh_ranks(options.decks), map(showing.count, RANKS))), options, seen)


def _refilled(shoe: Ranks, decks: int) -> Ranks:
    """The shoe with the discards back in, or else with one more deck."""
    whole = tuple(map(max, shoe, fresh_ranks(decks)))
    return whole if whole != shoe else tuple(count + 4 for count in shoe)


def _by_value(ranks: Ranks) -> Counts:
    return (*ranks[: TEN - 1], sum(ranks[TEN - 1 :]))
