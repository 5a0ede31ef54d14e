"""What `/help`, `/strategy` and `/rules` say, against how a player who follows them is graded."""

import re

import pytest

from tests.features.tournaments.tournament import Event
from tests.pages import read_all, read_on
from tests.room import REAL, answer, words

pytestmark = pytest.mark.setup(grade_after_seconds=0)
BARE = {"max_hands": 1, "surrender": "none", "insurance": False}


async def said(room, command):
    return await read_all(room, room.ann, command)


async def how_to_play(room):
    shown = answer(await room.slash(room.ann, "help"))
    pages = [words(shown)]
    for topic in ("moves", "table"):
        await room.ann.select(shown, [topic])
        pages.append(await read_on(room.ann, shown))
    return "\n".join(pages)


async def test_help_opens_on_how_to_play_at_this_table(room):
    page = await how_to_play(room)
    for move in ("Hit", "Stand", "Double", "Split", "Surrender", "Insure", "Even money", "Hint"):
        assert f"**{move}** · " in page
    assert "It pays 3:2: bet 100, win 150" in page
    await room.slash(room.admin, "casino rules", blackjack_pays="6:5", dealer_hits_soft_17=True, **BARE)
    await room.slash(room.admin, "casino coach", mode="off")
    page = await how_to_play(room)
    assert "also on a 17 with an ace as 11" in page
    assert "bet 100, win 120" in page
    assert re.findall(r"\*\*(.+)\*\* · ", page) == [
        "Hit",
        "Stand",
        "Hit",
        "Stand",
        "Double",
        "Rebet",
        "Deal now",
        "More…",
    ]


async def test_helps_other_topics_are_a_pick_away_and_admin_is_for_admins(room):
    await room.slash(room.admin, "casino settings", daily=70, payments=False)
    for who, more in ((room.ann, []), (room.admin, ["admin"])):
        shown = (await room.slash(who, "help")).response
        topics = [each.value for each in shown.message.components[0].children[0].options]
        assert topics == ["play", "moves", "table", "chips", "record", "fair", *more]
    await room.restart()
    await room.admin.select(shown, ["chips"])
    assert "**70 chips** once a day" in words(shown)
    assert "/pay" not in words(shown)
    await room.admin.select(shown, ["admin"])
    assert "`/casino rules` " in await read_on(room.admin, shown)


async def test_rules_say_only_what_applies(room):
    assert "one player after another" in await said(room, "rules")
    await room.slash(room.admin, "casino rules", seats=1, **BARE)
    await room.slash(room.admin, "casino coach", mode="off")
    assert not re.search("split|hint|surrender|insur|offer|turns", await said(room, "rules"), re.IGNORECASE)


async def test_rules_say_when_everyone_plays_at_once(room):
    await room.slash(room.admin, "casino rules", turns="together")
    assert "at the same time" in await said(room, "rules")


async def test_the_chart_says_why_a_grade_can_differ_from_it(room):
    assert "looks at your exact cards, so" in await said(room, "strategy")
    await room.slash(room.admin, "casino coach", mode="counting")
    assert "looks at the cards already dealt, so" in await said(room, "strategy")


@pytest.mark.parametrize(("bet", "marked"), [("10", False), ("100", True)])
async def test_a_slip_is_a_mistake_only_if_its_cost_shows_in_chips(room, bet, marked):
    await room.deal("8S TH 7D 9C", room.ann, bet=bet)  # hitting is better by 0.024% of the bet
    await room.click(room.ann, "Surrender")
    history, stats = await said(room, "history"), await said(room, "stats")
    assert ("⚠️" in history, "costs 0.02 chips" in history, "Costliest habits" in stats) == (marked,) * 3
    assert f"Accuracy: **{0 if marked else 100}.0%** of 1 move" in stats
    assert "Mistakes cost 0.02% of the bet per move" in stats


@pytest.mark.setup(**REAL, grade_after_seconds=0)
@pytest.mark.parametrize(
    ("pays", "advice", "press", "edge"),
    [
        ("6:5", "Take even money", "Even money", "1.69%"),
        ("3:2", "Say no to insurance and even money", "Decline", "0.33%"),
    ],
)
async def test_the_guides_advice_on_even_money_is_graded_as_right(room, pays, advice, press, edge):
    await room.slash(room.admin, "casino rules", blackjack_pays=pays)
    rules = await said(room, "rules")
    assert f"House edge {edge}" in rules
    assert ("Taking even money lowers it" in rules) == (pays == "6:5")
    assert advice in await said(room, "strategy")
    await room.deal("AS AH KD 9C", room.ann)
    await room.click(room.ann, press)
    assert "Accuracy: **100.0%** of 1 move" in await said(room, "stats")


async def test_even_money_is_not_mentioned_where_it_is_not_offered(room):
    await room.slash(room.admin, "casino rules", blackjack_pays="6:5", insurance=False)
    assert "even money" not in await said(room, "rules") + await said(room, "strategy")


@pytest.mark.parametrize("kind", ["live", "open"])
async def test_an_entrant_reads_the_rules_of_their_tournament(room, kind):
    event = await Event.create(room, room.admin, kind, room.ann, room.bob)
    await (event.press(room.admin, "Start") if kind == "live" else event.play(room.ann))
    await room.slash(room.admin, "casino rules", blackjack_pays="6:5")
    assert "It pays 3:2" in await said(room, "rules")
    assert "It pays 6:5" in await read_all(room, room.cat, "rules")


@pytest.mark.parametrize(("bonus", "times"), [(20, 1), (0, 0)])
async def test_help_names_the_quests_once_and_only_where_they_pay(room, bonus, times):
    await room.configure(quest_bonus=bonus)
    shown = answer(await room.slash(room.ann, "help"))
    await room.ann.select(shown, ["chips"])
    assert (await read_on(room.ann, shown)).count("`/quests`") == times


async def test_help_names_no_command_that_the_bot_lacks(room):
    async def chips_page():
        shown = (await room.slash(room.ann, "help")).response
        return words((await room.ann.select(shown, ["chips"])).response)

    assert "`/shop`" in await chips_page()
    room.env.bot.tree.remove_command("shop")
    page = await chips_page()
    assert "`/daily`" in page
    assert "`/shop`" not in page
