"""Counts what happens towards the achievements, each time in the transaction that stores it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.casino import standings
from bot.db.database import Connection
from bot.features.achievements import earned, goals
from bot.features.achievements.earned import GoalProgress
from bot.features.achievements.goals import Achievement, SeatResult
from bot.features.records.grades import Decision
from bot.features.tournaments import entrants
from bot.features.tournaments.tournaments import Tournament
from bot.table.state import Deal


async def award_round(db: Connection, finished: Deal, now: int) -> list[tuple[int, str]]:
    """Returns what the round's result announces: all that its players have earned since their last."""
    state, players, advancing = finished.state, finished.players, defaultdict(list)
    for seat, account_id in enumerate(players, 1):
        for each in goals.advanced_by(SeatResult(state.hands_of(seat), state, len(players))):
            advancing[each].append(account_id)
    for each, account_ids in advancing.items():
        await earned.advance(db, each, account_ids, now)
    return await earned.announce(db, players)


async def award_decisions(db: Connection, decisions: Mapping[int, Sequence[Decision]], now: int) -> None:
    """Each account's decisions are in the order in which they were made."""
    advancing = defaultdict(list)
    for account_id, made in decisions.items():
        progress = await earned.of(db, account_id)
        for each in goals.SKILL:
            before, earned_at = progress.get(each.code, GoalProgress())
            if earned_at is None and (gain := _reached(each, before, made) - before):
                advancing[each, gain].append(account_id)
    for (each, gain), account_ids in advancing.items():
        await earned.advance(db, each, account_ids, now, gain)


async def award_win(db: Connection, tournament: Tournament, champions: Sequence[int], now: int) -> None:
    """Only those who played are on a tournament's board."""
    leaders = await standings.page(db, entrants.board(tournament.id, now), tournament.server_id, 2)
    if champions and goals.TOURNAMENT_WON.counts(len(leaders)):
        await earned.advance(db, goals.TOURNAMENT_WON, champions, now)


async def award_challenge(db: Connection, account_id: int, wrong_answers: int, now: int) -> None:
    if goals.PERFECT_CHALLENGE.counts(wrong_answers):
        await earned.advance(db, goals.PERFECT_CHALLENGE, [account_id], now)


def _reached(achievement: Achievement[Decision], reached: int, decisions: Sequence[Decision]) -> int:
    for decision in decisions:
        if achievement.counts(decision):
            reached += 1
        elif achievement.in_a_row:
            reached = 0
        if reached >= achievement.goal:
            break
    return reached
