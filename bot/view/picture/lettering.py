"""Lines of text as sprites, made to fit the room that they are given."""

import math
from collections.abc import Sequence

from PIL import Image

from bot.view.picture import typeface
from bot.view.picture.cache import PASSING
from bot.view.picture.colours import Colour
from bot.view.picture.palette import Pixels
from bot.view.picture.stamps import Stamp, inked

# DejaVu is a wide face. It is set a little narrow, and narrower still before it is made smaller.
_NARROW = 0.92
_NARROWEST = 0.72


@PASSING.keep
def stamp(words: str, size: int, colour: Colour, room: int = 10_000, *, serif: bool = False) -> Stamp:
    """One line for a frame of the table, no wider than `room`."""
    return inked(_shape(words, size, room, serif), colour)


@PASSING.keep
def text(words: str, size: int, colour: Colour, room: int = 10_000, *, serif: bool = False) -> Image.Image:
    """The same line in full colour, for art and charts."""
    return tinted(Image.fromarray(_shape(words, size, room, serif)), colour)


def tinted(shape: Image.Image, colour: Colour) -> Image.Image:
    sprite = Image.new("RGBA", shape.size, colour)
    sprite.putalpha(shape)
    return sprite


def width_of(words: str, size: int, *, serif: bool = False) -> int:
    """With all the room in the world."""
    return math.ceil(typeface.length(words, serif) * size * _NARROW)


def fits(words: str, size: int, room: int) -> bool:
    """Whether the words keep their full height in that room."""
    return share_that_fits(words, size, room) >= 1


def share_that_fits(words: str, size: int, room: int, *, serif: bool = False) -> float:
    return room / (typeface.length(words, serif) * size * _NARROWEST)


def first_to_fit(wordings: Sequence[str], size: int, room: int) -> str:
    """The last wording, if none fits."""
    return next((words for words in wordings if fits(words, size, room)), wordings[-1])


def _shape(words: str, size: int, room: int, serif: bool) -> Pixels:
    width = max(1, min(room, width_of(words, size, serif=serif)))
    shrunk = size * min(1, share_that_fits(words, size, width, serif=serif))
    return typeface.shape(words, width, shrunk, serif)
