"""The art that is slow to draw, cached before anybody waits for it."""

from bot.rules.cards import DECK
from bot.rules.chips import CHIP
from bot.rules.options import Options
from bot.table.view import Player, ShoeGauge
from bot.view.picture.backs import BACKS
from bot.view.picture.cards import card_sprite
from bot.view.picture.table import draw_table
from bot.view.scene import Scene

_LONE_WIDTHS = (170, 120)  # of a lone player's cards and their dealer's


def warm_up() -> None:
    """Draw a lone player's felt and cards, since only their frames go without a picture that is late."""
    player = Player("Ada", "ada", bet=100 * CHIP)
    draw_table(Scene(Options(), ShoeGauge(size=52, dealt=0, cut=39), (player,)))
    for width in _LONE_WIDTHS:
        card_sprite(BACKS[""], width)
        for card in DECK:
            card_sprite(card, width)
