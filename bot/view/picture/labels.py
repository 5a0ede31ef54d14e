"""Rounded plates, and words on them."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.view.picture import lettering
from bot.view.picture.cache import ART, PASSING
from bot.view.picture.colours import Colour
from bot.view.picture.geometry import centred
from bot.view.picture.pen import Pen


class Style(NamedTuple):
    ink: Colour
    fill: Colour
    edge: Colour | None = None


class Label(NamedTuple):
    words: str
    style: Style
    width: int
    height: int
    padding: int

    @PASSING.keep
    def sprite(self) -> Image.Image:
        words, style, width, height, padding = self
        line = lettering.mask(words, type_size(height), width - padding)
        sprite = plate(width, height, min(height * 3 // 10, width // 3), style.fill, style.edge).copy()
        sprite.paste(style.ink, centred(line, width // 2, height // 2).box[:2], line)
        return sprite


def type_size(height: int) -> int:
    """The size of the text on a plate of that height."""
    return round(height * 0.76)


def label(wordings: Sequence[str], style: Style, height: int, room: int) -> Image.Image:
    return fitted(wordings, style, height, room).sprite()


def fitted(wordings: Sequence[str], style: Style, height: int, room: int) -> Label:
    """The first wording that fits, on a plate no wider than `room`."""
    size, padding = type_size(height), min(height * 5 // 8, room // 7)
    words = lettering.first_to_fit(wordings, size, room - padding)
    width = min(room, max(height, (lettering.width_of(words, size) + padding + 3) // 4 * 4))
    return Label(words, style, width, height, padding)


@PASSING.keep
def plate(
    width: int, height: int, radius: int, fill: Colour, edge: Colour | None = None, line: int = 2
) -> Image.Image:
    """Stretched from a narrow one, which is far cheaper than drawing each size smoothly."""
    narrow = _narrowest_plate(height, radius, fill, edge, line)
    sprite = narrow.resize((width, height), Image.Resampling.NEAREST, (radius + 1, 0, radius + 2, height))
    sprite.paste(narrow.crop((0, 0, radius, height)))
    sprite.paste(narrow.crop((radius + 3, 0, narrow.width, height)), (width - radius, 0))
    return sprite


@ART.keep
def _narrowest_plate(height: int, radius: int, fill: Colour, edge: Colour | None, line: int) -> Image.Image:
    width = 2 * radius + 3
    pen = Pen(width, height)
    pen.box((0, 0, width, height), radius, fill, edge, line)
    return pen.sprite()
