"""The felts' cloths: their colours, and the patterns that are woven into them."""

import random
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.view.picture import colours as c
from bot.view.picture.geometry import Piece, centred
from bot.view.picture.layout import HEIGHT, WIDTH
from bot.view.picture.ornaments import diamond, rays, sparkle
from bot.view.picture.pen import Pen

_PATTERN_SHADES = 4  # how much darker a pattern is than the cloth around it


class Cloth(NamedTuple):
    colours: tuple[c.Colour, c.Colour, c.Colour]
    """In place of FELT, FELT_LIT and FELT_EDGE."""
    weave: Callable[[Pen], None] | None = None
    starry: bool = False


def pattern_of(cloth: Cloth) -> NDArray[np.uint8]:
    """How many shades darker each pixel is."""
    pen = Pen(WIDTH, HEIGHT, oversample=1)
    if cloth.weave:
        cloth.weave(pen)
    return np.asarray(pen.sprite().getchannel("A").point(lambda alpha: _PATTERN_SHADES if alpha else 0))


def stars() -> list[Piece]:
    """Bright at the sides, and dim among the hands, where a bright one would read as a plus sign."""
    scatter, pieces = random.Random(21), []
    for row, column in product(range(8), range(12)):
        x, y = 48 + 64 * column + scatter.randint(-20, 20), 146 + 54 * row + scatter.randint(-20, 20)
        size, out = scatter.choice((8, 8, 12, 16, 22, 30)), abs(x - WIDTH / 2)
        if y < 290 and out < 310:  # the dealer's hand and the ribbon
            continue
        bright = out > 300 and y < 470
        pen = Pen(size, size, size / 2)
        pen.shape(sparkle(1, 1, 1), (c.GOLD if size > 12 else c.PAPER) if bright else c.FELT_LIT)
        pieces.append(centred(pen.sprite(), x, y))
    return pieces


def _harlequin(pen: Pen) -> None:
    for x in range(0, WIDTH + 1, 80):
        for y in range(0, HEIGHT + 1, 120):
            pen.shape(diamond(x, y, 40, 60), c.BLACK)


def _scales(pen: Pen) -> None:
    for row in range(HEIGHT // 64 + 2):
        for x in range(-80 * (row % 2), WIDTH + 81, 160):
            pen.oval((x, 64 * row), (84, 84), c.faded(c.BLACK, 0), c.BLACK, 16)


def _sunburst(pen: Pen) -> None:
    for ray in rays(WIDTH / 2, HEIGHT, 28, WIDTH):
        pen.shape(ray, c.BLACK)


CLOTHS = {
    "": Cloth((c.FELT, c.FELT_LIT, c.FELT_EDGE)),
    "felt-burgundy": Cloth(((140, 28, 56), (176, 60, 84), (60, 8, 28)), _harlequin),
    "felt-violet": Cloth(((100, 56, 164), (132, 92, 196), (40, 20, 80)), _scales),
    "felt-starry": Cloth(((32, 72, 156), (60, 104, 188), (8, 16, 56)), starry=True),
    "felt-black": Cloth(((68, 68, 80), (100, 100, 112), (12, 12, 18)), _sunburst),
}
