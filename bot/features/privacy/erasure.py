"""Forgetting a member, or a whole server. Each feature's record says what that takes."""

from collections.abc import Iterable

from bot import features
from bot.accounts import NO_SERVER, Account
from bot.casino import accounts, admin_log, jobs, tombstones
from bot.casino.jobs import Job, State
from bot.db import batches
from bot.db.database import Connection, select
from bot.features.feature import Erasure
from bot.table.seating import KICK_SECONDS

ALL_SERVERS = -1
"""The server id of the tombstone by which a restore erases again what was kept outside any account."""

_CLEARED = (*tombstones.Limits._fields, "left_at", "checked_at")
"""The numbers of an erased member's account that become 0."""


async def erase_member(db: Connection, member_id: int, now: int) -> list[int]:
    """Returns the member's servers. Each now has a job that deletes the account's remaining rows."""
    await admin_log.forget_admin(db, member_id)
    if await forget_member(db, member_id):
        await tombstones.add(db, ALL_SERVERS, member_id, tombstones.Limits(), now)
    theirs = await accounts.of_member(db, member_id, locked=True)
    for account in theirs:
        await erase_account(db, account, now)
    return [account.server_id for account in theirs]


async def forget_member(db: Connection, member_id: int) -> bool:
    """Delete what the features keep by the member's id, outside any account. False if there was nothing."""
    return any(
        [await each.forget_member(db, member_id) for each in features.declared() if each.forget_member]
    )


async def erase_account(db: Connection, account: Account, now: int) -> None:
    """Remove the member's id and names from the account, which stays so that the ledger adds up."""
    assert account.member_id is not None
    kicked_at = await admin_log.last_kicked_at(db, account.id)
    limits = tombstones.Limits(*(getattr(account, name) for name in tombstones.Limits._fields))
    if kicked_at > now - KICK_SECONDS:
        limits = limits._replace(kicked_until=kicked_at + KICK_SECONDS)
    await tombstones.add(db, account.server_id, account.member_id, limits, now)
    await admin_log.forget_reasons(db, account.id)
    for feature in features.declared():
        if feature.forget:
            await feature.forget(db, account, now)
    await db.execute(
        f"""
        UPDATE accounts SET member_id = NULL, name = '', username = '', looks = '', wealth = NULL,
            {", ".join(f"{column} = 0" for column in _CLEARED)}
        WHERE id = $1
        """,
        account.id,
    )
    for table in _erased(Erasure.AT_ONCE):
        await db.execute(f"DELETE FROM {table} WHERE account_id = $1", account.id)
    await jobs.add(db, account.server_id, "erase_account", {"account": account.id}, blocks=False)


async def erase_idle(db: Connection, before: int, limit: int, *, now: int) -> int:
    """Erase accounts of NO_SERVER that were last used before then. One on a break is kept until it ends."""
    theirs = f"server_id = {NO_SERVER} AND member_id IS NOT NULL"
    # A new account has no time of use yet.
    await db.execute(f"UPDATE accounts SET checked_at = $1 WHERE {theirs} AND checked_at = 0", now)
    sql = f"FROM accounts WHERE {theirs} AND checked_at < $1 AND break_until <= $2 ORDER BY id LIMIT $3"
    idle = await select(db, Account, f"{sql} FOR UPDATE", before, now, limit)
    for account in idle:
        await erase_account(db, account, now)
    return len(idle)


async def erase_account_step(db: Connection, job: Job, limit: int) -> State | None:
    tables = _erased(Erasure.BY_JOB, Erasure.AT_ONCE)
    left = await _delete(db, tables, f"account_id = {job.state['account']:d}", limit)
    return None if left else job.state


async def erase_server(db: Connection, server_id: int, removed_before: int) -> bool:
    """Begin to erase the server, if the bot has been gone from it since before then.

    The audit then skips its accounts. If the bot is invited back, the server starts anew after the job.
    """
    due = await db.execute(
        "DELETE FROM servers WHERE id = $1 AND removed_at <= $2", server_id, removed_before
    )
    if due:
        await jobs.add(db, server_id, "erase_server", {"after": 0}, blocks=True)
    return bool(due)


async def erase_server_step(db: Connection, job: Job, limit: int) -> State | None:
    """`after` is the last account whose rows are gone, or None once every account's are."""
    if job.state["after"] is None:
        left = await _delete(db, _found_by("server_id"), f"server_id = {job.server_id:d}", limit)
        return None if left else job.state
    some, last = await accounts.next_accounts(db, job.server_id, job.state["after"], limit)
    theirs = f"account_id IN (SELECT id FROM accounts WHERE {some})"
    left = await _delete(db, _found_by("account_id"), theirs, limit)
    return {"after": last} if left else job.state


async def _delete(db: Connection, tables: Iterable[str], where: str, limit: int) -> int:
    """Delete up to `limit` rows, table by table. Returns what is left of the limit: 0 if more may remain."""
    for table in tables:
        limit -= await batches.delete_some(db, table, where, limit)
        if not limit:
            break
    return limit


def _erased(*ways: Erasure) -> list[str]:
    return [data.table for feature in features.declared() for data in feature.data if data.erasure in ways]


def _found_by(column: str) -> list[str]:
    return [data.table for feature in features.declared() for data in feature.data if data.by == column]
