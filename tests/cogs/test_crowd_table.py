"""A crowd's message and its players' notes. Cards go everybody, up-card, everybody, hole card, then draws."""

from itertools import pairwise

import pytest

from bot.cli._restoring import _void_rounds
from bot.rules import options
from tests import simulator
from tests.features.tournaments.tournament import Event
from tests.pages import read_all
from tests.room import answer, buttons, told, words

EIGHTS = "8S 6H 8D TC 3S TD 9C 2H"


@pytest.fixture
def simcord_bot(simcord_bot, monkeypatch):
    simulator.keep_all_timers_virtual(monkeypatch)
    return simcord_bot


@pytest.fixture
async def room(room):
    await room.configure(rules={"turns": "crowd", "side_bets": True})
    return room


async def click(room, label, *players):
    for who in players:
        await room.click(who, label)
    await room.wait(3)


async def deal(room, *players, cards=EIGHTS):
    room.stack(cards)
    await room.slash(players[0], "blackjack")
    await click(room, "100", *players)
    await click(room, "Deal now", players[0])


def note(room, who):
    (only,) = room.private(who)
    assert words(only).count("\n") == 1
    return words(only).replace("\xa0", " ")


def text(room):
    return room.text().replace("\xa0", " ")


async def test_a_round_in_which_each_plays_the_hand_their_own_way(room):
    ann, bob, cat = room.ann, room.bob, room.cat
    await deal(room, ann, bob, cat)
    assert "**Everyone** `8♠ 8♦` 16 · 👥 3" in text(room)
    assert note(room, bob) == "`8♠ 8♦` 16 · bet 100\n👉 **Your move** · 💰 900"

    before, enabled = text(room), room.enabled()
    await click(room, "Split", ann)
    await click(room, "Hit", bob)
    assert (text(room), room.enabled()) == (before.replace("move: **3**", "move: **1**"), enabled)
    assert note(room, ann) == "`8♠ 8♦` 16 · bet 200\n✅ **Split** · 💰 800"

    await click(room, "Stand", cat)
    assert "👉 `8♠ 3♠` 11 / 8 · 👥 1\n👉 `8♠ 8♦ 3♠` 19 · 👥 1\n└ `8♠ 8♦` 16 · 👥 1" in text(room)
    assert note(room, cat) == "`8♠ 8♦` 16 · bet 100\nWait for the others · 💰 900"
    assert "**Double**" in told(await room.click(ann, "Hint"))
    assert "**Stand**" in told(await room.click(bob, "Hint"))

    await click(room, "Double", ann)
    await click(room, "Stand", bob)
    assert not (await room.click(ann, "Stand")).ephemeral  # the last move, too, is told in the same note
    await room.wait(3)
    for line in (
        "└ 21 ×2 🏆 / 17 ❌ · 👥 1",
        "**First move:** Split 1 · Hit 1 · Stand 1",
        "Best was **Split**. Found by: **1**",
        "🥇 **Ann** +100\n🥈 **Bob** +100\n",
        "against the house: **+100**",
    ):
        assert line in text(room)
    assert note(room, bob).startswith("`8♠ 8♦ 3♠` 19 🏆 · bet 100\nwon **100** · 💰 1,100")
    assert note(room, cat).startswith("`8♠ 8♦` 16 ❌ · bet 100\nlost **100** · 💰 900")

    await click(room, "Rebet", bob)
    assert note(room, bob) == "✅ Your bet of **100** is placed.\n💰 1,000"
    assert not simulator.unanswered(room.env)
    assert not await room.faults()


async def test_the_message_is_edited_once_a_second_at_most(room, monkeypatch):
    players = [room.member(f"Player {number}") for number in range(8)]
    await room.slash(room.ann, "blackjack")
    room.stack("TS 9D TH 8C")
    edited_at = []
    simulator.watch_requests(
        monkeypatch,
        lambda method, _, body: method == "PATCH" and body.get("embeds") and edited_at.append(room.env.now()),
    )
    for label, clickers in (("100", players), ("Deal now", players[:1]), ("Stand", players)):
        for who in [*clickers, *[None] * 12]:
            if who:
                await room.click(who, label)
            await room.wait(0.25)
    assert "against the house" in room.text()
    assert min(later - earlier for earlier, later in pairwise(edited_at)).total_seconds() >= 1


async def test_no_click_but_a_steps_last_makes_a_view_of_the_crowd(room, monkeypatch):
    await deal(room, room.ann, room.bob, room.cat)
    with monkeypatch.context() as patch:
        patch.setattr("bot.live.runner.table_view", None)
        await room.click(room.ann, "Hit")
        assert "✅ **Hit**" in note(room, room.ann)
        assert "✅ **Hit**" in told(await room.click(room.ann, "More…"))
        assert "**Split**" in told(await room.click(room.bob, "Hint"))


async def test_a_note_follows_a_slash_bet_a_double_for_less_and_a_restart(room):
    await room.slash(room.ann, "blackjack")
    room.stack(EIGHTS)
    await room.slash(room.bob, "blackjack", bet="50")
    assert "bet of **50** is placed" in note(room, room.bob)
    await click(room, "100", room.ann)
    await click(room, "Deal now", room.bob)
    await room.type_in(room.ann, "Double for less…", "30")
    await room.wait(3)
    assert note(room, room.ann) == "`8♠ 8♦` 16 · bet 130\n✅ **Double** · 💰 870"
    await room.restart()
    assert "`8♠ 8♦ 3♠` 19" in told(await room.click(room.bob, "Hit"))


async def test_a_note_goes_with_its_bet(room):
    await room.slash(room.ann, "blackjack")
    await click(room, "100", room.ann, room.bob)
    await room.leave(room.ann)
    await room.slash(room.admin, "moderate close")
    await room.wait(3)
    assert "table closed" in room.text()
    assert [words(each)[:18] for each in room.private(room.ann)] == ["You left the table"]
    assert not room.private(room.bob)


async def test_whoever_finds_the_crowd_full_is_offered_a_solo_table(room, monkeypatch):
    monkeypatch.setattr(options, "MOST_IN_CROWD", 2)
    await room.slash(room.ann, "blackjack")
    await click(room, "100", room.ann, room.bob)
    solo = answer(await room.cat.click(answer(await room.click(room.cat, "100")), label="Play solo"))
    assert solo.ephemeral
    assert "Bet…" in buttons(solo)


async def test_the_rules_and_the_help_tell_of_the_crowd(room):
    assert "500 seats" in told(await room.slash(room.ann, "rules"))
    pages = await room.slash(room.ann, "help")
    assert "the same cards" in told(await room.ann.select(answer(pages), ["table"]))


@pytest.mark.parametrize("bet", [{}, {"bet": "100"}])
async def test_at_a_solo_table_the_rules_and_the_help_tell_of_no_crowd(room, bet):
    await room.slash(room.bob, "blackjack")
    room.stack(EIGHTS)
    await room.slash(room.ann, "blackjack", table="solo", **bet)
    rules = await read_all(room, room.ann, "rules")
    assert "everyone plays at the same time" in rules
    assert "Crowd" not in rules
    pages = await room.slash(room.ann, "help")
    assert "the same cards" not in told(await room.ann.select(answer(pages), ["table"]))
    assert "Crowd" in await read_all(room, room.bob, "rules")


async def test_a_seat_in_the_crowd_comes_before_a_solo_table_with_no_bet(room):
    await room.slash(room.ann, "blackjack", table="solo")
    await room.slash(room.ann, "blackjack", bet="100")
    assert "Crowd" in await read_all(room, room.ann, "rules")


async def test_a_note_goes_with_a_bet_that_a_kick_or_a_break_returns(room):
    await room.slash(room.ann, "blackjack")
    await click(room, "100", room.ann, room.bob, room.cat)
    await room.slash(room.admin, "moderate kick", member=room.bob)
    await room.slash(room.cat, "break", duration="1h")
    await room.wait(5)
    placed = [
        any("is placed" in words(m) for m in room.private(who)) for who in (room.ann, room.bob, room.cat)
    ]
    assert placed == [True, False, False]


async def test_a_restored_backup_returns_the_stakes_of_an_open_step(room):
    await deal(room, room.ann, room.bob, room.cat)
    await click(room, "Split", room.ann)
    assert await room.db.write(_void_rounds, room.services.clock.seconds()) == (1, [])
    await room.restart()
    assert [await room.wallet(who) for who in (room.ann, room.bob, room.cat)] == [1000] * 3
    assert not await room.db.read(lambda db: db.fetch("SELECT 1 FROM crowd_clicks"))
    assert "Round 1" in told(await room.slash(room.bob, "verify", round=1))
    assert not await room.faults()


async def test_a_ban_a_kick_and_a_break_in_mid_step_leave_the_round_whole(room):
    ann, bob, cat = room.ann, room.bob, room.cat
    await deal(room, ann, bob, cat, cards="TS 6H 9D TC TD")
    await click(room, "Stand", ann)
    await room.slash(room.admin, "moderate ban", member=ann)
    await room.slash(cat, "break", duration="1h")
    await room.slash(room.admin, "moderate kick", member=bob)
    await room.restart()
    await click(room, "Stand", cat)
    assert [await room.wallet(who) for who in (ann, bob, cat)] == [1100] * 3
    assert not await room.faults()


async def test_a_charlie_with_no_hole_card_is_marked_and_paid(room):
    await room.configure(rules={"turns": "crowd", "hole_card": False, "charlie": 5})
    await deal(room, room.ann, room.bob, cards="2S TH 3D 2C 2D 4H TD")
    await click(room, "Stand", room.bob)
    for _ in range(3):
        await click(room, "Hit", room.ann)
    await room.wait(10)
    assert "13 ⭐ · 👥 1" in text(room)
    assert [await room.wallet(who) for who in (room.ann, room.bob)] == [1100, 900]
    assert "Hit → Hit → Hit" in told(await room.slash(room.ann, "history"))


async def test_a_crowds_tournament_has_more_than_seven_entrants_with_the_same_cards(room):
    await room.configure(rules={})
    players = [room.member(f"Player {number}") for number in range(12)]
    event = await Event.create(room, room.admin, "crowd", *players, rounds=2, buy_in="10")
    assert "Entrants: 12 of 500" in await event.text()
    room.stack("TS 9D TH 8C", "TS TD 9H 9C")
    await event.press(room.admin, "Start")
    for who in players[:-1]:  # the last is absent
        await event.act(who, "500" if who is players[3] else "100")
    assert "bet of **100** is placed" in words(room.private(players[0])[-1])
    await room.wait(13)
    for label in ("Stand", "Rebet", "Stand"):
        for _ in range(70):
            if label not in event.enabled:
                await room.wait(1)
        for who in players[:-1]:
            await event.act(who, label)
    await room.wait(40)
    assert "🥇 **Player 3** · 1,500 · wins **55 chips**" in words(event.result)
    assert "12 players in the crowd" in told(await room.slash(room.ann, "verify", round=1))  # a spectator
    assert not await room.faults()


@pytest.mark.parametrize(
    ("label", "wallets"), [("After this round", [1200, 1100, 900]), ("Close now", [1200, 900, 900])]
)
async def test_closing_a_crowds_table_settles_each_players_own_hand(room, label, wallets):
    players = ann, bob, cat = room.ann, room.bob, room.cat
    await deal(room, *players, cards="6S TH 4D 9C TC")  # 10 against 19
    await click(room, "Double", ann)
    await click(room, "Stand", cat)  # the step still waits for Bob

    asked = await room.slash(room.admin, "moderate close")
    assert "Round 1 is still being played" in told(asked)
    await room.confirm(room.admin, asked, label)
    for move in ("Hit", "Stand") if label == "After this round" else ():
        await click(room, move, bob)
    await room.wait(3)

    assert room.services.tables.at(room.channel.id) is None
    assert [await room.wallet(who) for who in players] == wallets
    assert "The server's staff closed the table" in room.text()
