"""Sprites in the table's palette, which go on a frame with one table lookup for each pixel.

Blending in full colour and then finding each pixel's place in the palette takes over twice as long.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.view.picture.colours import Colour
from bot.view.picture.geometry import Box, Piece
from bot.view.picture.palette import PALETTE, Pixels, in_house_colours

Paint: TypeAlias = NDArray[np.uint32]
"""For each pixel, where its opacity and its colour start in the table of blends."""

_OPACITIES = 16


@dataclass(slots=True, eq=False)
class Stamp:
    width: int
    height: int
    layers: list[tuple[Paint, int, int]]
    """Each with its place in the stamp, the first lowest."""

    @property
    def nbytes(self) -> int:
        return sum(paint.nbytes for paint, _, _ in self.layers)


class Patch(NamedTuple):
    """Shares no pixel with another patch, so it is drawn again only when its own facts change."""

    box: Box
    draw: Callable[..., list[Piece[Stamp]]]
    facts: tuple[Hashable, ...] = ()

    def pieces(self) -> list[Piece[Stamp]]:
        return self.draw(self.box, *self.facts)


def paint_of(art: Image.Image) -> Paint:
    return _paint(np.asarray(art.getchannel("A")), in_house_colours(art))


def stamp_of(art: Image.Image) -> Stamp:
    """Its clear margins are left out, so that they cost nothing."""
    left, top, *_ = box = art.getbbox() or (0, 0, 1, 1)
    return Stamp(art.width, art.height, [(paint_of(art.crop(box)), left, top)])


def painted(paint: Paint) -> Stamp:
    height, width = paint.shape
    return Stamp(width, height, [(paint, 0, 0)])


def inked(shape: Pixels, colour: Colour) -> Stamp:
    """`shape` holds each pixel's opacity."""
    return painted(_ink(colour).take(shape))


def turned(stamp: Stamp) -> Stamp:
    """A quarter turn clockwise."""
    layers = [(paint[::-1].T, stamp.height - y - len(paint), x) for paint, x, y in stamp.layers]
    return Stamp(stamp.height, stamp.width, layers)


def together(width: int, height: int, pieces: Iterable[Piece[Stamp]]) -> Stamp:
    layers = [(paint, x + dx, y + dy) for stamp, x, y in pieces for paint, dx, dy in stamp.layers]
    return Stamp(width, height, layers)


def press(ground: Pixels, box: Box, pieces: Iterable[Piece[Stamp]]) -> Pixels:
    """A copy of that box of the ground with the pieces on it, the first lowest. They must lie within it."""
    pixels, blends = ground[box.slices].copy(), _blends()
    for stamp, x, y in pieces:
        for paint, across, down in stamp.layers:
            left, top = x + across - box.x, y + down - box.y
            height, width = paint.shape
            under = pixels[top : top + height, left : left + width]
            under[...] = blends.take(paint + under)
    return pixels


def _paint(opacity: Pixels, colour: Pixels) -> Paint:
    level = opacity.astype(int) * _OPACITIES // 256
    return np.array(level << 16 | colour.astype(int) << 8, np.uint32)


@cache
def _ink(colour: Colour) -> Paint:
    """The colour at each of 256 opacities."""
    return _paint(np.arange(256, dtype=np.uint8), in_house_colours(Image.new("RGB", (1, 1), colour))[0])


@cache
def _blends() -> Pixels:
    """The nearest colour for each opacity, colour above and colour below, as one flat table."""
    colours, count = np.array(PALETTE), len(PALETTE)
    blends = np.zeros((_OPACITIES, 256, 256), np.uint8)
    for level, share in enumerate(np.linspace(0, 1, _OPACITIES)):
        mixed = (colours[:, None] * share + colours * (1 - share)).round().astype(np.uint8)
        blends[level, :count, :count] = in_house_colours(Image.fromarray(mixed))
    return blends.ravel()
