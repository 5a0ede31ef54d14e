"""Shows a table's newest view, one request at a time, so an old frame never lands on a new one."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.casino.clock import Alarm
from bot.casino.venue import Caller, CannotShowError, ChannelGoneError, Frame, MessageGoneError
from bot.storage import tables
from bot.storage.database import StorageError
from bot.view.table import Stage, TableView

if TYPE_CHECKING:
    from bot.casino.casino import Casino
    from bot.casino.floor.loop import TableLoop

log = logging.getLogger(__name__)

BURIED_UNDER = 5
MOST_BEATS = 3
_RETRY_SECONDS = (6, 12, 24, 48, 60)  # sparing: too many refused requests get the host's address banned
_TRIES_WHEN_CLOSED = 10


class Publisher:
    def __init__(self, casino: Casino, loop: TableLoop, message_id: int | None) -> None:
        self.message_id = message_id
        self._casino = casino
        self._loop = loop
        self._screen = casino.venue.screen(loop.channel_id)
        self._newest: TableView | None = None
        self._shown: TableView | None = None
        self._results: list[TableView] = []
        """Results that play moved past before they were shown. They are never skipped."""
        self._result_shown = 0
        self._beats: list[TableView] = []
        self._next_beat_at = 0.0
        self._click: Caller | None = None
        self._summons: tuple[Caller, asyncio.Future[None]] | None = None
        self._messages_below = 0
        self._failures = 0
        self._resting_until = 0.0
        self._hold = Alarm(casino.clock)
        self._sending = False

    def show(self, view: TableView, click: Caller | None = None) -> None:
        older, self._newest = self._newest, view
        new_result = older is not None and older.result != view.result
        if older and older.result and new_result:
            self._results.append(older)
        just_ended = new_result and view.result and view.ticket.stage is Stage.BETS
        paced = just_ended and self._casino.setup.beat_seconds
        self._beats = view.beats(MOST_BEATS, older) if older and paced else []
        self._next_beat_at = self._casino.clock.now()
        if click:
            self._follow(click)
            if self._click:
                self._click.release()
            self._click = click
        if click or self._casino.clock.now() >= self._resting_until:
            self._wake()

    async def summon(self, view: TableView, command: Caller) -> None:
        """Answer a slash command with the table, in a new message. Raises CannotShowError."""
        if self._summons:  # one message does for both
            earlier, posted = self._summons
            earlier.release()
        else:
            posted = asyncio.get_running_loop().create_future()
        self._summons = (command, posted)
        self.show(view)
        self._wake()
        await asyncio.shield(posted)

    def note_message(self, message_id: int) -> None:
        if self.message_id and message_id > self.message_id:
            self._messages_below += 1

    def is_behind(self, refused: Caller) -> bool:
        """Whether that click may have come from a frame which a restart or a failure left standing."""
        self._follow(refused)
        return self._shown is None and not self._sending

    def _follow(self, click: Caller) -> None:
        """A message newer than ours was posted just before a crash, or Discord's reply was lost."""
        clicked = click.message_id or 0
        if clicked > (self.message_id or 0) and not self._sending:
            self._casino.spawn(self._move_to(clicked, self.message_id))
            self.message_id, self._shown = clicked, None

    def _wake(self) -> None:
        self._hold.cancel()
        if not self._sending:
            self._sending = True
            self._casino.spawn(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while not self._hold.is_set and (view := self._next_view()):
                await self._publish(view)
        finally:
            self._sending = False

    def _next_view(self) -> TableView | None:
        self._results = [view for view in self._results if (view.result or 0) > self._result_shown]
        if self._results:
            return self._results[0]
        late = self._casino.clock.now() - self._next_beat_at > self._casino.setup.beat_seconds / 8
        if late or self._summons or self._casino.busy:
            self._beats.clear()
        if self._beats:
            return self._beats.pop(0)
        return self._newest if self._newest is not self._shown or self._summons else None

    async def _publish(self, view: TableView) -> None:
        newest = self._newest
        picture = await self._casino.painter.paint(view) if self._screen.takes_pictures else None
        if self._newest is not newest and view not in self._results:  # overtaken during the painting
            return
        frame = Frame(replace(view, deadline=self._loop.deadline), picture)
        click, self._click = self._click, None
        summons, self._summons = self._summons, None
        try:
            await self._send(frame, click, summons[0] if summons else None)
        except Exception as error:
            failure = self._failed(error)
            if summons:
                summons[1].set_exception(failure)
        else:
            self._succeeded(view, frame, overtaken=self._newest is not newest)
            if summons:
                summons[1].set_result(None)
        finally:
            if click:
                click.release()

    async def _send(self, frame: Frame, click: Caller | None, command: Caller | None) -> None:
        closed = frame.view.ticket.stage is Stage.CLOSED
        if self.message_id and not command and not self._wants_new_message(frame.view):
            with suppress(MessageGoneError):
                on_it = click is not None and click.message_id == self.message_id
                return await self._screen.edit(self.message_id, frame, click if on_it else None)
        if command or not closed:
            if click:
                click.release()
            old = self.message_id
            self.message_id = await self._screen.post(frame, command)
            self._messages_below = 0
            self._casino.spawn(self._move_to(self.message_id, old))
        return None

    def _wants_new_message(self, view: TableView) -> bool:
        """A buried table moves between rounds, or at the deal: never under a player's thumb."""
        if self._messages_below < BURIED_UNDER or self._shown is None or view.dealer_drawing:
            return False
        before, after = self._shown.ticket, view.ticket
        dealt = before.stage is Stage.BETS and after.stage is not Stage.BETS
        return after.stage is not Stage.CLOSED and (dealt or after.round != before.round)

    async def _move_to(self, message_id: int, old: int | None) -> None:
        if not self._loop.closed:  # else the channel's row may be another table's by now
            with suppress(StorageError):  # after a restart, a click on it tells us again
                await self._casino.db.write(tables.set_message, self._loop.channel_id, message_id)
        if old and old != message_id:
            with suppress(CannotShowError):  # its buttons still work, or say that they are old
                await self._screen.remove(old)

    def _succeeded(self, view: TableView, frame: Frame, *, overtaken: bool) -> None:
        self._failures, self._resting_until = 0, 0.0
        if not view.dealer_drawing:
            self._shown = view
            self._result_shown = view.result or self._result_shown
            self._loop.on_shown(frame.view)
        elif not overtaken:
            self._next_beat_at += self._casino.setup.beat_seconds
            self._hold.set(max(self._next_beat_at - self._casino.clock.now(), 0), self._wake)

    def _failed(self, error: Exception) -> CannotShowError:
        if not isinstance(error, CannotShowError):
            log.error("%s: showing the table failed", self._loop, exc_info=error)
            error = CannotShowError("Something went wrong while showing the table.")
        elif not self._failures:
            log.warning("%s: cannot be shown, so its clock is paused: %s", self._loop, error)
        self._failures += 1
        self._resting_until = self._casino.clock.now() + _RETRY_SECONDS[0]
        self._beats.clear()
        self._shown = None
        hopeless = isinstance(error, ChannelGoneError)
        if self._summons or self._click:
            pass  # somebody waits, with a route of their own: try that at once
        elif self._loop.closed and (hopeless or self._failures >= _TRIES_WHEN_CLOSED):
            self._newest, self._results = None, []
        else:
            self._hold.set(_RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS)) - 1], self._wake)
        self._loop.on_hidden(for_good=hopeless)
        return error
