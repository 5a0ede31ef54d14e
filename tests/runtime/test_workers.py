import asyncio
import os
import signal
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.notices import RefusedError
from bot.runtime.workers import Worker, WorkerLimits


class Desk:
    """A worker whose first job, server 1's, lasts until `finish`."""

    def __init__(self):
        self.worker = Worker(process=False, limits=WorkerLimits(jobs_a_server=4, jobs_in_all=7))
        self.done, self.free, self.jobs = [], threading.Event(), []

    def note(self, name):
        self.done.append(name)
        return name.upper()

    async def add(self, server_id, *names, how="run"):
        ask = getattr(self.worker, how)
        self.jobs += [asyncio.create_task(ask(server_id, self.note, name)) for name in names]
        await asyncio.sleep(0)

    async def hold(self):
        self.jobs.append(asyncio.create_task(self.worker.run(1, self.free.wait, 30)))
        await asyncio.sleep(0)

    async def finish(self):
        self.free.set()
        return (await asyncio.gather(*self.jobs, return_exceptions=True))[1:]


@pytest.fixture
async def desk():
    desk = Desk()
    yield desk
    desk.free.set()
    desk.worker.close()


async def refusal(job):
    with pytest.raises(RefusedError) as caught:
        await job
    return caught.value.notice.code


async def test_servers_take_turns_and_a_full_queue_is_busy(desk):
    await desk.hold()
    await desk.add(1, "a1", "a2", "a3")
    assert await refusal(desk.worker.run(1, int)) == "busy"
    await desk.add(2, "b1", "b2")
    await desk.add(3, "c1")
    assert await refusal(desk.worker.run(4, int)) == "busy"
    assert await desk.finish() == ["A1", "A2", "A3", "B1", "B2", "C1"]
    assert desk.done == ["b1", "c1", "a1", "b2", "a2", "a3"]


async def test_a_job_whose_caller_has_gone_is_dropped_and_frees_its_place(desk):
    await desk.hold()
    await desk.add(1, "a1", "a2", "a3")
    await desk.add(2, "b1")
    for gone in (0, 2, 4):
        desk.jobs[gone].cancel()
    await asyncio.sleep(0)
    await desk.add(1, "a4")
    await desk.finish()
    assert desk.done == ["a1", "a3", "a4"]


async def test_a_cached_result_does_not_queue_and_is_worked_out_once(desk):
    assert await desk.worker.cached(2, desk.note, "known") == "KNOWN"
    await desk.hold()
    await desk.add(1, "new", "new", "new", how="cached")
    assert await desk.worker.cached(1, desk.note, "known") == "KNOWN"
    assert (await desk.finish(), desk.done) == (["NEW"] * 3, ["known", "new"])


async def test_closing_answers_every_caller(desk):
    await desk.hold()
    await desk.add(2, "b1")
    desk.worker.close()
    assert [await refusal(job) for job in (*desk.jobs, desk.worker.run(1, int))] == ["busy"] * 3


def prepare():
    os.environ["PREPARED"] = "yes"


def die():
    os._exit(3)


def exists(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().split()[2] != "Z"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
async def test_a_killed_or_hung_process_is_replaced_with_one_line_and_no_traceback(caplog, capfd):
    with closing(Worker(process=True, first_job=prepare, limits=WorkerLimits(seconds_a_job=3600))) as worker:
        first = await worker.run(7, os.getpid)
        with pytest.raises(ValueError, match="invalid literal"):
            await worker.run(7, int, "ten")
        os.kill(first, signal.SIGKILL)
        second = await worker.run(7, os.getpid)

        hung, behind = (asyncio.create_task(worker.run(7, *job)) for job in ((time.sleep, 600), (int, "1")))
        for _ in range(3):
            await asyncio.sleep(0)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(asyncio.get_running_loop(), "time", lambda: time.monotonic() + 3601)
            assert await refusal(hung) == "gave_up"
        assert (await behind, exists(second)) == (1, False)
        assert await worker.run(7, os.getenv, "PREPARED") == "yes"
        assert await refusal(worker.run(7, die)) == "gave_up"
    assert caplog.messages == [
        "server=7: the worker for getpid ended with code -9, and is replaced",
        "server=7: sleep took over 3600 s, so its worker is replaced",
        *["server=7: the worker for die ended with code 3, and is replaced"] * 2,
    ]
    assert (any(record.exc_info for record in caplog.records), capfd.readouterr().err) == (False, "")
