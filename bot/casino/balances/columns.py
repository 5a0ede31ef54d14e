"""Which column of a CSV holds what, from its header or, failing that, its first row."""

import re
import unicodedata
from dataclasses import dataclass

from bot.casino.amounts import quoted
from bot.casino.balances.figures import is_figure
from bot.casino.balances.ids import holds_id
from bot.casino.balances.model import BalanceFileError

# Headings are matched in lower case, with only their letters and digits. Earlier patterns win.
_PERSON = "(?:discord)?(?:user|member|player|account|)"
_MONEY = "(?:chips?|credits?|coins?|money|usd|eur|gbp|)"
_MEMBER = (
    "(?:discord)?(?:user|member)id|discordid",
    f"{_PERSON}(?:id|uid|snowflake|mention)|id(?:of)?{_PERSON}",
    f"{_PERSON}",
)
_AMOUNT = (
    f"balances?{_MONEY}",
    f"(?:total|wealth|networth)(?:balance|wealth|amount|{_MONEY})",
    f"(?:current|account|user|member|{_MONEY})balance|bal|saldo|solde|guthaben|kontostand",
    f"(?:amount|cash|wallet|bank|points|funds)(?:balance|{_MONEY})|{_MONEY}",
)
_NAME = (f"{_PERSON}(?:display|nick|)name|nick|nom|nombre|nome|naam", _PERSON)
_SERVER = "(?:discord)?(?:guild|server)id"


@dataclass(frozen=True)
class Columns:
    member: int
    amount: int
    name: int | None = None
    server: int | None = None
    passed_over: tuple[int, ...] = ()  # other columns that could have been the amount


def is_header(row: list[str]) -> bool:
    if any(map(holds_id, row)):
        return False  # a member's row, whatever their name spells
    keys = [_key(cell) for cell in row]
    return bool(_matching(_MEMBER, keys) and _matching(_AMOUNT, keys))


def from_header(header: list[str], sample: list[list[str]], where: str) -> Columns:
    """`sample` is the first rows below it, which tell an id from a row number or a name."""
    keys = [_key(cell) for cell in header]
    with_ids = {at for row in sample for at, cell in enumerate(row) if holds_id(cell)}
    members = _matching(_MEMBER, [key if at in with_ids else "" for at, key in enumerate(keys)])
    member = _only((members or _matching(_MEMBER, keys))[0], header, where, "user_id")
    amounts = _matching(_AMOUNT, keys)
    amount = _only(amounts[0], header, where, "balance")
    names = [at for tier in _matching(_NAME, keys) for at in tier if at != member]
    servers = _matching((_SERVER,), keys)
    return Columns(
        member,
        amount,
        name=names[0] if names else None,
        server=_only(servers[0], header, where, "server_id") if servers else None,
        passed_over=tuple(sorted({at for tier in amounts for at in tier} - {amount})),
    )


def from_entry(row: list[str]) -> Columns | None:
    """With no header, a row must hold just one id and one amount, and perhaps a name."""
    members = [at for at, cell in enumerate(row) if holds_id(cell)]
    amounts = [at for at, cell in enumerate(row) if at not in members and is_figure(cell)]
    names = [at for at, cell in enumerate(row) if cell and at not in members + amounts]
    if len(members) != 1 or len(amounts) != 1 or len(names) > 1:
        return None
    return Columns(members[0], amounts[0], names[0] if names else None)


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading[:60]).lower()))


def _matching(patterns: tuple[str, ...], keys: list[str]) -> list[list[int]]:
    """The columns that each pattern names, leaving out the patterns that name none."""
    tiers = ([at for at, key in enumerate(keys) if key and re.fullmatch(each, key)] for each in patterns)
    return [tier for tier in tiers if tier]


def _only(candidates: list[int], header: list[str], where: str, heading: str) -> int:
    if len(candidates) > 1:
        first, second = (quoted(header[at]) for at in candidates[:2])
        raise BalanceFileError(
            f"{where}: the header is ambiguous, as {first} and {second} could each be the {heading}. "
            f"Name exactly one column {heading}."
        )
    return candidates[0]
