"""Tables' snapshots, and the journal of what changed them."""

from typing import NamedTuple

from bot.db.database import Connection, fetch_list, select


class StoredTable(NamedTuple):
    """A place for a table: a channel's shared one, or a member's own there. It outlasts each table."""

    key: int
    channel_id: int
    server_id: int
    parent_id: int | None
    owner_id: int | None
    """The account whose solo table it is."""
    version: int
    round: int
    """The round being played or bet on; at a closed table, the one that the next table starts with."""
    snapshot: str | None
    """None when the table is closed."""
    message_id: int | None = None
    tournament_id: int | None = None
    friendly: int = 0
    """A friendly table's number in its channel, from 1."""


class JournalEntry(NamedTuple):
    interaction_id: int | None
    table_key: int
    account_id: int | None
    command: str
    at: int
    events: str = ""
    """Only for a table that is written off: its last snapshot, for whoever looks into the fault."""


class OvertakenError(Exception):
    """The stored table is not the version that this change was built on."""


async def _select(db: Connection, condition: str, *args: object) -> list[StoredTable]:
    return await select(db, StoredTable, f"FROM tables WHERE {condition}", *args)


async def load(db: Connection, key: int) -> StoredTable | None:
    return next(iter(await _select(db, "key = $1", key)), None)


async def load_solo(
    db: Connection, channel_id: int, owner_id: int, tournament_id: int | None
) -> StoredTable | None:
    found = await _select(db, "owner_id = $1 AND channel_id = $2 AND friendly = 0", owner_id, channel_id)
    return next((table for table in found if table.tournament_id == tournament_id), None)


async def of_tournament(db: Connection, tournament_id: int, *, only_open: bool = False) -> list[StoredTable]:
    condition = "tournament_id = $1 AND snapshot IS NOT NULL" if only_open else "tournament_id = $1"
    return await _select(db, condition, tournament_id)


async def load_place(db: Connection, blank: StoredTable) -> StoredTable | None:
    """What is stored for the place that `blank` describes. Only a channel's own table has a known key."""
    if blank.friendly:
        place = "friendly > 0 AND channel_id = $1 AND friendly = $2 AND server_id = $3"
        found = await _select(db, place, blank.channel_id, blank.friendly, blank.server_id)
        return next((table for table in found if table.owner_id == blank.owner_id), None)
    if blank.owner_id:
        return await load_solo(db, blank.channel_id, blank.owner_id, blank.tournament_id)
    if blank.tournament_id:
        return next(iter(await of_tournament(db, blank.tournament_id)), None)
    return await load(db, blank.key)


async def lock(db: Connection, key: int) -> StoredTable | None:
    """Load the table through a write, which waits for a commit in progress and fails if writes do."""
    await db.execute("UPDATE tables SET version = version WHERE key = $1", key)
    return await load(db, key)


async def load_open(db: Connection, where: str = "TRUE", *args: int) -> list[StoredTable]:
    return await _select(db, f"snapshot IS NOT NULL AND {where}", *args)


async def save(db: Connection, table: StoredTable) -> None:
    """Store `table` over the version before it. A table that opens starts with no message."""
    changed = await db.execute(
        """
        INSERT INTO tables (
            key, channel_id, server_id, parent_id, owner_id, version, round, snapshot, tournament_id, friendly
        ) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
        ON CONFLICT (key) DO UPDATE SET
            version = excluded.version, round = excluded.round, snapshot = excluded.snapshot,
            message_id = CASE WHEN tables.snapshot IS NULL THEN NULL ELSE tables.message_id END
        WHERE tables.version = excluded.version - 1
        """,
        *table[:8],
        table.tournament_id,
        table.friendly,
    )
    if not changed:
        raise OvertakenError


async def add_patch(db: Connection, table: StoredTable, patch: str) -> None:
    """Store a crowd's click over the version before it, and leave the snapshot as it is."""
    sql = "UPDATE tables SET version = version + 1 WHERE key = $1 AND version = $2"
    if not await db.execute(sql, table.key, table.version - 1):
        raise OvertakenError
    sql = "INSERT INTO crowd_clicks (table_key, version, server_id, patch) VALUES ($1, $2, $3, $4)"
    await db.execute(sql, table.key, table.version, table.server_id, patch)


async def patches(db: Connection, key: int) -> list[str]:
    return await fetch_list(db, "SELECT patch FROM crowd_clicks WHERE table_key = $1 ORDER BY version", key)


async def drop_patches(db: Connection, key: int) -> None:
    await db.execute("DELETE FROM crowd_clicks WHERE table_key = $1", key)


async def set_message(db: Connection, key: int, message_id: int) -> None:
    await db.execute("UPDATE tables SET message_id = $2 WHERE key = $1", key, message_id)


async def log(db: Connection, entry: JournalEntry) -> None:
    """Raises AlreadyDoneError, by way of the database, for an interaction that was delivered twice."""
    await db.execute(
        """
        INSERT INTO journal (interaction_id, table_key, account_id, command, at, events)
        VALUES ($1, $2, $3, $4, $5, $6)
        """,
        *entry,
    )


async def prune_journal(db: Connection, before: int, limit: int) -> int:
    return await db.execute(
        "DELETE FROM journal WHERE id IN (SELECT id FROM journal ORDER BY id LIMIT $2) AND at < $1",
        before,
        limit,
    )
