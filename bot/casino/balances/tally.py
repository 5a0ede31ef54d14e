"""The rules that every format shares: one amount a member, and a note of whatever is not taken as written."""

from decimal import ROUND_HALF_UP, Decimal

from bot.casino.balances.ids import SAVE_AS_TEXT, looks_rounded, read_id, rounded_id
from bot.casino.balances.model import BalanceFile, BalanceFileError
from bot.casino.balances.names import tidy
from bot.casino.balances.notes import Minor, Withheld, weightiest_first
from bot.rules.chips import CHIP, MAX_CHIPS, Chips, format_chips

_MOST = Decimal(MAX_CHIPS // CHIP)
_HUNDREDTH = Decimal("0.01")


class Tally:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self._wealth: dict[int, Chips] = {}
        self._names: dict[int, str] = {}
        self._seen: dict[int, tuple[str, Decimal | None]] = {}
        self._suspect_ids: list[tuple[str, str]] = []
        self._entries = 0

    def add(self, where: str, id_text: str, amount: Decimal | None, name: str = "") -> None:
        """Take one entry. Its amount is in whole chips, or None if the file gives none."""
        member = read_id(id_text, where)
        self._entries += 1
        if looks_rounded(id_text):
            self._suspect_ids.append((id_text, where))
        if amount is not None and amount.is_nan():
            amount = None
        if member in self._seen:
            self._repeat(where, id_text, member, amount)
            return
        self._seen[member] = where, amount
        if amount is None or amount.is_infinite() or amount < 0:
            fault = "missing or not a number" if amount is None else "negative" if amount < 0 else "infinite"
            self.notes.append(Withheld(f"{where}: skipped member {member}, whose amount is {fault}."))
            return
        self._wealth[member] = self._chips(where, member, amount)
        if name := tidy(name):
            self._names[member] = name

    def finish(self, format_name: str, fingerprint: str) -> BalanceFile:
        self._judge_ids()
        notes = weightiest_first(self.notes)
        if not self._wealth:
            raise BalanceFileError(" ".join(["The file has no member to import.", *notes[:3]]))
        return BalanceFile(format_name, self._wealth, self._names, notes, fingerprint)

    def _repeat(self, where: str, id_text: str, member: int, amount: Decimal | None) -> None:
        first, earlier = self._seen[member]
        if amount == earlier:
            self.notes.append(Minor(f"{where}: skipped a repeat of member {member} ({first.lower()})."))
        elif looks_rounded(id_text):
            raise rounded_id(id_text, where)
        else:
            raise BalanceFileError(
                f"{where}: member {member} appears twice with different amounts (also {first.lower()}). "
                "Keep the right one."
            )

    def _chips(self, where: str, member: int, amount: Decimal) -> Chips:
        if amount > _MOST:
            self.notes.append(
                Withheld(f"{where}: capped member {member} at the limit, {format_chips(MAX_CHIPS)}.")
            )
            return MAX_CHIPS
        rounded = amount.quantize(_HUNDREDTH, ROUND_HALF_UP)
        chips = int(rounded * CHIP)
        if rounded != amount:
            self.notes.append(
                Minor(f"{where}: rounded member {member} to two decimals, {format_chips(chips)}.")
            )
        return chips

    def _judge_ids(self) -> None:
        """One id that ends in zeros proves nothing, so go by their share of the file."""
        suspects = len(self._suspect_ids)
        if suspects > 1 and suspects * 2 > self._entries:
            raise rounded_id(*self._suspect_ids[0])
        if suspects * 20 > self._entries:
            self.notes += (
                f"{where}: the id {text} ends in zeros, so it may have been rounded. {SAVE_AS_TEXT}"
                for text, where in self._suspect_ids
            )
