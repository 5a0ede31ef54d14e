"""Fixtures for an empty casino: on SQLite, and on PostgreSQL where TEST_POSTGRES_URL names a server."""

import os
import uuid

import pytest

from bot.storage.opening import open_database

POSTGRES_URL = os.environ.get("TEST_POSTGRES_URL")


@pytest.fixture
async def postgres_url():
    """An empty schema of its own, which is much quicker to make than a database."""
    if not POSTGRES_URL:
        pytest.skip("no PostgreSQL: set TEST_POSTGRES_URL, as .ci/run does")
    import asyncpg

    schema = f"test_{uuid.uuid4().hex}"
    admin = await asyncpg.connect(POSTGRES_URL)
    await admin.execute(f"CREATE SCHEMA {schema}")
    yield f"{POSTGRES_URL}{'&' if '?' in POSTGRES_URL else '?'}search_path={schema}"
    await admin.execute(f"DROP SCHEMA {schema} CASCADE")
    await admin.close()


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    return (
        tmp_path / "data" / "cutcard.db"
        if request.param == "sqlite"
        else request.getfixturevalue("postgres_url")
    )


@pytest.fixture
async def db(location):
    opened = await open_database(location, create=True)
    yield opened
    await opened.close()
