"""The funds of a friendly table: its own stacks, its host's rules and its guests."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

from bot.accounts import Account
from bot.casino import accounts, admin_log, servers
from bot.casino.settings import ServerSettings
from bot.db.database import Connection
from bot.features.friendly import guests, stacks
from bot.live.funds import Funds
from bot.live.tables import StoredTable
from bot.notices import RefusedError
from bot.rules.chips import CHIP
from bot.rules.options import Options
from bot.table import commands
from bot.table.change import Change, Conditions
from bot.table.friendly import STACK, Friendly
from bot.table.seating import KICK_SECONDS


def is_offered(name: str, value: object) -> bool:
    """Whether a host may give a rule that value. A new stack must cover a bet."""
    if name == "min_bet":
        return isinstance(value, int) and value * CHIP <= STACK
    return (name, value) != ("turns", "crowd")


def first_options(settings: ServerSettings, channel_id: int, parent_id: int | None) -> Options:
    """The channel's rules. Its limits are left behind, since they suit the server's wallets."""
    rules = settings.options(channel_id, parent_id).as_dict()
    del rules["min_bet"], rules["max_bet"]
    return Options().changed({name: value for name, value in rules.items() if is_offered(name, value)})


async def check_not_kicked(db: Connection, account: Account, channel_id: int, now: int) -> None:
    """A kick keeps a member from every friendly table in the channel, or they could open the next."""
    kicks = dict(await admin_log.kicks_since(db, account.server_id, channel_id, now - KICK_SECONDS))
    until = max(account.kicked_until, kicks[account.id] + KICK_SECONDS if account.id in kicks else 0)
    if until > now:
        raise RefusedError("kicked", until=until)


async def delete(db: Connection, table_key: int) -> None:
    for table in ("friendly_stacks", "friendly_guests", "friendly_tables"):
        await db.execute(f"DELETE FROM {table} WHERE table_key = $1", table_key)


@dataclass(frozen=True)
class FriendlyFunds(Funds):
    place: StoredTable
    options: Options
    friendly: Friendly

    @classmethod
    async def read(cls, db: Connection, stored: StoredTable) -> Self | None:
        """None at any other kind of table."""
        if not stored.friendly:
            return None
        rows = await db.fetch("SELECT rules, limited FROM friendly_tables WHERE table_key = $1", stored.key)
        rules, limited = rows[0] if rows else ("{}", 0)
        return cls(stored._replace(snapshot=""), _read_rules(rules), Friendly(bool(limited)))

    async def open(self, db: Connection, table: StoredTable, now: int) -> tuple[Self, Collection[int]]:
        """Nothing is left of the table that had this number before."""
        options = first_options(
            await servers.settings_of(db, table.server_id), table.channel_id, table.parent_id
        )
        await delete(db, table.key)
        await db.execute(
            "INSERT INTO friendly_tables (table_key, server_id, rules, used_at) VALUES ($1, $2, $3, $4)",
            *(table.key, table.server_id, json.dumps(options.as_dict()), now),
        )
        return replace(self, options=options, friendly=Friendly()), ()

    def conditions(self, usual: Conditions) -> Conditions:
        return usual._replace(options=self.options, hints=True, season_ending=False, friendly=self.friendly)

    async def accounts(self, db: Connection, ids: Collection[int]) -> dict[int, Account]:
        found = await accounts.by_id(db, ids)
        return {
            key: found[key]._replace(balance=stack.balance, staked=stack.staked, held=0)
            for key, stack in (await stacks.of(db, self.place, found)).items()
        }

    async def admit(self, db: Connection, account: Account, click: commands.Click, now: int) -> Account:
        """It also stores what the click asks of the funds. If the table then refuses, that is undone."""
        place, stack = self.place, (await stacks.of(db, self.place, [account.id]))[account.id]
        if account.server_id != place.server_id:  # the bot has joined or left the server since
            raise RefusedError("button_of_closed_table")
        if isinstance(click, commands.Bet | commands.Join | commands.SetSideBets | commands.StartAgain):
            await self._check_may_sit(db, account, now)
        is_broke = not stack.staked and stack.balance < self.options.min_bet * CHIP
        match click:
            case commands.Bet() if is_broke:
                raise RefusedError("stack_gone", stack=STACK)
            case commands.StartAgain() if not is_broke:
                raise RefusedError("stack_not_gone")
            case commands.StartAgain():
                stack = stack.started_again()
                await stacks.save(db, [stack])
            case commands.ChangeRules():
                rules = json.dumps(self.options.changed(click.changes).as_dict())
                await db.execute(
                    "UPDATE friendly_tables SET rules = $2 WHERE table_key = $1", place.key, rules
                )
            case commands.PickGuests():
                picked = {click.member.id, *click.member_ids} if click.member_ids else set()
                await guests.replace(db, place.key, place.server_id, picked)
        return account._replace(balance=stack.balance, staked=stack.staked, held=0)

    def ledger_account(self, account_id: int) -> None:
        return None

    async def record(
        self, db: Connection, change: Change, bettor: int | None, known: Mapping[int, Account]
    ) -> Self:
        key, table = self.place.key, change.table
        if moved := await stacks.of(db, self.place, {each.account for each in change.movements}):
            await stacks.save(db, [stack.after(change.movements) for stack in moved.values()])
        if table.closed:
            await guests.replace(db, key, self.place.server_id, ())
        ((rules, limited),) = await db.fetch(
            "UPDATE friendly_tables SET table_code = $2, used_at = $3 WHERE table_key = $1 "
            "RETURNING rules, limited",
            *(key, table.id, change.now),
        )
        standings = await stacks.standings(db, table.id) if table.closed else ()
        return replace(self, options=_read_rules(rules), friendly=Friendly(bool(limited), standings))

    async def _check_may_sit(self, db: Connection, account: Account, now: int) -> None:
        if self.friendly.limited and account.member_id not in await guests.at(db, self.place.key):
            raise RefusedError("not_a_guest")
        if not self.place.owner_id:
            await check_not_kicked(db, account, self.place.channel_id, now)


def _read_rules(stored: str) -> Options:
    return Options().changed(json.loads(stored))
