"""Each server's settings, kept at hand. Only the process that owns a server changes them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot.casino.clock import Alarm
from bot.casino.house import House
from bot.storage import servers
from bot.storage.database import Connection, StorageError, T, Work

if TYPE_CHECKING:
    from bot.casino.casino import Casino

_DEFAULT = House()
_RELOAD_SECONDS = 6


class Houses:
    def __init__(self, casino: Casino) -> None:
        self._casino = casino
        self._houses: dict[int, House] = {}
        self._in_doubt: dict[int, Alarm] = {}

    def __getitem__(self, server_id: int) -> House:
        return self._houses.get(server_id, _DEFAULT)

    def __iter__(self) -> Iterator[int]:
        return iter(list(self._houses))

    async def load(self) -> None:
        stored = await self._casino.db.read(servers.load_all, self._casino.setup.shards)
        self._houses = {server_id: House.from_stored(server) for server_id, server in stored.items()}

    async def write(self, server_id: int, work: Work[[], T]) -> T:
        """A transaction that may change the server's row. What is kept here follows the database."""

        async def and_read_back(db: Connection) -> tuple[T, House]:
            return await work(db), House.from_stored(await servers.lock(db, server_id))

        try:
            outcome, self._houses[server_id] = await self._casino.db.write(and_read_back)
        except StorageError:  # it may have gone through all the same
            alarm = self._in_doubt.setdefault(server_id, Alarm(self._casino.clock))
            alarm.set(_RELOAD_SECONDS, lambda: self._casino.spawn(self._reload(server_id)))
            raise
        return outcome

    def forget(self, server_id: int) -> None:
        self._houses.pop(server_id, None)

    async def _reload(self, server_id: int) -> None:
        try:
            await self.write(server_id, lambda db: servers.ensure(db, server_id))
        except StorageError:
            return
        self._in_doubt.pop(server_id, None)
        self._casino.on_chips_moved(server_id)  # a season may be waiting to end
