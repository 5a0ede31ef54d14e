"""kill -9 of `cutcard run` in the middle of play, with the channels held against the database after each."""

import asyncio
import json
import random
import re
import shutil
import tempfile
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from bot.casino.settings import ServerSettings
from bot.db.opening import open_database
from bot.fairness.receipt import Receipt
from bot.fairness.verify import Chains, verify
from bot.features import funds_of
from bot.features.audit import audit
from bot.live.transactions import read_open_tables
from bot.rules.chips import CHIP
from bot.rules.public import public_view
from bot.view.emoji import as_plain_text
from tests.loopback.model import until
from tests.loopback.players import (
    SECONDS_BETWEEN_TAPS,
    Crowd,
    is_table,
    own_lines,
    stage_of,
    store_settings,
    table_message,
)
from tests.loopback.process import BotProcess
from tests.loopback.rig import Rig
from tests.rules.second_game import Game

_SUITS = str.maketrans("♠♥♦♣", "SHDC", "\ufe0e")
_PATIENCE_SECONDS = 90
_ROUNDS = "rounds JOIN tables ON tables.key = table_key"
_KINDS = ("in_order", "together", "solo", "friendly")
_CROWD_SETTINGS = ServerSettings(rules={"turns": "crowd"})
_MOVES = ("Hit", "Stand", "Double", "Split", "Insure", "Decline")


class Report(NamedTuple):
    kills: int
    in_mid_round: int
    """Dealt rounds that a kill interrupted."""
    unshown: int
    """Clicks that were stored when the kill came, but not yet answered."""
    moves: int
    rounds: int
    in_mid_step: int
    """Kills that found moves of a crowd's open step stored."""


async def crash_repeatedly(kills, *, seed=0, tables=9, on_kill=lambda: None):
    chance = random.Random(seed)
    async with Rig(keep_history=True, latency=0.01) as rig, BotProcess(rig) as bot:
        crowd = Crowd(rig, tables=tables, seats=3, kinds=_KINDS, seed=seed, think_seconds=0.03)
        await crowd.set_rules(bot.data / "cutcard.db")
        sharers = _SharedHand(rig, chance)
        await store_settings(bot.data / "cutcard.db", {sharers.channel.server.id: _CROWD_SETTINGS})
        witness = _Witness(crowd, sharers)
        for number in range(1, kills + 2):  # the life after the last kill shows that play goes on
            bot.launch()
            await bot.identified(within=_PATIENCE_SECONDS)
            witness.moved.clear()
            async with crowd.playing(), sharers.playing():
                # Now and then the kill comes while tables are still resuming.
                if number > kills or chance.random() < 0.8:
                    await until(lambda: len(witness.moved) == tables, _PATIENCE_SECONDS)
                    await until(sharers.moves_confirmed, _PATIENCE_SECONDS)
                await asyncio.sleep(chance.uniform(0, 0.5))
                if number > kills:
                    assert await bot.stop() == 0
                bot.kill()
            await asyncio.sleep(rig.traffic.latency)
            await witness.check(bot.data, killed=number <= kills)
            assert not re.search(r"Traceback| ERROR ", bot.output)
            if number <= kills:
                on_kill()
        return Report(
            kills,
            witness.in_mid_round,
            witness.unshown,
            crowd.moves,
            len(witness.receipts),
            witness.in_mid_step,
        )


class _SharedHand:
    """The members at a table whose `turns` is crowd. They press any button that is lit."""

    def __init__(self, rig, chance):
        self.channel, self.moves = rig.add_channel(rig.add_server()), []
        self._rig, self._chance, self._clicks = rig, chance, []
        self._members = [rig.add_member(f"Sharer{number}") for number in range(8)]

    @asynccontextmanager
    async def playing(self):
        self.moves, self._clicks = [], []
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._play(member)) for member in self._members]
            yield
            for task in tasks:
                task.cancel()

    def moves_confirmed(self):
        """By member, how many moves their notes have shown as taken, in this life of the bot."""
        return Counter(
            click.member for click in self._clicks for note in click.replies if "✅ **" in note.text
        )

    async def _play(self, member):
        while True:
            await asyncio.sleep(self._chance.uniform(0, 1))
            if frame := table_message(self.channel):
                bet = [label for label in frame.labels if label.isdigit()][:1]
                if (
                    bet
                    and member is self._members[0]
                    and "Deal now" in frame.labels
                    and self._chance.random() < 0.7
                ):
                    bet = ["Deal now"]
                label = self._chance.choice(bet or [each for each in _MOVES if each in frame.labels])
                self._clicks.append(self._rig.click(member, frame, label))
                self.moves += [] if bet else self._clicks[-1:]
            else:
                self._rig.command(member, self.channel, "/blackjack")
            await asyncio.sleep(SECONDS_BETWEEN_TAPS)


class _Witness:
    """Remembers what the members saw, across all the bot's lives."""

    def __init__(self, crowd, sharers):
        self.moved, self.receipts = set(), {}
        self.in_mid_round = self.in_mid_step = self.unshown = 0
        self._sharers = sharers
        self._tables = crowd.tables
        self._solo = {table.channel for table in crowd.tables if table.kind == "solo"}
        self._played = set()
        """The solo tables' decisions that a stored click has answered."""
        self._clicks = []
        self._seen = defaultdict(Counter)
        self._hands = defaultdict(Counter)
        self._furthest = {}
        self._chains = Chains()
        self._nets = {}
        crowd.on_sent = self._clicks.append
        crowd.on_shown = self._note_move

    def _note_move(self, click, _frame):
        if _answer(click) == "update":
            self.moved.add(click.channel.id)

    async def check(self, data, *, killed):
        self._read_frames()
        # On a copy, so that the bot's next start has to recover from the kill by itself.
        with tempfile.TemporaryDirectory() as folder:
            for file in data.glob("cutcard.db*"):
                shutil.copy(file, folder)
            db = await open_database(Path(folder, "cutcard.db"), thorough=True)
            try:
                assert (await db.read(audit)).faults == []
                await db.read(self._check_receipts)
                playing = await db.read(self._check_cards)
                await db.read(self._check_wallets, playing)
                journal = await db.read(lambda db: db.fetch("SELECT interaction_id FROM journal"))
            finally:
                await db.close()
        stored = {row[0] for row in journal}
        for click in self._clicks:
            decision = tuple(click.name.split(":")[:6])
            if click.id in stored and click.channel in self._solo:
                self._played.add(decision)
            elif click.id not in stored and _answer(click) == "update":
                # An old button brings a solo table up to date, and plays nothing.
                assert decision in self._played, f"{click} was shown, but is not stored"
            self.unshown += killed and click.id in stored and not _answer(click)
        self._clicks.clear()
        kept = Counter(click.member for click in self._sharers.moves if click.id in stored)
        assert self._sharers.moves_confirmed() <= kept, "a crowd's move was confirmed, but is not stored"
        self.in_mid_round += len(playing) * killed
        self.in_mid_step += killed and any(deal.state.chosen for deal in playing.values())

    def _read_frames(self):
        for channel, members, _ in self._tables:
            for frame in channel.history:
                if not is_table(frame):
                    continue
                (number, stage), cards = stage_of(frame), _cards_in(frame.text)
                is_result = stage == "bets" and bool(cards)  # of the round before the one that takes bets
                number = int(number) - is_result
                for name in members:
                    own = _cards_in("\n".join(own_lines(frame, name)))
                    if is_result and not own:  # a crowded table's result may have no room for them
                        cards += self._hands[channel.id, number, name]
                    else:
                        self._hands[channel.id, number, name] = own
                assert number >= self._furthest.get(channel.id, 0), f"went back a round: {frame.text}"
                assert cards >= self._seen[channel.id, number], f"a card changed: {frame.text}"
                self._furthest[channel.id], self._seen[channel.id, number] = number, cards
            channel.history.clear()

    async def _check_receipts(self, db):
        stored = {
            (channel_id, number): receipt
            for channel_id, number, receipt in await db.fetch(
                f"SELECT channel_id, number, receipt FROM {_ROUNDS} ORDER BY id"
            )
        }
        assert self.receipts.items() <= stored.items(), "a finished round has changed"
        for key, text in stored.items():
            if key not in self.receipts:
                receipt = Receipt.from_json(text)
                verify(receipt)
                self._chains.add(receipt)
                self._nets[key] = _play_again(json.loads(text))
        assert self._chains.gaps() == []
        self.receipts = stored

    async def _check_cards(self, db):
        """Returns the tables that are in mid-round."""
        readable, _ = await read_open_tables(db, funds_of)
        playing = {(k.stored.channel_id, k.table.round): k.table.deal for k in readable if k.table.deal}
        for key, seen in self._seen.items():
            if key in playing:
                dealt = public_view(playing[key].state).seen
            else:
                dealt = json.loads(self.receipts[key])["cards"].split() if key in self.receipts else ()
            assert seen <= Counter(dealt), f"{key} showed {seen}, but the database has {dealt}"
        self._seen = defaultdict(
            Counter, {k: v for k, v in self._seen.items() if k[1] == self._furthest[k[0]]}
        )
        return playing

    async def _check_wallets(self, db, playing):
        """Each round is paid once, and as a second implementation of the rules would pay it."""
        due = Counter()
        for account, seat, channel_id, number in await db.fetch(
            f"SELECT account_id, seat, channel_id, number FROM {_ROUNDS} JOIN results ON rounds.id = round_id"
        ):
            due[account] += self._nets[channel_id, number][seat]
        for deal in playing.values():
            due.update({account: deal.state.net(seat) for seat, account in enumerate(deal.players, 1)})
        for account, stack in await db.fetch("SELECT account_id, balance + staked FROM friendly_stacks"):
            assert stack == 1000 * CHIP + due.pop(account, 0), f"account {account} has the wrong stack"
        gifts = "SELECT account_id, amount FROM transfers WHERE reason IN ('daily', 'top-up', 'quest')"
        for account, amount in await db.fetch(gifts):
            due[account] += amount
        for account, wealth in await db.fetch("SELECT id, wealth FROM accounts"):
            assert wealth == ServerSettings().starting_balance + due[account], (
                f"account {account} has the wrong chips"
            )


def _cards_in(text):
    hands = [code for code in as_plain_text(text).split("`")[1::2] if not code.startswith("/")]
    faces = " ".join(hands).translate(_SUITS).replace("10", "T")
    return Counter(card for card in faces.split() if card != "??")


def _answer(click):
    answer = click.answered.done() and click.answered.result()
    return answer and answer.kind


def _play_again(receipt):
    game = Game(
        receipt["rules"], [bet * CHIP for bet in receipt["bets"]], iter(receipt["cards"].split()).__next__
    )
    assert all(game.move(move) for move in receipt["moves"])
    return game.net
