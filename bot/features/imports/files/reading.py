"""From a file to its members' wealth, whatever its format."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from decimal import Decimal
from hashlib import file_digest, sha256
from itertools import islice
from pathlib import Path

from bot.amounts import excerpt
from bot.db.sqlite import uri
from bot.features.imports.files.decoding import CODE_PAGES, encoding_of, lines_before
from bot.features.imports.files.fields import Fields, pick_table
from bot.features.imports.files.nested import from_json, from_rows
from bot.features.imports.files.records import (
    SAMPLE,
    BalanceFile,
    Choices,
    Record,
    Row,
    Table,
    UndecidedError,
)
from bot.features.imports.files.tally import Tally
from bot.features.imports.files.text import Sheet
from bot.notices import RefusedError

MAX_FILE_BYTES = 25 * 1024 * 1024
MAX_MEMBERS = 1_500_000  # more than a text file of that size can hold
_MAX_SCALE = 10**12

# What comes before JSON: perhaps a comment, or the code fence of a chat message.
_JSON = re.compile(r'[\s\ufeff]*+(?:(?://|#|```).*+\s*+){0,30}+(?=\{|\[\s*+[\[\]{"])')
_SQL = re.compile(r"(?im)^ *(?:create table .*\(|(?:insert|replace)(?: \w+){0,2} into .*(?:\(|values))")
_OTHER_TEXT = {
    "YAML": re.compile(r"""(?m)^[ -]*['"]?\w+['"]?:.*\n +(?:- )?['"]?\w+['"]?:\s"""),
    "TOML/INI": re.compile(r"(?m)^\[.*\]\r?\n\w+ ?="),
    "XML/HTML": re.compile(r"(?i)\A\s*<(?:\?xml|!doctype|html|table)"),
}
_SQLITE = b"SQLite format 3\0"
_BINARY = {
    b"PK\x03\x04": "ZIP/XLSX/ODS",
    b"\xd0\xcf\x11\xe0": "XLS",
    b"\x1f\x8b": "GZIP",
    b"%PDF": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
}


def read_balances(
    source: bytes | Path,
    server_id: int,
    choices: Choices = Choices(),  # noqa: B008 - frozen
    max_members: int = MAX_MEMBERS,
) -> BalanceFile:
    """A file's balances for one server. Raises RefusedError, or UndecidedError if a choice would help."""
    scale = Decimal(str(choices.scale))
    if not (scale.is_finite() and 0 < scale <= _MAX_SCALE):
        raise RefusedError("import_bad_scale", most=_MAX_SCALE)
    with _opened(source, server_id) as (tables, fingerprint, encoding):
        if not tables:
            raise RefusedError("import_no_members")
        names = tuple(tables) if len(tables) > 1 else ()
        fields: tuple[str, ...] = ()
        try:
            choices = replace(choices, table=(name := pick_table(tables, choices, server_id)))
            fields, found = tuple(tables[name].samples), Fields(tables[name], server_id)
            choices = found.pick(choices)
            roles = found.roles(choices)
            tally = Tally(tables[name], roles, server_id, scale, unicode=encoding not in CODE_PAGES)
            wealth, notes = tally.count(max_members)
        except UndecidedError as error:
            error.fields, error.tables, error.picked = fields, names, choices
            raise
    return BalanceFile(wealth, tally.names, fingerprint, notes, choices, fields, names)


@contextmanager
def _opened(source: bytes | Path, server_id: int) -> Iterator[tuple[dict[str, Table], str, str]]:
    """The file's tables, its SHA-256 and its encoding."""
    if isinstance(source, Path):
        with source.open("rb") as file:
            if source.is_file() and file.peek().startswith(_SQLITE):
                try:
                    with closing(sqlite3.connect(uri(source.resolve(), "mode=ro"), uri=True)) as db:
                        yield _from_database(db, server_id), file_digest(file, "sha256").hexdigest(), "utf-8"
                except sqlite3.Error as error:
                    raise RefusedError("import_bad_database", cause=str(error)) from None
                return
            source = file.read(MAX_FILE_BYTES + 1)
    _check_bytes(source)
    fingerprint, encoding = sha256(source).hexdigest(), encoding_of(source)
    text = _text(source, encoding)
    del source  # each step needs the memory of the one before
    tables = _from_text(text, server_id)
    del text
    yield tables, fingerprint, encoding


def _check_bytes(data: bytes) -> None:
    if data.startswith(_SQLITE):
        raise RefusedError("import_database_on_host")
    for signature, kind in _BINARY.items():
        if data.startswith(signature):
            raise RefusedError("import_other_format", kind=kind)
    if len(data) > MAX_FILE_BYTES:
        raise RefusedError("import_too_large", megabytes=MAX_FILE_BYTES // 1024**2)


def _text(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding).rstrip("\0\x1a")  # old tools pad a file, or end it with Ctrl-Z
    except UnicodeDecodeError as error:
        raise RefusedError("import_not_text", line=lines_before(error) + 1) from None
    if "\0" in text:
        raise RefusedError("import_not_text", line=text.count("\n", 0, text.index("\0")) + 1)
    return text


def _from_text(text: str, server_id: int) -> dict[str, Table]:
    if before := _JSON.match(text):
        return from_json(text, before.end(), server_id)
    head = text[: 2**16]
    if _SQL.search(head):
        raise RefusedError("import_sql_dump")
    for kind, pattern in _OTHER_TEXT.items():
        if pattern.search(head):
            raise RefusedError("import_other_format", kind=kind)
    sheet = Sheet(text, server_id)
    return from_rows(sheet.table, sheet.body, server_id)


def _from_database(db: sqlite3.Connection, server_id: int) -> dict[str, Table]:
    db.execute("BEGIN")  # one snapshot, in case its bot is still running
    db.text_factory = lambda data: data.decode(errors="replace")
    listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage AND name NOT GLOB 'sqlite_*'"
    tables = {}
    for (name,) in db.execute(listing).fetchall():
        found = _from_sql_table(db, name, server_id)
        for path, table in found.items():
            tables[name if len(found) == 1 or path == "." else f"{name}.{path}"] = table
    return tables


def _from_sql_table(db: sqlite3.Connection, name: str, server_id: int) -> dict[str, Table]:
    query = 'SELECT * FROM "{}"'.format(name.replace('"', '""'))
    fields = [excerpt(column[0], 60) for column in db.execute(query).description]

    def rows() -> Iterator[Row]:
        for number, row in enumerate(db.execute(query), 1):
            yield number, ["" if cell is None or isinstance(cell, bytes) else cell for cell in row]

    first = [row for _, row in islice(rows(), SAMPLE)]
    table = Table(
        {field: [row[at] for row in first] for at, field in enumerate(fields)},
        lambda *_: (Record(number, dict(zip(fields, row, strict=True))) for number, row in rows()),
    )
    return from_rows(table, rows, server_id)
