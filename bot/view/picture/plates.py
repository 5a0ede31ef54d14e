"""The shop's name plates."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from bot.view.picture import colours as c
from bot.view.picture.ornaments import sparkle
from bot.view.picture.pen import Pen, symmetric
from bot.view.picture.sprites import art_cache, label_cache


class Plate(NamedTuple):
    top: c.Colour
    bottom: c.Colour
    edge: c.Colour
    emblem: Callable[[Pen], None]
    """In a square of 100."""
    pointed: bool = False


@label_cache
def fancy_plate(design: Plate, width: int, height: int) -> Image.Image:
    pen, middle = Pen(width, height), height / 2
    shades = 4
    layers = [(0.0, 0.0, design.edge)] + [
        (3, (height - 6) * step / shades, c.mix(design.top, design.bottom, step / (shades - 1)))
        for step in range(shades)
    ]
    for inset, drop, colour in layers:
        top, bottom = inset + drop, height - inset
        # Each row's ends, so that a lower shade keeps the plate's outline.
        rows = [top + (bottom - top) * step / 24 for step in range(25)]
        left = [
            (inset + _indent(design, (y - middle) / (middle - inset)) * (middle - inset), y) for y in rows
        ]
        pen.shape(symmetric(left, width / 2), colour)
    return pen.sprite()


def _indent(design: Plate, from_middle: float) -> float:
    """How far in a row starts, in half heights."""
    return 0.6 * abs(from_middle) if design.pointed else 1 - max(0, 1 - from_middle**2) ** 0.5


def between_emblems(name: Image.Image, design: Plate, height: int, room: int, gap: int) -> list[Image.Image]:
    """The name with up to two emblems, which never take room from it."""
    mark = emblem(design, height * 7 // 10)
    count = (room - name.width - gap) // (mark.width + gap)
    if count > 1:
        return [mark, name, mark]
    return [mark, name] if count == 1 else [name]


@art_cache
def emblem(design: Plate, size: int) -> Image.Image:
    pen = Pen(size, size, size / 100, oversample=6)
    design.emblem(pen)
    return pen.sprite()


def _gem(pen: Pen) -> None:
    pen.shape("M26,16 L74,16 96,42 50,94 4,42", c.mix(c.PURPLE, c.PAPER, 2 / 3))
    pen.shape("M4,42 L32,42 50,94", c.mix(c.PURPLE, c.PAPER, 1 / 3))
    pen.shape("M96,42 L68,42 50,94", c.mix(c.PURPLE, c.PAPER, 1 / 3))
    pen.shape("M50,16 L68,42 32,42", c.PAPER)
    pen.shape(sparkle(78, 20, 20), c.PAPER)


def _heart(pen: Pen) -> None:
    heart = symmetric("M50,30 C58,2 94,6 94,38 C94,62 64,76 50,94", 50)
    pen.shape(heart, c.mix(c.RED, c.PAPER, 2 / 3))
    pen.oval((29, 34), (9, 10), c.PAPER)


def _flame(pen: Pen) -> None:
    outer = (
        "M50,98 C10,98 4,62 24,36 C26,46 30,50 34,52 C32,28 42,12 58,0 C56,28 88,38 88,66 C88,86 72,98 50,98"
    )
    pen.shape(outer, c.ORANGE)
    pen.shape("M50,96 C26,94 30,68 54,44 C54,62 72,66 70,80 C69,90 60,96 50,96", c.GOLD)


def _crown(pen: Pen) -> None:
    pen.shape(symmetric("M50,18 L68,54 91,30 83,74 50,74", 50), c.GOLD)
    pen.box((16, 78, 84, 90), 3, c.GOLD)
    for tip in ((9, 28), (50, 14), (91, 28)):
        pen.dot(tip, 8, c.CREAM)
    pen.dot((50, 60), 8, c.RED)


PLATES = {
    "plate-amethyst": Plate(c.PURPLE, c.mix(c.PURPLE, c.BLACK, 2 / 3), c.SILVER, _gem, pointed=True),
    "plate-hearts": Plate(c.RED, c.WINE, c.mix(c.RED, c.PAPER, 2 / 3), _heart),
    "plate-flame": Plate(c.INK, c.mix(c.RED, c.INK, 1 / 3), c.ORANGE, _flame),
    "plate-crown": Plate(c.BLUE, c.mix(c.BLUE, c.INK, 2 / 3), c.GOLD, _crown, pointed=True),
}
