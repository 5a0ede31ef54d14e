"""Loading a file of pg_dump's into PostgreSQL, inside the caller's transaction.

pg_restore only unpacks the rows, and Cutcard's own migrations make the tables. So none of the dump's SQL is
run, and its owner and schema name do not matter.
"""

import re
import subprocess
from collections.abc import AsyncIterator, Iterator
from itertools import islice, takewhile
from pathlib import Path

from bot.db import schema
from bot.db.copying import BATCH_ROWS, empty_tables, finish_table
from bot.db.database import Connection, fetch_value
from bot.db.postgres import Transaction
from bot.errors import StorageError

_LISTED_TABLE = re.compile(r"^\d+; \d+ \d+ TABLE DATA (.+) (\w+) \S+$", re.MULTILINE)
_MADE_TABLE = re.compile(r"(?:CREATE TABLE|RENAME TO) (\w+)")


async def load(db: Connection, dump: Path) -> None:
    """Replace the casino with the dump's, upgraded. Another program's tables are left alone."""
    assert isinstance(db, Transaction)
    await db.execute("SET LOCAL idle_in_transaction_session_timeout = 0")  # pg_restore may be slow to start
    own_schema = await fetch_value(db, "SELECT current_schema()")
    dumped_schema, dumped_tables = _find_casino(dump, own_schema)

    def unpack(table: str) -> Iterator[bytes]:
        return _pg_restore(dump, "--data-only", "--file=-", f"--schema={dumped_schema}", f"--table={table}")

    if not (version := re.search(rb"^schema\t([1-9]\d*)", b"".join(unpack("meta")), re.MULTILINE)):
        raise StorageError("its schema version cannot be read, as in a dump that was made with --inserts")
    schema.check_version(int(version[1]))
    known = schema.migrations()
    if await schema.version(db):
        await db.execute(f"DROP TABLE IF EXISTS {', '.join(set(_MADE_TABLE.findall(str(known))))}")
    foreign = await schema.table_names(db)
    await schema.migrate(db, known[: int(version[1])])
    for table in await empty_tables(db, await schema.table_names(db) - foreign):
        if table not in dumped_tables:
            raise StorageError(f"it lacks the table {table}")
        await _copy_rows(db, table, unpack(table))
        await finish_table(db, table)
    await schema.migrate(db, known)


def _find_casino(dump: Path, own_schema: str) -> tuple[str, set[str]]:
    """The schema and its tables. Of several casinos in one dump, it is the one in the database's schema."""
    schemas: dict[str, set[str]] = {}
    for name, table in _LISTED_TABLE.findall(b"".join(_pg_restore(dump, "--list")).decode(errors="replace")):
        schemas.setdefault(name, set()).add(table)
    casinos = {name: tables for name, tables in schemas.items() if {"meta", "transfers"} <= tables}
    if own_schema in casinos:
        return own_schema, casinos[own_schema]
    if len(casinos) != 1:
        raise StorageError(f"it has no casino in the schema {own_schema}")
    return casinos.popitem()


async def _copy_rows(db: Transaction, table: str, script: Iterator[bytes]) -> None:
    """pg_restore's script sets an encoding, names the columns in a COPY statement, and then has the rows."""
    head = b""
    while not head.rstrip().endswith(b"FROM stdin;"):
        if not (line := next(script, b"")):
            raise StorageError(f"the rows of {table} cannot be read")
        head += line
    (encoding,) = re.findall(r"client_encoding = '(\w+)'", head.decode(errors="replace"))
    columns = re.findall(r"\w+", head.rpartition(b"(")[2].partition(b")")[0].decode())

    async def batches() -> AsyncIterator[bytes]:
        rows = takewhile(lambda line: line.rstrip() != b"\\.", script)
        while batch := b"".join(islice(rows, BATCH_ROWS)):
            yield batch

    await db.copy_text_in(table, columns, batches(), encoding)
    list(script)  # pg_restore's status is checked at the script's end


def _pg_restore(dump: Path, *options: str) -> Iterator[bytes]:
    command = ["pg_restore", *options, str(dump)]
    try:
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    except FileNotFoundError:
        raise StorageError("pg_restore is not installed. It comes with PostgreSQL's client tools") from None
    with process:
        assert process.stdout is not None
        assert process.stderr is not None
        yield from process.stdout
        complaint = process.stderr.read().decode(errors="replace").strip()
    if process.returncode:
        raise StorageError(complaint or f"pg_restore ended with status {process.returncode}")
