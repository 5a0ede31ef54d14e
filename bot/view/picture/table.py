"""The picture of the table."""

from bot.view.picture import house, png
from bot.view.picture.felt import felt
from bot.view.picture.geometry import Piece, lay
from bot.view.picture.layout import SHOE, SIGN, cells, layout_for
from bot.view.picture.seat import seat_pieces
from bot.view.picture.shoe import shoe_pieces
from bot.view.scene import Scene


def draw_table(scene: Scene) -> bytes:
    """A PNG. Safe to call from any thread."""
    options = scene.options
    table = felt(layout_for(len(scene.players)), options.blackjack_pays, options.dealer_hits_soft_17)
    return png.encode(png.in_house_colours(lay(table.copy(), table_pieces(scene))), effort=2)


def table_pieces(scene: Scene) -> list[Piece]:
    """Everything that lies on the felt."""
    layout = layout_for(len(scene.players))
    sign = house.limits_sign(scene.options.min_bet, scene.options.max_bet, SIGN.width, SIGN.height)
    pieces = [Piece(sign, SIGN.x, SIGN.y), *shoe_pieces(scene.shoe, SHOE)]
    pieces += (
        house.dealer_pieces(scene.dealer, layout.dealer) if scene.dealer else house.invitation(layout.dealer)
    )
    if not scene.players:
        pieces.append(
            Piece(house.welcome(layout.seats.width, layout.seats.height), layout.seats.x, layout.seats.y)
        )
    for player, cell in zip(scene.players, cells(scene.players), strict=True):
        pieces += seat_pieces(player, cell, layout.name_height, dealt=bool(scene.dealer))
    return pieces
