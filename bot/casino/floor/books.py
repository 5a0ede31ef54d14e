"""A table's transactions: each stores the snapshot, the order and the chips together, or nothing."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.casino.house import House
from bot.casino.table import orders, snapshot
from bot.casino.table.change import Change, Movement
from bot.casino.table.state import Deal, Table
from bot.rules.hand import Outcome
from bot.rules.shoe import Shoe
from bot.storage import accounts, ledger, rounds, tables, totals
from bot.storage.accounts import Account
from bot.storage.database import Connection
from bot.storage.ledger import Pot, Transfer
from bot.storage.tables import JournalEntry, StoredTable


class Kept(NamedTuple):
    """A table as the database has it."""

    stored: StoredTable
    table: Table
    accounts: Mapping[int, Account]


async def read(db: Connection, stored: StoredTable) -> Kept:
    """Raises SnapshotError."""
    table = snapshot.decode(stored.snapshot or "")
    known = await accounts.by_id(db, table.accounts)
    if known.keys() != table.accounts or not table.stakes.keys() <= known.keys():
        raise snapshot.SnapshotError("it seats an account that does not exist")
    return Kept(stored._replace(snapshot=""), table, known)


async def open_table(
    db: Connection, place: StoredTable, house: House, table_id: str, secret: bytes
) -> tuple[Kept, bool]:
    """The channel's table, and whether it is new. One may be there already if a commit was in doubt."""
    before = await tables.load(db, place.channel_id) or place
    if before.snapshot is not None:
        return await read(db, before), False
    options = house.options(place.channel_id, place.parent_id)
    table = Table(table_id, before.round, options, Shoe.fresh(options.decks), secret)
    return Kept(await _save(db, before._replace(message_id=None), table), table, {}), True


async def apply(
    db: Connection, kept: Kept, order: orders.Order, house: House, secret: bytes, now: int
) -> tuple[Kept, Change]:
    """Raises RefusedError, ShortOfChipsError, AlreadyDoneError or OvertakenError, and then stores nothing."""
    stored, known = kept.stored, dict(kept.accounts)
    click = order if isinstance(order, orders.Click) else None
    account = await accounts.ensure(db, click.member, house.welcome, now) if click else None
    if account:
        known[account.id] = account
    change = Change(kept.table, house, house.options(stored.channel_id, stored.parent_id), secret, now, known)
    orders.carry_out(change, order, account)

    stored = await _save(db, stored, change.table)
    events = json.dumps(change.movements, separators=(",", ":"))
    interaction_id, account_id = (click.interaction_id, account.id) if click and account else (None, None)
    summary = orders.summary(order)
    await tables.log(
        db, JournalEntry(interaction_id, stored.channel_id, stored.version, account_id, summary, events, now)
    )
    await _post(db, stored, kept.table.round, change.movements, now)
    if change.movements or not click:
        known = await accounts.by_id(db, change.table.accounts)
    if change.receipt:
        await _file_round(db, stored, change, known)
    return Kept(stored, change.table, {key: known[key] for key in change.table.accounts}), change


async def write_off(db: Connection, channel_id: int, now: int) -> None:
    """Close a table that cannot be played on, and return its stakes by the ledger alone."""
    before = await tables.load(db, channel_id)
    assert before is not None
    stored = before._replace(version=before.version + 1, round=before.round + 1, snapshot=None)
    await tables.save(db, stored)
    await tables.log(
        db, JournalEntry(None, channel_id, stored.version, None, "writeoff", before.snapshot or "", now)
    )
    stakes = await ledger.stakes_at(db, stored.server_id, channel_id)
    returned = [
        Movement(account, Pot.STAKE, Pot.WALLET, staked, "voided") for account, staked in stakes.items()
    ]
    await _post(db, stored, before.round, returned, now)


async def _save(db: Connection, before: StoredTable, table: Table) -> StoredTable:
    stored = before._replace(version=before.version + 1, round=table.round, snapshot="")
    await tables.save(db, stored._replace(snapshot=None if table.closed else snapshot.encode(table)))
    return stored


async def _post(
    db: Connection, stored: StoredTable, number: int, movements: Sequence[Movement], now: int
) -> None:
    channel_id = stored.channel_id
    transfers = [
        Transfer(f"{channel_id:x}:{stored.version:x}:{place}", *movement, channel_id=channel_id, round=number)
        for place, movement in enumerate(movements)
    ]
    await ledger.post(db, transfers, now)


async def _file_round(
    db: Connection, stored: StoredTable, change: Change, known: Mapping[int, Account]
) -> None:
    assert change.receipt is not None
    finished = change.finished
    to_grade, results, tallies = None, [], {}
    if finished:
        to_grade = json.dumps(
            {"counting": change.house.coach == "counting", "hinted": finished.hinted, "short": finished.short}
        )
        for seat, account_id in enumerate(finished.players, 1):
            if known[account_id].member_id is not None:  # an erased member gets no new history
                tallies[account_id] = _tally(finished, seat)
                results.append(
                    rounds.Result(account_id, seat, finished.state.net(seat), known[account_id].wealth)
                )
    receipt = change.receipt
    await rounds.add(
        db,
        rounds.StoredRound(
            stored.server_id, stored.channel_id, receipt.round, receipt.to_json(), to_grade, change.now
        ),
        results,
    )
    await totals.add_round(db, stored.server_id, tallies, change.now)


def _tally(finished: Deal, seat: int) -> totals.Tally:
    hands = finished.state.hands_of(seat)
    outcomes = Counter(hand.outcome for hand in hands)
    return totals.Tally(
        hands=len(hands),
        wins=sum(hand.net > 0 for hand in hands),
        pushes=outcomes[Outcome.PUSH],
        losses=sum(hand.net < 0 for hand in hands),
        blackjacks=sum(hand.is_blackjack for hand in hands),
        staked=finished.state.staked(seat),
        net=finished.state.net(seat),
    )
