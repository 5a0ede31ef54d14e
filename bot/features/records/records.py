"""Looking things up: leaderboards, history, statistics and receipts."""

from typing import Literal, NamedTuple

from bot.accounts import Account, Member
from bot.casino import accounts, standings
from bot.casino.standings import Place
from bot.db.database import Connection
from bot.features.core import UseCases
from bot.features.learning import attempts
from bot.features.pictures import picture_or_none
from bot.features.records import grades, history
from bot.features.records.bankroll import draw_bankroll
from bot.features.records.checks import Check, check
from bot.features.records.history import Played
from bot.features.seasons import boards as season_boards
from bot.features.tournaments import entrants
from bot.live import totals
from bot.notices import RefusedError
from bot.rules.chips import Chips
from bot.view.language import Language

By = Literal["chips", "profit", "biggest win", "streak", "skill", "challenge"]
Period = Literal["this week", "last week", "all time", "this season"]

BOARD_PAGE = 10
_BANKROLL_POINTS = 500
_HABITS = 3
_LONG_RECEIPTS = 8000
"""In characters. Only a crowd's are longer, and replaying those would hold up other clicks."""
_SCORES = {"profit": "net", "biggest win": "biggest_win", "streak": "best_streak", "skill": "skill"}


class Ranking(NamedTuple):
    by: By
    period: Period
    season: int
    """A finished season, or 0 for the present."""


class Leaderboard(NamedTuple):
    by: str
    """One of `By`, or "bets won" for a season."""
    places: list[Place]
    """With one more, if there is another page."""
    own: tuple[int, int] | None
    """The caller's rank and score."""
    being_graded: bool
    """Some rounds do not count on the board yet."""


class Stats(NamedTuple):
    totals: totals.Totals | None
    """None for a member who has played only in tournaments."""
    habits: list[totals.Habit]
    being_graded: bool
    """Some rounds are in the tally, but not yet in the grades and habits."""
    titles: int
    chart: bytes | None = None


class Records(UseCases):
    async def leaderboard(self, caller: Member, ranking: Ranking, page: int) -> Leaderboard:
        server_id = caller.server_id
        by, board = await self._board(server_id, ranking)
        places = await self._core.presence.page(board, caller, BOARD_PAGE, page * BOARD_PAGE)

        async def work(db: Connection) -> Leaderboard:
            account = await accounts.find(db, server_id, caller.id)
            own = await standings.own_place(db, board, server_id, account.id) if account else None
            being_graded = ranking.by == "skill" and await grades.server_awaits_grades(db, server_id)
            return Leaderboard(by, places, own, being_graded)

        return await self._db.read(work)

    async def history(self, account: Account, limit: int, offset: int) -> list[Played]:
        return await self._db.read(history.played, account.id, limit, offset)

    async def stats(self, member: Member, chart_in: Language | None) -> Stats:
        """With no language, no chart is drawn."""

        async def work(db: Connection) -> tuple[Stats, list[tuple[int, Chips]]]:
            account = await accounts.find(db, member.server_id, member.id)
            record = await totals.all_time(db, account.id) if account else None
            titles = await entrants.titles(db, account.id) if account else 0
            if account is None or not (record or titles or await history.played(db, account.id, 1)):
                raise RefusedError("no_rounds_yet", member=member.name)
            habits = await totals.costliest_habits(db, account.id, _HABITS)
            ungraded = await grades.ungraded_of(db, self._core.setup.shards, account.id, 1)
            found = Stats(record, habits, bool(ungraded), titles)
            return found, await history.bankroll(db, account.id, _BANKROLL_POINTS)

        found, bankroll = await self._db.read(work)
        if not (chart_in and bankroll):
            return found
        worker, server_id = self._core.slow_worker, member.server_id
        drawing = worker.run(server_id, self._core.setup.draw, draw_bankroll, bankroll, chart_in)
        return found._replace(chart=await picture_or_none(drawing, "a bankroll chart", server_id))

    async def check_in_channel(self, member: Member, channel_id: int, number: int | None) -> Check:
        if round_id := await self._db.read(history.id_in_channel, member, channel_id, number):
            return await self.check(member.server_id, round_id)
        for runner in self._core.tables.shared_in(channel_id):
            if number in {None, runner.table.round}:
                raise RefusedError("round_not_over", number=runner.table.round)
        days = self._core.setup.keep_days
        if number:
            raise RefusedError("no_such_receipt", channel=channel_id, number=number, count=days)
        raise RefusedError("no_receipts", channel=channel_id, count=days)

    async def check(self, server_id: int, round_id: int) -> Check:
        found = await self._db.read(history.finished, server_id, round_id)
        if found is None:
            raise RefusedError("receipt_gone", count=self._core.setup.keep_days)
        if len(found.receipt) + len(found.receipt_before or "") < _LONG_RECEIPTS:
            return check(found)
        return await self._core.slow_worker.run(server_id, check, found)

    async def _board(self, server_id: int, ranking: Ranking) -> tuple[str, standings.Board]:
        settings, now = self._settings[server_id], self._clock.seconds()
        if ranking.season or ranking.period == "this season":
            if ranking.season >= settings.season:
                raise RefusedError("season_not_over", season=ranking.season, present=settings.season)
            if ranking.by != "chips":
                raise RefusedError("season_has_one_board")
            if ranking.season:
                return await self._db.read(season_boards.finished, server_id, ranking.season)
            return season_boards.running(settings.season, now)
        if ranking.by == "chips":
            return ranking.by, standings.WEALTH
        week = settings.calendar.week_of(now)
        period = {"this week": week, "last week": week - 1, "all time": totals.ALL_TIME}[ranking.period]
        if ranking.by == "challenge":
            return ranking.by, attempts.board(period)
        return ranking.by, totals.board(_SCORES[ranking.by], period)
