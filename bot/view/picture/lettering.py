"""Lines of text as sprites, made to fit the room that they are given."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from bot.view.picture.cache import cached
from bot.view.picture.colours import Colour

# DejaVu is a wide face. It is set a little narrow, and narrower still before it is made smaller.
_NARROW = 0.92
_NARROWEST = 0.72
_LINE_HEIGHT = 1.24
_BASELINE = 0.985  # puts capitals in the middle of the line
# Each size of a font holds its own copy of the file, so text is set in two sizes and scaled.
_SMALL, _LARGE = 48, 112
_UNASSIGNED = "\U0010ffff"

_FREETYPE = Lock()  # a face must not be used by two threads at once


@cached
def text(words: str, size: int, colour: Colour, room: int = 10_000, *, serif: bool = False) -> Image.Image:
    """One line, no wider than `room`. Marks that stray above or below the line are cut off."""
    master = _SMALL if size <= _SMALL else _LARGE
    with _FREETYPE:
        font = _font(master, serif)
        left, _, right, _ = font.getbbox(words, anchor="ls")
        length = max(1, math.ceil(right - left))
        mask = Image.new("L", (length, round(master * _LINE_HEIGHT)))
        ImageDraw.Draw(mask).text((-left, round(master * _BASELINE)), words, 255, font, "ls")
    natural = length * size / master
    width = min(natural * _NARROW, room)
    height = size * _LINE_HEIGHT * min(1, width / natural / _NARROWEST)
    mask = mask.resize((max(1, round(width)), max(1, round(height))), Image.Resampling.BICUBIC)
    return tinted(mask, colour)


def tinted(mask: Image.Image, colour: Colour) -> Image.Image:
    sprite = Image.new("RGBA", mask.size, colour)
    sprite.putalpha(mask)
    return sprite


def width_of(words: str, size: int) -> int:
    """With all the room in the world."""
    return math.ceil(advance(words) * size * _NARROW)


def fits(words: str, size: int, room: int) -> bool:
    """Whether the words keep their full height in that room."""
    return advance(words) * size * _NARROWEST <= room


def first_to_fit(wordings: Sequence[str], size: int, room: int) -> str:
    """The last wording, if none fits."""
    return next((words for words in wordings if fits(words, size, room)), wordings[-1])


@lru_cache(maxsize=4096)
def advance(words: str, *, serif: bool = False) -> float:
    """The natural width at size 1."""
    with _FREETYPE:
        return _font(_SMALL, serif).getlength(words) / _SMALL


@lru_cache(maxsize=4096)
def has_glyph(character: str) -> bool:
    with _FREETYPE:
        font = _unshaped_font()
        return bytes(font.getmask(character)) != bytes(font.getmask(_UNASSIGNED))


def sets_right_to_left() -> bool:
    """Pillow orders and joins Arabic and Hebrew only where the host has the FriBiDi library."""
    return _font(_SMALL, False).layout_engine == ImageFont.Layout.RAQM


@cache
def _font(size: int, serif: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_font_file("Serif" if serif else "Sans"), size)


@cache
def _unshaped_font() -> ImageFont.FreeTypeFont:
    """Shaping would put a dotted circle under a lone mark, and so hide that its glyph is missing."""
    return ImageFont.truetype(_font_file("Sans"), 12, layout_engine=ImageFont.Layout.BASIC)


def _font_file(family: str) -> BytesIO:
    return BytesIO((files("bot.view.picture") / "fonts" / f"DejaVu{family}-Bold.ttf").read_bytes())
