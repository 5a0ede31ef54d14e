"""A seat: a player's hands or betting circle above their name."""

from collections.abc import Sequence

from PIL import Image

from bot.rules.hand import Hand
from bot.rules.side_bets import SideBet
from bot.table.view import Player
from bot.view.language import Language
from bot.view.picture import amounts
from bot.view.picture import colours as c
from bot.view.picture.chips import betting_circle
from bot.view.picture.geometry import Box, Piece, centred
from bot.view.picture.hands import LOST, hand_pieces, hand_spread
from bot.view.picture.labels import Style, label
from bot.view.picture.layout import hand_need
from bot.view.picture.nameplate import nameplate
from bot.view.side_bet_words import line_name, side_bet_name

_NARROWEST_HAND = 88  # for a total and a stake
_SMALL_CARD = 44
_RIBBON_HEIGHT = 32
_RIBBON = Style(c.GOLD, c.PURPLE, c.GOLD)


def seat_pieces(cell: Box, player: Player, name_height: int, language: Language) -> list[Piece]:
    above, foot = nameplate(cell.inset(3, 1), player, name_height, language)
    if player.side_bets:
        above, ribbon = above.cut_bottom(_RIBBON_HEIGHT + 2)
        foot.append(centred(_side_bets(player.side_bets, ribbon.width, language), *ribbon.centre))
    if player.hands:
        return foot + _hands(above, player.hands, player.active, language)
    return foot + betting_circle(player.bet, above, language)


def _side_bets(bets: Sequence[SideBet], room: int, language: Language) -> Image.Image:
    """The net of each side bet, with its name if there is room."""
    figures = [amounts.wordings(bet.net, language, signed=True) for bet in bets]
    names = [line_name(language, bet.line) if bet.line else side_bet_name(language, bet.name) for bet in bets]
    wordings = [
        " · ".join(f"{name} {each[0]}" for name, each in zip(names, figures, strict=True)),
        *(" ".join(each[length] for each in figures) for length in (0, -1)),
    ]
    star, style = ("★", _RIBBON) if any(bet.line for bet in bets) else ("☆", LOST)
    return label([f"{star} {words}" for words in wordings], style, _RIBBON_HEIGHT, room)


def _hands(box: Box, hands: Sequence[Hand], active: int | None, language: Language) -> list[Piece]:
    boxes = _hand_boxes(hands, box)
    # Split hands look best with cards of one size, but one long hand must not make the others tiny.
    largest = max(_smallest_card(hands, boxes), _SMALL_CARD)
    return [
        piece
        for place, hand in enumerate(hands)
        for piece in hand_pieces(hand, boxes[place], largest, language, active=place == active)
    ]


def _hand_boxes(hands: Sequence[Hand], box: Box) -> list[Box]:
    """A box for each hand, in one row or in two, whichever leaves the smallest cards larger."""
    if len(hands) == 1:
        return [box]
    needs = [hand_need(hand) + (0.25 if hand.doubled else 0) for hand in hands]
    one_row = box.columns(needs)
    upper, lower = box.rows(2)
    half = (len(hands) + 1) // 2
    two_rows = upper.columns(needs[:half]) + lower.columns(needs[half:])
    if min(place.width for place in one_row) < _NARROWEST_HAND:
        return two_rows
    return max(one_row, two_rows, key=lambda boxes: _smallest_card(hands, boxes))


def _smallest_card(hands: Sequence[Hand], boxes: Sequence[Box]) -> int:
    return min(hand_spread(hand, box).width for hand, box in zip(hands, boxes, strict=True))
