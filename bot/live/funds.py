"""Where a table's chips are kept."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

from bot.accounts import Account
from bot.casino import accounts
from bot.db.database import Connection, Work
from bot.live.tables import StoredTable
from bot.table import commands
from bot.table.change import Change, Conditions
from bot.table.state import Deal

RoundHook: TypeAlias = Work[[Deal, int], Sequence[tuple[int, str]]]
"""Runs, with the time, in the transaction that finishes a round. Returns accounts and what they earned."""


class Funds:
    """A table knows its players by their own accounts, but sees and moves the chips that its funds keep.

    The methods here keep them in the players' wallets.
    """

    counts = False
    """Whether the table's rounds are graded, and count in the totals."""
    on_round: Sequence[RoundHook] = ()

    async def open(self, db: Connection, table: StoredTable, now: int) -> tuple[Self, Collection[int]]:
        """For a table that is opening. Also gives the accounts that it opens with in its seats."""
        return self, [table.owner_id] if table.owner_id else []

    def conditions(self, usual: Conditions) -> Conditions:
        return usual

    async def accounts(self, db: Connection, ids: Collection[int]) -> dict[int, Account]:
        """Each with the chips that it has for this table as its balance."""
        return await accounts.by_id(db, ids)

    async def admit(self, db: Connection, account: Account, click: commands.Click, now: int) -> Account:
        """The clicker's account, as `accounts` would give it. Raises RefusedError."""
        return account

    def ledger_account(self, account_id: int) -> int | None:
        """The account under which the ledger has that player's chips. None if it does not have them."""
        return account_id

    async def record(
        self, db: Connection, change: Change, bettor: int | None, known: Mapping[int, Account]
    ) -> Self:
        """Store whatever a command changed outside the ledger. `bettor` placed a bet. Raises RefusedError."""
        return self


FindFunds: TypeAlias = Work[[StoredTable], Funds]


@dataclass
class Wallets(Funds):
    """The funds of an ordinary table."""

    counts = True
    on_round: Sequence[RoundHook]
