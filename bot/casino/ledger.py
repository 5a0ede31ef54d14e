"""The ledger: append-only transfers, and the balances that they move."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.accounts import Pot
from bot.db.database import Connection, fetch_value, placeholders
from bot.notices import RefusedError
from bot.rules.chips import Chips


class Transfer(NamedTuple):
    key: str
    account_id: int
    source: Pot
    target: Pot
    amount: Chips
    reason: str
    payee_id: int | None = None
    table_key: int | None = None
    round: int | None = None
    change_id: int | None = None


@dataclass
class _Effect:
    balance: Chips = 0
    staked: Chips = 0
    needed: Chips = 0
    """What the wallet must hold beforehand. A double cannot be paid for out of its own winnings."""


_MOVE = "UPDATE accounts SET balance = balance + $2, staked = staked + $3 {} WHERE id = $1 AND balance >= $4"
_APPEND = f"""
    INSERT INTO transfers ({", ".join(Transfer._fields)}, at)
    VALUES ({placeholders(len(Transfer._fields) + 1)})
"""


async def post(db: Connection, transfers: Sequence[Transfer], now: int) -> None:
    """Make the transfers in order, or refuse them all. Accounts are locked by rising id."""
    for account_id, effect in _effects(transfers):
        # A bet leaves the wealth as it is, and SQLite would rewrite its index for naming it.
        sql = _MOVE.format(", wealth = wealth + $2 + $3" if effect.balance + effect.staked else "")
        if not await db.execute(sql, account_id, effect.balance, effect.staked, effect.needed):
            balance = await fetch_value(db, "SELECT balance FROM accounts WHERE id = $1", account_id)
            raise RefusedError("short_of_chips", needed=effect.needed, wallet=balance)
        db.report.accounts.add(account_id)
    await db.execute_many(_APPEND, [(*transfer, now) for transfer in transfers])


def _effects(transfers: Sequence[Transfer]) -> list[tuple[int, _Effect]]:
    effects: defaultdict[int, _Effect] = defaultdict(_Effect)
    for transfer in transfers:
        for account_id, pot, amount in (
            (transfer.account_id, transfer.source, -transfer.amount),
            (transfer.payee_id or transfer.account_id, transfer.target, transfer.amount),
        ):
            effect = effects[account_id]
            if pot is Pot.STAKE:
                effect.staked += amount
            elif pot is Pot.WALLET:
                effect.balance += amount
                effect.needed = max(effect.needed, -effect.balance)
    return sorted(effects.items())


def minting(
    key: str, account_id: int, amount: Chips, reason: str, change_id: int | None = None
) -> list[Transfer]:
    """What adds `amount` to a wallet from the mint, or takes it back if negative. Nothing for 0."""
    if not amount:
        return []
    source, target = (Pot.MINT, Pot.WALLET) if amount > 0 else (Pot.WALLET, Pot.MINT)
    return [Transfer(key, account_id, source, target, abs(amount), reason, change_id=change_id)]


async def stakes_at(db: Connection, server_id: int, table_key: int) -> dict[int, Chips]:
    """What each account has on one table, by the ledger alone."""
    rows = await db.fetch(
        """
        SELECT account_id, CAST(SUM(CASE WHEN target = 'stake' THEN amount ELSE -amount END) AS BIGINT)
        FROM transfers
        WHERE account_id IN (SELECT id FROM accounts WHERE server_id = $1 AND staked > 0)
            AND table_key = $2 AND 'stake' IN (source, target)
        GROUP BY account_id
        """,
        server_id,
        table_key,
    )
    return {account_id: staked for account_id, staked in rows if staked}


async def move_wallets(
    db: Connection, gaps: str, key: str, reason: str, change_id: int | None, now: int
) -> None:
    """Mint or take back chips. `gaps` is a query for the `id` of locked accounts, and the `gap` to add."""
    await db.execute(
        f"""
        INSERT INTO transfers (key, account_id, source, target, amount, reason, change_id, at)
        SELECT CAST($1 AS TEXT) || id, id,
            CASE WHEN gap > 0 THEN 'mint' ELSE 'wallet' END, CASE WHEN gap > 0 THEN 'wallet' ELSE 'mint' END,
            ABS(gap), CAST($2 AS TEXT), CAST($3 AS BIGINT), CAST($4 AS BIGINT)
        FROM ({gaps}) AS gaps WHERE gap <> 0
        """,
        key,
        reason,
        change_id,
        now,
    )
    moved = await db.fetch(
        f"""
        UPDATE accounts SET balance = balance + gap, wealth = wealth + gap
        FROM ({gaps}) AS gaps WHERE accounts.id = gaps.id AND gap <> 0 RETURNING accounts.id
        """
    )
    db.report.accounts.update(account_id for (account_id,) in moved)


def gap_to(wealth: str) -> str:
    """What a wallet needs for its account to have that wealth. Stakes and buy-ins count, and stay."""
    return f"CASE WHEN {wealth} > staked + held THEN {wealth} - staked - held ELSE 0 END - balance"
