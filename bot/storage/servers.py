"""Servers: their settings, their season, and the record of what their admins changed."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.storage.database import Connection, Row
from bot.storage.shards import Shards


class StoredServer(NamedTuple):
    house: str = "{}"
    season: int = 1
    season_ending_in: int | None = None


class AdminChange(NamedTuple):
    at: int
    admin_name: str | None
    member_name: str | None
    summary: str


async def ensure(db: Connection, server_id: int) -> None:
    await db.execute("INSERT INTO servers (id) VALUES ($1) ON CONFLICT (id) DO NOTHING", server_id)


async def lock(db: Connection, server_id: int) -> StoredServer:
    await ensure(db, server_id)
    (row,) = await db.fetch(
        "SELECT house, season, season_ending_in FROM servers WHERE id = $1 FOR UPDATE", server_id
    )
    return StoredServer(*row)


async def save(db: Connection, server_id: int, server: StoredServer) -> None:
    await db.execute(
        "UPDATE servers SET house = $2, season = $3, season_ending_in = $4 WHERE id = $1", server_id, *server
    )


async def load_all(db: Connection, shards: Shards) -> dict[int, StoredServer]:
    rows = await db.fetch(
        f"SELECT id, house, season, season_ending_in FROM servers WHERE {shards.where('id')}"
    )
    return {server_id: StoredServer(*rest) for server_id, *rest in rows}


async def removals(db: Connection, shards: Shards) -> dict[int, int | None]:
    """When the bot was removed from each server; None where it is still there."""
    rows = await db.fetch(f"SELECT id, removed_at FROM servers WHERE {shards.where('id')}")
    return {row[0]: row[1] for row in rows}


async def mark_removed(db: Connection, server_id: int, at: int | None) -> None:
    await db.execute("UPDATE servers SET removed_at = $2 WHERE id = $1", server_id, at)


async def record_change(
    db: Connection,
    server_id: int,
    *,
    key: str,
    admin: tuple[int, str] | None,
    summary: str,
    now: int,
    account_id: int | None = None,
) -> int:
    """`admin` is an id and a name. `summary` must name no member.

    A key that the server has used raises AlreadyDoneError.
    """
    ((change_id,),) = await db.fetch(
        """
        INSERT INTO changes (server_id, key, admin_id, admin_name, account_id, summary, at)
        VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id
        """,
        server_id,
        key,
        *(admin or (None, None)),
        account_id,
        summary,
        now,
    )
    return int(change_id)


async def has_change(db: Connection, server_id: int, key: str) -> bool:
    return bool(await db.fetch("SELECT 1 FROM changes WHERE server_id = $1 AND key = $2", server_id, key))


async def changes(db: Connection, server_id: int, limit: int, offset: int) -> list[AdminChange]:
    rows = await db.fetch(
        """
        SELECT at, admin_name, accounts.name, summary
        FROM changes LEFT JOIN accounts ON accounts.id = changes.account_id
        WHERE changes.server_id = $1 ORDER BY changes.id DESC LIMIT $2 OFFSET $3
        """,
        server_id,
        limit,
        offset,
    )
    return [AdminChange(*row) for row in rows]


async def changes_by(db: Connection, admin_id: int) -> Sequence[Row]:
    """The server, time and summary of each change that one admin made."""
    return await db.fetch(
        "SELECT server_id, at, summary FROM changes WHERE admin_id = $1 ORDER BY id", admin_id
    )
