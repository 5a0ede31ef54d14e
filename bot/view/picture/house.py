"""The house's side of the table: the dealer's hand, the limits, and the welcome."""

from PIL import Image

from bot.rules.cards import Card, is_blackjack, total
from bot.rules.chips import CHIP, DENOMINATIONS
from bot.view.picture import amounts, lettering
from bot.view.picture import colours as c
from bot.view.picture.cache import cached
from bot.view.picture.cards import card_sprite
from bot.view.picture.fan import fan, spread
from bot.view.picture.geometry import Box, Piece, around, centred, lay, side_by_side
from bot.view.picture.hands import TOTAL, badge_height, total_wordings
from bot.view.picture.labels import Style, label, plate
from bot.view.picture.stacks import stack

_BESIDE = 104  # kept free on the left of the dealer's cards, for the total


def dealer_pieces(cards: tuple[Card, ...], box: Box) -> list[Piece]:
    shown = (*cards, None) if len(cards) == 1 else cards
    room = (
        box.inset(_BESIDE, 0)
        if len(shown) < 4
        else box._replace(x=box.x + _BESIDE, width=box.width - _BESIDE)
    )
    pieces = fan(shown, room)
    lying = around(pieces)
    hand = total(cards)
    x, y = lying.x - _BESIDE // 2, lying.centre[1]
    points = label(total_wordings(hand, final=True), TOTAL, 58, _BESIDE - 8)
    pieces += [
        centred(lettering.text("Dealer", 28, c.CREAM, _BESIDE - 6), x, y - 34),
        centred(points, x, y + 16),
    ]
    height = badge_height(spread(len(shown), room).width)
    if is_blackjack(cards):
        badge = label(["BLACKJACK"], Style(c.GOLD, c.NIGHT, c.GOLD), height, room.width)
    elif hand.points > 21:
        badge = label(["BUST"], Style(c.PAPER, c.RED, c.PAPER), height, room.width)
    else:
        return pieces
    return [*pieces, centred(badge, lying.centre[0], lying.bottom - height * 0.6)]


@cached
def limits_sign(min_bet: int, max_bet: int, width: int) -> Image.Image:
    sign = plate(width, 92, 12, c.NIGHT, c.BRASS).copy()
    for word, limit, y in (("MIN", min_bet, 27), ("MAX", max_bet, 65)):
        room = width - 86
        figure = lettering.first_to_fit(amounts.wordings(limit * CHIP), 29, room)
        line = lettering.text(figure, 29, c.PAPER, room)
        lay(
            sign,
            [centred(lettering.text(word, 24, c.GOLD), 40, y), centred(line, width - 12 - line.width / 2, y)],
        )
    return sign


def invitation(box: Box) -> list[Piece]:
    """Stands where the dealer's cards will be."""
    above, below = box.cut_bottom(box.height * 11 // 20)
    width = min(68, below.height * 3 // 4)
    height = 1 + (below.height - width - 8) * 8 // width
    rack = [stack((value,) * min(height, 5), width) for value in reversed(DENOMINATIONS)]
    words = lettering.text("Place your bets", min(56, above.height * 3 // 4), c.CREAM, box.width, serif=True)
    return [centred(words, *above.centre), *side_by_side(rack, below, 4)]


@cached
def welcome(width: int, height: int) -> Image.Image:
    """For a table with nobody at it: a winning hand, and chips to play it with."""
    x, y = width // 2, height // 2 - 28
    pieces = []
    for side, values in ((-1, (100, 25, 5)), (1, (500, 1000, 100))):
        for value, count, across, down in zip(values, (7, 4, 2), (238, 322, 256), (70, 96, 138), strict=True):
            chips = stack((value,) * count, 100)
            pieces.append(Piece(chips, x + side * across - 50, y + down - chips.height - 20))
    for card, side in ((Card("AS"), -1), (Card("KH"), 1)):
        large = card_sprite(card, 340).rotate(-side * 10, Image.Resampling.BICUBIC, expand=True)
        pieces.append(centred(large.reduce(2), x + side * 62, y - 6))
    pieces.append(centred(label(["Take a seat"], Style(c.INK, c.GOLD, c.INK), 62, width), x, height - 66))
    return lay(Image.new("RGBA", (width, height)), pieces)
