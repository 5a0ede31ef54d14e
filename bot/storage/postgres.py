"""PostgreSQL, for several processes on one casino."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Literal, Self
from urllib.parse import urlsplit

import asyncpg

from bot.storage.database import AlreadyDoneError, Connection, P, Row, StorageError, T, Work

_CONNECT_SECONDS = 5
_STATEMENT_SECONDS = 120
_ATTEMPTS = 5

FAULTS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)


def without_password(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


class PostgresDatabase:
    def __init__(self, url: str, writers: asyncpg.Pool, readers: asyncpg.Pool) -> None:
        self.location = without_password(url)
        self._writers = writers
        self._readers = readers  # apart, so that slow reports cannot take every connection from the tables

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            return cls(url, await _pool(url, least=1, most=8), await _pool(url, least=0, most=2))
        except (*FAULTS, ValueError) as error:
            raise StorageError(f"PostgreSQL cannot be used: {_explain(error)}") from error

    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await _transact(self._writers, lambda db: work(db, *args, **kwargs))

    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await _transact(
            self._readers, lambda db: work(db, *args, **kwargs), isolation="repeatable_read", readonly=True
        )

    async def scrub(self) -> None:
        """PostgreSQL's own vacuum clears dead rows."""

    async def close(self) -> None:
        for pool in (self._writers, self._readers):
            try:
                await asyncio.wait_for(pool.close(), _CONNECT_SECONDS)
            except FAULTS:
                pool.terminate()


async def _pool(url: str, *, least: int, most: int) -> asyncpg.Pool:
    async def keep(_: asyncpg.Connection) -> None:
        """We leave no session state behind, so a released connection needs no reset query."""

    return await asyncpg.create_pool(
        url,
        min_size=least,
        max_size=most,
        timeout=_CONNECT_SECONDS,
        command_timeout=_STATEMENT_SECONDS,
        reset=keep,
    )


async def _transact(
    pool: asyncpg.Pool, job: Callable[[Connection], Coroutine[Any, Any, T]], **mode: Any
) -> T:
    for _ in range(_ATTEMPTS):
        try:
            async with pool.acquire(timeout=_CONNECT_SECONDS) as raw, raw.transaction(**mode):
                return await job(_Transaction(raw))
        except (asyncpg.DeadlockDetectedError, asyncpg.SerializationError):
            continue
        except asyncpg.UniqueViolationError as error:
            raise AlreadyDoneError(error.constraint_name) from error
        except FAULTS as error:
            raise StorageError(_explain(error)) from error
    raise StorageError(f"it deadlocked {_ATTEMPTS} times in a row")


def _explain(error: Exception) -> str:
    if isinstance(error, asyncpg.PostgresError):
        return str(error.message)  # without the detail, which can quote a member's row
    if isinstance(error, ValueError):
        return "its URL is malformed"  # asyncpg's own words may quote the password
    return "it is not answering"


class _Transaction:
    dialect: Literal["sqlite", "postgres"] = "postgres"

    def __init__(self, raw: asyncpg.Connection) -> None:
        self._raw = raw

    async def execute(self, sql: str, *args: Any) -> int:
        count = (await self._raw.execute(sql, *args)).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None:
        if rows:
            await self._raw.executemany(sql, rows)

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        rows: list[Row] = await self._raw.fetch(sql, *args)
        return rows
