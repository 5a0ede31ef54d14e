"""What the rest of the bot must know of this feature."""

from bot.features.feature import Data, Erasure, Feature, pruning
from bot.features.imports import staging
from bot.features.imports.imports import Imports
from bot.features.imports.words import WORDING
from bot.runtime.clock import HOUR

FEATURE = Feature(
    use_cases=[Imports],
    wording=WORDING,
    data=[Data("staged_balances", Erasure.BY_FORGET, "waiting_imports", by=None)],
    export=staging.export,
    forget=staging.forget,
    jobs={"import": staging.import_step},
    chores=[pruning(staging.discard, HOUR)],
    ledger_reasons=lambda language: {"import": language.label("ledger", "Imported from a file")},
)
