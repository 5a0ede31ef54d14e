"""The bare table: the cloth, the rail, and the rules printed on it."""

import math

import numpy as np
from PIL import Image

from bot.view.language import Language
from bot.view.picture import colours as c
from bot.view.picture import lettering
from bot.view.picture.cloths import Cloth, pattern_of, stars
from bot.view.picture.geometry import Piece, centred
from bot.view.picture.layout import HEIGHT, SIGN, WIDTH, Layout
from bot.view.picture.pen import Pen, Point
from bot.view.picture.sprites import art_cache, lay

_SHADES = 15
_ARC_RADIUS = 1600
_ARC_HEIGHT, _ARC_MIDDLE = 150, 110  # an arc's sprite, and how far down it the arc's lowest point is
# The rail from the outside in, as (how far in, colour).
_RAIL = (
    (0, c.LEATHER),
    (2, c.mix(c.LEATHER, c.WOOD, 5 / 9)),
    (5, c.WOOD),
    (10, c.mix(c.LEATHER, c.WOOD, 5 / 9)),
    (13, c.BRASS),
    (15, c.faded(c.BLACK, 0.35)),
    (19, c.faded(c.BLACK, 0)),
)


@art_cache
def felt(
    layout: Layout, blackjack_pays: str, hits_soft_17: bool, language: Language, cloth: Cloth
) -> Image.Image:
    """Always in green: `in_palette` gives a cloth from the shop its colours."""
    size = layout.ribbon_size
    win, bet = map(int, blackjack_pays.split(":"))
    payout = language.label("picture", "BLACKJACK PAYS {win} TO {bet}", win=win, bet=bet)
    if hits_soft_17:
        rule = language.label("picture", "Dealer hits soft 17")
    else:
        rule = language.label("picture", "Dealer stands on all 17s")
    pieces = [_ribbon(layout.ribbon, size), _on_arc(payout, size, c.GOLD, size * 29 // 2, layout.ribbon, 0)]
    if layout.rows == 1:
        pieces.append(_on_arc(rule, 25, c.CREAM, size * 16, layout.ribbon, round(size * 1.2)))
    else:  # the upper row needs the room below the ribbon
        for words, down in zip(lettering.two_lines(rule), (20, 45), strict=True):
            line = lettering.text(words, 22, c.CREAM, SIGN.width, serif=True)
            pieces.append(centred(line, SIGN.centre[0], SIGN.bottom + down))
    return lay(_table(layout.corner, cloth).copy(), pieces)


@art_cache
def _table(corner: int, cloth: Cloth) -> Image.Image:
    pen = Pen(WIDTH, HEIGHT, oversample=2)
    pen.box((0, 0, WIDTH, HEIGHT), 0, c.mix(c.LEATHER, c.BLACK, 0.5))
    for depth, colour in _RAIL:
        pen.shape(_outline(corner, depth), colour)
    return lay(_cloth(cloth), [Piece(pen.sprite(), 0, 0)])


def _cloth(cloth: Cloth) -> Image.Image:
    """The cloth, in a pool of light. Alternate rows hide the steps between shades, and compress well."""
    y, x = np.ogrid[:HEIGHT, :WIDTH]
    distance = ((x - WIDTH / 2) / (WIDTH * 0.66)) ** 2 + ((y - HEIGHT * 0.46) / (HEIGHT * 0.8)) ** 2
    weave = y % 2 / 2
    shade = np.minimum(distance * _SHADES + weave + pattern_of(cloth), _SHADES).astype(np.uint8)
    shades = np.array([c.mix(c.FELT, c.FELT_EDGE, step / _SHADES) for step in range(_SHADES + 1)], np.uint8)
    return lay(Image.fromarray(shades[shade]), stars() if cloth.starry else [])


def _outline(corner: int, depth: int) -> list[Point]:
    """The rail's outline, open at the top where the dealer stands."""
    across, down = corner * 1.3 - depth, corner - depth
    turns = [step * math.pi / 120 for step in range(61)]
    left = [(depth + across * (1 - math.cos(a)), HEIGHT - corner + down * math.sin(a)) for a in turns]
    return [(depth, 0), *left, *((WIDTH - x, y) for x, y in reversed(left)), (WIDTH - depth, 0)]


def _arc_point(drop: float, angle: float) -> Point:
    radius = _ARC_RADIUS + drop
    return WIDTH / 2 + radius * math.sin(angle), _ARC_MIDDLE - _ARC_RADIUS + radius * math.cos(angle)


def _ribbon(middle: int, size: int) -> Piece:
    """The band behind the payout, with a swallowtail at each end."""
    top, reach, half = middle - _ARC_MIDDLE, size * 8.15 / _ARC_RADIUS, size * 0.66
    angles = [reach * step / 30 for step in range(-30, 31)]
    notch = reach - half / _ARC_RADIUS
    outline = [
        *(_arc_point(-half, angle) for angle in angles),
        _arc_point(0, notch),
        *(_arc_point(half, angle) for angle in reversed(angles)),
        _arc_point(0, -notch),
    ]
    pen = Pen(WIDTH, _ARC_HEIGHT)
    pen.shape(outline, c.FELT_EDGE, c.BRASS, 2)
    return Piece(pen.sprite(), 0, top)


def _on_arc(words: str, size: int, colour: c.Colour, room: int, middle: int, drop: int) -> Piece:
    """A line bent to follow the ribbon. It is bent at twice its size, so that it stays sharp."""
    line = lettering.text(words, 2 * size, colour, 2 * room, serif=True).getchannel("A")
    radius, height = 2 * (_ARC_RADIUS + drop), 2 * _ARC_HEIGHT

    def source(x: int, y: int) -> Point:
        across, down = x - WIDTH, y + radius - 2 * _ARC_MIDDLE
        along, out = math.atan2(across, down) * radius, math.hypot(across, down) - radius
        return line.width / 2 + along, line.height / 2 + out

    strips = [
        (
            (x, 0, x + 40, height),
            (*source(x, 0), *source(x, height), *source(x + 40, height), *source(x + 40, 0)),
        )
        for x in range(0, 2 * WIDTH, 40)
    ]
    bent = line.transform((2 * WIDTH, height), Image.Transform.MESH, strips, Image.Resampling.BILINEAR)
    return Piece(lettering.tinted(bent.reduce(2), colour), 0, middle + drop - _ARC_MIDDLE)
