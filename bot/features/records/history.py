"""Looking up finished rounds."""

from typing import NamedTuple

from bot.accounts import Member
from bot.db.database import Connection, fetch_value, select
from bot.rules.chips import Chips


class Played(NamedTuple):
    """A round as one player had it."""

    channel_id: int
    number: int
    at: int
    receipt: str
    seat: int
    net: Chips
    mistakes: str
    interruption: str | None
    """Why the player's hands stood, if not by their own move or a timeout: closed, kicked or break."""
    table_key: int
    """A shared table's is its channel's id."""
    round_id: int
    graded: bool
    tournament_id: int | None
    friendly: int


class RoundPlayer(NamedTuple):
    seat: int
    name: str
    username: str
    member_id: int | None


class FinishedRound(NamedTuple):
    """A round as anybody may check it."""

    id: int
    channel_id: int
    table_key: int
    at: int
    receipt: str
    receipt_before: str | None
    """The receipt of the round before under the same table key, if it is still kept."""
    players: list[RoundPlayer]
    """An erased member is not among them."""
    tournament_id: int | None
    friendly: int


async def id_in_channel(db: Connection, member: Member, channel_id: int, number: int | None) -> int | None:
    """The latest round there, or latest with that number: the member's own, else a shared table's."""
    account = "(SELECT id FROM accounts WHERE server_id = $1 AND member_id = $3)"
    numbered = "TRUE" if number is None else f"number = {number:d}"
    own = f"""
        SELECT round_id
        FROM results JOIN rounds ON rounds.id = results.round_id JOIN tables ON tables.key = table_key
        WHERE account_id = {account} AND channel_id = $2 AND {numbered} ORDER BY round_id DESC LIMIT 1
    """
    # A void round has no results to be found by.
    at_solo_table = f"""
        SELECT id FROM tables JOIN rounds ON rounds.server_id = tables.server_id AND table_key = tables.key
        WHERE owner_id = {account} AND channel_id = $2 AND {numbered} ORDER BY id DESC LIMIT 1
    """
    at_shared_table = f"""
        SELECT MAX((
            SELECT id FROM rounds WHERE server_id = $1 AND table_key = shared.key AND {numbered}
            ORDER BY number DESC LIMIT 1
        )) FROM (
            SELECT CAST($2 AS BIGINT) AS key
            UNION ALL
            SELECT key FROM tournaments JOIN tables ON tournament_id = tournaments.id
            WHERE tournaments.server_id = $1 AND tournaments.channel_id = $2 AND format <> 'open'
            UNION ALL
            SELECT key FROM tables WHERE friendly > 0 AND channel_id = $2 AND owner_id IS NULL
        ) AS shared
    """
    queries = (own, at_solo_table, at_shared_table) if number else (own, at_shared_table)
    sql = f"SELECT COALESCE({', '.join(f'({query})' for query in queries)})"
    round_id = await fetch_value(db, sql, member.server_id, channel_id, member.id)
    return round_id and int(round_id)


async def finished(db: Connection, server_id: int, round_id: int) -> FinishedRound | None:
    rest = """
        FROM rounds JOIN tables ON tables.key = rounds.table_key WHERE rounds.server_id = $1 AND id = $2
    """
    receipt_before = """(
        SELECT receipt FROM rounds AS earlier WHERE earlier.server_id = rounds.server_id
            AND earlier.table_key = rounds.table_key AND earlier.number = rounds.number - 1
    )"""
    found = await select(
        db, FinishedRound, rest, server_id, round_id, receipt_before=receipt_before, players="NULL"
    )
    seated = "FROM results JOIN accounts ON id = account_id WHERE round_id = $1"
    return found[0]._replace(players=await select(db, RoundPlayer, seated, round_id)) if found else None


async def played(db: Connection, account_id: int, limit: int, offset: int = 0) -> list[Played]:
    """Newest first."""
    rest = """
        FROM results JOIN rounds ON rounds.id = results.round_id JOIN tables ON tables.key = table_key
        WHERE account_id = $1 ORDER BY round_id DESC LIMIT $2 OFFSET $3
    """
    return await select(db, Played, rest, account_id, limit, offset, graded="to_grade IS NULL")


async def bankroll(db: Connection, account_id: int, limit: int) -> list[tuple[int, Chips]]:
    """The time and wealth before the earliest of the latest rounds, and after each."""
    rows = await db.fetch(
        """
        SELECT at, wealth, net
        FROM results JOIN rounds ON rounds.id = results.round_id LEFT JOIN tables ON tables.key = table_key
        WHERE account_id = $1 AND tournament_id IS NULL AND COALESCE(friendly, 0) = 0
        ORDER BY round_id DESC LIMIT $2
        """,
        account_id,
        limit,
    )
    before = [(at, max(wealth - net, 0)) for at, wealth, net in rows[-1:]]
    return before + [(at, wealth) for at, wealth, _ in reversed(rows)]
