"""What is kept of an erased member, so that coming back earns no chips and lifts no limit."""

import hashlib
from collections.abc import Collection
from typing import NamedTuple

from bot.accounts import FOREVER
from bot.db import batches, meta
from bot.db.database import Connection, placeholders
from bot.rules.chips import Chips
from bot.runtime.clock import DAY

KEPT_DAYS = 30
"""Or until the last limit ends, if that is later."""


class Limits(NamedTuple):
    """The fields of an account that outlive its erasure."""

    next_daily_at: int = 0
    next_top_up_at: int = 0
    next_large_top_up_at: int = 0
    break_until: int = 0
    banned_until: int = 0
    kicked_until: int = 0
    removed_at: int = 0
    paid: Chips = 0
    paid_until: int = 0
    received: Chips = 0
    received_until: int = 0


COLUMNS = ", ".join(Limits._fields)


async def add(db: Connection, server_id: int, member_id: int, limits: Limits, now: int) -> None:
    """Replaces any tombstone that the member has."""
    expires_at = max(now + KEPT_DAYS * DAY, limits.break_until, limits.banned_until)
    key = key_of(await meta.get(db, "salt"), server_id, member_id)
    await put(db, key, server_id, limits, FOREVER if limits.removed_at else expires_at)


async def put(db: Connection, key: str, server_id: int, limits: Limits, expires_at: int) -> None:
    values = (key, server_id, expires_at, *limits)
    replaced = ", ".join(f"{name} = excluded.{name}" for name in ("expires_at", *Limits._fields))
    sql = (
        f"INSERT INTO tombstones (key, server_id, expires_at, {COLUMNS}) VALUES ({placeholders(len(values))})"
    )
    await db.execute(f"{sql} ON CONFLICT (key) DO UPDATE SET {replaced}", *values)


async def find(db: Connection, server_id: int, member_ids: Collection[int], now: int) -> dict[int, Limits]:
    salt = await meta.get(db, "salt")
    members = {key_of(salt, server_id, member_id): member_id for member_id in member_ids}
    rows = await db.fetch(
        f"""
        SELECT key, {COLUMNS} FROM tombstones
        WHERE key IN ({placeholders(len(members))}) AND expires_at > ${len(members) + 1}
        """,
        *members,
        now,
    )
    return {members[key]: Limits(*rest) for key, *rest in rows}


async def expire(db: Connection, now: int, limit: int) -> int:
    return await batches.delete_some(db, "tombstones", f"expires_at <= {now:d}", limit)


def key_of(salt: str | None, server_id: int, member_id: int) -> str:
    return hashlib.sha256(f"{salt}:{server_id}:{member_id}".encode()).hexdigest()
