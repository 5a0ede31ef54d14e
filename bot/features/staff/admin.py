"""What admins change: settings, rules and wallets. Each change is recorded with who made it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from bot.accounts import Account, Member
from bot.casino import accounts, admin_log, ledger, rule_changes
from bot.casino.admin_log import THE_MEMBER, AdminAction
from bot.casino.channels import MAX_CHANNELS
from bot.casino.rule_changes import Locate, RuleChange
from bot.casino.settings import ServerSettings
from bot.db.database import Connection
from bot.features.core import UseCases
from bot.notices import Notice, RefusedError
from bot.rules.chips import MAX_CHIPS, Chips
from bot.table import commands

Adjustment = Literal["give", "take", "set"]


class LostSeats(NamedTuple):
    channel_id: int
    names: list[str]


class WalletChangedError(Exception):
    """The wallet no longer holds what the admin was shown, so nothing was changed."""

    def __init__(self, account: Account) -> None:
        self.account = account


class Admin(UseCases):
    async def change_settings(self, action: AdminAction, changes: Mapping[str, Any]) -> None:
        as_typed = dict(changes)
        if zone := as_typed.pop("timezone_typed", None):
            as_typed["timezone"] = zone
        notice = Notice.of("log_settings", changes=as_typed)
        await self._change(action, lambda settings: replace(settings, **changes), notice)

    async def change_rules(self, action: AdminAction, change: RuleChange, locate: Locate) -> list[LostSeats]:
        """Returns who is to lose a seat, at each table that now has too few."""
        notice = Notice.of("log_rules", changes=change.asked)
        if change.where:
            notice = Notice.of("log_channel_rules", channel=change.where.channel_id, changes=change.asked)
        await self._change(action, lambda settings: rule_changes.apply(change, settings, locate), notice)
        lost, settings = [], self._settings[action.server_id]
        for runner in self._core.tables.in_server(action.server_id):
            if runner.tournament_id or runner.friendly:  # these have rules and seats of their own
                continue
            options = settings.options(runner.channel_id, runner.loaded.stored.parent_id)
            staying = [seat.account for seat in runner.table.seats if not seat.leaving]
            if names := [runner.loaded.accounts[account].name for account in staying[options.most_players :]]:
                lost.append(LostSeats(runner.channel_id, names))
            runner.tell(commands.RenewOptions())
        return lost

    async def set_access(
        self, action: AdminAction, channel_id: int, role_id: int | None, locate: Locate
    ) -> None:
        """Let only the role bet in the channel, or with None, anybody."""

        def edit(settings: ServerSettings) -> ServerSettings:
            roles = {key: role for key, role in settings.access_roles.items() if key != channel_id}
            if role_id:
                roles[channel_id] = role_id
            if len(roles) > MAX_CHANNELS:
                roles = {key: role for key, role in roles.items() if key == channel_id or locate(key)}
            if len(roles) > MAX_CHANNELS:
                raise RefusedError("too_many_access_roles", most=MAX_CHANNELS)
            return replace(settings, access_roles=roles)

        notice = Notice.of("log_access_open", channel=channel_id)
        if role_id:
            notice = Notice.of("log_access", channel=channel_id, role=role_id)
        await self._change(action, edit, notice)

    async def set_log_channel(self, action: AdminAction, channel_id: int | None) -> None:
        notice = Notice.of("log_channel", channel=channel_id) if channel_id else Notice.of("log_channel_off")
        await self._change(action, lambda settings: replace(settings, log_channel=channel_id), notice)

    async def look(self, member: Member) -> Account:
        """The member's account, or a blank one. It also stores their name, which an import may lack."""
        await self._db.write(accounts.rename, member)
        return await self._core.accounts.look(member)

    async def adjust(
        self,
        action: AdminAction,
        member: Member,
        how: Adjustment,
        amount: Chips,
        shown: Chips | None = None,
        *,
        in_server: bool,
    ) -> Account:
        """Changes the wallet, and no stake in play. `shown` is the wallet as the admin saw it."""
        now, start = self._clock.seconds(), self._settings[action.server_id].starting_balance
        notice = {
            "give": Notice.of("log_give", member=THE_MEMBER, amount=amount),
            "take": Notice.of("log_take", member=THE_MEMBER, amount=amount),
            "set": Notice.of("log_set", member=THE_MEMBER, amount=amount),
        }[how]

        async def work(db: Connection) -> Account:
            account = await accounts.ensure_for_staff(db, member, start, now, in_server=in_server)
            change_id = await admin_log.record(db, action, notice, now, account.id)
            if shown not in {None, account.balance}:
                raise WalletChangedError(account)
            balance = adjusted(account, how, amount)
            transfers = ledger.minting(
                f"change:{change_id}", account.id, balance - account.balance, how, change_id
            )
            await ledger.post(db, transfers, now)
            return account._replace(balance=balance)

        return await self._db.write(work)

    async def remove(self, action: AdminAction, account_id: int) -> Account:
        """Take a member off the boards for good. Their chips stay theirs."""
        notice, now = Notice.of("log_remove", member=THE_MEMBER), self._clock.seconds()

        async def work(db: Connection) -> Account:
            await accounts.named_by_button(db, action.server_id, account_id)
            (account,) = await accounts.lock(db, account_id)
            await admin_log.record(db, action, notice, now, account.id)
            await accounts.save_limits(db, account._replace(removed_at=now))
            return account

        return await self._db.write(work)

    async def _change(
        self, action: AdminAction, edit: Callable[[ServerSettings], ServerSettings], notice: Notice
    ) -> None:
        await admin_log.change_settings(self._settings, action, edit, notice, self._clock.seconds())


def adjusted(account: Account, how: Adjustment, amount: Chips) -> Chips:
    """The wallet that would result."""
    balance = {"give": account.balance + amount, "take": account.balance - amount, "set": amount}[how]
    if balance < 0 and account.staked:
        raise RefusedError(
            "take_short_staked", member=account.name, wallet=account.balance, staked=account.staked
        )
    if balance < 0:
        raise RefusedError("take_short", member=account.name, wallet=account.balance)
    if balance > max(MAX_CHIPS, account.balance):
        raise RefusedError("wallet_too_large", most=MAX_CHIPS)
    return balance
