"""The shop: buying and wearing looks, buying roles, and the staff's choice of roles to sell."""

from collections.abc import Collection
from typing import NamedTuple

from bot.accounts import Account, Member
from bot.casino import accounts, admin_log, outbox, roles, servers
from bot.casino.accounts import lock_accounts
from bot.casino.admin_log import AdminAction
from bot.casino.roles import Grant, RoleOutcome
from bot.db.database import Connection
from bot.features.core import Core, UseCases
from bot.features.shop import purchases
from bot.features.shop.looks import LOOKS, with_look, without_look
from bot.features.shop.purchases import Offer, Purchase
from bot.notices import Notice, RefusedError
from bot.rules.chips import Chips
from bot.runtime.clock import DAY

MAX_ROLES = 20  # they must fit in one select menu
MAX_DAYS = 365
MAX_PRICE = 1_000_000_000
_CAUSE = "shop"


class OfferChangedError(Exception):
    """The price or the days are no longer those that the member agreed to."""


class Customer(NamedTuple):
    """A member as the shop sees them: what is on sale to them, and what they have."""

    account: Account
    offers: list[Offer]
    purchases: list[Purchase]
    role_ends: dict[int, int | None]
    """For each role that they have paid for, when it ends. None for no end."""
    renewable: set[int]
    """The roles that they have from the bot, apart from a tournament's prize, which never ends."""

    def offer(self, item: str) -> Offer:
        for offer in self.offers:
            if offer.item == item:
                return offer
        raise RefusedError("shop_not_on_sale")

    def owns(self, look: str) -> bool:
        return look in LOOKS and any(each.item == look for each in self.purchases)

    def wears(self, look: str) -> bool:
        return look in self.account.looks.split()

    def check_may_buy(self, offer: Offer, discord_roles: Collection[int], now: int) -> None:
        """A member cannot buy a role that they have from an admin or with no end, but can extend one."""
        role_id = offer.role_id
        if self.account.banned_until > now:
            raise RefusedError("shop_banned")
        if any(each.item == offer.item and each.state == "pending" for each in self.purchases):
            raise RefusedError("shop_role_pending", role=role_id)
        for_good = self.role_ends.get(role_id or 0, 0) is None
        if self.owns(offer.item) or for_good or (role_id in discord_roles and role_id not in self.renewable):
            raise RefusedError("shop_owned")
        if self.account.balance < offer.price:
            raise RefusedError("shop_short", price=offer.price, wallet=self.account.balance)


class Shop(UseCases):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        core.roles.on_outcome(_CAUSE, self._on_role_outcome)

    async def customer(self, member: Member) -> Customer:
        account = await self._core.accounts.look(member)
        return await self._db.read(self._customer, account, self._clock.seconds())

    async def buy(
        self, member: Member, agreed: Offer, question_id: int, channel_id: int, discord_roles: Collection[int]
    ) -> Chips:
        """Returns the wallet. A look is worn at once, and a role is queued. Each question counts once."""
        settings, now, key = self._settings[member.server_id], self._clock.seconds(), f"shop:{question_id}"

        async def work(db: Connection) -> Chips:
            season = (await servers.lock(db, member.server_id)).season
            (account,) = await lock_accounts(db, settings, now, member)
            customer = await self._customer(db, account, now)
            if customer.offer(agreed.item) != agreed:
                raise OfferChangedError
            customer.check_may_buy(agreed, discord_roles, now)
            role_id = agreed.role_id
            purchase = Purchase(*agreed, "pending" if role_id else "given", now)
            await purchases.pay(db, key, account.id, purchase, season)
            await accounts.save_limits(db, account._replace(next_large_top_up_at=now + DAY))
            if role_id:
                cause = Notice(_CAUSE, {"key": key, "channel": channel_id, "days": agreed.days})
                await roles.add_reason(db, Grant(member.server_id, account.id, role_id), key, now, cause)
            else:
                await purchases.save_looks(db, account.id, with_look(account.looks, agreed.item))
            return account.balance - agreed.price

        return await self._db.write(work)

    async def wear(self, member: Member, look: str, *, on: bool) -> None:
        """Put on a look that the member owns, or take it off."""
        settings, now = self._settings[member.server_id], self._clock.seconds()

        async def work(db: Connection) -> None:
            (account,) = await lock_accounts(db, settings, now, member)
            if not (await self._customer(db, account, now)).owns(look):
                raise RefusedError("shop_not_owned")
            looks = with_look(account.looks, look) if on else without_look(account.looks, look)
            await purchases.save_looks(db, account.id, looks)

        await self._db.write(work)

    async def add_role(self, action: AdminAction, offer: Offer, server_roles: Collection[int]) -> None:
        """Put a role on sale, or change its terms. Roles that the server has deleted make room."""
        server_id, now = action.server_id, self._clock.seconds()
        logged = Notice.of("log_shop_add", role=offer.role_id, price=offer.price)
        if offer.days:
            logged = Notice.of("log_shop_add_timed", role=offer.role_id, price=offer.price, count=offer.days)

        async def work(db: Connection) -> None:
            await servers.lock(db, server_id)  # so that two admins cannot both take the last place
            await purchases.put_on_sale(db, server_id, offer)
            on_sale = {int(each.item) for each in await purchases.roles_on_sale(db, server_id)}
            for role_id in on_sale.difference(server_roles):
                await purchases.take_off_sale(db, server_id, role_id)
            if len(on_sale.intersection(server_roles)) > MAX_ROLES:
                raise RefusedError("shop_full", most=MAX_ROLES)
            await admin_log.record(db, action, logged, now)

        await self._db.write(work)

    async def remove_role(self, action: AdminAction, role_id: int) -> None:
        """Those who bought it keep it for as long as they paid for."""
        now = self._clock.seconds()

        async def work(db: Connection) -> None:
            if not await purchases.take_off_sale(db, action.server_id, role_id):
                raise RefusedError("shop_not_on_sale")
            await admin_log.record(db, action, Notice.of("log_shop_remove", role=role_id), now)

        await self._db.write(work)

    async def _customer(self, db: Connection, account: Account, now: int) -> Customer:
        daily = self._settings[account.server_id].daily
        offers = [Offer(name, look.price(daily)) for name, look in LOOKS.items()]
        offers += await purchases.roles_on_sale(db, account.server_id)
        reasons = await roles.reasons_of(db, account.id, now)
        won = {each.role_id for each in reasons if each.code == roles.TOURNAMENT}
        return Customer(
            account,
            offers,
            await purchases.of_account(db, account.id),
            roles.ends(_paid_for(reasons)),
            set(await roles.given_to(db, account.id)) - won,
        )

    async def _on_role_outcome(self, db: Connection, outcome: RoleOutcome) -> None:
        grant, values, now = outcome.grant, outcome.values, outcome.at
        if not await accounts.by_id(db, [grant.account_id]):  # erased, with its server
            return
        season, key = (await servers.lock(db, grant.server_id)).season, values["key"]
        (account,) = await accounts.lock(db, grant.account_id)
        if account.member_id is None:  # erased, with their chips and purchases
            return
        if outcome.given:
            await purchases.mark_given(db, key)
            if values["days"]:  # counted from now, so that a wait for Discord costs the member nothing
                paid_for = _paid_for(await roles.reasons_of(db, account.id, now))
                earlier = [each for each in paid_for if each.code != key]
                starts_at = roles.ends(earlier).get(grant.role_id) or now
                await roles.end_reason(db, grant, key, starts_at + values["days"] * DAY, now)
            return
        await roles.end_reason(db, grant, key, now, now)
        told = Notice.of("shop_lapsed", role=grant.role_id)
        if price := await purchases.refund(db, key, season, now):
            told = Notice.of("shop_refunded", role=grant.role_id, price=price)
        await outbox.add_mention(db, grant.server_id, values["channel"], account.id, told, now)


def _paid_for(reasons: list[roles.Reason]) -> list[roles.Reason]:
    return [each for each in reasons if each.code.startswith("shop:")]
