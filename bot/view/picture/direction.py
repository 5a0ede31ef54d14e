"""Reading order for one line that may mix left-to-right and right-to-left scripts.

This is the part of Unicode's bidirectional algorithm (UAX #9) that a name needs. It simplifies brackets,
and leaves out control characters and the signs that cling to a figure, such as $ and %.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

# The patterns see each character as its kind: Left, Right, Digit, separator, mark, a bracket, or neutral.
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D", "CS": "s", "ES": "s", "NSM": "m"}
_BRACKETS = {"Ps": "(", "Pe": ")"}
_NUMBER = "D(?:s?D)*"
_RIGHT_IN_LEFT = re.compile("R(?:[^L]*[RD])?m*")
_LEFT_IN_RIGHT = re.compile(f"(?:{_NUMBER})?L(?:[^R]*L)?m*|{_NUMBER}")


class Run(NamedTuple):
    words: str
    """In the order in which they are read."""
    right_to_left: bool


def runs(words: str) -> list[Run]:
    """In the order in which they stand, from the left."""
    if words.isascii() or "R" not in (kinds := "".join(map(_kind, words))):
        return [Run(words, False)]
    way = "R" if re.match("[^L]*R", kinds) else "L"
    # A figure runs with the letters before it. The line's own way stands in before the first.
    kinds = re.sub("L[^R]*", lambda stretch: stretch[0].replace("D", "L"), way + kinds)
    kinds = re.sub(r"\(([^()]*)\)", partial(_bracketed, way), kinds)[1:]
    if way == "R":
        return _from_right(words, kinds)
    return [
        run
        for part, right in _split(kinds, _RIGHT_IN_LEFT)
        for run in (_from_right(words[part], kinds[part]) if right else [Run(words[part], False)])
    ]


def _bracketed(way: str, pair: re.Match[str]) -> str:
    """Both brackets run the line's way, unless what they hold and what they follow both run the other."""
    held, before = _ways(pair[1]), _ways(pair.string[: pair.start()])
    if not held:
        return pair[0]
    bracket = way if way in held else before[-1]
    return f"{bracket}{pair[1]}{bracket}"


def _ways(kinds: str) -> list[str]:
    return re.findall("[LR]", kinds.replace("D", "R"))


def _from_right(words: str, kinds: str) -> list[Run]:
    return [Run(words[part], not left) for part, left in _split(kinds, _LEFT_IN_RIGHT)][::-1]


def _split(kinds: str, pattern: re.Pattern[str]) -> Iterator[tuple[slice, bool]]:
    """Every stretch, and whether it matches."""
    edges = [0, *(edge for match in pattern.finditer(kinds) for edge in match.span()), len(kinds)]
    for place, (start, end) in enumerate(pairwise(edges)):
        if start < end:
            yield slice(start, end), place % 2 == 1


@lru_cache(maxsize=4096)
def _kind(character: str) -> str:
    bracket = _BRACKETS.get(unicodedata.category(character))
    return bracket or _KINDS.get(unicodedata.bidirectional(character), "n")
