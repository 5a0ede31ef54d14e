"""Which of a table's views is to be shown next."""

from collections.abc import Callable

from bot.runtime.clock import Clock
from bot.table.state import Stage
from bot.table.view import TableView

MOST_BEATS = 3
_CROWD_SECONDS = 1
"""From the end of one edit of a crowd's message to the start of the next."""
_LAST_MOVES_SECONDS = 1.5


class FrameQueue:
    """A newer view replaces an older one that has not been shown, unless the older has a round's result."""

    def __init__(self, clock: Clock, beat_seconds: float) -> None:
        self.newest: TableView | None = None
        self.shown: TableView | None = None
        """None while it is unknown what the table's message shows."""
        self._clock, self._beat_seconds = clock, beat_seconds
        self._results: list[TableView] = []
        self._last_result_shown = 0
        self._beats: list[TableView] = []
        """The views in which the dealer draws, which lead up to the newest."""
        self._next_beat_at = 0.0
        self._crowd_rests_until = self._last_moves_until = 0.0

    def add(self, view: TableView) -> None:
        older, self.newest, self._beats = self.newest, view, []
        if older and _is_about_to_close(older, view):
            self._last_moves_until = self._clock.monotonic() + _LAST_MOVES_SECONDS
        elif not (older and older.wait == view.wait):
            self._last_moves_until = 0.0
        if older is None or older.result == view.result:
            return
        if older.result:
            self._results.append(older)
        if view.result and view.decision_id.stage is Stage.BETS and self._beat_seconds:
            self._beats, self._next_beat_at = view.beats(MOST_BEATS, older), self._clock.monotonic()

    def seconds_to_wait(self) -> float:
        """A crowd's message is edited once a second at most, and a count must not delay the new cards."""
        return max(self._crowd_rests_until, self._last_moves_until) - self._clock.monotonic()

    def next(self, *, hurried: Callable[[], bool], again: bool) -> TableView | None:
        """`hurried` skips the beats. `again` gives the newest view even if it has been shown."""
        self._results = [view for view in self._results if (view.result or 0) > self._last_result_shown]
        if self._results:
            return self._results[0]
        if self._beats and (
            hurried() or self._clock.monotonic() - self._next_beat_at > self._beat_seconds / 8
        ):
            self._beats.clear()
        if self._beats:
            return self._beats.pop(0)
        return self.newest if again or self.newest is not self.shown else None

    def must_show(self, view: TableView) -> bool:
        return view in self._results

    def on_shown(self, view: TableView) -> None:
        self.shown, self._last_result_shown = view, view.result or self._last_result_shown
        if view.crowd:
            self._crowd_rests_until = self._clock.monotonic() + _CROWD_SECONDS

    def on_beat_shown(self) -> float:
        """Returns the seconds until the next frame is due."""
        self._next_beat_at += self._beat_seconds
        return max(self._next_beat_at - self._clock.monotonic(), 0)

    def on_failed(self) -> None:
        self.shown, self._beats = None, []

    def clear(self) -> None:
        self.newest, self._results = None, []


def _is_about_to_close(older: TableView, view: TableView) -> bool:
    """Whether a crowd's step will be over by its next view or so, at the rate that moves are coming."""
    if not (older.crowd and view.crowd and older.wait == view.wait):
        return False
    return 0 < view.crowd.waiting <= (older.crowd.waiting - view.crowd.waiting) * _LAST_MOVES_SECONDS
