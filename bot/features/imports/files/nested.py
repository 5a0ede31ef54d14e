"""JSON, and tables that hold JSON, as records. Records at the same path make a table."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice, starmap
from typing import Any, NamedTuple, TypeAlias, cast

from bot.amounts import excerpt
from bot.features.imports.files.fields import is_store
from bot.features.imports.files.ids import ID_RUN, ids_in, is_id
from bot.features.imports.files.records import MAX_FIELDS, SAMPLE, Cell, Notes, Record, Roles, Row, Table
from bot.notices import Notice, RefusedError

_MAX_VALUES = 2_500_000
_MAX_DEPTH = 100
_MAX_TABLES = 100
_MAX_TEXT = 1000  # longer than any id, name or amount
# Red stores every cog's settings in the same layout, and only this identifier marks them as the bank's.
_RED = "384734293238749"

_SERVER_KEYS = {kind + end for kind in ("guild", "server") for end in ("", "_id", "Id", "ID")}
_BETWEEN_DOCUMENTS = re.compile(r"[\s`\ufeff]*")  # backticks close the code fence of a chat message

_Object: TypeAlias = tuple[Any, ...]
"""A JSON object's keys and values, alternating. A dict is twice the size, and hides a repeated key."""
_DECODER = json.JSONDecoder(
    object_pairs_hook=lambda pairs: tuple(chain.from_iterable(pairs)),
    parse_int=lambda digits: int(digits) if len(digits) < 100 else float(digits),  # `int` has a limit
)

Found: TypeAlias = tuple[str, dict[str, Cell], bool]
"""A record's table, its cells, and whether it is partial."""


def from_json(text: str, start: int, server_id: int) -> dict[str, Table]:
    """One JSON document or several in a row, as in JSON Lines."""
    if sum(map(text.count, "[{,")) > _MAX_VALUES:
        raise RefusedError("import_too_intricate")
    documents = list(_documents(text, start))
    return _tables(lambda: documents, server_id)


def from_rows(table: Table, rows: Callable[[], Iterable[Row]], server_id: int) -> dict[str, Table]:
    """The table itself or, if it is a key-value store or has a column of JSON objects, the tables within."""
    fields = list(table.samples)
    columns = ([str(cell) for cell in cells if cell] for cells in table.samples.values())
    if not is_store(fields) and not any({cell[0] for cell in cells} == {"{"} for cells in columns):
        return {".": table}

    def entry(number: int, cells: Sequence[Cell]) -> _Object:
        value = ",".join(map(str, cells[1:])).strip()
        # A spreadsheet that separates cells with semicolons may have written 1200 as 1.200.
        is_decimal = table.separator != ";" and re.fullmatch(r"-?[0-9]+\.[0-9]+", value)
        is_json = is_decimal or value.startswith(("{", "["))
        return str(cells[0]), next(_documents(value, line=number)) if is_json else value.strip('"')

    def record(number: int, cells: Sequence[Cell]) -> _Object:
        if len(cells) < len(fields) or any(cells[len(fields) :]):
            raise RefusedError("import_uneven_row", row=number)
        return tuple(chain.from_iterable(zip(fields, map(_parsed, cells), strict=False)))

    return _tables(lambda: starmap(entry if is_store(fields) else record, rows()), server_id)


def _tables(documents: Callable[[], Iterable[Any]], server_id: int) -> dict[str, Table]:
    def find() -> Iterator[Found]:
        for document in (each for each in documents() if isinstance(each, list | tuple)):
            yield from _record(document, _Place(str(server_id)))

    def records(table: str, roles: Roles, notes: Notes) -> Iterator[Record]:
        if isinstance(pages, int) and 1 < pages < 10**9:
            notes.add(Notice.of("import_one_page", pages=pages))
        for row, (_, cells, is_partial) in enumerate((each for each in find() if each[0] == table), 1):
            if table == red:
                cells.setdefault("balance", 0)  # Red leaves out a key that is at its default
            yield Record(row, cells, is_partial)

    samples = _samples(find())
    pages = samples.get(".", {}).get("total_pages", [1])[0]  # UnbelievaBoat's leaderboard has pages
    if red := _red_table(samples):
        samples[red] = {"id": [], "balance": [], **samples.get(red, {})}
    return {name: Table(samples[name], partial(records, name), is_bank=name == red) for name in samples}


def _samples(found: Iterable[Found]) -> dict[str, dict[str, list[Cell]]]:
    """The first values of each field of each table."""
    tables: dict[str, dict[str, list[Cell]]] = {}
    for name, cells, _ in found:
        fields = tables.setdefault(name, {}) if name in tables or len(tables) < _MAX_TABLES else {}
        for field, cell in cells.items():
            if (field in fields or len(fields) < MAX_FIELDS) and len(fields.setdefault(field, [])) < SAMPLE:
                fields[field].append(cell)
    return tables


def _red_table(tables: dict[str, dict[str, list[Cell]]]) -> str | None:
    """Red keeps a global bank and the servers' banks, of which one kind is in use."""
    by_user, by_server = f"{_RED}.USER.*", f"{_RED}.MEMBER.*.*"
    if by_user not in tables and by_server not in tables:
        return None
    setting = tables.get(".", {}).get(f"{_RED}.GLOBAL.is_global", [str(by_server not in tables)])
    return by_user if setting == ["True"] else by_server


def _parsed(cell: Cell) -> Any:
    if isinstance(cell, str) and cell.startswith("{"):
        with suppress(RefusedError):  # a name or a bot's message may also start with a brace
            return next(_documents(cell))
    return cell


def _documents(text: str, start: int = 0, line: int = 1) -> Iterator[Any]:
    """The JSON documents in a text, whose first line has the number `line`."""
    while start < len(text):
        try:
            document, start = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise RefusedError("import_bad_json", line=line + error.lineno - 1) from None
        except RecursionError:
            raise RefusedError("import_too_intricate") from None
        yield document
        if gap := _BETWEEN_DOCUMENTS.match(text, start):
            start = gap.end()


class _Place(NamedTuple):
    server: str
    """The id of the server that is importing."""
    path: tuple[str, ...] = ()
    """The keys that lead here, with * for each id."""
    ids: tuple[str, ...] = ()
    depth: int = 0

    def below(self, *keys: str, ids: tuple[str, ...] = ()) -> "_Place":
        if self.depth >= _MAX_DEPTH:
            raise RefusedError("import_too_intricate")
        return _Place(self.server, self.path + keys, self.ids + ids, self.depth + 1)


def _record(node: _Object | list[Any], place: _Place, *, keyed: bool = False) -> Iterator[Found]:
    """The records within a node, and then its own. A record is a list's item, or is `keyed` by an id."""
    cells: dict[str, Cell] = {}
    yield from _within(node, place, "", cells)
    if isinstance(node, list) and not keyed:
        items = enumerate(node[:MAX_FIELDS], 1)
        cells = {str(at): _cell(item) for at, item in items if not isinstance(item, list | tuple)}
    if keyed and (cells or not node):
        yield from _of_member(place, cells, is_partial=False)
    elif list(cells) == ["ID", "data"] and ids_in(str(cells["ID"]), place.server):  # quick.db's all()
        yield from _within((str(cells["ID"]), cells["data"]), place, "", {})
    elif cells and not place.ids:
        yield ".".join(place.path)[-90:] or ".", cells, False
    elif any(is_id(str(cell)) for cell in cells.values()):  # with no id, it is a member's belonging
        cells["server_id"] = place.server if place.server in place.ids else place.ids[-1]
        yield ".".join(place.path)[-90:], cells, False


def _within(node: _Object | list[Any], place: _Place, prefix: str, cells: dict[str, Cell]) -> Iterator[Found]:
    """The records within a node. An object's other values go into `cells`, with `prefix` before each key."""
    if isinstance(node, list):
        for item in (item for item in node if isinstance(item, list | tuple)):
            yield from _record(item, place.below())
        return
    for key in _SERVER_KEYS.intersection(islice(node, 0, None, 2)):  # as in {"guild_id": 1, "users": [...]}
        server = next(value for name, value in _items(node) if name == key)
        place = place._replace(ids=ids_in(str(server), place.server) + place.ids)
    for key, value in _items(node):
        ids, is_node = ids_in(key, place.server), isinstance(value, list | tuple)
        if ids and is_node:
            name = "*" if ids == (key,) else _name(ID_RUN.sub("*", key))
            yield from _record(value, place.below(name, ids=ids), keyed=True)
        elif ids:
            path, name = place.path, _without_ids(key)
            if not name and prefix:  # as in {"wallet": {id: 5}, "bank": {id: 7}}
                path, name = path[:-1], path[-1]
            member = _Place(place.server, (*path, "*"), place.ids + ids)
            yield from _of_member(member, {name or "value": _cell(value)}, is_partial=True)
        elif is_node:
            yield from _within(value, place.below(_name(key)), f"{prefix}{_name(key)}."[-90:], cells)
        elif len(cells) < MAX_FIELDS:
            name, cell = prefix + _name(key), _cell(value)
            if str(cells.setdefault(name, cell)) != str(cell) and name == key:
                raise RefusedError("import_key_twice", key=name)


def _items(node: _Object) -> Iterator[tuple[str, Any]]:
    """An object's keys and values. They are not copied, as one object may hold all of a file's members."""
    return ((node[at][:_MAX_TEXT], _unwrapped(node[at + 1])) for at in range(0, len(node), 2))


def _of_member(place: _Place, cells: dict[str, Cell], *, is_partial: bool) -> Iterator[Found]:
    """A member's record. Of two ids the first is the server's, unless the second is this server's."""
    if members := [each for each in place.ids if each != place.server]:
        cells["id"] = members[-1]
        if len(place.ids) > 1:
            cells["server_id"] = place.server if place.server in place.ids else place.ids[0]
        yield ".".join(place.path)[-90:], cells, is_partial


def _without_ids(key: str) -> str:
    return "" if is_id(key) else _name(re.sub(r"[\W_]?[0-9]{17,38}[\W_]?", " ", key).strip())


def _name(key: str) -> str:
    return key if len(key) <= 40 and key.isprintable() else excerpt(key, 40)


def _cell(value: Any) -> Cell:
    if type(value) in (int, float):
        return cast(Cell, value)
    return "" if value is None else str(value)[:_MAX_TEXT].strip()


def _unwrapped(value: Any) -> Any:
    """A value without MongoDB's wrapper, as in {"$numberLong": "5"}."""
    match value:
        case tuple((str(kind), inner)) if kind.startswith("$") and not isinstance(inner, list | tuple):
            is_decimal = kind.startswith("$number") and re.fullmatch(r"-?[0-9]{1,15}\.[0-9]+", str(inner))
            return float(inner) if is_decimal else inner
    return value
