"""A table's transactions: each stores the snapshot, the command and the chips together, or nothing."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from bot.accounts import Account, Pot
from bot.casino import accounts, admin_log, jobs, ledger
from bot.casino.ledger import Transfer
from bot.casino.settings import ServerSettings
from bot.db.database import Connection
from bot.errors import StorageError
from bot.live import rounds, tables
from bot.live.funds import FindFunds, Funds
from bot.live.tables import JournalEntry, StoredTable
from bot.notices import RefusedError
from bot.rules.chips import Chips
from bot.rules.commands import Move
from bot.rules.shoe import Shoe
from bot.table import commands, patches, snapshot
from bot.table.change import Change, Conditions, Drawer, Movement
from bot.table.seating import KICK_SECONDS
from bot.table.state import Seat, Table


class LoadedTable(NamedTuple):
    """A table as the database has it."""

    stored: StoredTable
    table: Table
    accounts: Mapping[int, Account]
    funds: Funds
    patched_by: int | None = None
    """The account whose part of a crowd's table is all that differs from the version before."""

    @property
    def stakes(self) -> dict[int, Chips]:
        """What is on the table, by the account or the stack that the ledger has it under."""
        stakes = self.table.stakes.items()
        return {held: staked for key, staked in stakes if (held := self.funds.ledger_account(key))}


async def read(db: Connection, stored: StoredTable, funds_of: FindFunds) -> LoadedTable:
    """Raises SnapshotError."""
    try:
        table = snapshot.decode(stored.snapshot or "")
    except snapshot.NewerFormatError:
        raise StorageError(
            f"The table in channel {stored.channel_id} was written by a newer release of Cutcard. "
            "Upgrade Cutcard, or restore a backup."
        ) from None
    if table.is_crowd:
        table = patches.apply(table, await tables.patches(db, stored.key))
    funds = await funds_of(db, stored)
    known = await funds.accounts(db, table.accounts)
    if known.keys() != table.accounts or not table.stakes.keys() <= known.keys():
        raise snapshot.SnapshotError("it seats an account that does not exist")
    return LoadedTable(stored._replace(snapshot=""), table, known, funds)


async def read_again(db: Connection, key: int, funds_of: FindFunds) -> LoadedTable | None:
    """The open table, once any commit in progress has ended."""
    stored = await tables.lock(db, key)
    return await read(db, stored, funds_of) if stored and stored.snapshot is not None else None


async def read_accounts(db: Connection, loaded: LoadedTable) -> dict[int, Account]:
    return await loaded.funds.accounts(db, loaded.table.accounts)


async def read_open_tables(
    db: Connection, funds_of: FindFunds, found: Sequence[StoredTable] | None = None
) -> tuple[list[LoadedTable], list[tuple[StoredTable, snapshot.SnapshotError]]]:
    """Those that were `found`, or else all."""
    readable, unreadable = [], []
    for stored in await tables.load_open(db) if found is None else found:
        try:
            readable.append(await read(db, stored, funds_of))
        except snapshot.SnapshotError as error:
            unreadable.append((stored, error))
    return readable, unreadable


async def open_table(
    db: Connection,
    blank: StoredTable,
    funds_of: FindFunds,
    settings: ServerSettings,
    table_id: str,
    secret: bytes,
    now: int,
    host_id: int | None = None,
) -> tuple[LoadedTable, bool]:
    """The table at that place, and whether it is new. One may be there already if a commit was in doubt."""
    before = await tables.load_place(db, blank) or blank
    if before.snapshot is not None:
        return await read(db, before, funds_of), False
    if not before.tournament_id:  # the job may be the server's erasure, which would take the table with it
        await jobs.check_not_busy(db, before.server_id)
    funds, seated = await (await funds_of(db, before)).open(db, before, now)
    conditions = conditions_at(before, settings, funds)
    options, friends_may_come = conditions.options, not conditions.tournament
    seats = tuple(
        Seat(account, now, since_round=before.round) for account in ([host_id] if host_id else seated)
    )
    table = Table(
        table_id,
        before.round,
        options,
        Shoe.fresh(options.decks),
        secret,
        seats,
        first_round=friends_may_come,
    )
    if not seats:  # a kick outlasts the table that it was made at
        kicks = await admin_log.kicks_since(db, before.server_id, before.channel_id, now - KICK_SECONDS)
        table = table._replace(barred=tuple((account, at + KICK_SECONDS) for account, at in kicks))
    stored = await _save(db, before._replace(message_id=None), table)
    return LoadedTable(stored, table, await funds.accounts(db, table.accounts), funds), True


def conditions_at(stored: StoredTable, settings: ServerSettings, funds: Funds) -> Conditions:
    conditions = funds.conditions(settings.conditions(stored.channel_id, stored.parent_id))
    if stored.owner_id and conditions.options.is_crowd:
        conditions = conditions._replace(options=conditions.options.changed({"turns": "together"}))
    return conditions._replace(solo=True, mention_turns=False) if stored.owner_id else conditions


async def apply(
    db: Connection,
    loaded: LoadedTable,
    command: commands.Command,
    settings: ServerSettings,
    secret: bytes,
    now: int,
    drawer: Drawer,
) -> tuple[LoadedTable, Change]:
    """Raises RefusedError, AlreadyDoneError or OvertakenError, and then stores nothing."""
    stored, known, funds = loaded.stored, dict(loaded.accounts), loaded.funds
    db.report.table_key = stored.key
    account = account_id = interaction_id = None
    if isinstance(command, commands.Click):
        account, interaction_id = await _admit(db, loaded, command, settings, now), command.interaction_id
        account_id, known[account.id] = account.id, account
    change = Change(loaded.table, conditions_at(stored, settings, funds), drawer, secret, now, known)
    commands.carry_out(change, command, account)
    if change.finished:
        known = await _finish_round(db, change, funds)
    elif account is None or (change.table.deal and not loaded.table.deal):
        # Another process may have changed a wallet, and the buttons for the new hands depend on it.
        known = known | await funds.accounts(db, change.table.accounts - {account_id})

    patch = patches.between(loaded.table, change.table, account_id) if account_id else None
    stored = await _save(db, stored, change.table, patch)
    if loaded.table.is_crowd and not patch:
        await tables.drop_patches(db, stored.key)
    await tables.log(
        db, JournalEntry(interaction_id, stored.key, account_id, commands.journal_name(command), now)
    )
    if change.movements:
        await _post(db, stored, loaded.table.round, change.movements, now, funds.ledger_account)
        moved = {each.account for each in change.movements}
        known = known | {key: change.after(known[key]) for key in moved if key in known}
    if account and not account.staked:  # a round in play goes on during a long job
        await jobs.check_not_busy(db, stored.server_id)
    if change.receipt:
        await rounds.file(db, stored, change, known, settings, counts=funds.counts)
    funds = await funds.record(db, change, account_id if isinstance(command, commands.Bet) else None, known)
    patched_by = account_id if patch else None
    if not (patched_by and change.table.shows(patched_by)):  # a crowd has too many to check at each click
        known = {key: known[key] for key in change.table.accounts}
    return LoadedTable(stored, change.table, known, funds, patched_by), change


async def _admit(
    db: Connection, loaded: LoadedTable, click: commands.Click, settings: ServerSettings, now: int
) -> Account:
    """The clicker's account, as the table's funds present it."""
    start, friendly = settings.starting_balance, bool(loaded.stored.friendly)
    account = await accounts.ensure(db, click.member, start, now, friendly=friendly)
    if loaded.stored.owner_id not in {None, account.id}:
        raise RefusedError("button_of_closed_table")
    return await loaded.funds.admit(db, account, click, now)


async def _finish_round(db: Connection, change: Change, funds: Funds) -> dict[int, Account]:
    """Add to the result what it earned, and the wallets after it. Returns the table's accounts, unsettled."""
    finished, last = change.finished, change.table.last
    assert finished is not None
    assert last is not None
    await accounts.lock_rows(db, finished.players)  # so that no payment or erasure follows the read below
    earned = [each for hook in funds.on_round for each in await hook(db, finished, change.now)]
    movers = {finished.players[move.seat - 1] for move in finished.moves if isinstance(move, Move)}
    if new := [(account,) for account in movers if not change.accounts[account].welcomed]:
        await db.execute_many("UPDATE accounts SET welcomed = 1 WHERE id = $1", new)
    known = await funds.accounts(db, change.table.accounts)
    balances = tuple(change.balance_after(known[player]) for player in finished.players)
    change.table = change.table._replace(last=last._replace(balances=balances, earned=tuple(earned)))
    return known


async def write_off(db: Connection, key: int, now: int) -> None:
    """Close a table that cannot be played on, and return its stakes by the ledger alone."""
    before = await tables.load(db, key)
    assert before is not None
    stored = before._replace(version=before.version + 1, round=before.round + 1, snapshot=None)
    await tables.save(db, stored)
    await tables.drop_patches(db, key)
    await tables.log(db, JournalEntry(None, key, None, "writeoff", now, before.snapshot or ""))
    stakes = await ledger.stakes_at(db, stored.server_id, key)
    returned = [
        Movement(account, Pot.STAKE, Pot.WALLET, staked, "voided") for account, staked in stakes.items()
    ]
    await _post(db, stored, before.round, returned, now, Funds().ledger_account)


async def _save(db: Connection, before: StoredTable, table: Table, patch: str | None = None) -> StoredTable:
    stored = before._replace(version=before.version + 1, round=table.round, snapshot="")
    if patch:
        await tables.add_patch(db, stored, patch)
    else:
        await tables.save(db, stored._replace(snapshot=None if table.closed else snapshot.encode(table)))
    return stored


async def _post(
    db: Connection,
    stored: StoredTable,
    number: int,
    movements: Sequence[Movement],
    now: int,
    ledger_account: Callable[[int], int | None],
) -> None:
    prefix = f"{stored.key:x}:{stored.version:x}"
    transfers = [
        Transfer(f"{prefix}:{place}", held, *each[1:], table_key=stored.key, round=number)
        for place, each in enumerate(movements)
        if (held := ledger_account(each.account))
    ]
    await ledger.post(db, transfers, now)
