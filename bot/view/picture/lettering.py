"""Lines of text as sprites, made to fit the room that they are given."""

import math
import re
import unicodedata
from bisect import bisect
from collections.abc import Sequence

from PIL import Image

from bot.view.picture import typeface
from bot.view.picture.colours import Colour
from bot.view.picture.sprites import label_cache

# DejaVu is a wide face. It is set a little narrow, and narrower still before it is made smaller.
_NARROW = 0.92
_NARROWEST = 0.72
_SMALLEST = 0.65  # of the size asked for; words that still do not fit are cut
_WORDS = re.compile(r"[^\d+−]{5,}(?<! )")  # longer than the separators and units within an amount


@label_cache
def text(words: str, size: int, colour: Colour, room: int = 10_000, *, serif: bool = False) -> Image.Image:
    """One line of text, no wider than `room`: narrowed, then shrunk, then cut. An amount is never cut."""
    if stretch := max(_WORDS.finditer(words), key=lambda found: len(found[0]), default=None):
        before, after = words[: stretch.start()], words[stretch.end() :]
        words = shortened(stretch[0], size * _SMALLEST, room, before, after, serif=serif)
    width = max(1, min(room, width_of(words, size, serif=serif)))
    shrunk = min(size, width / (typeface.length(words, serif) * _NARROWEST))
    return tinted(typeface.mask(words, width, shrunk, serif), colour)


def tinted(mask: Image.Image, colour: Colour) -> Image.Image:
    sprite = Image.new("RGBA", mask.size, colour)
    sprite.putalpha(mask)
    return sprite


def width_of(words: str, size: int, *, serif: bool = False) -> int:
    """The width of the words where nothing squeezes them."""
    return math.ceil(typeface.length(words, serif) * size * _NARROW)


def fits(words: str, size: float, room: int, *, serif: bool = False) -> bool:
    """Whether the words keep their full height in that room."""
    return typeface.length(words, serif) * size * _NARROWEST <= room


def first_to_fit(wordings: Sequence[str], size: int, room: int) -> str:
    """The first wording that fits, or else the last."""
    return next((words for words in wordings if fits(words, size, room)), wordings[-1])


def fitted(wordings: Sequence[str], size: int, colour: Colour, room: int) -> Image.Image:
    """The first wording that fits, as a line of text."""
    return text(first_to_fit(wordings, size, room), size, colour, room)


def shortened(
    words: str, size: float, room: int, before: str = "", after: str = "", *, serif: bool = False
) -> str:
    """As much of the words as fits at that size, between two ends that are kept whole."""
    if fits(before + words + after, size, room, serif=serif):
        return before + words + after
    # A letter keeps its marks.
    ends = [end for end in range(1, len(words)) if not unicodedata.category(words[end]).startswith("M")]
    cuts = [f"{before}{words[:end].rstrip()}…{after}" for end in (*ends, len(words))]
    too_long = bisect(cuts, False, key=lambda cut: not fits(cut, size, room, serif=serif))
    return cuts[max(0, too_long - 1)]


def two_lines(words: str) -> tuple[str, str]:
    """The words in two even halves, broken at a space if the language has them."""
    breaks = [found.start() for found in re.finditer(" " if " " in words else r"(?<!\d)|(?!\d)", words)]
    at = min(breaks, key=lambda at: max(typeface.length(words[:at]), typeface.length(words[at:].strip())))
    return words[:at], words[at:].strip()
