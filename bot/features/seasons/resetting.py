"""The job that ends a season, and the standings that it keeps."""

import json

from bot.casino import accounts, jobs, outbox
from bot.casino.jobs import Job, State
from bot.casino.ledger import gap_to, move_wallets
from bot.db.database import Connection, fetch_value
from bot.notices import Notice
from bot.rules.chips import Chips

ANNOUNCEMENT = "season"
"""The kind of the outbox's item that names a season's winners."""


async def confirmed_start(db: Connection, server_id: int, season: int) -> Chips | None:
    """The starting chips that the admin agreed to in ending the season. The first release kept none."""
    sql = "SELECT details FROM changes WHERE server_id = $1 AND key = $2"
    start: Chips | None = json.loads(await fetch_value(db, sql, server_id, f"season:{season}") or "{}").get(
        "start"
    )
    return start


async def end_season(
    db: Connection, server_id: int, season: int, start: Chips, channel_id: int, now: int
) -> None:
    """Take the banned off the season's board, and begin the job that resets wallets and announces it."""
    await db.execute(
        """
        UPDATE season_totals SET score = NULL WHERE season = $2 AND account_id IN (
            SELECT id FROM accounts WHERE server_id = $1 AND banned_until > 0 AND banned_until > $3
        )
        """,
        server_id,
        season,
        now,
    )
    state = {"season": season, "start": start, "channel": channel_id, "at": now, "after": 0}
    await jobs.add(db, server_id, "end_season", state, blocks=True)


async def end_season_step(db: Connection, job: Job, limit: int) -> State | None:
    season, start, now = job.state["season"], job.state["start"], job.state["at"]
    some, last = await accounts.next_accounts(db, job.server_id, job.state["after"], limit)
    members = f"FROM accounts WHERE {some} AND member_id IS NOT NULL"
    await db.fetch(f"SELECT 1 {members} ORDER BY id FOR UPDATE")
    await db.execute(
        f"""
        INSERT INTO standings (account_id, season, server_id, wealth)
        SELECT id, {season:d}, server_id, wealth {members}
        """
    )
    gaps = f"SELECT id, {gap_to(f'{start:d}')} AS gap {members}"
    await move_wallets(db, gaps, f"season:{season}:", "season", None, now)
    if last:
        return job.state | {"after": last}
    await outbox.add(
        db, job.server_id, job.state["channel"], Notice(ANNOUNCEMENT, {"season": season, "start": start}), now
    )
    return None
