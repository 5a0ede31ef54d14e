"""What each release stored must open, whole, in every later one. Never make these files again."""

import json
import shutil
from pathlib import Path

import pytest

from bot.accounts import Member
from bot.casino import accounts, servers, standings
from bot.casino.settings import ServerSettings
from bot.db.opening import open_database
from bot.fairness.draw import drawer
from bot.fairness.receipt import Receipt
from bot.fairness.verify import Chains
from bot.features import funds_of
from bot.features.audit import audit
from bot.features.seasons import boards
from bot.live import rounds, totals, transactions
from bot.live.transactions import read_open_tables
from bot.rules.commands import Action
from bot.rules.options import Options
from bot.runtime.shards import EVERY_SERVER
from bot.table import commands, snapshot
from cogs.tables.buttons import read_table_id

FIRST = Path(__file__).parent / "1"
SERVER, CHANNEL = 900000000000000001, 1456074443980800018
ANN, BOB = (
    Member(SERVER, 1456074443980800019, "Ann", "Ann"),
    Member(SERVER, 1456074443980800020, "Bob", "Bob"),
)
HIT_BUTTON = "cc:table:cd072cd89f62:2:turns:6:hit"


@pytest.fixture
async def db(tmp_path):
    opened = await open_database(
        Path(shutil.copy(FIRST / "cutcard.db", tmp_path)), create=True, thorough=True
    )
    yield opened
    await opened.close()


async def test_the_first_releases_database_is_whole(db):
    assert str(await db.read(audit)) == "The audit is clean: 3 accounts, 10 transfers, 1 open table."
    house = ServerSettings.from_stored((await db.read(servers.load_all, EVERY_SERVER))[SERVER])
    assert (house.daily, house.season, house.options(CHANNEL)) == (250, 2, Options(decks=2, min_bet=25))
    ann = await db.read(accounts.find, SERVER, ANN.id)
    assert (ann.balance, ann.staked) == (78_750, 10_000)
    record = await db.read(totals.all_time, ann.id)
    assert (record.tally.net, record.grades.mistakes) == (-10_000, 1)
    by, board = await db.read(boards.finished, SERVER, 1)
    assert (by, [place.name for place in await db.read(standings.page, board, SERVER, 10)]) == (
        "chips",
        ["Ann"],
    )


async def test_its_open_round_is_finished_by_its_own_button_with_the_same_cards(db):
    ((kept,), _) = await db.read(read_open_tables, funds_of)
    decision_id, verb, _ = read_table_id(HIT_BUTTON.removeprefix("cc:table:"))
    kept, _ = await db.write(
        transactions.apply,
        kept,
        commands.Play(ANN, 1, decision_id, Action(verb)),
        ServerSettings(),
        bytes(32),
        0,
        drawer,
    )
    stand = commands.Play(BOB, 2, kept.table.decision_id, Action.STAND)
    kept, change = await db.write(transactions.apply, kept, stand, ServerSettings(), bytes(32), 0, drawer)

    assert " ".join(change.receipt.script.cards) == "TH 2C 4H 8S KH TC 5D 9S"
    assert change.receipt.commitment.startswith("7ab1fccf62658b52")  # as the table showed it
    assert change.finished.hinted == (0,)
    assert [(await db.read(accounts.find, SERVER, who.id)).balance for who in (ANN, BOB)] == [78_750, 101_250]
    assert (await db.read(audit)).faults == []
    chains = Chains()
    for stored in (await db.read(rounds.after, 0, 10)).values():
        chains.add(Receipt.from_json(stored.receipt))
    assert chains.followed() == 1


def test_its_receipt_verifies_and_is_written_back_unchanged():
    written = (FIRST / "receipt.json").read_text().strip()
    receipt = Receipt.from_json(written)
    assert Chains().add(receipt)
    assert receipt.to_json() == written


async def test_its_snapshot_is_upgraded_whole_and_written_in_the_new_format(db):
    ((written,),) = await db.read(lambda connection: connection.fetch("SELECT snapshot FROM tables"))
    old, table = json.loads(written), snapshot.decode(written)
    assert old["format"] == 1
    assert table.last_bets == tuple((seat[0], seat[4]) for seat in old["seats"])
    assert [(s.missed, s.net, s.leaving) for s in table.seats] == [tuple(s[5:]) for s in old["seats"]]
    assert (table.options.turns, table.closing, table.barred) == ("in_order", None, ())
    assert not any(seat.away for seat in table.seats)
    again = snapshot.encode(table)
    assert json.loads(again)["format"] == 2
    assert snapshot.decode(again) == table
