"""One table's loop: it takes orders one at a time, and owns the deadline. It never waits for Discord."""

from __future__ import annotations

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from bot.casino.clock import MINUTE, Alarm
from bot.casino.errors import RefusedError, short_of_chips
from bot.casino.floor import books
from bot.casino.floor.countdown import Countdown
from bot.casino.floor.publisher import Publisher
from bot.casino.table import orders
from bot.casino.table.change import Change
from bot.casino.table.showing import table_view
from bot.casino.table.snapshot import SnapshotError
from bot.casino.table.state import Table
from bot.casino.venue import Caller
from bot.storage import tables
from bot.storage.database import AlreadyDoneError, Connection, StorageError
from bot.storage.ledger import ShortOfChipsError
from bot.view.table import Stage, TableView

if TYPE_CHECKING:
    from bot.casino.casino import Casino

T = TypeVar("T")
log = logging.getLogger(__name__)

MAILBOX_SIZE = 64
RELOAD_SECONDS = 6
OUT_OF_SIGHT = "The table closed because it could not be shown for 10 minutes."


class TableLoop:
    def __init__(self, casino: Casino, kept: books.Kept) -> None:
        self.channel_id = kept.stored.channel_id
        self.server_id = kept.stored.server_id
        self.kept = kept
        self.publisher = Publisher(casino, self, kept.stored.message_id)
        self._casino = casino
        self._mailbox: deque[tuple[Callable[[], Awaitable[Any]], asyncio.Future[Any]]] = deque()
        self._countdown = Countdown(
            casino.clock, partial(self._in_turn, self._time_up), partial(self._in_turn, self._give_up)
        )
        self._timed: object = None
        self._in_doubt = False
        self._reload_alarm = Alarm(casino.clock)

    def __str__(self) -> str:
        return f"server={self.server_id} table={self.table.id} round={self.table.round}"

    @property
    def table(self) -> Table:
        return self.kept.table

    @property
    def closed(self) -> bool:
        return self.table.closed

    @property
    def deadline(self) -> float:
        return self._countdown.deadline

    @property
    def paused(self) -> bool:
        return not self._countdown.running

    async def submit(self, order: orders.Order, click: Caller | None = None) -> Change:
        """Returns once it is stored; `click` then carries its frame. Raises RefusedError or StorageError."""
        if isinstance(order, orders.Click) and len(self._mailbox) >= MAILBOX_SIZE:
            raise RefusedError("This table is swamped with clicks. Try again in a moment.")
        return await self._enqueue(partial(self._carry_out, order, click))

    def tell(self, order: orders.Order) -> None:
        """An order that nobody waits for."""
        self._in_turn(partial(self._carry_out, order, None))

    def reload(self) -> None:
        """Take the table from the database again, and show it."""
        self._in_turn(self._reload)

    def refresh(self, click: Caller | None = None) -> None:
        self.publisher.show(self._timed_view(), click)

    async def summon(self, command: Caller) -> None:
        await self.publisher.summon(self._timed_view(), command)

    def on_shown(self, view: TableView) -> None:
        if view.wait == self.table.wait and view.deadline and not self.closed and not self._in_doubt:
            self._countdown.start(view.deadline)

    def on_hidden(self, *, for_good: bool) -> None:
        if self.closed:
            return
        self._countdown.pause()
        if for_good:
            self.tell(orders.Close("The table's channel is gone."))

    def on_message_deleted(self) -> None:
        self.publisher.message_id = None
        if self.table.stakes:  # an empty table idles out, even where some other bot deletes each new message
            self._countdown.pause()
        self.refresh()

    def _timed_view(self) -> TableView:
        table, house = self.table, self._casino.house(self.server_id)
        if table.closed:
            self._countdown.stop()
        elif table.wait != self._timed:
            self._timed = table.wait
            between_rounds = house.bet_seconds if table.bettors else house.idle_minutes * MINUTE
            in_round = {Stage.OFFERS: house.offer_seconds, Stage.TURNS: house.turn_seconds}
            self._countdown.reset(in_round.get(table.ticket.stage, between_rounds))
        return table_view(table, self.kept.accounts, house)

    async def _time_up(self) -> None:
        if not self._countdown.has_run_out:  # a click got in first: it moved the table on, or met a fault
            return
        self._countdown.pause()
        outages = self._casino.outages
        if outages.is_down(self.server_id):  # the floor wakes it when Discord is back
            return
        if outages.was_down(self.server_id, since=self._countdown.started_at):
            self.refresh()
        else:
            await self._carry_out(orders.TimeUp(self.table.wait), None)

    async def _give_up(self) -> None:
        if self.paused and not self.closed:
            log.warning("%s: out of sight for too long, so it is closing", self)
            await self._carry_out(orders.Close(OUT_OF_SIGHT), None)

    def _in_turn(self, job: Callable[[], Awaitable[object]]) -> None:
        async def quietly() -> None:
            # The first is no fault. The second is logged, and the reload that follows starts the clock again.
            with suppress(RefusedError, StorageError):
                await self._enqueue(job)

        self._casino.spawn(quietly())

    async def _enqueue(self, job: Callable[[], Awaitable[T]]) -> T:
        if self._casino.closing:
            raise RefusedError("Cutcard is restarting. Your hand is safe: try again in a moment.")
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._mailbox.append((job, done))
        if len(self._mailbox) == 1:
            self._casino.spawn(self._work())
        return await asyncio.shield(done)

    async def _work(self) -> None:
        while self._mailbox:
            # It stays in the box, which is how `_enqueue` knows that we are at work.
            job, done = self._mailbox[0]
            try:
                done.set_result(await job())
            except Exception as error:
                done.set_exception(error)
            self._mailbox.popleft()

    async def _carry_out(self, order: orders.Order, click: Caller | None) -> Change:
        if self._in_doubt:
            await self._reload()
        before = self.table
        try:
            change = await self._commit(order)
        except RefusedError:
            if click and not self.closed and self.publisher.is_behind(click):
                self.refresh()
            raise
        if self.closed:
            self._casino.floor.forget(self)
        if not isinstance(order, orders.Hint) and (click or self.table != before):
            self.refresh(click)
        if change.movements:
            self._casino.on_chips_moved(self.server_id)
        return change

    async def _commit(self, order: orders.Order) -> Change:
        casino = self._casino
        house, secret, now = casino.house(self.server_id), casino.new_secret(), casino.clock.seconds()
        try:
            with casino.metrics.commit_seconds.time():
                self.kept, change = await casino.db.write(books.apply, self.kept, order, house, secret, now)
        except RefusedError:
            raise
        except ShortOfChipsError as error:
            raise short_of_chips(error) from None
        except AlreadyDoneError:
            raise RefusedError("That click was already counted.") from None
        except tables.OvertakenError:
            log.warning("%s: another process has changed it", self)
            await self._reload()
            raise RefusedError("The table moved on before your click, so nothing changed.") from None
        except StorageError as error:
            self._doubt(error)
            raise
        except Exception:
            if isinstance(order, orders.TimeUp | orders.Close):  # it would hold its stakes for ever
                log.exception("%s: cannot be played on", self)
                await self._write_off()
                raise RefusedError(orders.CLOSED) from None
            raise
        return change

    def _doubt(self, error: StorageError) -> None:
        """A failed commit may have gone through all the same, so memory is not trusted until a reload."""
        if not self._in_doubt:
            log.warning("%s: the database failed, so the clock is paused: %s", self, error)
        self._in_doubt = True
        self._countdown.pause()
        self._reload_alarm.set(RELOAD_SECONDS, self.reload)

    async def _reload(self) -> None:
        if self.closed:
            return
        try:
            kept = await self._casino.db.write(_read_again, self.channel_id)
        except SnapshotError as error:
            log.error("%s: its snapshot cannot be read: %s", self, error)
            await self._write_off()
            return
        except StorageError as error:
            self._doubt(error)
            raise
        self._in_doubt = False
        self._reload_alarm.cancel()
        if kept is None:
            self._close_in_memory("The table has closed.")
        else:
            self.kept = kept
            self.refresh()
        self._casino.on_chips_moved(self.server_id)

    async def _write_off(self) -> None:
        try:
            await self._casino.db.write(books.write_off, self.channel_id, self._casino.clock.seconds())
        except StorageError as error:
            self._doubt(error)
            raise
        log.error("%s: voided, and its stakes returned", self)
        self._close_in_memory("Something went wrong, so this round is void and its stakes are returned.")
        self._casino.on_chips_moved(self.server_id)

    def _close_in_memory(self, note: str) -> None:
        self.kept = self.kept._replace(
            table=self.table._replace(closed=True, deal=None, last=None, seats=(), note=note)
        )
        self._casino.floor.forget(self)
        self.refresh()


async def _read_again(db: Connection, channel_id: int) -> books.Kept | None:
    stored = await tables.lock(db, channel_id)
    return await books.read(db, stored) if stored and stored.snapshot is not None else None
