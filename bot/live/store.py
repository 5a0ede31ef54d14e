"""Runs the tables' transactions, with the settings, the time and the secrets that they need."""

import logging
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from bot.accounts import NO_SERVER, Account
from bot.casino.servers import SettingsCache
from bot.casino.settings import ChannelRef
from bot.db.database import Database
from bot.fairness.seal import SECRET_BYTES
from bot.live import tables, transactions
from bot.live.funds import FindFunds
from bot.live.tables import StoredTable
from bot.live.transactions import LoadedTable
from bot.runtime.clock import Clock
from bot.runtime.metrics import Metrics
from bot.runtime.shards import Shards
from bot.table.change import Change, Conditions, Drawer
from bot.table.commands import Command

log = logging.getLogger(__name__)
_TABLE_ID_BYTES = 6


@dataclass
class TableStore:
    _db: Database
    _clock: Clock
    _settings: SettingsCache
    _metrics: Metrics
    _random_bytes: Callable[[int], bytes]
    _drawer: Drawer
    _funds_of: FindFunds

    def conditions(self, loaded: LoadedTable) -> Conditions:
        return transactions.conditions_at(
            loaded.stored, self._settings[loaded.stored.server_id], loaded.funds
        )

    async def load_open(self, shards: Shards) -> list[LoadedTable]:
        in_servers = f"server_id <> {NO_SERVER} AND {shards.where('server_id')}"
        return await self._read(await self._db.read(tables.load_open, in_servers))

    async def load_resting(self, channel_id: int, awake: Collection[int]) -> list[LoadedTable]:
        """The channel's open tables of NO_SERVER, except those with these keys."""
        found = await self._db.read(
            tables.load_open, f"server_id = {NO_SERVER} AND channel_id = $1", channel_id
        )
        return await self._read([stored for stored in found if stored.key not in awake])

    async def _read(self, found: Sequence[StoredTable]) -> list[LoadedTable]:
        """Those that cannot be read are written off."""
        if not found:
            return []
        readable, unreadable = await self._db.read(transactions.read_open_tables, self._funds_of, found)
        for stored, error in unreadable:
            await self.write_off(stored.key)
            where = f"server={stored.server_id} channel={stored.channel_id} round={stored.round}"
            log.error("%s: voided, and its stakes returned. Its snapshot cannot be read: %s", where, error)
        return readable

    async def open(
        self,
        server_id: int,
        where: ChannelRef,
        owner_id: int | None,
        tournament_id: int | None,
        friendly: int = 0,
        host_id: int | None = None,
    ) -> tuple[LoadedTable, bool]:
        has_own_key = owner_id or tournament_id or friendly
        key = int.from_bytes(self._random_bytes(8)) >> 1 if has_own_key else where.channel_id
        blank = StoredTable(
            key, where.channel_id, server_id, where.parent_id, owner_id, 0, 1, None, None, tournament_id
        )._replace(friendly=friendly)
        table_id, secret = self._random_bytes(_TABLE_ID_BYTES).hex(), self._random_bytes(SECRET_BYTES)
        settings, now = self._settings[server_id], self._clock.seconds()
        return await self._db.write(
            transactions.open_table, blank, self._funds_of, settings, table_id, secret, now, host_id
        )

    async def apply(self, loaded: LoadedTable, command: Command) -> tuple[LoadedTable, Change]:
        settings, secret = self._settings[loaded.stored.server_id], self._random_bytes(SECRET_BYTES)
        with self._metrics.commit_seconds.time():
            return await self._db.write(
                transactions.apply, loaded, command, settings, secret, self._clock.seconds(), self._drawer
            )

    async def read_again(self, key: int) -> LoadedTable | None:
        return await self._db.write(transactions.read_again, key, self._funds_of)

    async def read_accounts(self, loaded: LoadedTable) -> dict[int, Account]:
        return await self._db.read(transactions.read_accounts, loaded)

    async def write_off(self, key: int) -> None:
        await self._db.write(transactions.write_off, key, self._clock.seconds())

    async def set_message(self, key: int, message_id: int) -> None:
        await self._db.write(tables.set_message, key, message_id)
