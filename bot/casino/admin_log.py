"""What admins and moderators have done, who did it, and why."""

import json
from collections.abc import Callable
from typing import NamedTuple

from bot.accounts import Member
from bot.casino import outbox, servers
from bot.casino.servers import SettingsCache
from bot.casino.settings import ServerSettings
from bot.db.database import Connection, fetch_value, select
from bot.notices import Notice, verbatim

OUTBOX_KIND = "staff_action"
THE_MEMBER = None
"""Stands for the `member` of a notice. The name is read from the account, so that erasure reaches it."""


class AdminAction(NamedTuple):
    server_id: int
    admin: Member | None
    """None for the host's command line."""
    key: str
    """Makes it count once: the command's interaction id, not its confirmation's."""
    reason: str | None = None


class LogEntry(NamedTuple):
    server_id: int
    at: int
    admin_id: int | None
    admin_name: str | None
    member_name: str | None
    summary: str
    """A notice's code or, with no `details`, a sentence in English."""
    details: str | None
    reason: str | None

    @property
    def notice(self) -> Notice:
        if not self.details:
            return verbatim(self.summary)
        return Notice(self.summary, json.loads(self.details) | {"member": self.member_name})


async def record(
    db: Connection, action: AdminAction, notice: Notice, now: int, account_id: int | None = None
) -> int:
    """Keep the entry, and queue it for the server's log channel.

    `notice` must name no member. A key that the server has used raises AlreadyDoneError.
    """
    admin = action.admin
    change_id = await fetch_value(
        db,
        """
        INSERT INTO changes (server_id, key, admin_id, admin_name, account_id, summary, details, reason, at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING id
        """,
        action.server_id,
        action.key,
        admin and admin.id,
        admin and admin.name,
        account_id,
        notice.code,
        json.dumps(notice.values),
        action.reason,
        now,
    )
    if channel_id := (await servers.settings_of(db, action.server_id)).log_channel:
        await _queue(db, action.server_id, channel_id, change_id, now)
    return int(change_id)


async def change_settings(
    cache: SettingsCache,
    action: AdminAction,
    edit: Callable[[ServerSettings], ServerSettings],
    notice: Notice,
    now: int,
) -> None:
    """Change the settings and log it, in one transaction."""
    server_id = action.server_id

    async def work(db: Connection) -> None:
        before = ServerSettings.from_stored(await servers.lock(db, server_id))
        after = edit(before)
        change_id = await record(db, action, notice, now)
        await servers.save(db, server_id, after.to_stored())
        if after.log_channel and after.log_channel != before.log_channel:  # both channels are told
            await _queue(db, server_id, after.log_channel, change_id, now)

    await cache.write(server_id, work)


async def _queue(db: Connection, server_id: int, channel_id: int, change_id: int, now: int) -> None:
    await outbox.add(db, server_id, channel_id, Notice(OUTBOX_KIND, {"change": change_id}), now)


async def has(db: Connection, server_id: int, key: str) -> bool:
    return bool(await db.fetch("SELECT 1 FROM changes WHERE server_id = $1 AND key = $2", server_id, key))


async def by_id(db: Connection, change_id: int) -> LogEntry | None:
    return next(iter(await _entries(db, "changes.id = $1", change_id)), None)


async def of_server(db: Connection, server_id: int, limit: int, offset: int) -> list[LogEntry]:
    where = "changes.server_id = $1 ORDER BY changes.id DESC LIMIT $2 OFFSET $3"
    return await _entries(db, where, server_id, limit, offset)


async def about(db: Connection, account_id: int) -> list[LogEntry]:
    return await _entries(db, "account_id = $1 ORDER BY changes.id", account_id)


async def kicks_since(db: Connection, server_id: int, channel_id: int, since: int) -> list[tuple[int, int]]:
    """The accounts that were kicked from the channel's table, and when."""
    rows = await db.fetch(
        """
        SELECT account_id, at, details FROM changes
        WHERE server_id = $1 AND summary = 'log_kick' AND at > $2 AND account_id IS NOT NULL ORDER BY id
        """,
        server_id,
        since,
    )
    return [(account, at) for account, at, details in rows if json.loads(details)["channel"] == channel_id]


async def by_admin(db: Connection, admin_id: int) -> list[LogEntry]:
    """For the admin's own data, so other members go unnamed."""
    return await _entries(db, "admin_id = $1 ORDER BY changes.id", admin_id, name="NULL")


async def last_kicked_at(db: Connection, account_id: int) -> int:
    """When the account was last kicked or banned, or 0."""
    kicks = "summary IN ('log_kick', 'log_ban', 'log_ban_for_good')"
    at = await fetch_value(db, f"SELECT MAX(at) FROM changes WHERE account_id = $1 AND {kicks}", account_id)
    return at or 0


async def forget_reasons(db: Connection, account_id: int) -> None:
    await db.execute("UPDATE changes SET reason = NULL WHERE account_id = $1", account_id)


async def forget_admin(db: Connection, member_id: int) -> None:
    """Take a member's name off what they did, and drop the reasons that they gave."""
    await db.execute(
        "UPDATE changes SET admin_id = NULL, admin_name = NULL, reason = NULL WHERE admin_id = $1", member_id
    )


async def _entries(db: Connection, where: str, *args: int, name: str = "accounts.name") -> list[LogEntry]:
    sql = f"FROM changes LEFT JOIN accounts ON accounts.id = changes.account_id WHERE {where}"
    return await select(db, LogEntry, sql, *args, server_id="changes.server_id", member_name=name)
