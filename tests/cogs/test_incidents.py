"""Faults that players of other bots reported. Cards go player, up-card, player, hole card, then draws."""

import json
import re
from dataclasses import replace

import discord
import pytest

from bot.casino.admin_log import AdminAction
from bot.fairness.receipt import Receipt
from bot.fairness.verify import VerificationError, verify
from bot.features.imports import imports
from bot.features.imports.files import BalanceFile
from bot.features.staff import transfers
from bot.rules.chips import CHIP
from tests import simulator
from tests.room import SERVER_ID, answer, buttons, told, words

SIXTEEN_AGAINST_TWENTY = "TS TH 6D TC"


async def test_a_stake_cannot_be_spent_twice(room):
    other = room.guild.create_text_channel("other")
    await room.set_wallet(room.ann, 100)
    room.stack("8S 6D 8H TC TD")
    for channel in (room.channel, other):
        await room.slash(room.ann, "blackjack", where=channel)

    clicks = [room.glance(channel)(room.ann, "100") for channel in (room.channel, other)]
    await room.env.settle()

    (refused,) = [click for click in clicks if click.ephemeral]
    # The table refuses it or, if both pass that at once, the ledger does.
    assert re.search(r"(you have|your wallet has) \*\*0\*\*", told(refused))
    taken = other if refused is clicks[0] else room.channel
    await room.click(room.ann, "Deal now", taken)
    assert {"Split", "Double"}.isdisjoint(room.enabled(taken))
    shown, hit = simulator.message_payload(room.env, room.table(taken)), buttons(room.table(taken))["Hit"]
    for verb in ("split", "double"):
        click = simulator.emit_click(room.env, room.ann, shown, hit.custom_id.replace("hit", verb))
        await room.env.settle()
        assert "costs **100** more, and you have **0**" in told(click)
    assert "`8♠ 8♥` 16" in room.text(taken)
    assert await room.wallet(room.ann) == 0


@pytest.mark.parametrize("twice", ["clicked", "delivered"])
async def test_clicks_do_not_stack(room, twice):
    async def doubled(label):
        click = room.glance()
        if twice == "delivered":
            click(room.ann, label, deliveries=2)
            return await room.env.settle()
        both = [click(room.ann, label), click(room.ann, label)]
        await room.env.settle()
        assert [answer(each).ephemeral for each in both] == [False, True]
        return None

    room.stack("2S 9H 3D 8C 4S", "5S 9H 6D 8C 2C")
    await room.slash(room.ann, "blackjack")
    await doubled("100")
    assert await room.wallet(room.ann) == 900
    await room.click(room.ann, "Deal now")
    await doubled("Hit")
    assert "`2♠ 3♦ 4♠` 9" in room.text()
    await room.click(room.ann, "Stand")
    await doubled("Rebet")
    await doubled("Double")
    assert await room.wallet(room.ann) == 700


async def test_an_interaction_delivered_again_after_a_restart_counts_once(room):
    await room.slash(room.ann, "blackjack")
    again = simulator.record_interactions(room.env)
    await room.click(room.ann, "100")
    await room.click(room.ann, "50")
    await room.restart()

    room.env.backend.emit("INTERACTION_CREATE", again[0])
    await room.env.settle()

    assert await room.wallet(room.ann) == 950


async def test_a_stake_cannot_be_given_away(room):
    room.stack("TS TH 6D 9C")
    await room.slash(room.ann, "blackjack", bet="1000")
    refusal = told(await room.slash(room.ann, "pay", member=room.bob, amount="1000"))
    assert "All your chips are on the table" in refusal
    await room.click(room.ann, "Stand")
    assert await room.wallet(room.ann) == 0


async def test_a_wallet_change_does_not_void_a_bad_hand(room):
    await room.deal(SIXTEEN_AGAINST_TWENTY, room.ann)
    await room.slash(room.bob, "pay", member=room.ann, amount="1")
    await room.click(room.ann, "Stand")
    assert await room.wallet(room.ann) == 901
    assert "wallet **901**" in room.text()


@pytest.mark.parametrize("way", ["leave", "idle", "close", "kick"])
async def test_walking_away_is_not_free(room, way):
    await room.deal(SIXTEEN_AGAINST_TWENTY, room.ann)
    await {
        "leave": lambda: room.leave(room.ann),
        "idle": lambda: room.wait(31),
        "close": room.close_table,
        "kick": lambda: room.slash(room.admin, "moderate kick", member=room.ann),
    }[way]()
    assert (await room.account(room.ann)).wealth == 900 * CHIP
    assert "lost **100**" in room.text()


async def test_a_hand_does_not_vanish(room):
    await room.deal("TS 9H 2D 8C 7S", room.ann)
    for method, path in (("POST", "/interactions/*"), ("PATCH", "*")):
        room.env.inject_error(method, path)
    await room.click(room.ann, "Hit")
    assert "` 12 · bet" in room.text()

    await room.restart()

    assert "`10♠ 2♦ 7♠` 19" in room.text()
    await room.click(room.ann, "Stand")
    assert await room.wallet(room.ann) == 1100


async def test_nobody_is_charged_for_a_table_that_was_not_shown(room):
    room.env.inject_error("POST", "/interactions/*", status=403, code=50013)
    assert "Send Messages" in told(await room.slash(room.ann, "blackjack", bet="100"))
    assert await room.account(room.ann) is None

    room.stack(SIXTEEN_AGAINST_TWENTY)
    await room.slash(room.ann, "blackjack", bet="100")
    assert "` 16 · bet" in room.text()


async def test_a_missing_permission_is_named_before_a_table_opens(room):
    denied = {room.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    channel = room.guild.create_text_channel("plain", overwrites=denied)
    assert "I need **Embed Links**" in told(await room.slash(room.ann, "blackjack", where=channel, bet="100"))
    assert room.tables(channel) == []


@pytest.mark.misbehaves
async def test_a_stalled_hand_locks_nobody_out(room, monkeypatch):
    await room.deal("TS TH 9D 8C", room.ann)
    with monkeypatch.context() as broken:
        broken.setattr("bot.table.playing.play", lambda *_: 1 / 0)
        assert "Something went wrong" in told(await room.click(room.ann, "Stand"))

    await room.wait(31)

    assert await room.wallet(room.ann) == 1100
    room.stack(SIXTEEN_AGAINST_TWENTY)
    await room.click(room.ann, "Rebet")
    assert await room.wallet(room.ann) == 1000


async def test_a_blackjack_is_not_stuck_in_play(room):
    room.stack("AS 9H KD 7C", SIXTEEN_AGAINST_TWENTY)
    await room.slash(room.ann, "blackjack", bet="100")
    assert await room.wallet(room.ann) == 1150
    await room.click(room.ann, "Rebet")
    assert "` 16 · bet" in room.text()


async def test_a_deleted_table_comes_back_with_the_same_cards(room):
    await room.deal("TS 9S TH 8D 7D 9C", room.ann, room.bob)
    await room.click(room.ann, "Stand")
    await room.wait(25)
    deleted = room.table()

    simulator.delete_message(room.env, deleted)
    await room.env.settle()
    await room.wait(25)

    assert room.table().id != deleted.id
    assert "👉 **Bob** `9♠ 7♦` 16" in room.text()


async def test_an_idle_player_does_not_block_the_table(room):
    await room.deal("TS 9S TH 8D 7D 9C", room.ann, room.bob)
    late = room.glance()
    assert "not your turn" in told(await room.click(room.bob, "Hit"))
    await room.wait(31)

    too_late = late(room.ann, "Hit")
    await room.env.settle()

    assert "That button is old" in told(too_late)
    assert "👉 **Bob**" in room.text()
    assert "306 cards left" in room.text()


async def test_each_action_keeps_its_place(room):
    await room.deal("8S 6D 8H TC 2C", room.ann)
    before = list(buttons(room.table()))
    assert before == ["Hit", "Stand", "Double", "Split", "Surrender", "Rebet", "Hint", "More…"]

    await room.click(room.ann, "Hit")

    assert list(buttons(room.table())) == before
    assert room.enabled() == ["Hit", "Stand", "Hint", "More…"]


async def test_the_win_shown_is_the_win_paid(room):
    await room.set_wallet(room.ann, 200)
    await room.deal("TS TH 8D 6C KS", room.ann, bet="20")
    await room.click(room.ann, "Stand")
    assert "won **20** · wallet **220**" in room.text()
    assert "has **220 chips**" in told(await room.slash(room.ann, "balance"))


async def test_bad_amounts_are_refused_with_the_limits(room):
    await room.slash(room.ann, "blackjack", table="solo")  # which opens her account
    await room.slash(room.ann, "blackjack")
    for typed in ("0", "-1", "1.5", "NaN", "1e99", str(2**63), "", "9", "10001"):
        submitted = room.glance()(room.ann, "100", typed={"amount": typed})
        await room.env.settle()
        assert " 10 to 10,000" in told(submitted), typed
    assert " 10 to 10,000" in told(await room.slash(room.ann, "blackjack", bet="NaN"))
    assert "could mean two numbers" in told(await room.bet(room.ann, "1.500k"))
    entries = await room.db.read(transfers.entries, (await room.account(room.ann)).id, 100)
    assert [entry.reason for entry in entries] == ["start"]


async def test_amounts_are_read_as_people_type_them(room):
    await room.set_wallet(room.ann, 15_000)
    await room.slash(room.ann, "blackjack")
    typed = {"1,000": 1000, "1 000": 1000, "1.000": 1000, "1k": 1000, "1.5K": 1500, " 100 ": 100}
    for text, chips in {**typed, "all": 10_000, "half": 7500, "max": 10_000}.items():
        await room.click(room.ann, "10")
        await room.type_in(room.ann, "Bet…", text)
        assert await room.wallet(room.ann) == 15_000 - chips, text


async def test_the_leaderboard_drops_and_pings_nobody(room):
    names = {room.member(name := f"Player {number}").id: name for number in range(247)}
    wealth = {member: (2000 + number) * CHIP for number, member in enumerate(names)}
    file = BalanceFile(wealth, names, "x")
    await imports.begin(room.services.jobs, AdminAction(SERVER_ID, None, ""), file, imports.Plan(), 0)
    await room.services.jobs.run(SERVER_ID)
    for member in (room.member("@everyone"), room.member("**x**"), room.ann):
        await room.slash(member, "blackjack", table="solo")
    simulator.rename(room.env, room.ann, "Annabel")
    await room.slash(room.ann, "blackjack", table="solo")  # looking stores nothing, not even a new name
    await room.slash(room.ann, "blackjack")

    shown = (await room.slash(room.ann, "leaderboard")).response
    pages = [words(shown)]
    while not buttons(shown.message)["Next"].disabled:
        await room.ann.click(shown, label="Next")
        pages.append(words(shown))

    ranked = [line for page in pages for line in page.splitlines() if " · **" in line and "#" not in line]
    assert len(set(ranked)) == 250
    assert ranked[-3:] == [
        "`248.` **@\u200beveryone** · **1,000**",
        r"`248.` **\*\*x\*\*** · **1,000**",
        "`248.` **Annabel** · **1,000**",
    ]
    assert all("**Annabel** is **#248**" in page for page in pages)
    assert room.env.bot.allowed_mentions.to_dict() == {"parse": []}


@pytest.mark.parametrize("location", ["sqlite"], indirect=True)  # long, and no query of its own
async def test_one_lucky_hand_tops_no_board(room):
    win, lose = "TS TH TD 8C", "TS TH 7D 8C"
    await room.slash(room.admin, "casino give", member=room.cat, amount="5000")
    await room.slash(room.admin, "casino settings", pictures=False)
    await room.deal(win, room.ann)
    await room.click(room.ann, "Stand")
    await room.click(room.ann, "Leave")
    room.stack(*[win] * 55, *[lose] * 45)
    for number in range(100):
        await (room.click(room.bob, "Rebet") if number else room.bet(room.bob, 100))
        await room.click(room.bob, "Stand")

    async def leaders(by):
        return words((await room.slash(room.ann, "leaderboard", by=by)).response)

    assert "🥇 **Bob** · **+1,000**" in await leaders("profit")
    assert "Cat" not in await leaders("profit")
    assert "🥇 **Cat**" in await leaders("chips")
    assert "Nobody is here yet" in await leaders("skill")
    assert "%)" not in words(answer(await room.slash(room.ann, "stats")))
    assert "Won: **55** (55%)" in words(answer(await room.slash(room.bob, "stats")))


async def test_a_break_is_enforced(room):
    await room.deal("TS TH TD 8C", room.ann)
    await room.slash(room.ann, "break", duration="12 hours")
    await room.click(room.ann, "Stand")
    assert await room.wallet(room.ann) == 1100

    await room.restart()

    other = room.guild.create_text_channel("other")
    for attempt in (
        lambda: room.click(room.ann, "10"),
        lambda: room.click(room.ann, "Rebet"),
        lambda: room.bet(room.ann, 50),
        lambda: room.slash(room.ann, "blackjack", bet="100"),
        lambda: room.slash(room.ann, "blackjack", where=other, bet="100"),
        lambda: room.slash(room.ann, "blackjack", table="solo"),
    ):
        assert "on a break" in told(await attempt())
    assert "nobody can shorten it" in told(await room.slash(room.ann, "break", duration="1m"))
    assert await room.wallet(room.ann) == 1100

    await room.wait(3600)
    room.skip(11 * 3600 + 1)
    await room.slash(room.ann, "blackjack")
    await room.click(room.ann, "100")
    assert await room.wallet(room.ann) == 1000


async def test_a_finished_round_can_be_checked_and_an_open_one_shows_nothing(room):
    await room.slash(room.ann, "blackjack")
    await room.type_in(room.ann, "Bet…", "100", phrase="no blackjack, please")
    await room.click(room.ann, "Deal now")
    table = room.services.tables.at(room.channel.id).table
    assert table.deal, "the seed should give a round that needs a move"
    assert "is not over" in told(await room.slash(room.ann, "verify", round=1))
    assert table.secret.hex() not in room.env.transcript() + room.text()
    await room.wait(60)

    checked = await room.slash(room.ann, "verify", round=1)

    assert "✅ Round 1 checks out" in told(checked)
    receipt = Receipt.from_json((await checked.response.attachments[0].read()).decode())
    assert json.loads(receipt.to_json())["secret"] == table.secret.hex()
    first, *rest = receipt.script.cards
    altered = receipt.script._replace(cards=("2C" if first != "2C" else "3C", *rest))
    with pytest.raises(VerificationError, match="card 1"):
        verify(replace(receipt, script=altered))
