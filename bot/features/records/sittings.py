"""The coach's review of a sitting: the rounds that one player has had at one table since sitting down."""

from typing import NamedTuple

from bot.accounts import Account
from bot.coach.advice import deciding_hand
from bot.db.database import Connection, select
from bot.fairness.receipt import Receipt
from bot.features.core import UseCases
from bot.features.records.grader import Grader, read_mistakes
from bot.rules.cards import Card
from bot.rules.chips import Chips
from bot.rules.hand import Hand
from bot.rules.public import view_for

_LATEST_ROUNDS = 2000  # more than an evening has; it keeps the query off a member's whole history


class GradedRound(NamedTuple):
    round_id: int
    net: Chips
    decisions: int
    wrong_decisions: int
    edge_cost: Chips
    mistakes: str


class CostliestMistake(NamedTuple):
    hand: Hand
    up_card: Card
    made: str
    best: str
    cost: Chips


class Review(NamedTuple):
    decisions: int
    """Those made without a hint."""
    right: int
    costliest: CostliestMistake | None
    luck: Chips
    """The net, less what the house edge and the mistakes account for."""


class Sittings(UseCases):
    async def review(self, account: Account, table_key: int, since_round: int) -> Review | None:
        """None if no round of the sitting is graded."""
        await self._core.use(Grader).catch_up(account.id, within_seconds=5)
        graded = await self._db.read(_graded_rounds, account.id, table_key, since_round)
        if not graded:
            return None
        mistakes = [(mistake, each.round_id) for each in graded for mistake in read_mistakes(each.mistakes)]
        costliest = None
        if mistakes:
            mistake, round_id = max(mistakes, key=lambda found: found[0].cost)
            sql = "SELECT receipt FROM rounds WHERE id = $1"
            ((receipt,),) = await self._db.read(lambda db: db.fetch(sql, round_id))
            move, before = mistake.made_in(Receipt.from_json(receipt).script)
            view = view_for(before, move.seat)
            hand = deciding_hand(view, move.seat)
            costliest = CostliestMistake(hand, view.dealer[0], move.action, mistake.best, mistake.cost)
        decisions = sum(each.decisions for each in graded)
        mistake_cost = sum(mistake.cost for mistake, _ in mistakes)
        luck = sum(each.net + each.edge_cost for each in graded) + mistake_cost
        return Review(decisions, decisions - sum(each.wrong_decisions for each in graded), costliest, luck)


async def _graded_rounds(
    db: Connection, account_id: int, table_key: int, since_round: int
) -> list[GradedRound]:
    rest = f"""
        FROM (
            SELECT * FROM results WHERE account_id = $1 ORDER BY round_id DESC LIMIT {_LATEST_ROUNDS}
        ) AS latest
        JOIN rounds ON rounds.id = round_id WHERE table_key = $2 AND number >= $3 AND decisions IS NOT NULL
    """
    return await select(db, GradedRound, rest, account_id, table_key, since_round)
