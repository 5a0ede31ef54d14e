"""One player's place: their hands or their betting circle, their name, and any side bets."""

from collections.abc import Sequence

from PIL import Image

from bot.rules.chips import Chips
from bot.rules.hand import Hand, Insurance
from bot.view.picture import amounts, lettering
from bot.view.picture import colours as c
from bot.view.picture.cache import cached
from bot.view.picture.geometry import Box, Piece, centred, lay, side_by_side
from bot.view.picture.hands import ACTIVE, LOST, WON, card_width, hand_pieces
from bot.view.picture.labels import Style, label, plate, type_size
from bot.view.picture.layout import hand_need
from bot.view.picture.names import drawable_name, shortened
from bot.view.picture.pen import Pen
from bot.view.picture.stacks import stake_stack
from bot.view.scene import Player

_NAME = Style(c.PAPER, c.NIGHT, c.BRASS)
_ASKED = Style(c.INK, c.CREAM)
_INSURED = Style(c.PAPER, c.BLUE, c.PAPER)
_NEXT_BET = Style(c.GOLD, c.NIGHT, c.GOLD)
_NOTE_HEIGHT = 36
_LEAST_FOR_NAME = 120
_GAP = 4


def seat_pieces(player: Player, cell: Box, name_height: int, *, dealt: bool) -> list[Piece]:
    """`dealt` says whether there are cards on the table, so that a bet is for the next round."""
    above, foot = cell.inset(3, 1).cut_bottom(name_height + 2)
    notes = _notes(player, min(_NOTE_HEIGHT, name_height), foot.width)
    room = foot.width - sum(note.width + _GAP for note in notes)
    pieces = []
    if room < _LEAST_FOR_NAME:
        above, line = above.cut_bottom(_NOTE_HEIGHT)
        pieces, notes, room = side_by_side(notes, line, _GAP), [], foot.width
    # A split seat's plate runs under all of its hands, to show whose they are.
    least = room if len(player.hands) > 1 else min(room, 4 * name_height)
    name = _name_plate(player.name, player.username, _marking(player), name_height, least, room)
    pieces += side_by_side([name, *notes], foot, _GAP)
    if not player.hands:
        return _betting_circle(player.bet, above, dealt=dealt) + pieces
    for place, box in enumerate(hand_boxes(player.hands, above)):
        pieces += hand_pieces(player.hands[place], box, active=place == player.active)
    return pieces


def hand_boxes(hands: Sequence[Hand], box: Box) -> list[Box]:
    """In one row or in two, whichever leaves the smallest cards larger."""
    needs = [hand_need(len(hand.cards)) + 0.25 * bool(hand.doubled) for hand in hands]
    one_row = box.inset(max(0, (box.width - int(box.height * sum(needs) * 1.7)) // 2), 0).columns(needs)
    if len(hands) == 1:
        return one_row
    upper, lower = box.rows(2)
    half = (len(hands) + 1) // 2
    two_rows = upper.columns(needs[:half]) + lower.columns(needs[half:])
    if min(place.width for place in one_row) < 104:  # too narrow for a total and a stake
        return two_rows
    return max(one_row, two_rows, key=lambda boxes: min(map(card_width, hands, boxes)))


def _marking(player: Player) -> tuple[str, Style]:
    if player.active is not None:
        return "▶", ACTIVE
    return ("?", _ASKED) if player.asked else ("", _NAME)


@cached
def _name_plate(
    name: str, username: str, marking: tuple[str, Style], height: int, least: int, room: int
) -> Image.Image:
    sign, style = marking
    size, padding = type_size(height), height // 2
    # The sign is set apart from the name, which may run from right to left.
    line = [label([sign], Style(style.fill, style.ink), height - 10, height)] if sign else []
    room -= padding + sum(sprite.width + 2 * _GAP for sprite in line)
    line.append(lettering.text(shortened(drawable_name(name, username), size, room), size, style.ink, room))
    width = max(least, padding + sum(sprite.width + 2 * _GAP for sprite in line) - 2 * _GAP)
    ground = plate(width, height, height * 3 // 10, style.fill, style.edge).copy()
    return lay(ground, side_by_side(line, Box(0, 0, width, height), 2 * _GAP))


def _notes(player: Player, height: int, room: int) -> list[Image.Image]:
    notes = [_insurance(player.insurance)] if player.insurance else []
    if player.bet and player.hands:
        notes.append(([f"Next {amount}" for amount in amounts.wordings(player.bet)], _NEXT_BET))
    each = min(max(room // 2, 124), room // max(1, len(notes))) - _GAP
    return [label(wordings, style, height, each) for wordings, style in notes]


def _insurance(bet: Insurance) -> tuple[list[str], Style]:
    figures = amounts.wordings(bet.stake) if bet.net is None else amounts.wordings(bet.net, signed=True)
    style = _INSURED if bet.net is None else WON if bet.net > 0 else LOST
    return [f"Insurance {figures[0]}", *(f"Ins. {figure}" for figure in figures)], style


def _betting_circle(bet: Chips, box: Box, *, dealt: bool) -> list[Piece]:
    height = min(54, box.height // 4)
    above, foot = box.cut_bottom(height + 4)
    size = min(above.width - 16, above.height - 8, 220) // 16 * 16
    x, y = above.centre[0], above.bottom - size // 2 - 4
    pieces = [centred(_ring(size), x, y)]
    if not bet:
        words = "Sitting out" if dealt else "No bet yet"
        line = lettering.text(words, type_size(height) - 4, c.SILVER, foot.width)
        return [*pieces, centred(lettering.text("♠", size // 2, c.BRASS), x, y), centred(line, *foot.centre)]
    wordings = [f"Next {amount}" if dealt else amount for amount in amounts.wordings(bet)]
    words = lettering.first_to_fit(wordings, type_size(height), foot.width)
    line = lettering.text(words, type_size(height), c.PAPER, foot.width)
    return [*pieces, centred(stake_stack(bet, size * 9 // 16, 5), x, y), centred(line, *foot.centre)]


@cached
def _ring(size: int) -> Image.Image:
    pen = Pen(size, size, size / 100)
    pen.oval((50, 50), (50, 50), c.faded(c.NIGHT, 0.25), c.GOLD, 2)
    pen.oval((50, 50), (45, 45), None, c.BRASS, 0.8)
    return pen.sprite()
