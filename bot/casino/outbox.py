"""The queue of things to tell Discord. `bot.casino.delivery` delivers it."""

import json
import secrets
from typing import Any, Literal, NamedTuple, TypeAlias

from bot.accounts import FOREVER
from bot.db.database import Connection, fetch_list, json_object, select
from bot.notices import Notice
from bot.runtime.shards import Shards

Target: TypeAlias = Literal["channel", "role"]


class Failure(NamedTuple):
    """A channel or a role whose latest delivery failed."""

    target: Target
    target_id: int
    at: int
    code: int
    """Discord's error code, or 0."""


class Item(NamedTuple):
    server_id: int
    target_id: int
    """The channel or the role that it concerns."""
    kind: str
    values: dict[str, Any]
    """Empty if the row is damaged."""
    nonce: str
    due_at: int
    tries: int
    key: str | None
    settled_at: int = 0
    """When it was delivered or given up, for the transaction that records that. It is not stored."""


async def add(
    db: Connection, server_id: int, target_id: int, what: Notice, due_at: int, *, key: str | None = None
) -> None:
    """Queue `what`, a `Notice(kind, values)`. Its values name members by account id, never by name.

    `due_at` is now, or the later time before which it must not go. It replaces an item that waits under the
    same `key`, and keeps that one's time: many changes to one message make one edit.
    """
    await db.execute(
        """
        INSERT INTO outbox (server_id, target_id, kind, details, nonce, key, due_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (server_id, key) DO UPDATE
        SET target_id = $2, kind = $3, details = $4, nonce = $5
        """,
        server_id,
        target_id,
        what.code,
        json.dumps(what.values),
        secrets.token_hex(12),  # Discord takes 25 characters
        key,
        due_at,
    )
    db.report.outboxes.add(server_id)


async def add_mention(
    db: Connection, server_id: int, channel_id: int, account_id: int, notice: Notice, now: int
) -> None:
    """Queue a notice for one member, who is pinged with it in the channel."""
    what = Notice("mention", {"account": account_id, "code": notice.code, "values": notice.values})
    await add(db, server_id, channel_id, what, now)


async def drop_repeats(db: Connection, server_id: int, what: Notice, due_by: int) -> None:
    """Of the identical keyed items that are due by then, keep only the first. It is worded when sent.

    The oldest is kept too: it may be on its way, though a later one has an earlier time.
    """
    same = "server_id = $1 AND kind = $2 AND details = $3 AND due_at <= $4 AND key IS NOT NULL"
    first = f"SELECT id FROM outbox WHERE {same} ORDER BY due_at, id LIMIT 1"
    oldest = f"SELECT MIN(id) FROM outbox WHERE {same}"
    sql = f"DELETE FROM outbox WHERE {same} AND id <> ({first}) AND id <> ({oldest})"
    await db.execute(sql, server_id, what.code, json.dumps(what.values), due_by)


async def cancel(db: Connection, server_id: int, key: str) -> None:
    await db.execute("DELETE FROM outbox WHERE server_id = $1 AND key = $2", server_id, key)


async def first_due(db: Connection, server_id: int, now: int) -> Item | None:
    """An item that `postpone` has put off holds up the later ones for its own target, and no others."""
    found = await select(
        db,
        Item,
        """
        FROM outbox WHERE server_id = $1 AND due_at <= $2 AND target_id NOT IN (
            SELECT target_id FROM outbox WHERE server_id = $1 AND retry_at > 0 AND retry_at > $2
        )
        ORDER BY due_at, id LIMIT 1
        """,
        server_id,
        now,
        values="details",
        settled_at="0",
    )
    return next((item._replace(values=json_object(str(item.values)) or {}) for item in found), None)


async def next_time(db: Connection, server_id: int, now: int) -> int | None:
    """The first moment after now at which one of the server's items falls due."""
    (times,) = await db.fetch(
        """
        SELECT (SELECT MIN(due_at) FROM outbox WHERE server_id = $1 AND due_at > $2),
            (SELECT MIN(retry_at) FROM outbox WHERE server_id = $1 AND retry_at > 0 AND retry_at > $2)
        """,
        server_id,
        now,
    )
    return min(filter(None, times), default=None)


async def servers_due(db: Connection, shards: Shards, by: int) -> list[int]:
    return await fetch_list(
        db, f"SELECT DISTINCT server_id FROM outbox WHERE due_at <= $1 AND {shards.where('server_id')}", by
    )


async def postpone(db: Connection, item: Item, until: int) -> None:
    await db.execute("UPDATE outbox SET tries = tries + 1, retry_at = $2 WHERE nonce = $1", item.nonce, until)


async def send_to_back(db: Connection, item: Item, until: int) -> None:
    """Have the item tried again later, with nothing waiting behind it."""
    sql = "UPDATE outbox SET tries = tries + 1, due_at = $2, retry_at = 0 WHERE nonce = $1"
    await db.execute(sql, item.nonce, until)


async def set_aside(db: Connection, item: Item) -> None:
    """Keep a damaged item for the audit to name. It is never due again."""
    sql = "UPDATE outbox SET due_at = $2, retry_at = 0, key = NULL WHERE nonce = $1"
    await db.execute(sql, item.nonce, FOREVER)


async def damaged(db: Connection) -> list[tuple[int, int, str]]:
    """The id, the server and the kind of each row that is set aside, or will be."""
    rows = await db.fetch("SELECT id, server_id, kind, details, due_at FROM outbox ORDER BY id")
    return [
        (key, server_id, kind)
        for key, server_id, kind, details, due_at in rows
        if due_at == FOREVER or not json_object(details)
    ]


async def drop_damaged(db: Connection) -> int:
    rows = await damaged(db)
    await db.execute_many("DELETE FROM outbox WHERE id = $1", [(key,) for key, *_ in rows])
    return len(rows)


async def remove(db: Connection, item: Item) -> bool:
    """False if the item is gone already: removed, cancelled or replaced."""
    return bool(await db.execute("DELETE FROM outbox WHERE nonce = $1", item.nonce))


async def note_failure(db: Connection, item: Item, target: Target, now: int, code: int) -> None:
    await db.execute(
        """
        INSERT INTO failed_deliveries (server_id, target_id, target, at, code) VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (server_id, target_id) DO UPDATE SET at = $4, code = $5
        """,
        item.server_id,
        item.target_id,
        target,
        now,
        code,
    )


async def clear_failure(db: Connection, item: Item) -> None:
    sql = "DELETE FROM failed_deliveries WHERE server_id = $1 AND target_id = $2"
    await db.execute(sql, item.server_id, item.target_id)


async def failures(db: Connection, server_id: int) -> list[Failure]:
    """The latest first."""
    return await select(
        db, Failure, "FROM failed_deliveries WHERE server_id = $1 ORDER BY at DESC", server_id
    )
