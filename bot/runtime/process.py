"""A worker's process. Unlike one of `ProcessPoolExecutor`'s, it can be killed in the middle of a job.

Pebble's pool can do that too, but fails every later job once its only process is killed while idle.
"""

import logging
import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)


class ProcessEndedError(Exception):
    pass


class WorkerProcess:
    def __init__(self, first_job: Callable[[], None] | None, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, first_job, niceness), daemon=True)
        with theirs:
            self._process.start()

    def call(self, job: Callable[[], T]) -> T:
        """Blocks until the job is done or the process has ended."""
        try:
            self._pipe.send(job)
            failed, outcome = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join(1)
            raise ProcessEndedError(f"ended with code {self._process.exitcode}") from None
        if failed:
            raise outcome
        result: T = outcome
        return result

    def kill(self) -> None:
        self._process.kill()


def _serve(pipe: Connection, first_job: Callable[[], None] | None, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the bot decides
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if first_job:
        try:
            first_job()
        except Exception:  # the other jobs may still work
            log.exception("A worker's first job failed")
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_outcome_of(pipe.recv_bytes()))


def _outcome_of(job: bytes) -> bytes:
    try:
        return pickle.dumps((False, pickle.loads(job)()))
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")  # a traceback does not pickle
        return pickle.dumps((True, error))


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
