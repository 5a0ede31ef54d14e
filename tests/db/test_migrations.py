import json
from pathlib import Path

import pytest

from bot.db import files, meta, schema
from bot.db.opening import open_database, open_postgres
from bot.demo.database import demo_database
from bot.errors import StorageError
from bot.runtime.clock import DAY
from tests.lived_in import NOW, add_migration, make, names, opened, rows

TODAY = len(schema.migrations())
BACKUP = f"before-schema-{TODAY + 1}.db"
MOTTO = """
-- A note; with a semicolon.
ALTER TABLE accounts ADD COLUMN motto TEXT;
UPDATE accounts SET motto = 'hit; -- or stand' -- and no semicolon at the end
"""
CUPS = """
CREATE TABLE cups (id {serial}, name TEXT NOT NULL);
CREATE TABLE winners (cup_id BIGINT REFERENCES cups);
CREATE TABLE mottos (words TEXT);
INSERT INTO cups VALUES (1, 'Spring');
INSERT INTO winners VALUES (1);
INSERT INTO mottos VALUES ('Always split aces');
"""
NAMELESS_CUPS = {
    "sqlite": """
        CREATE TABLE new_cups (id {serial}, name TEXT);
        INSERT INTO new_cups SELECT * FROM cups;
        DROP TABLE cups;
        ALTER TABLE new_cups RENAME TO cups;
    """,
    "postgres": "ALTER TABLE cups ALTER name DROP NOT NULL",
}
ONLY_SQLITE = {"sqlite": "CREATE INDEX cups_by_name ON cups (name);", "postgres": "-- Nothing to do."}
ACCOUNTS = "SELECT * FROM accounts ORDER BY id"
SALT = "SELECT value FROM meta WHERE key = 'salt'"


async def fetch(db, query):
    return [tuple(row) for row in await db.read(lambda connection: connection.fetch(query))]


async def test_an_upgrade_keeps_the_casino_and_happens_once(location, later_release):
    before, salt = await rows(await make(location), ACCOUNTS), await rows(location, SALT)
    for _ in range(2):
        async with opened(location, create=True, migrations=later_release(MOTTO)) as db:
            assert await db.read(schema.version) == TODAY + 1
            assert await fetch(db, ACCOUNTS) == [(*account, "hit; -- or stand") for account in before]
            assert await fetch(db, SALT) == salt


async def test_each_database_gets_its_own_script(location, later_release):
    async with opened(
        location, create=True, migrations=later_release(CUPS, NAMELESS_CUPS, ONLY_SQLITE)
    ) as db:
        await db.write(lambda connection: connection.execute("INSERT INTO cups VALUES (2, NULL)"))
        assert await fetch(db, "SELECT * FROM cups ORDER BY id") == [(1, "Spring"), (2, None)]


async def test_a_rebuilt_table_and_one_with_no_integers_are_copied(
    tmp_path, postgres_url, later_release, monkeypatch
):
    from bot.db.copying import copy_casino

    source, later = tmp_path / "cutcard.db", later_release(CUPS, NAMELESS_CUPS)
    monkeypatch.setattr(schema, "migrations", lambda: later)
    await (await open_database(source, create=True)).close()
    target = await open_postgres(postgres_url)
    try:
        await target.write(copy_casino, source, lambda *_: None)
        joined = "SELECT name, words FROM winners JOIN cups ON id = cup_id, mottos"
        assert await fetch(target, joined) == [("Spring", "Always split aces")]
    finally:
        await target.close()


@pytest.mark.parametrize(
    ("file_names", "cause"),
    [
        ("0001_a.sql 0003_c.sql", "0 file.* numbered 0002"),
        ("0000_a.sql", "0 file.* numbered 0001"),
        ("0001_a.sql 0001_b.sql", "2 file.* numbered 0001"),
        ("0001_a.sqlite.sql", "1 file.* numbered 0001.*one .postgres.sql"),
        ("0001_a.sql 0001_a.sqlite.sql 0001_a.postgres.sql", "3 file.* numbered 0001"),
        ("0001_a.mysql.sql", "0001_a.mysql.sql must be named like"),
    ],
)
def test_a_gap_a_duplicate_or_a_misnamed_file_is_named(tmp_path, file_names, cause):
    for name in file_names.split():
        (tmp_path / name).touch()
    with pytest.raises(ValueError, match=cause):
        schema.migrations(tmp_path)


def test_a_migration_cannot_commit_half_an_upgrade(later_release):
    with pytest.raises(ValueError, match="must not COMMIT"):
        later_release("BEGIN;\nDROP TABLE habits;\ncommit;")


async def test_a_backup_is_taken_before_an_upgrade_and_at_no_other_start(tmp_path, later_release):
    path = await make(tmp_path / "cutcard.db")
    before = await rows(path, ACCOUNTS)
    async with opened(path, create=True):
        assert not (tmp_path / "backups").exists()
    async with opened(path, create=True, migrations=later_release(MOTTO)):
        (backup,) = (tmp_path / "backups").iterdir()
    assert (backup.name, files.inspect(backup, thorough=True)) == (BACKUP, TODAY)
    assert await rows(backup, ACCOUNTS) == before


async def test_there_is_no_upgrade_without_its_backup(tmp_path, later_release):
    path = await make(tmp_path / "cutcard.db")
    (tmp_path / "backups").touch()
    with pytest.raises(StorageError, match="backups cannot be made"):
        await opened(path, create=True, migrations=later_release(MOTTO)).__aenter__()
    assert files.inspect(path, thorough=True) == TODAY


@pytest.mark.parametrize("fault", ["DROP TABLE nothing_here", "CREATE UNIQUE INDEX names ON accounts (name)"])
async def test_a_failing_upgrade_changes_nothing_however_often_it_is_tried(location, later_release, fault):
    before = await rows(await make(location), ACCOUNTS)
    for _ in range(2):
        with pytest.raises(StorageError, match=rf"upgrade failed .* still at schema {TODAY}"):
            await opened(location, later_release(MOTTO, CUPS, NAMELESS_CUPS, fault), create=True).__aenter__()
    async with opened(location) as db:
        assert await fetch(db, ACCOUNTS) == before
        assert "cups" not in await db.read(schema.table_names)
        await db.write(meta.put, "the older release", "still writes")
    if isinstance(location, Path):
        assert names(location.parent / "backups") == [BACKUP]


async def test_a_report_does_not_upgrade_the_casino_under_an_older_bot(db, location, later_release):
    with pytest.raises(StorageError, match="`cutcard run` upgrades it"):
        await opened(location, migrations=later_release(MOTTO)).__aenter__()
    assert await db.read(schema.version) == TODAY


async def test_the_demo_upgrades_its_own_database_and_never_a_real_one(db, location, monkeypatch):
    add_migration(monkeypatch, MOTTO)
    await db.write(lambda connection: connection.execute("INSERT INTO servers (id) VALUES (7)"))
    with pytest.raises(StorageError, match="holds real servers"):
        await demo_database(location).__aenter__()
    assert await db.read(schema.version) == TODAY
    await db.write(lambda connection: connection.execute("UPDATE servers SET id = 21"))
    async with demo_database(location) as own:
        assert await own.read(schema.version) == TODAY + 1


async def test_a_newer_releases_casino_is_refused(location, later_release):
    async with opened(location, create=True, migrations=later_release(MOTTO)) as newer:
        with pytest.raises(
            StorageError, match=rf"newer release .*schema {TODAY + 1}; this one knows {TODAY}"
        ):
            await open_database(location, create=True)
        assert await newer.read(schema.version) == TODAY + 1


ROLE = 900000000000000777
ROLES_IN_2_0 = f"""
INSERT INTO servers (id, season) VALUES (7, 2);
INSERT INTO accounts (id, server_id, member_id, name, username) VALUES
    {", ".join(f"({number}, 7, {number}, '', '')" for number in range(1, 13))}, (13, 7, NULL, '', '');
INSERT INTO transfers (id, key, account_id, source, target, amount, reason, at) VALUES
    (1, 'shop:8', 8, 'wallet', 'mint', 1, 'shop', {NOW - 50}),
    (2, 'shop:9', 9, 'wallet', 'mint', 1, 'shop', {NOW - 50}),
    (3, 'season:1:8', 8, 'mint', 'wallet', 1, 'season', {NOW - 10}),
    (4, 'shop:7', 7, 'wallet', 'mint', 1, 'shop', {NOW});
INSERT INTO changes (server_id, key, summary, at) VALUES (7, 'season:1', 'log_season', {NOW - 10});
INSERT INTO purchases (key, account_id, item, price, days, state, at) VALUES
    ('shop:1', 1, '{ROLE}', 1, 0, 'given', {NOW - 99 * DAY}),
    ('shop:2', 2, '{ROLE}', 1, 2, 'given', {NOW - DAY}),
    ('shop:3', 2, '{ROLE}', 1, 2, 'given', {NOW - DAY}),
    ('shop:4', 3, '{ROLE}', 1, 2, 'given', {NOW - 9 * DAY}),
    ('shop:5', 4, '{ROLE}', 1, 2, 'given', {NOW - DAY}),
    ('shop:7', 7, '{ROLE}', 1, 2, 'pending', {NOW}),
    ('shop:8', 8, '{ROLE}', 1, 0, 'pending', {NOW - 50}),
    ('shop:9', 9, '{ROLE}', 1, 0, 'pending', {NOW - 50}),
    ('shop:10', 10, '{ROLE}', 1, 0, 'refunded', {NOW}),
    ('shop:11', 10, 'back-waves', 1, 0, 'given', {NOW}),
    ('shop:12', 12, '{ROLE}', 1, 0, 'given', {NOW - DAY}),
    ('shop:13', 13, '{ROLE}', 1, 0, 'given', {NOW});
INSERT INTO champions (account_id, server_id, role_id) VALUES (4, 7, {ROLE});
INSERT INTO tournaments (id, server_id, channel_id, creator_id, by_admin, format, name, buy_in, prize,
    rounds, lasts, role_id, state)
VALUES {", ".join(f"({number}, 7, 1, 1, 1, 'open', '', 0, 0, 1, 1, {ROLE}, 'over')" for number in (1, 2))};
INSERT INTO entrants (tournament_id, server_id, account_id, place, paid) VALUES
    (1, 7, 5, 1, 1), (2, 7, 5, 1, 1), (1, 7, 6, 2, 1), (2, 7, 13, 1, 1);
INSERT INTO role_holders (account_id, role_id, server_id, until) VALUES
    (1, {ROLE}, 7, NULL), (2, {ROLE}, 7, {NOW + 3 * DAY}), (3, {ROLE}, 7, {NOW - 7 * DAY}),
    (4, {ROLE}, 7, NULL), (5, {ROLE}, 7, NULL), (11, {ROLE}, 7, NULL);
INSERT INTO outbox (server_id, target_id, kind, details, nonce, key, due_at) VALUES
    (7, {ROLE}, 'take_role', '{{"account": 2}}', 'n', 'role:{ROLE}:2', {NOW + 3 * DAY})
"""


async def test_the_roles_that_2_0_stored_get_their_reasons(location):
    async with opened(location, create=True, migrations=schema.migrations()[:13]) as db:
        for statement in ROLES_IN_2_0.split(";"):
            await db.write(lambda connection, sql=statement: connection.execute(sql))
    async with opened(location, create=True) as db:
        reasons = await fetch(db, "SELECT account_id, reason, until FROM role_reasons")
        removals = await fetch(db, "SELECT details, due_at FROM outbox WHERE kind = 'take_role'")
        seasons = await fetch(db, "SELECT account_id, season FROM purchases WHERE state = 'pending'")
    assert set(reasons) == {
        (1, "shop:1", None),
        *[(2, "shop:", NOW + 3 * DAY), (2, "shop:2", NOW + DAY), (2, "shop:3", NOW + DAY)],  # extended
        *[(4, "champion", None), (4, "shop:5", NOW + DAY)],
        (5, "tournament", None),
        *[(number, f"shop:{number}", None) for number in (7, 8, 9)],  # not given yet
        (12, "shop:12", None),  # 2.0 took it when their week as champion ended
    }
    due = {json.loads(details)["account"]: due_at for details, due_at in removals}
    assert due == {2: NOW + 3 * DAY} | dict.fromkeys((1, 3, 4, 5, 11), 0)  # 3 and 11 have no reason left
    assert dict(seasons) == {7: 2, 8: 0, 9: 0}


async def test_an_upgrade_drops_the_outbox_rows_that_showed_a_refund_and_no_others(location):
    async with opened(location, create=True, migrations=schema.migrations()[:13]) as db:
        sql = """
            INSERT INTO outbox (server_id, target_id, kind, details, nonce, due_at)
            VALUES (7, 0, 'shop_wallet', '{}', 'a', 0), (7, 1, 'mention', '{}', 'b', 0)
        """
        await db.write(lambda connection: connection.execute(sql))
    async with opened(location, create=True) as db:
        assert await fetch(db, "SELECT kind FROM outbox") == [("mention",)]
