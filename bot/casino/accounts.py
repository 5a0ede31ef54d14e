"""Accounts: one for each server and member."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.accounts import Account, Ban, Member
from bot.casino import jobs, ledger, servers, tombstones
from bot.casino.servers import SettingsCache
from bot.casino.settings import ServerSettings
from bot.db.database import Connection, Database, fetch_value, placeholders, select
from bot.notices import RefusedError
from bot.rules.chips import Chips
from bot.runtime.clock import Clock

_CREATE = f"""
    INSERT INTO accounts (server_id, member_id, name, username, {tombstones.COLUMNS})
    VALUES ({placeholders(4 + len(tombstones.Limits._fields))}) ON CONFLICT (member_id, server_id) DO NOTHING
"""


async def find(db: Connection, server_id: int, member_id: int) -> Account | None:
    sql = "FROM accounts WHERE member_id = $1 AND server_id = $2"
    return next(iter(await select(db, Account, sql, member_id, server_id)), None)


async def find_or_blank(db: Connection, member: Member, starting_chips: Chips, now: int) -> Account:
    """The member's account under their present name, or else the one that would be opened. Stores nothing."""
    if account := await find(db, member.server_id, member.id):
        return account._replace(name=member.name, username=member.username)
    limits = (await tombstones.find(db, member.server_id, [member.id], now)).get(member.id)
    if limits is None:
        return Account(0, *member[:4], starting_chips)
    return Account(0, *member[:4], 0)._replace(**limits._asdict())


async def ensure(
    db: Connection, member: Member, starting_chips: Chips, now: int, *, friendly: bool = False
) -> Account:
    """The account of a member who is in the server, under their present name; opened if new.

    One that is opened for a `friendly` table stays off the boards until it is needed for anything else.
    """
    account = await find(db, member.server_id, member.id)
    if account is None:
        account = await _open(db, member, starting_chips, now)
        return await _set_friendly_only(db, account, 1) if friendly else account
    if account.friendly_only and not friendly:
        account = await _set_friendly_only(db, account, 0)
    if account.is_current(member):
        return account
    sql = "UPDATE accounts SET name = $2, username = $3, left_at = 0 WHERE id = $1 AND member_id IS NOT NULL"
    await db.execute(sql, account.id, member.name, member.username)
    return account._replace(name=member.name, username=member.username, left_at=0)


async def _set_friendly_only(db: Connection, account: Account, value: int) -> Account:
    await db.execute("UPDATE accounts SET friendly_only = $2 WHERE id = $1", account.id, value)
    return account._replace(friendly_only=value)


async def _open(db: Connection, member: Member, starting_chips: Chips, now: int) -> Account:
    await servers.ensure(db, member.server_id)
    limits = (await tombstones.find(db, member.server_id, [member.id], now)).get(member.id)
    created = await create(db, member, limits, now)
    account = await find(db, member.server_id, member.id)
    assert account is not None
    if not created or limits is not None:
        return account
    await ledger.post(db, ledger.minting(f"start:{account.id}", account.id, starting_chips, "start"), now)
    return account._replace(balance=starting_chips)


async def create(db: Connection, member: Member, limits: tombstones.Limits | None, now: int) -> bool:
    """Add an account with an empty wallet and the limits from a tombstone. False if there is one already."""
    created = await db.execute(_CREATE, *member[:4], *(limits or tombstones.Limits()))
    if created and limits is not None:  # the account has the limits now, so the tombstone may expire
        await tombstones.add(db, member.server_id, member.id, tombstones.Limits(), now)
    return bool(created)


async def by_id(db: Connection, ids: Collection[int]) -> dict[int, Account]:
    sql = f"FROM accounts WHERE id IN ({placeholders(len(ids))})"
    return {account.id: account for account in await select(db, Account, sql, *ids)} if ids else {}


async def named_by_button(db: Connection, server_id: int, account_id: int) -> Account:
    """The account that a button names, if it is this server's and still somebody's."""
    account = (await by_id(db, [account_id])).get(account_id)
    if account is None or account.server_id != server_id or account.member_id is None:
        raise RefusedError("account_gone")
    return account


async def lock(db: Connection, *ids: int) -> list[Account]:
    """Fresh copies, in the order asked, that nobody else can change until the commit."""
    sql = f"FROM accounts WHERE id IN ({placeholders(len(ids))}) ORDER BY id FOR UPDATE"
    found = {account.id: account for account in await select(db, Account, sql, *ids)}
    return [found[account_id] for account_id in ids]


async def lock_rows(db: Connection, ids: Collection[int]) -> None:
    """Like `lock`, but reads nothing. With SQLite's one writer, every row is locked already."""
    if db.dialect == "sqlite":
        return
    await db.fetch(
        f"SELECT 1 FROM accounts WHERE id IN ({placeholders(len(ids))}) ORDER BY id FOR UPDATE", *ids
    )


async def lock_accounts(
    db: Connection, settings: ServerSettings, now: int, *members: Member
) -> list[Account]:
    """The members' locked accounts, opened if new. Refuses while a job blocks their server."""
    # Opened by rising id, as they are locked, or two newcomers who pay each other could deadlock.
    start = settings.starting_balance
    opened = {member: await ensure(db, member, start, now) for member in sorted(members)}
    locked = await lock(db, *(opened[member].id for member in members))
    await jobs.check_not_busy(db, members[0].server_id)
    return locked


async def ensure_for_staff(
    db: Connection, member: Member, starting_chips: Chips, now: int, *, in_server: bool
) -> Account:
    """The locked account that staff are acting on. A member who has left stays marked as having left."""
    if in_server:
        account = await ensure(db, member, starting_chips, now)
    elif found := await find(db, member.server_id, member.id):
        account = found
        await rename(db, member)
    elif await tombstones.find(db, member.server_id, [member.id], now):
        account = await _open(db, member, starting_chips, now)
        await mark_checked(db, account.id, now, left=True)
    else:
        raise RefusedError("not_in_server", member=member.name)
    return (await lock(db, account.id))[0]


async def rename(db: Connection, member: Member) -> None:
    sql = "UPDATE accounts SET name = $3, username = $4 WHERE server_id = $1 AND member_id = $2"
    await db.execute(sql, *member[:4])


async def of_member(db: Connection, member_id: int, *, locked: bool = False) -> Sequence[Account]:
    locking = "FOR UPDATE" if locked else ""
    return await select(db, Account, f"FROM accounts WHERE member_id = $1 ORDER BY id {locking}", member_id)


async def any_staked(db: Connection, server_id: int) -> bool:
    return bool(
        await db.fetch("SELECT 1 FROM accounts WHERE server_id = $1 AND staked > 0 LIMIT 1", server_id)
    )


async def save_limits(db: Connection, account: Account) -> None:
    """Store the waits, the day's payments, a ban and a removal of an account that is locked."""
    columns = ", ".join(f"{name} = ${number}" for number, name in enumerate(tombstones.Limits._fields, 2))
    values = (getattr(account, name) for name in tombstones.Limits._fields)
    await db.execute(f"UPDATE accounts SET {columns} WHERE id = $1", account.id, *values)


async def hold(db: Connection, account_ids: Sequence[int], amount: Chips) -> None:
    """Count chips that have left these wallets as their wealth. A negative amount releases them."""
    await db.execute_many(
        "UPDATE accounts SET held = held + $2, wealth = wealth + $2 WHERE id = $1",
        [(account_id, amount) for account_id in sorted(account_ids)],
    )


async def bans(db: Connection, server_id: int, now: int, limit: int, offset: int) -> list[Ban]:
    """The bans that end soonest are first."""
    sql = """
        FROM (
            SELECT banned_until, member_id, name FROM accounts WHERE server_id = $1 AND banned_until > $2
            UNION ALL SELECT banned_until, 0, '' FROM tombstones WHERE server_id = $1 AND banned_until > $2
        ) AS bans ORDER BY banned_until, member_id LIMIT $3 OFFSET $4
    """
    return await select(db, Ban, sql, server_id, now, limit, offset, until="banned_until")


async def mark_checked(db: Connection, account_id: int, now: int, *, left: bool) -> None:
    """Keep Discord's answer to whether the member is still in the server."""
    await db.execute(
        "UPDATE accounts SET checked_at = $2, left_at = $3 WHERE id = $1 AND member_id IS NOT NULL",
        account_id,
        0 if left else now,
        now if left else 0,
    )


async def next_accounts(db: Connection, server_id: int, after: int, limit: int) -> tuple[str, int | None]:
    """A condition for the server's next accounts by id, and the last one's id if more may follow."""
    rest = f"accounts.server_id = {server_id:d} AND accounts.id > {after:d}"
    last = await fetch_value(
        db, f"SELECT id FROM accounts WHERE {rest} ORDER BY id LIMIT 1 OFFSET $1", limit - 1
    )
    return (f"{rest} AND accounts.id <= {last:d}" if last else rest), last


@dataclass
class Accounts:
    _db: Database
    _clock: Clock
    _settings: SettingsCache

    async def open(self, member: Member) -> Account:
        """The member's account, opened if they have none. Mostly a read, so it works while writes do not."""
        found = await self._db.read(find, member.server_id, member.id)
        if found and found.is_current(member) and not found.friendly_only:
            return found
        start = self._settings[member.server_id].starting_balance
        return await self._db.write(ensure, member, start, self._clock.seconds())

    async def look(self, member: Member) -> Account:
        """The member's account or, if they have none, the one that would be opened."""
        start = self._settings[member.server_id].starting_balance
        return await self._db.read(find_or_blank, member, start, self._clock.seconds())

    async def check_recipient(self, member: Member, *, in_server: bool) -> None:
        if await self._db.read(find, member.server_id, member.id):
            return
        if not in_server:
            raise RefusedError("not_in_server", member=member.name)
        if await self._db.read(tombstones.find, member.server_id, [member.id], self._clock.seconds()):
            raise RefusedError("recipient_erased", member=member.name)

    async def find(self, member: Member) -> Account | None:
        """The member's account, under the name that they have now. Looking stores nothing."""
        account = await self._db.read(find, member.server_id, member.id)
        return account and account._replace(name=member.name, username=member.username)

    async def look_up(self, member: Member) -> Account:
        """The member's account. Refuses if they have none."""
        account = await self.look(member)
        if not account.id:
            raise RefusedError("has_not_played", member=member.name, wealth=account.wealth)
        return account

    async def by_id(self, server_id: int, account_id: int) -> Account:
        return await self._db.read(named_by_button, server_id, account_id)
