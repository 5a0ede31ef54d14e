"""Where everything goes, for each number of players."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.view.picture.geometry import Box
from bot.view.scene import Player

WIDTH, HEIGHT = 960, 720  # Discord shows 4:3 largest
SIGN = Box(22, 14, 190, 126)
SHOE = Box(738, 8, 204, 136)


class Layout(NamedTuple):
    dealer: Box
    motto: int
    """The height at which the payout's arc crosses the middle of the table."""
    motto_size: int
    seats: Box
    rows: int
    corner: int
    """How far the rail curves up at the sides."""
    name_height: int


_CLOSE = Layout(Box(216, 10, 518, 220), 266, 44, Box(70, 334, 820, 368), 1, 300, 50)
_ONE_ROW = Layout(Box(216, 14, 518, 186), 240, 44, Box(26, 322, 908, 378), 1, 190, 46)
_TWO_ROWS = Layout(Box(216, 6, 518, 128), 156, 34, Box(22, 212, 916, 496), 2, 90, 40)
_SIDE_LIFT = 34  # the outer seats of one row follow the rail


def layout_for(players: int) -> Layout:
    return _CLOSE if players <= 2 else _ONE_ROW if players <= 4 else _TWO_ROWS


def cells(players: Sequence[Player]) -> list[Box]:
    """Each player's share of the table, in reading order. Many cards get a wider one."""
    layout = layout_for(len(players))
    per_row = -(-len(players) // layout.rows)
    found = []
    for number, row in enumerate(layout.seats.rows(layout.rows)):
        seated = players[number * per_row : (number + 1) * per_row]
        found += row.columns([_need(player) for player in seated]) if seated else []
    if layout is _ONE_ROW:
        for place in (0, -1):
            found[place] = found[place]._replace(y=found[place].y - _SIDE_LIFT)
    return found


def hand_need(cards: int) -> float:
    """Up to four cards ask for the same room, so that an ordinary hit moves nobody."""
    return 1 + 0.09 * min(max(0, cards - 4), 10)


def _need(player: Player) -> float:
    return math.pow(max(1, sum(hand_need(len(hand.cards)) for hand in player.hands)), 0.62)
