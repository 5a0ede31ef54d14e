"""An event loop that never waits: with nothing left to do, it jumps to its next timer."""

import asyncio
import selectors


class _Jump(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task waits for another, and no timer is set"
        self.now += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self, now=0.0):
        self._jump = _Jump()
        self._jump.now = now
        super().__init__(self._jump)

    def time(self):
        return self._jump.now


def now():
    return asyncio.get_running_loop().time()


def run(job, at=0.0):
    """Whatever is still running when `job` returns is cancelled."""
    with asyncio.Runner(loop_factory=lambda: VirtualLoop(at)) as runner:
        return runner.run(job)
