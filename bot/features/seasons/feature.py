"""What the rest of the bot must know of seasons."""

from typing import Any

from bot.accounts import Account
from bot.db.database import Connection
from bot.features.feature import Data, Erasure, Feature
from bot.features.seasons import resetting
from bot.features.seasons.seasons import Seasons
from bot.features.seasons.words import WORDING
from bot.live import totals
from bot.rules.chips import as_number


async def _export(db: Connection, account: Account) -> dict[str, Any]:
    sql = "SELECT season, wealth FROM standings WHERE account_id = $1 ORDER BY season"
    played = "SELECT season, rounds, bets_won FROM season_totals WHERE account_id = $1 ORDER BY season"
    return {
        "seasons": {season: as_number(wealth) for season, wealth in await db.fetch(sql, account.id)},
        "season_totals": {
            season: {"rounds": rounds, "bets_won": bets_won / totals.MILLIONTHS}
            for season, rounds, bets_won in await db.fetch(played, account.id)
        },
    }


async def _audit(db: Connection) -> list[str]:
    wrong = "score <> bets_won OR (score IS NOT NULL AND rounds < $1)"
    sql = f"SELECT account_id, season FROM season_totals WHERE {wrong} ORDER BY account_id, season"
    return [
        f"account {account}: its score in season {season} does not follow from its rounds"
        for account, season in await db.fetch(sql, totals.MIN_ROUNDS)
    ]


FEATURE = Feature(
    use_cases=[Seasons],
    wording=WORDING,
    data=[
        Data("standings", Erasure.AT_ONCE, "seasons"),
        Data("season_totals", Erasure.AT_ONCE, "season_totals"),
    ],
    export=_export,
    audit=_audit,
    jobs={"end_season": resetting.end_season_step},
    ledger_reasons=lambda language: {"season": language.label("ledger", "New season")},
)
