"""The picture of the table: the bare felt, with a patch over it for the house and for each seat."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from PIL import Image

from bot.view.picture import house, png
from bot.view.picture.cache import ART, PASSING
from bot.view.picture.felt import Print, felt
from bot.view.picture.geometry import Box, Piece, lay
from bot.view.picture.layout import SHOE, SIGN, cells, layout_for
from bot.view.picture.palette import in_house_colours
from bot.view.picture.seat import seat_pieces
from bot.view.picture.shoe import shoe_pieces
from bot.view.scene import Scene


class Patch(NamedTuple):
    """Shares no pixel with another patch, so it is drawn again only when its own facts change."""

    box: Box
    draw: Callable[..., list[Piece]]
    facts: tuple[Hashable, ...] = ()

    def pieces(self) -> list[Piece]:
        return self.draw(self.box, *self.facts)


def draw_table(scene: Scene) -> bytes:
    """A PNG. Safe to call from any thread."""
    options = scene.options
    printed = Print(layout_for(len(scene.players)), options.blackjack_pays, options.dealer_hits_soft_17)
    canvas = _bare(printed).copy()
    for patch in patches(scene):
        canvas.paste(_painted(patch, printed), patch.box[:2])
    return png.encode_frame(canvas)


def patches(scene: Scene) -> list[Patch]:
    layout = layout_for(len(scene.players))
    seats = [
        Patch(cell, seat_pieces, (player, layout.name_height, bool(scene.dealer)))
        for player, cell in zip(scene.players, cells(scene.players), strict=True)
    ]
    return [
        Patch(SIGN, house.limits_sign, (scene.options.min_bet, scene.options.max_bet)),
        Patch(SHOE, shoe_pieces, (scene.shoe,)),
        Patch(layout.dealer, house.dealer_pieces, (scene.dealer,)),
        *(seats or [Patch(layout.seats, house.welcome)]),
    ]


@ART.keep
def _bare(printed: Print) -> Image.Image:
    return in_house_colours(felt(printed))


@PASSING.keep
def _painted(patch: Patch, printed: Print) -> Image.Image:
    box = patch.box
    ground = felt(printed).crop((box.x, box.y, box.right, box.bottom))
    pieces = (Piece(sprite, x - box.x, y - box.y) for sprite, x, y in patch.pieces())
    return in_house_colours(lay(ground, pieces))
