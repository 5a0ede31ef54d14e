"""What the rest of the bot must know of the challenge and the trainers."""

from bot.features.feature import Data, Erasure, Feature, expiring
from bot.features.learning import attempts
from bot.features.learning.challenges import Challenges
from bot.features.learning.counting import Counting
from bot.features.learning.export import export
from bot.features.learning.training import Training
from bot.features.learning.words import WORDING
from bot.runtime.clock import DAY

FEATURE = Feature(
    use_cases=[Challenges, Training, Counting],
    wording=WORDING,
    data=[
        Data("challenge_attempts", Erasure.BY_JOB, "challenges"),
        Data("challenge_totals", Erasure.AT_ONCE, "challenges"),
        Data("trainees", Erasure.BY_JOB, "training"),
        Data("practice", Erasure.BY_JOB, "practice"),
        Data("challenges", by="server_id"),
        Data("challenge_entrants", by="server_id"),
    ],
    export=export,
    chores=[
        expiring(table, "at", attempts.KEPT_DAYS * DAY) for table in ("challenges", "challenge_entrants")
    ],
    ledger_reasons=lambda language: {"challenge": language.label("ledger", "Daily challenge")},
)
