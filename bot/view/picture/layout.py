"""Where everything goes, for each number of players."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.hand import Hand
from bot.table.view import Player
from bot.view.picture.geometry import Box

WIDTH, HEIGHT = 800, 600  # twice the largest size at which Discord shows an embed's picture
SIGN = Box(26, 12, 154, 72)
SHOE = Box(616, 6, 162, 112)


class Layout(NamedTuple):
    dealer: Box
    ribbon: int
    """The height at which the payout's arc crosses the middle of the table."""
    ribbon_size: int
    seats: Box
    rows: int
    corner: int
    """How far the rail curves up at the sides."""
    name_height: int
    lift: int = 0
    """How far the outer seats move up, to follow the rail."""


_ONE_OR_TWO = Layout(Box(184, 4, 430, 178), 216, 35, Box(56, 280, 688, 312), 1, 160, 42)
_THREE = Layout(Box(184, 4, 430, 178), 216, 35, Box(22, 306, 756, 286), 1, 160, 40, lift=28)
_TWO_ROWS = Layout(Box(184, 0, 430, 128), 151, 26, Box(16, 172, 768, 424), 2, 70, 33)


def layout_for(players: int) -> Layout:
    return _ONE_OR_TWO if players <= 2 else _THREE if players == 3 else _TWO_ROWS


def cells(players: Sequence[Player]) -> list[Box]:
    """Each player's share of the table, in reading order. Many cards get a wider one."""
    layout = layout_for(len(players))
    per_row = math.ceil(len(players) / layout.rows)
    found = []
    for number, row in enumerate(layout.seats.rows(layout.rows)):
        seated = players[number * per_row : (number + 1) * per_row]
        found += row.columns([_need(player) for player in seated])
    if layout.lift:
        for place in (0, -1):
            found[place] = found[place]._replace(y=found[place].y - layout.lift)
    return found


def hand_need(hand: Hand) -> float:
    """A hand's claim on room: the same up to four cards, so that an ordinary hit moves nobody."""
    return 1 + 0.09 * min(max(0, len(hand.cards) - 4), 10)


def _need(player: Player) -> float:
    return math.pow(max(1, sum(map(hand_need, player.hands))), 0.62)
