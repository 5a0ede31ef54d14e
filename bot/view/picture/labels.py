"""Rounded plates, and words on them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.view.picture import lettering
from bot.view.picture.cache import ART, PASSING
from bot.view.picture.colours import Colour
from bot.view.picture.geometry import Piece, centred
from bot.view.picture.pen import rounded
from bot.view.picture.stamps import Paint, Stamp, paint_of, painted, together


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

    def stamp(self) -> Stamp:
        words, style, width, height, padding = self
        ground = plate(width, height, min(height * 3 // 10, width // 3), style.fill, style.edge)
        line = lettering.stamp(words, type_size(height), style.ink, width - padding)
        return together(width, height, [Piece(ground, 0, 0), centred(line, width // 2, height // 2)])


def type_size(height: int) -> int:
    """The size of the text on a plate of that height."""
    return round(height * 0.76)


def label(wordings: Sequence[str], style: Style, height: int, room: int) -> Stamp:
    return fitted(wordings, style, height, room).stamp()


def fitted(wordings: Sequence[str], style: Style, height: int, room: int) -> Label:
    """The first wording that fits, on a plate no wider than `room`."""
    size, padding = type_size(height), min(height * 5 // 8, room // 7)
    words = lettering.first_to_fit(wordings, size, room - padding)
    width = min(room, max(height, (lettering.width_of(words, size) + padding + 3) // 4 * 4))
    return Label(words, style, width, height, padding)


@PASSING.keep
def plate(
    width: int, height: int, radius: int, fill: Colour, edge: Colour | None = None, line: int = 2
) -> Stamp:
    """Stretched from a small one, which is far cheaper than drawing each size smoothly."""
    small = _smallest_plate(radius, fill, edge, line)
    return painted(small.take(_stretch(height, len(small)), 0).take(_stretch(width, len(small)), 1))


def _stretch(length: int, small: int) -> list[int]:
    """Both ends of the small plate, with its middle repeated between them."""
    end = min(length, small) // 2
    return [*range(end), *[small // 2] * (length - 2 * end), *range(small - end, small)]


@ART.keep
def _smallest_plate(radius: int, fill: Colour, edge: Colour | None, line: int) -> Paint:
    side = 2 * max(radius, line) + 3
    return paint_of(rounded(side, side, radius, fill, edge, line))
