"""Card faces, pips and the back, at any width."""

from itertools import cycle

from PIL import Image, ImageFilter

from bot.rules.cards import Card
from bot.view.picture import colours as c
from bot.view.picture import lettering
from bot.view.picture.backs import Back, back_panel
from bot.view.picture.courts import court_half
from bot.view.picture.geometry import Piece, centred
from bot.view.picture.pen import Pen, rounded, symmetric
from bot.view.picture.sprites import art_cache, lay

SHADOW = 3
"""The margin that a card's sprite has on every side."""

_FULL_FACE = 70  # on a narrower card a readable index leaves room for one pip only

# The right half of each suit's pip, in a square of 100.
_HALVES = {
    "S": "M50,0 C60,20 94,38 94,61 C94,83 64,88 54,69 C55,85 60,94 69,100 L50,100",
    "H": "M50,25 C56,-6 96,-4 96,30 C96,56 62,74 50,100",
    "D": "M50,0 C61,18 75,36 90,50 C75,64 61,82 50,100",
    "C": "M50,30 L62,42 54,62 C54,84 60,94 69,100 L50,100",
}
_CLUB_LEAVES = ((50, 24), (24, 59), (76, 59))

# Pips as (column, row), each from -1 to 1.
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX = (*_CORNERS, (-1, 0), (1, 0))
_EIGHT = (*_CORNERS, (-1, -1 / 3), (1, -1 / 3), (-1, 1 / 3), (1, 1 / 3))
_PIPS: dict[str, tuple[tuple[float, float], ...]] = {
    "2": ((0, -1), (0, 1)),
    "3": ((0, -1), (0, 0), (0, 1)),
    "4": _CORNERS,
    "5": (*_CORNERS, (0, 0)),
    "6": _SIX,
    "7": (*_SIX, (0, -0.5)),
    "8": (*_SIX, (0, -0.5), (0, 0.5)),
    "9": (*_EIGHT, (0, 0)),
    "T": (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}


def card_height(width: int) -> int:
    return round(width * 0.7) * 2


def index_size(width: int) -> tuple[int, int]:
    """The corner that must stay uncovered for the card to be read."""
    size = _rank_size(width)
    return round(size * 0.88), round(size * 1.62)


@art_cache
def card_sprite(card: Card | Back, width: int, *, sideways: bool = False) -> Image.Image:
    """A card and its shadow. A `Back` is a card face down."""
    upper_side = _back(card, width) if isinstance(card, Back) else _face(card, width, sideways=sideways)
    sprite = lay(_shadow(width).copy(), [Piece(upper_side, SHADOW, SHADOW)])
    return sprite.rotate(90, expand=True) if sideways else sprite


def suit_colour(suit: str) -> c.Colour:
    return c.RED if suit in "HD" else c.INK


@art_cache
def pip(suit: str, size: int, colour: c.Colour | None = None) -> Image.Image:
    colour = colour or suit_colour(suit)
    pen = Pen(size, size, size / 100, oversample=6)
    pen.shape(symmetric(_HALVES[suit], 50), colour)
    if suit == "C":
        pen.dot((50, 52), 13, colour)
        for leaf in _CLUB_LEAVES:
            pen.dot(leaf, 23, colour)
    return pen.sprite()


def _rank_size(width: int) -> int:
    if width < _FULL_FACE:
        return min(round(width * 0.8), 22 + width // 8)
    return round(15 + width * 0.17)


def _face(card: Card, width: int, *, sideways: bool) -> Image.Image:
    rank, suit = card[0], card[1]
    height = card_height(width)
    face = _blank(width).copy()
    index = _index(rank, suit, width)
    indices = index if width < _FULL_FACE else _both_ways(index, width)
    if sideways:  # the indices will still read upright, or a 6 could be a 9
        upright = [piece.sprite.rotate(-90, expand=True) for piece in index]
        indices = [centred(sprite, *piece.box.centre) for sprite, piece in zip(cycle(upright), indices)]
    if width < _FULL_FACE:
        size = round(width * 0.52)
        if height - index_size(width)[1] > size / 2:
            lay(face, [centred(pip(suit, size), width * 0.66, height - width * 0.36)])
    elif rank in _PIPS:
        lay(face, _pips(rank, suit, width))
    elif rank == "A":
        lay(face, _ace(suit, width))
    else:
        half = court_half(rank, suit, width, height // 2)
        lay(face, _both_ways([Piece(half, 0, 0)], width))
        lay(face, [centred(_medallion(round(width * 0.2)), width / 2, height / 2)])
        lay(face, [centred(pip(suit, round(width * 0.06) * 2), width / 2, height / 2)])
    return lay(face, indices)


def _index(rank: str, suit: str, width: int) -> list[Piece]:
    size = _rank_size(width)
    letters = lettering.text("10" if rank == "T" else rank, 2 * size, suit_colour(suit))
    letters = letters.crop(letters.getbbox())
    # Every rank gets the same height, so that the tails of J and Q stay clear of the pip.
    room = size * (0.72 if rank == "T" else 0.64)
    shape = round(min(letters.width / 2, room)), round(size * (0.82 if rank in "JQ" else 0.76))
    suit_size = size * (0.52 if width < _FULL_FACE else 0.42)  # so that it is not taken for one of the pips
    return [
        centred(letters.resize(shape, Image.Resampling.LANCZOS), size * 0.48, size * 0.56),
        centred(pip(suit, round(suit_size)), size * 0.48, size * 1.28),
    ]


def _both_ways(pieces: list[Piece], width: int) -> list[Piece]:
    """The pieces, and the same again for the other end of the card."""
    return pieces + [
        Piece(piece.sprite.rotate(180), width - piece.box.right, card_height(width) - piece.box.bottom)
        for piece in pieces
    ]


def _pips(rank: str, suit: str, width: int) -> list[Piece]:
    field = min(width * 1.02 - 2 * index_size(width)[0], width * 0.48)
    size = min(field * 0.44, width * (0.17 if rank in "9T" else 0.2))
    upright = pip(suit, round(width * 0.27 if rank in "23" else size))
    across, down = (field - upright.width) / 2, width * (0.4 if rank in "23" else 0.47)
    return [
        centred(
            upright.rotate(180) if row > 0 else upright,
            width / 2 + column * across,
            card_height(width) / 2 + row * down,
        )
        for column, row in _PIPS[rank]
    ]


def _ace(suit: str, width: int) -> list[Piece]:
    x, y = width / 2, card_height(width) / 2
    large = centred(pip(suit, round(width * (0.28 if suit == "S" else 0.25)) * 2), x, y)
    inlay = centred(pip(suit, round(width * 0.11) * 2, c.GOLD), x, y - width * 0.01)
    return [large, inlay] if suit == "S" else [large]


@art_cache
def _medallion(size: int) -> Image.Image:
    pen = Pen(size, size, size / 20)
    pen.oval((10, 10), (10, 10), c.PAPER, c.BRASS, 1.4)
    return pen.sprite()


def _back(design: Back, width: int) -> Image.Image:
    height = card_height(width)
    pieces = [Piece(back_panel(design, width, height), 0, 0)]
    if design.has_spade:
        pieces.append(centred(pip("S", round(width * 0.1) * 2, design.dark), width / 2, height / 2))
    return lay(_blank(width).copy(), pieces)


@art_cache
def _blank(width: int) -> Image.Image:
    return rounded(width, card_height(width), 2 + width * 0.055, c.PAPER, c.SILVER, 1)


@art_cache
def _shadow(width: int) -> Image.Image:
    height = card_height(width)
    mask = Image.new("L", (width + 2 * SHADOW, height + 2 * SHADOW))
    mask.paste(110, (SHADOW - 1, SHADOW + 1, SHADOW + width, SHADOW + height + 1))
    return lettering.tinted(mask.filter(ImageFilter.BoxBlur(1.5)), c.BLACK)
