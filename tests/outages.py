"""Ways to take PostgreSQL away: a relay that can be cut or silenced, and a cluster that can be restarted."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.databases import POSTGRES_URL


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Relay:
    """Stands between one client and the database. `url` leads through it."""

    def __init__(self, url: str):
        self._target = urlsplit(url)
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._refusing = False
        self._links: set[asyncio.Task] = set()

    async def __aenter__(self) -> "Relay":
        self._server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        user, at, _ = self._target.netloc.rpartition("@")
        port = self._server.sockets[0].getsockname()[1]
        self.url = self._target._replace(netloc=f"{user}{at}127.0.0.1:{port}").geturl()
        return self

    async def __aexit__(self, *_) -> None:
        self._server.close()
        self.cut()
        await asyncio.gather(*self._links)

    def cut(self) -> None:
        """Both ends see their connections close, and new ones are hung up on."""
        self._refusing = True
        for link in self._links:
            link.cancel()

    def silence(self) -> None:
        """Nothing gets through, and neither end is told."""
        self._flowing.clear()

    def mend(self) -> None:
        self._refusing = False
        self._flowing.set()

    async def _link(self, reader, writer) -> None:
        self._links.add(asyncio.current_task())
        ends, pumps = [writer], []
        with suppress(asyncio.CancelledError, OSError):
            if not self._refusing:
                back, onward = await asyncio.open_connection(self._target.hostname, self._target.port or 5432)
                ends.append(onward)
                pumps = [asyncio.create_task(self._pump(*way)) for way in ((reader, onward), (back, writer))]
                await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        for pump in pumps:
            pump.cancel()
        for end in ends:
            end.close()
        self._links.discard(asyncio.current_task())

    async def _pump(self, reader, writer) -> None:
        with suppress(OSError):
            while data := await reader.read(65536):
                await self._flowing.wait()
                writer.write(data)
        await self._flowing.wait()


class Cluster:
    """A PostgreSQL of the test's own, on loopback, in a temporary folder."""

    async def __aenter__(self) -> "Cluster":
        if not POSTGRES_URL:
            pytest.skip("no PostgreSQL: set TEST_POSTGRES_URL, as .ci/run does")
        self._pg_ctl = _find_pg_ctl()
        self._folder = tempfile.mkdtemp(prefix="cutcard-postgres-")
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses root
        if self._user:
            shutil.chown(self._folder, self._user)
        port = free_port()
        self._options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        self.url = f"postgresql://cutcard@127.0.0.1:{port}/postgres"
        try:
            await self._control("initdb", "-o", "-U cutcard -A trust -E UTF8 --no-sync")
            await self.start()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_) -> None:
        with suppress(subprocess.CalledProcessError):  # it may be down already
            await self.crash()
        shutil.rmtree(self._folder)

    async def start(self) -> None:
        await self._control("start", "-l", "log", "-o", self._options)

    async def crash(self) -> None:
        await self._control("stop", "-m", "immediate")

    async def _control(self, *args: str) -> None:
        command = [self._pg_ctl, "-s", "-w", "-D", "data", *args]
        await asyncio.to_thread(subprocess.run, command, cwd=self._folder, user=self._user, check=True)


def _find_pg_ctl() -> str:
    debian = max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return shutil.which("pg_ctl") or str(debian or pytest.skip("no PostgreSQL binaries: pg_ctl is missing"))
