"""The picture of the table: the bare felt, with patches over it for the house and for each seat."""

from typing import NamedTuple

from bot.view.picture import house, png
from bot.view.picture.cache import PATCHES
from bot.view.picture.felt import Print, felt
from bot.view.picture.geometry import Box, around
from bot.view.picture.layout import SHOE, SIGN, cells, layout_for
from bot.view.picture.palette import Pixels
from bot.view.picture.seat import seat_patches
from bot.view.picture.shoe import shoe_pieces
from bot.view.picture.stamps import Patch, press
from bot.view.scene import Scene


class _Painted(NamedTuple):
    box: Box
    pixels: Pixels

    @property
    def nbytes(self) -> int:
        return self.pixels.nbytes


def draw_table(scene: Scene) -> bytes:
    """A PNG. Safe to call from any thread."""
    options = scene.options
    printed = Print(layout_for(len(scene.players)), options.blackjack_pays, options.dealer_hits_soft_17)
    canvas = felt(printed).copy()
    for patch in patches(scene):
        box, pixels = _painted(patch, printed)
        canvas[box.slices] = pixels
    return png.encode_frame(canvas)


def patches(scene: Scene) -> list[Patch]:
    layout = layout_for(len(scene.players))
    seats = [
        patch
        for player, cell in zip(scene.players, cells(scene.players), strict=True)
        for patch in seat_patches(cell, player, layout.name_height, dealt=bool(scene.dealer))
    ]
    return [
        Patch(SIGN, house.limits_sign, (scene.options.min_bet, scene.options.max_bet)),
        Patch(SHOE, shoe_pieces, (scene.shoe,)),
        Patch(layout.dealer, house.dealer_pieces, (scene.dealer,)),
        *(seats or [Patch(layout.seats, house.welcome)]),
    ]


@PATCHES.keep
def _painted(patch: Patch, printed: Print) -> _Painted:
    """Only the felt under the pieces, so that the cache holds more tables."""
    pieces = patch.pieces()
    box = around(pieces)
    return _Painted(box, press(felt(printed), box, pieces))
