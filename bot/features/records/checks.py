"""Checking a finished round. It may run in a worker, so its result pickles."""

from contextlib import suppress
from typing import NamedTuple

from bot.fairness.receipt import Receipt
from bot.fairness.verify import Chains, VerificationError, verify
from bot.features.records.history import FinishedRound
from bot.notices import Notice
from bot.rules.script import replay
from bot.rules.state import Round


class Check(NamedTuple):
    round: FinishedRound
    receipt: Receipt
    before: Receipt | None
    """That of the table's round before, if it is still kept."""
    final: Round | None
    """None for a void round, or a false receipt, that does not play to an end."""
    fault: tuple[int, Notice] | None
    """The number of the round that fails, and why."""


def check(found: FinishedRound) -> Check:
    receipt = Receipt.from_json(found.receipt)
    before = Receipt.from_json(found.receipt_before) if found.receipt_before else None
    if before and before.table != receipt.table:  # another table, and so another shoe
        before = None
    final = None
    with suppress(ValueError):
        final = replay(receipt.script).final
    chains, each = Chains(), receipt
    try:
        verify(receipt)  # first, so that a fault in the round before cannot hide one in this
        for each in (before, receipt) if before else ():
            chains.add(each)
    except VerificationError as error:
        return Check(found, receipt, before, final, (each.round, error.notice))
    return Check(found, receipt, before, final, None)
