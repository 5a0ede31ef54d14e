import gzip
import itertools
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.accounts import Member
from bot.casino import accounts, admin_log, ledger, outbox, tombstones
from bot.casino.admin_log import AdminAction
from bot.cli import _restoring
from bot.db import files
from bot.features import funds_of
from bot.features.privacy import erasure
from bot.live.transactions import read_open_tables
from bot.notices import Notice
from bot.runtime.shards import Shards
from tests.cli.test_copy_database import every_row
from tests.lived_in import (
    BETTING,
    IDLE,
    MID_ROUND,
    NOW,
    SERVER,
    UNUSABLE,
    add_migration,
    alter,
    contents,
    cutcard,
    flags,
    make,
    names,
    open_tables,
    opened,
    rows,
)

WALLETS = "SELECT id, balance, staked FROM accounts ORDER BY id"
ALL_RETURNED = "SELECT id, wealth, 0 FROM accounts ORDER BY id"
GIFTS = "SELECT COUNT(*) FROM transfers WHERE key LIKE 'gift%'"


@pytest.fixture
async def backup(tmp_path):
    return await make(tmp_path / "safe" / "backup.db")


@pytest.fixture
async def live(tmp_path, backup):
    """The backup's casino a little later, as a killed bot left it: the last gift is only in the log."""
    running, path = tmp_path / "running" / "cutcard.db", tmp_path / "data" / "cutcard.db"
    running.parent.mkdir()
    shutil.copy(backup, running)
    async with opened(running) as db:
        await db.write(ledger.post, ledger.minting("gift", 1, 100, "daily"), NOW)
        shutil.copytree(running.parent, path.parent)
    assert Path(f"{path}-wal").stat().st_size  # noqa: ASYNC240
    return path


async def check_renewed(location, before, wallets):
    after = await open_tables(location)
    assert after.keys() == {MID_ROUND, BETTING, IDLE}
    assert len({table.secret for table in (*before.values(), *after.values())}) == 6
    for channel, table in after.items():
        assert (table.round, table.deal, table.stakes) == (before[channel].round + 1, None, {})
    assert await rows(location, WALLETS) == wallets
    assert await rows(location, "SELECT key FROM meta WHERE key LIKE 'commands%'") == []
    assert (await cutcard("audit", *flags(location))).exit_code == 0
    verified = await cutcard("verify", "-", stdin=(await cutcard("receipts", *flags(location))).stdout)
    assert (verified.exit_code, "3 rounds voided" in verified.output) == (0, True)


async def test_a_restore_voids_every_open_round_and_keeps_both_files(live, backup):
    tables, wallets = await open_tables(backup), await rows(backup, ALL_RETURNED)
    assert [sum(tables[channel].stakes.values()) for channel in (MID_ROUND, BETTING, IDLE)] == [
        10_000,
        5_000,
        0,
    ]
    untouched = contents(backup.parent)
    replaced = files.read(live, every_row)

    result = await cutcard("restore", backup)

    assert result.exit_code == 0
    assert contents(backup.parent) == untouched
    assert names(live.parent) == ["backups", "cutcard.db", "cutcard.lock"]
    assert live.stat().st_mode & 0o077 == 0
    (kept,) = live.parent.glob("backups/before-restore-*.db")
    assert str(kept) in result.output
    assert files.read(kept, every_row) == replaced | {"meta": replaced["meta"] | {("origin", "backup")}}
    await check_renewed(live, tables, wallets)

    assert await rows(live, GIFTS) == [(0,)]
    assert (await cutcard("restore", kept)).exit_code == 0
    assert await rows(live, GIFTS) == [(1,)]
    assert len(list(kept.parent.glob("*.db"))) == 2


async def test_renewing_in_place_does_the_same_on_either_database(location):
    await make(location)
    tables, wallets = await open_tables(location), await rows(location, ALL_RETURNED)
    result = await cutcard("restore", "--renew", *flags(location))
    assert (result.exit_code, "At 3 open tables" in result.output) == (0, True)
    await check_renewed(location, tables, wallets)


async def test_renewing_makes_no_casino_where_there_is_none(location):
    result = await cutcard("restore", "--renew", *flags(location))
    assert (result.exit_code, "There is no" in result.output) == (2, True)
    assert (await cutcard("audit", *flags(location))).exit_code == 2


async def test_a_corrupt_database_is_replaced_and_kept_with_its_log(live, backup):
    live.write_bytes(b"\xff" * 8192)
    log = Path(f"{live}-wal").read_bytes()  # noqa: ASYNC240
    assert (await cutcard("restore", backup)).exit_code == 0
    assert sorted(contents(live.parent / "backups").values()) == sorted([b"\xff" * 8192, log])
    assert await rows(live, WALLETS) == await rows(backup, ALL_RETURNED)


async def test_an_older_releases_backup_is_upgraded_into_a_new_folder(backup, tmp_path, monkeypatch):
    untouched = contents(backup.parent)
    add_migration(monkeypatch, "CREATE TABLE extras (id BIGINT)")
    result = await cutcard("restore", backup, "--data", "new/home")
    assert (result.exit_code, "kept" in result.output) == (0, False)
    assert await rows(tmp_path / "new/home/cutcard.db", "SELECT * FROM extras") == []
    assert contents(backup.parent) == untouched


@pytest.mark.parametrize("snapshot", ["'{'", "REPLACE(snapshot, ',5000,', ',9000,')"])
async def test_a_table_that_cannot_be_believed_is_written_off_by_the_ledger(live, backup, snapshot):
    wallets = await rows(backup, ALL_RETURNED)
    alter(backup, f"UPDATE tables SET snapshot = {snapshot} WHERE channel_id = {BETTING}")
    result = await cutcard("restore", backup)
    assert (result.exit_code, f"channel {BETTING} of server 7 could not be read" in result.output) == (
        0,
        True,
    )
    assert (await open_tables(live)).keys() == {MID_ROUND, IDLE}
    assert await rows(live, WALLETS) == wallets


def _stale_index(path):
    alter(
        path,
        "PRAGMA writable_schema = ON;"
        "UPDATE sqlite_master SET sql = REPLACE(sql, '(account_id, id)', '(amount, id)') "
        "WHERE name = 'transfers_by_account'",
    )


BAD_BACKUPS = UNUSABLE | {
    "missing": (Path.unlink, "There is no file"),
    "empty": (lambda path: path.write_bytes(b""), "is empty"),
    "gzip": (lambda path: path.write_bytes(gzip.compress(path.read_bytes())), "Unpack it"),
    "pg_dump": (lambda path: path.write_bytes(b"PGDMP\x01\x0e"), "a PostgreSQL dump"),
    "a stale index": (_stale_index, "corrupt"),
    "a table gone": (lambda path: alter(path, "DROP TABLE journal"), "no such table: journal"),
    "wrong books": (lambda path: alter(path, "UPDATE accounts SET balance = 1"), "its transfers make"),
    "bad settings": (lambda path: alter(path, "UPDATE servers SET house = '{'"), "settings of server 7"),
}


@pytest.mark.parametrize("fault", BAD_BACKUPS)
async def test_a_bad_backup_is_refused_and_nothing_changes(live, backup, tmp_path, fault):
    spoil, cause = BAD_BACKUPS[fault]
    spoil(backup)
    before = contents(tmp_path)
    result = await cutcard("restore", backup)
    assert (result.exit_code, cause in result.output) == (2, True), result.output
    assert result.output.count(str(backup)) == 1
    assert contents(tmp_path) == before


async def test_nothing_is_restored_under_a_running_bot_or_another_program(live, backup):
    before = contents(live.parent)
    with files.sole_owner(live.parent):
        for what in (backup, "--renew"):
            result = await cutcard("restore", what)
            assert (result.exit_code, "Another Cutcard is running" in result.output) == (2, True)
    assert contents(live.parent) == before
    with closing(sqlite3.connect(live)) as shell:
        shell.execute(GIFTS).fetchall()
        result = await cutcard("restore", backup)
        assert (result.exit_code, "Another program has" in result.output) == (2, True)
        assert contents(live.parent) == before


async def test_postgres_is_not_renewed_under_a_running_bot(postgres_url):
    from bot.db.locks import ShardLocks

    tables, bot = await open_tables(await make(postgres_url)), ShardLocks(postgres_url, Shards(4, (3,)))
    assert await bot.take() is None
    result = await cutcard("restore", "--renew", *flags(postgres_url))
    bot.release()
    assert (result.exit_code, "Another Cutcard is running" in result.output) == (2, True)
    assert await open_tables(postgres_url) == tables


async def test_it_takes_a_file_or_renew_and_never_the_live_database(live, backup):
    for args, cause in (
        ((), "one or the other"),
        ((backup, "--renew"), "one or the other"),
        ((live,), "is the live"),
    ):
        result = await cutcard("restore", *args)
        assert (result.exit_code, cause in result.output) == (2, True)


def test_a_crash_at_any_step_leaves_the_old_casino_whole_or_the_new_one_renewed(live, backup, monkeypatch):
    """What is on disk before and after each rename and removal is what a kill there would leave."""
    moments, numbers = [], itertools.count()

    def note():
        moment = live.parent.with_name(f"moment-{next(numbers)}")
        moment.mkdir()
        for path in live.parent.glob("cutcard.db*"):
            shutil.copy(path, moment)
        moments.append(moment / live.name)

    def watched(real):
        def step(*args, **kwargs):
            note()
            real(*args, **kwargs)
            note()

        return step

    def secrets(path):
        readable, _ = files.read(path, lambda db: read_open_tables(db, funds_of))
        return {kept.table.secret for kept in readable}

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", watched(Path.replace))
        patch.setattr(Path, "unlink", watched(Path.unlink))
        _restoring.restore(backup, live, NOW)

    states = set()
    for moment in moments:
        ((gifts,),) = files.read(moment, lambda db: db.fetch(GIFTS))
        states.add((gifts, len(secrets(moment) & secrets(backup))))
    assert states == {(1, 3), (0, 0)}


ZED, STAFF = Member(SERVER, 987654321, "Zebediah", "zeb"), Member(SERVER, 876543210, "Stavroula", "stav")
MEMBERS = "SELECT member_id FROM accounts WHERE member_id IS NOT NULL ORDER BY id"


async def write(location, work, *args):
    async with opened(location) as db:
        return await db.write(work, *args)


async def copy_of(live, name):
    assert (await cutcard("backup", name, *flags(live))).exit_code == 0
    return name


@pytest.mark.parametrize("chips", [0, 500])
async def test_members_who_were_erased_after_the_backup_stay_erased(live, chips):
    zed = await write(live, accounts.ensure, ZED, chips, NOW)
    await write(
        live, admin_log.record, AdminAction(SERVER, STAFF, "1", "why"), Notice("log_weekly_off", {}), NOW
    )
    members, saved = await rows(live, MEMBERS), await copy_of(live, "saved.db")
    await write(live, accounts.save_limits, zed._replace(banned_until=NOW + 9))
    for member in (ZED.id, STAFF.id, 110):  # 110 is in mid-round
        await write(live, erasure.erase_member, member, NOW)

    result = await cutcard("restore", saved)

    assert (result.exit_code, "2 accounts erased since the backup" in result.output) == (0, True)
    assert await rows(live, MEMBERS) == [each for each in members if each not in {(ZED.id,), (110,)}]
    assert [name for name in (b"Zebediah", b"Stavroula") if name in live.read_bytes()] == []
    assert (await write(live, tombstones.find, SERVER, [ZED.id], NOW))[ZED.id].banned_until == NOW + 9


async def test_an_erasure_outlives_the_restore_of_a_backup_that_is_older_than_the_member(live, backup):
    await write(live, accounts.ensure, ZED, 500, NOW)
    newer = await copy_of(live, "newer.db")
    await write(live, erasure.erase_member, ZED.id, NOW)
    for each in (backup, newer):
        assert (await cutcard("restore", each)).exit_code == 0
        assert (ZED.id,) not in await rows(live, MEMBERS)


@pytest.mark.parametrize("who", [ZED, STAFF])
async def test_whoever_has_an_erased_accounts_number_after_a_restore_is_not_erased(live, backup, who):
    number = (await write(live, accounts.ensure, ZED, 500, NOW)).id
    await write(live, erasure.erase_member, ZED.id, NOW)
    await cutcard("restore", backup)
    assert (await write(live, accounts.ensure, who, 500, NOW + 1)).id == number
    await write(live, ledger.post, ledger.minting("gift", number, 100, "daily"), NOW + 1)
    assert (await cutcard("restore", await copy_of(live, "later.db"))).exit_code == 0
    assert (who.id,) in await rows(live, MEMBERS)


async def test_the_host_is_told_when_the_replaced_database_cannot_say_who_was_erased(live, backup, tmp_path):
    warning = "so any such member is back"
    assert warning not in (await cutcard("restore", backup)).output
    live.write_bytes(b"\xff" * 8192)
    for replaced in (live, await make(tmp_path / "another" / "cutcard.db")):
        assert warning in (await cutcard("restore", backup, *flags(replaced))).output


@pytest.mark.parametrize("kind", ["daily", "before-schema", "before-restore"])
async def test_a_bot_renews_any_backup_that_was_put_back_by_hand(live, backup, kind, monkeypatch):
    tables, wallets = await open_tables(live), await rows(live, ALL_RETURNED)
    files.back_up_daily(live, NOW, keep=1)
    add_migration(monkeypatch, "CREATE TABLE extras (id BIGINT)")
    async with opened(live, create=True) as db:
        await _restoring.renew_if_restored(db, NOW)
    assert await open_tables(live) == tables
    await cutcard("restore", backup)
    shutil.copy(next(live.parent.glob(f"backups/{kind}-*.db")), live)
    for _ in range(2):
        async with opened(live, create=True) as db:
            await _restoring.renew_if_restored(db, NOW)
    await check_renewed(live, tables, wallets)


async def test_a_damaged_outbox_row_does_not_make_a_backup_useless(live, backup):
    for kind in ("broken", "sound"):
        await write(backup, outbox.add, SERVER, IDLE, Notice(kind, {"account": 1}), NOW)
    alter(backup, "UPDATE outbox SET details = '{' WHERE kind = 'broken'")
    result = await cutcard("restore", backup)
    assert (result.exit_code, "Dropped 1 damaged outbox row" in result.output) == (0, True)
    assert await rows(live, "SELECT kind FROM outbox") == [("sound",)]
