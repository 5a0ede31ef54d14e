"""What a table fixes before the bets, and its commitment to it.

Published receipts depend on every byte hashed here: see docs/verifiable-deal.md.
"""

import hashlib
from functools import lru_cache
from typing import Any, NamedTuple

from bot.rules.options import NAMES, Options
from bot.rules.shoe import Shoe

ALGORITHM = "cutcard-deal-1"
SECRET_BYTES = 32


class Seal(NamedTuple):
    table: str
    round: int
    options: Options
    shoe: Shoe
    secret: bytes
    committed: tuple[str, ...] = NAMES
    """The options that the commitment covers. A table from an older release lacks those that came later."""

    @property
    def rules(self) -> dict[str, Any]:
        rules = {name: getattr(self.options, name) for name in self.committed}
        # 0 and 0.0 are one penetration, and the specification spells it with no spare zero.
        return rules if self.options.penetration else {**rules, "penetration": 0}

    @property
    @lru_cache(maxsize=1024)  # noqa: B019, as every frame of a round shows it
    def commitment(self) -> str:
        options = ",".join(f"{name}={str(value).lower()}" for name, value in sorted(self.rules.items()))
        fields = pack(ALGORITHM, self.table, str(self.round), options, shoe_text(self.shoe), self.secret)
        return hashlib.sha256(fields).hexdigest()

    def __repr__(self) -> str:
        return f"Seal(table={self.table!r}, round={self.round}, commitment={self.commitment!r})"


@lru_cache(maxsize=1024)  # every move stores it
def shoe_text(shoe: Shoe) -> str:
    """One digit for each card of `DECK`: how many are left."""
    return "".join(map(str, shoe.left))


def pack(*fields: str | bytes) -> bytes:
    """Each field after its length, so that no two lists of fields give the same bytes."""
    encoded = [field.encode() if isinstance(field, str) else field for field in fields]
    return b"".join([len(field).to_bytes(4, "big") + field for field in encoded])
