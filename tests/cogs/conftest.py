import logging

import pytest

from tests import simulator
from tests.cogs.room import Room, make_bot


@pytest.fixture
def simcord_bot(db, request, monkeypatch):
    simulator.keep_long_timers_virtual(monkeypatch)
    simulator.settle_promptly(monkeypatch)
    marker = request.node.get_closest_marker("setup")
    return make_bot(db, **(marker.kwargs if marker else {}))


@pytest.fixture
async def room(simcord_env, db, monkeypatch, caplog, request):
    """Whatever a test does, no error is logged, every interaction is answered and the books add up."""
    simcord_env.settle_timeout = 60
    made = Room(simcord_env, db, monkeypatch)
    await simcord_env.settle()
    yield made
    assert await made.faults() == []
    if not request.node.get_closest_marker("misbehaves"):
        assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
        assert simulator.unanswered(simcord_env) == []
    for worker in (made.casino.painter, made.casino.coach, made.casino.back_office):
        worker.close()
