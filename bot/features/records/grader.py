"""Grades finished rounds from their receipts. The queue is the database, so a restart loses none."""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from bot.casino.calendar import Calendar
from bot.coach.grading import Grade, decisions, grade
from bot.coach.side_bets import side_bet_edge
from bot.coach.situation import Situation
from bot.db.database import Connection, Work
from bot.errors import StorageError
from bot.fairness.receipt import Receipt
from bot.features.core import Core, UseCases
from bot.features.records import grades
from bot.features.records.grades import Decision
from bot.live import totals
from bot.live.rounds import StoredRound
from bot.notices import RefusedError
from bot.rules.chips import Chips
from bot.rules.commands import Action, Move
from bot.rules.options import Options
from bot.rules.script import Script, replay
from bot.rules.shoe import Shoe
from bot.rules.state import Round
from bot.runtime.scheduler import Scheduler
from bot.runtime.workers import NO_SERVER, GaveUpError

log = logging.getLogger(__name__)

_BATCH = 25
_READ_AT_ONCE = 8 * _BATCH

GradedHook: TypeAlias = Work[[Mapping[int, Sequence[Decision]], int], None]
"""Runs in the transaction that stores grades, with each account's decisions in order, and the time."""


class Mistake(NamedTuple):
    position: int
    """The move's place in the receipt, from 0."""
    best: str
    cost: Chips
    number: int | None = None
    """Its place among the round's `decisions`. Earlier releases kept none: they graded only chosen moves."""

    def made_in(self, script: Script) -> tuple[Move, Round]:
        """The move, which for a leave or a timeout is a stand or a decline, and the round before it."""
        return next(
            (move, state)
            for number, (position, move, state, _) in enumerate(decisions(script))
            if position == self.position and self.number in {None, number}
        )


class _Report(NamedTuple):
    sums: totals.Grades
    mistakes: list[Mistake]
    habits: list[totals.Habit]
    decisions: list[Decision]


def read_mistakes(stored: str) -> list[Mistake]:
    return [Mistake(*mistake) for mistake in json.loads(stored)]


class Grader(UseCases):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.on_graded: list[GradedHook] = []
        self._scheduler = Scheduler(core.clock, core.tasks, self._grade_all)
        core.tables.chips_moved.connect(lambda _: self._nudge())
        core.outages.ended.connect(self._nudge)

    def _nudge(self) -> None:
        self._scheduler.run_within(self._core.setup.grade_after_seconds)

    async def catch_up(self, account_id: int, within_seconds: float | None = None) -> None:
        """Grade a member's latest rounds ahead of the rest, if the worker and the database can."""
        try:
            async with asyncio.timeout(within_seconds):
                shards = self._core.setup.shards
                if waiting := await self._db.read(grades.ungraded_of, shards, account_id, _BATCH):
                    await self._grade(next(iter(waiting.values())).server_id, waiting)
        except StorageError as error:
            log.warning("Grading waits, because the database failed: %s", error)
        except (RefusedError, TimeoutError):  # the worker is busy
            self._nudge()

    async def _grade_all(self) -> float | None:
        """Grading stops while the tables are busy. Then this returns the seconds until it goes on."""
        setup = self._core.setup
        while True:
            # The list alternates between servers, so one's backlog holds up no other's grades.
            waiting = list((await self._db.read(grades.ungraded, setup.shards, _READ_AT_ONCE)).items())
            for start in range(0, len(waiting), _BATCH):
                if self._tasks.closing or self._core.painter.overloaded or self._core.chat.crowded:
                    return setup.grade_after_seconds
                try:
                    await self._grade(NO_SERVER, dict(waiting[start : start + _BATCH]))
                except RefusedError:  # the worker's queue is full
                    return setup.grade_after_seconds
            if len(waiting) < _READ_AT_ONCE:
                return None

    async def _grade(self, server_id: int, waiting: dict[int, StoredRound]) -> None:
        try:
            reports = await self._core.slow_worker.run(
                server_id, _report_all, waiting, self._core.setup.house_edge
            )
        except GaveUpError:  # a round that hangs the worker goes ungraded, or it would do so for ever
            if len(waiting) > 1:
                for round_id, stored in waiting.items():
                    await self._grade(server_id, {round_id: stored})
                return
            reports = {}
        await self._db.write(_store, waiting, reports, self.on_graded, self._clock.seconds())


def _report_all(
    waiting: dict[int, StoredRound], house_edge: Callable[[Options], float]
) -> dict[int, dict[int, _Report]]:
    reports = {}
    for round_id, stored in waiting.items():
        try:
            receipt, notes = Receipt.from_json(stored.receipt), json.loads(stored.to_grade or "")
            script, shoe = receipt.script, receipt.shoe if notes["counting"] else None
            reports[round_id] = report_round(script, shoe, notes, house_edge(script.options) / 100)
        except Exception:  # one bad round must not block those behind it
            log.exception("server=%d round=%d: cannot be graded", stored.server_id, stored.number)
    return reports


def report_round(script: Script, shoe: Shoe | None, notes: dict[str, Any], edge: float) -> dict[int, _Report]:
    """A report for each seat. A hinted decision costs chips like any other, but is no part of accuracy."""
    excused = notes.get("excused", range(1, len(script.bets) + 1))  # earlier releases kept no causes
    graded = grade(script, shoe, notes["short"], excused)
    # A hint before an offer that times out is not recorded, so a right answer by timeout earns nothing.
    graded = [each for each in graded if each.chosen or each.cost or each.action is Action.STAND]
    won_doubles = _won_doubles(script, graded)
    by_seat = defaultdict(list)
    for each in graded:
        by_seat[each.seat].append(each)
    reports = {}
    for seat, bet in enumerate(script.bets, 1):
        side_stakes = script.side_bets[seat - 1].items() if script.side_bets else ()
        side_edge = sum(
            stake * float(side_bet_edge(name, script.options.decks)) for name, stake in side_stakes
        )
        theirs = by_seat[seat]
        hinted = _hinted(theirs, notes["hinted"], left_advised=seat in notes.get("advised", ()))
        unaided = [each for each in theirs if each not in hinted]
        # A loss too small to show in chips is no mistake.
        wrong = [(each, cost) for each in theirs if (cost := round(each.cost * each.bet))]
        mistaken = {each for each, _ in wrong}
        sums = totals.Grades(
            decisions=len(unaided),
            mistakes=len(mistaken.intersection(unaided)),
            given_up=round(sum(each.cost for each in unaided) * totals.MILLIONTHS),
            edge_cost=round(bet * edge + side_edge),
            mistake_cost=sum(cost for _, cost in wrong),
            # Otherwise a player could avoid every double and split by keeping an empty wallet.
            skill_decisions=sum(not each.limited for each in theirs),
            skill_cost=round(
                sum(_skill_cost(each, hinted=each in hinted) for each in theirs) * totals.MILLIONTHS
            ),
        )
        reports[seat] = _Report(
            sums,
            [Mistake(each.position, str(each.best), cost, each.number) for each, cost in wrong],
            [totals.Habit(each.situation, str(each.action), str(each.best), 1, cost) for each, cost in wrong],
            [
                Decision(
                    Situation.decode(each.situation).kind,
                    each.action,
                    right=each not in mistaken,
                    follows_mistake=any(mistake.number < each.number for mistake in mistaken),
                    won_double=each.number in won_doubles,
                )
                for each in unaided
                if each.chosen
            ],
        )
    return reports


def _won_doubles(script: Script, graded: Sequence[Grade]) -> set[int]:
    """The numbers of the decisions to double whose hands won."""
    doubles = sorted((each.seat, each.number) for each in graded if each.action is Action.DOUBLE)
    hands = [hand for hand in replay(script).final.hands if hand.doubled] if doubles else []
    return {number for (_, number), hand in zip(doubles, hands, strict=True) if hand.net > 0}


def _hinted(theirs: Sequence[Grade], positions: Collection[int], *, left_advised: bool) -> list[Grade]:
    """`left_advised` is for a player who saw a hint, and then left or timed out."""
    hinted = [each for each in theirs if each.position in positions]
    unchosen = [each for each in theirs if not each.chosen]
    return hinted + unchosen[:1] if left_advised else hinted


def _skill_cost(decision: Grade, *, hinted: bool) -> float:
    cost = 0.0 if decision.by_chart else decision.cost
    return max(cost, decision.margin) if hinted else cost


async def _store(
    db: Connection,
    waiting: dict[int, StoredRound],
    reports: dict[int, dict[int, _Report]],
    hooks: Sequence[GradedHook],
    now: int,
) -> None:
    by_account: defaultdict[int, list[Decision]] = defaultdict(list)
    await grades.lock_players(db, waiting)
    for round_id, stored in sorted(waiting.items()):  # as they were played, for the runs of right decisions
        # A round that the first release stored names no week.
        week = json.loads(stored.to_grade or "").get("week") or Calendar().week_of(stored.at)
        for seat, account_id in (await grades.claim_for_grading(db, round_id)).items():
            if report := reports.get(round_id, {}).get(seat):
                await totals.add_grades(db, account_id, report.sums, week=week)
                await totals.add_habits(db, account_id, report.habits)
                await grades.set_grades(db, round_id, account_id, report.sums, json.dumps(report.mistakes))
                by_account[account_id] += report.decisions
    for hook in hooks:
        await hook(db, by_account, now)
