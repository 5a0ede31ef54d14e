"""Rounds and shoes for the coach's tests, and the way to the full reference files."""

import json
from collections import Counter
from pathlib import Path

import pytest

from bot.rules.cards import DECK, RANKS, Card
from bot.rules.chips import CHIP
from bot.rules.commands import parse_command
from bot.rules.options import Options
from bot.rules.public import public_view
from bot.rules.shoe import Shoe
from bot.rules.step import deal, step

BET = 100 * CHIP
_REFERENCE = Path(__file__).resolve().parents[3] / "shared" / "reference"


def reference(name):
    path = _REFERENCE / f"{name}.json"
    if not path.exists():
        pytest.skip(f"the full reference file {path.name} is not beside this checkout")
    return json.loads(path.read_text())


def cards_of(ranks):
    """`"88T"` as cards, each rank going round the suits."""
    used = Counter()
    cards = []
    for rank in ranks.replace(" ", ""):
        cards.append(Card(rank + "SHDC"[used[rank] % 4]))
        used[rank] += 1
    return tuple(cards)


def shoe_of(ranks, decks=6):
    cards = cards_of(ranks)
    return Shoe(decks, tuple(map(cards.count, DECK)))


def rank_of(value):
    return RANKS[value - 1]


def view_after(ranks, *moves, seats=1, **rules):
    """The round dealt from `ranks`, in the order that they leave the shoe."""
    draw = iter(cards_of(ranks)).__next__
    state = deal(Options(**rules), [BET] * seats, draw).state
    for move in moves:
        state = step(state, parse_command(move), draw).state
    return public_view(state)
