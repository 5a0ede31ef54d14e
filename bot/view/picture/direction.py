"""Reading order for one line that may mix left-to-right and right-to-left scripts.

This is Unicode's bidirectional algorithm (UAX #9), whose rules the comments name. It leaves out control
characters, which names lose anyway, and pairs only the innermost brackets.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

# The patterns see each character as one letter for its class. Brackets are ( and ), and other neutrals _.
_KINDS = {"L": "L", "R": "R", "AL": "A", "EN": "E", "AN": "N", "CS": "c", "ES": "s", "ET": "t", "NSM": "m"}
_BRACKETS = {"Ps": "(", "Pe": ")"}
_FIGURES_AS_RIGHT = str.maketrans("EN", "RR")
# A shaper takes one script at a time. These are the font's right-to-left ones, besides Arabic.
_HEBREW_OR_NKO = re.compile("([\u0590-\u05ff]+|[\u07c0-\u07ff]+)")


class Run(NamedTuple):
    words: str
    """In the order in which they are read."""
    right_to_left: bool


def runs(words: str) -> list[Run]:
    """In the order in which they stand, from the left."""
    kinds = "" if words.isascii() else "".join(map(_kind, words))
    if not re.search("[RAN]", kinds):
        return [Run(words, False)]
    if not re.search("[LEN]", kinds):
        return _from_right(words)
    way = "R" if re.match("[^L]*[RA]", kinds) else "L"
    # The line's own way stands in for the letters before the first and after the last.
    kinds = _with_neutrals(_with_brackets(_with_figures(way + kinds + way), way), way)[1:-1]
    found: list[Run] = []
    turn = 0
    for match in re.finditer("R+|[^R]+" if way == "R" else "R+|L+|[EN]+", kinds):
        part = words[match.start() : match.end()]
        if match[0][0] == way == "L":
            found.append(Run(part, False))
            turn = len(found)
        elif match[0][0] == "R":  # from the turn on, each run goes to the left of those before it (L2)
            found[turn:turn] = _from_right(part)
        else:
            found.insert(turn, Run(part, False))
    return found


def _from_right(words: str) -> list[Run]:
    return [Run(script, True) for script in _HEBREW_OR_NKO.split(words)[::-1] if script]


def _with_figures(kinds: str) -> str:
    """Marks go with their letter, and signs with their figure, which goes with the letters before (W1-W7)."""
    kinds = re.sub("(.)m+", lambda marked: marked[1] * len(marked[0]), kinds)
    kinds = re.sub("A[^LR]*", lambda arabic: arabic[0].replace("E", "N").replace("A", "R"), kinds)
    kinds = re.sub("(?<=E)[cs](?=E)", "E", re.sub("(?<=N)c(?=N)", "N", kinds))
    kinds = re.sub("t*E[Et]*", lambda figure: "E" * len(figure[0]), kinds)
    return re.sub("L[^R]*", lambda left: left[0].replace("E", "L"), kinds)


def _with_brackets(kinds: str, way: str) -> str:
    """A pair runs the line's way, unless what it holds and what it follows both run the other (N0)."""
    for pair in re.finditer(r"\(([^()]*)\)", kinds):
        before, after = kinds[: pair.start()], kinds[pair.end() :]
        if held := _ways(pair[1]):
            bracket = way if way in held else _ways(before)[-1]
            kinds = before + bracket + pair[1] + bracket + after
    return kinds


def _with_neutrals(kinds: str, way: str) -> str:
    """They run as their neighbours do, or the line's way where those differ (N1, N2)."""

    def settled(gap: re.Match[str]) -> str:
        before, after = _ways(kinds[gap.start() - 1] + kinds[gap.end()])
        return (before if before == after else way) * len(gap[0])

    return re.sub("[^LREN]+", settled, kinds)


def _ways(kinds: str) -> list[str]:
    return re.findall("[LR]", kinds.translate(_FIGURES_AS_RIGHT))


@lru_cache(maxsize=4096)
def _kind(character: str) -> str:
    bracket = _BRACKETS.get(unicodedata.category(character))
    return bracket or _KINDS.get(unicodedata.bidirectional(character), "_")
