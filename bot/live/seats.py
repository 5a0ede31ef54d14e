"""Where each member sits: to limit their tables, and to find those that show their wallet.

A tournament's tables are left out. They have no limit, and show stacks in place of wallets.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.accounts import Member
from bot.db.database import Report
from bot.live.transactions import LoadedTable
from bot.notices import RefusedError

MOST_TABLES = 5
"""For one member in one server."""


class Place(NamedTuple):
    """One of a member's tables: a channel's shared one, their own there, or a friendly one."""

    channel_id: int
    solo: bool
    friendly: int = 0


class Seats:
    def __init__(self) -> None:
        self._seated: dict[int, dict[int, int | None]] = {}
        """By table and account, the member's id, or None if the seat does not count towards the limit."""
        self._wallet_listeners: dict[int, dict[int, Callable[[], None]]] = {}
        """By account and table."""
        self._places: dict[tuple[int, int], list[Place]] = {}
        """By server and member, their seats and reservations."""

    def update(self, loaded: LoadedTable, on_wallet_changed: Callable[[], None]) -> None:
        stored, table = loaded.stored, loaded.table
        seats = () if stored.tournament_id or table.closed else table.seats
        held = self._seated.pop(stored.key, {})
        if only := loaded.patched_by:  # the rest of the crowd is as it was
            seat = table.seat_of(only) if seats else None
            seats, before = (seat,) if seat else (), {only: held.pop(only)} if only in held else {}
        else:
            held, before = {}, held
        seated = {s.account: None if s.leaving else loaded.accounts[s.account].member_id for s in seats}
        held |= seated
        if held:
            self._seated[stored.key] = held
        if seated == before:
            return
        place = Place(stored.channel_id, stored.owner_id is not None, stored.friendly)
        for account, member_id in before.items():
            del self._wallet_listeners[account][stored.key]
            if not self._wallet_listeners[account]:
                del self._wallet_listeners[account]
            if member_id:
                self._release(stored.server_id, member_id, place)
        for account, member_id in seated.items():
            self._wallet_listeners.setdefault(account, {})[stored.key] = on_wallet_changed
            if member_id:
                self._places.setdefault((stored.server_id, member_id), []).append(place)

    def on_committed(self, report: Report) -> None:
        for account in report.accounts:
            for key, on_wallet_changed in self._wallet_listeners.get(account, {}).items():
                if key != report.table_key:
                    on_wallet_changed()

    def check_limit(self, member: Member, place: Place) -> None:
        held = set(self._places.get((member.server_id, member.id), ()))
        if place not in held and len(held) >= MOST_TABLES:
            channels = sorted({each.channel_id for each in held})
            raise RefusedError("too_many_tables", most=MOST_TABLES, channels=channels)

    @contextmanager
    def reserving(self, member: Member, place: Place) -> Iterator[None]:
        """Count a seat while it is being taken, so that simultaneous commands cannot pass the limit."""
        self.check_limit(member, place)
        self._places.setdefault((member.server_id, member.id), []).append(place)
        try:
            yield
        finally:
            self._release(member.server_id, member.id, place)

    def _release(self, server_id: int, member_id: int, place: Place) -> None:
        self._places[server_id, member_id].remove(place)
        if not self._places[server_id, member_id]:
            del self._places[server_id, member_id]
