"""The demo's page, through the requests that a browser makes, and the demo as a process."""

import json
import logging
import signal
import socket
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from urllib.request import urlopen

import aiohttp
import pytest

from bot.cli._demo_modes import live_server
from bot.demo.page import BrowserPage
from bot.features.records import grades
from bot.runtime.clock import HOUR
from bot.runtime.shards import EVERY_SERVER
from tests.demo.test_demo import NO_PICTURES, set_rules, with_japanese


class Tab:
    """The page's clock ticks only when a test says so."""

    def __init__(self, http, page, demo):
        self.http, self.page, self.demo, self.sequence = http, page, demo, 0

    @property
    def table(self):
        return self.demo.runner.table

    @property
    def words(self):
        return json.dumps(self.shown["messages"], ensure_ascii=False)

    async def ask(self, method, path, body=None):
        async with self.http.request(method, path, json=body) as response:
            assert response.status == 200
            return await response.json()

    async def open(self):
        self.shown = await self.ask("POST", "/api/pages", {})
        self.http.headers["X-Simcord-Context"] = self.shown["context"]["id"]

    async def skip(self, seconds):
        self.page.ahead += seconds
        await self.page.tick()
        self.shown = await self.ask("GET", "/api/state")

    async def until(self, words):
        for _ in range(200):
            await self.skip(1)
            if words in self.words:
                return
        pytest.fail(f"The page never said {words}")

    async def run_until(self, reached):
        for _ in range(400):
            self.page.ahead += 1
            await self.page.tick()
            if self.demo.runner and reached(self.table):
                return await self.skip(0)
        pytest.fail(f"Stuck at {self.table.decision_id}")

    async def choose(self, **chosen):
        self.shown = await self.ask("POST", "/api/action", {"kind": "demo", **chosen})

    async def act(self, **action):
        self.sequence += 1
        action |= {"sequence": self.sequence, "request_id": str(self.sequence), "protocol_version": 3}
        action |= {"generation": self.shown["context"]["generation"], "bot_generation": 1}
        action |= {"published_revision": self.shown["publishedRevision"]}
        assert (await self.ask("POST", "/api/action", action))["settlement"] == "settled"

    async def command(self, name):
        entries = (await self.ask("GET", "/api/commands"))["entries"]
        return next(entry for entry in entries if entry["invocation"] == name)

    async def type(self, name, **options):
        entry = await self.command(name)
        known = {"command_id": entry["commandId"], "schema_fingerprint": entry["schemaFingerprint"]}
        await self.act(kind="run_command", path=entry["path"], options=options, **known)
        await self.skip(0)

    async def click(self, label):
        await self.tap(label)
        await self.skip(1)

    async def tap(self, label):
        """On the page as it was last read."""
        ((message, key),) = [
            (message["id"], button["control_key"])
            for message in self.shown["messages"].values()
            for row in message["components"]
            for button in row["components"]
            if button.get("label") == label
        ]
        await self.act(kind="click", target_id=message, control_key=key)

    async def slash(self, who, command, **options):
        await self.demo.members[who].slash(self.demo.channel, command, **options)


@asynccontextmanager
async def sitting(db, setup=NO_PICTURES):
    async with live_server(db, setup) as demo, (page := BrowserPage(demo)).served() as address:
        origin, key = address.split("/#")
        assert key == "demo"  # the same in every run, so that an open page outlives a restart
        async with aiohttp.ClientSession(origin, headers={"X-Simcord-Capability": key}) as http:
            tab = Tab(http, page, demo)
            await tab.open()
            yield tab


@pytest.fixture
def location(tmp_path):
    """The page is the same on both databases."""
    return tmp_path / "cutcard.db"


@pytest.fixture(autouse=True)
def _no_error_is_logged(caplog):
    yield
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


async def test_a_click_from_a_page_that_is_a_frame_behind_counts(db):
    async with sitting(db) as tab:
        await tab.slash(0, "casino settings", bet_seconds=120)
        await tab.slash(0, "blackjack")
        await tab.until("Place your bets")
        await tab.slash(1, "blackjack", bet="20")
        await tab.until("The cards come")
        behind = tab.shown
        await tab.click("50")
        tab.shown = behind
        await tab.click("100")
        assert [seat.bet for seat in tab.table.seats] == [2000, 10000]


async def test_an_old_button_is_never_taken_for_the_one_now_in_its_place(db):
    async with sitting(db) as tab:
        await tab.slash(0, "blackjack")
        await tab.until("Place your bets")
        await tab.click("50")
        behind = tab.shown
        await tab.run_until(lambda table: table.round == 2)  # by timeout; a bet button is in that place again
        await tab.skip(1)
        tab.shown = behind
        await tab.click("100")
        assert '"ephemeral": true' in tab.words.rpartition("Place your bets")[2]
        assert tab.table.stakes == {}


async def test_clicks_are_timed_by_the_wall_clock_even_when_no_tick_came_between(db):
    async with sitting(db) as tab:
        moment = time.time()
        await tab.type("blackjack")
        assert moment <= tab.demo.now <= time.time() + 2
        for label in ("50", "100"):
            tab.page.ahead += 1
            await tab.tap(label)
        assert [seat.bet for seat in tab.table.seats] == [10000]


async def test_in_a_long_sitting_the_timers_fire_and_the_past_is_forgotten(db):
    async with sitting(db) as tab:
        await tab.until("Welcome")
        await tab.slash(0, "blackjack", bet="100")
        tab.page.ahead += 3 * HOUR
        await tab.page.tick()
        await tab.open()  # the page's lease has run out too
        await tab.until("table closed")
        assert await db.read(grades.ungraded, EVERY_SERVER, 1) == {}
        await tab.slash(1, "blackjack")
        await tab.until("Round 2 ·")
        backend = tab.demo.env.backend
        assert len(backend.interactions) == 1
        assert len(backend.cdn._blobs) <= 2


async def test_an_open_table_comes_back_in_the_next_sitting(db):
    async with sitting(db) as tab:
        await tab.slash(0, "casino settings", bet_seconds=120)
        await tab.slash(0, "blackjack")
        await tab.slash(1, "blackjack", bet="77")
    async with sitting(db) as tab:
        await tab.until("**Bob** bets **77**")
        await tab.click("50")
        await tab.until("**Ann** bets **50**")


@pytest.mark.parametrize("turns", ["in_order", "together"])
async def test_the_others_play_a_round_beside_the_viewers_seat_and_leave_when_told(db, turns):
    await set_rules(db, turns=turns, seats=3)
    async with sitting(db) as tab:
        await tab.choose(others="play")
        await tab.run_until(lambda table: table.last)
        assert (len(tab.table.last.players), tab.table.last.interrupted, tab.table.free_seats) == (2, (), 1)
        await tab.choose(others="off")
        await tab.run_until(lambda table: not table.seats)


async def test_a_full_table_leads_to_a_thread_and_to_a_solo_table(db):
    await set_rules(db, seats=7)
    async with sitting(db) as tab:
        await tab.choose(others="fill")
        await tab.run_until(lambda table: not table.free_seats)
        await tab.choose(others="play")
        await tab.type("blackjack", bet="20")
        await tab.click("Play solo")
        await tab.click("Open another table")
        assert '"label": "#Blackjack table 2"' in tab.words
        (thread,) = [key for key, _, is_thread in tab.shown["demo"]["channels"] if is_thread]
        await tab.choose(channel=thread)
        await tab.type("blackjack", bet="30")
        await tab.until("**Ann** bets **30**")
        await tab.choose(channel=tab.demo.channel.id)
        assert "Welcome to the Cutcard demo" in tab.words
        await tab.run_until(lambda table: table.free_seats == 1)  # somebody makes room for the viewer


async def test_the_group_dm_has_a_friendly_table_with_no_server(db):
    async with sitting(db) as tab:
        (group,) = [key for key, name, _ in tab.shown["demo"]["channels"] if name == "group-dm"]
        await tab.choose(channel=group)
        assert "daily" not in json.dumps(await tab.ask("GET", "/api/commands"))
        await tab.type("blackjack")
        await tab.choose(viewer=tab.demo.members[1].id)
        await tab.click("100")
        await tab.until("Rebet")
        await tab.click("More…")
        assert ("Friendly table" in tab.words, "Erase my data" in tab.words) == (True, True)
        await tab.choose(others="play")
        await tab.until("**Hal** bets")


async def test_the_pages_own_controls(db, tmp_path):
    async with sitting(db, with_japanese(tmp_path)) as tab:
        assert tab.shown["demo"]["languages"] == [["en-US", "English"], ["ja", "日本語"]]
        await tab.type("casino rules", channel=str(tab.demo.channel.id), decks="2")
        assert '"label": "#blackjack"' in tab.words

        await tab.choose(viewer=tab.demo.members[1].id, language="ja", channel="gone")
        assert (await tab.command("blackjack"))["description"] == "ブラックジャックで遊ぶ"
        await tab.type("blackjack")
        assert "Deal now" in tab.words
        await tab.type("blackjack", table="solo")
        (solo,) = [key for key, shown in tab.shown["messages"].items() if "ベット…" in str(shown)]
        await tab.choose(dismiss=solo)
        assert "ベット…" not in tab.words

        await tab.choose(viewer=tab.demo.members[0].id, serverLanguage="ja")
        assert (await tab.command("blackjack"))["description"].startswith("Play blackjack")
        await tab.click("50")
        assert "配る" in tab.words


def start(*words):
    command = [sys.executable, "-m", "bot", "demo", *words]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_cleanly(number, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with start("--no-open") as demo:
        try:
            with urlopen(demo.stdout.readline().split()[-1]) as response:
                assert response.status == 200
            demo.send_signal(number)
            assert demo.wait(60) == 0
        finally:
            demo.kill()
        assert demo.stdout.read().endswith("The demo has stopped.\n")
        assert demo.stderr.read() == ""
    assert list(tmp_path.iterdir()) == []


def test_it_opens_the_address_that_it_prints(monkeypatch):
    monkeypatch.setenv("BROWSER", "echo opened %s")
    with start() as demo:
        try:
            lines = [demo.stdout.readline().split() for _ in range(4)]
        finally:
            demo.terminate()
    assert lines[3] == ["opened", lines[0][-1]]


def test_ctrl_c_stops_scripted_play_and_the_next_run_carries_on():
    with start("--auto", "--rounds", "1000", "--data", "kept") as demo:
        try:
            assert "Round 1\n" in demo.stdout
            demo.send_signal(signal.SIGINT)
            _, errors = demo.communicate(timeout=60)
        finally:
            demo.kill()
    assert (demo.returncode, errors) == (130, "Stopped before the last round.\n")
    output, _ = start("--auto", "--rounds", "1", "--data", "kept").communicate(timeout=60)
    assert "Round 1\n" not in output
    assert "The audit is clean" in output


def test_a_port_in_use_gets_a_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        demo = start("--no-open", "--port", str(port))
        _, errors = demo.communicate(timeout=60)
    assert demo.returncode == 2
    assert errors == f"Port {port} cannot be used: Address already in use. Name another with --port.\n"
