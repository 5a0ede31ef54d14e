"""Cutcard's own CSV, and members' names kept as harmless text on their way out and in."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

from bot.rules.chips import CHIP, Chips, format_chips

_MAX_NAME = 32
_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]")
# Controls, lone surrogates and changes of direction. Joiners stay, as emoji and Persian need them.
_UNSAFE = re.compile(r"[\0-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")
_FORMULA = re.compile(r"(?<!')'*(?=[-=+@－＝＋＠])")


def write_balances(rows: Iterable[tuple[int, Chips, str]]) -> Iterator[str]:
    """The lines of a CSV of (member id, wealth, name) that `read_balances` reads back unchanged."""
    yield "user_id,balance,name\n"
    for member, wealth, name in rows:
        line = io.StringIO()
        cell = _escape(tidy(name))
        # Beside the name 250, the amount 1 would look like 1,250.
        amount = f"{wealth // CHIP}.{wealth % CHIP:02}" if cell[:1].isdecimal() else format_chips(wealth)
        csv.writer(line, lineterminator="\n").writerow((member, amount.replace(",", ""), cell))
        yield line.getvalue()


def tidy(name: str) -> str:
    """One line of at most 32 characters."""
    return _UNSAFE.sub("", _BREAKS.sub(" ", name[: 8 * _MAX_NAME])).strip()[:_MAX_NAME].rstrip()


def unescape(cell: str) -> str:
    """A name without the apostrophes that an export put in."""
    if "'" not in cell:
        return cell
    return _FORMULA.sub(lambda found: found[0][1:] if _starts_cell(found) else found[0], cell)


def _escape(name: str) -> str:
    """An apostrophe wherever a formula could start. Those already there get one more, to be reversible."""
    return _FORMULA.sub(lambda found: f"'{found[0]}" if _starts_cell(found) else found[0], name)


def _starts_cell(found: re.Match[str]) -> bool:
    """A spreadsheet may be told to split on anything but a letter, its accent or a digit."""
    return not found.start() or unicodedata.category(found.string[found.start() - 1])[0] not in "LMN"
