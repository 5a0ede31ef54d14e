"""A CSV as people really save it."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from bot.casino.amounts import quoted
from bot.casino.balances.columns import Columns, from_entry, from_header, is_header
from bot.casino.balances.figures import Figures
from bot.casino.balances.ids import holds_id, read_id
from bot.casino.balances.model import BalanceFileError
from bot.casino.balances.names import restore
from bot.casino.balances.tally import Tally

_SEPARATORS = "\t;|, "  # those least likely to be inside a cell come first
_MAX_LINES = 1_500_000  # more than the largest file can hold members
_MAX_ROW = 100_000  # characters, and below the csv module's own limit
_MAX_COLUMNS = 200
_MAX_TITLE_ROWS = 30
_MAX_REMARKS = 1000
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?(?:totals?|totaal|totale|sum|summe|gesamt|average|count):?")
_REST_OF_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_THOUSANDS = re.compile(r"[0-9]{3}(?:\.[0-9]+)?")

_Row = tuple[int, list[str]]


@dataclass(frozen=True)
class _Layout:
    separator: str
    columns: Columns
    header: list[str]  # with no header, "?" stands for each heading
    header_line: int = 0


def read_sheet(text: str, server_id: int, tally: Tally) -> str:
    """Add the file's members to the tally, and return the format's name."""
    if text.count("\n") + text.count("\r") - text.count("\r\n") > _MAX_LINES:
        raise BalanceFileError(f"The file has more than {_MAX_LINES:,} lines.")
    layout = _find_layout(text, tally.notes)
    columns = layout.columns
    entries = []
    elsewhere = 0
    for where, row in _member_rows(text, layout, tally.notes):
        if columns.server is not None and read_id(_unwrap(row[columns.server]), where) != server_id:
            elsewhere += 1
            continue
        name = "" if columns.name is None or columns.name >= len(row) else restore(row[columns.name])
        if layout.separator == "," and columns.name == columns.amount + 1 and _THOUSANDS.fullmatch(name):
            tally.notes.append(f"{where}: {quoted(name)} was read as a name, not as part of the amount.")
        entries.append((where, _unwrap(row[columns.member]), _unwrap(row[columns.amount]), name))
    if elsewhere:
        tally.notes.append(f"Skipped the rows of other servers: {elsewhere:,}.")
    figures = Figures([amount for _, _, amount, _ in entries], layout.separator, tally.notes)
    for where, member, amount, name in entries:
        tally.add(where, member, figures.read(amount, where), name)
    return "CSV"


def _find_layout(text: str, notes: list[str]) -> _Layout:
    tops = {separator: _top(text, separator) for separator in _SEPARATORS}
    headers = [
        (separator, line, row, [cells for _, cells in top[at + 1 :]])
        for separator, top in tops.items()
        for at, (line, row) in enumerate(top[:_MAX_TITLE_ROWS])
        if is_header(row) and (separator != " " or at == 0)  # any sentence splits on spaces
    ]
    if headers:
        headers.sort(key=lambda found: found[1])
        # A title can pass for a header ("Member, balance"), but the real one has ids right below it.
        above_ids = (found for found in headers if found[3] and any(map(holds_id, found[3][0])))
        separator, line, header, below = next(above_ids, headers[0])
        columns = from_header(header, below, f"Line {line}")
        if columns.passed_over:
            used, other = quoted(header[columns.amount]), quoted(header[columns.passed_over[0]])
            notes.append(f"Line {line}: the amounts come from {used}, not {other}.")
        return _Layout(separator, columns, header, line)
    for separator, top in tops.items():
        if top and (guessed := from_entry(top[0][1])):
            notes.append(f"The file has no header, so the amounts come from column {guessed.amount + 1}.")
            return _Layout(separator, guessed, ["?" if cell else "" for cell in top[0][1]])
    # With nothing to go on, a fault in the first rows is the better explanation.
    first = next(_rows(text, ","), None)
    if first is None:
        raise BalanceFileError("The file is empty.")
    raise BalanceFileError(
        f"Line {first[0]}: {quoted(','.join(first[1]))} is not a header that names a user_id column and a "
        f"balance column, and there is none in the first {_MAX_TITLE_ROWS} rows."
    )


def _top(text: str, separator: str) -> list[_Row]:
    """The first rows, as far as they can be read with a separator that may be the wrong one."""
    top: list[_Row] = []
    with suppress(BalanceFileError):
        rows = islice(_rows(text[: 5 * _MAX_ROW], separator), _MAX_TITLE_ROWS + 5)
        top.extend((line, row[:_MAX_COLUMNS]) for line, row in rows)
    return top


def _rows(text: str, separator: str) -> Iterator[_Row]:
    """Each row that is not empty, with the line where it starts."""
    start, length = 1, 0

    def lines() -> Iterator[str]:
        nonlocal length
        for match in _LINE.finditer(text):
            length += match.end() - match.start()
            if length > _MAX_ROW:
                raise BalanceFileError(
                    f"Line {start}: the row is longer than {_MAX_ROW:,} characters, or a quote is not closed."
                )
            yield match[0]

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    for row in reader:
        if reader.line_num > start and any(map(_swallows_member, row)):
            raise BalanceFileError(f"Line {start}: a quote is not closed, and hides the next rows.")
        if "".join(row).strip():
            yield start, [cell.strip() for cell in row]
        start, length = reader.line_num + 1, 0


def _swallows_member(cell: str) -> bool:
    return any(map(holds_id, cell.splitlines()[1:]))


def _member_rows(text: str, layout: _Layout, notes: list[str]) -> Iterator[tuple[str, list[str]]]:
    member = layout.columns.member
    remarks = 0
    for line, row in _rows(text, layout.separator):
        where = f"Line {line}"
        has_id = member < len(row) and holds_id(row[member])
        if line <= layout.header_line:
            if has_id:
                notes.append(f"{where}: skipped, as it is above the header.")
        elif has_id or not (row == layout.header or _is_remark(row)):
            _check_shape(row, layout, where)
            yield where, row
        elif row != layout.header:
            remarks += 1
            if remarks > _MAX_REMARKS:
                raise BalanceFileError(f"{where}: more than {_MAX_REMARKS:,} rows name no member.")
            notes.append(f"{where}: skipped {quoted(next(filter(None, row)))}, which names no member.")


def _is_remark(row: list[str]) -> bool:
    """A comment, a footer or a row of totals."""
    filled = [cell for cell in row if cell]
    if filled[0] == "#" or filled[0].startswith("# "):
        return True
    return not any(map(holds_id, filled)) and (len(filled) == 1 or bool(_TOTAL.fullmatch(filled[0])))


def _check_shape(row: list[str], layout: _Layout, where: str) -> None:
    columns, header = layout.columns, layout.header
    if len(row) <= max(columns.member, columns.amount, columns.server or 0):
        raise BalanceFileError(f"{where}: the row is cut short, or uses another separator than the header.")
    after = columns.amount + 1
    # Unquoted, 1,250 falls into two cells and would be read as 1.
    spills = len(row) > len(header) or (after < len(header) and not header[after])
    if spills and layout.separator in ", " and after < len(row) and _REST_OF_NUMBER.fullmatch(row[after]):
        raise BalanceFileError(
            f"{where}: the amount seems to be split over two columns. Put it in quotes, or write it as 1250."
        )
    if any(row[len(header) :]):
        raise BalanceFileError(
            f"{where}: the row has {len(row)} cells where {len(header)} are expected. "
            "Put quotes round any cell that contains the separator."
        )


def _unwrap(cell: str) -> str:
    """Drop what makes a spreadsheet keep digits as text: ="123" or '123."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell.strip("'\u200b\u200e\u200f\ufeff")
