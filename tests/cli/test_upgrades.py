"""No subcommand upgrades the schema under a bot that is still running."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from bot.db import files, schema
from bot.errors import StorageError
from bot.runtime.shards import Shards
from tests.features.imports.files import SAMPLES, SERVER
from tests.lived_in import add_migration, cutcard, flags, make, names, opened, released_with

TODAY = len(schema.migrations())
LATER = "CREATE TABLE later (id BIGINT)"


@asynccontextmanager
async def older_bot(location):
    """Holds what every release's `cutcard run` holds: the folder's lock, or here shard 1 of 2."""
    if isinstance(location, Path):
        with files.sole_owner(location.parent):
            yield
        return
    import asyncpg

    owner = await asyncpg.connect(location)
    try:
        await owner.execute(f"SELECT pg_advisory_lock({schema.LOCK_SPACE}, 2 << 16 | 1)")
        yield
        await owner.execute("SELECT pg_advisory_unlock_all()")
    finally:
        await owner.close()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (("import", SAMPLES / "plain.csv", "--server", SERVER, "--apply"), "`cutcard run` upgrades it"),
        (("restore", "--renew"), "Another Cutcard is running"),
    ],
    ids=["import", "renew"],
)
async def test_a_command_of_a_later_release_leaves_the_schema_alone(
    db, location, monkeypatch, command, cause
):
    add_migration(monkeypatch, LATER)
    async with older_bot(location):
        run = await cutcard(*command, *flags(location))
    assert (run.exit_code, cause in run.stderr) == (2, True), run.stderr
    assert await db.read(schema.version) == TODAY
    assert isinstance(location, str) or "backups" not in names(location.parent)


async def test_a_later_release_does_not_start_beside_an_older_one_on_other_shards(postgres_url, monkeypatch):
    from bot.cli._serving import _live
    from bot.settings import Settings

    async with opened(postgres_url, create=True) as db:
        add_migration(monkeypatch, LATER)
        async with older_bot(postgres_url):
            with pytest.raises(StorageError, match="an older Cutcard is running shard 1 of 2"):
                await _live(Settings(), "\0", postgres_url, Shards(2, (0,)))
        assert await db.read(schema.version) == TODAY
    async with opened(postgres_url, create=True) as db:
        assert await db.read(schema.version) == TODAY + 1


async def test_renewing_upgrades_a_casino_that_no_bot_has(location, monkeypatch):
    await make(location)
    add_migration(monkeypatch, LATER)
    assert (await cutcard("restore", "--renew", *flags(location))).exit_code == 0
    async with opened(location) as db:
        assert await db.read(schema.version) == TODAY + 1


async def test_an_older_bot_that_was_cut_off_during_the_upgrade_does_not_play_on(postgres_url, later_release):
    from bot.db.locks import ShardLocks

    locks = ShardLocks(await make(postgres_url), Shards(2, (1,)))
    assert await locks.take() is None
    locks.release()
    async with opened(postgres_url, create=True, migrations=later_release(LATER)):
        assert not await locks.regain()
        with pytest.raises(StorageError, match="newer release"):
            await locks.take()
    locks.release()


async def test_processes_of_a_later_release_that_start_together_all_come_up(postgres_url, later_release):
    await make(postgres_url)

    async def start():
        async with opened(postgres_url, create=True) as db:
            return await db.read(schema.version)

    with released_with(later_release(LATER)):
        assert await asyncio.gather(start(), start(), start()) == [TODAY + 1] * 3
