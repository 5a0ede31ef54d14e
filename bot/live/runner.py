"""One table's runner: it takes commands one at a time, and owns the deadline. It never waits for Discord."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from bot.accounts import NO_SERVER
from bot.errors import AlreadyDoneError, StorageError
from bot.live import tables
from bot.live.chat import PendingReply
from bot.live.outages import Outages
from bot.live.publisher import Listener, Publisher
from bot.live.reminder import Reminder
from bot.live.seats import Place, Seats
from bot.live.store import TableStore
from bot.live.tables import StoredTable
from bot.live.transactions import LoadedTable
from bot.live.turn_clock import TurnClock
from bot.notices import Notice, RefusedError
from bot.rules.commands import Action
from bot.rules.options import MOST_IN_CROWD
from bot.runtime.clock import Alarm, Clock
from bot.runtime.tasks import Signal, Tasks
from bot.table import commands
from bot.table.change import Change, Conditions
from bot.table.playing import account_of
from bot.table.showing import own_view, table_view
from bot.table.snapshot import SnapshotError
from bot.table.state import DecisionId, Seat, Stage, Table
from bot.table.view import SeatView, TableView

T = TypeVar("T")
log = logging.getLogger(__name__)

MAILBOX_SIZE = 64
CROWD_MAILBOX_SIZE = 2 * MOST_IN_CROWD
CROWD_REFRESH_SECONDS = 1
RELOAD_SECONDS = 6
TOP_UP_SECONDS = 10


class StageChange(NamedTuple):
    before: Stage
    at: float
    """When the new stage was stored, and later when it was first shown."""
    shown: bool = False


class TableRunner:
    def __init__(
        self,
        store: TableStore,
        seats: Seats,
        outages: Outages,
        clock: Clock,
        tasks: Tasks,
        make_publisher: Callable[[StoredTable, Listener], Publisher],
        best_opening: Callable[[int, Table], Awaitable[Action]],
        double_tap_ms: int,
        loaded: LoadedTable,
    ) -> None:
        self.key = loaded.stored.key
        self.channel_id = loaded.stored.channel_id
        self.server_id = loaded.stored.server_id
        self.tournament_id = loaded.stored.tournament_id
        self.friendly = loaded.stored.friendly
        self.loaded = loaded
        self.double_tap_ms = double_tap_ms
        self.stage_change: StageChange | None = None
        self.publisher = make_publisher(loaded.stored, self)
        self.chips_moved: Signal[[int]] = Signal()
        self.has_closed: Signal[[]] = Signal()
        self.shown: Signal[[TableView]] = Signal()
        self._find_best_opening = best_opening
        self._best_opening: dict[int, Action | None] = {}
        """By the number of a crowd's latest round, the coach's first move in it, once that is known."""
        self._refresh_alarm = Alarm(clock)
        self._store, self._seats, self._outages, self._tasks = store, seats, outages, tasks
        self._mailbox: deque[tuple[Callable[[], Awaitable[Any]], asyncio.Future[Any]]] = deque()
        self._turn_clock = TurnClock(
            clock,
            Reminder(self.publisher.placement.channel, clock, tasks),
            on_expiry=lambda: tasks.spawn(self._on_deadline()),
            on_unseen=partial(self._enqueue_unawaited, self._give_up),
        )
        self._clock = clock
        self._wallets_stale = False
        self._in_doubt = self._resting = False
        self._reload_alarm = Alarm(clock)
        self._take_up(loaded)

    def __str__(self) -> str:
        return f"server={self.server_id} table={self.table.id} round={self.table.round}"

    @property
    def table(self) -> Table:
        return self.loaded.table

    @property
    def closed(self) -> bool:
        return self.table.closed

    @property
    def deadline(self) -> float:
        return self._turn_clock.deadline

    @property
    def paused(self) -> bool:
        return not self._turn_clock.running

    @property
    def view(self) -> TableView:
        best = self._best_opening.get(self.table.round if self.table.deal else self.table.round - 1)
        return table_view(self.table, self.loaded.accounts, self.conditions, best)

    @property
    def latest_view(self) -> TableView:
        """The last view that was made. It costs nothing, but a crowd's counts may be a second old."""
        return self.publisher.newest or self.view

    def own_view(self, member_id: int) -> SeatView | None:
        account = self.loaded.accounts.get(self.account_of(member_id))
        return own_view(self.table, account) if account else None

    @property
    def conditions(self) -> Conditions:
        return self._store.conditions(self.loaded)

    def is_host(self, member_id: int) -> bool:
        return bool(self.friendly) and self.table.host == self.account_of(member_id)

    def account_of(self, member_id: int) -> int:
        return account_of(self.loaded.accounts, member_id)

    def seat_of(self, member_id: int) -> Seat | None:
        return self.table.seat_of(self.account_of(member_id))

    async def submit(self, command: commands.Command, click: PendingReply | None = None) -> Change:
        """Returns once it is stored; `click` then carries its frame. Raises RefusedError or StorageError."""
        room = CROWD_MAILBOX_SIZE if self.table.is_crowd else MAILBOX_SIZE
        if isinstance(command, commands.Click) and len(self._mailbox) >= room:
            raise RefusedError("table_swamped")
        return await self._enqueue(partial(self._carry_out, command, click))

    def tell(self, command: commands.Command) -> None:
        """A command that nobody waits for."""
        self._enqueue_unawaited(partial(self._carry_out, command, None))

    def reload(self) -> None:
        """Take the table from the database again, and show it."""
        self._enqueue_unawaited(self._reload)

    def rest(self) -> bool:
        """Stop for good, and leave the table open in the database. False while a command is under way."""
        if self._mailbox:
            return False
        self._resting = True
        self._turn_clock.stop()
        self._reload_alarm.cancel()
        self._seats.update(self.loaded._replace(table=self.table._replace(seats=())), self._on_wallet_changed)
        return True

    def hurry(self) -> None:
        """Put a solo hand on the turn clock, since the whole server now waits for it."""
        if self.loaded.stored.owner_id and self.table.deal and not self.friendly:
            self._turn_clock.stop()
            self.refresh()

    def refresh(self, click: PendingReply | None = None) -> None:
        self._refresh_alarm.cancel()
        self.publisher.show(self._timed_view(), click)

    def _refresh_soon(self) -> None:
        """A crowd's view takes work for each player, so one view serves all the clicks of a second."""
        if not self._refresh_alarm.is_set:
            self._refresh_alarm.set(CROWD_REFRESH_SECONDS, self.refresh)

    async def repost(self, slash: PendingReply) -> None:
        await self.publisher.repost(self._timed_view(), slash)

    def on_shown(self, view: TableView, sent_at: float) -> None:
        change = self.stage_change
        if change and not change.shown and view.decision_id.stage is self.table.stage:
            self.stage_change = change._replace(at=self._clock.monotonic(), shown=True)
        if not (self._in_doubt or view.dealer_drawing):
            self._turn_clock.on_shown(view.wait, sent_at)
        self.shown.emit(view)

    def on_hidden(self, *, for_good: bool) -> None:
        if self.closed or self._resting:
            return
        self._turn_clock.pause()
        if for_good:
            self.tell(commands.Close(Notice.of("closed_channel_gone")))

    async def on_moved(self, message_id: int) -> None:
        if not self.closed:  # else the channel's row may be another table's by now
            with suppress(StorageError):  # after a restart, a click on the message gives its id again
                await self._store.set_message(self.key, message_id)

    def on_message_deleted(self) -> None:
        self.publisher.placement.message_id = None
        if self.table.stakes:  # an empty table idles out, even where some other bot deletes each new message
            self._turn_clock.pause()
        self.refresh()

    def _timed_view(self) -> TableView:
        table, conditions = self.table, self.conditions
        idle = conditions.solo or not (table.deal or table.has_bets)
        if table.closed or (idle and self.server_id == NO_SERVER):  # that one rests, where others would close
            self._turn_clock.stop()
        else:
            reminds = conditions.mention_turns and not table.is_crowd
            self._turn_clock.wait_for(table, conditions, self._deciding_members() if reminds else ())
        crowd_plays = table.is_crowd and table.stage is Stage.TURNS
        if crowd_plays and conditions.hints and table.round not in self._best_opening:
            self._best_opening = {table.round: None}
            self._tasks.spawn(self._ask_coach(table))
        return self.view

    async def _ask_coach(self, table: Table) -> None:
        with suppress(RefusedError):  # the coach is busy, so the result goes without its move
            best = await self._find_best_opening(self.server_id, table)
            if table.round in self._best_opening and not self.closed:
                self._best_opening[table.round] = best
                if self.table.decision_id != DecisionId(table.id, table.round, Stage.TURNS):
                    self._refresh_soon()  # the first step has closed already

    def _deciding_members(self) -> list[int]:
        if (deal := self.table.deal) is None:
            return []
        players = (self.loaded.accounts[deal.players[seat - 1]] for seat in deal.state.waiting_for)
        return [player.member_id for player in players if player.member_id]

    async def _on_deadline(self) -> None:
        # Asked outside the mailbox, so that a click which is still on its way gets in first.
        silent = await self._outages.is_silent(self.server_id)
        self._enqueue_unawaited(partial(self._time_up, silent=silent))

    async def _time_up(self, *, silent: bool) -> None:
        if not self._turn_clock.has_run_out:  # a click got in first: it moved the table on, or met a fault
            return
        self._turn_clock.pause()
        if self._outages.is_down(self.server_id):  # the registry shows the table again when Discord is back
            return
        if silent or self._outages.was_down(self.server_id, since=self._turn_clock.started_at):
            self.refresh()
        else:
            await self._carry_out(commands.TimeUp(self.table.wait), None)

    async def _give_up(self) -> None:
        if self.tournament_id and self._outages.is_down(self.server_id):  # an outage ends no tournament
            return
        if self.paused and not self.closed and self.server_id != NO_SERVER:
            log.warning("%s: out of sight for too long, so it is closing", self)
            await self._carry_out(commands.Close(Notice.of("closed_unseen")), None)

    def _enqueue_unawaited(self, job: Callable[[], Awaitable[object]]) -> None:
        async def quietly() -> None:
            # A refusal is expected here. A storage error has been logged, and a reload is scheduled.
            with suppress(RefusedError, StorageError):
                await self._enqueue(job)

        self._tasks.spawn(quietly())

    async def _enqueue(self, job: Callable[[], Awaitable[T]]) -> T:
        if self._tasks.closing:
            raise RefusedError("restarting")
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._mailbox.append((job, done))
        if len(self._mailbox) == 1:
            self._tasks.spawn(self._work())
        return await done

    async def _work(self) -> None:
        while self._mailbox:
            # The job stays in the mailbox while it runs, so that `_enqueue` starts no second worker.
            job, done = self._mailbox[0]
            with suppress(asyncio.InvalidStateError):  # whoever waited for the job was cancelled
                try:
                    result = await job()
                except Exception as error:
                    done.set_exception(error)
                else:
                    done.set_result(result)
            self._mailbox.popleft()

    async def _carry_out(self, command: commands.Command, click: PendingReply | None) -> Change:
        if self._in_doubt:
            await self._reload()
        before = self.table
        try:
            with self._reserving_seat(command):
                change = await self._commit(command)
        except RefusedError:
            if click and not self.closed and self.publisher.is_behind(click):
                self.refresh()
            raise
        if self.table.stage is not before.stage:
            self.stage_change = StageChange(before.stage, self._clock.monotonic())
        if isinstance(command, commands.Play) and before.plays_together:
            self._turn_clock.top_up(self._turn_clock.seconds if change.conditions.solo else TOP_UP_SECONDS)
        if self.closed:
            self.has_closed.emit()
        if self.loaded.patched_by and self.table.wait == before.wait:
            self._refresh_soon()
            if click:
                click.release()
        elif not isinstance(command, commands.AskHint) and (click or self.table != before):
            self.refresh(click)
        if change.movements:
            self.chips_moved.emit(self.server_id)
        return change

    def _reserving_seat(self, command: commands.Command) -> AbstractContextManager[None]:
        if self.tournament_id or not isinstance(command, commands.Bet | commands.Join | commands.StartAgain):
            return nullcontext()
        return self._seats.reserving(
            command.member, Place(self.channel_id, bool(self.loaded.stored.owner_id), self.friendly)
        )

    def _take_up(self, loaded: LoadedTable) -> None:
        self.loaded = loaded
        self._seats.update(loaded, self._on_wallet_changed)

    def _on_wallet_changed(self) -> None:
        if not self._wallets_stale:
            self._wallets_stale = True
            self._enqueue_unawaited(self._read_wallets)

    async def _read_wallets(self) -> None:
        """The table shows its players' wallets, and enables buttons by them."""
        self._wallets_stale = False
        if self.closed or self._in_doubt:  # the reload that ends a doubt reads the wallets too
            return
        try:
            accounts = await self._store.read_accounts(self.loaded)
        except StorageError as error:
            log.warning("%s: its wallets could not be read: %s", self, error)
            self._reload_alarm.set(RELOAD_SECONDS, self._on_wallet_changed)
            return
        if accounts != self.loaded.accounts:
            self._take_up(self.loaded._replace(accounts=accounts, patched_by=None))
            if not self.table.is_crowd:  # a crowd shows no wallets
                self.refresh()

    async def _commit(self, command: commands.Command) -> Change:
        try:
            loaded, change = await self._store.apply(self.loaded, command)
        except RefusedError:
            raise
        except AlreadyDoneError:
            raise RefusedError("click_counted") from None
        except tables.OvertakenError:
            log.warning("%s: another process has changed it", self)
            await self._reload()
            raise RefusedError("moved_on") from None
        except StorageError as error:
            self._doubt(error)
            raise
        except Exception:
            if isinstance(command, commands.TimeUp | commands.Close):  # else the stakes would never return
                log.exception("%s: cannot be played on", self)
                await self._write_off()
                raise RefusedError("table_closed") from None
            raise
        self._take_up(loaded)
        return change

    def _doubt(self, error: StorageError) -> None:
        """A failed commit may have gone through all the same, so memory is not trusted until a reload."""
        if not self._in_doubt:
            log.warning("%s: the database failed, so the clock is paused: %s", self, error)
        self._in_doubt = True
        self._turn_clock.pause()
        self._reload_alarm.set(RELOAD_SECONDS, self.reload)

    async def _reload(self) -> None:
        if self.closed:
            return
        try:
            loaded = await self._store.read_again(self.key)
        except SnapshotError as error:
            log.error("%s: its snapshot cannot be read: %s", self, error)
            await self._write_off()
            return
        except StorageError as error:
            self._doubt(error)
            raise
        self._in_doubt = False
        self._reload_alarm.cancel()
        if loaded is None:
            self._close_in_memory(Notice.of("closed_elsewhere"))
        else:
            self._take_up(loaded)
            self.refresh()
        self.chips_moved.emit(self.server_id)

    async def _write_off(self) -> None:
        try:
            await self._store.write_off(self.key)
        except StorageError as error:
            self._doubt(error)
            raise
        log.error("%s: voided, and its stakes returned", self)
        self._close_in_memory(Notice.of("closed_void"))
        self.chips_moved.emit(self.server_id)

    def _close_in_memory(self, note: Notice) -> None:
        closed = self.table._replace(closed=True, deal=None, last=None, seats=(), note=note)
        self._take_up(self.loaded._replace(table=closed, patched_by=None))
        self.has_closed.emit()
        self.refresh()
