"""The checks: one receipt by itself, and each round's shoe against the round before."""

import hashlib
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from bot.fairness.draw import drawer
from bot.fairness.receipt import Receipt
from bot.notices import RefusedError
from bot.rules.chips import Chips, format_chips
from bot.rules.legality import Refusal
from bot.rules.shoe import Shoe
from bot.rules.state import Phase, Round
from bot.rules.step import deal, step

FAULTS = {
    "verify_commitment": "the secret, table, round, rules and shoe do not give the commitment",
    "verify_card": "card {position} is {card}, but the secret and the nonces give {due}",
    "verify_move": "move {position} ({move}) is not allowed at that moment",
    "verify_cards_drawn": "the moves draw {drawn} cards, but the receipt lists {listed}",
    "verify_voided_but_over": "it is marked as voided, but its moves finish the round",
    "verify_not_over": "the moves stop before the round is over",
    "verify_net": "the net should be {due}, but the receipt has {listed}",
    "verify_two_receipts": "there is another, different receipt for the same round",
    "verify_shoe_before": "its shoe does not follow from round {round}",
    "verify_shoe_after": "the shoe of round {round} does not follow from it",
}
"""The code of each way in which a receipt can be false, and its English for the command line."""


class VerificationError(RefusedError):
    """A receipt does not hold. The message says why in English, and `notice` as a code with values."""

    def __str__(self) -> str:
        code, values = self.notice
        if code == "verify_net":
            values = {name: _amounts(net) for name, net in values.items()}
        return FAULTS[code].format_map(values)


def verify(receipt: Receipt) -> None:
    """Check the commitment, every card, and that the moves lead to exactly those cards and nets."""
    if receipt.seal.commitment != receipt.commitment:
        raise VerificationError("verify_commitment")
    _check_cards(receipt)
    net: tuple[Chips, ...] = ()
    if receipt.script.bets:
        state = _play(receipt)
        if state.phase is Phase.OVER and receipt.voided:
            raise VerificationError("verify_voided_but_over")
        if state.phase is not Phase.OVER and not receipt.voided:
            raise VerificationError("verify_not_over")
        if not receipt.voided:
            net = tuple(state.net(seat) for seat in state.seats)
    if net != receipt.net:
        raise VerificationError("verify_net", due=net, listed=receipt.net)


def _check_cards(receipt: Receipt) -> None:
    draw = drawer(receipt.seal, receipt.nonces)
    for position, card in enumerate(receipt.script.cards, 1):
        if (due := draw()) != card:
            raise VerificationError("verify_card", position=position, card=card, due=due)


def _play(receipt: Receipt) -> Round:
    script = receipt.script
    draw = drawer(receipt.seal, receipt.nonces)
    state = deal(script.options, script.bets, draw, script.side_bets).state
    for position, command in enumerate(script.moves, 1):
        result = step(state, command, draw)
        if isinstance(result, Refusal):
            raise VerificationError("verify_move", position=position, move=str(command))
        state = result.state
    if state.drawn != script.cards:
        raise VerificationError("verify_cards_drawn", drawn=len(state.drawn), listed=len(script.cards))
    return state


def _amounts(net: Iterable[Chips]) -> str:
    return " and ".join(format_chips(amount, signed=True) for amount in net)[:200] or "none"


class Gap(NamedTuple):
    """Rounds of a table, `first` to `last`, that have no receipt although a round on each side has."""

    table: str
    first: int
    last: int


class _Link(NamedTuple):
    digest: bytes
    shoe: Shoe
    next_shoe: Shoe


class Chains:
    """Verifies receipts of any tables, in any order, and that the shoes of consecutive rounds follow."""

    def __init__(self) -> None:
        self._tables: dict[str, dict[int, _Link]] = {}

    def add(self, receipt: Receipt) -> bool:
        """Verify a receipt, alone and against its neighbours so far. False if it was added before."""
        verify(receipt)
        link = _link(receipt)
        number = receipt.round
        links = self._tables.setdefault(receipt.table, {})
        if number in links:
            if links[number] != link:
                raise VerificationError("verify_two_receipts")
            return False
        if number - 1 in links and not _follows(links[number - 1], link):
            raise VerificationError("verify_shoe_before", round=number - 1)
        if number + 1 in links and not _follows(link, links[number + 1]):
            raise VerificationError("verify_shoe_after", round=number + 1)
        links[number] = link
        return True

    @property
    def tables(self) -> int:
        return len(self._tables)

    def followed(self) -> int:
        """How many rounds' shoes were checked against the round before."""
        return sum(number - 1 in links for links in self._tables.values() for number in links)

    def gaps(self) -> list[Gap]:
        return [
            Gap(table, earlier + 1, later - 1)
            for table, links in self._tables.items()
            for earlier, later in pairwise(sorted(links))
            if later > earlier + 1
        ]


def _link(receipt: Receipt) -> _Link:
    shoe, script = receipt.shoe, receipt.script
    if receipt.voided:
        next_shoe = Shoe.fresh(shoe.decks)
    else:
        next_shoe = shoe.for_next_round(script.cards, script.options.penetration)
    return _Link(hashlib.sha256(receipt.to_json().encode()).digest(), shoe, next_shoe)


def _follows(earlier: _Link, later: _Link) -> bool:
    decks = later.shoe.decks
    return later.shoe == (earlier.next_shoe if decks == earlier.shoe.decks else Shoe.fresh(decks))
