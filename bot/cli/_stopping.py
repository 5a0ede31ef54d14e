"""Ctrl-C and SIGTERM: an orderly stop if one can be had in time, and the end of the process if not."""

import asyncio
import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from bot.cli._output import CHECK_FAILED

log = logging.getLogger("bot")

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
_STOP_SECONDS = 8  # Docker kills at 10
_LOGGING_SECONDS = 0.5


async def until_stopped(main: Coroutine[Any, Any, None]) -> None:
    """Run `main` until a signal cancels it. After `_STOP_SECONDS`, the process ends whatever it is doing.

    A thread waits for the signal, since the event loop may hang, and on Windows takes no signals.
    """
    task, loop = asyncio.create_task(main), asyncio.get_running_loop()

    def stop() -> None:
        with suppress(RuntimeError):  # the loop has closed already
            loop.call_soon_threadsafe(task.cancel)

    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach(), warn_on_full_buffer=False)
    for number in _SIGNALS:
        signal.signal(number, lambda *_: None)
    threading.Thread(target=_await_signal, args=(receiver, stop), daemon=True).start()
    with suppress(asyncio.CancelledError):
        await task


def _await_signal(receiver: socket.socket, stop: Callable[[], None]) -> None:
    receiver.recv(1)
    stop()
    words = "Cutcard did not stop in %g s, so it is ended. Open rounds resume at the next start"
    log_later = threading.Timer(_STOP_SECONDS, log.error, (words, _STOP_SECONDS))  # the log may hang too
    with suppress(RuntimeError):  # the interpreter is exiting already
        log_later.start()
    time.sleep(_STOP_SECONDS + _LOGGING_SECONDS)
    try:
        for worker in multiprocessing.active_children():
            worker.kill()
    finally:
        os._exit(CHECK_FAILED)
