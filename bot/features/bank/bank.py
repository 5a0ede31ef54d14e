"""A member's own chips: the daily, payments and their rank."""

from collections.abc import Callable, Collection
from dataclasses import replace

from bot.accounts import Account, Member
from bot.casino import admin_log, standings
from bot.casino.admin_log import AdminAction
from bot.casino.settings import ServerSettings
from bot.features.bank.daily import Allowance, take_daily
from bot.features.bank.payments import pay
from bot.features.core import UseCases
from bot.notices import Notice, RefusedError
from bot.rules.chips import Chips

MAX_BONUS_ROLES = 10


class Bank(UseCases):
    async def take_daily(
        self, member: Member, may_bet_in: Callable[[int], bool], role_ids: Collection[int] = ()
    ) -> Allowance:
        """The daily chips, or else the top-up for a member who cannot afford a bet in any channel."""
        settings = self._settings[member.server_id]
        smallest_bet = settings.smallest_bet(may_bet_in)
        percent = max((settings.role_bonuses.get(role_id, 0) for role_id in role_ids), default=0)
        return await self._db.write(
            take_daily, member, settings, smallest_bet, percent, self._clock.seconds()
        )

    async def set_role_bonus(
        self, action: AdminAction, role_id: int, percent: int, server_roles: Collection[int]
    ) -> Notice:
        """0 ends the bonus. Roles that the server has deleted are dropped. Returns what was logged."""
        logged, now = Notice.of("log_bonus_off", role=role_id), self._clock.seconds()
        if percent:
            logged = Notice.of("log_bonus", role=role_id, bonus=percent / 100)

        def edit(settings: ServerSettings) -> ServerSettings:
            asked = {**settings.role_bonuses, role_id: percent}
            bonuses = {key: each for key, each in asked.items() if each and key in server_roles}
            if len(bonuses) > MAX_BONUS_ROLES:
                raise RefusedError("too_many_bonuses", most=MAX_BONUS_ROLES)
            return replace(settings, role_bonuses=bonuses)

        await admin_log.change_settings(self._settings, action, edit, logged, now)
        return logged

    async def pay(self, payer: Member, payee: Member, typed: str, interaction_id: int) -> Chips:
        settings = self._settings[payer.server_id]
        if not settings.payments:
            raise RefusedError("payments_off")
        if payer.id == payee.id:
            raise RefusedError("pay_self")
        return await self._db.write(pay, payer, payee, typed, interaction_id, settings, self._clock.seconds())

    async def rank(self, account: Account) -> int:
        """By wealth. 0 for an account that is on no board."""
        place = await self._db.read(standings.own_place, standings.WEALTH, account.server_id, account.id)
        return place[0] if place else 0
