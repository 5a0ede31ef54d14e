"""`/history`, `/stats`, `/verify`, and the coach in Discord."""

import hashlib
import io
import pickle
import re
import threading

import discord
import pytest
from PIL import Image

from bot.fairness import verify as verifying
from bot.fairness.receipt import Receipt
from bot.fairness.verify import verify
from bot.features.records import records
from bot.features.records.records import Records
from bot.live import totals
from bot.rules import script
from tests.pages import read_all, read_on
from tests.room import REAL, answer, buttons, told, words

pytestmark = pytest.mark.setup(grade_after_seconds=0)
ELEVEN_AGAINST_SIX = "6S 6H 5D TC TD KS"
TWENTY_AGAINST_TEN = "TS TH TD 8C 5S"


async def stats(room, who):
    return words(answer(await room.slash(who, "stats")))


async def receipts_of(message):
    return [Receipt.from_json((await file.read()).decode()) for file in message.attachments]


async def marks(room, who):
    return (await room.db.read(totals.all_time, (await room.account(who)).id)).grades


async def test_history_pages_through_rounds_and_gives_a_receipt_on_request(room):
    await room.slash(room.ann, "blackjack")
    for _ in range(6):
        await room.click(room.ann, "10")
        await room.wait(70)
    await room.click(room.ann, "10")

    shown = (await room.slash(room.bob, "history", member=room.ann)).response
    rounds = re.findall(r"__Round (\d+)__", words(shown))
    choices = shown.message.components[0].children[0].options

    assert rounds in (["6", "5"], ["6", "5", "4"])  # as many as fit a phone, which depends on the cards
    assert [choice.label for choice in choices] == ["Round 6", "Round 5", "Round 4"]
    assert "ran out of time" in words(shown)
    assert not shown.attachments
    checked = await room.bob.select(shown, [choices[1].value])
    assert told(checked).startswith(f"✅ Round {rounds[1]} checks out")
    receipt = (await receipts_of(answer(checked)))[0]
    assert str(receipt.round) == rounds[1]
    verify(receipt)
    await room.bob.click(shown, label="Next")
    assert "__Round 1__" in await read_on(room.bob, shown)
    assert buttons(shown.message)["Next"].disabled


async def test_history_marks_a_mistake_and_its_cost(room):
    await room.deal(TWENTY_AGAINST_TEN, room.ann)
    await room.click(room.ann, "Hit")
    history = told(await room.slash(room.ann, "history"))
    assert "`10♠ 10♦ 5♠` 25 · over 21, lost 100\nMoves: Hit ⚠️" in history
    assert re.search(
        r"\*\*Stand\*\* was better than \*\*Hit\*\*. On average that costs 14\d\.\d+ chips", history
    )


@pytest.mark.parametrize(
    ("interruption", "ending"),
    [
        (None, "ran out of time"),
        ("closed", "the table was closed"),
        ("kicked", "removed from the table by staff"),
    ],
)
async def test_history_says_why_a_hand_stood(room, interruption, ending):
    await room.deal("2S 9H 3D 8C 4S", room.ann)
    await room.click(room.ann, "Hit")
    await room.wait(31)
    await room.db.write(lambda db: db.execute("UPDATE results SET interruption = $1", interruption))
    assert f"Moves: Hit → {ending}" in told(await room.slash(room.ann, "history"))


@pytest.mark.setup(grade_after_seconds=100)
async def test_no_look_waits_for_grades_and_each_says_that_they_are_to_come(room):
    await room.deal(TWENTY_AGAINST_TEN, room.ann)
    await room.click(room.ann, "Hit")
    for waiting in (True, False):
        for command, options in (("history", {}), ("stats", {}), ("leaderboard", {"by": "skill"})):
            said = words(answer(await room.slash(room.ann, command, **options)))
            assert ("still being graded" in said) == waiting
        assert (await marks(room, room.ann)).mistakes == (not waiting)
        await room.wait(101)


async def test_verify_prefers_your_own_round_and_shows_whose_it_was(room):
    await room.slash(room.ann, "blackjack", bet="10")
    await room.wait(60)
    await room.click(room.ann, "Leave")
    await room.click(room.bob, "10")
    await room.wait(90)
    for who, number, player in ((room.ann, 1, "Ann"), (room.bob, 2, "Bob"), (room.cat, 2, "Bob")):
        checked = await room.slash(who, "verify")
        receipt = (await receipts_of(answer(checked)))[0]
        assert re.match(
            rf"✅ Round {number} checks out\n<t:\d+:f>.*\nDealer `.*\n\*\*{player}\*\* `", told(checked)
        )
        assert f"`{receipt.commitment}`" in await read_on(who, answer(checked))


async def test_a_solo_round_comes_before_the_shared_tables_of_the_same_number(room):
    await room.slash(room.ann, "blackjack", bet="10")
    await room.wait(60)
    await room.slash(room.admin, "moderate close")
    owner = (await room.account(room.ann)).id

    async def make_it_solo(db):
        await db.execute("UPDATE tables SET key = 7, owner_id = $1", owner)
        await db.execute("UPDATE rounds SET table_key = 7")
        await db.execute(
            "UPDATE transfers SET table_key = 7, key = 'solo' || key WHERE table_key IS NOT NULL"
        )
        await db.execute("UPDATE journal SET table_key = 7")

    await room.db.write(make_it_solo)
    await room.slash(room.bob, "blackjack", bet="10")
    await room.wait(60)
    for options in ({}, {"round": 1}):
        own, shared = [told(await room.slash(who, "verify", **options)) for who in (room.ann, room.cat)]
        assert ("**Ann**" in own, "solo table" in own) == (True, True)
        assert ("**Bob**" in shared, "solo table" in shared) == (True, False)
    assert "solo table" in told(await room.slash(room.ann, "history"))


@pytest.mark.setup(**REAL, grade_after_seconds=0)
async def test_stats_count_hands_and_split_the_net(room):
    assert "has not finished a round" in told(await room.slash(room.ann, "stats"))
    room.stack("AS 9H KD 7C", "8S 6D 8H TC 3C TD TH 2S", TWENTY_AGAINST_TEN)
    await room.slash(room.ann, "blackjack", bet="100")
    for label in ("Rebet", "Split", "Double", "Stand", "Rebet", "Hit"):
        await room.click(room.ann, label)

    shown = answer(await room.slash(room.ann, "stats"))

    said = words(shown)
    assert "Hands: **4** · Blackjacks: **1**\nWon: **2** · Tied: **1** · Lost: **1**" in said
    assert "Profit: **+250 chips**, on bets of 500" in said
    assert "Biggest win: **+200**\nMost wins in a row: **2**" in said
    assert "Accuracy: **75.0%** of 4 moves" in said
    assert (
        "A pair of `10` against the dealer's `10`: **Stand** was better than **Hit**. It happened 1 time"
        in said
    )
    parts = re.search(r"Luck: \*\*(.+)\*\*\nMistakes: \*\*(.+)\*\*\n.*advantage: \*\*(.+)\*\*", said).groups()
    luck, mistakes, edge = (float(part.replace("−", "-")) for part in parts)
    assert edge == pytest.approx(-300 * 0.0033, abs=0.05)
    assert mistakes == pytest.approx(-140.6, abs=0.5)
    assert edge + mistakes + luck == pytest.approx(250)
    assert Image.open(io.BytesIO(await shown.attachments[0].read())).format == "PNG"


async def test_an_empty_board_does_not_also_say_that_the_caller_is_not_on_it(room):
    empty = words(answer(await room.slash(room.ann, "leaderboard")))
    await room.slash(room.bob, "daily")
    with_bob = words(answer(await room.slash(room.ann, "leaderboard")))
    assert ("Nobody is here yet" in empty, "Ann" in empty) == (True, False)
    assert "**1,500**\n\n**Ann** is not on this board yet." in with_bob


@pytest.mark.parametrize("long", [False, True])
async def test_verify_waits_for_the_worker_only_if_the_round_is_long(room, monkeypatch, long):
    if long:
        monkeypatch.setattr(records, "_LONG_RECEIPTS", 100)
    await room.slash(room.ann, "blackjack", bet="100")
    await room.wait(60)
    threads, deal = set(), script.deal
    for module in (script, verifying):
        monkeypatch.setattr(module, "deal", lambda *args: threads.add(threading.get_ident()) or deal(*args))

    assert told(await room.slash(room.ann, "verify")).startswith("✅ Round 1 checks out")
    assert threads
    assert (threading.get_ident() not in threads) == long
    check = await room.services.use(Records).check(room.guild.id, 1)
    assert pickle.loads(pickle.dumps(check)) == check  # as it comes from a worker's process


async def test_verify_says_when_no_commitment_was_shown(room):
    await room.slash(room.ann, "blackjack", bet="100")
    await room.wait(60)
    await room.click(room.ann, "Rebet")
    await room.wait(60)
    other = room.guild.create_text_channel("other")

    first = await read_all(room, room.ann, "verify", where=other, round=1, channel=room.channel)
    latest = await read_all(room, room.ann, "verify")

    assert "✅ Round 1 checks out" in first
    assert "you saw no fingerprint first" in first
    assert "✅ Round 2 checks out" in latest
    assert "If the fingerprint below starts like" in latest
    assert "No card was added or taken out" in latest
    assert "could still peek" in latest
    assert "No round 9 found" in told(await room.slash(room.ann, "verify", round=9))


async def test_verify_fails_a_round_whose_cards_were_stacked(room):
    await room.deal(TWENTY_AGAINST_TEN, room.ann)
    await room.click(room.ann, "Stand")
    assert re.search(
        r"(?s)❌ Round 1 fails the check.*Card 1 was `TS`, but", told(await room.slash(room.ann, "verify"))
    )


async def test_verify_names_the_round_that_fails_and_attaches_it(room):
    await room.deal(TWENTY_AGAINST_TEN, room.ann)
    await room.click(room.ann, "Stand")
    await room.click(room.ann, "Rebet")
    await room.wait(60)
    result = await room.slash(room.ann, "verify")
    assert told(result).startswith("❌ Round 1 fails the check")
    assert "Round 2 is fine, but" in told(result)
    assert [receipt.round for receipt in await receipts_of(answer(result))] == [2, 1]


async def test_a_phrase_outlasts_a_change_of_bet_but_not_the_round(room):
    await room.slash(room.ann, "blackjack")
    await room.type_in(room.ann, "Bet…", "100", phrase=" lucky seven ")
    await room.click(room.ann, "50")
    await room.click(room.bob, "10")
    assert "**Ann** bets **50** 🍀 · 💰\xa0**950 chips**" in room.text()
    assert "**Bob** bets **10** · 💰\xa0**990 chips**" in room.text()
    await room.wait(120)
    await room.click(room.ann, "Rebet")
    await room.wait(90)

    first, second = [answer(await room.slash(room.ann, "verify", round=number)) for number in (1, 2)]

    assert "1 player's lucky phrase" in words(first)
    assert "phrase" not in words(second)
    assert (await receipts_of(first))[0].nonces[0] == hashlib.sha256(b"lucky seven").hexdigest()


async def test_a_receipt_that_cannot_be_attached_is_said_to_be_missing(room):
    bare = room.guild.create_text_channel(
        "bare", overwrites={room.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    )
    await room.slash(room.ann, "blackjack", bet="10", where=bare)
    await room.wait(60)
    assert "I lack the Attach Files permission" in told(await room.slash(room.ann, "verify", where=bare))
    assert "Attach Files" not in told(await room.slash(room.ann, "verify", channel=bare))


@pytest.mark.misbehaves
@pytest.mark.setup(draw=lambda *_: 1 / 0)
async def test_stats_are_told_in_words_when_the_chart_fails(room):
    await room.deal(TWENTY_AGAINST_TEN, room.ann)
    await room.click(room.ann, "Stand")
    assert "Won: **1**" in await stats(room, room.ann)


async def test_taking_even_money_reads_as_a_habit(room):
    await room.deal("AS AH KD 9C", room.ann)
    await room.click(room.ann, "Even money")
    assert "Offered even money: **Decline** was better than **Even money**" in await stats(room, room.ann)


async def test_a_hint_is_private_and_in_chips(room):
    await room.deal("TS TH 6D 9C", room.ann, bet="200")
    hint = await room.details(room.ann)
    assert hint.startswith("Hint: Surrender")
    assert "✅ **−100** Surrender\n▫️ **−106.94** Hit\n▫️ **−108.19** Stand" in hint
    assert "Playing on loses 106.94 on average" in hint
    assert "count" not in hint.replace("does not count", "")
    assert "no cards in this round" in told(await room.click(room.bob, "Hint"))


async def test_what_cannot_be_afforded_is_neither_advised_nor_held_against_a_player(room):
    await room.deal(ELEVEN_AGAINST_SIX, room.ann, bet="all")
    hint = await room.details(room.ann)
    await room.click(room.ann, "Hit")
    assert hint.startswith("Hint: Hit")
    assert re.search(r"▫️ \*\*\+\S+ Double \(not enough chips\)", hint)
    assert told(await room.slash(room.ann, "history")).endswith("Moves: Hit")


async def test_the_counting_coach_sees_the_shoe_but_not_the_hole_card(room):
    await room.slash(room.admin, "casino coach", mode="counting")
    hints = []
    for hole in ("5C", "KC"):
        room.stack("2S 3H 4D 5C 6S 2H 2D", f"TS 9H 6D {hole} KS")
        await room.slash(room.ann, "blackjack", bet="10")
        await room.click(room.ann, "Stand")
        await room.click(room.ann, "Rebet")
        hints.append(await room.details(room.ann))
        await room.close_table()
    assert hints[0] == hints[1]
    assert "running count **+7**, true count **+1.2**" in hints[0]


async def test_the_coach_can_be_turned_off(room):
    await room.deal(ELEVEN_AGAINST_SIX, room.ann)
    await room.slash(room.admin, "casino coach", mode="off")
    assert "Hints are off" in told(await room.click(room.ann, "Hint"))
    await room.slash(room.ann, "blackjack")
    assert "Hint" not in room.enabled()


async def test_accuracy_counts_a_timeout_but_no_hinted_decision(room):
    room.stack("2S 9H 3D 8C 4S 2C")
    await room.slash(room.ann, "blackjack", bet="100")
    await room.click(room.ann, "Hint")
    await room.restart()
    await room.click(room.ann, "Hit")
    await room.click(room.ann, "Hit")
    await room.wait(31)
    assert "**50.0%** of 2 moves " in await stats(room, room.ann)


@pytest.mark.setup(grade_after_seconds=10)
async def test_rounds_are_graded_by_themselves_and_once(room):
    await room.slash(room.ann, "rules")  # works the edge out now, rather than while time is passing
    await room.deal(ELEVEN_AGAINST_SIX, room.ann)
    await room.click(room.ann, "Stand")
    assert (await marks(room, room.ann)).decisions == 0
    await room.wait(11)
    assert (await marks(room, room.ann)).mistakes == 1
    assert "of 1 move " in await stats(room, room.ann)


async def test_skill_ranks_by_value_given_up_once_there_are_enough_decisions(room):
    await room.slash(room.admin, "casino settings", pictures=False)
    seven_small = "2S 2H 7H 2D 2C TC " + "2S " * 16
    await room.deal(seven_small, room.ann, room.bob, bet="10")
    room.stack(*[seven_small] * 7)
    for played in range(1, 9):
        for player, hits in ((room.ann, 7), (room.bob, 6)):
            for label in ["Hit"] * hits + ["Stand"]:
                await room.click(player, label)
        await stats(room, room.bob)
        board = words((await room.slash(room.ann, "leaderboard", by="skill")).response)
        assert ("🥇 **Ann**" in board, "🥈 **Bob**" in board) == (played >= 7, played >= 8)
        if played < 8:
            await room.click(room.ann, "Rebet")
            await room.click(room.bob, "Rebet")


@pytest.mark.setup(**REAL, grade_after_seconds=0)
async def test_rules_show_the_edge_and_warn_an_admin(room):
    assert "House edge 0.33%" in told(await room.slash(room.ann, "rules"))
    assert "favour the player" not in told(await room.slash(room.admin, "casino rules"))
    assert "favour the player" in told(
        await room.slash(room.admin, "casino rules", decks=1, surrender="early")
    )
    assert "1 deck," in told(await room.slash(room.ann, "rules"))


async def test_strategy_draws_this_tables_chart(room):
    async def chart():
        return await answer(await room.slash(room.ann, "strategy")).attachments[0].read()

    before = await chart()
    await room.slash(room.admin, "casino rules", channel=room.channel, double_after_split=False)
    assert Image.open(io.BytesIO(before)).format == "PNG"
    assert await chart() != before
