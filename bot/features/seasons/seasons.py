"""The end of a season: bets stop, the last rounds finish, the standings are kept and wallets start again."""

from contextlib import suppress

from bot import features
from bot.casino import accounts, admin_log, jobs, servers, standings
from bot.casino.admin_log import AdminAction
from bot.casino.delivery import Post
from bot.casino.outbox import Item
from bot.casino.settings import ServerSettings
from bot.db.database import Connection
from bot.errors import StorageError
from bot.features.board_words import places_line
from bot.features.core import Core, UseCases
from bot.features.seasons import boards, resetting
from bot.notices import Notice, RefusedError
from bot.rules.chips import Chips
from bot.runtime.scheduler import Scheduler
from bot.view.language import Language
from bot.view.text import Page

_MOST_NAMED = 50  # what one message holds


class Seasons(UseCases):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._scheduler = Scheduler(core.clock, core.tasks, self._end_if_no_stakes)
        core.outbox.add_message_kind(resetting.ANNOUNCEMENT, self._announcement)
        core.tables.chips_moved.connect(self.nudge)
        core.settings.reloaded.connect(self.nudge)
        core.outages.ended.connect(self.nudge_all)

    async def end(self, action: AdminAction, season: int, start: Chips, channel_id: int) -> bool:
        """Whether the season is over already. If not, it ends by itself with the last round in play.

        Every wallet will hold `start`, whatever the settings say by then.
        """
        server_id, now = action.server_id, self._clock.seconds()

        async def work(db: Connection) -> None:
            server = await servers.lock(db, server_id)
            if server.season != season or server.season_ending_in is not None:
                raise RefusedError("season_already_ended", season=season)
            await jobs.check_not_busy(db, server_id)
            for feature in features.declared():
                if feature.check_season_may_end:
                    await feature.check_season_may_end(db, server_id)
            await admin_log.record(db, action, Notice.of("log_season", season=season, start=start), now)
            await servers.save(db, server_id, server._replace(season_ending_in=channel_id))

        await self._settings.write(server_id, work)
        self._core.tables.on_season_ending(server_id)
        with suppress(StorageError):  # the settings are then reloaded, which calls `nudge`
            await self._end_if_no_stakes(server_id)
        return self._settings[server_id].season > season

    def nudge(self, server_id: int) -> None:
        """Something has changed that a season's end may have been waiting for."""
        if self._settings[server_id].season_ending_in is not None:
            self._scheduler.run_soon(server_id)

    def nudge_all(self) -> None:
        for server_id in self._settings:
            self.nudge(server_id)

    async def _end_if_no_stakes(self, server_id: int) -> None:
        now = self._clock.seconds()
        if await self._settings.write(server_id, lambda db: _begin_reset(db, server_id, now)):
            await self._core.jobs.finish(server_id)

    async def _announcement(self, item: Item, language: Language) -> Post:
        season = item.values["season"]
        by, board = await self._db.read(boards.finished, item.server_id, season)
        board = standings.without_banned(board, self._clock.seconds())
        winners = await self._core.presence.top(board, item.server_id, most=_MOST_NAMED + 1, tries=item.tries)
        lines = [places_line(language, by, place) for place in winners[:_MOST_NAMED]]
        if len(winners) > _MOST_NAMED:
            lines.append(language.say("More members tied with them than fit here."))
        what_next = language.say(
            "Season {next} starts now, and everyone is back to **{start:money}**. "
            "See the final scores with `/leaderboard season:{season}`.",
            next=season + 1,
            start=item.values["start"],
            season=str(season),
        )
        title = language.say("Season {season} is over", season=season)
        return Post(page=Page(title, "\n".join([*lines, "", what_next]).lstrip()))


async def _begin_reset(db: Connection, server_id: int, now: int) -> bool:
    """Start the next season, and the job that resets the wallets. False if it must not start yet."""
    server = await servers.lock(db, server_id)
    if server.season_ending_in is None or await accounts.any_staked(db, server_id):
        return False
    start = await resetting.confirmed_start(db, server_id, server.season)
    if start is None:
        start = ServerSettings.from_stored(server).starting_balance
    await resetting.end_season(db, server_id, server.season, start, server.season_ending_in, now)
    await servers.save(db, server_id, server._replace(season=server.season + 1, season_ending_in=None))
    return True
