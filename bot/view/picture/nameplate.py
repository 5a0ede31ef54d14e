"""The foot of a seat: the player's name, with notes of their insurance and their next bet."""

from typing import NamedTuple

from bot.rules.hand import Insurance
from bot.view.picture import amounts, lettering
from bot.view.picture import colours as c
from bot.view.picture.cache import ART
from bot.view.picture.geometry import Box, Piece, centred, lay, side_by_side
from bot.view.picture.hands import ACTIVE, LOST, WON
from bot.view.picture.labels import Label, Style, fitted, plate, type_size
from bot.view.picture.names import drawable_name, shortened
from bot.view.picture.pen import Pen
from bot.view.picture.stamps import Patch, Stamp, stamp_of
from bot.view.scene import Player

_NAME = Style(c.PAPER, c.NIGHT, c.BRASS)
_ASKED = Style(c.INK, c.CREAM)
_INSURED = Style(c.PAPER, c.BLUE, c.PAPER)
_NEXT_BET = Style(c.GOLD, c.NIGHT, c.GOLD)
_NOTE_HEIGHT = 31
_SHORTEST_PLATE, _EIGHT_LETTERS = 78, 112
_GAP = 3

_Notes = tuple[Label, ...]


class _Holder(NamedTuple):
    """All that a plate says of a player. Their cards can change without it."""

    name: str
    username: str
    style: Style
    split: bool


def nameplate_patches(seat: Box, player: Player, height: int) -> tuple[Box, list[Patch]]:
    """The room that is left above, and the patches. Notes that would crowd the name go on their own line."""
    above, foot = seat.cut_bottom(height + 2)
    style = ACTIVE if player.active is not None else _ASKED if player.asked else _NAME
    holder = _Holder(player.name, player.username, style, split=len(player.hands) > 1)
    notes = _notes(player, foot.width)
    if notes and _room_beside(notes, foot) < _least_for_name(holder, height):
        above, line = above.cut_bottom(_NOTE_HEIGHT)
        return above, [Patch(foot, _name_plate, (holder, ())), Patch(line, _line_of_notes, (notes,))]
    return above, [Patch(foot, _name_plate, (holder, notes))]


def _room_beside(notes: _Notes, foot: Box) -> int:
    return foot.width - sum(note.width + _GAP for note in notes)


def _least_for_name(holder: _Holder, height: int) -> int:
    """Room for the whole name, or for enough of it to tell friends apart."""
    whole = lettering.width_of(drawable_name(holder.name, holder.username), type_size(height)) + height // 2
    return min(max(whole, _SHORTEST_PLATE), _EIGHT_LETTERS)


def _name_plate(foot: Box, holder: _Holder, notes: _Notes) -> list[Piece[Stamp]]:
    height, room, beside = foot.height - 2, _room_beside(notes, foot), [note.stamp() for note in notes]
    line = _name_line(holder, height, room - height // 2)
    wanted = max(4 * height, (sum(sprite.width + _GAP for sprite in line) + height // 2) // 8 * 8 + 8)
    # A split seat's plate runs under all of its hands, to show whose they are, and so carries the notes.
    width = foot.width if holder.split else min(room, wanted)
    ground = plate(width, height, height * 3 // 10, holder.style.fill, holder.style.edge)
    if holder.split:
        return side_by_side([ground], foot, 0) + side_by_side([*line, *beside], foot, 2 * _GAP)
    plates = side_by_side([ground, *beside], foot, _GAP)
    return plates + side_by_side(line, plates[0].box, _GAP)


def _name_line(holder: _Holder, height: int, room: int) -> list[Stamp]:
    """The name, after a sign if the table waits for them."""
    style, size = holder.style, type_size(height)
    signs = [] if style == _NAME else [_sign(style, height - 6)]
    room -= sum(sign.width + _GAP for sign in signs)
    name = shortened(drawable_name(holder.name, holder.username), size, room)
    return [*signs, lettering.stamp(name, size, style.ink, room)]


@ART.keep
def _sign(style: Style, size: int) -> Stamp:
    """Round, since a sign in a square looks like a missing glyph."""
    pen = Pen(size, size, size / 100)
    pen.dot((50, 50), 50, style.ink)
    if style == ACTIVE:
        pen.shape("M35,24 L79,50 35,76", style.fill)
        return stamp_of(pen.sprite())
    mark = lettering.text("?", size * 4 // 5, style.fill)
    return stamp_of(lay(pen.sprite(), [centred(mark, size // 2, size // 2)]))


def _line_of_notes(line: Box, notes: _Notes) -> list[Piece[Stamp]]:
    return side_by_side([note.stamp() for note in notes], line, _GAP)


def _notes(player: Player, room: int) -> _Notes:
    notes = [_insurance(player.insurance)] if player.insurance else []
    if player.bet and player.hands:
        notes.append(([f"Next {amount}" for amount in amounts.wordings(player.bet)], _NEXT_BET))
    each = min(max(room // 2, 102), room // max(1, len(notes))) - _GAP
    return tuple(fitted(wordings, style, _NOTE_HEIGHT, each) for wordings, style in notes)


def _insurance(bet: Insurance) -> tuple[list[str], Style]:
    figures = amounts.wordings(bet.stake) if bet.net is None else amounts.wordings(bet.net, signed=True)
    style = _INSURED if bet.net is None else WON if bet.net > 0 else LOST
    return [f"Insurance {figures[0]}", *(f"Ins. {figure}" for figure in figures)], style
