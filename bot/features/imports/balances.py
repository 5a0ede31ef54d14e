"""A server's balances as a CSV, read a page at a time."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import BinaryIO, NamedTuple

from bot.casino import jobs
from bot.db import batches
from bot.db.database import Connection, Database, Row, fetch_dict, fetch_value
from bot.features.imports.files import write_balances
from bot.rules.chips import Chips


class _Start(NamedTuple):
    """The moment at which an export began. What comes later is left out, so that its pages agree."""

    last_account: int
    last_transfer: int
    held: dict[int, Chips]
    """By account, its buy-ins. They end with no transfer, so `_page` could not work back to them."""


async def _start(db: Connection, server_id: int) -> _Start:
    await jobs.check_not_busy(db, server_id)
    account = await fetch_value(db, "SELECT COALESCE(MAX(id), 0) FROM accounts")
    transfer = await fetch_value(db, "SELECT COALESCE(MAX(id), 0) FROM transfers")
    held = await fetch_dict(db, "SELECT id, held FROM accounts WHERE server_id = $1 AND held > 0", server_id)
    return _Start(account, transfer, held)


async def _page(db: Connection, server_id: int, at: _Start, after: int, limit: int) -> Sequence[Row]:
    """The id, member id, wealth without buy-ins, and name of each account. Later transfers are taken off."""
    await batches.use_indexes(db)
    return await db.fetch(
        """
        SELECT id, member_id, CAST(
            wealth - held - (
                SELECT COALESCE(SUM(CASE WHEN source NOT IN ('wallet', 'stake') THEN amount
                    WHEN target IN ('wallet', 'stake') AND payee_id IS NULL THEN 0 ELSE -amount END), 0)
                FROM transfers WHERE account_id = accounts.id AND transfers.id > $3
            ) - (
                SELECT COALESCE(SUM(amount), 0) FROM transfers
                WHERE payee_id = accounts.id AND transfers.id > $3
            ) AS BIGINT), name
        FROM accounts WHERE server_id = $1 AND member_id IS NOT NULL AND id <= $2 AND id > $4
        ORDER BY id LIMIT $5
        """,
        server_id,
        at.last_account,
        at.last_transfer,
        after,
        limit,
    )


async def write_server(db: Database, server_id: int, out: BinaryIO) -> int:
    """Write the server's balances as they are now, richest first. Returns how many there are."""
    at, count = await db.read(_start, server_id), 0
    # A database with no name sorts on disk, and leaves no file behind.
    with closing(sqlite3.connect("", check_same_thread=False)) as sorter:
        sorter.execute("CREATE TABLE balances (id, member_id, wealth, name)")
        async for page in batches.pages(db, _page, server_id, at, start=0):
            rows = [(key, member, chips + at.held.get(key, 0), name) for key, member, chips, name in page]
            count += sorter.executemany("INSERT INTO balances VALUES (?, ?, ?, ?)", rows).rowcount
        query = "SELECT member_id, wealth, name FROM balances ORDER BY wealth DESC, id"
        richest = await asyncio.to_thread(sorter.execute, query)
        for number, line in enumerate(write_balances(richest)):
            out.write(line.encode())
            if number % 20 == 0:
                await asyncio.sleep(0)  # often, as a click needs many passes of the event loop
    return count
