import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.accounts import Member
from bot.casino import accounts
from bot.casino.servers import SettingsCache
from bot.db import locks, meta, postgres, schema
from bot.db.locks import ShardLocks
from bot.db.opening import open_database
from bot.db.postgres import AwayError
from bot.errors import StorageError
from bot.features.audit import audit
from bot.features.bank.bank import pay
from bot.rules.chips import CHIP
from bot.runtime.clock import Clock
from bot.runtime.shards import EVERY_SERVER, Shards
from bot.runtime.tasks import Tasks
from tests import databases
from tests.outages import Relay, free_port

pytest.importorskip("asyncpg", reason="the postgres extra is not installed")

LOW, HIGH = Shards(4, (0, 1)), Shards(4, (2, 3))
PATIENCE = 30  # generous, and still far short of the statement timeout


@pytest.fixture
def location(postgres_url):
    return postgres_url


@pytest.fixture
async def claimant(db):
    made = []

    def make(shards, url=None):
        made.append(ShardLocks(url or db.url, shards))
        return made[-1]

    yield make
    for each in made:
        each.release()


async def taken(claim):
    async with asyncio.timeout(PATIENCE):
        while await claim.take():  # noqa: ASYNC110, as only the database knows
            await asyncio.sleep(0.02)


@asynccontextmanager
async def opened(url):
    db = await open_database(url, create=True)
    try:
        yield db
    finally:
        await db.close()


async def test_processes_that_start_together_migrate_once(postgres_url, monkeypatch):
    all_found_it_empty, salts = asyncio.Barrier(3), []

    async def migrate(db, real=schema.migrate):
        await all_found_it_empty.wait()
        await real(db)
        salts.append(await meta.get(db, "salt"))

    monkeypatch.setattr(schema, "migrate", migrate)
    for db in await asyncio.gather(*(open_database(postgres_url, create=True) for _ in range(3))):
        assert await db.read(schema.version) == len(schema.migrations())
        await db.close()
    assert salts == [salts[0]] * 3


async def test_a_deadlock_is_retried(db):
    for key in "ab":
        await db.write(meta.put, key, "")
    holding, attempts = {key: asyncio.Event() for key in "ab"}, []

    async def mark(connection, first, second):
        attempts.append(first)
        await connection.execute("UPDATE meta SET value = value || 'x' WHERE key = $1", first)
        holding[first].set()
        await holding[second].wait()
        await connection.execute("UPDATE meta SET value = value || 'x' WHERE key = $1", second)

    await asyncio.gather(db.write(mark, "a", "b"), db.write(mark, "b", "a"))
    assert len(attempts) >= 3
    assert [await db.read(meta.get, key) for key in "ab"] == ["xx", "xx"]


async def test_opposite_payments_at_once_all_land_and_never_deadlock(db, monkeypatch):
    monkeypatch.setattr(postgres, "_ATTEMPTS", 1)
    settings = SettingsCache(db, Clock(), Tasks())
    await settings.write(
        1, lambda c: c.execute("INSERT INTO servers (id) VALUES (1)")
    )  # with no payment guards
    ann, bo = Member(1, 10, "Ann", "ann"), Member(1, 11, "Bo", "bo")
    payments = [(ann, bo, "3"), (bo, ann, "1")] * 30
    await asyncio.gather(
        *(
            db.write(pay, *payment, key, settings[1], Clock().seconds())
            for key, payment in enumerate(payments)
        )
    )
    balances = [(await db.read(accounts.find, 1, member.id)).balance for member in (ann, bo)]
    assert balances == [940 * CHIP, 1060 * CHIP]
    assert not (await db.read(audit)).faults


async def test_a_connection_that_died_in_silence_fails_long_before_the_statement_timeout(db, monkeypatch):
    async with Relay(db.url) as relay, opened(relay.url) as far:
        relay.silence()
        with monkeypatch.context() as patch, pytest.raises(AwayError):  # noqa: PT012
            patch.setattr(postgres, "CONNECT_SECONDS", 0.2)
            await asyncio.wait_for(far.write(meta.put, "key", "lost"), PATIENCE)
        relay.mend()
        assert await far.write(meta.get, "key") is None


async def test_suspending_fails_a_transaction_under_way_and_refuses_new_ones(db):
    begun = asyncio.Event()

    async def slow(connection):
        await meta.put(connection, "key", "half done")
        begun.set()
        await connection.execute("SELECT pg_sleep(1)")

    writing = asyncio.create_task(db.write(slow))
    await begun.wait()
    db.suspend()
    for refused in (writing, db.read(meta.get, "key"), db.write(meta.get, "key")):
        with pytest.raises(AwayError):
            await refused
    await db.resume()
    assert await db.read(meta.get, "key") is None


async def test_a_write_fault_is_known_until_a_write_goes_through(db):
    async def as_on_a_replica(connection):
        await connection.execute("SET TRANSACTION READ ONLY")
        await meta.put(connection, "key", "value")

    with pytest.raises(StorageError):
        await db.write(as_on_a_replica)
    assert "read-only" in db.write_fault
    await db.write(meta.put, "key", "value")
    assert db.write_fault is None


async def test_closing_fails_a_long_read(db):
    begun = asyncio.Event()

    async def slow(connection):
        begun.set()
        await connection.execute("SELECT pg_sleep(2)")

    reading = asyncio.create_task(db.read(slow))
    await begun.wait()
    await db.close()
    with pytest.raises(AwayError):
        await reading


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://me:hunter2@127.0.0.1:{port}/casino", "not answering"),
        ("postgresql://me:hunter2@127.0.0.1:port/casino", "malformed"),
        ("postgresql://me:hunter2@127.0.0.1:99999/casino", "malformed"),
        ("postgresql://me:hunter2@[127.0.0.1/casino", "malformed"),
        ("postgresql://me:hunter2@127.0.0.1:{port}/casino?sslmode=hunter2", "malformed"),
    ],
)
async def test_a_bad_url_gets_its_cause_and_keeps_its_password(url, cause):
    with pytest.raises(StorageError, match=cause) as refusal:
        await open_database(url.format(port=free_port()))
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("held", "wanted", "waits"),
    [
        (LOW, HIGH, False),
        (LOW, LOW, True),
        (LOW, Shards(4, (1, 2)), True),
        (LOW, Shards(8, (7,)), True),
        (HIGH, EVERY_SERVER, True),
        (EVERY_SERVER, HIGH, True),
        (Shards(4096, (4095,)), Shards(4096, (0, 4095)), True),
    ],
)
async def test_no_server_has_two_owners(claimant, held, wanted, waits):
    owner, second = claimant(held), claimant(wanted)
    assert await owner.take() is None
    assert await second.take() == (held if waits else None)
    if waits:
        owner.release()
        await taken(second)


async def test_a_standby_holds_none_of_its_shards(claimant):
    assert await claimant(HIGH).take() is None
    assert await claimant(Shards(4, (1, 2))).take() == HIGH
    assert await claimant(LOW).take() is None


async def test_of_rivals_that_start_together_exactly_one_wins(claimant):
    ring = [Shards(3, (0, 1)), Shards(3, (1, 2)), Shards(3, (0, 2)), LOW, EVERY_SERVER]
    rivals = [claimant(shards) for shards in ring]
    await asyncio.gather(*(rival.reach() for rival in rivals))
    assert (await asyncio.gather(*(rival.take() for rival in rivals))).count(None) == 1


another_url = databases.postgres_url


async def test_casinos_in_different_schemas_do_not_meet(db, claimant, another_url):
    assert await claimant(EVERY_SERVER).take() is None

    async def while_this_one_migrates(connection):
        await schema.lock(connection)
        async with asyncio.timeout(PATIENCE), opened(another_url):
            return await claimant(EVERY_SERVER, another_url).take()

    assert await db.write(while_this_one_migrates) is None


@pytest.mark.parametrize(
    ("visitor", "regained"), [(HIGH, True), (Shards(4, (1,)), False), (EVERY_SERVER, False)]
)
async def test_an_owner_that_was_away_knows_if_anyone_had_its_servers(db, claimant, visitor, regained):
    async with Relay(db.url) as relay:
        owner, other = claimant(LOW, relay.url), claimant(visitor)
        await owner.take()
        relay.cut()
        await asyncio.wait_for(owner.until_lost(), PATIENCE)
        with pytest.raises(AwayError):
            await owner.regain()
        await taken(other)
        other.release()
        relay.mend()
        assert await owner.regain() is regained


async def test_an_owner_whose_connection_stopped_answering_replaces_it_with_no_gap(db, claimant):
    async with Relay(db.url) as relay:
        owner, standby = claimant(LOW, relay.url), claimant(LOW)
        await owner.take()
        relay.silence()
        await asyncio.wait_for(owner.until_lost(), PATIENCE)
        assert await standby.take() == LOW
        owner._url = db.url
        assert await owner.regain()
        assert await standby.take() == LOW


async def test_an_owner_that_vanishes_without_a_word_loses_its_locks(db, claimant, monkeypatch):
    async with Relay(db.url) as relay:
        with monkeypatch.context() as patch:
            patch.setattr(locks, "_SILENCE_SECONDS", 2)
            owner = claimant(LOW, relay.url)
            assert await owner.take() is None
        relay.silence()
        await taken(claimant(LOW))


async def test_every_connection_asks_for_keepalives(db, claimant):
    owner = claimant(LOW)
    await owner.take()
    show = "SHOW tcp_keepalives_idle"
    assert await owner._connection.fetchval(show) == (await db.write(lambda c: c.fetch(show)))[0][0] == "5"


async def test_a_standby_does_not_take_over_a_newer_schema(db, claimant):
    await db.write(meta.put, "schema", "999")
    with pytest.raises(StorageError, match="newer release"):
        await claimant(LOW).take()


async def test_a_pooler_that_drops_the_session_settings_is_refused(postgres_url, monkeypatch):
    import asyncpg

    def through_pooler(*args, server_settings, real=asyncpg.create_pool, **how):
        return real(*args, **how)

    monkeypatch.setattr(asyncpg, "create_pool", through_pooler)
    with pytest.raises(StorageError, match="through a pooler"):
        await open_database(postgres_url, create=True)
