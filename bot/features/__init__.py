"""The features. Each has a folder here, with its record in `feature.py`, and a folder or a file in `cogs`."""

from functools import cache
from importlib import import_module

from bot.casino.jobs import Step
from bot.db.database import Connection
from bot.features.feature import Feature
from bot.live.funds import Funds, Wallets
from bot.live.tables import StoredTable
from bot.view.notices import WORDING

NAMES = (
    "bank",
    "records",
    "staff",
    "imports",
    "privacy",
    "seasons",
    "tournaments",
    "friendly",
    "learning",
    "quests",
    "achievements",
    "shop",
    "weekly",
    "setup_guide",
)


@cache
def declared() -> list[Feature]:
    """Every feature's record, and last the core's own. Their notices can be worded from then on."""
    modules = [*(f"{name}.feature" for name in NAMES), "core_data"]
    found: list[Feature] = [import_module(f"{__name__}.{module}").FEATURE for module in modules]
    for feature in found:
        WORDING.update(feature.wording)
    return found


async def funds_of(db: Connection, table: StoredTable) -> Funds:
    """Where the table's chips are kept."""
    for feature in declared():
        if feature.funds and (funds := await feature.funds(db, table)):
            return funds
    return Wallets([feature.on_round for feature in declared() if feature.on_round])


def job_steps() -> dict[str, Step]:
    return {kind: step for feature in declared() for kind, step in feature.jobs.items()}
