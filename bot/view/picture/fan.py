"""A hand's cards, spread in a box: as large as they can be with every index showing."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.cards import Card
from bot.view.picture.backs import Back
from bot.view.picture.cards import SHADOW, card_height, card_sprite, index_size
from bot.view.picture.geometry import Box, Piece

# Few sizes, so that the cache serves every table.
WIDTHS = (170, 140, 120, 100, 84, 70, 56, 44, 34, 28, 22, 18)


class Spread(NamedTuple):
    width: int
    """The width of one card."""
    per_row: int


def spread(count: int, box: Box, *, doubled: bool = False, largest: int = WIDTHS[0]) -> Spread:
    """The largest cards that fit. Where none do, the smallest cover each other's indices."""
    room = box.inset(SHADOW, SHADOW)
    found = Spread(WIDTHS[-1], count)
    for width in WIDTHS[WIDTHS.index(largest) :]:
        across, down = index_size(width)
        last = card_height(width) if doubled else width
        for rows in (1,) if doubled else (1, 2, 3):
            if card_height(width) + (rows - 1) * down > room.height or (rows > 1 and count < 3 * rows - 1):
                break
            found = Spread(width, math.ceil(count / rows))
            if last + (found.per_row - 1) * across <= room.width:
                return found
    return found


def fan(
    cards: Sequence[Card | Back], box: Box, how: Spread, *, doubled: bool = False, loosest: float = 0.66
) -> list[Piece]:
    """The cards, in the middle of the box's lower edge. A doubled hand's last lies sideways.

    `loosest` is the longest step from one card to the next, in card widths.
    """
    width, per_row = how
    sprites = [card_sprite(card, width) for card in cards]
    if doubled:
        sprites[-1] = card_sprite(cards[-1], width, sideways=True)
    across, down = index_size(width)
    spare = box.width - sprites[-1].width
    step = min(max(width * loosest, across + 3), spare / max(1, per_row - 1))
    left = box.x + int(spare - step * (per_row - 1)) // 2
    top = box.bottom - card_height(width) - 2 * SHADOW - (len(cards) - 1) // per_row * down
    pieces = [
        Piece(sprite, left + int(place % per_row * step), top + place // per_row * down)
        for place, sprite in enumerate(sprites)
    ]
    if doubled:  # low enough to cover the upside-down index of the card under it
        pieces[-1] = pieces[-1]._replace(y=box.bottom - sprites[-1].height)
    return pieces
