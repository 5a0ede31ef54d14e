"""What one command does to a table, gathered up to be stored in one transaction."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from bot.accounts import Account, Pot
from bot.fairness.receipt import Receipt
from bot.fairness.seal import Seal
from bot.notices import Notice
from bot.rules.cards import Card, Draw
from bot.rules.chips import Chips
from bot.rules.options import Options
from bot.table.friendly import Friendly
from bot.table.state import Deal, Table

Drawer: TypeAlias = Callable[[Seal, Sequence[str], Sequence[Card]], Draw]
"""From a seal, the seats' nonces and the cards drawn so far, to the rest of the round's cards."""


class Timers(NamedTuple):
    bet_seconds: int
    turn_seconds: int
    offer_seconds: int
    idle_seconds: int


class TournamentProgress(NamedTuple):
    """How far a tournament's table has come."""

    name: str
    rounds: int
    played: int


class Conditions(NamedTuple):
    """What the server sets for a table at this moment."""

    options: Options
    """They apply from the next commitment."""
    timers: Timers
    hints: bool
    pictures: bool
    season_ending: bool
    mention_turns: bool = False
    solo: bool = False
    tournament: TournamentProgress | None = None
    friendly: Friendly | None = None

    @property
    def fixed_seats(self) -> bool:
        """At a live tournament the entrants keep their seats, there or not, and nobody else gets one."""
        return self.tournament is not None and not self.solo


class Movement(NamedTuple):
    account: int
    source: Pot
    target: Pot
    amount: Chips
    reason: str


class Departure(NamedTuple):
    net: Chips
    """Of the sitting so far."""
    in_play: Chips
    since_round: int


@dataclass
class Change:
    table: Table
    conditions: Conditions
    drawer: Drawer
    next_secret: bytes = field(repr=False)
    now: int
    accounts: Mapping[int, Account] = field(repr=False)
    locale: str = "en-US"
    """That of the member whose command it is."""
    movements: list[Movement] = field(default_factory=list)
    receipt: Receipt | None = field(default=None, repr=False)
    finished: Deal | None = field(default=None, repr=False)
    departure: Departure | None = None
    notice: Notice | None = None
    """For the member whose command did something other than they asked."""
    _gains: dict[tuple[int, Pot], Chips] = field(default_factory=lambda: defaultdict(int), repr=False)

    def stake(self, account: int, amount: Chips, reason: str) -> None:
        self._move(account, Pot.WALLET, Pot.STAKE, amount, reason)

    def hand_back(self, account: int, amount: Chips) -> None:
        self._move(account, Pot.STAKE, Pot.WALLET, amount, "returned")

    def settle(self, account: int, stake: Chips, net: Chips, *, side_bet: bool = False) -> None:
        lost = max(-net, 0)
        self._move(account, Pot.STAKE, Pot.HOUSE, lost, "side bet lost" if side_bet else "lost")
        self.hand_back(account, stake - lost)
        self._move(account, Pot.HOUSE, Pot.WALLET, max(net, 0), "side bet won" if side_bet else "won")

    def balance_after(self, account: Account) -> Chips:
        """The account's wallet, with the movements so far."""
        return account.balance + self._gains[account.id, Pot.WALLET]

    def after(self, account: Account) -> Account:
        staked = account.staked + self._gains[account.id, Pot.STAKE]
        return account._replace(balance=self.balance_after(account), staked=staked)

    def _move(self, account: int, source: Pot, target: Pot, amount: Chips, reason: str) -> None:
        if amount:
            self.movements.append(Movement(account, source, target, amount, reason))
            self._gains[account, source] -= amount
            self._gains[account, target] += amount
