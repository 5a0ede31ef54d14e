"""Every quest: its code, its words, its goal and what counts towards it.

To add one, add it to a group. A code is stored, so a released one is never removed. A goal should take about
twenty rounds. None may depend on a bet's size, or on a result that a wrong move makes likelier.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from bot.features.records.grades import Decision
from bot.rules.cards import ACE, VALUE, Card, total
from bot.rules.commands import Action
from bot.rules.options import Options
from bot.view.notices.wording import Wording, sentence

T = TypeVar("T")


class Dealt(NamedTuple):
    """A round as it began for one player, before any move could change it."""

    cards: tuple[Card, ...]
    up_card: Card
    players: int


class Answer(NamedTuple):
    """In the strategy trainer."""

    right: bool


@dataclass(frozen=True)
class Quest(Generic[T]):
    code: str
    task: Wording
    goal: int
    event: type[T]
    gain: Callable[[T], int]
    in_a_row: bool = False
    """An event with no gain resets the progress."""
    possible: Callable[[Options], bool] = lambda _: True


def _best(move: Decision) -> bool:
    """A mistake must not pay by leading to more decisions, as splitting tens would."""
    return move.right and not move.follows_mistake


_ROUNDS: tuple[Quest[Any], ...] = (
    Quest("rounds", sentence("Play 10 rounds."), 10, Dealt, lambda _: 1),
    Quest(
        "aces",
        sentence("Start 3 rounds with an ace."),
        3,
        Dealt,
        lambda dealt: any(VALUE[card] == ACE for card in dealt.cards),
    ),
    Quest(
        "company",
        sentence("Play a round with two others, or any 20 rounds."),
        20,
        Dealt,
        lambda dealt: 20 if dealt.players > 2 else 1,
        possible=lambda options: options.seats > 2,
    ),
    Quest("blackjack", sentence("Get a blackjack."), 1, Dealt, lambda dealt: total(dealt.cards).points == 21),
    Quest(
        "low_dealer",
        sentence("Play 8 rounds in which the dealer shows 2 to 6."),
        8,
        Dealt,
        lambda dealt: 2 <= VALUE[dealt.up_card] <= 6,
    ),
    Quest(
        "pairs",
        sentence("Start 3 rounds with two cards of the same value."),
        3,
        Dealt,
        lambda dealt: VALUE[dealt.cards[0]] == VALUE[dealt.cards[1]],
    ),
    Quest(
        "twenties",
        sentence("Start 2 rounds with a total of 20."),
        2,
        Dealt,
        lambda dealt: total(dealt.cards).points == 20,
    ),
)

_MOVES: tuple[Quest[Any], ...] = (
    Quest("best_moves", sentence("Make 25 best moves."), 25, Decision, _best),
    Quest(
        "hits",
        sentence("Hit 10 times when it is the best move."),
        10,
        Decision,
        lambda move: _best(move) and move.action is Action.HIT,
    ),
    Quest("best_run", sentence("Make 12 best moves in a row."), 12, Decision, _best, in_a_row=True),
    Quest(
        "stands",
        sentence("Stand 12 times when it is the best move."),
        12,
        Decision,
        lambda move: _best(move) and move.action is Action.STAND,
    ),
    Quest(
        "soft_hands",
        sentence("Make 3 best moves with an ace that counts 11."),
        3,
        Decision,
        lambda move: _best(move) and move.kind == "soft",
    ),
)

_SPECIALS: tuple[Quest[Any], ...] = (
    Quest(
        "won_double",
        sentence("Win a double that was the best move."),
        1,
        Decision,
        lambda move: _best(move) and move.won_double,
    ),
    Quest("trainer", sentence("Give 10 right answers in `/train`."), 10, Answer, lambda answer: answer.right),
    Quest(
        "pair_moves",
        sentence("Make 2 best moves with a pair."),
        2,
        Decision,
        lambda move: _best(move) and move.kind == "pair",
        possible=lambda options: options.max_hands > 1,
    ),
    Quest(
        "doubles",
        sentence("Double twice when it is the best move."),
        2,
        Decision,
        lambda move: _best(move) and move.action is Action.DOUBLE,
    ),
    Quest(
        "trainer_run",
        sentence("Give 5 right answers in a row in `/train`."),
        5,
        Answer,
        lambda answer: answer.right,
        in_a_row=True,
    ),
    Quest(
        "insurance",
        sentence("Make the best choice when insurance is offered."),
        1,
        Decision,
        lambda move: _best(move) and move.kind in {"insurance", "even_money"},
        possible=lambda options: options.insurance,
    ),
)

GROUPS = (_ROUNDS, _MOVES, _SPECIALS)
"""A day has the next quest of each. Their lengths share no factor, so the same three seldom meet.

Only the first may count `Dealt`, since a round's end reads no other.
"""
BY_CODE = {quest.code: quest for group in GROUPS for quest in group}
