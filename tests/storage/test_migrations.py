from pathlib import Path

import pytest

from bot.storage import files, meta, schema
from bot.storage.database import StorageError
from bot.storage.opening import open_database
from tests.lived_in import add_migration, make, names, opened, rows

SECOND = """
-- A note; with a semicolon.
ALTER TABLE accounts ADD COLUMN motto TEXT;
UPDATE accounts SET motto = 'hit';
"""
ACCOUNTS = "SELECT * FROM accounts ORDER BY id"


async def test_an_upgrade_keeps_the_casino_and_happens_once(location, monkeypatch):
    before = await rows(await make(location), ACCOUNTS)
    salt = await rows(location, "SELECT value FROM meta WHERE key = 'salt'")
    add_migration(monkeypatch, SECOND)
    for _ in range(2):
        async with opened(location, create=True) as db:
            assert await db.read(schema.version) == 2
    assert await rows(location, ACCOUNTS) == [(*account, "hit") for account in before]
    assert await rows(location, "SELECT value FROM meta WHERE key = 'salt'") == salt


async def test_a_backup_is_taken_before_an_upgrade_and_at_no_other_start(tmp_path, monkeypatch):
    path = await make(tmp_path / "cutcard.db")
    before = await rows(path, ACCOUNTS)
    async with opened(path, create=True):
        assert not (tmp_path / "backups").exists()
    with monkeypatch.context() as patch:
        add_migration(patch, SECOND)
        async with opened(path, create=True):
            (backup,) = (tmp_path / "backups").iterdir()
    assert (backup.name, files.inspect(backup, thorough=True)) == ("before-schema-2.db", 1)
    assert await rows(backup, ACCOUNTS) == before


async def test_there_is_no_upgrade_without_its_backup(tmp_path, monkeypatch):
    path = await make(tmp_path / "cutcard.db")
    (tmp_path / "backups").touch()
    add_migration(monkeypatch, SECOND)
    with pytest.raises(StorageError, match="backups cannot be made"):
        await open_database(path, create=True)
    assert files.inspect(path, thorough=True) == 1


@pytest.mark.parametrize("fault", ["DROP TABLE nothing_here", "CREATE UNIQUE INDEX names ON accounts (name)"])
async def test_a_failing_upgrade_changes_nothing_however_often_it_is_tried(location, monkeypatch, fault):
    before = await rows(await make(location), ACCOUNTS)
    with monkeypatch.context() as patch:
        add_migration(patch, SECOND)
        add_migration(patch, fault)
        for _ in range(2):
            with pytest.raises(StorageError, match=r"upgrade failed .* still at schema 1"):
                await open_database(location, create=True)
    assert await rows(location, ACCOUNTS) == before
    if isinstance(location, Path):
        assert names(location.parent / "backups") == ["before-schema-2.db"]


async def test_a_report_does_not_upgrade_the_casino_under_an_older_bot(db, location, monkeypatch):
    add_migration(monkeypatch, SECOND)
    with pytest.raises(StorageError, match="`cutcard run` upgrades it"):
        await open_database(location)
    assert await db.read(schema.version) == 1


async def test_a_newer_releases_casino_is_refused(db, location):
    await db.write(meta.put, "schema", "2")
    with pytest.raises(StorageError, match=r"newer release of Cutcard \(schema 2; this one knows 1\)"):
        await open_database(location, create=True)
    assert await db.read(schema.version) == 2
