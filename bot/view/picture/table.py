"""The picture of the table: the bare felt, with patches over it for the house and for each seat."""

from PIL import Image

from bot.view.picture import house, png
from bot.view.picture.cache import ART, PATCHES
from bot.view.picture.felt import Print, felt
from bot.view.picture.geometry import Patch, Piece, around, lay
from bot.view.picture.layout import SHOE, SIGN, cells, layout_for
from bot.view.picture.palette import in_house_colours
from bot.view.picture.seat import seat_patches
from bot.view.picture.shoe import shoe_pieces
from bot.view.scene import Scene


def draw_table(scene: Scene) -> bytes:
    """A PNG. Safe to call from any thread."""
    options = scene.options
    printed = Print(layout_for(len(scene.players)), options.blackjack_pays, options.dealer_hits_soft_17)
    canvas = _bare(printed).copy()
    for patch in patches(scene):
        painted = _painted(patch, printed)
        canvas.paste(painted, painted.info["corner"])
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


@ART.keep
def _bare(printed: Print) -> Image.Image:
    return in_house_colours(felt(printed))


@PATCHES.keep
def _painted(patch: Patch, printed: Print) -> Image.Image:
    """Only the felt under the pieces, so that the cache holds more tables."""
    pieces = patch.pieces()
    box = around(pieces)
    ground = felt(printed).crop((box.x, box.y, box.right, box.bottom))
    painted = in_house_colours(lay(ground, (Piece(sprite, x - box.x, y - box.y) for sprite, x, y in pieces)))
    painted.info["corner"] = box.x, box.y
    return painted
