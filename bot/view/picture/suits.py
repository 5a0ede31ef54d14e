"""The four pips."""

from PIL import Image

from bot.view.picture.cache import ART
from bot.view.picture.colours import INK, RED, Colour
from bot.view.picture.pen import Pen, symmetric

# The right half of each, in a square of 100.
_HALVES = {
    "S": "M50,0 C60,20 94,38 94,61 C94,83 64,88 54,69 C55,85 60,94 69,100 L50,100",
    "H": "M50,25 C56,-6 96,-4 96,30 C96,56 62,74 50,100",
    "D": "M50,0 C61,18 75,36 90,50 C75,64 61,82 50,100",
    "C": "M50,30 L62,42 54,62 C54,84 60,94 69,100 L50,100",
}
_CLUB_LEAVES = ((50, 24), (24, 59), (76, 59))


def suit_colour(suit: str) -> Colour:
    return RED if suit in "HD" else INK


@ART.keep
def pip(suit: str, size: int, colour: Colour | None = None) -> Image.Image:
    colour = colour or suit_colour(suit)
    pen = Pen(size, size, size / 100, oversample=6)
    pen.shape(symmetric(_HALVES[suit], 50), colour)
    if suit == "C":
        pen.dot((50, 52), 13, colour)
        for leaf in _CLUB_LEAVES:
            pen.dot(leaf, 23, colour)
    return pen.sprite()
