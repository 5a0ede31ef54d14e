"""What a picture of the table shows. Built from public facts alone."""

from dataclasses import dataclass

from bot.rules.cards import Card
from bot.rules.chips import Chips
from bot.rules.hand import Hand, Insurance
from bot.rules.options import Options


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    """The name that they go by in the server."""
    username: str
    """Discord keeps usernames to plain letters, so this stands in for a name that cannot be drawn."""
    hands: tuple[Hand, ...] = ()
    insurance: Insurance | None = None
    bet: Chips = 0
    """A bet placed for the coming round."""
    active: int | None = None
    """The place in `hands` of the hand whose turn it is."""
    asked: bool = False
    """Whether an offer waits for their answer."""


@dataclass(frozen=True, slots=True)
class ShoeGauge:
    size: int
    dealt: int
    cut: int
    """How many cards stood in front of the cut card when the shoe was full."""
    shuffled: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    options: Options
    shoe: ShoeGauge
    players: tuple[Player, ...] = ()
    dealer: tuple[Card, ...] = ()
    """Face-up cards. One alone has the hole card face down beside it; none means nothing is dealt."""
