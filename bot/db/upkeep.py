"""What an upgrade and the host's commands, such as `restore` and `doctor`, need of a database."""

import secrets
from contextlib import suppress
from typing import NamedTuple

from bot.db import schema
from bot.db.database import Connection, Database
from bot.errors import StorageError
from bot.runtime.shards import Shards

THIS_PROCESS = f"cutcard locks {secrets.token_hex(8)}"
"""How the name of each connection on which this process locks shards begins."""

# A lock's key is the shard count, and below it 16 bits for the shard.
_OWNERS = f"""
    SELECT pid, application_name, objid::int >> 16, array_agg(objid::int & 65535 ORDER BY objid)
    FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND database = datid AND datname = current_database() AND granted
        AND objsubid = 2 AND classid::int = {schema.LOCK_SPACE} AND objid::int > 0
    GROUP BY 1, 2, 3 ORDER BY 3, 4
"""


class Owner(NamedTuple):
    """A PostgreSQL connection that holds the locks of some shards."""

    pid: int
    name: str
    shards: Shards


class _RehearsalError(Exception):
    pass


async def owners(db: Connection) -> list[Owner]:
    rows = await db.fetch(_OWNERS) if db.dialect == "postgres" else []
    return [Owner(pid, name, Shards(count, tuple(ids))) for pid, name, count, ids in rows]


async def keep_bots_out(db: Connection) -> None:
    """On PostgreSQL, refuse if a bot owns a shard, and let none take one until this transaction ends."""
    await schema.lock(db)
    if await owners(db):
        raise StorageError("Another Cutcard is running on the database. Stop every bot and standby first")


async def forget_owners(db: Connection) -> None:
    """A bot that had lost its connection then comes back as a standby, which checks the schema anew."""
    await db.execute("DELETE FROM meta WHERE key LIKE 'owner:%'")


async def forget_commands(db: Connection) -> None:
    """Forget which slash commands Discord has, so that the next start sends them again."""
    await db.execute("DELETE FROM meta WHERE key LIKE 'commands:%'")


async def rehearse_write(db: Database) -> None:
    """Fail as the bot's first write would, and store nothing."""
    with suppress(_RehearsalError):
        await db.write(_write_and_undo)


async def _write_and_undo(db: Connection) -> None:
    if await schema.version(db):
        for table in await schema.table_names(db) & {"meta", "accounts", "transfers", "tables"}:
            await db.execute(f"DELETE FROM {table} WHERE FALSE")
    else:
        await schema.migrate(db)
    raise _RehearsalError
