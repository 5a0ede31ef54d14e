"""Cards, and what they add up to."""

import sys
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, NewType, TypeAlias

Card = NewType("Card", str)
"""A rank and a suit, such as `AS` or `TD`."""

Draw: TypeAlias = Callable[[], Card]
"""Gives the next card out of the shoe."""

RANKS = "A23456789TJQK"
SUITS = "SHDC"
DECK = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)

ACE = 1
TEN = 10
VALUE = {card: min(RANKS.index(card[0]) + 1, TEN) for card in DECK}


class Total(NamedTuple):
    points: int
    soft: bool


@lru_cache(maxsize=4096)  # each move asks about the same few hands many times
def total(cards: tuple[Card, ...]) -> Total:
    values = [VALUE[card] for card in cards]
    points = sum(values)
    soft = ACE in values and points <= 11
    return Total(points + 10 if soft else points, soft)


def is_blackjack(cards: tuple[Card, ...]) -> bool:
    return len(cards) == 2 and total(cards).points == 21


def parse_cards(text: str) -> tuple[Card, ...]:
    cards = tuple(Card(sys.intern(word)) for word in text.split())  # all tables then share the 52 strings
    for card in cards:
        if card not in VALUE:
            raise ValueError(f"{card[:20]!r} is not a card: write a rank of {RANKS} and a suit of {SUITS}")
    return cards
