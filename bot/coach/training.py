"""What a trainee has learnt of the chart, and which situation to deal them next."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import combinations_with_replacement, groupby
from random import Random
from typing import NamedTuple, Self, TypeAlias

from bot.coach.chart import UP_CARDS, Cell, Chart, Kind
from bot.coach.draws import VALUES
from bot.coach.questions import Question, deal, solve
from bot.coach.situation import Situation
from bot.coach.unseen import card_of
from bot.rules.cards import ACE, TEN, total
from bot.rules.commands import Action
from bot.rules.options import Options

STREAK_TO_LEARN = 3
"""The right answers in a row that make up for mistakes."""
_WORST = 5  # the weak spots that are worked on at one time
_TRIES = 12
_ACTIONS = {"H": Action.HIT, "S": Action.STAND, "D": Action.DOUBLE, "P": Action.SPLIT, "R": Action.SURRENDER}


class Record(NamedTuple):
    """How a member has done in one situation."""

    wrong: int = 0
    """In training and in challenges."""
    streak: int = 0
    at_tables: int = 0
    """Their mistakes at the tables."""
    missed: Action | None = None
    """The best move that they missed most often there."""

    @property
    def mistakes(self) -> int:
        return self.wrong + self.at_tables

    @property
    def is_weak(self) -> bool:
        return self.mistakes > 0 and self.streak < STREAK_TO_LEARN

    def after(self, *, right: bool) -> Self:
        return (
            self._replace(streak=self.streak + 1) if right else self._replace(wrong=self.wrong + 1, streak=0)
        )


Records: TypeAlias = Mapping[Situation, Record]
"""Only the situations that the member has met."""


class Progress(NamedTuple):
    cells: dict[Cell, bool]
    """Whether each cell is learnt, if it has been met. The cells of one square agree."""
    learnt: int
    squares: int
    weak: list[Situation]
    """The worst first."""


def progress(options: Options, chart: Chart, records: Records) -> Progress:
    weak = _weak(options, records)
    weak_cells, met = {each[:3] for each in weak}, {each[:3] for each in records if _comes_up(options, each)}
    cells: dict[Cell, bool] = {}
    learnt, squares = 0, list(_squares(chart))
    for square in squares:
        if not met.isdisjoint(square):
            cells |= dict.fromkeys(square, weak_cells.isdisjoint(square))
            learnt += cells[square[0]]
    return Progress(cells, learnt, len(squares), weak)


def next_question(
    options: Options, chart: Chart, records: Records, recent: Collection[Situation], seed: bytes
) -> Question:
    """A weak spot that is not among the `recent`, else a square of the chart that is new, else any."""
    rng = Random(seed)
    if weak := [each for each in _weak(options, records)[:_WORST] if each not in recent]:
        (situation,) = rng.choices(weak, [records[each].mistakes for each in weak])
    else:
        met = progress(options, chart, records).cells
        recent = {each._replace(cards=0) for each in recent}
        open_cells = [
            (square[0] in met, dealable)
            for square in _squares(chart)
            if (dealable := [cell for cell in square if _hands(*cell[:2]) and Situation(*cell) not in recent])
        ]
        new = [cells for is_met, cells in open_cells if not is_met]
        cell = rng.choice(rng.choice(new or [cells for _, cells in open_cells]))
        # A square that changes near a Charlie has two answers, so it is asked both ways.
        cards = _cards_to_hit(_code(chart, cell))
        near_charlie = cards and _hands(*cell[:2], cards) and rng.random() < 1 / 2
        situation = Situation(*cell, cards=cards if near_charlie else 0)
    return _question(options, chart, situation, records.get(situation, Record()), rng)


def _weak(options: Options, records: Records) -> list[Situation]:
    weak = [each for each, record in records.items() if record.is_weak and _comes_up(options, each)]
    return sorted(weak, key=lambda each: (-records[each].mistakes, each))


def _comes_up(options: Options, situation: Situation) -> bool:
    """A habit may be from a table with other rules."""
    if situation.kind in {"insurance", "even_money"}:
        return options.insurance
    hands = _hands(situation.kind, situation.points, situation.cards)
    if situation.cards:
        return situation.cards < options.charlie and bool(hands)
    if situation.early_surrender:
        return options.surrender == "early" and any(len(values) == 2 for values in hands)
    return bool(hands)


def _squares(chart: Chart) -> Iterator[list[Cell]]:
    """The chart as it is drawn: neighbouring totals that are played alike share their squares."""
    for kind, rows in _blocks(chart).items():
        for _, run in groupby(rows, None if kind == "pair" else rows.get):
            totals = list(run)
            if any(_hands(kind, points) for points in totals):
                yield from ([(kind, points, up) for points in totals] for up in UP_CARDS)


def _blocks(chart: Chart) -> dict[Kind, dict[int, tuple[str, ...]]]:
    return {"hard": chart.hard, "soft": chart.soft, "pair": chart.pairs}


def _question(options: Options, chart: Chart, situation: Situation, record: Record, rng: Random) -> Question:
    """A hand whose answer is the move that the member misses at the tables, or else the chart's.

    The two can differ: with three cards there is no double or surrender.
    """
    if situation.kind == "even_money":
        return deal(situation, (ACE, TEN), rng, is_offer=True)
    if situation.kind == "insurance":
        return deal(situation, (TEN, rng.randint(7, TEN)), rng, is_offer=True)
    charted = _charted(_code(chart, (situation.kind, situation.points, situation.up)), situation.cards)
    surrenders_early = options.surrender == "early" and options.hole_card and situation.up in {ACE, TEN}
    before_peek = situation.early_surrender or (charted is Action.SURRENDER and surrenders_early)
    hands = _hands(situation.kind, situation.points, situation.cards)
    fewest_cards_first = sorted(rng.sample(hands, len(hands)), key=len)[:_TRIES]
    questions = [
        deal(situation, values, rng, is_offer=before_peek and len(values) == 2)
        for values in fewest_cards_first
        if len(values) == 2 or not situation.early_surrender
    ]
    wanted = (record.missed, charted) if record.missed and record.is_weak else (charted,)
    fitting = (each for move in wanted for each in questions if solve(options, each).best is move)
    return next(fitting, questions[0])


def _code(chart: Chart, cell: Cell) -> str:
    kind, points, up = cell
    return _blocks(chart)[kind][points][UP_CARDS.index(up)]


def _cards_to_hit(code: str) -> int:
    """0 for a square that a Charlie does not change."""
    return int(code[-1]) if code[-1].isdigit() else 0


def _charted(code: str, cards: int) -> Action:
    """The move that a code of the chart gives for a situation's `cards`."""
    if not cards:
        return _ACTIONS[code[0]]
    near_charlie = 0 < _cards_to_hit(code) <= cards
    return Action.HIT if near_charlie or "h" in code.lower() else Action.STAND


@cache
def _hands(kind: str, points: int, cards: int = 0) -> list[tuple[int, ...]]:
    """The values of each hand that is such a decision: of this many `cards`, or else of two or three."""
    if kind == "pair":
        return [(points, points)]
    return [
        values
        for size in ((cards,) if cards else (2, 3))
        for values in combinations_with_replacement(VALUES, size)
        if points < 21
        and sum(values) <= points
        and total(tuple(map(card_of, values))) == (points, kind == "soft")
        # Two of a value are a pair. Four would leave none for the up-card, in the one deck of a question.
        and max(map(values.count, values)) <= (1 if size == 2 else 3)
    ]
