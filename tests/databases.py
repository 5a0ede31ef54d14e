"""Fixtures for an empty casino: on SQLite, and on PostgreSQL where TEST_POSTGRES_URL names a server."""

import asyncio
import os
import shutil
import sqlite3
import uuid
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from bot.db import files, schema, sqlite
from bot.db.opening import open_database

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")
# One statement empties every table, so that foreign keys impose no order. TRUNCATE is far slower.
_EMPTY = """DO $$ BEGIN
    EXECUTE (
        SELECT 'WITH ' || string_agg(format('%1$I AS (DELETE FROM %1$I)', tablename), ', ') || ' SELECT'
        FROM pg_tables WHERE schemaname = current_schema() AND tablename <> 'meta'
    );
    DELETE FROM meta WHERE key NOT IN ('schema', 'salt');
    PERFORM setval(sequencename::text, 1, false) FROM pg_sequences WHERE schemaname = current_schema();
END $$"""


def _new_schema():
    if not POSTGRES_URL:
        pytest.skip("no PostgreSQL: set TEST_POSTGRES_URL, as .ci/run does")
    name = f"test_{uuid.uuid4().hex}"
    return name, f"{POSTGRES_URL}{'&' if '?' in POSTGRES_URL else '?'}search_path={name}"


async def _execute(url, script):
    import asyncpg

    admin = await asyncpg.connect(url)
    await admin.execute(script)
    await admin.close()


@pytest.fixture
async def postgres_url():
    """An empty schema of its own, which is much quicker to make than a database."""
    name, url = _new_schema()
    await _execute(url, f"CREATE SCHEMA {name}")
    yield url
    await _execute(url, f"DROP SCHEMA {name} CASCADE")


@pytest.fixture(scope="session")
def _reused_url():
    name, url = _new_schema()
    asyncio.run(_execute(url, f"CREATE SCHEMA {name}"))
    yield url
    asyncio.run(_execute(url, f"DROP SCHEMA {name} CASCADE"))


@pytest.fixture
async def reused_postgres_url(_reused_url):
    """One schema, emptied after each test, for tests that never alter it. Migrating is half a test's time."""
    yield _reused_url
    await _execute(_reused_url, _EMPTY)


@pytest.fixture
def later_release(tmp_path_factory):
    """Makes the migrations of a later release: today's, then each script, or each dict of them by dialect."""

    def make(*added):
        folder = tmp_path_factory.mktemp("migrations")
        shutil.copytree(Path(schema.__file__).with_name("migrations"), folder, dirs_exist_ok=True)
        for number, migration in enumerate(added, len(schema.migrations()) + 1):
            if isinstance(migration, str):
                (folder / f"{number:04}_later.sql").write_text(migration)
            else:
                for dialect, script in migration.items():
                    (folder / f"{number:04}_later.{dialect}.sql").write_text(script)
        return schema.migrations(folder)

    return make


@cache
def empty_casino():
    """The bytes of a SQLite file that has the schema."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as raw:
        sqlite.read_with(schema.migrate, raw)
        return raw.serialize()


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """A room's has its schema already, since migrating would be much of each test's time."""
    for_room = "room" in request.fixturenames
    if request.param == "postgres":
        return request.getfixturevalue("reused_postgres_url" if for_room else "postgres_url")
    path = tmp_path / "data" / "cutcard.db"
    if for_room:
        files.make_folder(path.parent)
        files.create_private(path)
        path.write_bytes(empty_casino())
    return path


@pytest.fixture
async def db(location):
    opened = await open_database(location, create=True)
    yield opened
    await opened.close()
