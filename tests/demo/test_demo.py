"""`cutcard demo --auto`, and where the demo keeps its casino."""

import asyncio
import json
import random
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.accounts import NO_SERVER
from bot.casino import servers, settings
from bot.cli import _demo_modes, build_app
from bot.cli._demo_modes import SETUP, scripted_server
from bot.db import files
from bot.db.opening import open_database
from bot.demo.database import SERVER_ID, demo_database
from bot.demo.script import ScriptedMembers, StalledError
from bot.rules.cards import parse_cards
from tests.room import BLANK_PICTURE, press

NO_PICTURES = replace(SETUP, emoji=False, draw_table=lambda *_: BLANK_PICTURE)

JAPANESE = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgctxt "button"
msgid "Deal now"
msgstr "配る"

msgctxt "button"
msgid "Bet…"
msgstr "ベット…"

msgctxt "hand"
msgid "wallet **{wallet:chips}**"
msgstr "残高 **{wallet:chips}**"

msgctxt "command"
msgid "Play blackjack: open a table here, or bring the open one back into view."
msgstr "ブラックジャックで遊ぶ"
"""


def with_japanese(folder):
    path = folder / "ja" / "LC_MESSAGES" / "cutcard.po"
    path.parent.mkdir(parents=True)
    path.write_text(JAPANESE, "utf-8")
    return replace(NO_PICTURES, catalogues=folder)


async def set_rules(db, **rules):
    await db.write(servers.ensure, SERVER_ID)
    await db.write(servers.save, SERVER_ID, settings.StoredServer(json.dumps({"rules": rules})))


def cutcard(*words):
    return CliRunner().invoke(build_app(), list(map(str, words)), catch_exceptions=False)


def play(rounds, *words):
    played = cutcard("demo", "--auto", "--rounds", rounds, *words)
    assert played.exit_code == 0, played.output
    return played.stdout


def flags(location):
    return ["--data", location.parent] if isinstance(location, Path) else ["--database-url", location]


def figure(words):
    return float(words.replace(",", "").replace("−", "-"))


def board(output):
    return {name: figure(chips) for name, chips in re.findall(r"^. (\w+) · ([\d,.]+)$", output, re.MULTILINE)}


@pytest.fixture(autouse=True)
def _no_pictures(monkeypatch):
    monkeypatch.setattr(_demo_modes, "SETUP", NO_PICTURES)


@pytest.fixture(autouse=True)
def _nothing_is_logged(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []


def test_prints_each_round_in_plain_text_then_the_leaderboard_and_the_audit():
    output = play(3, "--seed", 1)
    assert re.findall(r"^Round (\d+)$", output, re.MULTILINE) == ["1", "2", "3"]
    assert output.count("  Dealer ") == 3
    assert not re.search(r"\*\*|`|__|<t:", output)
    last_balances = dict(
        re.findall(r"^  (\w+) .*💰\s([\d,.]+)$", output.partition("Round 3")[2], re.MULTILINE)
    )
    assert len(last_balances) >= 2  # a long line goes without its wallet
    assert {name: figure(each) for name, each in last_balances.items()}.items() <= board(output).items()
    assert output.splitlines()[-1].startswith("The audit is clean: 3 accounts")


def test_the_seed_that_a_run_names_plays_it_again_and_another_does_not():
    first = play(2)
    seed = int(re.search(r"seed (\d+)", first)[1])
    assert play(2, "--seed", seed) == first
    assert play(2, "--seed", seed + 1).partition("\n")[2] != first.partition("\n")[2]


def test_ignores_the_hosts_settings_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("CUTCARD_DATA", str(tmp_path / "real"))
    monkeypatch.setenv("CUTCARD_DATABASE_URL", "not a URL")
    Path(".env").write_text("CUTCARD_KEEP_DAYS=nonsense\n")
    play(1)
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


def net_in(line):
    """A player's result, from their line at the table."""
    return figure(re.search(r" · ([+−±]\S+)", line)[1].removeprefix("±"))


def test_a_second_run_carries_on_and_the_other_commands_work_on_the_result(location):
    first, second = (play(2, "--seed", 1, *flags(location)) for _ in range(2))
    assert re.findall(r"^Round (\d+)$", second, re.MULTILINE) == ["3", "4"]
    for name, chips in board(second).items():
        lines = re.findall(rf"^  {name} (?!is out).*$", second, re.MULTILINE)
        nets = [net_in(line) for line in lines]
        assert len(nets) == 2
        assert chips == board(first)[name] + sum(nets)
    assert cutcard("audit", *flags(location)).exit_code == 0
    receipts = cutcard("receipts", *flags(location)).stdout
    assert len(set(re.findall(r'"secret": ?"(\w+)"', receipts))) == 4
    Path("receipts.jsonl").write_text(receipts)
    assert cutcard("verify", "receipts.jsonl").exit_code == 0
    assert "Cat" in cutcard("export", "--server", SERVER_ID, *flags(location)).stdout


def test_an_unclean_audit_exits_1():
    play(1, "--data", "kept")
    with closing(sqlite3.connect("kept/cutcard.db")) as raw, raw:
        raw.execute("UPDATE accounts SET balance = balance + 100 WHERE name = 'Bob'")
    played = cutcard("demo", "--auto", "--rounds", 1, "--data", "kept")
    assert played.exit_code == 1
    assert "The audit found 1 fault" in played.stdout


async def test_a_kept_casino_opens_again_after_play_in_the_group_dm(location):
    for _ in range(2):
        async with demo_database(location) as db, scripted_server(db, 1, NO_PICTURES) as demo:
            (group,) = (each for each in demo.channels.values() if each.name == "group-dm")
            await demo.members[0].slash(group, "blackjack")
            assert demo.app.services.tables.in_server(NO_SERVER)


@pytest.mark.parametrize(("mode", "server_id"), [("--auto", NO_SERVER), ("--no-open", 900000000000000001)])
def test_refuses_a_database_with_a_real_server_and_leaves_it_untouched(location, mode, server_id):
    async def contents(add):
        db = await open_database(location, create=True)
        try:
            if add:
                await db.write(servers.ensure, server_id)
            return await db.read(lambda c: c.fetch("SELECT key FROM meta UNION SELECT house FROM servers"))
        finally:
            await db.close()

    rows = asyncio.run(contents(add=True))
    before = location.read_bytes() if isinstance(location, Path) else None
    refused = cutcard("demo", mode, *flags(location))
    assert (refused.exit_code, "holds real servers" in refused.stderr) == (2, True)
    if before:
        assert location.read_bytes() == before
        assert not location.with_name("cutcard.lock").exists()
    assert asyncio.run(contents(add=False)) == rows


def test_refuses_a_folder_that_another_cutcard_is_using(tmp_path):
    with files.sole_owner(tmp_path / "kept"):
        assert "Another Cutcard is running" in cutcard("demo", "--auto", "--data", "kept").stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--seed", "1"], "Add --auto"),
        (["--rounds", "1"], "Add --auto"),
        (["--auto", "--port", "8000"], "no --port"),
        (["--auto", "--others", "play"], "--others is for the page"),
        (["--auto", "--language", "klingon"], "--language takes en-US"),
        (["--auto", "--data", "a", "--database-url", "postgresql://127.0.0.1/b"], "not both"),
        (["--auto", "--database-url", "mysql://127.0.0.1/b"], "must start with postgresql://"),
        (["--auto", "--database-url", ""], "is empty"),
        (["--auto", "--data", "."], "cannot be used"),
        (["--auto", "--data", "cutcard.db"], "cannot be made"),
    ],
)
def test_bad_input_gets_a_sentence(words, cause):
    Path("cutcard.db").write_text("Not a database, though long enough to be taken for one. " * 10)
    refused = cutcard("demo", *words)
    assert (refused.exit_code, cause in refused.stderr) == (2, True)


def test_a_missing_extra_gets_a_sentence(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    refused = cutcard("demo")
    assert (refused.exit_code, 'pip install ".[demo]"' in refused.stderr) == (2, True)


async def test_members_who_go_broke_wait_for_a_top_up_and_play_on(db):
    all_lose = parse_cards("TS TH TD KS 9S 9H 9D KH")
    setup = replace(NO_PICTURES, drawer=lambda _, __, drawn: iter(all_lose[len(drawn) :]).__next__)
    said = []
    async with scripted_server(db, 1, setup) as demo:
        await demo.members[0].slash(demo.channel, "casino settings", starting_chips=0, daily=0, top_up=10)
        script = ScriptedMembers(demo, random.Random(1), said.append)
        for _ in range(3):
            await script.play_round()
    output = "\n".join(said)
    assert output.count("is out of chips") == 6
    assert output.count("A top-up") == output.count("· −10") == 9


@pytest.mark.parametrize("turns", ["in_order", "together"])
async def test_both_kinds_of_turns_are_played_out_and_a_member_who_left_gets_back_in(db, turns):
    await set_rules(db, turns=turns)
    cards = parse_cards("8S 6H TD AS 8D 5H 6D 7H" + " 3C TC" * 6)  # insurance, a split and a double
    setup = replace(NO_PICTURES, drawer=lambda _, __, drawn: iter(cards[len(drawn) :]).__next__)
    said = []
    async with scripted_server(db, 1, setup) as demo:
        script = ScriptedMembers(demo, random.Random(1), said.append)
        await script.play_round()
        assert demo.runner.table.last.state.options.turns == turns
        assert demo.runner.table.last.interrupted == ()
        assert re.search("Ann: .*Split.* · Bob: .* · Cat: ", said[-1])
        await press(demo.members[2], demo.table_message(demo.runner), "Leave")
        await script.play_round()
    assert "\n  Cat" in said[-1]


def test_another_language_plays_the_same_round(tmp_path, monkeypatch):
    monkeypatch.setattr(_demo_modes, "SETUP", with_japanese(tmp_path))
    english, japanese = (play(1, "--seed", 1, "--language", code) for code in ("en", "ja_JP"))
    assert "配る" in japanese
    translated = english.replace("Deal now", "配る").replace("Bet…", "ベット…").replace("wallet", "残高")
    assert japanese == translated


async def test_a_casino_where_nobody_can_play_is_reported_and_not_waited_on(db, monkeypatch):
    monkeypatch.setattr("bot.demo.script._MOST_STEPS_A_ROUND", 3)
    async with scripted_server(db, 1, NO_PICTURES) as demo:
        await demo.members[0].slash(demo.channel, "casino settings", starting_chips=0, daily=0, top_up=0)
        with pytest.raises(StalledError, match="no daily gift"):
            await ScriptedMembers(demo, random.Random(1), print).play_round()
