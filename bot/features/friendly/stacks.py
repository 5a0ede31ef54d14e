"""Each player's chips at a friendly table. They are worth nothing elsewhere, so the ledger has none."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.accounts import Pot
from bot.db.database import Connection, placeholders, select
from bot.live.tables import StoredTable
from bot.notices import RefusedError
from bot.rules.chips import Chips
from bot.table.change import Movement
from bot.table.friendly import STACK, Standing

_PLACES_SHOWN = 10


class Stack(NamedTuple):
    table_key: int
    account_id: int
    server_id: int
    balance: Chips = STACK
    staked: Chips = 0
    given: Chips = STACK
    """The first stack, and what each new start added."""
    net: Chips = 0
    restarts: int = 0

    def after(self, movements: Sequence[Movement]) -> "Stack":
        """With those of the movements that are its own."""
        gained = Counter[Pot]()
        for each in movements:
            if each.account == self.account_id:
                gained[each.source] -= each.amount
                gained[each.target] += each.amount
                if self.balance + gained[Pot.WALLET] < 0:
                    raise RefusedError("move_not_allowed")
        return self._replace(
            balance=self.balance + gained[Pot.WALLET],
            staked=self.staked + gained[Pot.STAKE],
            net=self.net - gained[Pot.HOUSE],
        )

    def started_again(self) -> "Stack":
        given = self.given + STACK - self.balance
        return self._replace(balance=STACK, given=given, restarts=self.restarts + 1)


async def of(db: Connection, table: StoredTable, ids: Collection[int]) -> dict[int, Stack]:
    """By account. Whoever has not bet yet has a whole stack, and no row."""
    sql = f"FROM friendly_stacks WHERE table_key = {table.key:d} AND account_id IN ({placeholders(len(ids))})"
    stored = {each.account_id: each for each in await select(db, Stack, sql, *ids)} if ids else {}
    return {key: stored.get(key) or Stack(table.key, key, table.server_id) for key in ids}


async def save(db: Connection, stacks: Sequence[Stack]) -> None:
    await db.execute_many(
        f"""
        INSERT INTO friendly_stacks ({", ".join(Stack._fields)}) VALUES ({placeholders(len(Stack._fields))})
        ON CONFLICT (table_key, account_id) DO UPDATE SET
            balance = excluded.balance, staked = excluded.staked, given = excluded.given,
            net = excluded.net, restarts = excluded.restarts
        """,
        stacks,
    )


async def standings(db: Connection, table_id: str) -> tuple[Standing, ...]:
    """A closed table's, by what each has won from the dealer, so that starting again gains no place."""
    sql = """
        FROM friendly_stacks AS stacks JOIN accounts ON accounts.id = account_id
            JOIN friendly_tables USING (table_key) JOIN tables ON key = table_key
        WHERE table_code = $1 AND snapshot IS NULL AND member_id IS NOT NULL
        ORDER BY net DESC, restarts, account_id LIMIT $2
    """
    stack = "stacks.balance + stacks.staked"
    return tuple(await select(db, Standing, sql, table_id, _PLACES_SHOWN, stack=stack))
