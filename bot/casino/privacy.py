"""A member's rights over their data, and what becomes of a server's when the bot is removed."""

import json
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from bot.casino.casino import Casino
from bot.casino.clock import DAY
from bot.casino.errors import RefusedError
from bot.casino.grader import read_mistakes
from bot.casino.table import orders
from bot.rules.chips import as_number
from bot.storage import accounts, erasure, ledger, rounds, servers, standings, tables, totals
from bot.storage.accounts import Account
from bot.storage.database import Connection

TOMBSTONE_DAYS = 30
_EVERYTHING = 2**62


async def export(casino: Casino, member_id: int) -> dict[str, Any]:
    """All that is kept about them, in every server."""

    async def work(db: Connection) -> dict[str, Any]:
        made = await servers.changes_by(db, member_id)
        return {
            "user_id": str(member_id),
            "servers": [await _in_server(db, account) for account in await accounts.of_member(db, member_id)],
            "changes_made_as_admin": [
                {"server_id": str(server), "at": at, "summary": what} for server, at, what in made
            ],
        }

    return await casino.db.read(work)


async def delete(casino: Casino, member_id: int) -> None:
    """In every server. Their seats are freed first; a hand in play stands, and settles under no name."""
    theirs = await casino.db.read(accounts.of_member, member_id)
    showing = [
        (loop, account.id)
        for account in theirs
        for loop in casino.floor.in_server(account.server_id)
        if account.id in loop.table.accounts
    ]
    for loop, account_id in showing:
        with suppress(RefusedError):  # only their last result is there
            await loop.submit(orders.Unseat(account_id))
    await casino.db.write(erasure.erase_member, member_id, casino.clock.seconds() + TOMBSTONE_DAYS * DAY)
    await casino.db.scrub()
    for loop, _ in showing:
        loop.reload()


async def on_removed(casino: Casino, server_id: int) -> None:
    """Its tables wind up now. Housekeeping erases the rest, unless the bot is back in time."""
    for loop in casino.floor.in_server(server_id):
        loop.tell(orders.Close("Cutcard was removed from this server."))
    await casino.db.write(servers.mark_removed, server_id, casino.clock.seconds())


async def on_added(casino: Casino, server_id: int) -> None:
    await casino.houses.write(server_id, lambda db: servers.mark_removed(db, server_id, None))


async def reconcile(casino: Casino, present: Collection[int]) -> None:
    """Catch up with removals and returns that happened while the bot was off."""
    for server_id, removed_at in (await casino.db.read(servers.removals, casino.setup.shards)).items():
        if removed_at is None and server_id not in present:
            await on_removed(casino, server_id)
        elif removed_at is not None and server_id in present:
            await on_added(casino, server_id)


async def _in_server(db: Connection, account: Account) -> dict[str, Any]:
    record = await totals.all_time(db, account.id)
    return {
        "server_id": str(account.server_id),
        "name": account.name,
        "username": account.username,
        "balance": as_number(account.balance),
        "staked": as_number(account.staked),
        "next_daily_at": account.next_daily_at,
        "next_top_up_at": account.next_top_up_at,
        "break_until": account.break_until,
        "last_payment_day": account.paid_on,
        "paid_that_day": as_number(account.paid),
        "clicks": [{"at": at, "command": what} for at, what in await tables.journal_of(db, account.id)],
        "totals": record
        and _in_chips(
            {**record.tally._asdict(), "biggest_win": record.biggest_win, "best_streak": record.best_streak}
            | record.marks._asdict()
        ),
        "habits": [
            _in_chips(habit._asdict()) for habit in await totals.costliest_habits(db, account.id, _EVERYTHING)
        ],
        "seasons": {
            season: as_number(wealth) for season, wealth in await standings.seasons_of(db, account.id)
        },
        "ledger": [
            {
                "at": entry.at,
                "amount": as_number(entry.moved),
                "wallet_change": as_number(entry.amount),
                "reason": entry.reason,
            }
            for entry in await ledger.entries(db, account.id, _EVERYTHING)
        ],
        "rounds": [
            {
                "at": played.at,
                "seat": played.seat,
                "net": as_number(played.net),
                "mistakes": [_in_chips(mistake._asdict()) for mistake in read_mistakes(played.mistakes)],
                "receipt": json.loads(played.receipt),
            }
            for played in await rounds.played(db, account.id, _EVERYTHING)
        ],
    }


def _in_chips(fields: dict[str, Any]) -> dict[str, Any]:
    amounts = {"staked", "net", "biggest_win", "edge_cost", "mistake_cost", "cost"}
    return {name: as_number(value) if name in amounts else value for name, value in fields.items()}
