"""What checking a round shows, and what it does not, in plain words."""

from bot.fairness.draw import is_phrase
from bot.fairness.receipt import Receipt
from bot.fairness.verify import Chains, VerificationError, verify
from bot.view import text
from bot.view.text import Page

_LIMITS = (
    "**What it does not show**\n"
    "Whoever hosts this bot can read a secret before the round ends, and so could know the cards. "
    "It says nothing about who should have won: long losing runs happen with honest cards."
)


def verdict_page(receipt: Receipt, before: Receipt | None) -> Page:
    chains, each = Chains(), receipt
    try:
        verify(receipt)  # first, so that a fault in the round before cannot hide one in this
        for each in filter(None, (before, receipt)):
            chains.add(each)
    except VerificationError as error:
        return _failure(receipt, each, error)
    phrases = sum(map(is_phrase, receipt.nonces))
    shown = [
        "The secret matches the commitment, and gives exactly the cards that were dealt, in order. "
        "No move or stake could change which card came next."
        if receipt.script.cards
        else "The secret matches the commitment. No card was dealt.",
        "The round was voided, and its stakes returned."
        if receipt.voided
        else "The moves and payouts follow the table's rules.",
        *["The shoe follows from the round before."] * chains.followed(),
        *[f"{text.plural(phrases, 'player')} mixed a phrase into the deal."] * bool(phrases),
    ]
    limits = _LIMITS
    if receipt.announced:
        shown.append(
            f"If the commitment below is the one that you saw for round {receipt.round} before you bet, "
            "the secret was chosen before your bet."
        )
    else:
        limits += (
            " This round was dealt straight from `/blackjack bet`, so no commitment was shown "
            "beforehand. Bet with the table's buttons to see one first."
        )
    body = "\n".join(["**What it shows**", *(f"- {line}" for line in shown), "", limits, ""])
    return Page(
        f"✅ Round {receipt.round} verifies",
        f"{body}\nCommitment `{receipt.commitment}`\nSecret `{receipt.secret.hex()}`",
        "Do not take my word for it: run cutcard verify on the attached receipt, on your own computer.",
    )


def _failure(asked: Receipt, false: Receipt, error: VerificationError) -> Page:
    aside = f"Round {asked.round} holds by itself, but the round before it does not. " * (false is not asked)
    return Page(
        f"❌ Round {false.round} does not verify",
        f"{aside}In round {false.round}, {text.escape(str(error))}. Show this to whoever hosts this bot.",
    )
