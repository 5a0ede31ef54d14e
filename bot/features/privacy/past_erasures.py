"""Erasing members again in a database that was restored from a backup."""

import json
from typing import Any, TypeAlias

from bot import features
from bot.accounts import NO_SERVER
from bot.casino import accounts, admin_log, tombstones
from bot.db import meta, schema
from bot.db.database import Connection, fetch_list
from bot.features.privacy import erasure

Erasures: TypeAlias = dict[str, Any]
"""What a database knows of its erased members, as JSON. It names none of them."""

_FIRST_TRANSFER_AT = "SELECT at FROM transfers WHERE account_id = accounts.id ORDER BY transfers.id LIMIT 1"
_INHERITED = "erased_before_restore"
"""In meta, the erased accounts of replaced databases. The next backup to be restored may be a newer one."""


async def read(db: Connection) -> Erasures:
    """The database may have the schema of any release."""
    if not await schema.version(db):
        return {}
    known = await schema.column_names(db, "tombstones")
    columns = [
        name for name in ("key", "server_id", "expires_at", *tombstones.Limits._fields) if name in known
    ]
    kept = await db.fetch(f"SELECT {', '.join(columns)} FROM tombstones")
    erased = await db.fetch(
        f"SELECT id, server_id, ({_FIRST_TRANSFER_AT}) FROM accounts WHERE member_id IS NULL"
    )
    without_admin = await db.fetch("SELECT server_id, key, at FROM changes WHERE admin_id IS NULL")
    return {
        "salt": await meta.get(db, "salt"),
        "tombstones": [dict(zip(columns, row, strict=True)) for row in kept],
        "accounts": [*map(list, erased), *json.loads(await meta.get(db, _INHERITED) or "[]")],
        "staff_actions": list(map(list, without_admin)),
    }


async def repeat(db: Connection, erasures: Erasures, now: int) -> int | None:
    """Erase the same members here. Returns how many accounts that were, or None if it is another casino."""
    salt, count = await meta.get(db, "salt"), 0
    if salt != erasures.get("salt"):
        return None
    kept = {each["key"]: each for each in sorted(erasures["tombstones"], key=lambda s: s["expires_at"])}
    erased = list(dict.fromkeys(map(tuple, erasures["accounts"])))
    for account_id, server_id, opened_at in erased:
        for member_id, first_at in await db.fetch(
            f"""
            SELECT member_id, ({_FIRST_TRANSFER_AT}) FROM accounts
            WHERE id = $1 AND server_id = $2 AND member_id IS NOT NULL
            """,
            account_id,
            server_id,
        ):
            # An earlier restore may have given the account's number to somebody else.
            if first_at == opened_at if first_at else tombstones.key_of(salt, server_id, member_id) in kept:
                if server_id != NO_SERVER:  # an account of NO_SERVER may only have expired
                    await admin_log.forget_admin(db, member_id)
                await erasure.forget_member(db, member_id)
                await erasure.erase_account(db, (await accounts.lock(db, account_id))[0], now)
                count += 1
    stored = {tuple(row) for row in await db.fetch("SELECT key, expires_at FROM tombstones")}
    for member_id in await _members_outside_accounts(db):
        key = tombstones.key_of(salt, erasure.ALL_SERVERS, member_id)
        if key in kept and (key, kept[key]["expires_at"]) not in stored:  # they were erased after the backup
            await erasure.forget_member(db, member_id)
    for key, tombstone in kept.items():
        limits = tombstones.Limits(*(tombstone.get(name, 0) for name in tombstones.Limits._fields))
        await tombstones.put(db, key, tombstone["server_id"], limits, tombstone["expires_at"])
    await db.execute_many(  # for staff who had no account
        """
        UPDATE changes SET admin_id = NULL, admin_name = NULL, reason = NULL
        WHERE server_id = $1 AND key = $2 AND at = $3 AND admin_id IS NOT NULL
        """,
        erasures["staff_actions"],
    )
    await meta.put(db, _INHERITED, json.dumps(erased))
    return count


async def _members_outside_accounts(db: Connection) -> set[int]:
    """The members of whom `forget_member` may have something to delete."""
    tables = [data.table for feature in features.declared() if feature.forget_member for data in feature.data]
    found: set[int] = set()
    for table in tables:
        if "member_id" in await schema.column_names(db, table):
            found.update(await fetch_list(db, f"SELECT member_id FROM {table}"))
    return found
