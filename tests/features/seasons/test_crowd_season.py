"""A season's end while a crowd has a round in play."""

import pytest

from tests import simulator
from tests.cogs.test_crowd_table import click, deal
from tests.features.seasons.test_seasons import announcements, played, race
from tests.room import told, words


@pytest.fixture
def simcord_bot(simcord_bot, monkeypatch):
    simulator.keep_all_timers_virtual(monkeypatch)
    return simcord_bot


async def test_a_season_waits_for_a_crowds_round_and_counts_each_players_own_result(room):
    crowd = room.ann, room.bob, room.cat
    await room.configure(rules={"turns": "crowd"})
    await deal(room, *crowd, cards="6S 7H 5D TC TD")  # 11 against 17, and a ten for whoever draws
    for who in crowd:
        await played(room, who.id, 0, rounds=19)
    await click(room, "Double", room.ann)
    asked = await room.slash(room.admin, "casino season")
    assert "as soon as the rounds in play do" in words((await room.confirm(room.admin, asked)).response)
    await room.restart()
    other = room.guild.create_text_channel("other")
    assert "season is ending" in told(await room.slash(room.admin, "blackjack", where=other, bet="10"))
    await click(room, "Hit", room.bob)
    assert not announcements(room)
    assert [await room.wallet(who) for who in crowd] == [800, 900, 900]

    await room.wait(45)  # Cat runs out of time, and stands

    (shown,) = announcements(room)
    assert shown.splitlines()[1:4] == [
        "🥇 **Ann** · Bets won: **+2**",
        "🥈 **Bob** · Bets won: **+1**",
        "🥉 **Cat** · Bets won: **\N{MINUS SIGN}1**",
    ]
    assert [await room.wallet(who) for who in crowd] == [1000] * 3
    assert "Nobody is here yet" in await race(room)
    await click(room, "Rebet", room.bob)
    assert await room.wallet(room.bob) == 900
    assert not await room.faults()
