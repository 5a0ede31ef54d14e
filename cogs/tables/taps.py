"""Which taps were not meant: the second of a double tap, and one on a button that has just changed."""

from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from cachetools import LRUCache
from discord import InteractionType

from bot.live.runner import TableRunner
from bot.runtime.clock import Alarm
from bot.table.state import Stage
from cogs.tables.buttons import Press, layout
from cogs.ui.reply import Reply


class _Tap(NamedTuple):
    press: Press
    row: int | None
    """None for a button that is not on the table's message."""
    at_ms: int
    """By Discord's clock, so that a delay on the way changes nothing."""
    guard_ms: int
    anywhere: bool
    """A modal's Submit button may have been over any of the table's."""

    def may_repeat(self, earlier: "_Tap") -> bool:
        """Buttons differ in width, so once the stage has changed a whole row counts as one place."""
        if abs(self.at_ms - earlier.at_ms) >= earlier.guard_ms:
            return False
        now, then = self.press, earlier.press
        if earlier.anywhere or (now.verb, now.amount) == (then.verb, then.amount):
            return True
        if self.row is None:  # its message has appeared under the finger
            return then.verb in {"more", "hint"}
        return self.row == earlier.row and now.decision_id.stage is not then.decision_id.stage


class Taps:
    def __init__(self) -> None:
        self._recent: LRUCache[tuple[int, str], list[_Tap]] = LRUCache(4096)
        """By member and table."""

    def is_meant(self, reply: Reply, runner: TableRunner | None, press: Press, *, on_table: bool) -> bool:
        """A tap that was meant is remembered. `runner` is None if the table has closed."""
        key = reply.member.id, press.decision_id.table
        submitted = reply.interaction.type is InteractionType.modal_submit
        row = _row(runner, press.decision_id.stage, press.verb) if runner and on_table else None
        guard_ms = runner.double_tap_ms // (2 if submitted else 1) if runner else 0
        tap = _Tap(press, row, reply.interaction.id >> 22, guard_ms, submitted)
        recent = self._recent.get(key, [])
        if not submitted and any(map(tap.may_repeat, recent)):
            return False
        if not submitted and runner and _is_late(reply, runner, tap):
            return False
        self._recent[key] = [*(each for each in recent if tap.at_ms - each.at_ms < each.guard_ms), tap]
        return True


def delete_later(reply: Reply, runner: TableRunner, delete: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """Deleting a note moves the table, so that waits until a second tap can no longer come."""
    services = reply.services
    Alarm(services.clock).set(runner.double_tap_ms / 1000, lambda: services.tasks.spawn(delete()))


def _is_late(reply: Reply, runner: TableRunner, tap: _Tap) -> bool:
    """Whether the tap's place has had another meaning within half of the time for a double tap."""
    change, press = runner.stage_change, tap.press
    if change is None or tap.row is None or press.verb == "more":
        return False
    if (reply.arrived_at - change.at) * 1000 >= runner.double_tap_ms / 2:
        return False
    was_for_earlier_stage = press.decision_id.stage is not runner.table.decision_id.stage
    return was_for_earlier_stage or _row(runner, change.before, press.verb) != tap.row


def _row(runner: TableRunner, stage: Stage, verb: str) -> int | None:
    open_seats = not (runner.loaded.stored.owner_id or runner.tournament_id)
    rows = layout(stage, runner.table.options, open_seats=open_seats)
    return next((number for number, row in enumerate(rows) if verb in row), None)
