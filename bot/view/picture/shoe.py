"""The shoe from the side: the cards that are left, and the cut card standing among them."""

import math

from PIL import Image

from bot.table.view import ShoeGauge
from bot.view.language import Language
from bot.view.picture import colours as c
from bot.view.picture.backs import Back
from bot.view.picture.geometry import Box, Piece, centred
from bot.view.picture.labels import Style, label
from bot.view.picture.pen import Pen, Point
from bot.view.picture.sprites import label_cache

_SIZE = (162, 78)
# In the drawing's own units, of which the shoe is 204 long.
_SLOTS = 28  # the edges drawn in a full shoe
_SLOT = 3.7
_MOUTH = 56
_FLOOR, _TOP = 82, 22
_LEAN = 0.36


def shoe_pieces(box: Box, gauge: ShoeGauge, language: Language, back: Back) -> list[Piece]:
    left = max(0, gauge.size - gauge.dealt)
    to_cut = gauge.cut - gauge.dealt
    sprite = _shoe(_slots(left, gauge.size), _slots(to_cut, gauge.size), back)
    if gauge.shuffled:
        words, style = language.label("picture", "SHUFFLED"), Style(c.INK, c.GOLD)
    elif to_cut <= 0:
        # Translators: the cards will be shuffled before the next round.
        words, style = language.label("picture", "SHUFFLE NEXT"), Style(c.GOLD, c.NIGHT, c.GOLD)
    else:
        words = language.plural("{count} card left", "{count} cards left", left)
        style = Style(c.CREAM, c.faded(c.NIGHT, 0))
    caption = label([words], style, 30, box.width)
    return [Piece(sprite, box.x, box.y), centred(caption, box.centre[0], box.y + _SIZE[1] + 16)]


def _slots(cards: int, size: int) -> int:
    return max(0, math.ceil(_SLOTS * cards / size))


@label_cache
def _shoe(slots: int, slots_to_cut: int, back: Back) -> Image.Image:
    pen = Pen(*_SIZE, _SIZE[0] / 204)
    _cards(pen, slots)
    if slots_to_cut:
        cut = _MOUTH + slots_to_cut * _SLOT - 5
        pen.shape(_leaning(cut, cut + 12, 3), c.GOLD, c.INK, 1.5)
    _front(pen, back, before_cut=bool(slots_to_cut))
    return pen.sprite()


def _cards(pen: Pen, slots: int) -> None:
    end = _MOUTH + slots * _SLOT
    pen.box((6, 84, 204, 97), 6, c.faded(c.BLACK, 0.35))
    pen.shape("M40,82 L58,34 199,34 199,82", c.LEATHER, c.WOOD, 2.5)
    pen.shape([*_leaning(end, end, _TOP + 8)[:2], (end + 24, _TOP + 8), (end + 36, _FLOOR)], c.BRASS)
    pen.shape(_leaning(_MOUTH, end, _TOP), c.PAPER)
    for slot in range(2, slots, 2):
        x = _MOUTH + slot * _SLOT
        pen.line(_leaning(x, x, _TOP)[:2], c.SILVER, 1.8)


def _front(pen: Pen, back: Back, *, before_cut: bool) -> None:
    # The next card shows its back at the mouth. Once it has come out, the cut card leans there instead.
    pen.shape(_leaning(12, _MOUTH, _TOP), c.PAPER if before_cut else c.GOLD, c.INK, 1.2)
    if before_cut:
        pen.shape("M18,79 L37,26 72,26 53,79", back.light)
        pen.shape("M51,35 L56,52 39,70 34,52", back.dark, c.GOLD, 2)
    side = "M6,82 L54,82 C62,82 62,64 76,64 L168,64 C186,64 182,44 200,44"
    pen.shape(f"{side} L200,92 3,92", c.WOOD)
    pen.line(side, c.GOLD, 2.5)
    pen.box((2, 88, 202, 93), 2, c.LEATHER)


def _leaning(start: float, end: float, top: float) -> list[Point]:
    lean = (_FLOOR - top) * _LEAN
    return [(start, _FLOOR), (start + lean, top), (end + lean, top), (end, _FLOOR)]
