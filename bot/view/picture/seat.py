"""One player's place: their hands or their betting circle, their name, and any side bets."""

from collections.abc import Sequence

from PIL import Image

from bot.rules.hand import Hand, Insurance
from bot.view.picture import amounts, lettering
from bot.view.picture import colours as c
from bot.view.picture.cache import ART
from bot.view.picture.circle import betting_circle
from bot.view.picture.geometry import Box, Piece, centred, lay, side_by_side
from bot.view.picture.hands import ACTIVE, LOST, WON, hand_pieces, hand_spread
from bot.view.picture.labels import Style, label, plate, type_size
from bot.view.picture.layout import hand_need
from bot.view.picture.names import drawable_name, shortened
from bot.view.picture.pen import Pen
from bot.view.scene import Player

_NAME = Style(c.PAPER, c.NIGHT, c.BRASS)
_ASKED = Style(c.INK, c.CREAM)
_INSURED = Style(c.PAPER, c.BLUE, c.PAPER)
_NEXT_BET = Style(c.GOLD, c.NIGHT, c.GOLD)
_NOTE_HEIGHT = 31
_NARROWEST_HAND = 88  # for a total and a stake
_SMALL_CARD = 44
_SHORTEST_PLATE, _EIGHT_LETTERS = 78, 112
_GAP = 3


def seat_pieces(cell: Box, player: Player, name_height: int, dealt: bool) -> list[Piece]:
    """`dealt` says whether there are cards on the table, so that a bet is for the next round."""
    above, foot = cell.inset(3, 1).cut_bottom(name_height + 2)
    notes = _notes(player, foot.width)
    room = foot.width - sum(note.width + _GAP for note in notes)
    pieces = []
    if notes and room < _least_for_name(player, name_height):
        above, line = above.cut_bottom(_NOTE_HEIGHT)
        pieces, notes, room = side_by_side(notes, line, _GAP), [], foot.width
    pieces += _name_plate(player, notes, foot, room)
    if player.hands:
        return pieces + _hands(player, above)
    if player.bet:
        wordings = [f"Next {amount}" if dealt else amount for amount in amounts.wordings(player.bet)]
    else:
        wordings = ["No bet yet"]
    return pieces + betting_circle(player.bet, wordings, above)


def _least_for_name(player: Player, height: int) -> int:
    """Room for the whole name, or for enough of it to tell friends apart."""
    whole = lettering.width_of(drawable_name(player.name, player.username), type_size(height)) + height // 2
    return min(max(whole, _SHORTEST_PLATE), _EIGHT_LETTERS)


def _hands(player: Player, box: Box) -> list[Piece]:
    boxes = _hand_boxes(player.hands, box)
    # Split hands look best with cards of one size, but one long hand must not make the others tiny.
    largest = max(_smallest_card(player.hands, boxes), _SMALL_CARD)
    return [
        piece
        for place, hand in enumerate(player.hands)
        for piece in hand_pieces(hand, boxes[place], largest, active=place == player.active)
    ]


def _hand_boxes(hands: Sequence[Hand], box: Box) -> list[Box]:
    """In one row or in two, whichever leaves the smallest cards larger."""
    if len(hands) == 1:
        return [box]
    needs = [hand_need(hand) + 0.25 * bool(hand.doubled) for hand in hands]
    one_row = box.columns(needs)
    upper, lower = box.rows(2)
    half = (len(hands) + 1) // 2
    two_rows = upper.columns(needs[:half]) + lower.columns(needs[half:])
    if min(place.width for place in one_row) < _NARROWEST_HAND:
        return two_rows
    return max(one_row, two_rows, key=lambda boxes: _smallest_card(hands, boxes))


def _smallest_card(hands: Sequence[Hand], boxes: Sequence[Box]) -> int:
    return min(hand_spread(hand, box).width for hand, box in zip(hands, boxes, strict=True))


def _name_plate(player: Player, notes: Sequence[Image.Image], foot: Box, room: int) -> list[Piece]:
    """With the notes beside it."""
    height, style = foot.height - 2, _style(player)
    line = _name_line(player, height, room - height // 2)
    wanted = max(4 * height, (sum(sprite.width + _GAP for sprite in line) + height // 2) // 8 * 8 + 8)
    # A split seat's plate runs under all of its hands, to show whose they are, and so carries the notes.
    split = len(player.hands) > 1
    width = foot.width if split else min(room, wanted)
    ground = plate(width, height, height * 3 // 10, style.fill, style.edge)
    if split:
        return side_by_side([ground], foot, 0) + side_by_side([*line, *notes], foot, 2 * _GAP)
    plates = side_by_side([ground, *notes], foot, _GAP)
    return plates + side_by_side(line, plates[0].box, _GAP)


def _style(player: Player) -> Style:
    return ACTIVE if player.active is not None else _ASKED if player.asked else _NAME


def _name_line(player: Player, height: int, room: int) -> list[Image.Image]:
    """The name, after a sign if the table waits for them."""
    style, size = _style(player), type_size(height)
    signs = [] if style == _NAME else [_sign(style, height - 6)]
    room -= sum(sign.width + _GAP for sign in signs)
    name = shortened(drawable_name(player.name, player.username), size, room)
    return [*signs, lettering.text(name, size, style.ink, room)]


@ART.keep
def _sign(style: Style, size: int) -> Image.Image:
    """Round, since a sign in a square looks like a missing glyph."""
    pen = Pen(size, size, size / 100)
    pen.dot((50, 50), 50, style.ink)
    if style == ACTIVE:
        pen.shape("M35,24 L79,50 35,76", style.fill)
        return pen.sprite()
    return lay(pen.sprite(), [centred(lettering.text("?", size * 4 // 5, style.fill), size // 2, size // 2)])


def _notes(player: Player, room: int) -> list[Image.Image]:
    notes = [_insurance(player.insurance)] if player.insurance else []
    if player.bet and player.hands:
        notes.append(([f"Next {amount}" for amount in amounts.wordings(player.bet)], _NEXT_BET))
    each = min(max(room // 2, 102), room // max(1, len(notes))) - _GAP
    return [label(wordings, style, _NOTE_HEIGHT, each) for wordings, style in notes]


def _insurance(bet: Insurance) -> tuple[list[str], Style]:
    figures = amounts.wordings(bet.stake) if bet.net is None else amounts.wordings(bet.net, signed=True)
    style = _INSURED if bet.net is None else WON if bet.net > 0 else LOST
    return [f"Insurance {figures[0]}", *(f"Ins. {figure}" for figure in figures)], style
