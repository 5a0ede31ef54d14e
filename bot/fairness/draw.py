"""The specified draw: from a secret and the seats' nonces to the cards.

Published receipts depend on every byte hashed here: see docs/verifiable-deal.md.
"""

import hashlib
import hmac
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from bot.fairness.seal import ALGORITHM, Seal, pack
from bot.rules.cards import DECK, Card, Draw

_SAMPLES = 1 << 16


def phrase_nonce(phrase: str) -> str:
    # JSON can carry half of a surrogate pair, and a bet must not fail on one.
    return hashlib.sha256(phrase.encode(errors="surrogatepass")).hexdigest()


def is_phrase(nonce: str) -> bool:
    """Whether a nonce is a phrase's hash. The other kind, an interaction id, has 20 digits at most."""
    return len(nonce) == 64


def drawer(seal: Seal, nonces: Sequence[str], drawn: Sequence[Card] = ()) -> Draw:
    """The round's cards, going on from those already `drawn`. `nonces` are in seat order."""
    key = hmac.digest(seal.secret, pack(ALGORITHM, seal.table, str(seal.round), *nonces), "sha256")
    cards = list(drawn)

    def draw() -> Card:
        ends = list(accumulate(seal.shoe.after(cards).left))
        card = DECK[bisect_right(ends, _pick(key, len(cards), ends[-1]))]
        cards.append(card)
        return card

    return draw


def _pick(key: bytes, position: int, cards_left: int) -> int:
    """A uniform number below `cards_left`."""
    # Samples past the last whole multiple would favour the low cards.
    limit = _SAMPLES - _SAMPLES % cards_left
    attempt = 0
    while True:
        counter = position.to_bytes(4, "big") + attempt.to_bytes(4, "big")
        sample = int.from_bytes(hmac.digest(key, counter, "sha256")[:2], "big")
        if sample < limit:
            return sample % cards_left
        attempt += 1
