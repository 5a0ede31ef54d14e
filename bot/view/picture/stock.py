"""The art that is slow to draw, made ahead so that no frame of a full table has to."""

import gc
from itertools import product
from string import ascii_letters

from bot.rules.cards import DECK, parse_cards
from bot.rules.chips import CHIP, DENOMINATIONS
from bot.rules.hand import Hand
from bot.rules.options import CHOICES, Options
from bot.view.picture.cards import card_sprite
from bot.view.picture.fan import WIDTHS
from bot.view.picture.table import draw_table
from bot.view.scene import Player, Scene, ShoeGauge

_WIDEST_IN_TWO_ROWS = 84


def draw_stock() -> None:
    """For a process that will do nothing but draw tables.

    Small tables have few cards in a frame, so their large ones wait until they are dealt.
    """
    shoe = ShoeGauge(size=1, dealt=0, cut=1)
    draw_table(Scene(Options(), shoe))
    for card, width in product((*DECK, None), WIDTHS[WIDTHS.index(_WIDEST_IN_TWO_ROWS) :]):
        card_sprite(card, width)
    for pays, hits in product(CHOICES["blackjack_pays"], (False, True)):
        options = Options().changed({"blackjack_pays": pays, "dealer_hits_soft_17": hits})
        for dealer in ("", "AS"):
            draw_table(Scene(options, shoe, _players(dealt=bool(dealer)), parse_cards(dealer)))
    # Drawing makes no cycles, and one pass of the collector over the cached sprites costs three frames.
    gc.disable()


def _players(*, dealt: bool) -> tuple[Player, ...]:
    """Six, who between them use every letter and every chip."""
    players = []
    for place in range(6):
        name, bet = ascii_letters[place::6], 2 * sum(DENOMINATIONS[place : place + 2]) * CHIP
        hands = (Hand(place + 1, DECK[place : place + 2], bet),)
        players.append(Player(name, "", hands) if dealt else Player(name, "", bet=bet))
    return tuple(players)
