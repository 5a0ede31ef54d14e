"""The dealer's side of the table: the dealer's hand, the limits, and the call for bets."""

from bot.rules.cards import Card, is_blackjack, total
from bot.rules.chips import CHIP, DENOMINATIONS
from bot.view.language import Language
from bot.view.picture import amounts, lettering
from bot.view.picture import colours as c
from bot.view.picture.backs import Back
from bot.view.picture.chips import stack
from bot.view.picture.fan import fan, spread
from bot.view.picture.geometry import Box, Piece, around, centred, side_by_side
from bot.view.picture.hands import BUST, TOTAL, badge_on
from bot.view.picture.labels import Style, label, plate

_BESIDE = 84  # kept free on the left of the dealer's cards, for the total
_BLACKJACK = Style(c.GOLD, c.NIGHT, c.GOLD)


def dealer_pieces(box: Box, cards: tuple[Card, ...], language: Language, *, hole: Back | None) -> list[Piece]:
    if not cards:
        return _invitation(box, language)
    shown: list[Card | Back] = [*cards, hole] if hole else [*cards]
    # Two cards stand in the middle of the table. More may spread to the right.
    room = box.inset(_BESIDE, 0)
    if len(shown) > 2:
        room = room._replace(width=room.width + min(_BESIDE, 28 * (len(shown) - 2)))
    how = spread(len(shown), room)
    pieces = fan(shown, room, how, loosest=1.06)
    lying = around(pieces)
    points, soft = total(cards)
    x, y = lying.x - _BESIDE // 2, lying.centre[1]
    pieces += [
        centred(lettering.text(language.label("picture", "Dealer"), 23, c.CREAM, _BESIDE - 6), x, y - 32),
        centred(label([language.number(points)], TOTAL, 48, _BESIDE - 8), x, y + 8),
    ]
    if soft and points <= 17 and len(cards) > 1:  # which explains why the dealer may draw again
        pieces.append(
            centred(lettering.text(language.label("picture", "soft"), 22, c.CREAM, _BESIDE - 6), x, y + 46)
        )
    if is_blackjack(cards):
        pieces.append(badge_on(lying, how.width, [language.label("picture", "BLACKJACK")], _BLACKJACK))
    elif points > 21:
        pieces.append(badge_on(lying, how.width, [language.label("picture", "BUST")], BUST))
    return pieces


def limits_sign(box: Box, min_bet: int, max_bet: int, language: Language) -> list[Piece]:
    pieces = [Piece(plate(box.width, box.height, 10, c.NIGHT, c.BRASS), box.x, box.y)]
    # Translators: the least and the most that can be bet, in three or four letters each.
    words = language.label("picture", "MIN"), language.label("picture", "MAX")
    for word, limit, row in zip(words, (min_bet, max_bet), box.inset(10, 7).rows(2), strict=True):
        name = lettering.text(word, 19, c.GOLD, 54)
        room = row.width - name.width - 4
        figure = lettering.fitted(amounts.wordings(limit * CHIP, language), 24, c.PAPER, room)
        y = row.centre[1]
        pieces += [centred(name, row.x + name.width / 2, y), centred(figure, row.right - figure.width / 2, y)]
    return pieces


def _invitation(box: Box, language: Language) -> list[Piece]:
    """The call for bets, where the dealer's cards will be."""
    above, below = box.cut_bottom(box.height // 2)
    rack = [stack((value,) * 4, 54) for value in reversed(DENOMINATIONS)]
    words = lettering.text(language.label("picture", "Place your bets"), 48, c.CREAM, box.width, serif=True)
    return [centred(words, above.centre[0], above.centre[1] + 4), *side_by_side(rack, below.inset(0, 4), 3)]
