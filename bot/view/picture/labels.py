"""Rounded plates, and words on them."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.view.picture import lettering
from bot.view.picture.cache import cached
from bot.view.picture.colours import Colour
from bot.view.picture.geometry import centred, lay
from bot.view.picture.pen import Pen


class Style(NamedTuple):
    ink: Colour
    fill: Colour
    edge: Colour | None = None


def type_size(height: int) -> int:
    """The size of the text on a plate of that height."""
    return round(height * 0.76)


def label(wordings: Sequence[str], style: Style, height: int, room: int) -> Image.Image:
    """The first wording that fits, on a plate no wider than `room`."""
    size, padding = type_size(height), min(height * 5 // 8, room // 7)
    words = lettering.first_to_fit(wordings, size, room - padding)
    width = min(room, max(height, lettering.width_of(words, size) + padding))
    return _label(words, style, width, height, padding)


@cached
def _label(words: str, style: Style, width: int, height: int, padding: int) -> Image.Image:
    line = lettering.text(words, type_size(height), style.ink, width - padding)
    ground = plate(width, height, min(height * 3 // 10, width // 3), style.fill, style.edge)
    return lay(ground.copy(), [centred(line, width // 2, height // 2)])


@cached
def plate(
    width: int, height: int, radius: int, fill: Colour, edge: Colour | None = None, line: int = 2
) -> Image.Image:
    """Stretched from a small one, which is far cheaper than drawing each size smoothly."""
    sprite = _smallest_plate(radius, fill, edge, line)
    for length in (width, height):
        stretched = sprite.crop((radius, 0, radius + 1, sprite.height))
        stretched = stretched.resize((length, sprite.height), Image.Resampling.NEAREST)
        stretched.paste(sprite.crop((0, 0, radius, sprite.height)))
        stretched.paste(sprite.crop((radius + 1, 0, sprite.width, sprite.height)), (length - radius, 0))
        sprite = stretched.transpose(Image.Transpose.TRANSPOSE)
    return sprite


@cached
def _smallest_plate(radius: int, fill: Colour, edge: Colour | None, line: int) -> Image.Image:
    side = 2 * radius + 1
    pen = Pen(side, side)
    pen.box((0, 0, side, side), radius, fill, edge, line)
    return pen.sprite()
