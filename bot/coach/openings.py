"""Every first decision of a fresh shoe, from which come the house edge and the chart."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from bot.coach.draws import VALUES, CardValues
from bot.coach.split import Pair, split_value
from bot.coach.tree import SURRENDER_VALUE, ActionValues, Matchup, Tree
from bot.coach.unseen import card_of, fresh_ranks, unseen
from bot.rules.chips import CHIP
from bot.rules.commands import Action
from bot.rules.hand import Hand
from bot.rules.legality import offers, plays
from bot.rules.options import OPTIONS, Options

_PLAY_OPTIONS = [name for name, option in OPTIONS.items() if option.changes_play]


class Opening(NamedTuple):
    hand: Hand
    up: int
    chance: float
    blackjack_chance: float
    """The chance that the dealer has a blackjack."""
    ends_at_peek: float
    """The chance that the hand is lost before its turn."""
    values: dict[Action, float]
    """Each legal play's value before the peek. A blackjack has none."""

    def values_with_offers(self, options: Options) -> dict[Action, float]:
        if Action.SURRENDER in offers(options, self.hand, card_of(self.up)):
            return {**self.values, Action.SURRENDER: SURRENDER_VALUE}
        return self.values


def play_options(options: Options) -> Options:
    """The same play at a table whose other options are the defaults: a key for caches."""
    return Options(**{name: getattr(options, name) for name in _PLAY_OPTIONS})


def openings(options: Options) -> tuple[Opening, ...]:
    return _openings(play_options(options))


@lru_cache(maxsize=32)
def _openings(options: Options) -> tuple[Opening, ...]:
    found = []
    for up in VALUES:
        matchup = fresh_matchup(options, up)
        for cards, opening in _deals(matchup):
            for action in plays(options, opening.hand, card_of(up), [opening.hand]):
                if action is Action.SPLIT:
                    rest = matchup.without(*cards)
                    value = split_value(options, Pair(cards[0], rest.pool[cards[0] - 1]), rest)
                else:
                    value = _unsplit_values(matchup)[cards][action]
                opening.values[action] = value - opening.ends_at_peek
            found.append(opening)
    return tuple(found)


@lru_cache(maxsize=160)  # every up-card, for 16 kinds of table
def _unsplit_values(matchup: Matchup) -> dict[CardValues, ActionValues]:
    tree = Tree((), matchup)
    return {cards: tree.values(cards) for cards in combinations_with_replacement(VALUES, 2)}


def fresh_matchup(options: Options, up: int) -> Matchup:
    return Matchup.of(options, up, unseen(fresh_ranks(options.decks), options, [card_of(up)]))


def _deals(matchup: Matchup) -> Iterator[tuple[tuple[int, int], Opening]]:
    """Each two-card hand against this up-card, with no values yet."""
    up, size = matchup.dealer[0], sum(matchup.pool)
    up_chance = (matchup.pool[up - 1] + 1) / (size + 1)
    for low, high in combinations_with_replacement(VALUES, 2):
        ways = matchup.pool[low - 1] * matchup.without(low).pool[high - 1] * (1 if low == high else 2)
        hand = Hand(1, (card_of(low), card_of(high)), CHIP)
        chance = up_chance * ways / (size * (size - 1))
        rest = matchup.without(low, high)
        yield (low, high), Opening(hand, up, chance, rest.blackjack_chance, rest.ends_at_peek, {})
