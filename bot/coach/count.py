"""The Hi-Lo count."""

from typing import NamedTuple

from bot.rules.cards import DECK

HI_LO = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
"""What seeing a card adds to the running count, from ace to ten."""


class Count(NamedTuple):
    running: int
    true: float
    """The running count for each deck's worth of unseen cards."""


def true_count(running: int, unseen: int) -> float:
    return running * len(DECK) / unseen


def count_of(unseen: tuple[int, ...]) -> Count:
    """Whole decks count 0, so the cards seen count the opposite of those not seen."""
    running = -sum(tag * cards for tag, cards in zip(HI_LO, unseen, strict=True))
    return Count(running, true_count(running, sum(unseen)))
