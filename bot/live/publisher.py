"""Shows a table's newest view, one request at a time, so that an old frame never replaces a newer one."""

import asyncio
import logging
from typing import Protocol

from bot.live.chat import CannotShowError, ChannelGoneError, Chat, Frame, NoTokenError, PendingReply
from bot.live.frames import FrameQueue
from bot.live.painter import Painter
from bot.live.pictures import TablePictures
from bot.live.placement import Placement
from bot.live.tables import StoredTable
from bot.runtime.clock import Alarm, Clock
from bot.runtime.tasks import Tasks
from bot.table.view import TableView

log = logging.getLogger(__name__)

_RETRY_SECONDS = (6, 12, 24, 48, 60)  # too many refused requests get the host's address banned
_TRIES_WHEN_CLOSED = 10
_CLOCK_STEP_SECONDS = 0.001  # an alarm may ring this much early


class Listener(Protocol):
    """Whoever runs the table, as its publisher needs them."""

    @property
    def deadline(self) -> float: ...

    @property
    def closed(self) -> bool: ...

    def on_shown(self, view: TableView, sent_at: float) -> None: ...

    def on_hidden(self, *, for_good: bool) -> None: ...

    async def on_moved(self, message_id: int) -> None: ...


class Publisher:
    def __init__(
        self,
        chat: Chat,
        painter: Painter,
        clock: Clock,
        tasks: Tasks,
        beat_seconds: float,
        stored: StoredTable,
        listener: Listener,
    ) -> None:
        self.placement = Placement(chat, clock, tasks, stored, listener.on_moved, self._move_if_buried)
        self._frames = FrameQueue(clock, beat_seconds)
        self._pictures = TablePictures(painter, stored.server_id, self._show_late_picture)
        self._picture_is_late = False
        self._chat, self._painter, self._clock, self._tasks = chat, painter, clock, tasks
        self._listener, self._server_id = listener, stored.server_id
        self._click: PendingReply | None = None
        self._repost: tuple[PendingReply, asyncio.Future[None]] | None = None
        self._failures = 0
        self._resting_until = 0.0
        self._hold = Alarm(clock)
        self._sending = False

    @property
    def message_id(self) -> int | None:
        return self.placement.message_id

    @property
    def newest(self) -> TableView | None:
        return self._frames.newest

    def show(self, view: TableView, click: PendingReply | None = None) -> None:
        self._frames.add(view)
        if click:
            self._follow(click)
            if self._click:
                self._click.release()
            self._click = click
        if click or self._clock.monotonic() >= self._resting_until:
            self._wake()

    async def repost(self, view: TableView, slash: PendingReply) -> None:
        """Answer a slash command with the table, in a new message. Raises CannotShowError."""
        if self._repost:  # one new message answers both commands
            earlier, posted = self._repost
            earlier.release()
        else:
            posted = asyncio.get_running_loop().create_future()
        self._repost = (slash, posted)
        self.show(view)
        self._wake()
        await asyncio.shield(posted)

    def is_behind(self, refused: PendingReply) -> bool:
        """Whether that click may have come from an old frame, which a restart or a failure left on show."""
        self._follow(refused)
        return self._frames.shown is None and not self._sending

    def _follow(self, click: PendingReply) -> None:
        if not self._sending and self.placement.follow(click):
            self._frames.shown = None

    @property
    def _should_move(self) -> bool:
        """An idle table stays where it is, or it would keep interrupting the conversation."""
        newest = self._frames.newest
        return bool(self.placement.buried and self._frames.shown and newest and newest.in_play)

    def _move_if_buried(self) -> None:
        if self._should_move and not self._hold.is_set:
            self._wake()

    def _show_late_picture(self) -> None:
        self._picture_is_late = True
        if not self._hold.is_set:
            self._wake()

    def _wake(self) -> None:
        self._hold.cancel()
        if not self._sending:
            self._sending = True
            self._tasks.spawn(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while not self._hold.is_set:
                if (seconds := self._frames.seconds_to_wait()) > _CLOCK_STEP_SECONDS and not self._repost:
                    self._hold.set(seconds, self._wake)
                elif view := self._next_view():
                    await self._publish(view)
                else:
                    break
        finally:
            self._sending = False

    def _next_view(self) -> TableView | None:
        again = bool(self._repost) or self._should_move or self._picture_is_late
        self._picture_is_late = False
        return self._frames.next(hurried=self._is_hurried, again=again)

    def _is_hurried(self) -> bool:
        return bool(self._repost) or self._painter.overloaded_for(self._server_id) or self._chat.crowded

    async def _publish(self, view: TableView) -> None:
        frames, channel, newest = self._frames, self.placement.channel, self._frames.newest
        language = channel.language(self._repost[0] if self._repost else self._click)
        picture = await self._pictures.picture(view, language) if channel.takes_pictures else None
        if frames.newest is not newest and not frames.must_show(view):  # a newer view came during the drawing
            return
        frame = Frame(view._replace(deadline=self._listener.deadline), picture, language)
        click, self._click = self._click, None
        repost, self._repost = self._repost, None
        sent_at = self._clock.monotonic()
        try:
            if repost:
                await self.placement.post(frame, click, repost[0])
            else:
                await self.placement.send(frame, click, frames.shown)
        except Exception as error:
            failure = self._failed(error)
            if repost:
                repost[1].set_exception(failure)
        else:
            self._failures, self._resting_until = 0, 0.0
            if not view.dealer_drawing:
                frames.on_shown(view)
            elif frames.newest is newest:
                self._hold.set(frames.on_beat_shown(), self._wake)
            self._listener.on_shown(view, sent_at)
            if repost:
                repost[1].set_result(None)
        finally:
            if click:
                click.release()

    def _failed(self, error: Exception) -> CannotShowError:
        if not isinstance(error, CannotShowError):
            log.error("%s: showing the table failed", self._listener, exc_info=error)
            error = CannotShowError("cannot_show_bug")
        elif not (self._failures or isinstance(error, NoTokenError)):
            log.warning("%s: cannot be shown, so its clock is paused: %s", self._listener, error)
        self._failures += 1
        self._resting_until = self._clock.monotonic() + _RETRY_SECONDS[0]
        self._frames.on_failed()
        hopeless = isinstance(error, ChannelGoneError)
        if self._repost or self._click:
            pass  # a waiting interaction is another route to the message, so it is tried at once
        elif isinstance(error, NoTokenError) or (
            self._listener.closed and (hopeless or self._failures >= _TRIES_WHEN_CLOSED)
        ):
            self._frames.clear()
        else:
            self._hold.set(_RETRY_SECONDS[min(self._failures, len(_RETRY_SECONDS)) - 1], self._wake)
        self._listener.on_hidden(for_good=hopeless)
        return error
