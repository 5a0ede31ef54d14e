"""Amounts of chips, for places that may have little room."""

from collections.abc import Sequence
from decimal import ROUND_DOWN, Context
from functools import lru_cache

from bot.rules.chips import CHIP, Chips
from bot.view.language import Language

_MYRIADS = {"ja": "万億兆", "ko": "만억조"}
"""These languages count in ten thousands."""


@lru_cache(maxsize=4096)
def wordings(amount: Chips, language: Language, *, signed: bool = False) -> Sequence[str]:
    """The exact amount, then ever shorter ones: 1,234,567 and 1.23M and 1.2M."""
    found = [language.chips(amount, signed=signed)]
    plus = "+" if signed and amount > 0 else ""
    for digits in (3, 2) if abs(amount) >= 1000 * CHIP else ():
        shorter = plus + abbreviated(amount, digits, language)
        if len(shorter) < len(found[-1]):
            found.append(shorter)
    return found


def abbreviated(amount: Chips, digits: int, language: Language) -> str:
    """The amount cut towards zero, so that nobody is shown chips that they do not have."""
    myriads = _MYRIADS.get(language.locale, "")
    zeros = 4 if myriads else 3
    power = min(12, len(str(abs(amount) // CHIP)) - 1) // zeros
    if not power:
        return language.chips(amount)
    unit = 10 ** (zeros * power) * CHIP
    kept = Context(max(digits, len(str(abs(amount) // unit))), ROUND_DOWN).divide(amount, unit)
    number = language.number(kept, "0.##############")
    if myriads:
        return number + myriads[power - 1]
    return (
        # Translators: thousands of chips, as short as can be. M is millions, B billions and T trillions.
        language.label("picture", "{number}K", number=number),
        language.label("picture", "{number}M", number=number),
        language.label("picture", "{number}B", number=number),
        language.label("picture", "{number}T", number=number),
    )[power - 1]
