"""The hourly chores: the daily backup, pruning, and erasing what has expired."""

from __future__ import annotations

import asyncio
import logging
from typing import TYPE_CHECKING

from bot.casino.clock import DAY, HOUR, MINUTE, Alarm
from bot.storage import erasure, files, rounds, servers, tables, tombstones
from bot.storage.database import StorageError
from bot.storage.shards import EVERY_SERVER
from bot.storage.sqlite import SqliteDatabase

if TYPE_CHECKING:
    from bot.casino.casino import Casino

log = logging.getLogger(__name__)

JOURNAL_DAYS = 7
SERVER_GRACE_DAYS = 30
_BATCH = 500  # small, so that no move waits long behind one


class Housekeeper:
    def __init__(self, casino: Casino) -> None:
        self._casino = casino
        self._alarm = Alarm(casino.clock)

    def start(self, delay: float = 5 * MINUTE) -> None:
        self._alarm.set(delay, lambda: self._casino.spawn(self.do_chores()))

    async def do_chores(self) -> None:
        self.start(HOUR)
        for chore in (self._erase, self._prune, self._back_up):
            try:
                await chore(self._casino.clock.seconds())
            except (StorageError, OSError) as error:
                log.error("Housekeeping failed, and will try again in an hour: %s", error)

    async def _erase(self, now: int) -> None:
        casino, before = self._casino, now - SERVER_GRACE_DAYS * DAY
        await casino.db.write(tombstones.expire, now)
        for server_id, removed_at in (await casino.db.read(servers.removals, EVERY_SERVER)).items():
            if (
                removed_at
                and removed_at <= before
                and await casino.db.write(erasure.erase_server, server_id, before)
            ):
                casino.houses.forget(server_id)
                await casino.db.scrub()
                log.info("server=%d: erased, %d days after the bot was removed", server_id, SERVER_GRACE_DAYS)

    async def _prune(self, now: int) -> None:
        casino = self._casino
        for prune, days in ((rounds.prune, casino.setup.keep_days), (tables.prune_journal, JOURNAL_DAYS)):
            pruned = _BATCH
            while pruned and not casino.closing:
                pruned = await casino.db.write(prune, now - days * DAY, _BATCH)

    async def _back_up(self, now: int) -> None:
        db, keep = self._casino.db, self._casino.setup.backups_kept
        if keep and isinstance(db, SqliteDatabase):
            await asyncio.to_thread(files.back_up_daily, db.path, now, keep)
