"""What the rest of the bot must know of the shop."""

from typing import Any

from bot.accounts import Account
from bot.db.database import Connection
from bot.features.feature import Data, Erasure, Feature
from bot.features.shop import purchases
from bot.features.shop.shop import Shop
from bot.features.shop.words import WORDING
from bot.rules.chips import as_number


async def _export(db: Connection, account: Account) -> dict[str, Any]:
    bought = [
        {"at": p.at, "item": p.item, "price": as_number(p.price), "days": p.days, "state": p.state}
        for p in await purchases.of_account(db, account.id)
    ]
    return {"wearing": account.looks.split(), "purchases": bought}


async def _offered_roles(db: Connection, server_id: int) -> list[int]:
    return [int(offer.item) for offer in await purchases.roles_on_sale(db, server_id)]


FEATURE = Feature(
    use_cases=[Shop],
    wording=WORDING,
    data=[Data("purchases", Erasure.BY_JOB, "purchases"), Data("shop_roles", by="server_id")],
    export=_export,
    audit=purchases.audit,
    ledger_reasons=lambda language: {
        "shop": language.label("ledger", "Bought in the shop"),
        "shop refund": language.label("ledger", "Returned by the shop"),
    },
    offered_roles=_offered_roles,
)
