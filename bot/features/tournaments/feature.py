"""What the rest of the bot must know of tournaments."""

from bot.accounts import Account
from bot.db.database import Connection
from bot.features.feature import Data, Erasure, Feature
from bot.features.tournaments import entrants, pools, tournaments
from bot.features.tournaments.director import Director
from bot.features.tournaments.entries import Entries
from bot.features.tournaments.export import export
from bot.features.tournaments.funds import TournamentFunds
from bot.features.tournaments.posts import Posts
from bot.features.tournaments.words import WORDING


async def _forget(db: Connection, account: Account, _: int) -> None:
    await db.execute("UPDATE tournaments SET name = '' WHERE creator_id = $1", account.id)


FEATURE = Feature(
    use_cases=[Director, Entries, Posts],
    wording=WORDING,
    data=[
        Data("entrants", Erasure.ANONYMISED, "tournaments", "server_id"),
        Data("tournaments", Erasure.ANONYMISED, "tournaments", "server_id"),
    ],
    export=export,
    forget=_forget,
    audit=pools.audit,
    jobs={"pay_tournament": pools.pay_step},
    ledger_reasons=lambda language: {
        "buy-in": language.label("ledger", "Tournament buy-in"),
        "buy-in returned": language.label("ledger", "Tournament buy-in returned"),
        "tournament winnings": language.label("ledger", "Tournament winnings"),
    },
    held=pools.buy_ins,
    exposure=entrants.exposure,
    check_season_may_end=tournaments.check_none_unfinished,
    funds=TournamentFunds.read,
)
