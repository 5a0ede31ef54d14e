"""A decision that is put to a member with nothing at stake, and the coach's answer to it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Self

from bot.coach.advice import advise_offer, advise_play
from bot.coach.situation import Situation
from bot.coach.unseen import fresh_less
from bot.notices import Notice
from bot.rules.cards import DECK, VALUE, Card, parse_cards
from bot.rules.chips import CHIP, Chips
from bot.rules.commands import Action
from bot.rules.hand import Hand
from bot.rules.legality import offers, plays
from bot.rules.options import Options

EXAMPLE_BET: Chips = 100 * CHIP
"""The bet by which a question's costs are told."""


class Question(NamedTuple):
    situation: Situation
    cards: tuple[Card, ...]
    up_card: Card
    is_offer: bool = False
    """It is asked before the turns."""

    def encode(self) -> str:
        """The stored text."""
        stage = "offer" if self.is_offer else "play"
        return "|".join((self.situation.encode(), " ".join(self.cards), self.up_card, stage))

    @classmethod
    def decode(cls, stored: str) -> Self:
        situation, cards, up_card, stage = stored.split("|")
        return cls(Situation.decode(situation), parse_cards(cards), Card(up_card), stage == "offer")

    def choices(self, options: Options) -> tuple[Action, ...]:
        hand = Hand(1, self.cards, EXAMPLE_BET)
        if self.is_offer:
            return (Action.DECLINE, *offers(options, hand, self.up_card))
        # A change of rules can make a Charlie of a stored question.
        return plays(options, hand, self.up_card, [hand]) or (Action.STAND,)


class Solution(NamedTuple):
    best: Action
    costs: dict[Action, Chips]
    """What each choice gives up of `EXAMPLE_BET`. As at a table, a slip too small to show is no mistake."""
    reason: Notice

    @property
    def margin(self) -> Chips:
        """What the second-best choice costs."""
        return min(cost for action, cost in self.costs.items() if action is not self.best)


class Verdict(NamedTuple):
    question: Question
    answer: Action
    solution: Solution

    @property
    def cost(self) -> Chips:
        return self.solution.costs[self.answer]

    @property
    def is_right(self) -> bool:
        return not self.cost


def solve(options: Options, question: Question) -> Solution:
    """For a fresh shoe, less the cards on show."""
    hand, up_card = Hand(1, question.cards, EXAMPLE_BET), question.up_card
    cards = fresh_less(options, (*hand.cards, up_card))
    if question.is_offer:
        advice = advise_offer(options, hand, up_card, cards, question.choices(options), None)
    else:
        advice = advise_play(options, hand, up_card, cards, [hand])
    most = advice.values[advice.best]
    costs = {action: round((most - value) * EXAMPLE_BET) for action, value in advice.values.items()}
    return Solution(advice.best, costs, advice.reason)


def mark(options: Options, questions: Sequence[Question], answers: Sequence[Action]) -> list[Verdict]:
    return [
        Verdict(question, answer, solve(options, question))
        for question, answer in zip(questions, answers, strict=True)
    ]


def deal(situation: Situation, values: Sequence[int], rng: Random, *, is_offer: bool) -> Question:
    """The situation with cards of these values, none twice. A pair is of one rank, so any table splits it."""
    deck = rng.sample(DECK, len(DECK))
    cards: list[Card] = []
    for value in (*values, situation.up):
        fitting = [card for card in deck if VALUE[card] == value and card not in cards]
        if situation.kind == "pair" and len(cards) == 1:
            fitting = [card for card in fitting if card[0] == cards[0][0]]
        cards.append(fitting[0])
    return Question(situation, tuple(cards[:-1]), cards[-1], is_offer)
