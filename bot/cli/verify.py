"""`cutcard verify`: check receipts, with no database."""

from collections import Counter
from typing import Annotated

import typer

from bot.cli._lines import Line, describe, read_objects
from bot.cli._output import CHECK_FAILED, fail
from bot.fairness.receipt import Receipt
from bot.fairness.verify import Chains, Gap, VerificationError
from bot.view.text import plural

_GAPS_SHOWN = 10


def verify(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Each has a receipt, or JSON Lines of them; - is standard input."
        ),
    ],
) -> None:
    """Check receipts: each commitment, card and payout, and that each shoe follows from the last."""
    chains = Chains()
    counts: Counter[str] = Counter()
    for file in dict.fromkeys(files):  # standard input can be read only once
        line = None
        for line in read_objects(file):
            where = f"line {line.number} of {describe(file)}"
            receipt = _read(line, where)
            try:
                new = chains.add(receipt)
            except VerificationError as error:
                fail(
                    f"Round {receipt.round} at table {receipt.table} ({where}) fails: {error}.", CHECK_FAILED
                )
            if new:
                counts.update(rounds=1, voided=receipt.voided, unannounced=not receipt.announced)
            else:
                counts.update(repeats=1)
        if line is None:
            fail(f"There are no receipts in {describe(file)}.")
    typer.echo(_summary(counts, chains))


def _read(line: Line, where: str) -> Receipt:
    try:
        fields = line.fields()
    except ValueError as error:
        fail(f"Cannot read {where}: {error}.")
    try:
        return Receipt.from_fields(fields)
    except ValueError as error:
        fail(f"The receipt on {where} fails: {error}.", CHECK_FAILED)


def _summary(counts: Counter[str], chains: Chains) -> str:
    lines = [
        f"Verified {plural(counts['rounds'], 'round')} at {plural(chains.tables, 'table')}: "
        "every commitment, card, move and payout holds."
    ]
    if followed := chains.followed():
        lines.append(f"The shoe follows from the round before in {plural(followed, 'round')}.")
    gaps = chains.gaps()
    lines += map(_gap_note, gaps[:_GAPS_SHOWN])
    notes = (
        (len(gaps[_GAPS_SHOWN:]), "more gap", "not listed."),
        (counts["voided"], "round", "voided, with no result."),
        (counts["unannounced"], "round", "dealt with no commitment on show before the bets."),
        (counts["repeats"], "repeated receipt", "skipped."),
    )
    lines += (f"{plural(count, noun)} {rest}" for count, noun, rest in notes if count)
    return "\n".join(lines)


def _gap_note(gap: Gap) -> str:
    rounds = f"round {gap.first}" if gap.first == gap.last else f"rounds {gap.first} to {gap.last}"
    return (
        f"Gap at table {gap.table}: no receipt for {rounds}, so a new chain starts at round {gap.last + 1}."
    )
