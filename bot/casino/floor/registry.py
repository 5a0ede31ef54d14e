"""The open tables of this process: finding, opening and resuming them."""

from __future__ import annotations

import asyncio
import logging
from collections import deque
from typing import TYPE_CHECKING

from bot.casino.clock import Alarm
from bot.casino.floor import books
from bot.casino.floor.loop import TableLoop
from bot.casino.table.snapshot import SnapshotError
from bot.storage import tables
from bot.storage.database import Connection
from bot.storage.shards import Shards
from bot.storage.tables import StoredTable

if TYPE_CHECKING:
    from bot.casino.casino import Casino

log = logging.getLogger(__name__)

WAKES_A_SECOND = 10
_TABLE_ID_BYTES = 6


class Floor:
    def __init__(self, casino: Casino) -> None:
        self._casino = casino
        self._loops: dict[int, TableLoop] = {}
        self._opening: dict[int, asyncio.Task[bool]] = {}
        self._to_wake: deque[TableLoop] = deque()
        self._waking = Alarm(casino.clock)

    def __len__(self) -> int:
        return len(self._loops)

    def at(self, channel_id: int) -> TableLoop | None:
        return self._loops.get(channel_id)

    def in_server(self, server_id: int) -> list[TableLoop]:
        return [loop for loop in self._loops.values() if loop.server_id == server_id]

    def forget(self, loop: TableLoop) -> None:
        if self._loops.get(loop.channel_id) is loop:
            del self._loops[loop.channel_id]

    async def open(self, server_id: int, channel_id: int, parent_id: int | None) -> tuple[TableLoop, bool]:
        """The channel's table, and whether this call opened it."""
        opened = False
        while channel_id not in self._loops:
            if opening := self._opening.get(channel_id):
                await asyncio.wait([opening])
            else:
                place = StoredTable(channel_id, server_id, parent_id, version=0, round=1, snapshot=None)
                opening = self._opening[channel_id] = asyncio.create_task(self._create(place))
                opened = await asyncio.shield(opening)
        return self._loops[channel_id], opened

    async def load(self) -> None:
        """Take up the stored tables. They answer clicks from now on; their clocks wait for `wake_paused`."""
        casino = self._casino
        readable, unreadable = await casino.db.read(read_open_tables, casino.setup.shards)
        self._loops = {kept.stored.channel_id: TableLoop(casino, kept) for kept in readable}
        for stored, error in unreadable:
            await casino.db.write(books.write_off, stored.channel_id, casino.clock.seconds())
            log.error(
                "server=%d channel=%d round=%d: voided, and its stakes returned. "
                "Its snapshot cannot be read: %s",
                stored.server_id,
                stored.channel_id,
                stored.round,
                error,
            )

    def wake_paused(self) -> None:
        """Show again each table whose clock waits, a few at a time, those with chips on them first."""
        paused = [loop for loop in self._loops.values() if loop.paused]
        self._to_wake = deque(sorted(paused, key=lambda loop: not loop.table.stakes))
        if not self._waking.is_set:
            self._wake_some()

    def _wake_some(self) -> None:
        woken = 0
        while self._to_wake and woken < WAKES_A_SECOND and not self._casino.venue.crowded:
            loop = self._to_wake.popleft()
            if loop.paused and not loop.closed and not self._casino.outages.is_down(loop.server_id):
                loop.refresh()
                woken += 1
        if self._to_wake:
            self._waking.set(1, self._wake_some)

    async def _create(self, place: StoredTable) -> bool:
        casino = self._casino
        table_id = casino.setup.random_bytes(_TABLE_ID_BYTES).hex()
        try:
            house = casino.house(place.server_id)
            kept, is_new = await casino.db.write(
                books.open_table, place, house, table_id, casino.new_secret()
            )
            self._loops[place.channel_id] = TableLoop(casino, kept)
        finally:
            del self._opening[place.channel_id]
        return is_new


async def read_open_tables(
    db: Connection, shards: Shards
) -> tuple[list[books.Kept], list[tuple[StoredTable, SnapshotError]]]:
    readable, unreadable = [], []
    for stored in await tables.load_open(db, shards):
        try:
            readable.append(await books.read(db, stored))
        except SnapshotError as error:
            unreadable.append((stored, error))
    return readable, unreadable
