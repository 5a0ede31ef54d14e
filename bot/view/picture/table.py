"""The picture of the table: the felt, the dealer's side and each seat."""

from bot.view.language import PLAIN_ENGLISH, Language
from bot.view.looks import worn
from bot.view.picture import dealer
from bot.view.picture.backs import BACKS
from bot.view.picture.cloths import CLOTHS
from bot.view.picture.felt import felt
from bot.view.picture.geometry import Piece, centred
from bot.view.picture.hands import TOTAL
from bot.view.picture.labels import label
from bot.view.picture.layout import SHOE, SIGN, cells, layout_for
from bot.view.picture.palette import in_palette
from bot.view.picture.seat import seat_pieces
from bot.view.picture.shoe import shoe_pieces
from bot.view.picture.sprites import lay, png
from bot.view.scene import Scene


def draw_table(scene: Scene, language: Language = PLAIN_ENGLISH) -> bytes:
    """The table as a PNG. Safe to call from any thread."""
    options, layout = scene.options, layout_for(len(scene.players))
    cloth = CLOTHS.get(worn(scene.looks, "felt"), CLOTHS[""])  # this version may lack a stored look
    canvas = felt(layout, options.blackjack_pays, options.dealer_hits_soft_17, language, cloth).copy()
    return png(in_palette(lay(canvas, table_pieces(scene, language)), cloth))


def table_pieces(scene: Scene, language: Language) -> list[Piece]:
    """Everything that lies on the felt."""
    options, players = scene.options, scene.players
    back = BACKS.get(worn(scene.looks, "back"), BACKS[""])
    layout = layout_for(len(players))
    if scene.practice:
        pieces = [centred(label([scene.practice], TOTAL, 38, SIGN.width), *SIGN.centre)]
    else:
        pieces = dealer.limits_sign(SIGN, options.min_bet, options.max_bet, language)
        pieces += shoe_pieces(SHOE, scene.shoe, language, back)
    pieces += dealer.dealer_pieces(layout.dealer, scene.dealer, language, hole=back if scene.hole else None)
    for player, cell in zip(players, cells(players), strict=True):
        pieces += seat_pieces(cell, player, layout.name_height, language)
    return pieces
