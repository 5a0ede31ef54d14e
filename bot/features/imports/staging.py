"""An import's balances on their way in: all are stored first, and then a job applies them."""

from collections.abc import Sequence
from typing import Any

from bot.accounts import Account, Member
from bot.casino import accounts, jobs, ledger, tombstones
from bot.casino.jobs import Job, State
from bot.db import batches
from bot.db.database import Connection, fetch_dict, fetch_list, placeholders
from bot.rules.chips import MAX_CHIPS, Chips, as_number

_ROOM = f"{MAX_CHIPS:d} - balance - staked - held"
_ADDED = f"CASE WHEN amount < {_ROOM} THEN amount WHEN {_ROOM} > 0 THEN {_ROOM} ELSE 0 END"


async def stakes_of(db: Connection, server_id: int, member_ids: Sequence[int]) -> dict[int, Chips]:
    """What each of these members has in stakes and buy-ins, if they have an account."""
    theirs = _accounts(server_id, placeholders(len(member_ids)))  # one statement to cache, not one a batch
    return await fetch_dict(db, f"SELECT member_id, staked + held {theirs}", *member_ids)


async def stage(
    db: Connection, import_id: int, server_id: int, balances: Sequence[tuple[int, Chips, str]], now: int
) -> None:
    """Store (member id, amount, name)s. They change nothing until `begin`."""
    await db.execute_many(
        """
        INSERT INTO staged_balances (import_id, server_id, at, member_id, amount, name)
        VALUES ($1, $2, $3, $4, $5, $6)
        """,
        [(import_id, server_id, now, *balance) for balance in balances],
    )


async def discard(db: Connection, before: int, limit: int) -> int:
    """Delete old balances whose import never began."""
    abandoned = f"at < {before:d} AND server_id NOT IN (SELECT server_id FROM jobs)"
    return await batches.delete_some(db, "staged_balances", abandoned, limit)


async def begin(
    db: Connection, import_id: int, server_id: int, change_id: int, now: int, *, add: bool, start: Chips
) -> None:
    """`start` is the server's starting chips, which an import that adds goes on top of."""
    job = Job(server_id, {"import": import_id, "change": change_id, "add": add, "start": start, "at": now})
    await jobs.add(db, server_id, "import", job.state, blocks=True)
    # Those with chips in play get theirs now, so that their rounds can go on while the server waits.
    playing = f"SELECT member_id FROM accounts WHERE server_id = {server_id:d} AND staked > 0"
    await _apply(db, job, f"AND member_id IN ({playing})")


async def import_step(db: Connection, job: Job, limit: int) -> State | None:
    applied = await _apply(db, job, f"ORDER BY member_id LIMIT {limit:d}")
    return job.state if applied == limit else None


async def _apply(db: Connection, job: Job, which: str) -> int:
    """Apply the staged balances that a query ending in `which` finds, and return how many they were.

    A member with no account gets one.
    """
    staged = f"staged_balances WHERE import_id = {job.state['import']:d}"
    names = await fetch_dict(db, f"SELECT member_id, name FROM {staged} {which}")
    if not names:
        return 0
    server_id, change_id, now = job.server_id, job.state["change"], job.state["at"]
    listed = ", ".join(f"{member_id:d}" for member_id in names)
    these = f"{staged} AND member_id IN ({listed})"
    for member_id, limits in (await tombstones.find(db, server_id, names, now)).items():
        await accounts.create(db, Member(server_id, member_id, names[member_id], ""), limits, now)
    opened = await db.fetch(
        f"""
        INSERT INTO accounts (server_id, member_id, name, username)
        SELECT server_id, member_id, name, '' FROM {these} ORDER BY member_id
        ON CONFLICT (member_id, server_id) DO NOTHING RETURNING id
        """
    )
    if job.state["add"] and opened:
        ids = ", ".join(f"{account_id:d}" for (account_id,) in opened)
        starts = f"SELECT id, {job.state.get('start', 0):d} AS gap FROM accounts WHERE id IN ({ids})"
        await ledger.move_wallets(db, starts, "start:", "start", None, now)
    theirs = _accounts(server_id, listed)
    await db.fetch(f"SELECT 1 {theirs} ORDER BY id FOR UPDATE")
    await db.execute(
        f"UPDATE accounts SET friendly_only = 0 WHERE id IN (SELECT id {theirs} AND friendly_only > 0)"
    )
    amount = f"SELECT amount FROM {staged} AND member_id = accounts.member_id"
    gap = _ADDED if job.state["add"] else ledger.gap_to("amount")
    wanted = f"SELECT id, balance, staked, held, ({amount}) AS amount {theirs}"
    gaps = f"SELECT id, {gap} AS gap FROM ({wanted}) AS wanted"
    await ledger.move_wallets(db, gaps, f"change:{change_id}:", "import", change_id, now)
    await db.execute(f"DELETE FROM {these}")
    return len(names)


def _accounts(server_id: int, member_ids: str) -> str:
    # The + 0 keeps either database off the index of all the server's accounts.
    return f"FROM accounts WHERE member_id IN ({member_ids}) AND server_id + 0 = {server_id:d}"


async def export(db: Connection, account: Account) -> dict[str, Any]:
    sql = "SELECT amount FROM staged_balances WHERE server_id = $1 AND member_id = $2"
    amounts = await fetch_list(db, sql, account.server_id, account.member_id)
    return {"waiting_imports": list(map(as_number, amounts))}


async def forget(db: Connection, account: Account, _: int) -> None:
    sql = "DELETE FROM staged_balances WHERE server_id = $1 AND member_id = $2"
    await db.execute(sql, account.server_id, account.member_id)
