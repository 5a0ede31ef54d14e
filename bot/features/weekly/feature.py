"""What the rest of the bot must know of the weekly post."""

from typing import Any

from bot.accounts import Account
from bot.db.database import Connection
from bot.features.feature import Data, Erasure, Feature
from bot.features.weekly.weekly import Weekly
from bot.features.weekly.words import WORDING


async def _export(db: Connection, account: Account) -> dict[str, Any]:
    return {
        "has_champion_role": bool(await db.fetch("SELECT 1 FROM champions WHERE account_id = $1", account.id))
    }


FEATURE = Feature(
    use_cases=[Weekly],
    wording=WORDING,
    data=[Data("champions", Erasure.AT_ONCE, "has_champion_role")],
    export=_export,
)
