"""The end of a season: bets stop, the last rounds finish, the standings are kept and wallets start again."""

from __future__ import annotations

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.casino.errors import RefusedError
from bot.casino.house import House
from bot.casino.venue import CannotShowError
from bot.storage import accounts, resetting, servers, standings
from bot.storage.accounts import Member
from bot.storage.database import Connection, StorageError
from bot.storage.standings import Place
from bot.view import text
from bot.view.text import Page

if TYPE_CHECKING:
    from bot.casino.casino import Casino

log = logging.getLogger(__name__)


async def end(casino: Casino, admin: Member, season: int, channel_id: int) -> bool:
    """Whether it is over already. If not, it ends by itself with the last round in play."""
    now = casino.clock.seconds()

    async def work(db: Connection) -> None:
        server = await servers.lock(db, admin.server_id)
        if server.season != season or server.season_ending_in is not None:
            raise RefusedError(f"Season {season} has already been ended.")
        summary = f"ended season {season}"
        await servers.record_change(
            db,
            admin.server_id,
            key=f"season:{season}",
            admin=(admin.id, admin.name),
            summary=summary,
            now=now,
        )
        await servers.save(db, admin.server_id, server._replace(season_ending_in=channel_id))

    await casino.houses.write(admin.server_id, work)
    await finish_when_quiet(casino, admin.server_id)
    return casino.house(admin.server_id).season > season


async def finish_when_quiet(casino: Casino, server_id: int) -> None:
    channel_id, now = casino.house(server_id).season_ending_in, casino.clock.seconds()
    winners = None
    with suppress(StorageError):  # it is tried again once the database is back
        winners = await casino.houses.write(server_id, lambda db: _finish(db, server_id, now))
    if winners is None or channel_id is None:
        return
    try:
        await casino.venue.announce(channel_id, _announcement(casino.house(server_id), winners))
    except CannotShowError as error:
        log.warning("server=%d: the season's winners could not be announced: %s", server_id, error)


async def _finish(db: Connection, server_id: int, now: int) -> list[Place] | None:
    """The winners, or None if this is not the moment."""
    server = await servers.lock(db, server_id)
    if server.season_ending_in is None or await accounts.any_staked(db, server_id):
        return None
    await accounts.lock_all(db, server_id)
    if await accounts.any_staked(db, server_id):  # a bet that was landing as we looked
        return None
    await standings.keep_season(db, server_id, server.season)
    house = House.from_stored(server._replace(season=server.season + 1, season_ending_in=None))
    await resetting.reset_everyone(db, server_id, house.welcome, server.season, now)
    await servers.save(db, server_id, house.to_stored())
    return await standings.page(db, standings.of_season(server.season), server_id, len(text.MEDALS))


def _announcement(house: House, winners: list[Place]) -> Page:
    ended = house.season - 1
    podium = [
        f"{text.MEDALS[place.rank]} {text.name(place.name)} · {text.chips(place.score)}" for place in winners
    ]
    return Page(
        f"Season {ended} is over",
        "\n".join(podium or ["Nobody played."])
        + f"\n\nEveryone starts season {house.season} with {text.chips(house.welcome)} chips. "
        f"`/leaderboard season:{ended}` keeps the final standings.",
    )
