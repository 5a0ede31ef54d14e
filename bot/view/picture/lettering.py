"""Lines of text as sprites, made to fit the room that they are given."""

import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import product
from string import ascii_letters
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from bot.view.picture.cache import ART, PASSING
from bot.view.picture.colours import Colour

# DejaVu is a wide face. It is set a little narrow, and narrower still before it is made smaller.
_NARROW = 0.92
_NARROWEST = 0.72
_LINE_HEIGHT = 1.24
_BASELINE = 0.985  # puts capitals in the middle of the line
# Each size of a font holds its own copy of the file, so text is set in two sizes and scaled.
_SMALL, _LARGE = 48, 112
_OVERHANG = 0.06  # the tail of a J starts before the line does
_UNASSIGNED = "\U0010ffff"
# Letters that neither join nor mark their neighbours, and that many names are made of.
ALPHABETS = ascii_letters + "".join(
    chr(code) for first, last in ("Àÿ", "ΑΡ", "Σώ", "Аџ") for code in range(ord(first), ord(last) + 1)
)
_PLAIN = re.compile(f"[ -~−…{ALPHABETS}]*")

_FREETYPE = Lock()  # a face must not be used by two threads at once


def text(words: str, size: int, colour: Colour, room: int = 10_000, *, serif: bool = False) -> Image.Image:
    """One line, no wider than `room`. Marks that stray above or below the line are cut off."""
    return _text(words, size, colour, max(1, min(room, width_of(words, size, serif=serif))), serif)


@PASSING.keep
def _text(words: str, size: int, colour: Colour, width: int, serif: bool) -> Image.Image:
    return tinted(mask(words, size, width, serif=serif), colour)


def mask(words: str, size: int, room: int, *, serif: bool = False) -> Image.Image:
    """The same line as `text`, with no colour yet."""
    full = width_of(words, size, serif=serif)
    if size <= _SMALL and _is_plain(words) and full <= room:
        return _set_to_size(words, size, serif)
    master = _SMALL if size <= _SMALL else _LARGE
    line, width = _set(words, master, serif), max(1, min(room, full))
    natural = line.width * size / master
    height = size * _LINE_HEIGHT * min(1, width / natural / _NARROWEST)
    return line.resize((width, max(1, round(height))), Image.Resampling.BICUBIC)


def tinted(shape: Image.Image, colour: Colour) -> Image.Image:
    sprite = Image.new("RGBA", shape.size, colour)
    sprite.putalpha(shape)
    return sprite


def width_of(words: str, size: int, *, serif: bool = False) -> int:
    """With all the room in the world."""
    return math.ceil((advance(words, serif=serif) + 2 * _OVERHANG) * size * _NARROW)


def fits(words: str, size: int, room: int) -> bool:
    """Whether the words keep their full height in that room."""
    return (advance(words) + 2 * _OVERHANG) * size * _NARROWEST <= room


def first_to_fit(wordings: Sequence[str], size: int, room: int) -> str:
    """The last wording, if none fits."""
    return next((words for words in wordings if fits(words, size, room)), wordings[-1])


@lru_cache(maxsize=4096)
def advance(words: str, *, serif: bool = False) -> float:
    """The natural width at size 1."""
    return sum(_run_advance(run, serif) for run in _runs(words))


@lru_cache(maxsize=4096)
def has_glyph(character: str) -> bool:
    with _FREETYPE:
        font = _unshaped_font()
        return bytes(font.getmask(character)) != bytes(font.getmask(_UNASSIGNED))


def sets_right_to_left() -> bool:
    """Pillow orders and joins Arabic and Hebrew only where the host has the FriBiDi library."""
    return _font(_SMALL, False).layout_engine == ImageFont.Layout.RAQM


def stock(letters: str, size: int) -> None:
    """Scale them now, so that a line of them is quick later."""
    for letter, third in product(letters, range(3)):
        _scaled_letter(letter, size, third, False)


def _runs(words: str) -> Sequence[str]:
    return words if _is_plain(words) else [words]


def _is_plain(words: str) -> bool:
    """Plain letters and figures need no shaping, and are several times quicker to set from stock."""
    return bool(_PLAIN.fullmatch(words))


def _set_to_size(words: str, size: int, serif: bool) -> Image.Image:
    """From letters that are scaled already, since scaling each new name and amount is dear."""
    line = Image.new("L", (width_of(words, size, serif=serif), round(size * _LINE_HEIGHT)))
    x = 0.0
    for letter in words:
        pixel, third = divmod(round(3 * x), 3)
        line.paste(255, (pixel, 0), _scaled_letter(letter, size, third, serif))
        x += _run_advance(letter, serif) * size * _NARROW
    return line


@ART.keep
def _scaled_letter(letter: str, size: int, third: int, serif: bool) -> Image.Image:
    """Moved right by so many thirds of a pixel, which keeps the spacing even."""
    master = _letter(letter, _SMALL, serif)
    pixel = _SMALL / (size * _NARROW)
    width = math.ceil(master.width / pixel) + 1
    padded = master.crop((-_SMALL, 0, master.width + _SMALL, master.height))
    left = _SMALL - third / 3 * pixel
    window = left, 0, left + width * pixel, master.height
    return padded.resize((width, round(size * _LINE_HEIGHT)), Image.Resampling.BICUBIC, window)


def _set(words: str, size: int, serif: bool) -> Image.Image:
    line = _empty_line(advance(words, serif=serif), size)
    x = 0.0
    for run in _runs(words):
        line.paste(255, (round(x * size), 0), (_letter if len(run) == 1 else _phrase)(run, size, serif))
        x += _run_advance(run, serif)
    return line


def _shaped(run: str, size: int, serif: bool) -> Image.Image:
    line = _empty_line(_run_advance(run, serif), size)
    start = round(size * _OVERHANG), round(size * _BASELINE)
    with _FREETYPE:
        ImageDraw.Draw(line).text(start, run, 255, _font(size, serif), "ls")
    return line


_letter = ART.keep(_shaped)
_phrase = PASSING.keep(_shaped)  # an offer gives every name at the table a new colour at once


def _empty_line(length: float, size: int) -> Image.Image:
    return Image.new("L", (math.ceil((length + 2 * _OVERHANG) * size), round(size * _LINE_HEIGHT)))


@lru_cache(maxsize=4096)
def _run_advance(run: str, serif: bool) -> float:
    with _FREETYPE:
        return _font(_LARGE, serif).getlength(run) / _LARGE


@cache
def _font(size: int, serif: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_font_file("Serif" if serif else "Sans"), size)


@cache
def _unshaped_font() -> ImageFont.FreeTypeFont:
    """Shaping would put a dotted circle under a lone mark, and so hide that its glyph is missing."""
    return ImageFont.truetype(_font_file("Sans"), 12, layout_engine=ImageFont.Layout.BASIC)


def _font_file(family: str) -> BytesIO:
    return BytesIO((files("bot.view.picture") / "fonts" / f"DejaVu{family}-Bold.ttf").read_bytes())
