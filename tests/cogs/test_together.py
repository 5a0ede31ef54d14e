"""Every seat plays at once. Cards go Ann, Bob, Cat, up-card, Ann, Bob, Cat, hole card, then draws."""

import pytest

from bot.fairness.verify import Chains
from tests import simulator
from tests.room import told, words

THREE_LOW_HANDS = "2S 2H 2D TH 3S 3H 3D 8C 4S 5H 6D 7C"


@pytest.fixture
async def room(room):
    await room.configure(rules={"turns": "together"})
    return room


async def deal_three(room, cards=THREE_LOW_HANDS):
    await room.deal(cards, room.ann, room.bob, room.cat)


def pings(room):
    return [each for each in room.channel.history() if each.content.startswith("⏰")]


async def test_clicks_on_one_frame_each_play_their_own_hand_in_the_order_they_came(room):
    await deal_three(room)
    assert room.text().count("👉") == 3
    click = room.glance()
    clicks = [click(who, "Hit") for who in (room.cat, room.ann, room.bob)]
    await room.env.settle()
    assert not any(each.ephemeral or each.followups for each in clicks)
    for hand in ("**Cat** `2♦ 3♦ 4♠`", "**Ann** `2♠ 3♠ 5♥`", "**Bob** `2♥ 3♥ 6♦`"):
        assert f"👉 {hand}" in room.text()


async def test_clicks_that_meet_a_table_on_its_way_down_are_all_played(room):
    await deal_three(room)
    click = room.glance()
    for _ in range(4):
        await room.admin.send(room.channel, "chatter")
    simulator.post_as_bot(room.env, room.channel, ephemeral=False)
    clicks = [click(who, "Hit") for who in (room.ann, room.bob, room.cat)]
    await room.env.settle()
    assert not any(each.ephemeral or each.followups for each in clicks)
    assert room.tables() == [room.channel.last_message]
    for hand in ("`2♠ 3♠ 4♠`", "`2♥ 3♥ 5♥`", "`2♦ 3♦ 6♦`"):
        assert hand in room.text()


async def test_only_ones_own_move_makes_a_button_old_even_after_a_restart(room):
    await deal_three(room)
    first, box = room.glance(), await room.click(room.cat, "Double for less…")
    await room.click(room.ann, "Hit")
    await room.restart()
    again, stand = first(room.ann, "Hit"), first(room.bob, "Stand")
    await room.env.settle()
    assert "That button is old" in told(again)
    assert not stand.ephemeral
    assert "Your hand is finished" in told(await room.click(room.bob, "Hit"))
    assert "no cards in this round" in told(await room.click(room.admin, "Hit"))
    assert [f"👉 **{name}**" in room.text() for name in ("Ann", "Bob", "Cat")] == [True, False, True]

    await room.cat.submit_modal(box, {"amount": "half"})
    assert "**Cat** `2♦ 3♦ 5♥` 10 · 🪙\xa0150" in room.text()
    assert "👉 **Ann**" in room.text()
    await room.click(room.ann, "Stand")
    assert [await room.wallet(who) for who in (room.ann, room.bob, room.cat)] == [900, 900, 850]

    room.stack(THREE_LOW_HANDS)
    for who in (room.ann, room.bob, room.cat):
        await room.click(who, "Rebet")
    last_rounds = first(room.bob, "Hit")
    await room.env.settle()
    assert "That button is old" in told(last_rounds)


async def test_one_clock_which_a_move_tops_up_to_ten_seconds(room):
    await deal_three(room)
    await room.wait(12)
    await room.click(room.ann, "Hit")
    assert room.seconds_left() == 18
    await room.wait(15)
    await room.click(room.bob, "Stand")
    assert room.seconds_left() == 10
    await room.wait(9)
    await room.click(room.cat, "Hint")  # neither of these is a move
    await room.click(room.admin, "Join")
    assert room.seconds_left() == 1
    await room.wait(1.1)
    assert "Round 2 ·" in room.text()
    assert room.text().count("⏰") == 2


async def test_hints_and_grades_are_of_ones_own_hand(room):
    await deal_three(room, "TS 6H 2D TH TD 5H 3D 8C 9S")
    assert "You have `6♥ 5♥` 11" in await room.details(room.bob)
    await room.click(room.cat, "Stand")
    await room.click(room.ann, "Stand")
    await room.click(room.bob, "Stand")
    ann, bob, cat = [told(await room.click(who, "Leave")) for who in (room.ann, room.bob, room.cat)]
    assert "best move in 1 of 1 decision" in ann
    assert "best move in" not in bob
    assert "Costliest mistake: **Stand** with `2♦ 3♦` 5" in cat


async def test_real_deals_in_any_order_give_receipts_that_verify(room):
    await room.slash(room.ann, "blackjack")
    for number in range(4):
        players = [room.ann, room.bob, room.cat]
        for who in players:
            await room.click(who, "10")
        if number == 0:
            await room.click(room.ann, "Deal now")
        for label in ("Decline", "Hit", "Stand"):
            if label in room.enabled():
                click = room.glance()
                for who in reversed(players):
                    click(who, label)
                await room.env.settle()
    chains, receipts = Chains(), await room.receipts()
    assert all(map(chains.add, receipts))
    assert chains.followed() == 3
    assert {receipt.rules["turns"] for receipt in receipts} == {"together"}
    assert "checks out" in told(await room.slash(room.cat, "verify"))


async def test_those_who_have_used_half_their_time_are_pinged_once_and_it_is_cleared(room):
    await room.configure(mention_turns=True)
    await deal_three(room)
    await room.click(room.bob, "Stand")
    await room.wait(14)
    assert pings(room) == []
    await room.wait(1.1)
    (ping,) = pings(room)
    assert {each.id for each in ping.mentions} == {room.ann.id, room.cat.id}
    for _ in range(2):
        await room.click(room.ann, "Hit")
        await room.wait(8)
    assert pings(room) == [ping]
    await room.wait(10)
    assert pings(room) == []


@pytest.mark.parametrize("ending", ["move", "close"])
async def test_in_order_only_the_player_whose_turn_it_is_is_pinged(room, ending):
    await room.configure(mention_turns=True, rules={})
    await deal_three(room)
    await room.wait(16)
    assert [words(each) for each in pings(room)] == [
        f"⏰ <@{room.ann.id}>, the table is waiting for your move."
    ]
    await (room.click(room.ann, "Stand") if ending == "move" else room.close_table())
    await room.wait(14)
    assert pings(room) == []


async def test_a_ping_that_discord_refuses_holds_nothing_up(room):
    await room.configure(mention_turns=True)
    await deal_three(room)
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await room.wait(16)
    await room.wait(15)
    assert "Round 2 ·" in room.text()


async def test_nobody_is_pinged_unless_the_server_asks(room):
    await deal_three(room)
    await room.wait(29)
    assert pings(room) == []


async def test_a_deleted_table_message_restarts_the_reminder_with_the_clock(room):
    await room.configure(mention_turns=True)
    await deal_three(room)
    for seconds, pinged in ((10, 0), (14, 0), (16, 1)):
        await room.wait(seconds)
        assert len(pings(room)) == pinged
        simulator.delete_message(room.env, room.table())
        await room.env.settle()
        assert room.seconds_left() >= 29
        assert pings(room) == []
