"""The shoe from the side: the cards that are left, and the cut card standing among them."""

from PIL import Image

from bot.view.picture import colours as c
from bot.view.picture.cache import cached
from bot.view.picture.geometry import Box, Piece, centred
from bot.view.picture.labels import Style, label
from bot.view.picture.pen import Pen, Point
from bot.view.scene import ShoeGauge

_SIZE = (204, 94)
_SLOTS = 30  # the edges drawn in a full shoe
_SLOT = 4
_MOUTH = 34
_FLOOR, _TOP = 80, 24
_LEAN = 0.42


def shoe_pieces(gauge: ShoeGauge, box: Box) -> list[Piece]:
    left = max(0, gauge.size - gauge.dealt)
    to_cut = gauge.cut - gauge.dealt
    sprite = _shoe(_slots(left, gauge.size), _slots(to_cut, gauge.size))
    if gauge.shuffled:
        words, style = "SHUFFLED", Style(c.INK, c.GOLD)
    elif to_cut <= 0:
        words, style = "CUT CARD OUT", Style(c.GOLD, c.NIGHT, c.GOLD)
    else:
        words, style = f"{left} cards", Style(c.CREAM, c.faded(c.NIGHT, 0))
    caption = label([words], style, 36, box.width - 8)
    return [Piece(sprite, box.x, box.y), centred(caption, box.centre[0], box.y + _SIZE[1] + 17)]


def _slots(cards: int, size: int) -> int:
    return min(_SLOTS, max(0, -(-cards * _SLOTS // max(1, size))))


@cached
def _shoe(slots: int, slots_to_cut: int) -> Image.Image:
    pen = Pen(*_SIZE)
    end = _MOUTH + slots * _SLOT
    pen.box((10, 82, 202, 94), 6, c.faded(c.BLACK, 0.35))
    pen.shape("M30,80 L52,30 196,30 196,80", c.LEATHER, c.WOOD, 2)
    pen.shape([*_leaning(end, end + 1, _TOP + 8)[:2], (end + 22, _TOP + 8), (end + 38, _FLOOR)], c.BRASS)
    pen.shape(_leaning(_MOUTH, end, _TOP), c.PAPER)
    for x in range(_MOUTH + _SLOT, end, _SLOT):
        pen.line(_leaning(x, x, _TOP)[:2], c.SILVER, 1.2)
    pen.shape(_leaning(_MOUTH - 18, _MOUTH, _TOP), c.WINE, c.PAPER, 2)
    pen.shape(_leaning(_MOUTH - 14, _MOUTH - 8, _TOP + 9), c.RED)
    # Once it has come out, the cut card leans on the front of the shoe.
    cut = _MOUTH + slots_to_cut * _SLOT - 4 if slots_to_cut else 2
    pen.shape(_leaning(cut, cut + 9, 4), c.GOLD, c.INK, 1.2)
    pen.shape("M6,89 L14,76 C40,76 44,64 66,64 L170,64 C186,64 184,44 198,44 L198,89", c.WOOD, c.LEATHER, 1.5)
    pen.line("M14,76 C40,76 44,64 66,64 L170,64 C186,64 184,44 198,44", c.GOLD, 2)
    pen.box((4, 85, 200, 90), 2, c.LEATHER)
    return pen.sprite()


def _leaning(start: float, end: float, top: float) -> list[Point]:
    lean = (_FLOOR - top) * _LEAN
    return [(start, _FLOOR), (start + lean, top), (end + lean, top), (end, _FLOOR)]
