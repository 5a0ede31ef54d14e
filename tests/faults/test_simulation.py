import asyncio
from collections import Counter

import pytest

from bot.errors import StorageError
from bot.fairness.draw import drawer
from bot.live import placement, publisher, runner, turn_clock
from bot.live.outages import Outages
from bot.live.reminder import Reminder
from bot.notices import RefusedError
from bot.runtime.clock import Clock
from bot.table import commands
from bot.table.change import Change
from bot.table.showing import table_view
from bot.table.state import Table
from tests.faults.simulation import Simulation
from tests.faults.virtual_time import now


def short(seed, **changes):
    return Simulation(seed, **{"tables": 2, "seconds": 240} | changes).run()


def test_a_casino_full_of_faults_keeps_its_promises():
    """Two seeds, and then more until the rare events have happened, since any new feature shifts them."""
    wanted = Counter({f"rounds {kind}": 12 for kind in ("in_order", "together", "solo")})
    wanted += {"clock step": 2, "moves down in mid-round": 2}
    met = Counter()
    for number, seed in enumerate(range(3, 15), 1):
        referee = Simulation(seed).run().referee
        assert referee.faults == [], f"replay it: python -m benchmarks.simulation --replay {seed}"
        met += referee.counts
        if number >= 2 and met >= wanted:
            break
    assert wanted - met == Counter()


def test_a_seed_replays_exactly():
    assert short(5).referee.trace == short(5).referee.trace != short(6).referee.trace


@pytest.mark.parametrize("fault", ["error", "crash"])
def test_a_fault_before_and_after_each_commit_and_send_in_turn(fault):
    def play(planned):
        return short(5, tables=1, seconds=12, troubled=False, planned=planned)

    smooth, met = play({}), Counter()
    assert smooth.referee.counts["rounds"] > 0
    for point in range(1, smooth.fate.points + 1):
        done = play({point: fault})
        assert done.referee.faults == [], f"at point {point}"
        met += done.fate.counts
    assert met.total() == smooth.fate.points
    assert {f"{fault} {when} a {what}" for when in ("before", "after") for what in ("commit", "send")} <= set(
        met
    )


def pay_twice(patch):
    def settle(self, account, stake, net, real=Change.settle):
        real(self, account, stake, net * 2 if net > 0 else net)

    patch(Change, "settle", settle)


def skip_results(patch):
    def show(self, *args, real=publisher.Publisher.show):
        real(self, *args)
        self._frames._results.clear()

    patch(publisher.Publisher, "show", show)


def send_side_by_side(patch):
    patch(publisher.Publisher, "_wake", lambda self: self._tasks.spawn(self._publish(self._frames.newest)))


def run_the_clock_unseen(patch):
    def wait_for(self, table, *args, real=turn_clock.TurnClock.wait_for):
        real(self, table, *args)
        self.on_shown(table.wait, now())

    patch(turn_clock.TurnClock, "wait_for", wait_for)
    patch(runner.TableRunner, "on_hidden", lambda self, for_good: None)


def ignore_the_gateway(patch):
    patch(Outages, "was_down", lambda *_, since: False)


def lose_patience(patch):
    patch(turn_clock, "PATIENCE_SECONDS", 30)


def call_a_doubt_a_refusal(patch):
    async def submit(self, *args, real=runner.TableRunner.submit):
        try:
            return await real(self, *args)
        except StorageError:
            raise RefusedError("database_refused") from None

    patch(runner.TableRunner, "submit", submit)


def show_before_storing(patch):
    async def commit(self, command, real=runner.TableRunner._commit):
        loaded, conditions = self.loaded, self._store.conditions(self.loaded)
        change = Change(loaded.table, conditions, drawer, bytes(32), 0, loaded.accounts)
        if isinstance(command, commands.TimeUp):
            commands.carry_out(change, command)
            self.publisher.show(table_view(change.table, loaded.accounts, conditions))
        return await real(self, command)

    patch(runner.TableRunner, "_commit", commit)


def never_time_out(patch):
    patch(turn_clock.TurnClock, "has_run_out", False)


def forget_a_stake(patch):
    patch(Table, "stakes", property(lambda self, real=Table.stakes: dict(list(real.fget(self).items())[1:])))


def age_buttons_with_every_move(patch):
    def check_decision(table, click, account, real=commands.check_decision):
        real(table, click, account)
        if isinstance(click, commands.Play) and click.decision_id != table.decision_id:
            raise RefusedError("old_button")

    patch(commands, "check_decision", check_decision)


def forget_the_top_up(patch):
    patch(runner, "TOP_UP_SECONDS", 0)


def restart_the_clock_with_every_move(patch):
    patch(runner, "TOP_UP_SECONDS", 30)


def keep_seats_for_the_absent(patch):
    patch(Table, "free_seats", property(lambda self: max(self.options.seats - len(self.seats), 0)))


def stay_buried(patch):
    patch(placement, "BURIED_UNDER", 1000)


def leave_pings_up(patch):
    patch(Reminder, "_remove", lambda *_: asyncio.sleep(0))


def time_by_the_wall_clock(patch):
    patch(Clock, "monotonic", lambda self: self.now())


@pytest.mark.parametrize(
    ("plant", "first_seed", "found"),
    [
        (pay_twice, 0, "a wallet is wrong"),
        (skip_results, 8, "a result was skipped"),
        (send_side_by_side, 3, "a frame went backwards"),
        (run_the_clock_unseen, 2, "a turn timed out unseen"),
        (ignore_the_gateway, 14, "while no click could arrive"),
        (lose_patience, 0, "closed within ten minutes"),
        (call_a_doubt_a_refusal, 4, "a stored click was told"),
        (show_before_storing, 0, "a frame shows what is not stored"),
        (never_time_out, 0, "a table is stuck open"),
        (forget_a_stake, 1, "the audit found"),
        (age_buttons_with_every_move, 2, "a good button was called old"),
        (forget_the_top_up, 0, "a move did not top the clock up"),
        (restart_the_clock_with_every_move, 2, "a turn timed out late"),
        (keep_seats_for_the_absent, 0, "a newcomer got no seat"),
        (stay_buried, 0, "a buried table stayed"),
        (leave_pings_up, 1, "a ping was not cleared away"),
        (time_by_the_wall_clock, 0, "a turn timed out"),
    ],
)
def test_a_planted_fault_is_found(plant, first_seed, found, monkeypatch):
    """The search starts at a seed that has found it before, which only saves time."""
    plant(monkeypatch.setattr)
    assert any(
        found in fault for seed in range(first_seed, first_seed + 60) for fault in short(seed).referee.faults
    )
