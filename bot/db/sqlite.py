"""SQLite: one writer that commits waiting transactions together, and a few readers."""

import asyncio
import re
import sqlite3
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, closing, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import aiosqlite

from bot.db.database import Connection, Dialect, OpenDatabase, P, Report, Row, T, Work, unique_violation
from bot.db.wal import WriteAheadLog
from bot.errors import NotStoredError, StorageError

BUSY_SECONDS = 5.0
_GROUP_SIZE = 256
_READERS = 4
_WRITER_CACHE_KB = 16_000
_READER_CACHE_KB = 4_000
_SCRUB_RETRY_SECONDS = 0.25

_Job = Callable[[Connection], Coroutine[Any, Any, Any]]

_CAUSES = {
    sqlite3.SQLITE_FULL: "its disk is full",
    sqlite3.SQLITE_BUSY: "another program has it locked",
    sqlite3.SQLITE_LOCKED: "another program has it locked",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened",
    sqlite3.SQLITE_IOERR: "its disk failed or is full",
    sqlite3.SQLITE_INTERRUPT: "it is closed",
    sqlite3.SQLITE_CORRUPT: "it is corrupt",
    sqlite3.SQLITE_NOTADB: "it is corrupt, or not a SQLite database",
}


def explain(error: sqlite3.Error) -> str:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return _CAUSES.get(code, str(error))


def uri(path: Path, query: str) -> str:
    """SQLite takes no host in a URI, so the host of a Windows network share goes in the path."""
    address = path.as_uri().removeprefix("file:")
    return f"file:{address}?{query}" if address.startswith("///") else f"file://{address}?{query}"


def connect(target: Path | str, *, timeout: float = BUSY_SECONDS) -> sqlite3.Connection:
    """A connection to a path or a `file:` URI, whose commits and checkpoints outlast a power cut."""
    raw = sqlite3.connect(
        target, timeout=timeout, isolation_level=None, check_same_thread=False, uri=isinstance(target, str)
    )
    # sqlite3's own decoding would fail a whole query for one damaged snapshot, and quote its secret.
    raw.text_factory = lambda stored: stored.decode("utf-8", "replace")
    # On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore these.
    raw.executescript("PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON")
    return raw


class _Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None


class SqliteDatabase(OpenDatabase):
    def __init__(
        self,
        path: Path,
        writer: "_Thread",
        readers: list["_Thread"],
        log: WriteAheadLog,
        opened: AsyncExitStack,
    ) -> None:
        self.path = path
        self.location = str(path)
        self.write_fault: str | None = None
        self._writer = writer
        self._log = log
        self._opened = opened
        self._idle_readers: asyncio.LifoQueue[_Thread] = asyncio.LifoQueue()  # the last used has a warm cache
        for reader in readers:
            self._idle_readers.put_nowait(reader)
        self._waiting: list[tuple[_Job, asyncio.Future[Any]]] = []
        self._flusher: asyncio.Task[None] | None = None
        self._scrubber: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path, *, large_writes: bool = False) -> Self:
        """A write keeps the pages that it may have to undo in memory, or with `large_writes` in a file."""
        try:
            async with AsyncExitStack() as opened:  # a thread left behind would keep the process alive
                checkpointer = opened.enter_context(closing(_connect_in_wal_mode(path, cache_kb=100)))
                writer = await _Thread.start(path, _WRITER_CACHE_KB, opened)
                if not large_writes:  # a temporary file for each commit would slow play by a tenth
                    await writer.call(lambda raw: raw.executescript("PRAGMA temp_store = MEMORY").close())
                log = await writer.call(partial(WriteAheadLog, path, checkpointer))
                readers = [await _Thread.start(path, _READER_CACHE_KB, opened) for _ in range(_READERS)]
                for reader in readers:
                    await reader.interrupt_at_close()
                return cls(path, writer, readers, log, opened.pop_all())
        except sqlite3.Error as error:
            raise StorageError(f"{path} cannot be used: {explain(error)}.") from error

    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((lambda db: work(db, *args, **kwargs), done))
        if self._flusher is None or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        return await done

    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        reader = await self._idle_readers.get()
        reading = asyncio.create_task(reader.call(partial(read_with, lambda db: work(db, *args, **kwargs))))
        reading.add_done_callback(lambda _: self._idle_readers.put_nowait(reader))
        return await asyncio.shield(reading)  # the reader stays busy even if its caller gives up

    async def scrub(self) -> None:
        # `secure_delete` has zeroed the pages; their old images are still in the write-ahead log.
        if not await self._empty_log() and (self._scrubber is None or self._scrubber.done()):
            self._scrubber = asyncio.create_task(self._scrub_later())

    async def close(self) -> None:
        if self._flusher:
            await asyncio.wait([self._flusher])
        if self._scrubber:
            self._scrubber.cancel()
        await self._opened.aclose()

    async def _scrub_later(self) -> None:
        while not await self._empty_log():  # noqa: ASYNC110, as nothing tells us when another program is done
            await asyncio.sleep(_SCRUB_RETRY_SECONDS)

    async def _empty_log(self) -> bool:
        with suppress(sqlite3.Error, StorageError):
            return await self._writer.call(lambda _: self._log.empty())
        return False

    async def _flush(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting[:_GROUP_SIZE], self._waiting[_GROUP_SIZE:]
            try:
                outcomes = await self._writer.call(partial(self._commit, [job for job, _ in group]))
            except StorageError as error:
                outcomes = [_Outcome(error=error)] * len(group)
            for (_, done), outcome in zip(group, outcomes, strict=True):
                if done.cancelled():
                    continue
                if outcome.error:
                    done.set_exception(outcome.error)
                else:
                    done.set_result(outcome.value)

    def _commit(self, jobs: Sequence[_Job], raw: sqlite3.Connection) -> list[_Outcome]:
        changes = raw.total_changes
        outcomes = _transact("BEGIN IMMEDIATE", jobs, raw)
        errors = [outcome.error for outcome in outcomes]
        if None in errors and raw.total_changes > changes:  # even a full disk takes a write of nothing
            self.write_fault = None
            with suppress(sqlite3.Error):  # the log keeps everything until a later checkpoint works
                self._log.checkpoint_if_long()
        if fault := next((error for error in errors if isinstance(error, StorageError)), None):
            self.write_fault = str(fault)
        return outcomes


class _Thread(aiosqlite.Connection):
    """A connection whose thread takes whole transactions.

    This is the only use of aiosqlite's private API (`_execute` and `_conn`). Its public one goes to the
    thread and back for each statement, which costs far more than the statement does.
    """

    _closing = False
    _unfinished: aiosqlite.Cursor | None = None

    @classmethod
    async def start(cls, path: Path, cache_kb: int, opened: AsyncExitStack) -> "_Thread":
        raw = _connect_in_wal_mode(path, cache_kb)  # here, so that a failure leaves no thread behind
        thread = cls(lambda: raw, iter_chunk_size=64)
        await opened.enter_async_context(thread)
        return thread

    async def interrupt_at_close(self) -> None:
        """Have `close` fail the transaction under way, rather than wait for it."""
        # SQLite forgets an interrupt when no statement is unfinished. This one stays so, and locks nothing.
        self._unfinished = await self.execute("VALUES (1), (2)")

    async def call(self, function: Callable[[sqlite3.Connection], T]) -> T:
        if self._closing:
            raise NotStoredError("it is closed")
        result: T = await self._execute(function, self._conn)  # type: ignore[no-untyped-call]
        return result

    async def close(self) -> None:
        self._closing = True
        if self._unfinished:
            await self.interrupt()
            await self._unfinished.close()
        await super().close()


def _connect_in_wal_mode(path: Path, cache_kb: int) -> sqlite3.Connection:
    raw = connect(path)
    try:
        raw.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            f"PRAGMA temp_store = FILE; PRAGMA cache_size = -{cache_kb};"
        )
    except sqlite3.Error:
        raw.close()
        raise
    return raw


def read_with(job: Callable[[Connection], Coroutine[Any, Any, T]], raw: sqlite3.Connection) -> T:
    (outcome,) = _transact("BEGIN", [job], raw)
    if outcome.error:
        raise outcome.error
    value: T = outcome.value
    return value


def _transact(begin: str, jobs: Sequence[_Job], raw: sqlite3.Connection) -> list[_Outcome]:
    """One commit for all the jobs. A job that raises is undone alone; a database fault undoes them all."""
    try:
        raw.execute(begin)
        if len(jobs) == 1:  # a lone job needs no savepoint, which copies each page that it changes
            outcomes = [_Outcome(_drive(jobs[0](_Transaction(raw))))]
        else:
            outcomes = [_attempt(job, raw) for job in jobs]
        raw.execute("COMMIT")
    except Exception as error:
        with suppress(sqlite3.Error):
            raw.rollback()
        return [_Outcome(error=_translate(error)) for _ in jobs]
    return outcomes


def _attempt(job: _Job, raw: sqlite3.Connection) -> _Outcome:
    raw.execute("SAVEPOINT job")
    try:
        outcome = _Outcome(_drive(job(_Transaction(raw))))
    except Exception as error:
        if not raw.in_transaction:  # SQLite gave up the whole group, as it does on a full disk
            raise
        raw.execute("ROLLBACK TO job")
        outcome = _Outcome(error=_translate(error))
    raw.execute("RELEASE job")
    return outcome


def _translate(error: Exception) -> Exception:
    if not isinstance(error, sqlite3.Error):
        return error
    if getattr(error, "sqlite_errorname", "") in {"SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY"}:
        named = str(error).partition(": ")[2]  # such as "changes.server_id, changes.key"
        return unique_violation(named.partition(".")[0], re.findall(r"\.(\w+)", named))
    in_doubt = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_IOERR  # a sync that failed
    return (StorageError if in_doubt else NotStoredError)(explain(error))


def _drive(coroutine: Coroutine[Any, Any, Any]) -> Any:
    """Run a transaction to its end with no event loop. `_Transaction` never suspends, so one step does it."""
    try:
        coroutine.send(None)
    except StopIteration as finished:
        return finished.value
    coroutine.close()
    raise RuntimeError("a transaction may await nothing but its connection")


class _Transaction:
    dialect: Dialect = "sqlite"

    def __init__(self, raw: sqlite3.Connection) -> None:
        self._raw, self.report = raw, Report()

    async def execute(self, sql: str, *args: Any) -> int:
        return self._raw.execute(_for_sqlite(sql), args).rowcount

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None:
        self._raw.executemany(_for_sqlite(sql), rows)

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]:
        return self._raw.execute(_for_sqlite(sql), args).fetchall()


@lru_cache(maxsize=512)
def _for_sqlite(sql: str) -> str:
    # With one writer, every row is locked already.
    return re.sub(r"\$(\d+)", r"?\1", sql).replace(" FOR UPDATE", "")
