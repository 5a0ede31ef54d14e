import asyncio
import socket
import sys

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.cli._health import CannotListenError, Health, HealthState
from bot.settings import load_settings
from tests.loopback.process import BotProcess, run_with
from tests.loopback.rig import Rig
from tests.outages import free_port

PATIENCE = 60


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def samples(port):
    families = text_string_to_metric_families((await get(port, "/metrics"))[1])
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


async def eventually(read, test):
    async with asyncio.timeout(PATIENCE):
        while not test(found := await read()):  # noqa: ASYNC110, as only the other process knows
            await asyncio.sleep(0.02)
    return found


def test_it_is_off_by_default_and_on_loopback_unless_set_otherwise():
    settings = load_settings()
    assert (settings.metrics_port, settings.metrics_host) == (None, "127.0.0.1")


async def test_a_running_bot_reports_its_gateway_and_its_play():
    port = free_port()
    async with Rig() as rig, BotProcess(rig, env={"CUTCARD_METRICS_PORT": str(port)}) as bot:
        rig.interactions.answer_seconds = PATIENCE
        channel, ann = rig.add_channel(rig.add_server()), rig.add_member("Ann")
        await bot.start()
        await eventually(lambda: get(port, "/healthz"), (200, "running\n").__eq__)
        rig.command(ann, channel, "/blackjack", bet="10")
        await channel.frame_where(lambda frame: "**Dealer**" in frame.text, PATIENCE)
        rig.fail("answer.*", 404, 10062)
        rig.command(ann, channel, "/daily")

        found = await eventually(lambda: samples(port), lambda found: found["cutcard_missed_answers_total",])
        assert found["cutcard_open_tables",] == 1
        assert found["cutcard_click_seconds_count",] >= 1
        assert found["cutcard_commit_seconds_count",] >= 1
        assert found["cutcard_discord_errors_total", "10062"] == 1

        with rig.outage(rest=False):
            await eventually(lambda: get(port, "/healthz"), (503, "connecting\n").__eq__)


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
async def test_an_idle_bot_reports_that_it_cannot_reach_discord_or_write_and_then_that_it_can():
    import resource

    async def becomes(status, state):
        await eventually(lambda: get(port, "/healthz"), (status, f"{state}\n").__eq__)

    port, command = free_port(), run_with("probe_seconds=0.1")
    async with Rig() as rig, BotProcess(rig, command=command, env={"CUTCARD_METRICS_PORT": str(port)}) as bot:
        channel, ann = rig.add_channel(rig.add_server()), rig.add_member("Ann")
        await bot.start()
        await becomes(200, "running")
        with rig.outage(gateway=False):
            await becomes(503, "unreachable")
        await becomes(200, "running")

        unlimited = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (8192, resource.RLIM_INFINITY))
        said = (await rig.command(ann, channel, "/daily").reply()).text
        assert "I could not save that" in said or "not sure that was saved" in said
        await asyncio.sleep(0.25)  # a probe that fails must not clear it
        assert await get(port, "/healthz") == (503, "unwritable\n")
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, unlimited)
        await becomes(200, "running")


async def test_a_standby_is_healthy_and_has_no_tables():
    health, port = Health(), free_port()
    health.held_up = HealthState.STANDBY
    async with health.served("127.0.0.1", port):
        assert await get(port, "/healthz") == (200, "standby\n")
        assert (await samples(port))["cutcard_open_tables",] == 0
        assert (await get(port, "/"))[0] == 404


async def test_a_port_in_use_gets_a_sentence_before_any_login():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with Rig() as rig, BotProcess(rig, env={"CUTCARD_METRICS_PORT": str(port)}) as bot:
            bot.launch()
            assert await bot.exited(PATIENCE) == 1
            assert f"port {port}: that port is in use" in bot.output
            assert "Traceback" not in bot.output
            assert rig.traffic.count() == 0


async def test_a_host_that_cannot_be_found_gets_a_sentence(monkeypatch):
    def not_found(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", not_found)
    with pytest.raises(CannotListenError, match="Check CUTCARD_METRICS_HOST"):
        async with Health().served("localhost", free_port()):
            pass
