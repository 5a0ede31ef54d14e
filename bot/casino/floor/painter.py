"""Pictures, drawn off the event loop for as long as the host can afford them."""

import asyncio
import logging

from bot.casino.clock import Clock
from bot.casino.metrics import Metrics
from bot.casino.workers import Worker
from bot.view.picture.stock import draw_stock
from bot.view.picture.table import draw_table
from bot.view.table import TableView

log = logging.getLogger(__name__)

_BACKLOG = 8
_SLOW_SECONDS = 0.25
_REST_SECONDS = 2.0
_PATIENCE_SECONDS = 2.0


class Painter:
    def __init__(self, clock: Clock, metrics: Metrics, *, process: bool) -> None:
        self._clock = clock
        self._metrics = metrics
        self._worker = Worker(process=process, first_job=draw_stock)
        self._backlog = 0
        self._resting_until = 0.0

    @property
    def overloaded(self) -> bool:
        return self._backlog >= _BACKLOG or self._clock.now() < self._resting_until

    async def warm_up(self) -> None:
        """Start the worker and draw the slow art before anybody is waiting for them."""
        await self._worker.start()

    async def paint(self, view: TableView) -> bytes | None:
        """None is always an answer: the frame goes out with its words alone."""
        if not view.pictures:
            return None
        if self.overloaded:
            self._metrics.dropped_pictures.inc()
            return None
        started = self._clock.now()
        self._backlog += 1
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await self._worker.run(draw_table, view.scene)
        except TimeoutError:
            self._metrics.dropped_pictures.inc()
            return None
        except Exception:
            log.exception("table=%s round=%d: the picture failed", view.ticket.table, view.ticket.round)
            return None
        finally:
            self._backlog -= 1
            # One slow picture alone, as of a new felt, is no sign of overload.
            if self._backlog and self._clock.now() - started > _SLOW_SECONDS:
                self._resting_until = self._clock.now() + _REST_SECONDS

    def close(self) -> None:
        self._worker.close()
