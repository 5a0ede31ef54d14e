"""Copying a SQLite casino into PostgreSQL. The tables and columns are whatever the migrations make."""

import sqlite3
from collections.abc import Callable, Collection
from contextlib import closing
from graphlib import TopologicalSorter
from pathlib import Path
from typing import NamedTuple

import asyncpg

from bot.db import schema
from bot.db.database import Connection, fetch_value, select
from bot.db.postgres import Transaction
from bot.db.sqlite import explain, uri
from bot.errors import StorageError

BATCH_ROWS = 2000

_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
_REFERENCES = """
    SELECT child.relname, parent.relname FROM pg_constraint
    JOIN pg_class child ON child.oid = conrelid JOIN pg_class parent ON parent.oid = confrelid
    WHERE connamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
        AND conrelid <> confrelid
"""
_UNFIT = (TypeError, OverflowError, asyncpg.DataError, asyncpg.IntegrityConstraintViolationError)


class _Column(NamedTuple):
    name: str
    is_integer: bool
    is_serial: bool


async def copy_casino(
    db: Connection, source: Path, on_progress: Callable[[int, int], None]
) -> dict[str, int]:
    """Make the schema in an empty database, and fill it. Returns each table's rows, the same on both sides.

    `on_progress` is told how many rows are copied, and of how many.
    """
    assert isinstance(db, Transaction)
    await db.execute("SET LOCAL idle_in_transaction_session_timeout = 0")  # a scan of the source can be long
    await schema.lock(db)
    if present := await schema.table_names(db):
        raise StorageError(
            f"the target is not empty: it has a table named {min(present)}. Create a new database"
        )
    await schema.migrate(db)
    try:
        with closing(sqlite3.connect(uri(source, "mode=ro"), uri=True)) as reader:
            reader.execute("BEGIN")
            return await _fill(db, reader, on_progress)
    except sqlite3.Error as error:
        raise StorageError(f"{source} cannot be read: {explain(error)}") from error


async def _fill(
    db: Transaction, reader: sqlite3.Connection, on_progress: Callable[[int, int], None]
) -> dict[str, int]:
    tables = [name for (name,) in reader.execute(_TABLES)]
    if odd := set(tables) ^ await schema.table_names(db):
        raise StorageError(f"the source and Cutcard's schema differ over the table {min(odd)}")
    counts = {table: reader.execute(f'SELECT COUNT(*) FROM "{table}"').fetchone()[0] for table in tables}
    copied, total = 0, sum(counts.values())
    for table in await empty_tables(db, tables):
        columns = await _columns(db, table)
        rows = _select(reader, table, columns)
        while batch := rows.fetchmany(BATCH_ROWS):
            try:
                await db.copy_in(table, [column.name for column in columns], batch)
            except _UNFIT as error:
                raise StorageError(f"PostgreSQL cannot hold a row of {table}: {error.args[0]}") from error
            copied += len(batch)
            on_progress(copied, total)
        await finish_table(db, table)
        arrived = await fetch_value(db, f'SELECT COUNT(*) FROM "{table}"')
        if arrived != counts[table]:
            raise StorageError(f"{table} has {counts[table]:,} rows, but its copy has {arrived:,}")
    return counts


def _select(reader: sqlite3.Connection, table: str, columns: list[_Column]) -> sqlite3.Cursor:
    # Backticks, since SQLite would read a missing column's name in double quotes as a string.
    kinds = ", ".join(f"typeof(`{column.name}`)" for column in columns if column.is_integer)
    fractions = f"SELECT 1 FROM `{table}` WHERE 'real' IN ({kinds})"  # asyncpg would round them
    if kinds and reader.execute(fractions).fetchone():
        raise StorageError(f"a row of {table} has a fraction where a whole number belongs")
    return reader.execute(f"SELECT {', '.join(f'`{column.name}`' for column in columns)} FROM `{table}`")


async def empty_tables(db: Connection, tables: Collection[str]) -> list[str]:
    """Delete the rows that the migrations put in. Gives the tables, each after those that it refers to."""
    await db.execute("TRUNCATE " + ", ".join(f'"{table}"' for table in tables))
    order = TopologicalSorter[str](dict.fromkeys(tables, ()))
    for child, parent in await db.fetch(_REFERENCES):
        order.add(child, parent)
    return [table for table in order.static_order() if table in tables]


async def finish_table(db: Connection, table: str) -> None:
    """Bring a filled table's sequences and statistics up to date."""
    for serial in [column.name for column in await _columns(db, table) if column.is_serial]:
        await db.execute(
            f'SELECT setval(pg_get_serial_sequence($1, $2), MAX("{serial}")) FROM "{table}"', table, serial
        )
    await db.execute(f'ANALYZE "{table}"')


async def _columns(db: Connection, table: str) -> list[_Column]:
    return await select(
        db,
        _Column,
        "FROM information_schema.columns WHERE table_schema = current_schema() AND table_name = $1 "
        "ORDER BY ordinal_position",
        table,
        name="column_name",
        is_integer="data_type LIKE '%int%'",
        is_serial="is_identity = 'YES'",
    )
