"""Who has been paid the most by other members, and by whom."""

from typing import NamedTuple

from bot.db.database import Connection, select
from bot.rules.chips import Chips

_PAYERS_NAMED = 3
_TOTAL = "CAST(SUM(amount) AS BIGINT) AS total"
_MOST_FIRST = "GROUP BY accounts.id ORDER BY total DESC, accounts.id LIMIT $2 OFFSET $3"


class Payer(NamedTuple):
    name: str
    total: Chips


class Payee(NamedTuple):
    id: int
    name: str
    total: Chips
    payer_count: int


async def most_paid(db: Connection, server_id: int, limit: int, offset: int) -> dict[Payee, list[Payer]]:
    """Each payee, with those who paid them the most."""
    rest = f"""
        FROM accounts JOIN transfers ON payee_id = accounts.id
        WHERE server_id = $1 AND member_id IS NOT NULL {_MOST_FIRST}
    """
    columns = {"id": "accounts.id", "total": _TOTAL, "payer_count": "COUNT(DISTINCT account_id)"}
    payees = await select(db, Payee, rest, server_id, limit, offset, **columns)
    return {payee: await payers_of(db, payee.id, _PAYERS_NAMED) for payee in payees}


async def payers_of(db: Connection, account_id: int, limit: int, offset: int = 0) -> list[Payer]:
    rest = f"FROM transfers JOIN accounts ON accounts.id = account_id WHERE payee_id = $1 {_MOST_FIRST}"
    return await select(db, Payer, rest, account_id, limit, offset, total=_TOTAL)
