"""A betting circle, with the chips in it and a line below."""

from collections.abc import Sequence

from bot.rules.chips import Chips
from bot.view.picture import colours as c
from bot.view.picture import lettering
from bot.view.picture.cache import ART
from bot.view.picture.geometry import Box, Piece, centred
from bot.view.picture.labels import type_size
from bot.view.picture.pen import Pen
from bot.view.picture.stacks import stake_stack
from bot.view.picture.stamps import Stamp, stamp_of
from bot.view.picture.suits import pip


def betting_circle(bet: Chips, wordings: Sequence[str], box: Box) -> list[Piece[Stamp]]:
    """Stands on the box's lower edge."""
    height = min(48, box.height // 4)
    above, foot = box.cut_bottom(height + 2)
    size = min(above.width - 8, above.height - 6, 192) // 16 * 16
    x, y = above.centre[0], above.bottom - size // 2 - 2
    if bet:
        inside, type_height, ink = stake_stack(bet, size * 5 // 8, 4), type_size(height), c.PAPER
    else:
        inside, type_height, ink = _spade(size // 3), type_size(height) * 5 // 6, c.SILVER
    words = lettering.first_to_fit(wordings, type_height, foot.width)
    line = lettering.stamp(words, type_height, ink, foot.width)
    return [centred(_ring(size), x, y), centred(inside, x, y), centred(line, *foot.centre)]


@ART.keep
def _ring(size: int) -> Stamp:
    pen = Pen(size, size, size / 100)
    pen.oval((50, 50), (50, 50), c.FELT_EDGE, c.GOLD, 2)
    pen.oval((50, 50), (45, 45), None, c.BRASS, 0.8)
    return stamp_of(pen.sprite())


@ART.keep
def _spade(size: int) -> Stamp:
    return stamp_of(pip("S", size, c.BRASS))
