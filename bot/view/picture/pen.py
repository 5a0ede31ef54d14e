"""Smooth shapes. Pillow's own have jagged edges, so these are drawn large and then reduced."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from PIL import Image, ImageDraw

from bot.view.picture.colours import Colour

Point: TypeAlias = tuple[float, float]
Path: TypeAlias = str | Sequence[Point]
"""Points, or SVG's absolute M, L and C commands."""

_CURVE_STEPS = 12


class Pen:
    """Draws a sprite of `width` by `height` pixels, in units of `unit` pixels. Shapes never blend."""

    def __init__(self, width: int, height: int, unit: float = 1, *, oversample: int = 3) -> None:
        self._oversample = oversample
        self._scale = unit * oversample
        self._image = Image.new("RGBA", (width * oversample, height * oversample))
        self._draw = ImageDraw.Draw(self._image)

    def shape(self, path: Path, fill: Colour, edge: Colour | None = None, width: float = 0.8) -> None:
        points = trace(path)
        self._draw.polygon(self._scaled(points), fill)
        if edge:
            self.line([*points, points[0]], edge, width)

    def line(self, path: Path, colour: Colour, width: float) -> None:
        self._draw.line(self._scaled(trace(path)), colour, self._thick(width), joint="curve")

    def oval(
        self, centre: Point, radii: Point, fill: Colour | None, edge: Colour | None = None, width: float = 0.8
    ) -> None:
        (x, y), (across, down) = centre, radii
        corners = self._corners((x - across, y - down, x + across, y + down))
        self._draw.ellipse(corners, fill, edge, self._thick(width))

    def dot(self, centre: Point, radius: float, fill: Colour, edge: Colour | None = None) -> None:
        self.oval(centre, (radius, radius), fill, edge, 0.6)

    def box(
        self,
        corners: tuple[float, float, float, float],
        radius: float,
        fill: Colour | None,
        edge: Colour | None = None,
        width: float = 0.8,
    ) -> None:
        radius = round(radius * self._scale)
        self._draw.rounded_rectangle(self._corners(corners), radius, fill, edge, self._thick(width))

    def sprite(self) -> Image.Image:
        return self._image.reduce(self._oversample)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _corners(self, corners: tuple[float, float, float, float]) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(edge * self._scale) for edge in corners)
        return left, top, max(left, right - 1), max(top, bottom - 1)

    def _thick(self, width: float) -> int:
        return max(1, round(width * self._scale))


def rounded(
    width: int, height: int, radius: float, fill: Colour, edge: Colour | None = None, line: int = 2
) -> Image.Image:
    pen = Pen(width, height)
    pen.box((0, 0, width, height), radius, fill, edge, line)
    return pen.sprite()


def trace(path: Path) -> list[Point]:
    if not isinstance(path, str):
        return list(path)
    points: list[complex] = []
    for command, numbers in re.findall(r"([MLC])([^MLC]*)", path):
        given = [complex(*map(float, pair.split(","))) for pair in numbers.split()]
        points += _curve(points[-1], *given) if command == "C" else given
    return [(point.real, point.imag) for point in points]


def symmetric(half: Path, axis: float) -> list[Point]:
    """The path, and the way back through its mirror image."""
    points = trace(half)
    return points + [(2 * axis - x, y) for x, y in reversed(points)]


def _curve(start: complex, first: complex, second: complex, end: complex) -> list[complex]:
    shares = (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1))
    return [
        (1 - t) ** 3 * start + 3 * (1 - t) * t * ((1 - t) * first + t * second) + t**3 * end for t in shares
    ]
