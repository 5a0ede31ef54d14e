"""What the queries need of a database, and the ways in which it can fail them."""

import json
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, Protocol, Self, TypeAlias, TypeVar

from bot.errors import AlreadyDoneError

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound=NamedTuple)

Row: TypeAlias = Sequence[Any]
Dialect: TypeAlias = Literal["sqlite", "postgres"]

DEDUPLICATION_KEYS = {"transfers": ["key"], "journal": ["interaction_id"], "changes": ["server_id", "key"]}
"""By table, the unique columns whose job is to make a repeated request count once."""


class DuplicateRowError(Exception):
    """A row broke a unique constraint that is no deduplication key: a bug, which trying again cannot mend."""


@dataclass(slots=True)
class Report:
    """What a transaction changed that others must hear of."""

    accounts: set[int] = field(default_factory=set)
    """Those whose wallets or looks changed."""
    outboxes: set[int] = field(default_factory=set)
    """The servers that have new items in the outbox."""
    table_key: int | None = None
    """The table whose own transaction it was."""


class Connection(Protocol):
    """One open transaction. Queries number their parameters: $1, $2 and so on."""

    dialect: Dialect
    report: Report

    async def execute(self, sql: str, *args: Any) -> int:
        """The number of rows that the statement changed."""

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None: ...

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]: ...


Work: TypeAlias = Callable[Concatenate[Connection, P], Coroutine[Any, Any, T]]
"""A whole transaction. It may run on another thread, or twice, so it awaits only its connection
and changes nothing but the database."""


class Database(Protocol):
    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Store all of `work` or none of it, durably."""

    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run `work` on one moment of the database, holding up no writer."""

    async def scrub(self) -> None:
        """Clear deleted rows out of the database's own files, as soon as it lets us."""


class OpenDatabase(Database, Protocol):
    """A database as whoever opened it sees it."""

    location: str
    """The database's path or URL, with no password: fit to print."""
    write_fault: str | None
    """Why writes are failing: the cause of the last StorageError, until a later write goes through."""

    async def close(self) -> None:
        """Let the writes under way finish, and fail the reads."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


def unique_violation(table: str, columns: list[str]) -> Exception:
    kind = AlreadyDoneError if DEDUPLICATION_KEYS.get(table) == columns else DuplicateRowError
    return kind(f"{table} already has a row with that {' and '.join(columns) or 'key'}")


def placeholders(count: int) -> str:
    return ", ".join(f"${number}" for number in range(1, count + 1))


def json_object(stored: str) -> dict[str, Any] | None:
    """None if the column is damaged."""
    try:
        found = json.loads(stored)
    except ValueError:
        return None
    return found if isinstance(found, dict) else None


async def select(db: Connection, kind: type[R], rest: str, *args: Any, **columns: str) -> list[R]:
    """Rows as named tuples. `rest` is the query from its FROM on.

    Each field is read from the column of its name, or from the expression that `columns` has for it.
    """
    listed = ", ".join([columns.get(name, name) for name in kind._fields] if columns else kind._fields)
    return [kind._make(row) for row in await db.fetch(f"SELECT {listed} {rest}", *args)]


async def fetch_value(db: Connection, sql: str, *args: Any) -> Any:
    """The one value that the query gives, or None if it gives no row."""
    return next((value for (value,) in await db.fetch(sql, *args)), None)


async def fetch_list(db: Connection, sql: str, *args: Any) -> list[Any]:
    """The values of a query with one column."""
    return [value for (value,) in await db.fetch(sql, *args)]


async def fetch_dict(db: Connection, sql: str, *args: Any) -> dict[Any, Any]:
    """The values of a query's second column, by those of its first."""
    return dict(map(tuple, await db.fetch(sql, *args)))
