"""The sums behind `cutcard audit`."""

from typing import NamedTuple

from bot.db.database import Connection, select
from bot.rules.chips import Chips


class Mismatch(NamedTuple):
    account_id: int
    server_id: int | None
    """None if the transfers belong to no account."""
    balance: Chips
    balance_by_ledger: Chips
    staked: Chips
    staked_by_ledger: Chips


async def mismatches(db: Connection) -> list[Mismatch]:
    """The accounts whose stored wallet or stake is not the sum of their transfers.

    A server whose erasure has begun is left out.
    """
    return await select(
        db,
        Mismatch,
        """
        FROM (
            SELECT id, server_id, balance, staked, 0 AS wallet, 0 AS stake FROM accounts
            UNION ALL
            SELECT account_id, NULL, 0, 0,
                CASE WHEN source = 'wallet' THEN -amount WHEN target = 'wallet' THEN amount ELSE 0 END,
                CASE WHEN source = 'stake' THEN -amount WHEN target = 'stake' THEN amount ELSE 0 END
            FROM transfers
            UNION ALL
            SELECT payee_id, NULL, 0, 0, amount, 0 FROM transfers WHERE payee_id IS NOT NULL
        ) AS entries
        GROUP BY id HAVING (SUM(balance) <> SUM(wallet) OR SUM(staked) <> SUM(stake))
            AND COALESCE(MAX(server_id), 0) NOT IN (SELECT server_id FROM jobs WHERE kind = 'erase_server')
        ORDER BY id
        """,
        account_id="id",
        server_id="MAX(server_id)",
        balance="CAST(SUM(balance) AS BIGINT)",
        balance_by_ledger="CAST(SUM(wallet) AS BIGINT)",
        staked="CAST(SUM(staked) AS BIGINT)",
        staked_by_ledger="CAST(SUM(stake) AS BIGINT)",
    )
