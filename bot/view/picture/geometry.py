"""Boxes, and sprites with a place."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from PIL.Image import Image


class Piece(NamedTuple):
    sprite: Image
    x: int
    y: int

    @property
    def box(self) -> "Box":
        return Box(self.x, self.y, *self.sprite.size)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def inset(self, across: int, down: int) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def cut_bottom(self, height: int) -> tuple["Box", "Box"]:
        """What is left above, and the strip that was cut."""
        above = self._replace(height=self.height - height)
        return above, self._replace(y=above.bottom, height=height)

    def columns(self, weights: Sequence[float]) -> list["Box"]:
        edges = [round(self.width * edge / sum(weights)) for edge in accumulate(weights, initial=0)]
        return [self._replace(x=self.x + left, width=right - left) for left, right in pairwise(edges)]

    def rows(self, count: int) -> list["Box"]:
        height = self.height // count
        return [self._replace(y=self.y + row * height, height=height) for row in range(count)]


class Patch(NamedTuple):
    """Shares no pixel with another patch, so it is drawn again only when its own facts change."""

    box: Box
    draw: Callable[..., list[Piece]]
    facts: tuple[Hashable, ...] = ()

    def pieces(self) -> list[Piece]:
        return self.draw(self.box, *self.facts)


def centred(sprite: Image, x: float, y: float) -> Piece:
    return Piece(sprite, round(x) - sprite.width // 2, round(y) - sprite.height // 2)


def side_by_side(sprites: Sequence[Image], box: Box, gap: int) -> list[Piece]:
    """A row in the middle of the box."""
    x = box.x + (box.width - sum(sprite.width + gap for sprite in sprites) + gap) // 2
    pieces = []
    for sprite in sprites:
        pieces.append(Piece(sprite, x, box.y + (box.height - sprite.height) // 2))
        x += sprite.width + gap
    return pieces


def around(pieces: Iterable[Piece]) -> Box:
    boxes = [piece.box for piece in pieces]
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    return Box(x, y, max(box.right for box in boxes) - x, max(box.bottom for box in boxes) - y)


def lay(canvas: Image, pieces: Iterable[Piece]) -> Image:
    """Put the pieces on the canvas, the first lowest, and return it."""
    for sprite, x, y in pieces:
        if canvas.mode == "RGBA":
            canvas.alpha_composite(sprite, (x, y))
        else:
            canvas.paste(sprite, (x, y), sprite)
    return canvas
