"""The record in which a feature declares what the rest of the bot must know of it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, TypeAlias

from bot.accounts import Account
from bot.casino.jobs import Step
from bot.db.batches import delete_some
from bot.db.database import Work
from bot.features.core import Core, UseCases
from bot.live.funds import Funds, RoundHook
from bot.live.tables import StoredTable
from bot.rules.chips import Chips
from bot.view.language import Language
from bot.view.notices.wording import Wording


class Erasure(Enum):
    """What becomes of a table's rows when a member erases their data."""

    AT_ONCE = auto()
    """Deleted with the account's name, since other members can see them."""
    BY_JOB = auto()
    """Deleted in batches afterwards, since they may be many."""
    ANONYMISED = auto()
    """They stay, under an account with no member. The feature's `forget` clears any other trace."""
    BY_FORGET = auto()
    """The feature's `forget` deletes them."""
    NOTHING = auto()
    """They are about no member."""


class Data(NamedTuple):
    """One database table."""

    table: str
    erasure: Erasure = Erasure.NOTHING
    export_key: str | None = None
    """Where a member finds its rows in their export."""
    by: Literal["account_id", "server_id"] | None = "account_id"
    """The column by which a server's erasure finds the rows. None if that job need not delete them."""


NEWEST = 2**62
"""The `start` of rows that are listed newest first."""


class Rows(NamedTuple):
    """A list in an export that is read a page at a time, as it is written."""

    query: Work[..., Any]
    account_id: int
    start: int
    entry: Callable[..., dict[str, Any]]
    """Takes a row's columns, after its id."""


class Exposure(NamedTuple):
    """The most that may yet pass between an account and other members, which counts against its limits."""

    may_lose: Chips = 0
    may_win: Chips = 0


Chore: TypeAlias = Callable[[Core], Awaitable[None]]
"""It runs each hour, in one process, for every server."""


@dataclass(frozen=True)
class Feature:
    use_cases: Sequence[type[UseCases]] = ()
    wording: Mapping[str, Wording] = field(default_factory=dict)
    """By code, the sentences of its notices."""
    data: Sequence[Data] = ()
    export: Work[[Account], dict[str, Any]] | None = None
    """Its keys in a member's export, which are public and never change."""
    forget: Work[[Account, int], None] | None = None
    """Runs, with the time, in the transaction that erases the account."""
    export_member: Work[[int], dict[str, Any]] | None = None
    """Like `export`, for what it keeps under the id of a member who may have no account."""
    forget_member: Work[[int], bool] | None = None
    """Returns whether there was anything to delete."""
    audit: Work[[], list[str]] | None = None
    """The faults in its books, in English for the host."""
    jobs: Mapping[str, Step] = field(default_factory=dict)
    """By the kind that is stored."""
    chores: Sequence[Chore] = ()
    ledger_reasons: Callable[[Language], Mapping[str, str]] | None = None
    """By the reason that is stored, how the ledger's page names its transfers."""
    held: Work[[], Mapping[int, Chips]] | None = None
    """By account, the wealth that it holds through `accounts.hold`."""
    exposure: Work[[int], Exposure] | None = None
    check_season_may_end: Work[[int], None] | None = None
    """Raises RefusedError while that server's season must go on."""
    offered_roles: Work[[int], list[int]] | None = None
    """The roles that it may give in that server."""
    funds: Work[[StoredTable], Funds | None] | None = None
    """For a table whose chips it keeps."""
    on_round: RoundHook | None = None


def pruning(prune: Work[[int, int], int], kept_seconds: int) -> Chore:
    """A chore that deletes old rows. `prune` takes a time and a limit, and says how many rows went."""
    return lambda core: core.jobs.prune(prune, core.clock.seconds() - kept_seconds)


def expiring(table: str, column: str, kept_seconds: int) -> Chore:
    """A chore that deletes the rows whose time in `column` is older than that."""
    return pruning(
        lambda db, before, limit: delete_some(db, table, f"{column} < {before:d}", limit), kept_seconds
    )
