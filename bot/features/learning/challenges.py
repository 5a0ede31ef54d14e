"""The daily challenge: the same ten questions for a whole server, and one attempt for each member."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from bot.accounts import Account, Member
from bot.casino import accounts, ledger, standings
from bot.casino.settings import ServerSettings
from bot.coach.challenge import choose_challenge
from bot.coach.questions import Verdict, mark
from bot.db.database import Connection, Work
from bot.errors import StorageError
from bot.features.core import Core
from bot.features.learning import attempts, practice
from bot.features.learning.attempts import Attempt
from bot.features.learning.quiz import Quiz, Tap
from bot.notices import RefusedError
from bot.rules.chips import CHIP, Chips
from bot.rules.commands import Action
from bot.runtime.clock import HOUR

GRACE_SECONDS = HOUR
"""How long after midnight an attempt can still be finished."""


class Result(NamedTuple):
    day: int
    interaction_id: int
    verdicts: list[Verdict]
    reward: Chips
    shared: bool
    week_place: tuple[int, int] | None
    """The member's rank and score in that day's week."""

    @property
    def score(self) -> int:
        return sum(verdict.is_right for verdict in self.verdicts)


class Challenges(Quiz):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.on_finished: list[Work[[int, int, int], None]] = []
        """Each runs in the last answer's transaction, with the account, its wrong answers and the time."""
        self._sharing: set[tuple[int, int]] = set()

    async def today(self, member: Member, interaction_id: int) -> Attempt:
        """The member's attempt as they left it, begun if they have none."""
        settings, now = self._settings[member.server_id], self._clock.seconds()
        day = settings.calendar.day_of(now)
        if found := await self._db.read(attempts.find, member, day):
            return found
        server_id, options, questions = member.server_id, settings.options(), None
        if not await self._db.read(attempts.has_challenge, server_id, day):
            # The seed is a new secret, so that nobody can work the questions out in advance.
            questions = await self._core.slow_worker.run(server_id, choose_challenge, options, self.seed())

        async def work(db: Connection) -> Attempt:
            (account,) = await accounts.lock_accounts(db, settings, now, member)
            if questions:
                await attempts.offer(db, server_id, day, options, questions, now)
            if not await attempts.find(db, member, day):
                if not await attempts.enter(db, member, day, now):
                    raise RefusedError("challenge_taken", next_at=settings.calendar.next_day_at(now))
                await attempts.begin(db, account.id, day, interaction_id)
            return await _require(db, member, day)

        return await self._db.write(work)

    async def answer(self, tap: Tap, day: int, action: Action) -> Attempt:
        """The attempt as it now stands. A tap that is not for its present question changes nothing."""
        member = tap.member
        settings, now = self._settings[member.server_id], self._clock.seconds()
        attempt = await self._db.read(_require, member, day)
        if attempt.score is not None or not self.is_fresh(tap, attempt.interaction_id):
            return attempt
        if now >= settings.calendar.start_of_day(day + 1) + GRACE_SECONDS:
            raise RefusedError("challenge_over")
        if action not in attempt.questions[len(attempt.answers)].choices(attempt.options):
            return attempt
        after = attempt._replace(interaction_id=tap.interaction_id, answers=(*attempt.answers, action))
        is_last = len(after.answers) == len(after.questions)
        verdicts = await self._mark(member.server_id, after) if is_last else []

        async def work(db: Connection) -> Attempt:
            (account,) = await accounts.lock(db, attempt.account_id)
            if (latest := await _require(db, member, day)) != attempt:
                return latest
            saved = await self._finish(db, account, settings, after, verdicts, now) if is_last else after
            await attempts.save(db, saved)
            return saved

        return await self._db.write(work)

    async def result(self, server_id: int, attempt: Attempt) -> Result:
        board = attempts.board(_week_of(self._settings[server_id], attempt.day))
        place = await self._db.read(standings.own_place, board, server_id, attempt.account_id)
        verdicts = await self._mark(server_id, attempt)
        return Result(
            attempt.day, attempt.interaction_id, verdicts, attempt.reward, bool(attempt.shared), place
        )

    async def result_of(self, member: Member, day: int) -> Result:
        return await self.result(member.server_id, await self._db.read(_require, member, day))

    async def share(self, tap: Tap, day: int, post: Callable[[Result], Awaitable[None]]) -> None:
        """The result is marked as shared only once it is posted, so that a failed post can be repeated."""
        member, key = tap.member, (tap.member.server_id, tap.member.id)
        if key in self._sharing:
            raise RefusedError("double_tap")
        self._sharing.add(key)
        try:
            attempt = await self._db.read(_require, member, day)
            if attempt.score is None:
                raise RefusedError("unknown_button")
            # The second tap on the last answer lands on Share.
            if not self.is_fresh(tap, attempt.interaction_id):
                raise RefusedError("double_tap")
            if attempt.shared:
                raise RefusedError("challenge_shared")
            await post(await self.result(member.server_id, attempt))
            with suppress(StorageError):
                await self._db.write(attempts.mark_shared, attempt.account_id, day)
        finally:
            self._sharing.remove(key)

    async def _mark(self, server_id: int, attempt: Attempt) -> list[Verdict]:
        return await self._core.hint_worker.run(
            server_id, mark, attempt.options, attempt.questions, attempt.answers
        )

    async def _finish(
        self,
        db: Connection,
        account: Account,
        settings: ServerSettings,
        attempt: Attempt,
        verdicts: list[Verdict],
        now: int,
    ) -> Attempt:
        """The board and the trainer get the answers only at the end: either would show which were right."""
        day, score = attempt.day, sum(verdict.is_right for verdict in verdicts)
        full_reward = 0 if account.banned_until > now else settings.challenge_reward * CHIP
        reward = full_reward * score // len(verdicts)
        await attempts.add_score(db, account.server_id, account.id, score, week=_week_of(settings, day))
        payment = ledger.minting(f"challenge:{account.id}:{day}", account.id, reward, "challenge")
        await ledger.post(db, payment, now)
        records = await practice.records(db, account.id)
        for verdict in verdicts:
            situation = verdict.question.situation
            record = records[situation].after(right=verdict.is_right)
            await practice.save_record(db, account.id, situation, record)
        for hook in self.on_finished:
            await hook(db, account.id, len(verdicts) - score, now)
        return attempt._replace(score=score, reward=reward)


async def _require(db: Connection, member: Member, day: int) -> Attempt:
    if found := await attempts.find(db, member, day):
        return found
    raise RefusedError("challenge_over")


def _week_of(settings: ServerSettings, day: int) -> int:
    return settings.calendar.week_of(settings.calendar.start_of_day(day))
