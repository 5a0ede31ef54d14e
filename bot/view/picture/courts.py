"""The king, the queen and the jack: the upper half of each, on a card of 100 by 140."""

from typing import NamedTuple

from PIL import Image

from bot.view.picture import colours as c
from bot.view.picture.colours import Colour
from bot.view.picture.pen import Pen, symmetric

_NOSE = 54  # right of the middle, to leave the corner to the index


class _Livery(NamedTuple):
    robe: Colour
    trim: Colour
    hair: Colour


_LIVERIES = {
    "S": _Livery(c.NAVY, c.RED, c.SILVER),
    "H": _Livery(c.RED, c.BLUE, c.BRASS),
    "D": _Livery(c.WINE, c.RED, c.ORANGE),
    "C": _Livery(c.BLUE, c.WINE, c.WOOD),
}


def court_half(rank: str, suit: str, width: int, height: int) -> Image.Image:
    pen = Pen(width, height, width / 100)
    livery = _LIVERIES[suit]
    pen.shape("M6,72 L6,63 32,63 32,6 94,6 94,72", c.CREAM, c.BRASS, 1)
    {"K": _king, "Q": _queen, "J": _jack}[rank](pen, livery)
    return pen.sprite()


def _king(pen: Pen, livery: _Livery) -> None:
    _robe(pen, livery)
    pen.shape(symmetric("M54,22 L67,22 C70,30 68,36 72,43 C72,50 63,51 54,48", _NOSE), livery.hair, c.INK)
    _face(pen)
    beard = "M54,40 C58,38 62,41 65,35 C67,48 60,55 54,60"
    pen.shape(symmetric(beard, _NOSE), livery.hair, c.INK)
    pen.shape(symmetric("M54,39.5 C57,38 60,41 63,43 C59,45 56,44 54,42", _NOSE), livery.hair, c.INK, 0.6)
    pen.oval((_NOSE, 45.5), (2.4, 1), c.RED)
    pen.shape(symmetric("M54,20 L54,11 C60,10 66,13 66,22", _NOSE), livery.trim)
    pen.shape(symmetric("M54,10 L58,18 62,12 64.5,18 71,11 67,25 54,25", _NOSE), c.GOLD, c.INK)
    for x in (46, 54, 62):
        pen.dot((x, 21.8), 1.5, c.RED)
    pen.shape(symmetric("M83,11 L86,17 85.5,50", 83), c.PAPER, c.INK)
    pen.line("M83,17 L83,50", c.SLATE, 0.6)
    pen.box((76, 49, 90, 53), 2, c.GOLD, c.INK)
    pen.dot((83, 64), 2.6, c.GOLD, c.INK)
    pen.oval((83, 57.5), (4, 4.5), c.SKIN, c.INK)


def _queen(pen: Pen, livery: _Livery) -> None:
    hair = c.INK if livery.hair == c.SILVER else livery.hair
    pen.shape(symmetric("M54,19 C72,18 69,36 72,44 C77,54 68,60 54,58", _NOSE), hair, c.INK)
    _robe(pen, livery)
    pen.shape(symmetric("M54,42 L58,42 C58,49 61,50 64,51 C62,57 58,59 54,60", _NOSE), c.SKIN, c.INK)
    for x, y in ((48.5, 51.5), (51, 53.6), (54, 54.5), (57, 53.6), (59.5, 51.5)):
        pen.dot((x, y), 1.2, c.RED)
    _face(pen)
    pen.shape(symmetric("M54,24 C57,28 62,28 65.5,34 C68,24 62,20 54,20", _NOSE), hair, c.INK, 0.6)
    pen.shape(symmetric("M54,40.8 L55.4,40.2 57.4,41.4 C56,43.4 55,43.4 54,43.4", _NOSE), c.RED)
    pen.shape(
        symmetric("M54,11 C56,19 60,19 61,14 C62,19 65,19 68,15 L65,24 C61,22 57,22 54,22", _NOSE),
        c.GOLD,
        c.INK,
    )
    for x, y in ((40, 14.5), (47, 13), (54, 10.5), (61, 13), (68, 14.5)):
        pen.dot((x, y), 1.9, livery.trim, c.INK)
    pen.line("M82,60 C80,50 84,42 83,32", c.FELT, 1.4)
    pen.shape("M82,48 C83,42 87,40 91,40 C90,45 87,48 82,48", c.GREEN, c.INK, 0.5)
    for x, y in ((83, 23), (87.6, 26.4), (85.9, 31.8), (80.1, 31.8), (78.4, 26.4)):
        pen.dot((x, y), 3.4, c.RED, c.INK)
    pen.dot((83, 27.8), 2.6, c.GOLD, c.INK)
    pen.oval((82, 58), (3.6, 4.2), c.SKIN, c.INK)


def _jack(pen: Pen, livery: _Livery) -> None:
    hair = c.GOLD if livery.hair == c.SILVER else livery.hair
    _robe(pen, livery)
    pen.shape(symmetric("M54,22 L66,22 C70,30 67,35 70,40 C71,46 62,46 54,44", _NOSE), hair, c.INK)
    pen.shape(symmetric("M54,43 L61,44 68,53 59,52 54,57", _NOSE), c.PAPER, c.INK)
    _face(pen)
    pen.line("M50.5,41 C53,43 55,43 57.5,41", c.RED, 1.1)
    pen.shape("M38,21 C35,12 52,10 62,13 C72,15 74,22 67,25 L42,26", livery.trim, c.INK)
    pen.shape("M56,22 C58,12 66,7 77,9 C74,16 66,21 56,22", c.PAPER, c.INK, 0.6)
    pen.shape("M41,23 C50,21 60,21 67,23 L66.5,27 C60,25 50,25 41.5,27", c.GOLD, c.INK)
    pen.box((81.6, 18, 84.4, 69), 0, c.WOOD, c.INK, 0.5)
    pen.shape(symmetric("M83,9 L85.5,17 83,21", 83), c.SILVER, c.INK)
    pen.shape("M79,27 L82,25 C86,25 88,23 89,20 C93,26 93,31 89,37 C88,33 86,31 82,30", c.SILVER, c.INK)
    pen.oval((83, 57.5), (4, 4.5), c.SKIN, c.INK)


def _robe(pen: Pen, livery: _Livery) -> None:
    pen.shape("M11,72 C12,63 24,62 31,57 C36,52 42,50 48,48 L60,48 C76,51 89,55 89,72", livery.robe, c.INK)
    pen.shape("M43,50 L65,50 59,72 41,72", livery.trim)
    pen.shape("M37,52.5 L44,49.5 C44,58 45,64 45,72 L37,72 C38,64 38,58 37,52.5", c.GOLD, c.INK, 0.6)
    pen.shape("M64,49 L72,51.5 C70,59 65,64 63,72 L55,72 C57,64 62,58 64,49", c.GOLD, c.INK, 0.6)
    for spot in ((41, 56), (41.4, 61), (41.3, 66), (66.3, 55), (63.8, 60), (61, 65)):
        pen.dot(spot, 1, c.INK)
    for x, y in ((21, 66.5), (30, 64), (73, 64)):
        pen.shape([(x, y - 2.6), (x + 2, y), (x, y + 2.6), (x - 2, y)], c.GOLD)


def _face(pen: Pen) -> None:
    pen.shape(symmetric("M54,22 L64,23 C66,36 63,46 54,47", _NOSE), c.SKIN, c.INK)
    for side in (-1, 1):
        x = _NOSE + 4.8 * side
        pen.oval((x, 32.6), (1.3, 1.5), c.INK)
        pen.line([(x - 2.2 * side, 29.8), (x, 29.2), (x + 2.6 * side, 30)], c.INK, 0.7)
    pen.line("M54,33 L52.6,37.6 55,37.8", c.WOOD, 0.7)
