"""Delimited text as people really save it, and lists pasted from chat, as records."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from typing import NamedTuple, TypeAlias

from bot.amounts import cell_readings, excerpt
from bot.features.imports.files.export import unescape
from bot.features.imports.files.fields import AMOUNT, MEMBER, TEXT, headed, is_figure, is_store, key
from bot.features.imports.files.ids import TWO_IDS, holds_id, is_id
from bot.features.imports.files.records import MAX_FIELDS, SAMPLE, Cell, Notes, Record, Roles, Table
from bot.notices import Notice, RefusedError

_MAX_ROW = 100_000  # characters, and below the csv module's own limit
_MAX_LINES = 1_500_000  # more than the members that the largest file can hold
_MAX_REMARKS = 1000
_SEPARATORS = "\t;|, "  # those least likely to be inside a cell come first

_FOOTER = re.compile(
    r"(?i)\b(?:(?:sub)?totals?|totaal|totale|sum|summe|gesamt|average|count|rows?|members|page"
    r"|exported|generated|created|updated|printed|saved|as of)\b"
)
_NUMBER = re.compile(r"(?i)\d+(?:,\d{3})*(?:[.,]\d+)? ?(?:[^\w\s%]|chips?|credits?|coins?|usd|eur|gbp)?")
_ONE_AMOUNT = re.compile(r"\D*(?:(?P<thousands>\d{1,3}[, ]\d{3})(?:\.\d+)?|\d+(?:\.\d{3})*,\d\d?)\D*")
_SPREADSHEET_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]|#{3,}")
_RULE = re.compile(r"[-=_+:*]*")
_EMOJI = re.compile(r"<a?:\w+:\d+>|:\w+:")
_CHAT_ID = re.compile(r"<@[!&]?\d+>|\b\d{17,}\b")
# Letters that touch a number stay with it, as does the scale in "1.5 million", so that it is refused.
_CHAT_NUMBER = re.compile(
    r"(?i)(?:[-−–]|[a-zà-ÿ’]{1,20})?[$€£]?\d+(?:[.,'’\s]\d+)*"
    r"(?:\s?(?:[kmbкм]\b|[mbt]r?il\w*|thousand|млн|тыс)|\w*)"
)
_TWO_NUMBERS = re.compile(r"^\W*,\d+,\d+|(?<!\d)\d+[ \t]\d+")

Row: TypeAlias = tuple[int, list[str]]


class Layout(NamedTuple):
    separator: str
    header: list[str]
    """In a file with no header, the numbers of the columns that are in use."""
    line: int = 0
    """Members are below this line."""


class Sheet:
    def __init__(self, text: str, server_id: int) -> None:
        self._utf8 = text.encode()  # with one emoji in it, a str takes four bytes a character
        self._server = str(server_id)
        tops = {separator: self._top(separator) for separator in _SEPARATORS}
        self._layout = _find_layout(tops, self._server)
        if not self._layout.header:
            next(self.rows(","), None)  # a fault in the first row is the better explanation
            raise RefusedError("import_no_members")
        self.fields: list[str] = []
        for number, heading in enumerate(self._layout.header[:MAX_FIELDS], 1):
            name = excerpt(heading, 60) or str(number)
            self.fields.append(f"{name} #{number}" if name in self.fields else name)
        samples: dict[str, list[Cell]] = {field: [] for field in self.fields}
        for line, row in _entries(self._top(self._layout.separator)):
            for field, cell in zip(self.fields, row if line > self._layout.line else (), strict=False):
                samples[field].append(_unwrap(cell))
        self.table = Table(samples, self._records, self._layout.separator)

    def body(self) -> Iterator[Row]:
        return ((line, row) for line, row in self.rows(self._layout.separator) if line > self._layout.line)

    def _records(self, roles: Roles, notes: Notes) -> Iterator[Record]:
        spills = _Spills(self._layout, self.fields, roles)
        for line, row in self._members(roles, notes):
            spills.see(row, line)
            cells: dict[str, Cell] = dict(zip(self.fields, map(_unwrap, row), strict=False))
            if roles.name in cells:
                cells[roles.name] = unescape(row[self.fields.index(roles.name)])
            if roles.server and not cells[roles.server]:
                raise RefusedError("import_bad_id", row=line, id="")
            yield Record(line, cells)
        spills.check()

    def rows(self, separator: str) -> Iterator[Row]:
        """Each row that is not empty, with the line where it starts."""
        start, length = 1, 0

        def lines() -> Iterator[str]:
            nonlocal length
            for line in io.TextIOWrapper(io.BytesIO(self._utf8), "utf-8", newline=""):
                length += len(line)
                if length > _MAX_ROW:
                    raise RefusedError("import_open_quote", row=start)
                if start > _MAX_LINES:
                    raise RefusedError("import_too_intricate")
                yield line.lstrip("\ufeff")  # files that were joined each bring a BOM

        reader = csv.reader(lines(), delimiter=separator or "\0", skipinitialspace=True)
        for row in reader:
            if reader.line_num > start and any(_swallows_member(cell, separator) for cell in row):
                raise RefusedError("import_open_quote", row=start)
            if "".join(row).strip():
                yield start, [cell.strip() for cell in row] if separator else _from_chat(row[0], start)
            start, length = reader.line_num + 1, 0

    def _top(self, separator: str) -> list[Row]:
        """The first rows, as far as they can be read with a separator that may be the wrong one."""
        top: list[Row] = []
        with suppress(RefusedError):
            top.extend((line, row[:MAX_FIELDS]) for line, row in islice(self.rows(separator), SAMPLE))
        return top

    def _members(self, roles: Roles, notes: Notes) -> Iterator[Row]:
        """The rows that are meant as members, valid or not. Each other row gets a note, except a title."""
        member, amount = self.fields.index(roles.id), self.fields.index(roles.amount[0])
        remarks = stray = 0
        for line, row in self.rows(self._layout.separator):
            below, comment = line > self._layout.line, _is_comment(row)
            if below and not comment and self._is_member(row, member, amount):
                if stray:  # what follows a second header may be in other columns
                    raise RefusedError("import_stray_row", row=stray)
                yield line, row
            elif self._has_any_id(row) or (below and not self._repeats_header(row)):
                notes.add(Notice.of("import_row_skipped", row=line, text=excerpt(_first_cell(row))))
                if (remarks := remarks + 1) > _MAX_REMARKS:
                    raise RefusedError("import_stray_row", row=line)
                if below and not comment and self._layout.separator and _may_be_header(row):
                    stray = stray or line

    def _is_member(self, row: list[str], member: int, amount: int) -> bool:
        """A row with no id in its place may be a member's all the same, and is then refused for that."""
        if member < len(row) and is_id(row[member]):
            return True
        footer = _FOOTER.search(" ".join(row))
        if self._has_any_id(row):
            return not footer or any(map(is_id, row))
        has_amount = sum(map(bool, row)) > 1 and any(map(is_figure, row[amount : amount + 1]))
        return has_amount and not footer and not self._repeats_header(row)

    def _has_any_id(self, row: list[str]) -> bool:
        return any(holds_id(cell.replace(self._server, "")) for cell in row)

    def _repeats_header(self, row: list[str]) -> bool:
        pairs = zip_longest(row, self._layout.header, fillvalue="")
        return any(map(key, row)) and all(key(cell) == key(heading) for cell, heading in pairs)


class _Spills:
    """Refuses a row whose amount or name was split in two for want of quotes, as 1,250 is into 1 and 250."""

    def __init__(self, layout: Layout, fields: list[str], roles: Roles) -> None:
        self._header, self._separator = layout.header, layout.separator
        self._least = max(fields.index(each) for each in (roles.id, *roles.amount, roles.server) if each) + 1
        self._amounts = [fields.index(each) for each in roles.amount]
        self._after = after = max(self._amounts) + 1
        self._next = fields[after] if after < len(fields) else ""
        self._splits_names = layout.separator in ("|", " ") and roles.name in fields[:after]
        # The first doubtful row of each kind: its width, and whether it looks like thousands.
        self._doubtful: dict[tuple[int, bool], tuple[int, str]] = {}
        # What the column after the amount holds.
        self._narrowest = len(fields)
        self._has_blanks = self._has_own_numbers = False
        self._has_text = self._next == roles.name or bool(headed(TEXT, [self._next]))

    def see(self, row: list[str], line: int) -> None:
        header, after, width = self._header, self._after, len(row)
        cell = row[after] if after < width else ""
        is_number = bool(cell and _NUMBER.fullmatch(cell))
        has_column = width <= len(header) and any(header[after : after + 1])
        is_split = is_number and self._separator in (",", " ") and not has_column
        if is_split or width < self._least or any(row[len(header) :]):
            raise RefusedError("import_uneven_row", row=line)
        self._narrowest = min(self._narrowest, width)
        if not is_number:
            is_blank = not cell or bool(cell_readings(cell))
            self._has_blanks |= is_blank
            self._has_text |= not is_blank
            return
        pairs = (self._separator.join(row[at : at + 2]) for at in self._amounts)
        joined = next(filter(None, map(_ONE_AMOUNT.fullmatch, pairs)), None) if self._separator else None
        if joined or (self._splits_names and row[after - 1].isdecimal()):
            thousands = bool(joined and joined["thousands"])
            self._has_text |= thousands and cell.startswith("0")  # no number is written 000
            self._doubtful.setdefault((width, thousands), (line, cell))
        else:
            self._has_own_numbers = True

    def check(self) -> None:
        """Call after the last row, as only the other rows show whether a number belongs in its column."""
        is_optional = self._has_blanks and not self._has_own_numbers
        for (width, thousands), (line, cell) in self._doubtful.items():
            if self._has_text or width > self._narrowest or (thousands and is_optional):
                raise RefusedError("import_split_amount", row=line, text=excerpt(cell), field=self._next)


def _may_be_header(row: list[str]) -> bool:
    if sum(map(bool, row)) == 1 or _RULE.fullmatch("".join(row)):
        return False
    names_id = headed(MEMBER, map(key, row)) and not any(map(is_figure, row))
    return bool(names_id) or not _FOOTER.search(" ".join(row))


def _swallows_member(cell: str, separator: str) -> bool:
    """Whether a quoted cell of several lines has a member's row in it, as when its quote is not closed."""
    first, *rest = cell.splitlines() or [""]
    # The quote may have opened before its own row's id. An id within a sentence is only a remark.
    parts = first.split(separator) if rest and separator and separator in first else []
    return any(map(holds_id, rest)) or any(is_id(part.strip()) for part in parts)


def _unwrap(cell: str) -> str:
    """A cell without what makes a spreadsheet keep digits as text: ="123" or '123."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell.strip("'\u200b\u200e\u200f\ufeff")


def _find_layout(tops: dict[str, list[Row]], server: str) -> Layout:
    """The layout of the first rows, given each separator. Lines that fit no columns are a list from chat."""
    found = [_columns(_entries(top), separator, server) for separator, top in tops.items()]
    if layouts := list(filter(None, found)):
        return max(layouts, key=lambda layout: _names_both(layout.header))
    # With no ids in columns, the likeliest header names an id and an amount, or is the widest of the first.
    rows = [Layout(mark, row, line) for mark in _SEPARATORS[:-1] for line, row in tops[mark]]
    if named := [layout for layout in rows if _names_both(layout.header)]:
        return named[0]
    firsts = (Layout(mark, row, line) for mark in _SEPARATORS[:-1] for line, row in tops[mark][:3])
    widest = max(firsts, key=lambda layout: len(layout.header), default=Layout("", []))
    for line, row in [] if is_store(widest.header) else tops[" "]:
        if len(cells := _from_chat(" ".join(row), line)) > 1 and cells[0] != server:
            return Layout("", _numbered(cells))
    return widest


def _columns(top: list[Row], separator: str, server: str) -> Layout | None:
    """The header is a row of words above the first member: the last, unless one names an id and an amount."""
    words: list[Layout] = []
    for line, row in top:
        ids = [cell for cell in row if cell != server and (is_id(cell) or TWO_IDS.fullmatch(cell))]
        if ids and any(re.search(r"\d", cell) for cell in row if cell not in ids):
            # Any sentence splits on spaces, so there the ids must line up with their heading.
            words = [each for each in words if separator != " " or _heads_id(each.header, row)]
            if words:
                return max(reversed(words), key=lambda layout: _names_both(layout.header))
            # With no header, the first member may lack a cell of text that others have.
            widest = max((row for _, row in top if any(map(holds_id, row))), key=_cells_of_text)
            return Layout(separator, _numbered(widest)) if separator != " " else None
        if sum(map(bool, row)) > 1 and not any(map(is_figure, row)) and not any(map(holds_id, row)):
            words.append(Layout(separator, row, line))
    return None


def _from_chat(line: str, row: int) -> list[str]:
    """The id in a line such as `1. <@id> - 1,500 coins`, and the numbers after it."""
    line = _EMOJI.sub(" ", line)
    if member := _CHAT_ID.search(line):
        if found := _TWO_NUMBERS.search(line[member.end() :]):
            raise RefusedError("import_two_numbers", row=row, text=excerpt(found[0].lstrip(",'\"")))
        return [member[0], *_CHAT_NUMBER.findall(line, member.end())]
    return [line.strip() or ":"]


def _numbered(row: list[str]) -> list[str]:
    return [str(number) if cell else "" for number, cell in enumerate(row, 1)]


def _cells_of_text(row: list[str]) -> int:
    return sum(not is_figure(cell) for cell in row if cell)


def _names_both(row: list[str]) -> bool:
    keys = [key(cell) for cell in row]
    return bool(headed(MEMBER, keys) and headed(AMOUNT, keys))


def _heads_id(header: list[str], row: list[str]) -> bool:
    return any(headed(MEMBER, [each]) and is_id(cell) for each, cell in zip(header, row, strict=False))


def _entries(top: list[Row]) -> list[Row]:
    return [(line, row) for line, row in top if not _is_comment(row) and not _RULE.fullmatch("".join(row))]


def _first_cell(row: list[str]) -> str:
    return row[0] or next(filter(None, row), "")


def _is_comment(row: list[str]) -> bool:
    """Before an id, a # with no space after it may begin a name or a rank: #1 Fan."""
    first, *rest = [*filter(None, row), ""]
    if not first.startswith("#") or _SPREADSHEET_ERROR.fullmatch(first):
        return False
    return first.split()[0] == "#" or is_id(first.lstrip("# ")) or not any(map(is_id, rest))
