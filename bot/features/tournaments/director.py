"""Starts, ends and pays tournaments on time. It works from the database, so a crash loses nothing."""

from contextlib import suppress

from bot.casino.settings import ChannelRef
from bot.errors import StorageError
from bot.features.core import Core, UseCases
from bot.features.tournaments import entrants, steps, tournaments
from bot.features.tournaments.downtime import Downtime, seconds_to_check
from bot.features.tournaments.tournaments import State, Tournament
from bot.live import tables, transactions
from bot.live.runner import TableRunner
from bot.notices import Notice, RefusedError
from bot.runtime.clock import HOUR
from bot.runtime.scheduler import RETRY_SECONDS, Scheduler
from bot.table import commands


class Director(UseCases):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.win_hooks: list[steps.WinHook] = []
        self._scheduler = Scheduler(core.clock, core.tasks, self._advance)
        self._downtime = Downtime(core)
        core.tables.channel_deleted.connect(self.nudge)
        core.tables.closed.connect(self._on_table_closed)
        core.outages.ended.connect(Scheduler(core.clock, core.tasks, self._nudge_all).run_soon)

    def nudge(self, server_id: int) -> None:
        self._scheduler.run_soon(server_id)

    async def _nudge_all(self) -> None:
        for server_id in await self._db.read(tournaments.servers_with_unfinished, self._core.setup.shards):
            self.nudge(server_id)

    def _on_table_closed(self, runner: TableRunner) -> None:
        if runner.tournament_id and not runner.loaded.stored.owner_id:
            self.nudge(runner.server_id)

    async def _advance(self, server_id: int) -> float | None:
        """Do whatever is due for the server's tournaments. Returns the seconds until the next check."""
        if self._core.outages.is_down(server_id):  # nobody could play, or be told
            return None
        try:
            while True:
                found = await self._db.read(tournaments.unfinished, server_id)
                if not found:
                    return None
                if not await self._downtime.check(server_id, found):
                    return RETRY_SECONDS
                found = await self._db.read(tournaments.unfinished, server_id)  # with any lost time added
                if not any([await self._step(each) for each in found]):
                    break
        except RefusedError:  # a table has just closed, or an admin has just ended the tournament
            return 1
        except StorageError:
            self._downtime.note_failure(server_id)
            raise
        if any(each.state in {State.CLOSING, State.PAYING} for each in found):
            self._core.jobs.resume(server_id)
            return RETRY_SECONDS
        now = self._clock.now()
        waits = [each.due_at - now for each in found if each.due_at]
        waits += [seconds_to_check(each, now) for each in found if each.state is State.RUNNING]
        return max(min([HOUR, *waits]), 0.01)  # hourly at least, since the wall clock can step

    async def _step(self, tournament: Tournament) -> bool:
        """Take the tournament's next step, if one is due. Returns whether its state changed."""
        settings, now = self._settings[tournament.server_id], self._clock.seconds()
        due = tournament.is_due(now)
        if not tournament.outcome and await self._core.chat.has_channel(tournament.channel_id) is False:
            await self._db.write(steps.close, tournament, "cancelled")
        elif tournament.state is State.WAITING and due:
            await self._db.write(steps.start, tournament, settings, now)
        elif tournament.state is State.RUNNING and (
            due or (tournament.live and not await self._seat(tournament))
        ):
            await self._db.write(steps.close, tournament)
        elif tournament.state is State.CLOSING:
            await self._close_tables(tournament)
            if tournament.outcome is None:  # those who turn out to have left the server win nothing
                await self._core.presence.top(entrants.board(tournament.id, now), tournament.server_id)
            return await self._db.write(steps.settle, tournament, settings, self.win_hooks, now)
        else:
            return False
        return True

    async def _seat(self, tournament: Tournament) -> bool:
        """Open a live tournament's table, if it is not open. False if the table has closed."""
        if self._core.tables.at(tournament.channel_id, tournament=True):
            return True
        stored = await self._db.read(tables.of_tournament, tournament.id)
        if stored and stored[0].snapshot is None:
            return False
        where = ChannelRef(tournament.channel_id, tournament.parent_id)
        runner, _ = await self._core.tables.open(tournament.server_id, where, None, tournament.id)
        runner.refresh()
        return True

    async def _close_tables(self, tournament: Tournament) -> None:
        """They close one at a time, so that moves at other tables are not held up."""
        for runner in self._core.tables.in_server(tournament.server_id):
            if runner.tournament_id == tournament.id:
                with suppress(RefusedError):
                    await runner.submit(commands.Close(Notice.of("tournament_over")))
        # A table with no runner was opened by a commit in doubt, or only just now. It has no bets.
        for stored in await self._db.read(tables.of_tournament, tournament.id, only_open=True):
            await self._db.write(transactions.write_off, stored.key, self._clock.seconds())
