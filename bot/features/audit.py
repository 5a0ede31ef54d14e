"""The audit: whether balances, transfers and the open tables agree."""

from collections import Counter
from typing import NamedTuple

from bot import features
from bot.casino import books, jobs, outbox
from bot.db.database import Connection, fetch_dict, fetch_list, fetch_value
from bot.live.transactions import read_open_tables
from bot.rules.chips import format_chips
from bot.view.text import plural


class Audit(NamedTuple):
    accounts: int
    transfers: int
    open_tables: int
    faults: list[str]

    def __str__(self) -> str:
        sizes = (
            f"{plural(self.accounts, 'account')}, {plural(self.transfers, 'transfer')}, "
            f"{plural(self.open_tables, 'open table')}"
        )
        if not self.faults:
            return f"The audit is clean: {sizes}."
        return "\n".join([f"The audit found {plural(len(self.faults), 'fault')} in {sizes}:", *self.faults])


async def audit(db: Connection) -> Audit:
    """Each balance must equal its transfers, each stake what the tables hold, and each pool its debts."""
    faults = []
    mismatches = await books.mismatches(db)
    for wrong in mismatches:
        who = f"account {wrong.account_id} " + (
            f"in server {wrong.server_id}" if wrong.server_id else "(missing)"
        )
        for pot, stored, due in (
            ("balance", wrong.balance, wrong.balance_by_ledger),
            ("stake", wrong.staked, wrong.staked_by_ledger),
        ):
            if stored != due:
                faults.append(
                    f"{who}: its {pot} is {format_chips(stored)}, but its transfers make {format_chips(due)}"
                )
    explained = {wrong.account_id for wrong in mismatches}
    misranked = "member_id IS NOT NULL AND COALESCE(wealth, -1) <> balance + staked + held"
    faults += [
        f"account {account}: its wealth is not the sum of its balance, its stake and its buy-ins"
        for account in await fetch_list(db, f"SELECT id FROM accounts WHERE {misranked} ORDER BY id")
        if account not in explained
    ]

    readable, unreadable = await read_open_tables(db, features.funds_of)
    faults += [
        f"the table in channel {stored.channel_id} cannot be read: {error}" for stored, error in unreadable
    ]
    on_tables: Counter[int] = Counter()
    for loaded in readable:
        on_tables.update(loaded.stakes)
    staked = Counter(await fetch_dict(db, "SELECT id, staked FROM accounts WHERE staked > 0"))
    faults += [
        f"account {account}: its stake is {format_chips(staked[account])}, "
        f"but the open tables hold {format_chips(on_tables[account])}"
        for account in sorted(staked.keys() | on_tables.keys())
        if staked[account] != on_tables[account]
    ]
    sql = "SELECT id, held FROM accounts WHERE held <> 0 AND server_id IN (SELECT id FROM servers)"
    held, buy_ins = Counter(await fetch_dict(db, sql)), Counter[int]()
    for feature in features.declared():
        faults += await feature.audit(db) if feature.audit else []
        buy_ins.update(await feature.held(db) if feature.held else {})
    faults += [
        f"account {account}: {format_chips(held[account])} is held for it, "
        f"but its buy-ins come to {format_chips(buy_ins[account])}"
        for account in sorted(held.keys() | buy_ins.keys())
        if held[account] != buy_ins[account]
    ]
    faults += [
        f"outbox row {key} ({kind}) of server {server_id} is damaged, so it is set aside"
        for key, server_id, kind in await outbox.damaged(db)
    ]
    faults += [f"job {key} of server {server_id} is damaged" for key, server_id in await jobs.damaged(db)]
    accounts, transfers = [
        await fetch_value(db, f"SELECT COUNT(*) FROM {each}") for each in ("accounts", "transfers")
    ]
    return Audit(accounts, transfers, len(readable) + len(unreadable), faults)
