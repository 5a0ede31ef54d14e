"""The art that is slow to draw, made ahead so that no frame of a full table has to."""

import gc
from collections.abc import Iterator
from itertools import product

from bot.rules.cards import DECK
from bot.rules.chips import CHIP, DENOMINATIONS
from bot.rules.hand import Hand, Insurance, Outcome
from bot.rules.options import CHOICES, Options
from bot.view.picture.cards import card_stamp
from bot.view.picture.fan import WIDTHS
from bot.view.picture.layout import SHOE
from bot.view.picture.shoe import SLOTS, shoe_pieces
from bot.view.picture.stacks import stack
from bot.view.picture.table import draw_table
from bot.view.scene import Player, Scene, ShoeGauge

_SEATS = 6
_NAME = "ابن"  # the shaper is slow the first time that it runs
# What a table of two rows uses.
_WIDEST_CARD = 84
_CHIP_WIDTHS = range(16, 40, 4)


def draw_stock() -> None:
    """For a process that will do nothing but draw tables.

    Small tables have few cards in a frame, so their large ones wait until they are dealt.
    """
    for scene in _scenes():
        draw_table(scene)
    for card, width in product((*DECK, None), WIDTHS[WIDTHS.index(_WIDEST_CARD) :]):
        card_stamp(card, width)
    for dealt in range(SLOTS + 1):
        shoe_pieces(SHOE, ShoeGauge(size=SLOTS, dealt=dealt, cut=SLOTS))
    for value, width in product(DENOMINATIONS, _CHIP_WIDTHS):
        stack((value, value), width)
    # Drawing makes no cycles, and one pass of the collector over the cached sprites costs several frames.
    gc.disable()


def _scenes() -> Iterator[Scene]:
    """Between them they have a full table's felts, chips, badges and notes, and both signs by a name."""
    shoe = ShoeGauge(size=1, dealt=0, cut=1)
    bets = [2 * sum(DENOMINATIONS[place : place + 2]) * CHIP for place in range(_SEATS)]
    yield Scene(Options(), shoe)
    for pays, hits in product(CHOICES["blackjack_pays"], (False, True)):
        options = Options().changed({"blackjack_pays": pays, "dealer_hits_soft_17": hits})
        yield Scene(options, shoe, tuple(Player(_NAME, "", bet=bet) for bet in bets))
    for outcome, count in product((None, *Outcome), (1, 2, 4)):
        hands = (Hand(1, DECK[:2], CHIP, outcome=outcome),) * count
        insurance = Insurance(1, CHIP, -CHIP if outcome else None)
        players = (
            Player(_NAME, "", hands, active=0),
            Player(_NAME, "", hands, asked=True),
            *[Player(_NAME, "", hands, insurance, bet=CHIP)] * (_SEATS - 2),
        )
        yield Scene(Options(), shoe, players, DECK[:1])
