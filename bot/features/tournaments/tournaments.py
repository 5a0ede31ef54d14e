"""Tournaments: their terms, and how far each has come."""

import secrets
from enum import StrEnum
from typing import Literal, NamedTuple, TypeAlias

from bot.casino import outbox
from bot.db.database import Connection, fetch_list, fetch_value, placeholders, select
from bot.notices import Notice, RefusedError
from bot.rules.chips import Chips
from bot.rules.options import MOST_IN_CROWD
from bot.runtime.shards import Shards

Format: TypeAlias = Literal["live", "crowd", "open"]
Repeat: TypeAlias = Literal["daily", "weekly"]
Outcome: TypeAlias = Literal["won", "cancelled", "too_few", "unplayed"]

EDIT_SECONDS = 5
MOST_ENTRANTS: dict[Format, int] = {"live": 7, "crowd": MOST_IN_CROWD}


class State(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    CLOSING = "closing"
    """No more bets. It is settled once its tables have closed."""
    PAYING = "paying"
    OVER = "over"


class Tournament(NamedTuple):
    id: int
    server_id: int
    channel_id: int
    parent_id: int | None
    creator_id: int
    """An account."""
    by_admin: int
    format: Format
    name: str
    buy_in: Chips
    prize: Chips
    rounds: int
    lasts: int
    role_id: int | None
    state: State
    due_at: int | None
    """When it starts, if it is waiting, or ends, if it is open and running."""
    rules: str | None = None
    """The options at its start, as JSON."""
    outcome: Outcome | None = None
    message_id: int | None = None
    announced: int = 0
    """Whether its creator set a time to start. Then it starts sooner only if every entrant is ready."""
    disrupted: int = 0
    """Whether play did not keep to its times. Then entrants who have not played get their buy-ins back."""
    playable_at: int | None = None
    """When the bot last knew that it could be played."""
    repeat: Repeat | None = None
    first_at: int | None = None
    """The start of the first occurrence, if it repeats."""
    next_at: int | None = None
    """The start of the next occurrence. None if there will be none."""
    follows_empty: int = 0
    """Whether nobody entered the occurrence before this one."""

    @property
    def live(self) -> bool:
        """Whether all its entrants play at one table, at one time."""
        return self.format != "open"

    @property
    def takes_entries(self) -> bool:
        return self.state is State.WAITING or (self.state is State.RUNNING and not self.live)

    def pool(self, entrants: int) -> Chips:
        return self.buy_in * entrants + self.prize

    def is_due(self, now: int) -> bool:
        return self.due_at is not None and now >= self.due_at

    def length(self) -> int:
        """The seconds that a waiting open tournament will run. It is planned to end by its next start."""
        return min(self.lasts, self.next_at - self.due_at) if self.next_at and self.due_at else self.lasts

    def check_running(self) -> None:
        """Being past `due_at` does not end it, since time lost to downtime may be about to be added."""
        if self.state is State.WAITING:
            raise RefusedError("tournament_not_started", at=self.due_at)
        if self.state is not State.RUNNING:
            raise RefusedError("tournament_over")


async def _select(db: Connection, where: str, *args: int) -> list[Tournament]:
    found = await select(db, Tournament, f"FROM tournaments WHERE {where}", *args)
    return [each._replace(state=State(each.state)) for each in found]


async def add(db: Connection, new: Tournament) -> Tournament:
    columns, values = ", ".join(Tournament._fields[1:]), new[1:]
    key = await fetch_value(
        db, f"INSERT INTO tournaments ({columns}) VALUES ({placeholders(len(values))}) RETURNING id", *values
    )
    return new._replace(id=key)


async def load(db: Connection, server_id: int, key: int, *, lock: bool = False) -> Tournament:
    found = await _select(db, f"id = $1 AND server_id = $2 {'FOR UPDATE' if lock else ''}", key, server_id)
    if not found:
        raise RefusedError("tournament_over")
    return found[0]


async def save(db: Connection, tournament: Tournament) -> None:
    changing = ("state", "due_at", "rules", "outcome", "disrupted", "playable_at", "next_at")
    columns = ", ".join(f"{name} = ${number}" for number, name in enumerate(changing, 2))
    values = [getattr(tournament, name) for name in changing]
    await db.execute(f"UPDATE tournaments SET {columns} WHERE id = $1", tournament.id, *values)


async def set_message(db: Connection, key: int, message_id: int) -> None:
    await db.execute("UPDATE tournaments SET message_id = $2 WHERE id = $1", key, message_id)


async def unfinished(db: Connection, server_id: int) -> list[Tournament]:
    return await _select(db, "server_id = $1 AND state <> 'over' ORDER BY id", server_id)


async def servers_with_unfinished(db: Connection, shards: Shards) -> list[int]:
    sql = f"SELECT DISTINCT server_id FROM tournaments WHERE state <> 'over' AND {shards.where('server_id')}"
    return await fetch_list(db, sql)


async def latest(db: Connection, server_id: int) -> Tournament | None:
    return next(iter(await _select(db, "server_id = $1 ORDER BY id DESC LIMIT 1", server_id)), None)


async def check_none_unfinished(db: Connection, server_id: int) -> None:
    """A season cannot end during a tournament, whose pool would outlive the reset.

    A repeating one with no entrants has no pool. It is locked, so that nobody enters it meanwhile.
    """
    channels = []
    for each in await _select(db, "server_id = $1 AND state <> 'over' ORDER BY id FOR UPDATE", server_id):
        entered = await db.fetch("SELECT 1 FROM entrants WHERE tournament_id = $1 LIMIT 1", each.id)
        if entered or not each.repeat:
            channels.append(each.channel_id)
    if channels:
        raise RefusedError("season_under_tournament", channels=channels)


async def queue(
    db: Connection, tournament: Tournament, kind: str, due_at: int, key: str | None = None, **values: int
) -> None:
    """Queue a message about the tournament for its channel."""
    what = Notice(kind, {"tournament": tournament.id, **values})
    await outbox.add(db, tournament.server_id, tournament.channel_id, what, due_at, key=key)


async def queue_edit(db: Connection, tournament: Tournament, now: int) -> None:
    """Queue an edit of its message. With many entrants, changes are gathered for a few seconds."""
    due_at = now if tournament.format == "live" else (now // EDIT_SECONDS + 2) * EDIT_SECONDS
    what = Notice("tournament", {"tournament": tournament.id})
    await outbox.drop_repeats(db, tournament.server_id, what, due_at)
    # The key is unique. An edit that was replaced while it reposted the message would lose the new id.
    await queue(db, tournament, what.code, due_at, f"tournament:{tournament.id}:{secrets.token_hex(8)}")
