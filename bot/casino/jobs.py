"""Long jobs: work that is too much for one transaction, done a batch at a time.

A job is added in the transaction that decides on it, and from then on it is certain to be finished. Each
batch is stored together with the job's new state, so any process can carry on where another stopped.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from bot.db.batches import use_indexes
from bot.db.database import Connection, Database, P, T, Work, fetch_list, json_object
from bot.errors import StorageError
from bot.notices import RefusedError
from bot.runtime.clock import Clock
from bot.runtime.scheduler import RETRY_SECONDS, Scheduler
from bot.runtime.shards import Shards
from bot.runtime.tasks import Tasks

State: TypeAlias = dict[str, Any]
"""Stored as JSON, so a released kind keeps its keys. It names no member."""

log = logging.getLogger(__name__)

BATCH_ROWS = 1000


class Job(NamedTuple):
    server_id: int
    state: State


Step: TypeAlias = Callable[[Connection, Job, int], Awaitable[State | None]]
"""Does one batch of about so many rows. Returns the job's new state, or None once it is finished."""


class ServerBusyError(RefusedError):
    def __init__(self) -> None:
        super().__init__("server_busy")


async def add(db: Connection, server_id: int, kind: str, state: State, *, blocks: bool) -> None:
    """A job that `blocks` keeps its server's members waiting, so that none sees it half done."""
    await db.execute(
        "INSERT INTO jobs (server_id, kind, blocks, state) VALUES ($1, $2, $3, $4)",
        server_id,
        kind,
        int(blocks),
        json.dumps(state),
    )


async def check_not_busy(db: Connection, server_id: int) -> None:
    """Refuse while a job blocks the server. Call it after locking accounts, or it may miss a new job."""
    if await db.fetch("SELECT 1 FROM jobs WHERE server_id = $1 AND blocks = 1", server_id):
        raise ServerBusyError


async def servers_with_jobs(db: Connection, shards: Shards) -> list[int]:
    return await fetch_list(db, f"SELECT DISTINCT server_id FROM jobs WHERE {shards.where('server_id')}")


async def damaged(db: Connection) -> list[tuple[int, int]]:
    """The id and the server of each job whose state cannot be read."""
    rows = await db.fetch("SELECT id, server_id, state FROM jobs ORDER BY id")
    return [(key, server_id) for key, server_id, state in rows if json_object(state) is None]


async def advance(db: Connection, server_id: int, steps: Mapping[str, Step], limit: int) -> bool:
    """Do one batch of one of the server's jobs. Returns whether any work is left."""
    theirs = "SELECT id, kind, state FROM jobs WHERE server_id = $1 ORDER BY blocks DESC, id LIMIT 1"
    for job_id, kind, stored in await db.fetch(f"{theirs} FOR UPDATE", server_id):
        await use_indexes(db)
        state = await steps[kind](db, Job(server_id, json.loads(stored)), limit)
        if state is None:
            await db.execute("DELETE FROM jobs WHERE id = $1", job_id)
        else:
            await db.execute("UPDATE jobs SET state = $2 WHERE id = $1", job_id, json.dumps(state))
    return bool(await db.fetch(theirs, server_id))


class Jobs:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        tasks: Tasks,
        steps: Mapping[str, Step],
        *,
        rest: float = 0.2,
        batch_rows: int = BATCH_ROWS,
    ) -> None:
        """`rest` is the pause between batches, as a share of a batch's time. Other processes write in it."""
        self.batch_rows, self._steps = batch_rows, steps
        self._db, self._clock, self._tasks, self._rest = db, clock, tasks, rest
        self._lock = asyncio.Lock()  # however many jobs there are, a move waits behind one batch
        self._rest_until = 0.0
        self._scheduler = Scheduler(clock, tasks, self._run_in_background)

    async def write(self, batch: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Write one batch. Work that needs no state to resume, such as pruning, needs no job for this."""
        async with self._lock:
            if (pause := self._rest_until - self._clock.monotonic()) > 0:
                await asyncio.sleep(pause)
            started = self._clock.monotonic()
            outcome = await self._db.write(batch, *args, **kwargs)
            took = self._clock.monotonic() - started
            self._rest_until = started + took + min(took * self._rest, 1)
            return outcome

    async def prune(self, prune: Work[[int, int], int], before: int) -> None:
        """Run batches of `prune`, which says how many rows it deleted, until none is left."""
        pruned = 1
        while pruned and not self._tasks.closing:
            pruned = await self.write(prune, before, self.batch_rows)

    async def run(self, server_id: int) -> bool:
        """Do the server's jobs. False if this process is stopping first. Raises StorageError."""
        while await self.write(advance, server_id, self._steps, self.batch_rows):
            if self._tasks.closing:
                return False
        return True

    async def finish(self, server_id: int) -> bool:
        """As `run`, but if the database fails this gives False, and carries on by itself later."""
        try:
            return await self.run(server_id)
        except StorageError as error:
            log.warning("server=%d: a long job waits for the database: %s", server_id, error)
            self._scheduler.run_within(RETRY_SECONDS, server_id)
            return False

    def resume(self, server_id: int) -> None:
        """Finish the server's jobs in the background. The process that began them may have stopped."""
        self._scheduler.run_soon(server_id)

    async def _run_in_background(self, server_id: int) -> None:
        await self.run(server_id)

    async def resume_all(self, shards: Shards) -> None:
        for server_id in await self._db.read(servers_with_jobs, shards):
            self.resume(server_id)

    async def check_not_busy(self, server_id: int) -> None:
        """Refuse while a job blocks the server. Only the database knows of the command line's jobs."""
        with suppress(StorageError):  # a command that needs the database will report the error itself
            await self._db.read(check_not_busy, server_id)
