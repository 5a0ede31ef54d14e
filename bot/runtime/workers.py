"""Heavy arithmetic, kept away from the event loop and shared fairly among servers."""

import asyncio
import logging
import sys
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeVar

from cachetools import LRUCache

from bot.notices import RefusedError
from bot.runtime.process import ProcessEndedError, WorkerProcess

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)

NO_SERVER = 0
"""For the bot's own chores, which together take one server's share."""

_CACHE_BYTES = 4_000_000
_BYTES_A_KEY = 1_000


class WorkerLimits(NamedTuple):
    jobs_a_server: int = 8
    jobs_in_all: int = 128
    seconds_a_job: float = 60
    niceness: int = 10
    """Lowers its process's priority, so that the bot's goes first on a busy host."""


class GaveUpError(RefusedError):
    """The job hung its process, or ended it twice. That is logged already."""


class _Job(NamedTuple):
    call: partial[Any]
    cache_key: Hashable | None
    done: asyncio.Future[Any]


class Worker:
    """Does one job at a time. In a process of its own, a job cannot delay a click by holding the GIL."""

    def __init__(
        self,
        *,
        process: bool,
        first_job: Callable[[], None] | None = None,
        limits: WorkerLimits | None = None,
    ) -> None:
        """Each new process does `first_job` before any other. A thread has neither it nor a time limit."""
        self._in_process = process
        self._first_job = first_job
        self._limits = limits or WorkerLimits()
        self._queues: dict[int, deque[_Job]] = {}
        """By server, in the order that they are served. The running job stays at the front of the first."""
        self._cache: LRUCache[Hashable, Any] = LRUCache(
            _CACHE_BYTES, lambda result: sys.getsizeof(result) + _BYTES_A_KEY
        )
        self._thread = ThreadPoolExecutor(1)
        self._process: WorkerProcess | None = None
        self._working: asyncio.Task[None] | None = None
        self._closed = False

    async def run(self, server_id: int, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """The function's result. Servers are served in rotation. A full queue refuses with "busy"."""
        return await self._queue(server_id, partial(function, *args, **kwargs), None)

    async def cached(self, server_id: int, function: Callable[..., T], /, *args: Hashable) -> T:
        """As `run`, but a result that any server has had lately comes at once."""
        key = (function, *args)
        if key in self._cache:
            result: T = self._cache[key]
            return result
        return await self._queue(server_id, partial(function, *args), key)

    async def start(self) -> None:
        """Start the process and do its first job, ahead of need."""
        await self.run(NO_SERVER, int)

    def close(self) -> None:
        """Kill the process, whatever it is doing, and refuse every job from now on."""
        self._closed = True
        if self._working:
            self._working.cancel()
        for queue in self._queues.values():
            for job in queue:
                if not job.done.done():
                    job.done.set_exception(RefusedError("busy"))
        self._kill()
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _queue(self, server_id: int, call: partial[T], cache_key: Hashable | None) -> T:
        if (
            self._closed
            or len(self._queues.get(server_id, ())) >= self._limits.jobs_a_server
            or sum(map(len, self._queues.values())) >= self._limits.jobs_in_all
        ):
            raise RefusedError("busy")
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        job = _Job(call, cache_key, done)
        queue = self._queues.setdefault(server_id, deque())
        queue.append(job)
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        try:
            return await done
        except asyncio.CancelledError:
            if job in queue and job is not queue[0]:  # the first may be under way, so `_work` drops that
                queue.remove(job)
            raise

    async def _work(self) -> None:
        while self._queues:
            server_id, queue = next(iter(self._queues.items()))
            if not queue[0].done.cancelled():
                await self._do(server_id, queue[0])
            queue.popleft()
            del self._queues[server_id]
            if queue:
                self._queues[server_id] = queue

    async def _do(self, server_id: int, job: _Job) -> None:
        try:
            if job.cache_key in self._cache:  # the same job was ahead of it
                result = self._cache[job.cache_key]
            elif self._in_process:
                result = await self._in_a_process(server_id, job.call)
            else:
                result = await self._on_the_thread(job.call)
            if job.cache_key:
                self._cache[job.cache_key] = result
        except Exception as error:
            if not job.done.cancelled():
                job.done.set_exception(error)
        else:
            if not job.done.cancelled():
                job.done.set_result(result)

    async def _in_a_process(self, server_id: int, call: partial[T]) -> T:
        name, seconds = getattr(call.func, "__name__", "a job"), self._limits.seconds_a_job
        for _ in range(2):  # the system may have killed it for no fault of this job's
            process = self._process = self._process or WorkerProcess(self._first_job, self._limits.niceness)
            try:
                async with asyncio.timeout(seconds):
                    return await self._on_the_thread(partial(process.call, call))
            except TimeoutError:
                log.warning(
                    "server=%d: %s took over %g s, so its worker is replaced", server_id, name, seconds
                )
                self._kill()
                break
            except ProcessEndedError as error:
                log.warning("server=%d: the worker for %s %s, and is replaced", server_id, name, error)
                self._kill()
        raise GaveUpError("gave_up")

    async def _on_the_thread(self, call: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, call)

    def _kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process = None
