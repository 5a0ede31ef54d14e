"""Owning shards on PostgreSQL: an advisory lock for each, which lasts as long as its connection."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

import asyncpg

from bot.db import meta, schema, upkeep
from bot.db.database import Connection, T, fetch_list
from bot.db.postgres import CONNECT_SECONDS, FAULTS, SESSION_SETTINGS, Transaction, tls_argument, translate
from bot.runtime.shards import Shards

_PING_SECONDS = 1
_ANSWER_SECONDS = 3
_SILENCE_SECONDS = 20  # after which PostgreSQL drops an owner that has hung, though its host is up

_LOCK = f"SELECT pg_advisory_lock({schema.LOCK_SPACE}, $1::int << 16 | shard) FROM unnest($2::int[]) AS shard"


class ShardLocks:
    """Locks on all of a process's shards or none, so that overlapping ranges cannot wait for each other.

    Whoever takes a shard also stores its name in `meta`. The locks alone cannot tell an owner that comes
    back whether somebody had them meanwhile.
    """

    def __init__(self, url: str, shards: Shards) -> None:
        self.shards = shards
        self._url = url
        self._tls = tls_argument(url)
        self._name = f"{upkeep.THIS_PROCESS} {secrets.token_hex(8)}"
        self._meta_keys = [f"owner:{shards.count}:{shard}" for shard in shards.ids]
        self._connection: asyncpg.Connection | None = None
        self._previous: asyncpg.Connection | None = None
        """A connection that stopped answering. It may hold the locks, so it is open until a new one does."""

    async def reach(self) -> None:
        """Raises StorageError unless the database answers. So do `take` and `regain`."""
        await self._transact(schema.version)

    async def take(self) -> Shards | None:
        """Take the shards. None once they are ours; else the rival's shards that are in the way."""
        return await self._transact(self._take)

    async def regain(self) -> bool:
        """Take the shards back after `until_lost`. False if another process has had any meanwhile."""
        return await self._transact(self._regain)

    async def until_lost(self) -> None:
        """Wait for the locks' loss: at once if the connection breaks, in seconds if it stops answering."""
        raw, broken = self._connection, asyncio.Event()
        assert raw is not None
        raw.add_termination_listener(lambda _: broken.set())
        with suppress(*FAULTS):
            while True:
                await raw.execute("SELECT 1")
                with suppress(TimeoutError):
                    async with asyncio.timeout(_PING_SECONDS):
                        await broken.wait()
        self._connection, self._previous = None, raw

    def release(self) -> None:
        for raw in (self._connection, self._previous):
            if raw:
                raw.terminate()
        self._connection = self._previous = None

    async def _take(self, db: Connection) -> Shards | None:
        schema.check_version(await schema.version(db))  # a standby may have waited through an upgrade
        if rival := await self._lock(db):
            return rival
        await db.execute(
            "DELETE FROM meta WHERE key LIKE 'owner:%' AND key NOT LIKE $1", f"owner:{self.shards.count}:%"
        )
        for key in self._meta_keys:
            await meta.put(db, key, self._name)
        return None

    async def _regain(self, db: Connection) -> bool:
        ours = set(await fetch_list(db, "SELECT key FROM meta WHERE value = $1", self._name))
        return ours.issuperset(self._meta_keys) and await self._lock(db) is None

    async def _lock(self, db: Connection) -> Shards | None:
        for owner in await upkeep.owners(db):
            if owner.name == self._name:  # our own earlier connection, which PostgreSQL takes to be alive
                await db.execute("SELECT pg_terminate_backend($1)", owner.pid)
            elif self.shards.clashes_with(owner.shards):
                return owner.shards
        await db.execute(_LOCK, self.shards.count, self.shards.ids)
        return None

    async def _transact(self, work: Callable[[Connection], Awaitable[T]]) -> T:
        try:
            raw = self._connection = self._connection or await self._connect()
            await raw.execute("BEGIN")  # by hand, as a ROLLBACK would wait on a dead connection
            await schema.lock(Transaction(raw))
            outcome = await work(Transaction(raw))
            await raw.execute("COMMIT")
        except FAULTS as error:
            if self._connection:
                self._connection.terminate()
                self._connection = None
            raise translate(error) from error
        if self._previous:
            self._previous.terminate()
            self._previous = None
        return outcome

    async def _connect(self) -> asyncpg.Connection:
        own = {"application_name": self._name, "idle_session_timeout": f"{_SILENCE_SECONDS}s"}
        return await asyncpg.connect(
            self._url,
            ssl=self._tls,
            timeout=CONNECT_SECONDS,
            command_timeout=_ANSWER_SECONDS,
            server_settings=SESSION_SETTINGS | own,
        )
