"""PostgreSQL, for several processes on one casino."""

import asyncio
import os
import re
import ssl
from collections.abc import AsyncIterable, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple, Self
from urllib.parse import parse_qsl, urlsplit

import asyncpg

from bot.db.database import Dialect, OpenDatabase, P, Report, Row, T, Work, unique_violation
from bot.errors import NotStoredError, StorageError

CONNECT_SECONDS = 5
_STATEMENT_SECONDS = 120
_CLOSE_SECONDS = 3
_ATTEMPTS = 5

# By default, PostgreSQL keeps the locks of a host that has vanished for two hours.
SESSION_SETTINGS = {
    "application_name": "cutcard",
    "tcp_keepalives_idle": "5",
    "tcp_keepalives_interval": "2",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "11s",
    "idle_in_transaction_session_timeout": "30s",
}

FAULTS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_BAD_URL = (ValueError, OverflowError, IndexError)
_TEMPORARY = (
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    asyncpg.TooManyConnectionsError,
)


class AwayError(StorageError):
    """The database is out of reach, and may come back."""

    def __init__(self, message: str = "it is not answering") -> None:
        super().__init__(message)


class SuspendedError(AwayError, NotStoredError):
    """The database was known to be away, so nothing was tried."""


def without_password(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def tls_argument(url: str) -> Literal[True] | None:
    """asyncpg's `ssl`: True to verify the server by the system's roots, or None to follow the URL.

    By default, asyncpg knows neither those roots nor `sslrootcert=system`, and names no missing file.
    """
    given = dict(parse_qsl(urlsplit(url).query))
    mode, root, certificate, key = (
        given.get(name) or os.environ.get(f"PG{name.upper()}")
        for name in ("sslmode", "sslrootcert", "sslcert", "sslkey")
    )
    users_root = os.path.expanduser("~/.postgresql/root.crt")  # noqa: PTH111, as pathlib raises with no home
    if mode in {"verify-ca", "verify-full"} and not root and not os.access(users_root, os.R_OK):
        if mode == "verify-ca":  # by public roots, that would trust anybody with a certificate
            raise StorageError("sslmode=verify-ca needs sslrootcert=FILE. Name one, or use verify-full")
        root = "system"
    if root == "system":
        if certificate:
            raise StorageError("sslcert needs sslrootcert=FILE beside it")
        return True
    needed = (root, certificate, key) if mode in {"require", "verify-ca", "verify-full"} else ()
    if missing := [file for file in needed if file and not os.access(file, os.R_OK)]:
        raise StorageError(f"its TLS file {missing[0]} is missing or cannot be read")
    return None


def translate(error: Exception) -> StorageError:
    if isinstance(error, StorageError):
        return error
    if isinstance(error, asyncpg.PostgresError):
        # Without the detail, which can quote a member's row.
        return (AwayError if isinstance(error, _TEMPORARY) else StorageError)(str(error.args[0]))
    if isinstance(error, ssl.SSLCertVerificationError):
        return AwayError(
            f"its TLS certificate was refused ({error.verify_message.rstrip('.')}). "
            "The URL needs the host that it names and, if a private authority signed it, sslrootcert=FILE"
        )
    if isinstance(error, ssl.SSLError):
        return AwayError(f"TLS failed ({error.reason or error.strerror}). Check the URL's certificate files")
    if "rejected SSL upgrade" in str(error):
        return AwayError("it does not offer TLS, which the URL's sslmode asks for")
    return AwayError()


class _Pools(NamedTuple):
    writers: asyncpg.Pool
    readers: asyncpg.Pool
    """A pool of their own, so that slow reports cannot take every connection from the tables."""


class PostgresDatabase(OpenDatabase):
    def __init__(self, url: str, *, patient: bool) -> None:
        self.url = url
        self._statement_seconds = None if patient else _STATEMENT_SECONDS
        self._pools: _Pools | None = None
        self.location = without_password(url)
        self.write_fault: str | None = None
        self._tls = tls_argument(url)

    @classmethod
    async def open(cls, url: str, *, patient: bool = False) -> Self:
        try:
            db = cls(url, patient=patient)
            await db.resume()
            async with db._open_pools().writers.acquire() as raw:  # a wrong URL shows here
                timeout = await raw.fetchval("SHOW idle_in_transaction_session_timeout")
        except (StorageError, *_BAD_URL, *FAULTS) as error:
            # asyncpg's words for a bad URL may quote the password. A refused certificate is a ValueError too.
            malformed = isinstance(error, _BAD_URL) and not isinstance(error, OSError)
            cause = "its URL is malformed" if malformed else translate(error)
            raise StorageError(f"PostgreSQL cannot be used: {cause}.") from error
        # A pooler drops our session settings, and would share the session that holds the shard locks.
        if timeout != SESSION_SETTINGS["idle_in_transaction_session_timeout"]:
            await db.close()
            raise StorageError(
                "PostgreSQL cannot be used through a pooler such as PgBouncer. Connect directly."
            )
        return db

    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            result = await _transact(self._open_pools().writers, lambda db: work(db, *args, **kwargs))
        except StorageError as error:
            self.write_fault = str(error)
            raise
        self.write_fault = None
        return result

    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        readers = self._open_pools().readers
        return await _transact(
            readers, lambda db: work(db, *args, **kwargs), isolation="repeatable_read", readonly=True
        )

    async def scrub(self) -> None:
        """PostgreSQL's own vacuum clears dead rows."""

    def suspend(self) -> None:
        """Fail the transactions under way, and refuse new ones until `resume`."""
        for pool in self._pools or ():
            pool.terminate()
        self._pools = None

    async def resume(self) -> None:
        if self._pools is None:
            self._pools = _Pools(await self._pool(8), await self._pool(2))
            self.write_fault = None

    async def close(self) -> None:
        if self._pools:
            with suppress(*FAULTS):
                await asyncio.wait_for(self._pools.writers.close(), _CLOSE_SECONDS)
        self.suspend()

    def _open_pools(self) -> _Pools:
        if self._pools is None:
            raise SuspendedError
        return self._pools

    async def _pool(self, most: int) -> asyncpg.Pool:
        async def keep(_: asyncpg.Connection) -> None:
            """We leave no session state behind, so a released connection needs no reset query."""

        return await asyncpg.create_pool(
            self.url,
            ssl=self._tls,
            min_size=0,  # above that, asyncpg logs a traceback for each try in an outage
            max_size=most,
            timeout=CONNECT_SECONDS,
            command_timeout=self._statement_seconds,
            server_settings=SESSION_SETTINGS,
            reset=keep,
        )


async def _transact(pool: asyncpg.Pool, work: Work[[], T], **mode: Any) -> T:
    for _ in range(_ATTEMPTS):
        try:
            async with pool.acquire(timeout=CONNECT_SECONDS) as raw:
                return await _attempt(raw, work, mode)
        except (asyncpg.DeadlockDetectedError, asyncpg.SerializationError):
            continue
        except asyncpg.UniqueViolationError as error:
            # The detail goes on to quote the row, so it is kept out of the traceback.
            named = (error.detail or "").partition("=")[0].partition("(")[2]  # "Key (server_id, key)=(..."
            raise unique_violation(error.table_name, re.findall(r"\w+", named)) from None
        except FAULTS as error:
            raise translate(error) from error
    raise StorageError(f"it deadlocked {_ATTEMPTS} times in a row")


async def _attempt(raw: asyncpg.Connection, work: Work[[], T], mode: dict[str, Any]) -> T:
    # A statement may be slow, but BEGIN never is: no answer means that this connection died while idle.
    deadline = asyncio.get_running_loop().call_later(CONNECT_SECONDS, raw.terminate)
    try:
        async with raw.transaction(**mode):
            deadline.cancel()
            return await work(Transaction(raw))
    finally:
        deadline.cancel()


class Transaction:
    dialect: Dialect = "postgres"

    def __init__(self, raw: asyncpg.Connection) -> None:
        self._raw, self.report = raw, Report()

    async def execute(self, sql: str, *args: Any) -> int:
        count = (await self._raw.execute(sql, *args)).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None:
        if rows:
            await self._raw.executemany(sql, rows)

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        rows: list[Row] = await self._raw.fetch(sql, *args)
        return rows

    async def copy_in(self, table: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        await self._raw.copy_records_to_table(table, columns=columns, records=rows)

    async def copy_text_in(
        self, table: str, columns: Sequence[str], lines: AsyncIterable[bytes], encoding: str
    ) -> None:
        await self._raw.copy_to_table(table, columns=columns, source=lines, encoding=encoding)
