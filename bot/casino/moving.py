"""Moving a server's balances in from a file, and out to one."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.casino.balances.model import BalanceFile
from bot.casino.balances.notes import Emptied, weightiest_first
from bot.casino.clock import MINUTE, Alarm, Clock
from bot.rules.chips import Chips, format_chips
from bot.storage import accounts, resetting, servers
from bot.storage.accounts import Account, Member
from bot.storage.database import Connection


class Preview(NamedTuple):
    members: int
    total: Chips
    replaced: int
    """How many of them have an account here already."""
    notes: tuple[str, ...]
    already_imported: bool


class Previews:
    """Files that have been read, and wait in memory for an admin to confirm them. One a server."""

    _MOST = 8

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._waiting: dict[int, tuple[int, BalanceFile]] = {}

    def hold(self, server_id: int, key: int, file: BalanceFile) -> None:
        self._waiting[server_id] = (key, file)
        if len(self._waiting) > self._MOST:
            del self._waiting[next(iter(self._waiting))]
        Alarm(self._clock).set(15 * MINUTE, lambda: self.take(server_id, key))

    def take(self, server_id: int, key: int) -> BalanceFile | None:
        held = self._waiting.get(server_id)
        return self._waiting.pop(server_id)[1] if held and held[0] == key else None


def preview_of(file: BalanceFile, existing: Sequence[Account] = (), *, imported: bool = False) -> Preview:
    known = [account for account in existing if account.member_id in file.wealth]
    emptied = [
        Emptied(
            f"Member {account.member_id} has {format_chips(account.staked)} in play, more than in the file: "
            "their wallet becomes 0 and the stake stays."
        )
        for account in known
        if account.staked > file.wealth[account.member_id or 0]
    ]
    notes = weightiest_first([*file.notes, *emptied])
    return Preview(len(file.wealth), sum(file.wealth.values()), len(known), notes, imported)


async def preview(db: Connection, server_id: int, file: BalanceFile) -> Preview:
    imported = await servers.has_change(db, server_id, _key(file))
    return preview_of(file, await accounts.of_server(db, server_id), imported=imported)


async def bring_in(db: Connection, server_id: int, file: BalanceFile, admin: Member | None, now: int) -> None:
    """Set each member's wealth, stakes counted. Raises AlreadyDoneError for a file imported before."""
    await servers.ensure(db, server_id)
    summary = (
        f"imported {len(file.wealth):,} balances, {format_chips(sum(file.wealth.values()))} chips in all"
    )
    change_id = await servers.record_change(
        db, server_id, key=_key(file), admin=admin and (admin.id, admin.name), summary=summary, now=now
    )
    await resetting.set_wealth(db, server_id, file.wealth, file.names, change_id, now)


async def wealth_of_all(db: Connection, server_id: int) -> list[tuple[int, Chips, str]]:
    """The rows of an export, richest first."""
    everyone = sorted(await accounts.of_server(db, server_id), key=lambda account: -account.wealth)
    return [(account.member_id or 0, account.wealth, account.name) for account in everyone]


def _key(file: BalanceFile) -> str:
    return f"import:{file.fingerprint}"
