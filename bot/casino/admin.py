"""What admins change. Each change is recorded with who made it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from bot.casino import records
from bot.casino.casino import Casino
from bot.casino.errors import RefusedError
from bot.casino.floor.loop import TableLoop
from bot.casino.house import House
from bot.casino.table import orders
from bot.rules.chips import MAX_CHIPS, Chips, format_chips
from bot.rules.options import PRESETS, OptionError, Options
from bot.storage import accounts, ledger, servers
from bot.storage.accounts import Account, Member
from bot.storage.database import Connection
from bot.view import text

Adjustment = Literal["give", "take", "set"]

MAX_CHANNELS = 50


class Act(NamedTuple):
    """An admin at work."""

    admin: Member
    interaction_id: int
    """Of the command, not of its confirmation: so confirming twice counts once."""

    async def record(self, db: Connection, summary: str, now: int, account_id: int | None = None) -> int:
        return await servers.record_change(
            db,
            self.admin.server_id,
            key=str(self.interaction_id),
            admin=(self.admin.id, self.admin.name),
            summary=summary,
            now=now,
            account_id=account_id,
        )


async def change_settings(casino: Casino, act: Act, changes: Mapping[str, Any]) -> House:
    return await _change_house(
        casino, act, lambda house: replace(house, **changes), f"set {_listed(changes)}"
    )


async def change_rules(
    casino: Casino,
    act: Act,
    channel_id: int | None,
    changes: Mapping[str, Any],
    *,
    preset: str | None,
    reset: bool,
    exists: Callable[[int], bool],
) -> House:
    """For one channel, or for the server. A preset or a reset comes first, and the changes go on top."""

    def edit(house: House) -> House:
        rules = {} if reset else house.channel_rules.get(channel_id, {}) if channel_id else house.rules
        if preset:  # in a channel it must outweigh every one of the server's options
            rules = Options().changed(PRESETS[preset]).as_dict() if channel_id else PRESETS[preset]
        rules = {**rules, **changes}
        if channel_id is None:
            return _checked(replace(house, rules=rules), exists)
        channel_rules = {key: own for key, own in {**house.channel_rules, channel_id: rules}.items() if own}
        if len(channel_rules) > MAX_CHANNELS:
            channel_rules = {
                key: own for key, own in channel_rules.items() if key == channel_id or exists(key)
            }
        if len(channel_rules) > MAX_CHANNELS:
            raise RefusedError(
                f"At most {MAX_CHANNELS} channels can have rules of their own. Reset one first."
            )
        return _checked(
            replace(house, channel_rules=channel_rules), lambda key: key == channel_id or exists(key)
        )

    asked = {**({"reset": True} if reset else {}), **({"preset": preset} if preset else {}), **changes}
    where = f"<#{channel_id}>" if channel_id else "the server"
    house = await _change_house(casino, act, edit, f"changed the rules of {where}: {_listed(asked)}")
    for loop in casino.floor.in_server(act.admin.server_id):
        loop.tell(orders.RenewOptions())
    return house


async def adjust(casino: Casino, act: Act, account_id: int, how: Adjustment, amount: Chips) -> Account:
    """Changes the wallet alone: a stake in play stays as it is."""
    await records.by_id(casino, act.admin.server_id, account_id)
    now = casino.clock.seconds()

    async def work(db: Connection) -> Account:
        (account,) = await accounts.lock(db, account_id)
        balance = adjusted(account, how, amount)
        verb = {"give": "gave", "take": "took", "set": "set the wallet to"}[how]
        change_id = await act.record(db, f"{verb} {format_chips(amount)}", now, account_id)
        await ledger.post(
            db,
            ledger.minting(f"change:{change_id}", account_id, balance - account.balance, how, change_id),
            now,
        )
        return account._replace(balance=balance)

    return await casino.db.write(work)


def adjusted(account: Account, how: Adjustment, amount: Chips) -> Chips:
    """The wallet that would result."""
    balance = {"give": account.balance + amount, "take": account.balance - amount, "set": amount}[how]
    if balance < 0:
        in_play = f" Their {text.chips(account.staked)} in play cannot be touched." * bool(account.staked)
        raise RefusedError(
            f"{text.name(account.name)} has only {text.chips(account.balance)} to take.{in_play}"
        )
    if balance > max(MAX_CHIPS, account.balance):
        raise RefusedError(f"A wallet can be given at most {text.chips(MAX_CHIPS)} in all.")
    return balance


async def close_table(casino: Casino, act: Act, channel_id: int) -> None:
    loop = _table_in(casino, channel_id)
    await loop.submit(orders.Close("An admin closed the table."))
    await casino.db.write(act.record, f"closed the table in <#{channel_id}>", casino.clock.seconds())


async def kick(casino: Casino, act: Act, channel_id: int, member: Member) -> None:
    loop = _table_in(casino, channel_id)
    account = await casino.db.read(accounts.find, member.server_id, member.id)
    seat = loop.table.seat_of(account.id) if account else None
    if seat is None or seat.leaving:
        raise RefusedError(f"{text.name(member.name)} has no seat at this channel's table.")
    await loop.submit(orders.Unseat(seat.account))
    await casino.db.write(
        act.record, f"freed a seat in <#{channel_id}>", casino.clock.seconds(), seat.account
    )


def _table_in(casino: Casino, channel_id: int) -> TableLoop:
    loop = casino.floor.at(channel_id)
    if loop is None:
        raise RefusedError("There is no open table in this channel. Use the command where the table is.")
    return loop


async def _change_house(casino: Casino, act: Act, edit: Callable[[House], House], summary: str) -> House:
    server_id, now = act.admin.server_id, casino.clock.seconds()

    async def work(db: Connection) -> House:
        house = edit(House.from_stored(await servers.lock(db, server_id)))
        await act.record(db, summary, now)
        await servers.save(db, server_id, house.to_stored())
        return house

    return await casino.houses.write(server_id, work)


def _checked(house: House, exists: Callable[[int], bool]) -> House:
    """A change to the server's rules can clash with what a channel has set over them.

    Nobody can pick a deleted channel to put it right, so its rules give way.
    """
    for channel_id in (None, *house.channel_rules):
        try:
            house.options(channel_id)
        except OptionError as error:
            if channel_id and not exists(channel_id):
                kept = {key: own for key, own in house.channel_rules.items() if key != channel_id}
                house = replace(house, channel_rules=kept)
                continue
            where = f" in <#{channel_id}>" if channel_id else ""
            raise RefusedError(f"Nothing was changed{where}: {text.escape(str(error))}.") from None
    return house


def _listed(changes: Mapping[str, Any]) -> str:
    def shown(value: object) -> str:
        if isinstance(value, tuple):
            return " ".join(f"<#{channel_id}>" for channel_id in value[:5]) + " …" * (len(value) > 5) or "any"
        return str(value).lower()

    return ", ".join(f"`{name}` {shown(value)}" for name, value in changes.items())
