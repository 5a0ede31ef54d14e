"""The counting trainer: cards run past, and the member gives the running count and then the true count."""

import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Literal, NamedTuple, Self

from bot.accounts import Member
from bot.casino.accounts import lock_accounts
from bot.coach.counting import PACES, Drill, make_drill
from bot.db.database import Connection
from bot.features.core import Core
from bot.features.learning import practice
from bot.features.learning.practice import Trainee
from bot.features.learning.quiz import Quiz, Tap
from bot.runtime.clock import Alarm

_MODE = "counting"


class CountingState(NamedTuple):
    """Its fields' names are stored and exported."""

    level: int = 1
    stage: Literal["ready", "running", "true", "marked"] = "ready"
    decks: int = 1
    seed: str = ""
    drill_level: int = 1
    """The level at which the drill was dealt."""
    running: int = 0
    """The member's answer, like `true`."""
    true: int = 0

    def encode(self) -> str:
        return json.dumps(self._asdict())

    @classmethod
    def decode(cls, stored: str) -> Self:
        return cls(**json.loads(stored))


class DrillStep(NamedTuple):
    interaction_id: int
    state: CountingState
    drill: Drill


class Counting(Quiz):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._runs: dict[tuple[int, int], Alarm] = {}
        """By server and member, the timer of the cards that are running past."""

    async def begin(self, member: Member, interaction_id: int) -> DrillStep:
        """At the member's level, with no drill under way."""
        settings, now = self._settings[member.server_id], self._clock.seconds()

        async def work(db: Connection) -> CountingState:
            (account,) = await lock_accounts(db, settings, now, member)
            before = await practice.trainee(db, member, _MODE)
            state = CountingState(CountingState.decode(before.state).level) if before else CountingState()
            await practice.begin(db, Trainee(_MODE, account.id, interaction_id, state.encode()))
            return state

        return await self._step(member, interaction_id, await self._db.write(work))

    async def deal(self, tap: Tap, decks: int) -> DrillStep:
        seed = self.seed().hex()
        return await self._advance(
            tap, lambda state, _: CountingState(state.level, "running", decks, seed, state.level)
        )

    async def stop(self, tap: Tap) -> DrillStep:
        return await self._advance(tap, lambda state, _: CountingState(state.level))

    async def answer(self, tap: Tap, count: int) -> DrillStep:
        return await self._advance(tap, lambda state, drill: _answered(state, drill, count))

    def is_running(self, member: Member, step: DrillStep) -> bool:
        return step.state.stage == "running" and (member.server_id, member.id) in self._runs

    async def run_past(
        self, member: Member, seconds: float, frames: Sequence[Callable[[], Awaitable[bool]]]
    ) -> None:
        """Show the first frame now, and each other that long after the last has arrived, until one fails."""
        key, alarm = (member.server_id, member.id), Alarm(self._clock)
        self._runs[key] = alarm

        async def show(number: int) -> None:
            goes_on = False
            try:
                goes_on = self._runs.get(key) is alarm and await frames[number]() and number + 1 < len(frames)
            finally:
                if goes_on:
                    alarm.set(
                        seconds * self._core.setup.counting_slowdown,
                        lambda: self._tasks.spawn(show(number + 1)),
                    )
                elif self._runs.get(key) is alarm:
                    del self._runs[key]

        await show(0)

    async def _advance(self, tap: Tap, change: Callable[[CountingState, Drill], CountingState]) -> DrillStep:
        """The step that the member is now at. A tap that is not fresh changes nothing."""
        member = tap.member
        trainee = await self._db.read(practice.trainee, member, _MODE)
        if trainee is None:
            return await self.begin(member, tap.interaction_id)
        step = await self._step(member, trainee.interaction_id, CountingState.decode(trainee.state))
        if not self.is_fresh(tap, step.interaction_id):
            return step
        state = change(step.state, step.drill)
        moved = Trainee(_MODE, trainee.account_id, tap.interaction_id, state.encode())
        if not await self._db.write(practice.advance, moved, tap.after_id):
            return await self._advance(tap, change)  # another tap came first, so this one is no longer fresh
        return await self._step(member, tap.interaction_id, state)

    async def _step(self, member: Member, interaction_id: int, state: CountingState) -> DrillStep:
        if state.stage != "running":
            self._runs.pop((member.server_id, member.id), None)
        seed = bytes.fromhex(state.seed)
        drill = await self._core.hint_worker.run(
            member.server_id, make_drill, state.decks, state.drill_level, seed
        )
        return DrillStep(interaction_id, state, drill)


def _answered(state: CountingState, drill: Drill, count: int) -> CountingState:
    """Two right counts raise the level. A wrong running count lowers it, since the pace was too fast."""
    if state.stage == "running":
        level = state.level if count == drill.running else max(state.level - 1, 1)
        return state._replace(level=level, stage="true", running=count)
    if state.stage == "true":
        both_right = state.running == drill.running and drill.is_true_count(count)
        return state._replace(level=min(state.level + both_right, len(PACES)), stage="marked", true=count)
    return state
