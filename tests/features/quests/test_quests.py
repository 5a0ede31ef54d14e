"""Quests at the tables and in the trainer, and `/quests`."""

import asyncio
import json
import re

import pytest

from bot.accounts import Member
from bot.casino import accounts, servers
from bot.casino.settings import NEW_SERVER, ServerSettings, StoredServer
from bot.features.quests import days, progress, rewards
from bot.features.quests.days import QuestTerms
from bot.features.quests.goals import BY_CODE, GROUPS
from bot.rules.cards import parse_cards
from bot.rules.chips import CHIP
from bot.rules.hand import Hand
from bot.rules.options import Options
from bot.rules.state import Phase, Round
from bot.runtime.clock import DAY, HOUR
from bot.table.state import Deal
from tests.features.friendly.test_anywhere import Place
from tests.features.learning import learner
from tests.features.quests.month import play_month
from tests.features.statements import CountingConnection
from tests.features.tournaments.tournament import Event
from tests.room import answer, told, words

WIN, BLACKJACK, MARK = "TS TH TD 8C", "AS 7H KD 9C", "🏅 **Quest done**"


async def on_a_day_with(room, *codes):
    """Turn quests on, and go to one in the morning of the next day that has these."""
    await room.configure(quest_bonus=40)
    now = room.services.clock.seconds()
    day = now // DAY + 1
    while not {group[day % len(group)].code for group in GROUPS}.issuperset(codes):
        day += 1
    room.skip(day * DAY + HOUR - now)


async def play(room, cards, *moves, bet="10"):
    room.stack(cards)
    await room.slash(room.ann, "blackjack", bet=bet)
    for move in moves:
        await room.click(room.ann, move)


async def page(room, who=None):
    return told(await room.slash(who or room.ann, "quests"))


async def state(room, code, who=None):
    """How far the quest is, such as 1/3, or what it paid."""
    return re.search(re.escape(BY_CODE[code].task[0]) + r" [`*]+([^`*]+)", await page(room, who))[1]


async def paid(room):
    sql = "SELECT amount FROM transfers WHERE reason = 'quest' ORDER BY id"
    return [amount / CHIP for (amount,) in await room.db.read(lambda db: db.fetch(sql))]


async def test_a_quest_pays_once_whatever_the_bet_and_is_a_mark_in_the_result(room):
    await on_a_day_with(room, "blackjack")
    assert (await page(room)).count("⬜") == 3
    assert await room.account(room.ann) is None
    await play(room, BLACKJACK)
    assert MARK in room.text()
    assert "1,215" in room.text()
    assert [each for each in room.channel.history() if not each.embeds and not each.flags.ephemeral] == []
    room.skip_days(len(GROUPS[0]))
    await play(room, BLACKJACK, bet="500")
    await play(room, BLACKJACK)
    assert MARK not in room.text()
    assert (await state(room, "blackjack"), await paid(room)) == ("+200", [200, 200])


async def test_progress_outlasts_a_crash_and_a_seasons_end_and_neither_brings_a_second_set(room):
    await room.configure(quest_bonus=40)
    await room.slash(room.ann, "daily")
    account, ends_at = await room.account(room.ann), room.services.clock.seconds() + DAY
    codes = enumerate(("twenties", "stands", "trainer"))
    await room.db.write(progress.save, [progress.QuestProgress(account.id, n, ends_at, c) for n, c in codes])
    await play(room, WIN, "Stand")
    await play(room, WIN)
    await room.restart()
    await room.slash(room.ann, "blackjack")
    await room.click(room.ann, "Stand")
    assert MARK in room.text()
    await room.confirm(room.admin, await room.slash(room.admin, "casino season"))
    assert await room.wallet(room.ann) == 1000
    for _ in range(2):
        await play(room, WIN, "Stand")
    assert (await state(room, "stands"), await paid(room)) == ("4/12", [200])


async def test_only_a_best_double_with_no_hint_that_wins_pays_and_the_next_result_has_its_mark(room):
    await on_a_day_with(room, "won_double", "rounds")
    await play(room, "6S 6H 5D TC 2S 5C", "Double")
    await play(room, "6S 6H 5D TC TS 2C", "Hint", "Double")
    await play(room, "TS 6H 5D TC 5S 2C", "Double")
    await play(room, "5S 6H 5D TC 6S TS TD 7C 2C", "Split", "Double", "Stand")  # fives are never split
    assert await state(room, "won_double") == "0/1"
    await play(room, "8S 6H 8D TC 3S 2S 3D TD 2C", "Split", "Double", "Double")
    assert await state(room, "won_double") == "+200"
    await play(room, WIN, "Stand")
    assert MARK in room.text()
    assert await paid(room) == [200]


async def test_a_mistake_ends_a_run_and_a_round_that_times_out_is_not_played(room):
    await on_a_day_with(room, "best_run", "rounds")
    await play(room, WIN, "Stand")
    assert await state(room, "best_run") == "1/12"
    await play(room, "TS TH 2D 8C", "Stand")
    await play(room, WIN)
    await room.wait(31)
    assert (await state(room, "best_run"), await state(room, "rounds")) == ("0/12", "2/10")


async def test_a_round_with_two_others_pays_each_but_the_banned(room):
    await on_a_day_with(room, "company")
    await room.deal("TS TH TD 9C TC KH KD 8C", room.ann, room.bob, room.cat)
    await room.click(room.ann, "Stand")
    await room.slash(room.admin, "moderate ban", member=room.ann, duration="1h")
    for who in (room.bob, room.cat):
        await room.click(who, "Stand")
    assert await paid(room) == [200, 200]
    assert "during a break or a ban" in await page(room)
    room.skip(2 * HOUR)
    assert await state(room, "company") == "0/20"


async def test_the_trainer_counts_but_not_during_a_break(room):
    await on_a_day_with(room, "trainer_run")
    shown = answer(await room.slash(room.ann, "train"))
    await learner.play(room.ann, shown, *[True] * 4)
    await room.slash(room.ann, "break", duration="1h")
    await learner.play(room.ann, shown, True)
    assert await paid(room) == []
    room.skip(2 * HOUR)
    await learner.play(room.ann, shown, True, True)
    assert await paid(room) == [200]


@pytest.mark.user_installs
async def test_the_trainer_pays_nothing_where_there_is_no_server(room):
    await on_a_day_with(room, "trainer_run")
    shown = answer(await Place(room).slash(room.ann, "train"))
    await learner.play(room.ann, shown, *[True] * 5)
    assert await paid(room) == []
    assert not await room.db.read(lambda db: db.fetch("SELECT 1 FROM quests"))


async def test_a_tournaments_rounds_do_not_count(room):
    await on_a_day_with(room, "rounds", "stands")
    event = await Event.create(room, room.admin, "open", room.ann, room.bob, rounds=3, lasts="1h")
    assert "won **100**" in words((await event.play(room.ann, WIN)).message)
    assert (await state(room, "rounds"), await state(room, "stands")) == ("0/10", "0/12")


async def test_a_friendly_tables_rounds_do_not_count(room):
    await on_a_day_with(room, "blackjack")
    await room.slash(room.ann, "daily")
    room.stack(BLACKJACK)
    assert "blackjack" in words(answer(await room.slash(room.ann, "blackjack", table="friendly", bet="10")))
    assert len(await room.receipts()) == 1
    assert await state(room, "blackjack") == "0/1"


async def test_answers_that_are_stored_at_once_all_count_and_pay_once(room):
    await on_a_day_with(room, "trainer")
    await room.slash(room.ann, "daily")
    account, now = await room.account(room.ann), room.services.clock.seconds()
    for times, due in ((9, []), (4, [200])):
        await asyncio.gather(
            *(room.db.write(rewards.count_answer, account.id, True, now) for _ in range(times))
        )
        assert await paid(room) == due


async def test_they_are_exported_and_erasing_earns_no_second_set(room):
    await on_a_day_with(room, "blackjack")
    await play(room, BLACKJACK)
    data = json.loads(await answer(await room.slash(room.ann, "privacy export")).attachments[0].read())
    assert [each["paid"] for each in data["servers"][0]["quests"]] == [200, 0, 0]
    for _ in range(2):
        await room.confirm(room.ann, await room.slash(room.ann, "privacy delete"))
        assert "You have had today's quests" in await page(room)
        await room.slash(room.ann, "daily")
        await room.set_wallet(room.ann, 100)
        await play(room, BLACKJACK)
        assert "wallet **115**" in room.text()
    assert await paid(room) == [200]
    room.skip_days(1)
    assert (await page(room)).count("⬜") == 3
    room.skip_days(2)
    await room.wait(HOUR)
    assert not await room.db.read(lambda db: db.fetch("SELECT 1 FROM quest_waits"))


async def test_a_new_time_zone_brings_no_early_set(room):
    await on_a_day_with(room, "blackjack")
    await play(room, BLACKJACK)
    await room.slash(room.admin, "casino settings", timezone="UTC-03:00")
    room.skip(3 * HOUR)  # past midnight there
    assert await state(room, "blackjack") == "+200"
    room.skip(20 * HOUR)
    await play(room, WIN, "Stand")
    second = await page(room)
    room.skip(4 * HOUR)  # past midnight there again
    assert "✅" not in second
    assert await page(room) == second


async def test_a_quest_that_a_channels_new_rules_forbid_is_replaced_and_the_others_stay(room):
    await on_a_day_with(room, "insurance", "rounds")
    await play(room, WIN, "Stand")
    assert "insurance" in await page(room)
    await room.slash(room.admin, "casino rules", channel=room.channel, insurance=False)
    assert "insurance" not in await page(room)
    assert ((await page(room)).count("⬜"), await state(room, "rounds")) == (3, "1/10")


@pytest.mark.parametrize(
    ("changes", "said", "rewards"),
    [
        ({"daily": 50, "quest_bonus": 25}, "12.5", [12.5]),
        ({"quest_bonus": 0}, "has no quests", []),
        ({"daily": 0}, "has no quests", []),
    ],
)
async def test_the_reward_follows_the_settings(room, changes, said, rewards):
    await on_a_day_with(room, "blackjack")
    await room.slash(room.admin, "casino settings", **changes)
    await play(room, BLACKJACK)
    assert said in await page(room)
    assert await paid(room) == rewards


async def test_the_audit_finds_a_quest_that_the_ledger_did_not_pay(room):
    await on_a_day_with(room, "blackjack")
    await play(room, BLACKJACK)
    await room.db.write(lambda db: db.execute("UPDATE quests SET paid = paid + 1 WHERE place = 0"))
    assert await room.faults() == ["account 1: the ledger does not bear out its quest blackjack"]
    await room.db.write(lambda db: db.execute("UPDATE quests SET paid = paid - 1 WHERE place = 0"))


def test_every_kind_comes_up_and_none_that_the_rules_forbid():
    def offered(settings):
        terms = QuestTerms.of(settings)
        return {each.code for day in range(1, 8) for each in days.today(terms, 1, [], 0, day * DAY)}

    strict = ServerSettings(rules={"seats": 2, "max_hands": 1, "insurance": False})
    assert len(offered(NEW_SERVER)) == len(BY_CODE) == 18
    assert BY_CODE.keys() - offered(strict) == {"company", "pair_moves", "insurance"}
    assert QuestTerms.of(ServerSettings.from_stored(StoredServer("{}"))).reward == 200 * CHIP


@pytest.mark.parametrize(
    ("code", "counted", "passed_over"),
    [
        ("aces", ["AS 5D", "AS 2C/AD 3C"], ["5S 2D AS", "8S AS/8D AD"]),
        ("blackjack", ["AS KD"], ["AS KD/AD KC", "7S 7D 7C"]),
        ("pairs", ["KS TD", "8S 2C/8D 3C"], ["9S TD"]),
        ("twenties", ["AS 9D", "KS 2C/KD 3C"], ["5S 5D KD"]),
    ],
)
async def test_a_crowds_opening_cards_count_in_a_few_statements(db, code, counted, passed_over):
    seats = (counted + passed_over) * 20
    hands = tuple(
        Hand(seat, parse_cards(cards), 10, from_split="/" in played)
        for seat, played in enumerate(seats, 1)
        for cards in played.split("/")
    )
    now = ([quest.code for quest in GROUPS[0]].index(code) + 7) * DAY

    async def work(connection):
        await servers.ensure(connection, 1)
        ids = [
            (await accounts.ensure(connection, Member(1, n, "", ""), 0, now)).id for n in range(len(seats))
        ]
        finished = Round(Options(), Phase.OVER, hands, parse_cards("9S 9D"), ())
        counting = CountingConnection(connection)
        await rewards.count_round(counting, Deal(finished, tuple(ids), (), announced=True), now)
        return [(await progress.of(connection, key))[0].reached for key in ids], counting.statements

    reached, statements = await db.write(work)
    assert reached == [played in counted for played in seats]
    assert statements.count("fetch") <= 4
    assert statements.count("execute_many") <= 2


async def test_a_round_that_advances_nothing_takes_one_statement(db):
    hands = tuple(Hand(seat, parse_cards("TS 8D"), 10) for seat in (1, 2, 3))
    finished = Round(Options(), Phase.OVER, hands, parse_cards("9S 9D"), ())
    now = ([quest.code for quest in GROUPS[0]].index("aces") + 7) * DAY

    async def work(connection):
        ids = [(await accounts.ensure(connection, Member(1, n, "", ""), 0, now)).id for n in range(3)]
        deal, counting = Deal(finished, tuple(ids), (), announced=True), CountingConnection(connection)
        await rewards.count_round(connection, deal, now)  # stores the day's quests
        return await rewards.count_round(counting, deal, now), counting.statements

    assert await db.write(work) == ([], ["fetch"])


async def test_a_simulated_month_of_playing_beats_one_of_only_taking_the_daily(db):
    month = await play_month(db, seed=0)
    assert month.player > month.collector
    assert month.quests >= 45
