"""How many tables with no server are kept, and for how long. Such a table rests where another would close."""

from bot.accounts import NO_SERVER
from bot.db import batches
from bot.db.database import Connection, fetch_list
from bot.runtime.clock import HOUR

MOST_OPENED = 10
"""By one member."""
_ASLEEP_SECONDS = HOUR  # a table that was used more lately may be in some process's memory

_OPEN = f"""
    FROM friendly_tables JOIN tables ON key = table_key
    WHERE friendly_tables.server_id = {NO_SERVER} AND snapshot IS NOT NULL
"""


async def note_opener(db: Connection, table_key: int, account_id: int, now: int) -> None:
    """If they now have too many with no server, the longest unused are closed."""
    await db.execute("UPDATE friendly_tables SET opener_id = $2 WHERE table_key = $1", table_key, account_id)
    theirs = await db.fetch(
        f"SELECT key, used_at {_OPEN} AND opener_id = $1 ORDER BY used_at DESC", account_id
    )
    await _close(db, [key for key, used_at in theirs[MOST_OPENED:] if used_at < now - _ASLEEP_SECONDS])


async def close_idle(db: Connection, before: int, limit: int) -> int:
    idle = await fetch_list(db, f"SELECT key {_OPEN} AND used_at < $1 LIMIT $2", before, limit)
    await _close(db, idle)
    return len(idle)


async def forget_channels(db: Connection, _before: int, limit: int) -> int:
    """A closed table's row names its channel, so it goes with the last of its stacks and receipts."""
    unused = f"""
        server_id = {NO_SERVER} AND snapshot IS NULL
        AND NOT EXISTS (SELECT 1 FROM friendly_tables WHERE table_key = tables.key)
        AND NOT EXISTS (SELECT 1 FROM rounds WHERE rounds.server_id = {NO_SERVER} AND table_key = tables.key)
    """
    return await batches.delete_some(db, "tables", unused, limit)


async def _close(db: Connection, keys: list[int]) -> None:
    """No bet is returned, since the stacks end with the table."""
    rows = [(key,) for key in keys]
    await db.execute_many(
        "UPDATE tables SET snapshot = NULL, version = version + 1, round = round + 1 WHERE key = $1", rows
    )
    await db.execute_many("DELETE FROM friendly_guests WHERE table_key = $1", rows)
