"""Whom a friendly table's host has picked to play there."""

from collections.abc import Collection

from bot.db.database import Connection, fetch_dict, fetch_list

MOST_GUESTS = 25
"""As many as Discord lets a member pick from one menu."""


async def replace(db: Connection, table_key: int, server_id: int, member_ids: Collection[int]) -> None:
    """With no members, the table is open to everyone."""
    await db.execute("DELETE FROM friendly_guests WHERE table_key = $1", table_key)
    await db.execute_many(
        "INSERT INTO friendly_guests (table_key, member_id, server_id) VALUES ($1, $2, $3)",
        [(table_key, member_id, server_id) for member_id in member_ids],
    )
    limited = int(bool(member_ids))
    await db.execute("UPDATE friendly_tables SET limited = $2 WHERE table_key = $1", table_key, limited)


async def at(db: Connection, table_key: int) -> list[int]:
    return sorted(
        await fetch_list(db, "SELECT member_id FROM friendly_guests WHERE table_key = $1", table_key)
    )


async def tables_of(db: Connection, member_id: int) -> dict[int, int]:
    """By key, the channel of each table at which the member is a guest."""
    return await fetch_dict(
        db,
        "SELECT key, channel_id FROM friendly_guests JOIN tables ON key = table_key WHERE member_id = $1",
        member_id,
    )


async def forget(db: Connection, member_id: int) -> bool:
    return bool(await db.execute("DELETE FROM friendly_guests WHERE member_id = $1", member_id))
