"""A real casino on a real database, whose frames go nowhere."""

import itertools
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

from bot.casino.casino import Casino, Setup
from bot.casino.clock import Clock
from bot.casino.house import House
from bot.casino.table import orders
from bot.rules.commands import Action
from bot.rules.state import Phase
from bot.storage import servers
from bot.storage.accounts import Member
from bot.storage.opening import open_database

_interaction_ids = itertools.count(time.time_ns())


class _Nowhere:
    crowded = takes_pictures = False

    def screen(self, _channel_id):
        return self

    async def post(self, *_):
        return 1

    async def edit(self, *_):
        pass


@asynccontextmanager
async def unwatched_casino(location=None):
    """In a temporary folder, unless given a SQLite file or a PostgreSQL URL."""
    with tempfile.TemporaryDirectory() as folder:
        db = await open_database(location or Path(folder, "cutcard.db"), create=True)
        casino = Casino(db, Clock(), Setup(beat_seconds=0, grade_after_seconds=10**6))
        await casino.start(_Nowhere())
        try:
            yield casino
        finally:
            await casino.close()
            await db.close()


async def open_table(casino, server_id, channel_id):
    house = House(starting_chips=10**6).to_stored()

    async def be_generous(db):
        await servers.ensure(db, server_id)
        await servers.save(db, server_id, house)

    await casino.houses.write(server_id, be_generous)
    return (await casino.floor.open(server_id, channel_id, None))[0]


def players_at(loop, count):
    ids = [300_000_000_000_000_000 + loop.channel_id % 10**9 * 10 + seat for seat in range(count)]
    return [Member(loop.server_id, each, f"Player{each % 10**6}", f"player{each % 10**6}") for each in ids]


def next_move(loop, players):
    """Everyone bets 10, declines offers and hits below 17."""
    table, by_id = loop.table, {player.id: player for player in players}

    def of(account):
        return by_id[loop.kept.accounts[account].member_id], next(_interaction_ids), table.ticket

    if table.deal is None:
        if len(table.bettors) == len(players):
            return orders.DealNow(*of(table.bettors[0].account))
        return orders.Bet(players[len(table.bettors)], next(_interaction_ids), table.ticket, "10")
    state = table.deal.state
    if state.phase is Phase.OFFERS:
        return orders.Play(*of(table.deal.players[state.asked[0] - 1]), Action.DECLINE)
    hand = state.hands[state.turn]
    return orders.Play(
        *of(table.deal.players[hand.seat - 1]), Action.HIT if hand.total.points < 17 else Action.STAND
    )
