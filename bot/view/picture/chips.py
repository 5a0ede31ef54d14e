"""Stacks of casino chips, and the betting circle."""

import math

from PIL import Image

from bot.rules.chips import Chips, colour_up
from bot.view.language import Language
from bot.view.picture import amounts, lettering
from bot.view.picture import colours as c
from bot.view.picture.cards import pip
from bot.view.picture.geometry import Box, Piece, centred
from bot.view.picture.labels import type_size
from bot.view.picture.pen import Pen, Point
from bot.view.picture.sprites import art_cache, label_cache, lay

_COLOURS = {1: c.SILVER, 5: c.RED, 25: c.GREEN, 100: c.INK, 500: c.PURPLE, 1000: c.ORANGE, 5000: c.BLUE}
# In hundredths of a chip's width.
_FACE = 34  # half the height of the face, seen at a slant
_THICKNESS = 12
_PRINTED = 52  # pixels; a narrower chip has no room for its value


def stake_stack(amount: Chips, width: int, tallest: int) -> Image.Image:
    """The fewest chips that make the amount, up to `tallest` of them, with the largest on top."""
    chips = [value for value, count in colour_up(amount) for _ in range(min(count, tallest))]
    return stack(tuple(reversed(chips[:tallest])) or (1,), width)


@label_cache
def stack(values: tuple[int, ...], width: int) -> Image.Image:
    """A stack of chips of those values, from the bottom up."""
    rise = round(width * _THICKNESS / 100)
    chips = [_chip(value, width, place % 2) for place, value in enumerate(values)]
    top = rise * (len(chips) - 1)
    pieces = [Piece(chip, 0, top - place * rise) for place, chip in enumerate(chips)]
    return lay(Image.new("RGBA", (width, top + chips[0].height)), pieces)


@art_cache
def _chip(value: int, width: int, turn: int) -> Image.Image:
    colour = _COLOURS[value]
    spot = c.BLUE if value == 1 else c.PAPER
    pen = Pen(width, math.ceil(width * (2 * _FACE + _THICKNESS + 3) / 100), width / 100)
    pen.oval((50, _FACE + _THICKNESS + 3), (50, _FACE), c.faded(c.BLACK, 0.45))
    pen.shape(_arc(0, 180, 1) + _arc(180, 0, 1, _THICKNESS), c.mix(colour, c.BLACK, 1 / 3))
    spots = range(20 + 30 * turn, 380, 60)
    for start in spots:
        if start < 160:
            edge = _arc(start, start + 22, 1) + _arc(start + 22, start, 1, _THICKNESS - 1)
            pen.shape(edge, c.mix(spot, c.BLACK, 0.2))
    pen.oval((50, _FACE), (50, _FACE), colour, c.mix(colour, c.PAPER, 1 / 3), 1.5)
    for start in spots:
        pen.shape(_arc(start, start + 22, 0.98) + _arc(start + 22, start, 0.76), spot)
    if width < _PRINTED:
        pen.oval((50, _FACE), (29, _FACE * 0.58), None, spot, 3)
        return pen.sprite()
    pen.oval((50, _FACE), (32, _FACE * 0.64), c.PAPER, c.GOLD, 2)
    printed = lettering.text(str(value), round(width * 0.27), c.INK, width * 9 // 16)
    return lay(pen.sprite(), [centred(printed, width / 2, width * _FACE / 100)])


def _arc(start: float, end: float, radius: float, drop: float = 0) -> list[Point]:
    """Part of a circle on the chip's face, between two angles in degrees."""
    angles = (math.radians(start + (end - start) * step / 16) for step in range(17))
    return [(50 + 50 * radius * math.cos(a), _FACE + drop + _FACE * radius * math.sin(a)) for a in angles]


def betting_circle(bet: Chips, box: Box, language: Language) -> list[Piece]:
    """The circle with its chips and their amount below, on the box's lower edge."""
    height = min(48, box.height // 4)
    above, foot = box.cut_bottom(height + 2)
    size = min(above.width - 8, above.height - 6, 192) // 16 * 16
    x, y = above.centre[0], above.bottom - size // 2 - 2
    ring = centred(_ring(size), x, y)
    if not bet:
        return [ring, centred(pip("S", size // 3, c.BRASS), x, y)]
    line = lettering.fitted(amounts.wordings(bet, language), type_size(height), c.PAPER, foot.width)
    return [ring, centred(stake_stack(bet, size * 5 // 8, 4), x, y), centred(line, *foot.centre)]


@art_cache
def _ring(size: int) -> Image.Image:
    pen = Pen(size, size, size / 100)
    pen.oval((50, 50), (50, 50), c.FELT_EDGE, c.GOLD, 2)
    pen.oval((50, 50), (45, 45), None, c.BRASS, 0.8)
    return pen.sprite()
