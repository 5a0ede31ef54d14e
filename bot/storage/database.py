"""What the queries need of a database, and the ways in which it can fail them."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Concatenate, Literal, ParamSpec, Protocol, TypeAlias, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

Row: TypeAlias = Sequence[Any]


class StorageError(Exception):
    """The database cannot be used. The message says why, for whoever hosts it."""


class NotStoredError(StorageError):
    """And the transaction certainly did not go through. After any other failure, it may have."""


class AlreadyDoneError(Exception):
    """This interaction, transfer or change is already stored."""


class Connection(Protocol):
    """One open transaction. Queries number their parameters: $1, $2 and so on."""

    dialect: Literal["sqlite", "postgres"]

    async def execute(self, sql: str, *args: Any) -> int:
        """Returns how many rows it changed."""

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None: ...

    async def fetch(self, sql: str, *args: Any) -> Sequence[Row]: ...


Work: TypeAlias = Callable[Concatenate[Connection, P], Coroutine[Any, Any, T]]
"""A whole transaction. It may run on another thread, or twice, so it awaits only its connection
and changes nothing but the database."""


class Database(Protocol):
    location: str
    """Where it is, with no password: fit to print."""

    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """All of `work` or none of it; durable on return."""

    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Sees one moment of the database, and holds up no writer."""

    async def scrub(self) -> None:
        """Clear deleted rows out of the database's own files, as far as it lets us."""

    async def close(self) -> None: ...


def placeholders(count: int) -> str:
    return ", ".join(f"${number}" for number in range(1, count + 1))
