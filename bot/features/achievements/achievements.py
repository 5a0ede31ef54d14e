"""What a member has earned, and how near they are to the rest."""

from bot.accounts import Account
from bot.features.achievements import awards, earned
from bot.features.achievements.earned import GoalProgress
from bot.features.core import Core, UseCases
from bot.features.learning.challenges import Challenges
from bot.features.records.grader import Grader
from bot.features.tournaments.director import Director


class Achievements(UseCases):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        core.use(Grader).on_graded.append(awards.award_decisions)
        core.use(Challenges).on_finished.append(awards.award_challenge)
        core.use(Director).win_hooks.append(awards.award_win)

    async def progress(self, account: Account) -> dict[str, GoalProgress]:
        """By code. The latest rounds are graded first, unless the coach is busy."""
        await self._core.use(Grader).catch_up(account.id, within_seconds=2)
        return await self._db.read(earned.of, account.id)
