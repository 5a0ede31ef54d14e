"""Choosing a day's challenge: ten opening hands, from easy ones to close calls."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

from bot.coach.chart import basic_strategy, cell_of
from bot.coach.openings import openings
from bot.coach.questions import Question, deal, solve
from bot.coach.situation import Situation
from bot.coach.unseen import card_of
from bot.rules.cards import VALUE
from bot.rules.commands import Action
from bot.rules.legality import offers
from bot.rules.options import Options

# Between these lies each question's margin: what its second-best move costs, per bet.
# Above the first are hands that nobody gets wrong, and below the last, toss-ups.
_MARGINS = (0.7, 0.3, 0.2, 0.14, 0.1, 0.07, 0.05, 0.035, 0.022, 0.012, 0.003)


class _Candidate(NamedTuple):
    situation: Situation
    values: list[int]
    is_offer: bool
    best: Action
    margin: float


def choose_challenge(options: Options, seed: bytes) -> tuple[Question, ...]:
    """No situation comes twice, and the answers are a mix of moves."""
    rng, left = Random(seed), list(_candidates(options))
    chosen: list[Question] = []
    answers: Counter[Action] = Counter()
    for most, least in pairwise(_MARGINS):
        fitting = [each for each in left if least <= each.margin < most] or left
        hands = Counter(each.situation for each in fitting)
        # Each situation has one share, however many hands make it. A move that is already an answer has less.
        weights = [1 / hands[each.situation] / 3 ** answers[each.best] for each in fitting]
        (picked,) = rng.choices(fitting, weights)
        answers[picked.best] += 1
        left = [each for each in left if each.situation != picked.situation]
        chosen.append(deal(picked.situation, rng.sample(picked.values, 2), rng, is_offer=picked.is_offer))
    return tuple(sorted(chosen, key=lambda question: -solve(options, question).margin))


def _candidates(options: Options) -> Iterator[_Candidate]:
    """Only hands that the chart gets right: nobody is marked down for following `/strategy`."""
    chart = basic_strategy(options).with_offers
    for opening in openings(options):
        if opening.hand.is_blackjack:
            continue
        with_offers = opening.values_with_offers(options)
        best = max(with_offers, key=with_offers.__getitem__)
        values = [VALUE[card] for card in opening.hand.cards]
        cell = cell_of(opening.hand, opening.up)
        if chart[cell][0] is not best:
            continue
        # With no hole card, declining an early surrender costs nothing: the turn offers it again.
        is_offer = options.hole_card and best in offers(options, opening.hand, card_of(opening.up))
        first, second, *_ = sorted((with_offers if is_offer else opening.values).values(), reverse=True)
        margin = (first - second) / (1 if is_offer else 1 - opening.ends_at_peek)
        yield _Candidate(Situation(*cell), values, is_offer, best, margin)
