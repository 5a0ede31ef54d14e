"""What checking a round shows, and what it does not, in plain words."""

from bot.fairness.receipt import Receipt
from bot.fairness.verify import Chains, VerificationError
from bot.view import text
from bot.view.text import Page

_LIMITS = (
    "**What it does not show**\n"
    "Whoever hosts this bot can read a secret before the round ends, and so could know the cards. "
    "It says nothing about who should have won: long losing runs happen with honest cards."
)


def verdict_page(receipt: Receipt, before: Receipt | None) -> Page:
    chains = Chains()
    try:
        for each in filter(None, (before, receipt)):
            chains.add(each)
    except VerificationError as error:
        which = "its receipt" if each is receipt else "the round before it"
        return Page(
            f"❌ Round {receipt.round} does not verify",
            f"In {which}, {text.escape(str(error))}. Show the attached file to whoever hosts this bot.",
        )
    shown = [
        "The secret matches the commitment, and gives exactly the cards that were dealt, in order. "
        "No move or stake could change which card came next.",
        "The round was voided, and its stakes returned."
        if receipt.voided
        else "The moves and payouts follow the table's rules.",
        *["The shoe follows from the round before."] * chains.followed(),
    ]
    limits = _LIMITS
    if receipt.announced:
        shown.append(
            "The table showed that commitment before the bets, so the secret was chosen before them."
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
