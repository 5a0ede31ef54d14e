"""The end of a server's week: its place in the outbox, and who has the champion's role."""

from collections.abc import Sequence

from bot.casino import roles
from bot.casino.roles import Grant
from bot.db.database import Connection, select
from bot.notices import Notice

WEEK_END = "week_end"
"""The kind and the key of the one item that a server has waiting. Each queues the next."""
ROLE_CAUSE = "champion"


async def is_scheduled(db: Connection, server_id: int) -> bool:
    return bool(await db.fetch("SELECT 1 FROM outbox WHERE server_id = $1 AND key = $2", server_id, WEEK_END))


async def champions(db: Connection, server_id: int) -> list[Grant]:
    return await select(db, Grant, "FROM champions WHERE server_id = $1 ORDER BY account_id", server_id)


async def move_role(
    db: Connection, server_id: int, role_id: int | None, account_ids: Sequence[int], now: int
) -> None:
    """Move the role from the last champions to these accounts. A champion who wins again keeps it."""
    grants = [Grant(server_id, account_id, role_id) for account_id in account_ids] if role_id else []
    for grant in await champions(db, server_id):
        if grant not in grants:
            await roles.end_reason(db, grant, ROLE_CAUSE, now, now)
    await db.execute("DELETE FROM champions WHERE server_id = $1", server_id)
    for grant in grants:
        if await db.execute(
            """
            INSERT INTO champions (account_id, server_id, role_id)
            SELECT id, server_id, CAST($2 AS BIGINT) FROM accounts WHERE id = $1 AND member_id IS NOT NULL
            """,
            grant.account_id,
            grant.role_id,
        ):
            await roles.add_reason(db, grant, ROLE_CAUSE, now, Notice(ROLE_CAUSE, {}))
