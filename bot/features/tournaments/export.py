"""A member's tournaments, for the export of their data. Its keys are public, and never change."""

from typing import Any

from bot.accounts import Account
from bot.casino import accounts
from bot.db.database import Connection, select
from bot.features.tournaments import tournaments
from bot.features.tournaments.entrants import Entrant
from bot.rules.chips import as_number


async def export(db: Connection, account: Account) -> dict[str, Any]:
    entered = []
    theirs = "FROM entrants WHERE account_id = $1 ORDER BY id"
    for entrant in await select(db, Entrant, theirs, account.id):
        tournament = await tournaments.load(db, account.server_id, entrant.tournament_id)
        stack = (await accounts.by_id(db, [entrant.stack_id]))[entrant.stack_id] if entrant.stack_id else None
        entered.append(
            {
                "name": tournament.name,
                "format": tournament.format,
                "buy_in": as_number(tournament.buy_in),
                "played": bool(entrant.has_played),
                "rounds": entrant.rounds,
                "stack": stack and as_number(stack.wealth),
                "score": entrant.score and as_number(entrant.score),
                "place": entrant.place,
                "winnings": as_number(entrant.winnings),
                "refunded": bool(entrant.refunded),
                "could_not_win": entrant.barred,
            }
        )
    sql = "SELECT name, format, channel_id FROM tournaments WHERE creator_id = $1 ORDER BY id"
    created = [
        {"name": name, "format": kind, "channel_id": str(channel_id)}
        for name, kind, channel_id in await db.fetch(sql, account.id)
    ]
    return {"tournaments": {"entered": entered, "created": created}}
