"""A member's quests for the day."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.accounts import Member
from bot.db.database import Connection
from bot.features.core import Core, UseCases
from bot.features.learning.training import Training
from bot.features.quests import days, progress
from bot.features.quests.days import QuestTerms
from bot.features.quests.progress import QuestProgress
from bot.features.quests.rewards import count_answer, count_decisions
from bot.features.records.grader import Grader
from bot.notices import RefusedError
from bot.rules.chips import Chips


class Today(NamedTuple):
    quests: Sequence[QuestProgress]
    reward: Chips
    """What an unfinished one will pay."""


class Quests(UseCases):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        core.use(Grader).on_graded.append(count_decisions)
        core.use(Training).on_answered.append(count_answer)

    async def today(self, member: Member) -> Today:
        """The latest rounds are graded first, unless the coach is busy. Looking opens no account."""
        terms, now = QuestTerms.of(self._settings[member.server_id]), self._clock.seconds()
        account = await self._core.accounts.look(member)
        if not terms.reward:
            raise RefusedError("no_quests")
        if max(account.banned_until, account.break_until) > now:
            raise RefusedError("quests_paused")
        await self._core.use(Grader).catch_up(account.id, within_seconds=2)

        async def read(db: Connection) -> Today:
            stored = await progress.of(db, account.id)
            waits = await progress.waits(db, {account.id: (member.server_id, member.id)})
            if quests := days.today(terms, account.id, stored, waits.get(account.id, 0), now):
                return Today(quests, terms.reward)
            raise RefusedError("quests_taken", next_at=waits[account.id])

        return await self._db.read(read)
