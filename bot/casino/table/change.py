"""What one order does to a table, gathered up to be stored in one transaction."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.casino.house import House
from bot.casino.table.state import Deal, Table
from bot.fairness.receipt import Receipt
from bot.rules.chips import Chips
from bot.rules.options import Options
from bot.storage.accounts import Account
from bot.storage.ledger import Pot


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


@dataclass
class Change:
    table: Table
    house: House
    next_options: Options
    next_secret: bytes = field(repr=False)
    now: int
    accounts: Mapping[int, Account] = field(repr=False)
    movements: list[Movement] = field(default_factory=list)
    receipt: Receipt | None = field(default=None, repr=False)
    finished: Deal | None = field(default=None, repr=False)
    departure: Departure | None = None

    def stake(self, account: int, amount: Chips, reason: str) -> None:
        self._move(account, Pot.WALLET, Pot.STAKE, amount, reason)

    def hand_back(self, account: int, amount: Chips) -> None:
        self._move(account, Pot.STAKE, Pot.WALLET, amount, "returned")

    def settle(self, account: int, stake: Chips, net: Chips) -> None:
        lost = max(-net, 0)
        self._move(account, Pot.STAKE, Pot.HOUSE, lost, "lost")
        self.hand_back(account, stake - lost)
        self._move(account, Pot.HOUSE, Pot.WALLET, max(net, 0), "won")

    def _move(self, account: int, source: Pot, target: Pot, amount: Chips, reason: str) -> None:
        if amount:
            self.movements.append(Movement(account, source, target, amount, reason))
