"""Who has entered each tournament, their stacks, and their standings.

A stack is a row of `accounts` with no member and no wealth. The ledger and the audit treat it as any other,
and boards, seasons, imports and exports skip it.
"""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

from bot.casino import ledger
from bot.casino.standings import Board
from bot.db.database import Connection, fetch_list, fetch_value, placeholders, select
from bot.features.feature import Exposure
from bot.features.tournaments.tournaments import Tournament
from bot.rules.chips import Chips
from bot.rules.tournament import STARTING_STACK, Share

Bar: TypeAlias = Literal["erased", "banned", "removed", "left", "absent"]
"""Why an entrant could not win."""


class Entrant(NamedTuple):
    id: int
    tournament_id: int
    account_id: int
    stack_id: int | None
    """None until they first come to a table."""
    has_played: int
    rounds: int
    score: Chips | None
    place: int | None
    winnings: Chips
    refunded: int
    """Whether they get their buy-in back though somebody won, having had no fair chance to play."""
    barred: Bar | None


class Barred(NamedTuple):
    name: str
    score: Chips
    barred: Bar


class Winner(NamedTuple):
    place: int
    score: Chips
    winnings: Chips
    account_id: int
    member_id: int | None
    name: str
    username: str


async def add(db: Connection, tournament: Tournament, account_id: int) -> None:
    await db.execute(
        "INSERT INTO entrants (tournament_id, server_id, account_id) VALUES ($1, $2, $3)",
        tournament.id,
        tournament.server_id,
        account_id,
    )


async def remove(db: Connection, entrant: Entrant, now: int) -> None:
    """The entrant has not played, so any stack of theirs still has its starting chips."""
    await db.execute("DELETE FROM entrants WHERE id = $1", entrant.id)
    if stack := entrant.stack_id:
        await ledger.post(db, ledger.minting(f"withdrawn:{stack}", stack, -STARTING_STACK, "stack"), now)


async def find(db: Connection, tournament_id: int, account_id: int) -> Entrant | None:
    return next(iter(await among(db, tournament_id, [account_id])), None)


async def among(db: Connection, tournament_id: int, account_ids: Collection[int]) -> list[Entrant]:
    if not account_ids:
        return []
    theirs = f"account_id IN ({placeholders(len(account_ids))}) AND tournament_id = {tournament_id:d}"
    return await select(db, Entrant, f"FROM entrants WHERE {theirs}", *account_ids)


async def first(db: Connection, tournament_id: int, limit: int, after: int = 0) -> list[Entrant]:
    """In the order of entry. `after` is an entrant's id."""
    rest = "FROM entrants WHERE tournament_id = $1 AND id > $2 ORDER BY id LIMIT $3"
    return await select(db, Entrant, rest, tournament_id, after, limit)


async def count(db: Connection, tournament_id: int, where: str = "TRUE") -> int:
    sql = f"SELECT COUNT(*) FROM entrants WHERE tournament_id = $1 AND {where}"
    return int(await fetch_value(db, sql, tournament_id))


async def ids(db: Connection, tournament_id: int) -> list[int]:
    return await fetch_list(db, "SELECT id FROM entrants WHERE tournament_id = $1 ORDER BY id", tournament_id)


async def set_ready(db: Connection, tournament_id: int, account_id: int, until: int) -> bool:
    """False if the account has not entered."""
    sql = "UPDATE entrants SET ready_until = $3 WHERE tournament_id = $1 AND account_id = $2"
    return bool(await db.execute(sql, tournament_id, account_id, until))


async def names_not_ready(db: Connection, tournament_id: int, starter_id: int, now: int) -> list[str]:
    """The member who presses Start counts as ready. Of a crowd, only the first few are named."""
    sql = """
        SELECT name FROM entrants JOIN accounts ON accounts.id = account_id
        WHERE tournament_id = $1 AND member_id <> $2 AND ready_until <= $3 ORDER BY entrants.id LIMIT 7
    """
    return await fetch_list(db, sql, tournament_id, starter_id, now)


async def any_erased(db: Connection, tournament_id: int) -> bool:
    sql = """
        SELECT 1 FROM entrants JOIN accounts ON accounts.id = account_id
        WHERE tournament_id = $1 AND member_id IS NULL LIMIT 1
    """
    return bool(await db.fetch(sql, tournament_id))


async def give_stack(db: Connection, server_id: int, entrant: Entrant, now: int) -> None:
    stack = await fetch_value(
        db,
        "INSERT INTO accounts (server_id, name, username, wealth) VALUES ($1, '', '', NULL) RETURNING id",
        server_id,
    )
    await ledger.post(db, ledger.minting(f"stack:{stack}", stack, STARTING_STACK, "stack"), now)
    await db.execute("UPDATE entrants SET stack_id = $2 WHERE id = $1", entrant.id, stack)


async def save_play(db: Connection, changed: Sequence[Entrant]) -> None:
    await db.execute_many(
        "UPDATE entrants SET has_played = $2, rounds = $3, score = $4 WHERE id = $1",
        [(each.id, each.has_played, each.rounds, each.score) for each in changed],
    )


def board(tournament_id: int, now: int) -> Board:
    """Those who can win: they have played a round, and are neither erased nor banned."""
    in_good_standing = f"""EXISTS (
        SELECT 1 FROM accounts AS owner
        WHERE owner.id = account_id AND owner.member_id IS NOT NULL AND owner.banned_until <= {now:d}
    )"""
    where = f"tournament_id = {tournament_id:d} AND barred IS NULL AND {in_good_standing}"
    return Board("entrants", "account_id", "score", where)


async def save_bars(db: Connection, tournament_id: int, now: int) -> None:
    """Store why each entrant who was dealt a round is not on the board, as things stand at the end."""
    bar = f"""(
        SELECT CASE WHEN member_id IS NULL THEN 'erased' WHEN banned_until > {now:d} THEN 'banned'
            WHEN removed_at > 0 THEN 'removed' WHEN left_at > 0 THEN 'left' WHEN score IS NULL THEN 'absent'
        END FROM accounts WHERE accounts.id = account_id
    )"""
    await db.execute(
        f"""
        UPDATE entrants SET barred = {bar}
        WHERE tournament_id = $1 AND rounds > 0 AND {bar} IS NOT NULL
        """,
        tournament_id,
    )


async def barred(db: Connection, tournament_id: int, least: Chips, limit: int) -> list[Barred]:
    """Those who could not win, with a stack of `least` or more. The largest is first."""
    score = "COALESCE(score, stack.balance)"
    rest = f"""
        FROM entrants JOIN accounts AS owner ON owner.id = account_id
            JOIN accounts AS stack ON stack.id = stack_id
        WHERE tournament_id = $1 AND barred IS NOT NULL AND {score} >= $2
        ORDER BY {score} DESC, account_id LIMIT $3
    """
    return await select(db, Barred, rest, tournament_id, least, limit, name="owner.name", score=score)


async def save_shares(db: Connection, tournament_id: int, shares: Sequence[tuple[int, Share]]) -> None:
    """Each share comes with its account's id."""
    await db.execute_many(
        "UPDATE entrants SET place = $3, winnings = $4 WHERE account_id = $2 AND tournament_id = $1",
        [(tournament_id, account_id, *share) for account_id, share in shares],
    )


async def winners(db: Connection, tournament_id: int, limit: int) -> list[Winner]:
    rest = """
        FROM entrants JOIN accounts ON accounts.id = account_id
        WHERE tournament_id = $1 AND place IS NOT NULL ORDER BY score DESC, account_id LIMIT $2
    """
    return await select(db, Winner, rest, tournament_id, limit)


async def titles(db: Connection, account_id: int) -> int:
    """How many tournaments the account has won, alone or in a tie."""
    return int(
        await fetch_value(db, "SELECT COUNT(*) FROM entrants WHERE account_id = $1 AND place = 1", account_id)
    )


async def exposure(db: Connection, account_id: int) -> Exposure:
    rows = await db.fetch(
        """
        SELECT buy_in, (SELECT COUNT(*) - 1 FROM entrants AS field WHERE field.tournament_id = tournaments.id)
        FROM entrants JOIN tournaments ON tournaments.id = tournament_id
        WHERE account_id = $1 AND by_admin = 0 AND state IN ('waiting', 'running', 'closing')
        """,
        account_id,
    )
    return Exposure(sum(buy_in for buy_in, _ in rows), sum(buy_in * others for buy_in, others in rows))
