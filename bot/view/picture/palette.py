"""The table's fixed palette, and its dyes for the shop's felts."""

from functools import cache
from itertools import chain

from PIL import Image

from bot.view.picture import colours as c
from bot.view.picture.cloths import CLOTHS, Cloth

# Every colour of the table, and the blends that appear where two of them meet: (from, to, steps).
_RAMPS = (
    (c.FELT, c.FELT_EDGE, 16),
    (c.FELT_LIT, c.NIGHT, 8),
    (c.FELT_LIT, c.PAPER, 5),
    (c.FELT_EDGE, c.NIGHT, 6),
    (c.FELT, c.PAPER, 7),
    (c.FELT, c.GOLD, 6),
    (c.FELT_EDGE, c.GOLD, 6),
    (c.NIGHT, c.PAPER, 6),
    (c.INK, c.PAPER, 7),
    (c.INK, c.GOLD, 6),
    (c.RED, c.PAPER, 7),
    (c.WINE, c.PAPER, 5),
    (c.WINE, c.GOLD, 4),
    (c.RED, c.GOLD, 5),
    (c.RED, c.INK, 4),
    (c.BLUE, c.PAPER, 5),
    (c.BLUE, c.INK, 4),
    (c.NAVY, c.GOLD, 5),
    (c.SLATE, c.PAPER, 5),
    (c.MINT, c.NIGHT, 8),
    (c.SKIN, c.INK, 5),
    (c.LEATHER, c.WOOD, 10),
    (c.LEATHER, c.BLACK, 5),
    (c.WOOD, c.BRASS, 4),
    (c.BRASS, c.CREAM, 5),
    (c.GREEN, c.PAPER, 4),
    (c.GREEN, c.BLACK, 4),
    (c.PURPLE, c.PAPER, 4),
    (c.PURPLE, c.BLACK, 4),
    (c.ORANGE, c.PAPER, 4),
    (c.ORANGE, c.BLACK, 4),
    (c.SILVER, c.BLACK, 5),
)


def in_palette(picture: Image.Image, cloth: Cloth) -> Image.Image:
    """The picture in the table's colours, which compresses in a third of the time, to half the size.

    A cloth from the shop changes the palette's greens and no pixel, so all felts share their sprites.
    """
    reduced = picture.quantize(palette=_palette(), dither=Image.Dither.NONE)
    reduced.putpalette(_colours(cloth))
    return reduced


@cache
def _palette() -> Image.Image:
    palette = Image.new("P", (1, 1))
    palette.putpalette(_colours(CLOTHS[""]))
    return palette


@cache
def _colours(cloth: Cloth) -> bytes:
    """The same places for every cloth."""
    dyes = dict(zip(CLOTHS[""].colours, cloth.colours, strict=True))
    colours: dict[c.Colour, c.Colour] = {}
    for start, end, steps in _RAMPS:
        for step in range(steps):
            share = step / (steps - 1)
            dyed = c.mix(dyes.get(start, start), dyes.get(end, end), share)
            colours.setdefault(c.mix(start, end, share), dyed)
    return bytes(chain(*colours.values()))
