"""Lengths of time as people type them: 12h, 1d 12h, a week."""

import re
from fractions import Fraction

from bot.casino.amounts import quoted
from bot.casino.clock import DAY, HOUR, MINUTE

_LONGEST = 365 * DAY
_MAX_TYPED = 80

_UNITS = {
    name: seconds
    for seconds, names in (
        (1, "s sec secs second seconds"),
        (MINUTE, "m min mins minute minutes"),
        (HOUR, "h hr hrs hour hours"),
        (DAY, "d day days"),
        (7 * DAY, "w wk wks week weeks"),
        (14 * DAY, "fortnight fortnights"),
        (30 * DAY, "mo mos mth mths month months"),
        (365 * DAY, "y yr yrs year years"),
    )
    for name in names.split()
}
_COUNTING = (
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_WORDS = {"a": "1", "an": "1", "half a": "0.5", "half an": "0.5"} | {
    word: str(count) for count, word in enumerate(_COUNTING, 1)
}
_PART = re.compile(
    rf"(?:(?P<number>[0-9]+(?:[.,][0-9]{{1,2}})?) ?|(?P<word>{'|'.join(_WORDS)}) )"
    r"(?P<unit>[a-z]+)(?:,? and |, ?|\.? ?)(?<!\.(?=[0-9]))"
)


class DurationError(ValueError):
    """Why the text is not a length of time, in one sentence for the player."""


def parse_duration(text: str) -> int:
    """Seconds, from 1 minute to 365 days. A month is 30 days."""
    typed = " ".join(text.split())
    if not typed:
        raise DurationError("No length of time was given; try 12h, 3 days or a week.")
    if len(typed) > _MAX_TYPED:
        raise DurationError("That is too long to read as a length of time; try 12h, 3 days or a week.")
    # Other bots read a capital M as months, and a break taken by mistake cannot be shortened.
    if re.fullmatch(r"[0-9]+ ?M", typed):
        raise DurationError(f"{quoted(typed)} is ambiguous; write minutes or months in full.")
    seconds = _add_up(typed.lower().removeprefix("for "))
    if seconds < MINUTE:
        raise DurationError(f"{quoted(typed)} is too short; the least is 1 minute.")
    if seconds > _LONGEST:
        raise DurationError(f"{quoted(typed)} is too long; the most is 365 days.")
    return round(seconds)


def _add_up(typed: str) -> Fraction:
    counts: dict[int, Fraction] = {}
    rest = typed
    while rest:
        if re.fullmatch(r"[0-9]+(?:[.,:][0-9]+)*", rest):
            raise DurationError(
                f"{quoted(typed)} is ambiguous; give each number a unit, as in 12h or 3 days."
            )
        part = _PART.match(rest)
        if not part or part["unit"] not in _UNITS:
            raise DurationError(f"{quoted(typed)} is not a length of time such as 12h, 3 days or a week.")
        unit = _UNITS[part["unit"]]
        if unit in counts:
            raise DurationError(f"{quoted(typed)} is ambiguous, as it uses one unit twice.")
        counts[unit] = Fraction((part["number"] or _WORDS[part["word"]]).replace(",", "."))
        rest = rest[part.end() :]
    return sum((unit * count for unit, count in counts.items()), Fraction())
