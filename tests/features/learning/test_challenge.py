"""`/challenge`, its board and its Share button."""

import asyncio
import json
from unittest.mock import AsyncMock

import pytest

from bot.casino.settings import ServerSettings, StoredServer
from bot.features.learning import attempts
from bot.features.maintenance import Maintenance
from bot.features.staff import transfers
from cogs.ui.reply import Reply
from tests.features.learning.learner import cards_in, hand_on, move_for, play, remember
from tests.pages import read_on
from tests.room import answer, buttons, told, words

pytestmark = pytest.mark.new_server

PERFECT = [True] * 10


async def begin(room, who):
    shown = answer(await room.slash(who, "challenge"))
    assert shown.ephemeral
    return shown


async def board(room, **options):
    return words(answer(await room.slash(room.cat, "leaderboard", by="challenge", **options)))


async def test_a_day_is_the_same_for_all_through_a_restart_a_break_and_new_rules(room):
    await room.confirm(room.ann, await room.slash(room.ann, "break", duration="3d"))
    shown = await begin(room, room.ann)
    scene = room.easel.scene
    assert (scene.practice, scene.players[0].hands[0].stake) == ("1 / 10", 0)
    assert (scene.players[0].hands[0].cards, *scene.dealer) == hand_on(shown)
    assert shown.attachments
    hands = await play(room.ann, shown, True, False, True)
    assert "Nobody is here" in await board(room)

    await room.slash(room.admin, "casino rules", surrender="none", decks=1)
    await room.restart()
    hands += await play(room.ann, shown, True)
    shown = await begin(room, room.ann)
    assert "5 of 10" in words(shown)
    hands += await play(room.ann, shown, True, True, True, True, True, False)
    result = await read_on(room.ann, shown)
    assert "8 of 10 right" in result
    assert "🟩🟥" + "🟩" * 7 + "🟥" in result
    assert "+80 chips" in result
    assert cards_in(result) == [hands[1][0], hands[1][1:], hands[9][0], hands[9][1:]]
    assert result.count("was better than") == result.count("Cost: ") == 2
    assert await read_on(room.ann, await begin(room, room.ann)) == result
    assert await room.wallet(room.ann) == 1080
    assert (await room.db.read(transfers.entries, (await room.account(room.ann)).id, 1))[
        0
    ].reason == "challenge"

    assert await play(room.bob, await begin(room, room.bob), *PERFECT) == hands
    assert "🥇 **Bob** · **10** right answers\n🥈 **Ann** · **8** right answers" in await board(room)
    elsewhere = room.env.create_guild()
    stranger, channel = room.member("Dan", guild=elsewhere), elsewhere.create_text_channel("general")
    await room.env.settle()
    assert hand_on(answer(await room.slash(stranger, "challenge", where=channel))) != hands[0]


async def test_days_and_weeks_turn_by_the_servers_calendar(room):
    await room.configure(timezone="Asia/Tokyo", challenge_reward=0, pictures=False)
    calendar, clock = room.services.settings[room.guild.id].calendar, room.services.clock
    monday = calendar.start_of_week(calendar.week_of(clock.seconds()) + 2)
    clock.now = lambda: monday - 86_400 - 1
    saturday = await play(room.ann, await begin(room, room.ann), *PERFECT)
    clock.now = lambda: monday - 1
    anns, bobs = await begin(room, room.ann), await begin(room, room.bob)
    assert not anns.attachments
    clock.now = lambda: monday + 60
    assert await play(room.ann, anns, False, *PERFECT[1:]) != saturday
    assert "The next challenge" not in words(anns)  # it has begun
    assert "**19** right answers" in await board(room, period="last week")
    assert "**19** right answers" in await board(room, period="all time")
    assert "Nobody is here" in await board(room)
    assert await room.wallet(room.ann) == 1000

    clock.now = lambda: monday + 3600
    assert "is over" in told(await room.bob.click(bobs, label="Stand"))
    assert "1 of 10" in words(await begin(room, room.bob))
    room.skip_days(2)
    await room.app.services.use(Maintenance).do_chores()
    assert await room.db.read(attempts.has_challenge, room.guild.id, calendar.day_of(monday))
    assert not await room.db.read(attempts.has_challenge, room.guild.id, calendar.day_of(monday) - 2)


async def test_each_question_is_answered_once_and_the_result_is_shared_once(room):
    shown = await begin(room, room.ann)
    first = remember(room, room.ann, shown)
    await play(room.ann, shown, *PERFECT[:9])
    first("hit")
    await room.env.settle()
    assert "10 of 10" in words(shown)
    assert "right" not in words(shown)
    last, best = remember(room, room.ann, shown), move_for(shown)
    last(best), last(best)
    await room.env.settle()
    assert "10 of 10 right" in words(shown)
    assert await room.wallet(room.ann) == 1100

    share = remember(room, room.ann, shown)
    (verb,) = [
        each.custom_id.rpartition(":")[2] for each in buttons(shown.message).values() if each.label == "Share"
    ]
    share(verb), share(verb)
    await room.env.settle()
    (posted,) = [each for each in room.channel.history() if not each.flags.ephemeral]
    assert words(posted).startswith("**Ann** got **10 of 10**")
    assert words(posted).endswith("\n" + "🟩" * 10)
    assert not cards_in(words(posted))
    assert not posted.attachments
    assert buttons(shown.message)["Share"].disabled
    assert buttons((await begin(room, room.ann)).message)["Share"].disabled
    assert "1 of 10" in told(await room.bob.click(posted, label="Try today's"))


async def test_a_result_that_discord_refuses_to_post_can_be_shared_again(room):
    shown = await begin(room, room.ann)
    await play(room.ann, shown, *PERFECT)
    room.env.inject_error("POST", "/webhooks/*", status=403, code=50013, times=1)
    assert "🟩" not in told(await room.ann.click(shown, label="Share"))
    posted = answer(await room.ann.click(shown, label="Share"))
    assert not posted.ephemeral
    assert "🟩" in words(posted)


async def test_a_result_that_was_never_posted_can_be_shared_after_a_restart(room, monkeypatch):
    shown = await begin(room, room.ann)
    await play(room.ann, shown, *PERFECT)
    with monkeypatch.context() as patch:
        patch.setattr(Reply, "send", AsyncMock(side_effect=asyncio.CancelledError))
        await room.ann.click(shown, label="Share")
    await room.restart()
    assert not answer(await room.ann.click(await begin(room, room.ann), label="Share")).ephemeral


async def test_an_open_table_shows_the_reward(room):
    own = answer(await room.slash(room.ann, "blackjack", table="solo"))
    await play(room.ann, await begin(room, room.ann), *PERFECT)
    assert "**Ann** · 💰\xa0**1,100 chips**" in words(own.message)


@pytest.mark.setup(double_tap_ms=60_000)
async def test_the_second_half_of_a_double_tap_neither_answers_nor_shares(room):
    shown = await begin(room, room.ann)
    for number in range(1, 11):
        await play(room.ann, shown, False)
        assert f"{number} of 10" in words(shown)
        await room.wait(61)
        await play(room.ann, shown, True)
    assert "10 of 10 right" in words(shown)
    assert "🟩" not in told(await room.ann.click(shown, label="Share"))
    assert not buttons(shown.message)["Share"].disabled


async def test_it_is_exported_and_erased_and_coming_back_earns_nothing_twice(room):
    await play(room.ann, await begin(room, room.ann), False, *PERFECT[1:])
    await room.slash(room.ann, "train")
    await room.slash(room.ann, "train", mode="counting")
    exported = answer(await room.slash(room.ann, "privacy export"))
    (data,) = json.loads(await exported.attachments[0].read())["servers"]
    (attempt,) = data["challenges"]
    assert (attempt["score"], attempt["reward"], len(attempt["answers"])) == (9, 90, 10)
    assert sorted(each["wrong"] for each in data["practice"]) == [0] * 9 + [1]
    assert data["training"].keys() == {"strategy", "counting"}

    for _ in range(2):
        await room.confirm(room.ann, await room.slash(room.ann, "privacy delete"))
        assert "You have played today's challenge" in told(await room.slash(room.ann, "challenge"))
        for table in ("challenge_attempts", "challenge_totals", "trainees", "practice"):
            assert not await room.db.read(lambda db, table=table: db.fetch(f"SELECT 1 FROM {table}"))
        assert "0 of" in told(await room.slash(room.ann, "train"))
        assert await room.wallet(room.ann) == 0
    room.skip_days(1)
    assert "1 of 10" in told(await room.slash(room.ann, "challenge"))


def test_an_upgraded_server_pays_no_reward():
    assert ServerSettings.from_stored(StoredServer("{}")).challenge_reward == 0
