"""The art that is slow to draw, made ahead so that no frame of a full table has to."""

import gc
from itertools import product
from string import digits

from bot.rules.cards import DECK, parse_cards
from bot.rules.chips import CHIP, DENOMINATIONS
from bot.rules.hand import Hand
from bot.rules.options import CHOICES, Options
from bot.view.picture import lettering
from bot.view.picture.cards import card_sprite
from bot.view.picture.fan import WIDTHS
from bot.view.picture.labels import type_size
from bot.view.picture.layout import layout_for
from bot.view.picture.stacks import stack
from bot.view.picture.table import draw_table
from bot.view.scene import Player, Scene, ShoeGauge

_SEATS = 6
# What a table of two rows uses.
_WIDEST_CARD = 84
_FIGURE_SIZES = range(21, 28)
_CHIP_WIDTHS = range(16, 40, 4)


def draw_stock() -> None:
    """For a process that will do nothing but draw tables.

    Small tables have few cards in a frame, so their large ones wait until they are dealt.
    """
    shoe = ShoeGauge(size=1, dealt=0, cut=1)
    draw_table(Scene(Options(), shoe))
    for card, width in product((*DECK, None), WIDTHS[WIDTHS.index(_WIDEST_CARD) :]):
        card_sprite(card, width)
    for pays, hits in product(CHOICES["blackjack_pays"], (False, True)):
        options = Options().changed({"blackjack_pays": pays, "dealer_hits_soft_17": hits})
        for dealer in ("", "AS"):
            draw_table(Scene(options, shoe, _players(dealt=bool(dealer)), parse_cards(dealer)))
    lettering.stock(lettering.ALPHABETS + digits, type_size(layout_for(_SEATS).name_height))
    for size in _FIGURE_SIZES:
        lettering.stock(digits + ",+−", size)
    for value, width in product(DENOMINATIONS, _CHIP_WIDTHS):
        stack((value, value), width)
    # Drawing makes no cycles, and one pass of the collector over the cached sprites costs three frames.
    gc.disable()


def _players(*, dealt: bool) -> tuple[Player, ...]:
    """Between them they have every chip, and both signs by a name."""
    players = []
    for place in range(_SEATS):
        bet = 2 * sum(DENOMINATIONS[place : place + 2]) * CHIP
        hands = (Hand(place + 1, DECK[place : place + 2], bet),)
        playing = Player("", "", hands, active=None if place else 0, asked=place == 1)
        players.append(playing if dealt else Player("", "", bet=bet))
    return tuple(players)
