"""Basic strategy for a table's options, worked out from the values of its two-card hands."""

from collections import defaultdict
from functools import lru_cache
from math import comb, prod
from typing import Literal, NamedTuple, TypeAlias

from bot.coach.draws import all_draws, count_values
from bot.coach.openings import Opening, fresh_matchup, openings, play_options
from bot.coach.tree import Tree
from bot.coach.unseen import card_of
from bot.rules.cards import VALUE
from bot.rules.chips import CHIP
from bot.rules.commands import Action
from bot.rules.hand import Hand
from bot.rules.options import Options

UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)

Kind: TypeAlias = Literal["hard", "soft", "pair"]
Cell: TypeAlias = tuple[Kind, int, int]
"""The kind of hand, its total (for a pair, one card's value) and the up-card."""
_Ranked: TypeAlias = dict[Cell, tuple[Action, ...]]
"""Each cell's actions, best first."""

_LETTERS = {Action.HIT: "H", Action.STAND: "S", Action.DOUBLE: "D", Action.SPLIT: "P", Action.SURRENDER: "R"}


class Chart(NamedTuple):
    """Rows of codes, one for each of `UP_CARDS`. A small letter says what to do if the capital is barred.

    With a Charlie a code may end in a digit, as in S4: a hand of that many cards or more hits instead.
    """

    hard: dict[int, tuple[str, ...]]
    soft: dict[int, tuple[str, ...]]
    pairs: dict[int, tuple[str, ...]]


class BasicStrategy(NamedTuple):
    with_offers: _Ranked
    """An early surrender is among these."""
    on_turn: _Ranked
    cards_to_hit: dict[Cell, int]
    """The totals that stand on two cards but hit nearer to a Charlie, and from how many cards they do."""

    def surrenders_early(self, cell: Cell) -> bool:
        return self.with_offers[cell][0] is Action.SURRENDER

    def plays(self, cell: Cell, cards: int) -> tuple[Action, ...]:
        """For a hand of that many cards, best first. The rules may bar some."""
        near_charlie = cell in self.cards_to_hit and cards >= self.cards_to_hit[cell]
        return (Action.HIT,) if near_charlie else self.on_turn[cell]


def basic_strategy(options: Options) -> BasicStrategy:
    return _basic_strategy(play_options(options))


def strategy_chart(options: Options) -> Chart:
    """The table's chart. At an early table, an R under an ace or a ten means taking the offer."""
    ranked, _, cards = basic_strategy(options)
    codes = {cell: f"{_code(ranking)}{cards.get(cell, '')}" for cell, ranking in ranked.items()}

    def rows(kind: Kind, totals: range) -> dict[int, tuple[str, ...]]:
        return {total: tuple(codes[kind, total, up] for up in UP_CARDS) for total in totals}

    return Chart(rows("hard", range(4, 22)), rows("soft", range(13, 22)), rows("pair", range(1, 11)))


def cell_of(hand: Hand, up: int, *, as_pair: bool = True) -> Cell:
    """Without `as_pair`, two cards of one value count as their total."""
    if as_pair and len(hand.cards) == 2 and VALUE[hand.cards[0]] == VALUE[hand.cards[1]]:
        return "pair", VALUE[hand.cards[0]], up
    points, soft = hand.total
    return "soft" if soft else "hard", points, up


@lru_cache(maxsize=64)
def _basic_strategy(options: Options) -> BasicStrategy:
    on_turn = _rank(options, with_offers=False)
    cards_to_hit = _cards_to_hit(options, on_turn) if options.charlie else {}
    return BasicStrategy(_rank(options, with_offers=True), on_turn, cards_to_hit)


def _rank(options: Options, *, with_offers: bool) -> _Ranked:
    ranked: _Ranked = {(kind, 21, up): (Action.STAND,) for kind in ("hard", "soft") for up in UP_CARDS}
    for cell, deals in _deals_by_cell(options).items():
        worth: dict[Action, float] = defaultdict(float)
        for opening in deals:
            values = opening.values_with_offers(options) if with_offers else opening.values
            for action, value in values.items():
                if action is not Action.SPLIT or cell[0] == "pair":
                    worth[action] += opening.chance * value
        ranked[cell] = tuple(sorted(worth, key=worth.__getitem__, reverse=True))
    return ranked


def _cards_to_hit(options: Options, ranked: _Ranked) -> dict[Cell, int]:
    found = {}
    for up in UP_CARDS:
        for cell, gains in _gains_from_hitting(options, up).items():
            if ranked[cell].index(Action.STAND) < ranked[cell].index(Action.HIT):
                most_to_stand = max((cards for cards, gain in gains.items() if gain <= 0), default=0)
                if hitting := [cards for cards in gains if cards > most_to_stand]:
                    found[cell] = min(hitting)
    return found


def _gains_from_hitting(options: Options, up: int) -> dict[Cell, dict[int, float]]:
    """By total and number of cards, what hitting gains over standing, summed over the ways to hold them."""
    matchup = fresh_matchup(options, up)
    tree = Tree((), matchup)
    gains: dict[Cell, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for cards in all_draws().rows:
        if 2 < len(cards) < options.charlie:
            hand = Hand(1, tuple(map(card_of, cards)), CHIP)
            ways = prod(map(comb, matchup.pool, count_values(cards)))
            if ways and hand.total.points < 21:
                values = tree.values(cards)
                gain = values[Action.HIT] - values[Action.STAND]
                gains[cell_of(hand, up)][len(cards)] += ways * gain
    return gains


def _deals_by_cell(options: Options) -> dict[Cell, list[Opening]]:
    """Each cell's openings. A pair counts towards a total only where nothing else makes it."""
    cells: dict[Cell, list[Opening]] = defaultdict(list)
    pairs = []
    for opening in openings(options):
        if len(set(opening.hand.cards)) == 1:
            pairs.append(opening)
        elif not opening.hand.is_blackjack:
            cells[cell_of(opening.hand, opening.up)].append(opening)
    for opening in pairs:
        for as_pair in (True, False):
            cells.setdefault(cell_of(opening.hand, opening.up, as_pair=as_pair), [opening])
    return cells


def _code(ranking: tuple[Action, ...]) -> str:
    best = ranking[0]
    if best not in {Action.DOUBLE, Action.SURRENDER}:
        return _LETTERS[best]
    fallbacks = {Action.HIT, Action.STAND} | ({Action.SPLIT} if best is Action.SURRENDER else set())
    return _LETTERS[best] + next(_LETTERS[action].lower() for action in ranking if action in fallbacks)
