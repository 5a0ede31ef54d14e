"""One member's payment to another."""

from bot.accounts import Account, Member, Pot
from bot.amounts import parse_amount
from bot.casino import ledger
from bot.casino.accounts import lock_accounts
from bot.casino.ledger import Transfer
from bot.casino.settings import ServerSettings
from bot.db.database import Connection
from bot.features.bank import limits
from bot.features.bank.limits import DailyLimit
from bot.notices import RefusedError
from bot.rules.chips import Chips


async def pay(
    db: Connection, payer: Member, payee: Member, typed: str, key: int, settings: ServerSettings, now: int
) -> Chips:
    account, other = await lock_accounts(db, settings, now, payer, payee)
    if account.banned_until > now:
        raise RefusedError("payer_banned")
    if other.banned_until > now:
        raise RefusedError("payee_barred", member=other.name)
    if to_play := await limits.rounds_to_play(db, account, settings):
        raise RefusedError("pay_too_new", count=to_play)
    paying = await limits.on_paying(db, account, settings, now)
    receiving = await limits.on_receiving(db, other, settings, now)
    most, too_much = _most_payable(account, payee, paying, receiving)
    try:
        amount = parse_amount(
            typed, wallet=account.balance, least=1, most=most, decimals=True, locale=payer.locale
        )
    except RefusedError as refusal:
        raise (too_much if refusal.notice.code == "amount_too_much" else refusal) from None
    await limits.count_payment(db, limits.without_top_ups(account, now), -amount, settings.calendar, now)
    await limits.count_payment(db, other, amount, settings.calendar, now)
    transfer = Transfer(f"pay:{key}", account.id, Pot.WALLET, Pot.WALLET, amount, "payment", other.id)
    await ledger.post(db, [transfer], now)
    return amount


def _most_payable(
    account: Account, payee: Member, paying: DailyLimit, receiving: DailyLimit | None
) -> tuple[Chips, RefusedError]:
    """The most that can be paid, and the refusal for any more. Refuses if nothing can be paid."""
    wallet, staked = account.balance, account.staked
    if not wallet:
        raise RefusedError("pay_all_staked") if staked else RefusedError("pay_nothing")
    if paying.left <= 0:
        raise RefusedError("pay_cap_reached", cap=paying.cap, again_at=paying.resets_at)
    if receiving and receiving.left <= 0:
        raise RefusedError("receive_cap_reached", member=payee.name, again_at=receiving.resets_at)
    if receiving and receiving.left < min(wallet, paying.left):
        return receiving.left, RefusedError("receive_cap", member=payee.name, left=receiving.left)
    if paying.left < wallet:
        return paying.left, RefusedError("pay_cap", cap=paying.cap, left=paying.left)
    if staked:
        return wallet, RefusedError("pay_short_staked", wallet=wallet, staked=staked)
    return wallet, RefusedError("pay_short", wallet=wallet)
