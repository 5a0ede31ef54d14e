"""The kind of decision that a grade is about, and the text that stands for it in the database."""

import re
from typing import Literal, NamedTuple, Self

from bot.rules.cards import ACE

_CARD = "A|[2-9]|10"
_PAIR = re.compile(rf"({_CARD}),\1 v ({_CARD})")
_TOTAL = re.compile(rf"(hard|soft) ([0-9]{{1,2}}) v ({_CARD})(?:(, early surrender)|, ([3-6]) cards)?")


class Situation(NamedTuple):
    kind: Literal["hard", "soft", "pair", "insurance", "even_money"]
    points: int = 0
    """The hand's total or, for a pair, one card's value. 0 for insurance and even money."""
    up: int = ACE
    """The up-card's value."""
    early_surrender: bool = False
    """The decision was the offer to surrender before the peek."""
    cards: int = 0
    """How many cards the hand had, if more than two at a table with a Charlie. Otherwise 0."""

    def encode(self) -> str:
        """The stored text. It looks like English, but it is a key of released rows, and never changes."""
        if self.kind in {"insurance", "even_money"}:
            return self.kind.replace("_", " ")
        if self.kind == "pair":
            return f"{_name(self.points)},{_name(self.points)} v {_name(self.up)}"
        text = f"{self.kind} {self.points} v {_name(self.up)}"
        if self.early_surrender:
            return f"{text}, early surrender"
        return f"{text}, {self.cards} cards" if self.cards else text

    @classmethod
    def decode(cls, stored: str) -> Self:
        if stored == "insurance":
            return cls("insurance")
        if stored == "even money":
            return cls("even_money")
        if found := _PAIR.fullmatch(stored):
            return cls("pair", _value(found[1]), _value(found[2]))
        if found := _TOTAL.fullmatch(stored):
            kind: Literal["hard", "soft"] = "hard" if found[1] == "hard" else "soft"
            return cls(kind, int(found[2]), _value(found[3]), bool(found[4]), int(found[5] or 0))
        raise ValueError(f"{stored[:40]!r} is not a stored situation")


def _name(value: int) -> str:
    return "A" if value == ACE else str(value)


def _value(name: str) -> int:
    return ACE if name == "A" else int(name)
