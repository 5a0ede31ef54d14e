"""A start with no shell: from a panel, with the casino missing, or with a backup waiting to be restored."""

import json
import os
import shutil
import signal
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import typer

from bot.cli._new_casino import CUTCARD_COMMANDS, refuse_if_lost
from bot.cli.restore import restore_waiting
from bot.db import files, schema
from bot.db.opening import open_postgres
from bot.settings import SettingsError, load_settings
from tests.lived_in import alter, contents, cutcard, make, names
from tests.loopback.model import until
from tests.loopback.process import BotProcess
from tests.loopback.rig import Rig

ROOT = Path(__file__).parents[2]
STAKED = "SELECT * FROM accounts WHERE staked > 0"
NOT_ASKED = {"CUTCARD_NEW_CASINO": ""}


@pytest.fixture
async def rig(monkeypatch):
    async with Rig() as rig:
        monkeypatch.setattr("discord.http.Route.BASE", rig.api_url)
        yield rig


def today():
    return datetime.now(UTC).date()


def register(rig, commands):
    rig.commands.extend({"name": name} for name in commands)


def query(database, sql):
    return files.read(database, lambda db: db.fetch(sql))


async def test_main_runs_on_the_files_beside_it_and_a_copy_elsewhere_makes_no_empty_casino(rig, tmp_path):
    def unzipped(folder):
        folder.mkdir()
        shutil.copy(ROOT / "main.py", folder)
        (folder / ".env").write_text(f"DISCORD_TOKEN={token}")
        # Like a panel, this gives the bot a process group of its own.
        grouped = "import os, sys; os.setsid(); os.execv(sys.executable, [sys.executable, sys.argv[1]])"
        bot = BotProcess(rig, command=(sys.executable, "-c", grouped, folder / "main.py"))
        bot.env = dict(NOT_ASKED)
        return bot

    token, old, new = rig.new_token(), tmp_path / "old", tmp_path / "new"
    channel, ann = rig.add_channel(rig.add_server()), rig.add_member("Ann")
    async with unzipped(old) as bot:
        bot.launch()
        await until(lambda: rig.gateway.sessions, 60)
        rig.command(ann, channel, "/blackjack", bet="10")
        await channel.frame_where(lambda frame: "**Dealer**" in frame.text, 60)
        os.killpg(bot.pid, signal.SIGINT)  # a panel's Stop
        assert (await bot.exited(), "Traceback" in bot.output) == (0, False)
        assert "Running. Type /blackjack" in bot.output  # hosting.md gives it to panels as the started line
        assert names(old / "data") == ["cutcard.db", "cutcard.lock"]

    async with unzipped(new) as bot:
        bot.launch()
        assert (await bot.exited(), names(new)) == (2, [".env", "main.py"])
        for words in (f"no casino in {new / 'data/cutcard.db'}", "CUTCARD_DATA", "CUTCARD_NEW_CASINO=20"):
            assert words in bot.output


async def test_main_asks_for_no_token_even_at_a_panels_terminal(rig, tmp_path):
    shutil.copy(ROOT / "main.py", tmp_path)
    at_a_terminal = "import os, runpy, sys; os.dup2(os.openpty()[1], 0); "
    at_a_terminal += "runpy.run_path(sys.argv.pop(), run_name='__main__')"
    async with BotProcess(rig, command=(sys.executable, "-c", at_a_terminal, tmp_path / "main.py")) as bot:
        bot.env = {}
        bot.launch()
        assert (await bot.exited(), names(tmp_path)) == (2, ["main.py"])
        assert f"DISCORD_TOKEN=your-token in {tmp_path / '.env'}" in bot.output


@pytest.mark.parametrize("release", ["1", "2"])
def test_each_release_had_the_commands_that_it_is_known_by(release):
    surface = json.loads((ROOT / "tests/released" / release / "surface.json").read_text("utf-8"))
    assert {f"/{name}" for name in CUTCARD_COMMANDS} <= surface.keys()


async def test_a_new_casino_is_made_only_on_the_day_that_it_is_asked_for(rig, tmp_path):
    register(rig, CUTCARD_COMMANDS)
    database = tmp_path / "cutcard.db"
    database.touch()  # an empty file is no casino either
    for day in (None, today() - timedelta(1), today() + timedelta(2)):
        with pytest.raises(typer.Exit):
            await refuse_if_lost(database, rig.new_token(), day)
    await refuse_if_lost(database, rig.new_token(), today())


def test_a_request_that_is_no_date_is_refused(monkeypatch):
    monkeypatch.setenv("CUTCARD_NEW_CASINO", "true")
    with pytest.raises(SettingsError, match="CUTCARD_NEW_CASINO: It should be today's date"):
        load_settings()


async def test_another_bots_application_is_not_refused(rig, tmp_path):
    register(rig, ["blackjack", "casino", "balance", "daily", "help", "privacy"])
    await refuse_if_lost(tmp_path / "cutcard.db", rig.new_token(), None)
    assert rig.traffic.count("commands.get") == 1


async def test_an_empty_postgres_is_refused_and_stays_empty(rig, postgres_url):
    register(rig, CUTCARD_COMMANDS)
    with pytest.raises(typer.Exit):
        await refuse_if_lost(postgres_url, rig.new_token(), None)
    async with await open_postgres(postgres_url) as db:
        assert not await db.read(schema.table_names)
    await refuse_if_lost(await make(postgres_url), rig.new_token(), None)


async def test_nothing_is_made_while_discord_cannot_be_asked(rig):
    rig.fail("commands.get", 403)
    async with BotProcess(rig, env=NOT_ASKED) as bot:
        bot.launch()
        assert (await bot.exited(), bot.data.exists(), "Traceback" in bot.output) == (1, False, False)


async def test_a_waiting_backup_is_restored_at_one_start_only(rig, tmp_path):
    played = await make(tmp_path / "played" / "cutcard.db")
    async with BotProcess(rig, env=NOT_ASKED) as bot:
        database = await make(bot.data / "cutcard.db")
        alter(played, "UPDATE accounts SET name = 'From the backup'")
        (bot.data / "restore").mkdir()
        await cutcard("backup", bot.data / "restore" / "any name.db", "--data", played.parent)
        await bot.start()
        assert (await bot.stop(), "the round is void" in bot.output) == (0, True)
        assert query(database, "SELECT DISTINCT name FROM accounts") == [("From the backup",)]
        assert query(database, STAKED) == []
        kinds = [name.split("-2")[0] for name in names(bot.data / "backups")]
        assert (kinds, names(bot.data / "restore")) == (["before-restore", "restored"], [])

        before = contents(bot.data / "backups")
        restore_waiting(bot.data, database)
        assert contents(bot.data / "backups") == before
        files.expire_safety_copies(database, before=2**40)
        assert names(bot.data / "backups") == []


@pytest.mark.parametrize(
    ("uploads", "cause"),
    [(["a.db", "b.db"], "It has a.db, b.db"), (["a.zip", ".DS_Store"], "Unpack it first")],
)
async def test_a_wrong_upload_stops_the_start_and_changes_nothing(rig, monkeypatch, tmp_path, uploads, cause):
    monkeypatch.setenv("DISCORD_TOKEN", rig.new_token())
    monkeypatch.setenv("CUTCARD_API_URL", rig.api_url)
    monkeypatch.setenv("CUTCARD_GATEWAY_URL", rig.gateway.url)
    database = await make(tmp_path / "data" / "cutcard.db")
    folder = database.with_name("restore")
    folder.mkdir()
    for name in uploads:
        (folder / name).write_bytes(b"PK\x03\x04")
    result = await cutcard("run")
    assert (result.exit_code, cause in result.output, names(folder)) == (2, True, sorted(uploads))
    assert query(database, STAKED)
