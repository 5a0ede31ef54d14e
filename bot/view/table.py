"""All that a table shows: an allow-list of public facts, from which come its words, picture and buttons."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.rules.cards import Card
from bot.rules.chips import Chips
from bot.rules.commands import Action
from bot.rules.hand import Hand, Outcome
from bot.rules.options import Options
from bot.view.scene import Player, Scene, ShoeGauge

_DEALERS_DOING = {Outcome.WIN, Outcome.PUSH, Outcome.LOSE}


class Stage(StrEnum):
    BETS = "bets"
    OFFERS = "offers"
    TURNS = "turns"
    CLOSED = "closed"


class Ticket(NamedTuple):
    """What a button answers. A click whose ticket is not the table's own changes nothing."""

    table: str
    round: int
    stage: Stage
    decision: int = 0


class Wait(NamedTuple):
    """What a table's clock is running for. When this changes, the clock starts again."""

    ticket: Ticket
    has_bets: bool


@dataclass(frozen=True, slots=True)
class SeatView:
    player: Player
    balance: Chips
    seated: bool
    net: Chips | None = None
    """Their result in the last finished round, if they played it."""
    sitting: Chips | None = None
    """The net of their sitting, if they left during that round."""
    leaving: bool = False
    has_phrase: bool = False
    """Whether their bet for the coming round carries a phrase."""


@dataclass(frozen=True, slots=True)
class TableView:
    ticket: Ticket
    options: Options
    commitment: str
    shoe: ShoeGauge
    seats: tuple[SeatView, ...]
    dealer: tuple[Card, ...]
    result: int | None
    """The number of the finished round whose cards are on show."""
    legal: frozenset[Action]
    """What anyone who is being waited for may do."""
    hints: bool
    pictures: bool
    first_bettor: str = ""
    """The name of whoever may press Deal now."""
    note: str = ""
    dealer_drawing: bool = False
    deadline: float | None = None

    @property
    def has_bets(self) -> bool:
        return any(seat.player.bet for seat in self.seats)

    @property
    def wait(self) -> Wait:
        return Wait(self.ticket, self.has_bets)

    @property
    def scene(self) -> Scene:
        # Newcomers may have the seats of players who left. Whoever has nothing on the felt gives way first.
        room = max(self.options.seats, sum(bool(seat.player.hands) for seat in self.seats))
        by_claim = sorted(self.seats, key=lambda s: (not (s.player.hands or s.player.bet), not s.seated))
        drawn = {id(seat) for seat in by_claim[:room]}
        players = tuple(seat.player for seat in self.seats if id(seat) in drawn)
        return Scene(self.options, self.shoe, players, self.dealer)

    def beats(self, most: int, before: "TableView") -> list["TableView"]:
        """The dealer's draw in up to `most` steps, from the turned hole card to just short of the result.

        `before` is the view that this one follows. It has the shoe that the dealer is drawing from.
        """
        counts = list(range(2, len(self.dealer)))
        if len(counts) > most:
            counts = [2, *counts[len(counts) - most + 1 :]]
        seats = tuple(
            replace(seat, player=replace(seat.player, hands=tuple(map(_unsettled, seat.player.hands))))
            for seat in self.seats
        )
        beats = [
            replace(self, seats=seats, dealer=self.dealer[:count], dealer_drawing=True) for count in counts
        ]
        return [replace(beat, shoe=_shoe_during(beat, before)) for beat in beats]


def _shoe_during(beat: TableView, before: TableView) -> ShoeGauge:
    shoe = before.shoe
    counted = 0 if before.ticket.stage is Stage.BETS else _cards_out(before)
    return replace(shoe, dealt=min(shoe.dealt - counted + _cards_out(beat), shoe.size), shuffled=False)


def _cards_out(view: TableView) -> int:
    return max(2, len(view.dealer)) + sum(len(hand.cards) for s in view.seats for hand in s.player.hands)


def _unsettled(hand: Hand) -> Hand:
    return hand._replace(outcome=None, net=0) if hand.outcome in _DEALERS_DOING else hand
