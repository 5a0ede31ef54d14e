"""The casino: what its use cases share, and its start and end."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from bot.casino import seasons
from bot.casino.clock import Clock
from bot.casino.coaching import Coach
from bot.casino.floor.outages import Outages
from bot.casino.floor.painter import Painter
from bot.casino.floor.registry import Floor
from bot.casino.grader import Grader
from bot.casino.house import House
from bot.casino.housekeeping import Housekeeper
from bot.casino.houses import Houses
from bot.casino.metrics import Metrics
from bot.casino.moving import Previews
from bot.casino.throttle import Throttle
from bot.casino.venue import Venue
from bot.casino.workers import Worker
from bot.fairness.seal import SECRET_BYTES
from bot.storage.database import Database
from bot.storage.shards import EVERY_SERVER, Shards

log = logging.getLogger(__name__)

_CLOSING_SECONDS = 5


@dataclass(frozen=True)
class Setup:
    """How this process runs. The defaults are for Discord; the demo and the tests change some."""

    shards: Shards = EVERY_SERVER
    keep_days: int = 90
    backups_kept: int = 7
    beat_seconds: float = 0.8
    grade_after_seconds: float = 10
    throttle: bool = True
    worker_processes: bool = True
    random_bytes: Callable[[int], bytes] = secrets.token_bytes


class Casino:
    def __init__(self, db: Database, clock: Clock, setup: Setup) -> None:
        self.db = db
        self.clock = clock
        self.setup = setup
        self.closing = False
        self.venue: Venue
        self.houses = Houses(self)
        self.metrics = Metrics()
        self.outages = Outages(clock)
        self.painter = Painter(clock, self.metrics, process=setup.worker_processes)
        self.back_office = Worker(process=setup.worker_processes)
        """For slow jobs that no turn waits on: edges, charts, grading, files."""
        self.coach = Coach(self)
        self.grader = Grader(self)
        self.throttle = Throttle(clock, enabled=setup.throttle)
        self.previews = Previews(clock)
        self.floor = Floor(self)
        self.housekeeper = Housekeeper(self)
        self.metrics.open_tables.set_function(lambda: len(self.floor))
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def busy(self) -> bool:
        return self.painter.overloaded or self.venue.crowded

    def house(self, server_id: int) -> House:
        return self.houses[server_id]

    def new_secret(self) -> bytes:
        return self.setup.random_bytes(SECRET_BYTES)

    async def start(self, venue: Venue) -> None:
        self.venue = venue
        if self.setup.worker_processes:
            self.spawn(self.painter.warm_up())
        await self.houses.load()
        await self.floor.load()
        self.grader.nudge()
        if self.setup.shards.leads:
            self.housekeeper.start()

    def on_connected(self) -> None:
        """Discord can be reached, for the first time or again."""
        self.floor.wake_paused()
        for server_id in self.houses:
            self.on_chips_moved(server_id)

    def on_chips_moved(self, server_id: int) -> None:
        self.grader.nudge()
        if self.house(server_id).season_ending_in is not None:
            self.spawn(seasons.finish_when_quiet(self, server_id))

    def spawn(self, job: Coroutine[Any, Any, None]) -> None:
        """Run `job` by itself. Its failure is logged, and touches nothing else."""
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    async def close(self) -> None:
        """Let the moves and frames under way land. Open rounds stay open, for the next start."""
        self.closing = True
        self.clock.stop()
        try:
            async with asyncio.timeout(_CLOSING_SECONDS):
                while self._tasks:
                    await asyncio.wait(self._tasks)
        except TimeoutError:
            for task in self._tasks:
                task.cancel()
        for worker in (self.painter, self.coach, self.back_office):
            worker.close()

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("A background job failed", exc_info=task.exception())
