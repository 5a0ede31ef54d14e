"""A table's deadline and its reminder. Time runs only from when players can see what it is for."""

from collections.abc import Callable, Collection

from bot.live.reminder import Reminder
from bot.runtime.clock import MINUTE, Alarm, Clock
from bot.table import crowd
from bot.table.change import Conditions
from bot.table.state import Stage, Table, Wait

PATIENCE_SECONDS = 10 * MINUTE
_LAG_SECONDS = 2


class TurnClock:
    def __init__(
        self, clock: Clock, reminder: Reminder, on_expiry: Callable[[], None], on_unseen: Callable[[], None]
    ) -> None:
        self.seconds = 0.0
        """The whole time that is allowed."""
        self.started_at = 0.0
        self._clock, self._reminder = clock, reminder
        self._on_expiry, self._on_unseen = on_expiry, on_unseen
        self._alarm = Alarm(clock)
        self._wait: Wait | None = None
        self._wait_began_at = 0.0
        self._due: float | None = None
        self._least_seconds = 0

    @property
    def running(self) -> bool:
        return self._due is not None

    @property
    def has_run_out(self) -> bool:
        return self.running and not self._alarm.is_set

    @property
    def deadline(self) -> float:
        """By the wall clock, for the frame that is about to be sent."""
        left = self.seconds if self._due is None else self._due - self._clock.monotonic()
        return self._clock.now() + left

    def wait_for(self, table: Table, conditions: Conditions, to_remind: Collection[int]) -> None:
        """A new wait gets its whole time, from when it is shown. The same one keeps the time that it has."""
        self._reminder.member_ids, wait, seconds = to_remind, table.wait, _seconds_allowed(table, conditions)
        if wait != self._wait:
            self._wait, self.seconds, self._wait_began_at = wait, seconds, self._clock.monotonic()
            self._least_seconds = crowd.LEAST_SECONDS if table.is_crowd else 0
            self.pause()
        elif table.is_crowd and seconds != self.seconds:  # its time depends on whom it still waits for
            self.seconds = seconds
            if self.running:
                self._due = self.started_at + seconds
                self._alarm.set(max(self._due - self._clock.monotonic(), 0), self._on_expiry)

    def on_shown(self, wait: Wait, sent_at: float) -> None:
        """Start the clock, unless the frame was sent for an earlier wait, and so shows another deadline."""
        if self.running or wait != self._wait or sent_at < self._wait_began_at:
            return
        self.started_at = now = self._clock.monotonic()
        left = self.seconds - min(now - sent_at, _LAG_SECONDS)  # a slow edit costs no thinking time
        left = max(left, self._least_seconds)
        self._due = now + left
        self._alarm.set(left, self._on_expiry)
        self._reminder.set(self.seconds / 2)

    def pause(self) -> None:
        """Give the whole time again once a frame is shown. If none is for too long, call `on_unseen`."""
        if self.running or not self._alarm.is_set:
            self._alarm.set(PATIENCE_SECONDS, self._give_up)
        self._due = None
        self._reminder.cancel()

    def top_up(self, seconds: float) -> None:
        """Leave at least this long."""
        if self._due is not None and self._due < self._clock.monotonic() + seconds:
            self._due = self._clock.monotonic() + seconds
            self._alarm.set(seconds, self._on_expiry)

    def stop(self) -> None:
        self._wait = self._due = None
        self._alarm.cancel()
        self._reminder.cancel()

    def _give_up(self) -> None:
        self.pause()  # sets the alarm again, in case the table fails to close
        self._on_unseen()


def _seconds_allowed(table: Table, conditions: Conditions) -> int:
    timers = conditions.timers
    if conditions.solo and not (conditions.season_ending and table.deal):
        seconds = timers.idle_seconds
    elif table.deal:
        seconds = timers.offer_seconds if table.stage is Stage.OFFERS else timers.turn_seconds
    else:
        seconds = timers.bet_seconds if table.has_bets else timers.idle_seconds
    if not table.is_crowd:
        return seconds
    return max(seconds, crowd.LEAST_SECONDS) if crowd.waits_for_anybody(table) else crowd.LEAST_SECONDS
