"""What the rest of the bot must know of quests."""

from typing import Any

from bot.accounts import Account
from bot.db.database import Connection
from bot.features.feature import Data, Erasure, Feature, expiring
from bot.features.quests import progress
from bot.features.quests.quests import Quests
from bot.features.quests.rewards import count_round
from bot.features.quests.words import WORDING
from bot.rules.chips import as_number
from bot.runtime.clock import DAY


async def _export(db: Connection, account: Account) -> dict[str, Any]:
    return {
        "quests": [
            {"code": q.code, "progress": q.reached, "paid": as_number(q.paid), "ends_at": q.ends_at}
            for q in await progress.of(db, account.id)
        ]
    }


FEATURE = Feature(
    use_cases=[Quests],
    wording=WORDING,
    data=[Data("quests", Erasure.BY_JOB, "quests"), Data("quest_waits", by="server_id")],
    export=_export,
    forget=progress.keep_wait,
    audit=progress.audit,
    chores=[expiring("quest_waits", "ends_at", DAY)],
    ledger_reasons=lambda language: {"quest": language.label("ledger", "Quest reward")},
    on_round=count_round,
)
