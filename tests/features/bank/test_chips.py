"""`/balance`, `/daily`, `/pay` and the leaderboards."""

import asyncio
import json

import pytest

from bot.casino import accounts
from bot.features.bank.bank import Bank
from bot.rules.chips import CHIP, MAX_CHIPS
from bot.runtime.clock import DAY, HOUR
from tests import pseudo, simulator
from tests.cogs.test_questions import a_look
from tests.features.tournaments.tournament import Event
from tests.room import answer, buttons, told, words

WIN, LOSE, PUSH = "TS TH TD 8C", "TS TH 7D 8C", "TS TH 8D 8C"


@pytest.fixture(autouse=True)
async def _no_guards(room):
    await room.configure(pay_after_rounds=0, receive_cap=0)


async def play(room, who, *rounds):
    room.stack(*(cards for cards, _ in rounds))
    for _, bet in rounds:
        await room.slash(who, "blackjack", bet=str(bet))
        await room.click(who, "Stand")
    await room.slash(room.admin, "moderate close")


async def board(room, **options):
    return words(answer(await room.slash(room.ann, "leaderboard", **options)))


async def test_balance_ranks_by_wealth_with_stakes_counted(room):
    await room.set_wallet(room.bob, 950)
    await room.deal(LOSE, room.ann)
    assert "has **1,000 chips**.\nOf that, on the table: **100**\nRank in this server: **#1**" in told(
        await room.slash(room.ann, "balance")
    )
    assert "**Bob** has **950 chips**.\nRank in this server: **#2**" in told(
        await room.slash(room.ann, "balance", member=room.bob)
    )
    assert "has not played here" in told(await room.slash(room.ann, "balance", member=room.cat))
    assert await room.account(room.cat) is None


async def test_the_daily_says_how_much_of_the_total_is_on_a_table(room):
    await room.deal(LOSE, room.ann)
    said = told(await room.slash(room.ann, "daily"))
    assert "You have **1,500 chips**.\nOf that, on the table: **100**\n" in said
    assert await room.wallet(room.ann) == 1400
    assert "Of that" not in told(await room.slash(room.bob, "daily"))


async def test_the_daily_comes_once_a_utc_day(room):
    room.skip(DAY - room.env.now().timestamp() % DAY - 60)
    assert "**+500 chips**" in told(await room.slash(room.ann, "daily"))
    assert "had today's gift" in told(await room.slash(room.ann, "daily"))
    await room.wait(61)
    await room.slash(room.ann, "daily")
    assert await room.wallet(room.ann) == 2000


async def test_the_top_up_is_hourly_and_only_for_those_who_cannot_bet(room):
    await room.slash(room.ann, "daily")
    await room.deal(LOSE, room.ann, bet="1495")
    assert "had today's gift" in told(await room.slash(room.ann, "daily"))  # the stake is still hers
    await room.click(room.ann, "Stand")
    assert "A top-up: **+100 chips**" in told(await room.slash(room.ann, "daily"))
    await room.set_wallet(room.ann, 0)
    assert "You just had a top-up" in told(await room.slash(room.ann, "daily"))
    await room.wait(HOUR)
    await room.slash(room.ann, "daily")
    assert await room.wallet(room.ann) == 100


async def test_payments_have_a_daily_cap(room):
    await room.set_wallet(room.ann, 5000)
    paid = await room.slash(room.ann, "pay", member=room.bob, amount="600.5")
    assert words(paid.response) == "**Ann** gave **600.5 chips** to **Bob**."
    assert "up to **399.5 chips** now" in told(
        await room.slash(room.ann, "pay", member=room.cat, amount="400")
    )
    room.skip_days(1)
    await room.slash(room.ann, "pay", member=room.bob, amount="1k")
    assert (await room.wallet(room.ann), await room.wallet(room.bob)) == (3399.5, 2600.5)


async def test_payments_that_make_no_sense_are_refused(room):
    bot = room.guild.add_member(room.env.create_user("Beep", bot=True))
    for member, amount, why in (
        (room.ann, "5", "yourself"),
        (bot, "5", "Bots"),
        (room.env.create_user("Stranger"), "5", "not in this server"),
        (room.bob, "-5", "from 0.01 to 1,000."),
        (room.bob, "0", "too little. Type an amount from 0.01 to 1,000."),
        (room.bob, "1001", "You have only **1,000 chips**"),
    ):
        assert why in told(await room.slash(room.ann, "pay", member=member, amount=amount))
    await room.slash(room.admin, "casino settings", payments=False)
    assert "Payments are off" in told(await room.slash(room.ann, "pay", member=room.bob, amount="5"))
    assert await room.account(room.bob) is None


async def test_whoever_has_paid_gets_no_top_up_for_a_day(room):
    await room.slash(room.admin, "casino settings", daily=0)
    await room.slash(room.ann, "pay", member=room.bob, amount="all")
    room.skip(22 * HOUR)
    assert "You paid someone, so no top-up" in told(await room.slash(room.ann, "daily"))
    room.skip(2 * HOUR)
    assert "A top-up" in told(await room.slash(room.ann, "daily"))


async def test_each_board_has_its_own_leader_and_the_week_starts_again(room):
    await play(room, room.ann, (WIN, 10), (PUSH, 10), (WIN, 10), (WIN, 10), (LOSE, 10), (WIN, 10))
    await play(room, room.bob, (WIN, 500), (LOSE, 600))
    await room.slash(room.bob, "daily")

    assert "🥇 **Bob** · **1,400**" in await board(room)
    assert "🥇 **Ann** · **+30**\n🥈 **Bob** · **−100**" in await board(room, by="profit", period="this week")
    assert "🥇 **Bob** · **+500**" in await board(room, by="biggest win")
    assert "🥇 **Ann** · **3** wins" in await board(room, by="streak")

    room.skip_days(7)
    await play(room, room.bob, (WIN, 20))
    assert "🥇 **Bob** · **+20**\n\n**Ann** is not on" in await board(room, period="this week")
    assert "Chips are not ranked by week" in await board(room, by="chips", period="this week")
    assert "🥇 **Ann** · **+30**" in await board(room, by="profit", period="all time")


async def test_turning_somebody_elses_page_gives_a_private_copy(room):
    for number in range(11):
        await room.slash(room.member(f"Player {number}"), "daily")
    await room.set_wallet(room.bob, 900)
    shown = (await room.slash(room.ann, "leaderboard")).response
    assert buttons(shown.message)["Previous"].disabled
    await room.restart()

    own = told(await room.bob.click(shown, label="Next"))

    assert "🥇 **Player 10**" in own
    assert "**Bob** is **#12**" in own
    assert "Page 1" in words(shown)
    await room.ann.click(shown, label="Next")
    assert "Page 2" in words(shown)


async def test_a_released_boards_button_still_turns_its_owners_page(room):
    await room.slash(room.ann, "daily")
    shown = (await room.slash(room.ann, "leaderboard")).response
    released = f"cc:board:{(await room.account(room.ann)).id}:chips:all time:0:1"
    simulator.emit_click(room.env, room.ann, simulator.message_payload(room.env, shown.message), released)
    await room.env.settle()
    assert "Page 2" in words(shown)


async def test_looking_stores_nothing(room):
    await play(room, room.bob, (WIN, 10))
    for erased in (False, True):
        for command in ("leaderboard", "history", "stats", "verify", "rules", "help", "balance"):
            said = words(answer(await room.slash(room.ann, command)))
            assert await room.account(room.ann) is None, command
        assert f"You have **{'0' if erased else '1,000'} chips**" in said
        await room.slash(room.ann, "daily")
        await room.confirm(room.ann, await room.slash(room.ann, "privacy delete"))


async def test_all_and_max_pay_what_the_cap_allows_and_a_refusal_says_what_would_work(room):
    async def pay(amount):
        return words(answer(await room.slash(room.ann, "pay", member=room.bob, amount=amount)))

    await room.set_wallet(room.ann, 1005)
    assert "gave **1 chip** to" in await pay("1")
    assert "gave **999 chips** to" in await pay("max")
    assert "paid today's limit of **1,000 chips**. Try again <t:" in await pay("1")
    room.skip_days(1)
    assert "Type 0.01 to 5," in await pay("lots")
    assert "gave **5 chips** to" in await pay("all")
    assert "your wallet is empty" in await pay("all")


async def test_a_top_up_covers_the_smallest_bet_once_a_day_and_is_the_usual_one_between(room):
    await room.slash(room.admin, "casino rules", channel=room.channel, min_bet=500)
    await room.slash(room.admin, "casino settings", daily=0, channels=f"<#{room.channel.id}>")
    await room.set_wallet(room.ann, 30)
    assert "**+470 chips**. You have **500 chips**.\n`/blackjack`" in told(
        await room.slash(room.ann, "daily")
    )
    room.skip(HOUR)
    assert "no daily gift" in told(await room.slash(room.ann, "daily"))
    await room.set_wallet(room.ann, 0)
    assert "Still too little to bet. `/daily` gives a top-up <t:" in told(await room.slash(room.ann, "daily"))
    assert await room.wallet(room.ann) == 100
    room.skip(DAY - HOUR)
    await room.slash(room.ann, "daily")
    assert await room.wallet(room.ann) == 500


@pytest.mark.parametrize(("top_up", "wallet"), [(100, 5000), (0, 1500)])
async def test_a_newcomer_can_reach_a_high_minimum_unless_top_ups_are_off(room, top_up, wallet):
    await room.configure(rules={"min_bet": 5000}, top_up=top_up)
    assert ("too little to bet" in told(await room.slash(room.ann, "daily"))) == bool(top_up)
    await room.slash(room.ann, "daily")
    assert await room.wallet(room.ann) == wallet


async def test_a_cheap_channel_counts_only_for_those_who_may_bet_in_it(room):
    cheap, role = room.guild.create_text_channel("cheap"), room.guild.create_role("VIP")
    vip = room.guild.add_member(room.env.create_user("Vip"), roles=[role])
    await room.configure(
        starting_chips=0,
        daily=0,
        rules={"min_bet": 500},
        channel_rules={cheap.id: {"min_bet": 10}},
        access_roles={cheap.id: role.id},
    )
    for who, wallet in ((vip, 100), (room.ann, 500)):
        await room.slash(who, "daily")
        assert await room.wallet(who) == wallet


@pytest.mark.parametrize("how", ["pays", "buys", "erases"])
async def test_no_large_top_up_comes_within_a_day_of_passing_chips_on(room, how):
    await room.configure(starting_chips=0, daily=0, rules={"min_bet": 5000})
    if how == "erases":
        await room.slash(room.ann, "daily")
        await room.confirm(room.ann, await room.slash(room.ann, "privacy delete"))
    else:
        await room.set_wallet(room.ann, 1000)
    if how == "pays":
        await room.slash(room.ann, "pay", member=room.bob, amount="all")
    if how == "buys":
        await room.confirm(room.ann, await room.ann.click(await a_look(room, room.ann), label="Buy"))
    room.skip(23 * HOUR)
    await room.slash(room.ann, "daily")
    assert await room.wallet(room.ann) < 1100
    room.skip(HOUR)
    await room.slash(room.ann, "daily")
    assert await room.wallet(room.ann) == 5000


async def test_a_buy_in_is_wealth_wherever_wealth_counts(room):
    await room.set_wallet(room.bob, 950)
    await Event.create(room, room.admin, "live", room.ann, buy_in="900")
    await room.restart()
    assert told(await room.slash(room.ann, "balance")) == (
        "**Ann** has **1,000 chips**.\nOf that, in tournament buy-ins: **900**\nRank in this server: **#1**"
    )
    assert "🥇 **Ann** · **1,000**" in await board(room)
    sheet = await answer(await room.slash(room.admin, "casino export")).attachments[0].read()
    assert f"{room.ann.id},1000," in sheet.decode()
    own = await answer(await room.slash(room.ann, "privacy export")).attachments[0].read()
    assert [(each["balance"], each["buy_ins"]) for each in json.loads(own)["servers"]] == [(100, 900)]
    assert "buy-ins: **900 chips**" in told(await room.slash(room.admin, "casino ledger", member=room.ann))
    asked = await room.slash(room.admin, "casino take", member=room.ann, amount="all")
    assert "**900 chips** in tournament buy-ins is not touched" in told(asked)
    assert "now has **900 chips**" in words((await room.confirm(room.admin, asked)).response)


@pytest.mark.parametrize("ending", ["withdrawn", "cancelled", "played"])
async def test_a_buy_in_earns_no_top_up_and_stops_counting_with_its_tournament(room, ending):
    for who in (room.ann, room.bob):
        await room.slash(who, "daily")
    event = await Event.create(room, room.admin, "live", room.ann, room.bob, buy_in="1500", rounds=1)
    assert "had today's gift" in told(await room.slash(room.ann, "daily"))
    if ending == "withdrawn":
        await event.press(room.ann, "Withdraw")
    elif ending == "cancelled":
        await room.slash(room.admin, "tournament cancel")
    else:
        await event.press(room.admin, "Start")
        room.stack("TS TH 9D 7C TC 9C")
        for label in ("100", "Stand"):
            for who in (room.ann, room.bob):
                await event.act(who, label)
    wealth = "0" if ending == "played" else "1,500"
    assert f"has **{wealth} chips**.\nRank" in told(await room.slash(room.ann, "balance"))
    assert ("A top-up" in told(await room.slash(room.ann, "daily"))) == (ending == "played")


async def test_the_audit_finds_a_buy_in_that_no_tournament_holds(room):
    await room.slash(room.ann, "daily")
    account = await room.account(room.ann)
    await room.db.write(accounts.hold, [account.id], 500)
    assert len(await room.faults()) == 1
    await room.db.write(accounts.hold, [account.id], -500)


async def test_nobody_is_yet_to_come_on_a_finished_seasons_board(room):
    await room.confirm(room.admin, await room.slash(room.admin, "casino season"))
    assert "Nobody is on this board.\n" in await board(room, season=1)


async def test_a_command_that_only_looks_or_is_refused_or_cancelled_opens_no_account(room):
    """`/daily`, `/train` and `/challenge` are left out: a newcomer is never refused them."""
    await room.configure(pay_after_rounds=1)
    given = {
        "member": room.bob,
        "amount": "5",
        "mode": "off",
        "file": ("a.csv", f"id,balance\n{room.bob.id},5\n".encode()),
        "channel": room.channel,
        "role": room.guild.create_role("Plain"),
        "price": 5,
        "percent": 5,
        "duration": "2d",
        "format": "live",
    }
    refused = {
        "blackjack": {"bet": "5000"},
        "casino give": {"amount": str(MAX_CHIPS // CHIP)},
        "moderate ban": {"duration": "soon"},
        "tournament create": {"lasts": "1h"},
    }
    simulator.open_command_to_all(room.env, "moderate")
    commands = [each for each in room.env.bot.tree.walk_commands() if hasattr(each, "parameters")]
    for command in (each for each in commands if each.name not in {"daily", "train", "challenge"}):
        name = command.qualified_name
        wanted = [each.display_name for each in command.parameters if each.required or each.name == "member"]
        options = {option: given[option] for option in wanted} | refused.get(name, {})
        shown = answer(await room.slash(room.admin, name, **options))
        if "Cancel" in buttons(shown.message):
            await room.admin.click(shown, label="Cancel")
        assert [await room.account(who) for who in (room.admin, room.bob)] == [None, None], name
    await room.slash(room.bob, "blackjack", table="solo", bet="5000")
    assert "Nobody is here" in await board(room)


async def test_a_click_that_is_refused_or_cancelled_opens_no_account(room):
    event = await Event.create(room, room.admin, "live", buy_in="2000")
    for label in ("Enter", "Withdraw", "Start"):
        assert (await event.press(room.ann, label)).ephemeral
    await room.deal(WIN, room.bob)
    for label in ("Hit", "Hint", "More…"):
        assert (await room.click(room.ann, label)).ephemeral
    await room.click(room.bob, "Stand")
    assert (await room.bet(room.ann, 5000)).ephemeral
    await room.confirm(room.ann, await room.ann.click(await a_look(room, room.ann), label="Buy"), "Cancel")
    assert await room.account(room.ann) is None


async def test_a_nickname_that_shows_as_nothing_gives_way_to_the_username(room):
    simulator.rename(room.env, room.ann, "\u3164")
    await room.slash(room.ann, "daily")
    assert "🥇 **Ann**" in await board(room)


async def test_a_refusal_stays_private_after_a_public_defer(room, monkeypatch):
    real = room.services.use(Bank).pay

    async def slowly(*arguments):
        await asyncio.sleep(0.1)
        return await real(*arguments)

    monkeypatch.setattr("cogs.ui.reply.DEFER_AFTER_SECONDS", 0)
    monkeypatch.setattr(room.services.use(Bank), "pay", slowly)
    result = await room.slash(room.ann, "pay", member=room.bob, amount="5000")
    assert {"type": 5} in [request.json for request in room.env.http_requests]  # thinking, in public
    assert "1,000" in told(result)
    assert [message for message in room.channel.history() if not message.flags.ephemeral] == []


@pytest.mark.parametrize(("locale", "typed", "amount"), [("tr", "5b", 5000), ("de", "2 Tsd", 2000)])
async def test_an_amount_is_read_in_the_language_of_whoever_types_it(room, locale, typed, amount):
    await room.configure(starting_chips=20_000, pay_cap=20_000)
    pseudo.give_members(room.env, room.ann, room.admin, locale=locale)
    await room.slash(room.ann, "pay", member=room.bob, amount=typed)
    await room.slash(room.admin, "casino give", member=room.bob, amount=typed)
    assert await room.wallet(room.bob) == 20_000 + 2 * amount
    room.stack("TS 6D 6H TC")
    await room.slash(room.ann, "blackjack", bet=typed)
    assert (await room.account(room.ann)).staked == amount * 100
