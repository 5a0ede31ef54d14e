"""`/healthz` and `/metrics`."""

import asyncio
import errno
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from enum import StrEnum

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.app import Cutcard
from bot.db import meta
from bot.db.database import OpenDatabase
from bot.errors import StorageError
from bot.runtime.metrics import Metrics

_PROBE_SECONDS = 20
_PROBES_MISSED = 3


class HealthState(StrEnum):
    CONNECTING = "connecting"
    RUNNING = "running"
    STANDBY = "standby"
    PAUSED = "paused"
    UNREACHABLE = "unreachable"
    UNWRITABLE = "unwritable"


class CannotListenError(Exception):
    pass


class Health:
    """The state of the process, which may have one bot after another, or none."""

    def __init__(self) -> None:
        self.bot: Cutcard | None = None
        self.held_up: HealthState | None = None
        """STANDBY or PAUSED, while the database keeps this process from playing."""
        self._served = False
        self._db: OpenDatabase | None = None
        self._answered_at = 0.0

    @property
    def state(self) -> HealthState:
        if self.held_up:
            return self.held_up
        if not (self.bot and self._db and self.bot.connected):
            return HealthState.CONNECTING
        if self._db.write_fault:
            return HealthState.UNWRITABLE
        if time.monotonic() - self._answered_at > (_PROBES_MISSED + 0.5) * _PROBE_SECONDS:
            return HealthState.UNREACHABLE
        return HealthState.RUNNING

    @contextmanager
    def watching(self, bot: Cutcard, db: OpenDatabase) -> Iterator[None]:
        """Probe Discord and the database, since an idle bot would not notice a fault beginning or ending."""
        self._db, self._answered_at = db, time.monotonic()
        probes = [self._probe_discord(bot), self._probe_writes(db)] if self._served else []
        tasks = [asyncio.create_task(probe) for probe in probes]
        try:
            yield
        finally:
            self._db = None
            for task in tasks:
                task.cancel()

    @asynccontextmanager
    async def served(self, host: str, port: int) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/healthz", self._healthz), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except (OSError, ValueError) as error:
                raise CannotListenError(
                    f"Health and metrics cannot be served on {host}, port {port}: {_explain(error)}."
                ) from error
            self._served = True
            yield
        finally:
            await runner.cleanup()

    async def _probe_discord(self, bot: Cutcard) -> None:
        """The probe uses the same HTTP client as the tables, so whatever delays them delays it too."""
        while True:
            await asyncio.sleep(_PROBE_SECONDS)
            with suppress(Exception):  # however it fails, Discord has not answered
                await bot.application_info()
                self._answered_at = time.monotonic()

    async def _probe_writes(self, db: OpenDatabase) -> None:
        while True:
            await asyncio.sleep(_PROBE_SECONDS)
            if db.write_fault:
                with suppress(StorageError):  # a new value, or SQLite would write no page
                    await db.write(meta.put, "write_probe", str(time.time()))

    async def _healthz(self, _: web.Request) -> web.Response:
        state = self.state
        return web.Response(
            text=f"{state}\n", status=200 if state in {HealthState.RUNNING, HealthState.STANDBY} else 503
        )

    async def _metrics(self, _: web.Request) -> web.Response:
        metrics = self.bot.services.metrics if self.bot else Metrics()
        return web.Response(
            body=generate_latest(metrics.registry), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )


def _explain(error: Exception) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return "that port is in use. Give each process its own CUTCARD_METRICS_PORT"
    if number == errno.EACCES:
        return "this user may not use that port. Set CUTCARD_METRICS_PORT above 1023"
    return "that is not an address of this machine. Check CUTCARD_METRICS_HOST"
