"""Why each member is to hold a role. They hold it while any reason lasts.

Giving and taking are outbox items, which `Roles` delivers.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from cachetools import LRUCache

from bot.accounts import Account, Member
from bot.casino import accounts, admin_log, outbox
from bot.casino.admin_log import AdminAction
from bot.casino.delivery import Courier, Kind, NeverError, Outbox
from bot.casino.outbox import Item
from bot.casino.servers import SettingsCache
from bot.casino.settings import ServerSettings
from bot.db.database import Connection, Database, Work, fetch_list, select
from bot.errors import StorageError
from bot.notices import Notice
from bot.runtime.clock import Clock

GIVE, TAKE, TAKE_FROM_ERASED = "give_role", "take_role", "take_role_from_erased"
TOURNAMENT = "tournament"
"""The reason of a tournament's winner, which never ends."""

_REMEMBERED = 20_000


class Grant(NamedTuple):
    """One role, for one account."""

    server_id: int
    account_id: int
    role_id: int


class Reason(NamedTuple):
    role_id: int
    code: str
    given_at: int
    until: int | None
    """None for no end."""


async def add_reason(db: Connection, grant: Grant, code: str, now: int, cause: Notice | None = None) -> None:
    """Store a reason with no end, and queue the role.

    `cause`, a `Notice(code, values)`, comes back to the hook that `Roles.on_outcome` has for its code.
    """
    await db.execute(
        """
        INSERT INTO role_reasons (server_id, account_id, role_id, reason, given_at)
        VALUES ($1, $2, $3, $4, $5) ON CONFLICT (account_id, role_id, reason) DO UPDATE SET until = NULL
        """,
        *grant,
        code,
        now,
    )
    await queue_giving(db, grant, now, cause)


async def end_reason(db: Connection, grant: Grant, code: str, until: int, now: int) -> None:
    """End the reason, now or later. The role is taken when its last reason ends."""
    await db.execute(
        "UPDATE role_reasons SET until = $4 WHERE account_id = $1 AND role_id = $2 AND reason = $3",
        *grant[1:],
        code,
        until,
    )
    await queue_taking(db, grant, now)


async def queue_giving(db: Connection, grant: Grant, now: int, cause: Notice | None = None) -> None:
    sql = "UPDATE role_reasons SET given_at = $3 WHERE account_id = $1 AND role_id = $2"
    await db.execute(sql, *grant[1:], now)
    what = Notice(GIVE, {"account": grant.account_id, "cause": cause})
    await outbox.add(db, grant.server_id, grant.role_id, what, now)


async def queue_taking(db: Connection, grant: Grant, now: int) -> None:
    """Queue the role's removal for the end of its last reason, in place of any that is queued."""
    await drop_ended(db, grant, now)
    key = f"role:{grant.role_id}:{grant.account_id}"
    await outbox.cancel(db, grant.server_id, key)
    if until := ends(await reasons_of(db, grant.account_id)).get(grant.role_id, now):
        what = Notice(TAKE, {"account": grant.account_id})
        await outbox.add(db, grant.server_id, grant.role_id, what, until, key=key)


async def drop_ended(db: Connection, grant: Grant, now: int) -> None:
    sql = "DELETE FROM role_reasons WHERE account_id = $1 AND role_id = $2 AND until <= $3"
    await db.execute(sql, *grant[1:], now)


async def reasons_of(db: Connection, account_id: int, now: int = 0) -> list[Reason]:
    """The account's reasons that last beyond `now`."""
    sql = "FROM role_reasons WHERE account_id = $1 AND (until IS NULL OR until > $2) ORDER BY role_id, reason"
    return await select(db, Reason, sql, account_id, now, code="reason")


def ends(reasons: Iterable[Reason]) -> dict[int, int | None]:
    """By role, when the last of these reasons ends. None for no end."""
    latest_last = sorted(reasons, key=lambda each: (each.until is None, each.until))
    return {each.role_id: each.until for each in latest_last}


async def given_to(db: Connection, account_id: int) -> list[int]:
    """The roles that the member has from the bot. One that they had before is not the bot's to take."""
    return sorted(await fetch_list(db, "SELECT role_id FROM role_holders WHERE account_id = $1", account_id))


async def mark_given(db: Connection, grant: Grant) -> bool:
    """Store that the role is from the bot. False if the member has been erased."""
    sql = "SELECT 1 FROM accounts WHERE id = $1 AND member_id IS NOT NULL FOR UPDATE"
    if not await db.fetch(sql, grant.account_id):
        return False
    sql = "INSERT INTO role_holders (server_id, account_id, role_id) VALUES ($1, $2, $3)"
    await db.execute(f"{sql} ON CONFLICT DO NOTHING", *grant)
    return True


async def mark_taken(db: Connection, grant: Grant) -> None:
    await db.execute("DELETE FROM role_holders WHERE account_id = $1 AND role_id = $2", *grant[1:])


async def forget(db: Connection, account: Account, now: int) -> None:
    """An erased member's roles are taken back now, since nobody would know later whom to take them from."""
    await db.execute("DELETE FROM role_reasons WHERE account_id = $1", account.id)
    for role_id in await given_to(db, account.id):
        await mark_taken(db, Grant(account.server_id, account.id, role_id))
        await outbox.cancel(db, account.server_id, f"role:{role_id}:{account.id}")
        what = Notice(TAKE_FROM_ERASED, {"member": account.member_id})
        await outbox.add(db, account.server_id, role_id, what, now)


class RoleOutcome(NamedTuple):
    grant: Grant
    values: dict[str, Any]
    """The values of the `cause` that `add_reason` was given."""
    given: bool
    """False if the role can never be given."""
    at: int


OutcomeHook: TypeAlias = Work[[RoleOutcome], None]
"""Runs in the transaction that settles the request, and so counts once."""


class _Holder(NamedTuple):
    member_id: int | None
    has_reason: bool
    given: bool


class Roles:
    def __init__(
        self, db: Database, clock: Clock, settings: SettingsCache, outbox: Outbox, courier: Courier
    ) -> None:
        self._db, self._clock, self._settings, self._courier = db, clock, settings, courier
        self._hooks: dict[str, OutcomeHook] = {}
        self._checked: LRUCache[tuple[int, int], int] = LRUCache(_REMEMBERED)
        """By server and member, the time of joining that `seen` has checked. It spares clicks a read."""
        outbox.add_kind(GIVE, Kind(self._give, self._on_give_settled, "role"))
        outbox.add_kind(TAKE, Kind(self._take, _on_take_settled, "role", persistent=True))
        outbox.add_kind(TAKE_FROM_ERASED, Kind(self._take_from_erased, target="role", persistent=True))

    def on_outcome(self, cause: str, hook: OutcomeHook) -> None:
        self._hooks[cause] = hook

    async def confirm(self, action: AdminAction, role_id: int, server_roles: Collection[int]) -> None:
        """The admin vouches for a role in the channels that the bot cannot see."""

        def edit(settings: ServerSettings) -> ServerSettings:
            kept = set(settings.confirmed_roles).intersection(server_roles)
            return replace(settings, confirmed_roles=tuple(sorted({*kept, role_id})))

        notice, now = Notice.of("log_role_confirmed", role=role_id), self._clock.seconds()
        await admin_log.change_settings(self._settings, action, edit, notice, now)

    async def seen(self, member: Member, joined_at: int, role_ids: Collection[int]) -> None:
        """Give back the roles that Discord dropped when the member left the server."""
        if self._checked.get((member.server_id, member.id)) == joined_at:
            return
        with suppress(StorageError):  # their next command tries again
            reasons = await self._db.read(_members_reasons, member, self._clock.seconds())
            lost = {each.role_id for each in reasons if each.given_at <= joined_at}
            await self.give_back(member, lost.difference(role_ids))
            self._checked[member.server_id, member.id] = joined_at

    async def give_back(self, member: Member, role_ids: Collection[int]) -> None:
        now = self._clock.seconds()

        async def work(db: Connection) -> None:
            if account := await accounts.find(db, member.server_id, member.id):
                for role_id in role_ids:
                    await queue_giving(db, Grant(member.server_id, account.id, role_id), now)

        if role_ids:
            await self._db.write(work)

    async def _give(self, item: Item) -> int | None:
        grant = _grant(item)
        member_id, has_reason, given = await self._db.read(_holder, grant, self._clock.seconds())
        if member_id is None or not has_reason:
            return None
        if not given and await self._courier.has_role(item.server_id, member_id, grant.role_id):
            return member_id
        # Stored first: after a crash, the role would otherwise look like one that an admin gave.
        if not await self._db.write(mark_given, grant):
            return None
        try:
            await self._courier.give_role(item.server_id, member_id, grant.role_id)
        except NeverError:
            if not given:
                await self._db.write(mark_taken, grant)
            raise
        return member_id

    async def _on_give_settled(self, db: Connection, item: Item, member_id: int | None) -> None:
        if item.values["cause"]:
            code, values = item.values["cause"]
            outcome = RoleOutcome(_grant(item), values, given=member_id is not None, at=item.settled_at)
            if hook := self._hooks.get(code):  # a feature may have been removed since
                await hook(db, outcome)

    async def _take(self, item: Item) -> int | None:
        grant, now = _grant(item), self._clock.seconds()
        member_id, has_reason, given = await self._db.read(_holder, grant, now)
        if has_reason:
            await self._db.write(queue_taking, grant, now)
        if has_reason or not (member_id and given):
            return None
        await self._courier.take_role(item.server_id, member_id, grant.role_id)
        await self._db.write(mark_taken, grant)
        return member_id

    async def _take_from_erased(self, item: Item) -> int | None:
        """The member may have come back, and have a new reason for the role by now."""
        member_id, now = item.values["member"], self._clock.seconds()
        account = await self._db.read(accounts.find, item.server_id, member_id)
        grant = Grant(item.server_id, account.id if account else 0, item.target_id)
        if (await self._db.read(_holder, grant, now)).has_reason:
            await self._db.write(mark_given, grant)
            return None
        await self._courier.take_role(item.server_id, member_id, item.target_id)
        return int(member_id)


async def _on_take_settled(db: Connection, item: Item, _: int | None) -> None:
    await drop_ended(db, _grant(item), item.settled_at)


def _grant(item: Item) -> Grant:
    return Grant(item.server_id, item.values["account"], item.target_id)


async def _holder(db: Connection, grant: Grant, now: int) -> _Holder:
    account = (await accounts.by_id(db, [grant.account_id])).get(grant.account_id)
    return _Holder(
        account.member_id if account else None,
        has_reason=grant.role_id in ends(await reasons_of(db, grant.account_id, now)),
        given=grant.role_id in await given_to(db, grant.account_id),
    )


async def _members_reasons(db: Connection, member: Member, now: int) -> list[Reason]:
    account = await accounts.find(db, member.server_id, member.id)
    return await reasons_of(db, account.id, now) if account else []
