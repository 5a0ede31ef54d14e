"""Grades finished rounds from their receipts. The queue is the database, so a restart loses none."""

from __future__ import annotations

import json
import logging
from typing import TYPE_CHECKING, NamedTuple

from bot.casino.clock import Alarm
from bot.coach.edge import house_edge_percent
from bot.coach.grading import grade
from bot.fairness.receipt import Receipt
from bot.rules.chips import Chips
from bot.storage import rounds, totals
from bot.storage.database import Connection, StorageError
from bot.storage.rounds import StoredRound

if TYPE_CHECKING:
    from bot.casino.casino import Casino

log = logging.getLogger(__name__)

MILLIONTHS = 1_000_000
_BATCH = 25


class Mistake(NamedTuple):
    position: int
    """The move's place in the receipt, from 0."""
    best: str
    cost: Chips


class _Report(NamedTuple):
    marks: totals.Marks
    mistakes: list[Mistake]
    habits: list[totals.Habit]


def read_mistakes(stored: str) -> list[Mistake]:
    return [Mistake(*mistake) for mistake in json.loads(stored)]


class Grader:
    def __init__(self, casino: Casino) -> None:
        self._casino = casino
        self._alarm = Alarm(casino.clock)
        self._working = False

    def nudge(self) -> None:
        if not self._alarm.is_set:
            self._alarm.set(self._casino.setup.grade_after_seconds, lambda: self._casino.spawn(self._work()))

    async def catch_up(self, account_id: int) -> None:
        """Before showing somebody's record: their latest rounds may still be waiting."""
        try:
            await self._grade_batch(account_id)
        except StorageError as error:
            log.warning("Grading waits, because the database failed: %s", error)

    async def _work(self) -> None:
        if self._working:
            self.nudge()
            return
        self._working = True
        try:
            while not self._casino.closing and not self._casino.busy and await self._grade_batch() == _BATCH:
                pass
            if self._casino.busy:
                self.nudge()
        except StorageError:
            self.nudge()
        finally:
            self._working = False

    async def _grade_batch(self, account_id: int | None = None) -> int:
        casino = self._casino
        waiting = await casino.db.read(rounds.ungraded, casino.setup.shards, _BATCH, account_id)
        if waiting:
            reports = await casino.back_office.run(_report_all, waiting)
            await casino.db.write(_store, waiting, reports)
        return len(waiting)


def _report_all(waiting: dict[int, StoredRound]) -> dict[int, dict[int, _Report]]:
    reports = {}
    for round_id, stored in waiting.items():
        try:
            reports[round_id] = _report(stored)
        except Exception:  # one bad round must not block those behind it
            log.exception("server=%d round=%d: cannot be graded", stored.server_id, stored.number)
    return reports


def _report(stored: StoredRound) -> dict[int, _Report]:
    """By seat. A hinted decision costs chips like any other, but says nothing of skill."""
    receipt, notes = Receipt.from_json(stored.receipt), json.loads(stored.to_grade or "")
    script = receipt.script
    grades = grade(script, receipt.shoe if notes["counting"] else None, notes["short"])
    edge = house_edge_percent(script.options) / 100
    reports = {}
    for seat, bet in enumerate(script.bets, 1):
        theirs = [each for each in grades if each.seat == seat]
        unaided = [each for each in theirs if each.position not in notes["hinted"]]
        # A slip too small to show in chips is no mistake.
        wrong = [(each, cost) for each in theirs if (cost := round(each.cost * each.bet))]
        marks = totals.Marks(
            decisions=len(unaided),
            mistakes=sum(each in unaided for each, _ in wrong),
            given_up=round(sum(each.cost for each in unaided) * MILLIONTHS),
            edge_cost=round(bet * edge),
            mistake_cost=sum(cost for _, cost in wrong),
        )
        reports[seat] = _Report(
            marks,
            [Mistake(each.position, str(each.best), cost) for each, cost in wrong],
            [totals.Habit(each.situation, str(each.action), str(each.best), 1, cost) for each, cost in wrong],
        )
    return reports


async def _store(
    db: Connection, waiting: dict[int, StoredRound], reports: dict[int, dict[int, _Report]]
) -> None:
    for round_id, stored in waiting.items():
        for seat, account_id in (await rounds.claim_for_grading(db, round_id)).items():
            if report := reports.get(round_id, {}).get(seat):
                await totals.add_marks(db, account_id, report.marks, stored.at)
                await totals.add_habits(db, account_id, report.habits)
                if report.mistakes:
                    await rounds.set_mistakes(db, round_id, account_id, json.dumps(report.mistakes))
