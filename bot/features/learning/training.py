"""The strategy trainer: one question after another, from the member's own weak spots."""

import json
from collections import defaultdict
from typing import NamedTuple, Self

from bot.accounts import Member
from bot.casino import accounts
from bot.coach.chart import Chart, strategy_chart
from bot.coach.openings import play_options
from bot.coach.questions import Question, Verdict, solve
from bot.coach.situation import Situation
from bot.coach.training import Progress, Record, Records, next_question, progress
from bot.db.database import Connection, Work
from bot.features.core import Core
from bot.features.learning import practice
from bot.features.learning.practice import Trainee
from bot.features.learning.quiz import Quiz, Tap
from bot.rules.commands import Action
from bot.rules.options import Options
from bot.view.language import Language
from bot.view.picture.strategy import draw_strategy

_MODE = "strategy"
_SPACING = 2
"""The other questions that come before a situation is asked again."""


class _TrainingState(NamedTuple):
    questions: tuple[Question, ...] = ()
    """The one that is being asked, then the few before it."""
    answer: Action | None = None
    """The answer to the question before, until the member has read how it went."""
    streak: int = 0

    def encode(self) -> str:
        questions = [each.encode() for each in self.questions]
        return json.dumps({"questions": questions, "answer": self.answer, "streak": self.streak})

    @classmethod
    def decode(cls, stored: str) -> Self:
        fields = json.loads(stored)
        questions = tuple(map(Question.decode, fields["questions"]))
        return cls(questions, fields["answer"] and Action(fields["answer"]), fields["streak"])


class Lesson(NamedTuple):
    interaction_id: int
    question: Question
    last: Verdict | None
    """How the question before went."""
    streak: int
    records: Records
    progress: Progress


class Training(Quiz):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.on_answered: list[Work[[int, bool, int], None]] = []
        """Each runs in an answer's transaction, with the account, whether it was right, and the time."""

    async def begin(self, member: Member, options: Options, interaction_id: int) -> Lesson:
        """A new question. Any that another message still shows can no longer be answered."""
        settings, now = self._settings[member.server_id], self._clock.seconds()
        _, before, records = await self._db.read(_load, member)
        state = await self._deal(member.server_id, options, before._replace(answer=None), records)

        async def work(db: Connection) -> None:
            (account,) = await accounts.lock_accounts(db, settings, now, member)
            await practice.begin(db, Trainee(_MODE, account.id, interaction_id, state.encode()))

        await self._db.write(work)
        return await self._lesson(member.server_id, options, interaction_id, state, records)

    async def advance(self, tap: Tap, options: Options, answer: Action | None) -> Lesson:
        """Answer the question or, with None, go back to it. A tap that is not fresh changes nothing."""
        member, server_id = tap.member, tap.member.server_id
        trainee, state, records = await self._db.read(_load, member)
        if trainee is None:
            return await self.begin(member, options, tap.interaction_id)
        question = state.questions[0]
        if not self.is_fresh(tap, trainee.interaction_id) or (
            answer and answer not in question.choices(options)
        ):
            return await self._lesson(server_id, options, trainee.interaction_id, state, records)
        state, now = state._replace(answer=answer), self._clock.seconds()
        if answer:
            right = (await self._judge(server_id, options, question, answer)).is_right
            records[question.situation] = records[question.situation].after(right=right)
            state = state._replace(streak=state.streak + 1 if right else 0)
            state = await self._deal(server_id, options, state, records)

        async def work(db: Connection) -> bool:
            (account,) = await accounts.lock(db, trainee.account_id)
            moved = Trainee(_MODE, account.id, tap.interaction_id, state.encode())
            if account.member_id is None or not await practice.advance(db, moved, tap.after_id):
                return False
            if answer:
                await practice.save_record(db, account.id, question.situation, records[question.situation])
                for hook in self.on_answered:
                    await hook(db, account.id, right, now)
            return True

        if not await self._db.write(work):  # another tap came first, so this one is no longer fresh
            return await self.advance(tap, options, answer)
        return await self._lesson(server_id, options, tap.interaction_id, state, records)

    async def progress(self, member: Member, options: Options) -> Progress:
        _, _, records = await self._db.read(_load, member)
        return await self._progress(member.server_id, options, records)

    async def draw_progress(
        self, server_id: int, options: Options, made: Progress, caption: str, language: Language
    ) -> bytes:
        hard, soft, pairs = await self._chart(server_id, options)
        worker = self._core.slow_worker
        return await worker.run(server_id, draw_strategy, hard, soft, pairs, caption, language, made.cells)

    async def _deal(
        self, server_id: int, options: Options, state: _TrainingState, records: Records
    ) -> _TrainingState:
        chart, recent = await self._chart(server_id, options), state.questions[:_SPACING]
        situations = [each.situation for each in recent]
        question = await self._core.hint_worker.run(
            server_id, next_question, options, chart, dict(records), situations, self.seed()
        )
        return state._replace(questions=(question, *recent))

    async def _lesson(
        self, server_id: int, options: Options, interaction_id: int, state: _TrainingState, records: Records
    ) -> Lesson:
        last = None
        if state.answer and state.answer in state.questions[1].choices(options):
            last = await self._judge(server_id, options, state.questions[1], state.answer)
        made = await self._progress(server_id, options, records)
        return Lesson(interaction_id, state.questions[0], last, state.streak, dict(records), made)

    async def _judge(self, server_id: int, options: Options, question: Question, answer: Action) -> Verdict:
        solution = await self._core.hint_worker.cached(server_id, solve, options, question)
        return Verdict(question, answer, solution)

    async def _progress(self, server_id: int, options: Options, records: Records) -> Progress:
        chart = await self._chart(server_id, options)
        return await self._core.hint_worker.run(server_id, progress, options, chart, dict(records))

    async def _chart(self, server_id: int, options: Options) -> Chart:
        return await self._core.slow_worker.cached(server_id, strategy_chart, play_options(options))


async def _load(
    db: Connection, member: Member
) -> tuple[Trainee | None, _TrainingState, defaultdict[Situation, Record]]:
    account = await accounts.find(db, member.server_id, member.id)
    trainee = await practice.trainee(db, member, _MODE)
    records = await practice.records(db, account.id) if account else defaultdict(Record)
    return trainee, _TrainingState.decode(trainee.state) if trainee else _TrainingState(), records
