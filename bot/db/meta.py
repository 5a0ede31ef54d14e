"""Single facts about the whole database."""

from bot.db.database import Connection, fetch_value


async def get(db: Connection, key: str) -> str | None:
    value: str | None = await fetch_value(db, "SELECT value FROM meta WHERE key = $1", key)
    return value


async def put(db: Connection, key: str, value: str) -> None:
    await db.execute(
        "INSERT INTO meta VALUES ($1, $2) ON CONFLICT (key) DO UPDATE SET value = excluded.value",
        key,
        value,
    )
