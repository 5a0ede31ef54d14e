"""Earning achievements at the tables, and `/achievements`."""

import json

import pytest

from bot.accounts import Member
from bot.casino import accounts
from bot.features.achievements import earned
from bot.features.achievements.awards import award_decisions, award_round
from bot.features.records.grades import Decision
from bot.live import rounds
from bot.rules.cards import parse_cards
from bot.rules.commands import Action
from bot.rules.hand import Hand
from bot.rules.options import Options
from bot.rules.state import Phase, Round
from bot.runtime.clock import HOUR
from bot.table.state import Deal
from tests.features.learning import learner
from tests.features.statements import CountingConnection
from tests.features.tournaments.tournament import Event
from tests.pages import read_all
from tests.room import answer, told, words

WIN, SEVENS = "TS TH TD 8C", "7S TH 7D 8C 7H"
RIGHT, WRONG = Decision("hard", Action.STAND, True), Decision("hard", Action.STAND, False)


async def play(room, cards, *moves):
    room.stack(cards)
    await room.slash(room.ann, "blackjack", bet="10")
    for move in moves:
        await room.click(room.ann, move)


async def line(room, name, who=None, **options):
    page = await read_all(room, who or room.ann, "achievements", **options)
    return next(each for each in page.splitlines() if name in each)


async def decide(room, *decisions):
    account = await room.account(room.ann)
    await room.db.write(award_decisions, {account.id: decisions}, 1)
    return await room.db.read(earned.of, account.id)


async def test_a_rare_hand_is_one_line_in_its_result_once_and_outlasts_a_crash_and_the_rounds(room):
    await play(room, SEVENS, "Hit")
    await room.restart()
    await room.slash(room.ann, "blackjack")
    assert "└ 🏅 **Lucky Sevens**" in room.text()
    assert [each for each in room.channel.history() if not each.embeds and not each.flags.ephemeral] == []
    earned = await line(room, "Lucky Sevens")
    room.skip_days(1)
    await play(room, SEVENS, "Hit")
    assert "Round 3 ·" in room.text()
    assert "🏅" not in room.text()
    assert await room.db.write(rounds.prune, 2**40, 10) == 2
    assert await line(room, "Lucky Sevens", room.bob, member=room.ann) == earned
    assert earned.startswith("🏅")


async def test_skill_shows_at_once_in_the_list_and_then_in_the_members_next_result(room):
    await room.slash(room.ann, "daily")
    await decide(room, *[RIGHT] * 8)
    await play(room, WIN, "Hint", "Stand")
    await play(room, WIN, "Stand")
    assert (await line(room, "Warming Up")).endswith("`▰▰▰▰▱ 9/10`")
    await play(room, WIN, "Stand")
    assert "🏅" not in room.text()
    assert (await line(room, "Warming Up")).startswith("🏅")
    await play(room, "TS TH 2D 8C", "Stand")
    assert "🏅 **Warming Up**" in room.text()
    await play(room, WIN, "Stand")
    assert (await line(room, "By the Book")).endswith(" 1/50`")  # the mistake came first
    assert "earned **1** of" in await line(room, "Ann")


async def test_a_run_counts_decision_by_decision(room):
    await room.slash(room.ann, "daily")
    assert (await decide(room, *[RIGHT] * 9, WRONG, RIGHT))["right_10"] == (1, None)
    progress = await decide(room, *[RIGHT] * 9, WRONG)
    assert (progress["right_10"], progress["right_50"]) == ((10, 1), (0, None))


async def test_company_is_counted_for_each_player(room):
    await room.slash(room.admin, "casino rules", seats=3)
    room.stack("TS TH TD 9C TC KH KD 8C")
    await room.slash(room.ann, "blackjack")
    for who in (room.ann, room.bob, room.cat):
        await room.bet(who, 10)
    await room.click(room.ann, "Deal now")
    for who in (room.ann, room.bob, room.cat):
        await room.click(who, "Stand")
    assert room.text().count("🏅") == 3
    assert "🏅 **Clean Sweep**\n-# 🏅 **Full Table**" in told(await room.click(room.ann, "More…"))
    assert (await line(room, "Good Company", room.cat)).endswith(" 1/10`")


@pytest.mark.parametrize(("players", "statements"), [(1, ["fetch"]), (4, ["execute", "fetch"])])
async def test_an_ordinary_round_takes_no_statement_for_each_player(db, players, statements):
    hands = tuple(Hand(seat + 1, parse_cards("TS 8D"), 10) for seat in range(players))
    finished = Round(Options(), Phase.OVER, hands, parse_cards("TS 9D"), ())

    async def work(connection):
        ids = [(await accounts.ensure(connection, Member(1, n, "", ""), 0, 1)).id for n in range(players)]
        counting = CountingConnection(connection)
        return await award_round(
            counting, Deal(finished, tuple(ids), (), announced=True), 1
        ), counting.statements

    assert await db.write(work) == ([], statements)


async def test_a_tournaments_hands_earn_nothing_and_winning_it_takes_an_opponent(room):
    for players, mark in (([room.ann], "🔒"), ([room.ann, room.bob], "🏅")):
        event = await Event.create(room, room.admin, "open", room.ann, room.bob, rounds=3, lasts="1h")
        room.stack(SEVENS)
        table = await event.play(room.ann)
        for label in ("100", "Hit"):
            await room.ann.click(table, label=label)
        assert "won **100**" in words(table.message)
        for who in players[1:]:
            await event.play(who, "TS TH 7D 8C")
        await room.wait(HOUR + 1)
        assert (await line(room, "Top of the Table"))[0] == mark
    assert "earned **1** of" in await line(room, "Ann")
    assert "earned **0** of" in await line(room, "Bob", room.bob)
    await play(room, WIN, "Stand")
    assert "🏅 **Top of the Table**" in room.text()


async def test_only_a_challenge_with_no_mistake_earns_top_marks(room):
    for who, last_right, mark in ((room.ann, False, "🔒"), (room.bob, True, "🏅")):
        await learner.play(who, answer(await room.slash(who, "challenge")), *[True] * 9, last_right)
        assert (await line(room, "Top Marks", who))[0] == mark


async def test_looking_opens_no_account(room):
    assert "earned **0** of" in await line(room, "Ann")
    assert "has not played here" in told(await room.slash(room.ann, "achievements", member=room.bob))
    assert await room.account(room.ann) is None


async def test_they_are_exported_and_erased_and_a_hand_that_settles_under_no_name_earns_none(room):
    await play(room, SEVENS, "Hit")
    data = json.loads(await answer(await room.slash(room.ann, "privacy export")).attachments[0].read())
    (kept,) = data["servers"][0]["achievements"]
    assert (kept["code"], kept["progress"], kept["earned_at"] > 0) == ("three_sevens", 1, True)
    await room.slash(room.admin, "moderate close")
    await room.deal("TS 9S TH TD 9D 8C", room.ann, room.bob)
    await room.confirm(room.ann, await room.slash(room.ann, "privacy delete"))
    await room.click(room.bob, "Stand")
    left = await room.db.read(lambda db: db.fetch("SELECT account_id, code FROM achievements"))
    assert list(map(tuple, left)) == [((await room.account(room.bob)).id, "company")]
