"""Leaderboards. Each reads one index in order, and never the ledger.

A member is on none who has left the server, was removed by an admin, or has used only friendly tables.
"""

from typing import NamedTuple

from bot.db.database import Connection, fetch_value, select


class Board(NamedTuple):
    """The parts of a query. They are written in the code, and never come from a user."""

    table: str
    account: str
    score: str
    """NULL for an account that is not ranked."""
    where: str


class Place(NamedTuple):
    rank: int
    """Equal scores share a rank."""
    score: int
    member_id: int
    name: str
    username: str
    account_id: int
    checked_at: int


_UNLISTED = """
    SELECT id FROM accounts WHERE server_id = $1 AND (left_at > 0 OR removed_at > 0 OR friendly_only > 0)
"""

WEALTH = Board("accounts", "id", "wealth", "TRUE")


def without_banned(board: Board, now: int) -> Board:
    # `> 0` lets the query use the small index of banned accounts.
    banned = f"SELECT id FROM accounts WHERE server_id = $1 AND banned_until > 0 AND banned_until > {now:d}"
    return board._replace(where=f"{board.where} AND {board.account} NOT IN ({banned})")


async def page(db: Connection, board: Board, server_id: int, limit: int, offset: int = 0) -> list[Place]:
    sql = f"""
        FROM (
            SELECT {board.account} AS account_id, {board.score} AS score FROM {board.table}
            WHERE server_id = $1 AND {board.where} AND {board.score} IS NOT NULL
                AND {board.account} NOT IN ({_UNLISTED})
            ORDER BY {board.score} DESC, {board.account} LIMIT $2 OFFSET $3
        ) AS page JOIN accounts ON accounts.id = page.account_id ORDER BY score DESC, id
    """
    unranked = await select(db, Place, sql, server_id, limit, offset, rank="0")
    places: list[Place] = []
    for position, place in enumerate(unranked, offset + 1):
        if not places:
            rank = await _rank(db, board, server_id, place.score)
        elif place.score != places[-1].score:
            rank = position
        places.append(place._replace(rank=rank))
    return places


async def own_place(db: Connection, board: Board, server_id: int, account_id: int) -> tuple[int, int] | None:
    """The account's rank and score, if it is on the board."""
    sql = f"""
        SELECT {board.score} FROM {board.table}
        WHERE {board.account} = $2 AND {board.where} AND {board.account} NOT IN ({_UNLISTED})
    """
    score = await fetch_value(db, sql, server_id, account_id)
    return None if score is None else (await _rank(db, board, server_id, score), score)


async def _rank(db: Connection, board: Board, server_id: int, score: int) -> int:
    # The unlisted are counted apart: testing each row against them would make a rank six times slower.
    above = f"SELECT COUNT(*) FROM {board.table} WHERE {board.where} AND {board.score} > $2"
    ahead = await fetch_value(
        db,
        f"SELECT ({above} AND server_id = $1) - ({above} AND {board.account} IN ({_UNLISTED}))",
        server_id,
        score,
    )
    return int(ahead) + 1
