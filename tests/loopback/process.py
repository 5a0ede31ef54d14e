"""A bot in a process of its own, pointed at the loopback Discord."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from tests.loopback.model import until
from tests.loopback.rig import Rig

_ROOT = Path(__file__).parents[2]
_CUTCARD_RUN = (sys.executable, "-m", "bot", "run")
_START_SECONDS = 30
_ALTERED = """
import os, time
from dataclasses import replace
from bot.app import Setup
from bot.cli import _health, _serving, _stopping
from bot.rest import RestLimits
from bot.settings import load_settings

def alter(setup=Setup(), stop_seconds=_stopping._STOP_SECONDS, probe_seconds=_health._PROBE_SECONDS):
    _serving.Setup = lambda **from_settings: replace(setup, **from_settings)
    _stopping._STOP_SECONDS, _health._PROBE_SECONDS = stop_seconds, probe_seconds

alter({})
settings = load_settings()
_serving.serve(settings, os.environ["DISCORD_TOKEN"], settings.data / "cutcard.db", None)
"""


def run_with(hosting: str) -> Sequence[str]:
    """The command for a bot with other waits or parts, given as the source of `alter`'s arguments."""
    return (sys.executable, "-c", _ALTERED.format(hosting))


class BotProcess:
    """Entering starts nothing; leaving kills the process and removes its directory.

    `args` and `env` may be changed between runs. The directory, with `data` in it, lasts across them.
    """

    def __init__(
        self,
        rig: Rig,
        *args: str,
        command: Sequence[str] = _CUTCARD_RUN,
        env: Mapping[str, str] | None = None,
        data: Path | None = None,
    ):
        self._rig, self._command = rig, command
        self._home = tempfile.TemporaryDirectory(prefix="cutcard-")
        self._process: subprocess.Popen | None = None
        self._earlier: set[str] = set()
        self.directory = Path(self._home.name)
        self._log = self.directory / "output.log"
        self._log.touch()
        self.args = args
        self.data = data or self.directory / "data"
        self.env = {"DISCORD_TOKEN": rig.new_token(), "CUTCARD_DATA": str(self.data), **(env or {})}

    async def __aenter__(self) -> "BotProcess":
        return self

    async def __aexit__(self, _type, error, _traceback) -> None:
        self.kill()
        if error:
            error.add_note(f"The bot's output ends:\n{self.output[-4000:]}")
        self._home.cleanup()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def children(self) -> list[int]:
        """Its workers' process ids, with multiprocessing's own helper. Linux only."""
        tasks = Path(f"/proc/{self.pid}/task").iterdir()
        return [int(child) for task in tasks for child in (task / "children").read_text().split()]

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def output(self) -> str:
        """Standard output and error of all its runs."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def shards(self) -> set[int]:
        """Those on which it is connected now."""
        token = self.env["DISCORD_TOKEN"]
        return {s.shard for s in self._rig.gateway.sessions if s.token == token and s.connection}

    def launch(self) -> None:
        """Start without waiting: for a standby, or a start that should fail."""
        if self.running:
            raise RuntimeError("the bot is already running")
        env = {
            "PATH": os.environ.get("PATH", os.defpath),
            "HOME": str(self.directory),
            "PYTHONPATH": str(_ROOT),
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            "CUTCARD_NEW_CASINO": str(datetime.now(UTC).date()),  # a rig may outlive several casinos
            **self.env,
            # Last, so that nothing can point the bot elsewhere.
            "CUTCARD_API_URL": self._rig.api_url,
            "CUTCARD_GATEWAY_URL": self._rig.gateway.url,
        }
        self._earlier = {session.id for session in self._rig.gateway.sessions}
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                [*_tether(), *self._command, *self.args],
                cwd=self.directory,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        # Also runs when the interpreter exits, for a caller that never left the `async with`.
        self._end = weakref.finalize(self, _kill, self._process)

    async def identified(self, shards: int = 1, within: float = _START_SECONDS) -> None:
        """Wait until this run has identified on so many shards."""
        token = self.env["DISCORD_TOKEN"]

        def enough() -> bool:
            if not self.running:
                raise RuntimeError(f"the bot exited with {self._process.returncode} before it had identified")
            fresh = [s for s in self._rig.gateway.sessions if s.token == token and s.id not in self._earlier]
            return len({session.shard for session in fresh if session.connection}) >= shards

        await until(enough, within)

    async def start(self, shards: int = 1) -> None:
        self.launch()
        await self.identified(shards)

    async def exited(self, within: float = _START_SECONDS) -> int:
        """Wait for the exit status, which is minus the signal's number if one killed it."""
        await until(lambda: not self.running, within)
        return self._process.returncode

    def signal(self, number: int) -> None:
        self._process.send_signal(number)

    async def stop(self) -> int:
        self.signal(signal.SIGTERM)
        return await self.exited()

    def kill(self) -> None:
        """kill -9: the process is gone on return."""
        if self._process:
            self._end()

    async def restart(self, shards: int = 1) -> None:
        """kill -9, then start."""
        self.kill()
        await self.start(shards)


def _tether() -> list[str]:
    """On Linux, a prefix that makes the bot die with this process, even if this one is killed."""
    setpriv = shutil.which("setpriv")
    return [setpriv, "--pdeathsig", "KILL"] if setpriv else []


def _kill(process: subprocess.Popen) -> None:
    process.kill()
    process.wait()
