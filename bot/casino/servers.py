"""Servers: their stored settings and season, whether they have the bot, and the settings' cache."""

from collections.abc import Iterator

from bot.accounts import NO_SERVER
from bot.casino.settings import NEW_SERVER, NEW_SERVER_JSON, ServerSettings, StoredServer
from bot.db.database import Connection, Database, T, Work, fetch_dict, select
from bot.errors import StorageError
from bot.runtime.clock import Clock
from bot.runtime.scheduler import RETRY_SECONDS, Scheduler
from bot.runtime.shards import Shards
from bot.runtime.tasks import Signal, Tasks


async def ensure(db: Connection, server_id: int) -> None:
    await db.execute(
        "INSERT INTO servers (id, house) VALUES ($1, $2) ON CONFLICT (id) DO NOTHING",
        server_id,
        NEW_SERVER_JSON,
    )


async def lock(db: Connection, server_id: int) -> StoredServer:
    await ensure(db, server_id)
    sql = "FROM servers WHERE id = $1 FOR UPDATE"
    return (await select(db, StoredServer, sql, server_id, settings="house"))[0]


async def settings_of(db: Connection, server_id: int) -> ServerSettings:
    found = await select(db, StoredServer, "FROM servers WHERE id = $1", server_id, settings="house")
    return ServerSettings.from_stored(found[0]) if found else NEW_SERVER


async def save(db: Connection, server_id: int, server: StoredServer) -> None:
    await db.execute(
        "UPDATE servers SET house = $2, season = $3, season_ending_in = $4 WHERE id = $1", server_id, *server
    )


def _of(shards: Shards) -> str:
    """NO_SERVER has a row, for its accounts, but no settings of its own and no bot to remove."""
    return f"id <> {NO_SERVER} AND {shards.where('id')}"


async def load_all(db: Connection, shards: Shards) -> dict[int, StoredServer]:
    rows = await db.fetch(f"SELECT id, house, season, season_ending_in FROM servers WHERE {_of(shards)}")
    return {server_id: StoredServer(*rest) for server_id, *rest in rows}


async def removals(db: Connection, shards: Shards) -> dict[int, int | None]:
    """When the bot was removed from each server; None where it is still there."""
    return await fetch_dict(db, f"SELECT id, removed_at FROM servers WHERE {_of(shards)}")


async def is_marked_removed(db: Connection, server_id: int) -> bool:
    return bool(await db.fetch("SELECT 1 FROM servers WHERE id = $1 AND removed_at IS NOT NULL", server_id))


async def mark_removed(db: Connection, server_id: int, at: int | None) -> None:
    await db.execute("UPDATE servers SET removed_at = $2 WHERE id = $1", server_id, at)


class SettingsCache:
    def __init__(self, db: Database, clock: Clock, tasks: Tasks) -> None:
        self.reloaded: Signal[[int]] = Signal()
        """A server's settings were read again, after a commit that was in doubt."""
        self._db = db
        self._settings: dict[int, ServerSettings] = {}
        self._reloads = Scheduler(clock, tasks, self._reload)

    def __getitem__(self, server_id: int) -> ServerSettings:
        return self._settings.get(server_id, NEW_SERVER)

    def __iter__(self) -> Iterator[int]:
        return iter(list(self._settings))

    async def load(self, shards: Shards) -> None:
        stored = await self._db.read(load_all, shards)
        self._settings = {key: ServerSettings.from_stored(server) for key, server in stored.items()}

    async def write(self, server_id: int, work: Work[[], T]) -> T:
        """A transaction that may change the server's row. The cache follows the database."""

        async def and_read_back(db: Connection) -> tuple[T, ServerSettings]:
            return await work(db), ServerSettings.from_stored(await lock(db, server_id))

        try:
            outcome, self._settings[server_id] = await self._db.write(and_read_back)
        except StorageError:  # the commit may have gone through
            self._reloads.run_within(RETRY_SECONDS, server_id)
            raise
        return outcome

    def forget(self, server_id: int) -> None:
        self._settings.pop(server_id, None)

    async def _reload(self, server_id: int) -> None:
        """It is a write, so that it waits for a commit that is still under way."""
        await self.write(server_id, lambda db: ensure(db, server_id))
        self.reloaded.emit(server_id)
