"""Looking things up: leaderboards, history, statistics and receipts."""

import logging
from typing import Literal, NamedTuple

from bot.casino.casino import Casino
from bot.casino.errors import RefusedError
from bot.fairness.receipt import Receipt
from bot.rules.chips import Chips
from bot.storage import accounts, rounds, standings, totals
from bot.storage.accounts import Account, Member
from bot.storage.database import Connection
from bot.storage.rounds import Played
from bot.storage.standings import Place
from bot.view import text
from bot.view.picture.bankroll import draw_bankroll

log = logging.getLogger(__name__)

By = Literal["chips", "profit", "biggest win", "streak", "skill"]
Period = Literal["this week", "all time"]

BOARD_PAGE = 10
HISTORY_PAGE = 5
_BANKROLL_POINTS = 500
_HABITS = 3
_SCORES = {"profit": "net", "biggest win": "biggest_win", "streak": "best_streak", "skill": "skill"}


class Ranking(NamedTuple):
    by: By = "chips"
    period: Period = "all time"
    season: int = 0
    """A finished season, or 0 for the present."""


class Leaderboard(NamedTuple):
    places: list[Place]
    more: bool
    own: tuple[int, int] | None
    """The caller's rank and score."""


class Stats(NamedTuple):
    totals: totals.Totals
    habits: list[totals.Habit]
    chart: bytes | None


async def look_up(casino: Casino, member: Member) -> Account:
    """Somebody else's account. Looking opens none."""
    account = await casino.db.read(accounts.find, member.server_id, member.id)
    if account is None:
        welcome = text.chips(casino.house(member.server_id).welcome)
        raise RefusedError(
            f"{text.name(member.name)} has not played here yet. New players start with {welcome} chips."
        )
    return account


async def by_id(casino: Casino, server_id: int, account_id: int) -> Account:
    """The account that a button names, if it is this server's and still somebody's."""
    account = (await casino.db.read(accounts.by_id, [account_id])).get(account_id)
    if account is None or account.server_id != server_id or account.member_id is None:
        raise RefusedError("That member no longer has an account here.")
    return account


async def rank(casino: Casino, account: Account) -> int:
    place = await casino.db.read(standings.own_place, standings.WEALTH, account.server_id, account.id)
    return place[0] if place else 0


async def leaderboard(casino: Casino, caller: Account, ranking: Ranking, page: int) -> Leaderboard:
    board = _board(casino, caller.server_id, ranking)
    if ranking.by == "skill":
        await casino.grader.catch_up(caller.id)

    async def work(db: Connection) -> Leaderboard:
        places = await standings.page(db, board, caller.server_id, BOARD_PAGE + 1, page * BOARD_PAGE)
        own = await standings.own_place(db, board, caller.server_id, caller.id)
        return Leaderboard(places[:BOARD_PAGE], len(places) > BOARD_PAGE, own)

    return await casino.db.read(work)


async def history(casino: Casino, account: Account, page: int) -> tuple[list[Played], bool]:
    """A page of rounds, and whether there are more."""
    await casino.grader.catch_up(account.id)
    played = await casino.db.read(rounds.played, account.id, HISTORY_PAGE + 1, page * HISTORY_PAGE)
    return played[:HISTORY_PAGE], len(played) > HISTORY_PAGE


async def stats(casino: Casino, account: Account, *, with_chart: bool) -> Stats:
    await casino.grader.catch_up(account.id)

    async def work(db: Connection) -> tuple[Stats, list[tuple[int, Chips]]]:
        record = await totals.all_time(db, account.id)
        if record is None:
            raise RefusedError(
                f"{text.name(account.name)} has not finished a round yet. `/blackjack` opens a table."
            )
        habits = await totals.costliest_habits(db, account.id, _HABITS)
        return Stats(record, habits, None), await rounds.bankroll(db, account.id, _BANKROLL_POINTS)

    found, bankroll = await casino.db.read(work)
    if with_chart and bankroll:
        try:
            return found._replace(chart=await casino.back_office.run(draw_bankroll, bankroll))
        except Exception:  # the words are complete without it
            log.exception("account=%d: the bankroll chart failed", account.id)
    return found


async def receipt(
    casino: Casino, server_id: int, channel_id: int, number: int | None
) -> tuple[str, str | None]:
    """A finished round's receipt as stored, and the one before it in the channel if that is still kept."""

    async def work(db: Connection) -> tuple[str, str | None]:
        stored = await rounds.receipt(db, server_id, channel_id, number)
        if stored is None:
            raise RefusedError(_no_receipt(casino, channel_id, number))
        return stored, await rounds.receipt(db, server_id, channel_id, Receipt.from_json(stored).round - 1)

    return await casino.db.read(work)


def _no_receipt(casino: Casino, channel_id: int, number: int | None) -> str:
    loop = casino.floor.at(channel_id)
    if loop and number in {None, loop.table.round}:
        return f"Round {loop.table.round} is not over. Its secret stays sealed until it is."
    which = f"round {number}" if number else "finished round"
    return f"<#{channel_id}> has no {which} on record. Receipts are kept for {casino.setup.keep_days} days."


def _board(casino: Casino, server_id: int, ranking: Ranking) -> standings.Board:
    if ranking.season:
        present = casino.house(server_id).season
        if ranking.season >= present:
            raise RefusedError(f"Season {ranking.season} has no final standings: this is season {present}.")
        if ranking.by != "chips":
            raise RefusedError("A finished season keeps its chips only. Leave out `by`, or `season`.")
        return standings.of_season(ranking.season)
    if ranking.by == "chips":
        return standings.WEALTH
    week = totals.week_of(casino.clock.seconds())
    return standings.of_totals(
        _SCORES[ranking.by], week if ranking.period == "this week" else totals.ALL_TIME
    )
