"""Both formats, from creation to payment."""

import json

import discord

from bot.casino import ledger, servers
from bot.cli._restoring import renew
from bot.features.privacy import erasure
from bot.runtime.clock import DAY, HOUR
from tests import simulator
from tests.features.tournaments.tournament import LOSE, TIE, WIN, Event
from tests.room import SERVER_ID, answer, buttons, press, told, words


async def wallets(room, *members):
    return [await room.wallet(member) for member in members]


async def test_a_live_tournament_is_played_and_paid_beside_an_ordinary_table(room):
    ann, bob, cat = room.ann, room.bob, room.cat
    await room.slash(cat, "blackjack")
    event = await Event.create(room, room.admin, "live", ann, name="Cup *1*", buy_in="100", rounds=2)
    assert "needs two entrants" in told(await event.press(room.admin, "Start"))
    assert "one entry" in told(await event.press(ann, "Enter"))
    await event.press(bob, "Enter")
    assert "Only its creator" in told(await event.press(ann, "Start"))
    assert "Prize pool: **200 chips**" in await event.text()
    assert event.message.embeds[0].title == r"🏆 Cup \*1\*"
    await event.press(room.admin, "Start")
    assert not buttons(event.message)
    assert any(f"<@{ann.id}> and <@{bob.id}>" in each.content for each in room.channel.history())
    assert event.enabled == {"20", "100", "250", "Bet…", "More…"}
    assert "started" in told(await event.forge(cat, "cc:tournament:1:enter"))
    assert "started" in told(await event.forge(ann, "cc:tournament:1:withdraw"))
    assert "not entered" in told(await event.act(cat, "100"))
    await room.slash(room.admin, "casino rules", blackjack_pays="6:5")

    room.stack("TS TH 9D TC 7H 9C", "9S 9H TD 9C TC 9D")
    assert "You bet **337**" in told(await ann.submit_modal(await event.act(ann, "Bet…"), {"amount": "337"}))
    shown = event.table.embeds[0].description + repr(room.easel.scene)
    assert "**Ann** has bet · stack **1,000**" in shown
    assert room.services.tables.at(room.channel.id, tournament=True).table.options.blackjack_pays == "3:2"
    assert "337" not in shown
    assert "663" not in shown
    deal_now = buttons(event.table)["100"].custom_id.replace("bet:100", "deal")
    assert "not allowed" in told(await event.forge(ann, deal_now, event.table))
    assert "not allowed" in told(await event.forge(ann, deal_now.replace("deal", "leave"), event.table))
    await event.act(bob, "100")
    assert not {"Hint", "Join", "Leave"} & event.enabled
    assert "not your turn" in told(await event.act(bob, "Stand"))
    await event.act(ann, "Stand")
    await event.act(bob, "Stand")
    assert not any("You bet" in each.content for each in room.channel.history(viewer=ann))
    assert "round 2 of 2" in words(event.table)
    assert "🥇 **Ann** · 1,337\n🥈 **Bob** · 900" in await event.text()

    await event.act(ann, "20")
    await event.act(bob, "20")
    assert "**Bob** is playing" in told(await event.act(ann, "Stand"))
    await event.act(bob, "Stand")
    await event.act(ann, "Stand")
    assert "That was the last round" in words(event.table)
    assert "🥇 **Ann** · 1,337 · wins **200 chips**" in words(event.result)
    assert event.result.attachments
    assert f"<@{ann.id}>" in event.result.content
    assert await wallets(room, ann, bob) == [1100, 900]
    assert room.services.tables.at(room.channel.id).table.round == 1

    stats = words(answer(await room.slash(ann, "stats")))
    assert "Tournaments won: **1**" in stats
    assert "Profit" not in stats
    assert "Tournaments won: **0**" in words(answer(await room.slash(bob, "stats")))
    assert "Nobody is here yet" in words(answer(await room.slash(ann, "leaderboard", by="profit")))
    assert told(await room.slash(ann, "history")).count("tournament chips") == 2
    assert "tournament chips\nDealer `9♦ 9♣`" in told(await room.slash(ann, "verify", round=1))
    assert "You are number **2**, with **880**" in told(await room.slash(bob, "tournament standings"))


async def test_the_absent_bet_the_minimum_and_cannot_win_and_the_broke_are_out(room):
    ann, bob, cat = room.ann, room.bob, room.cat
    event = await Event.create(room, ann, "live", ann, bob, cat, rounds=3, starts_in="5m")
    await room.wait(301)
    room.stack("TS TH TC TD 7S 7H 2C 9D", "TS TH TC TD 7S 2H 7C 9D", "TS TH TD 2S 7H 9D")
    for _ in range(2):
        await event.act(ann, "500")
        await event.act(bob, "100")
        await room.wait(31)
        await event.act(*((ann, "Stand") if "👉 **Ann**" in words(event.table) else (bob, "Stand")))
        await event.act(*((ann, "Stand") if "👉 **Ann**" in words(event.table) else (bob, "Stand")))
    assert "out of the tournament" in told(await event.act(ann, "More…"))
    assert "💰\xa0960" in words(event.table)
    assert "you are out" in told(await event.act(ann, "20"))
    assert "Play has begun" in told(await room.slash(ann, "tournament cancel"))
    await room.restart()
    await room.wait(61)
    assert words(event.result).endswith("🥇 **Bob** · 780\n\n__Could not win__\n**Cat** · 940 · never bet")


async def test_an_open_tournament_is_played_at_will_and_charges_for_unplayed_rounds(room):
    ann, bob, cat, dan, eve = room.ann, room.bob, room.cat, room.member("Dan"), room.member("Eve")
    event = await Event.create(
        room, room.admin, "open", ann, bob, cat, dan, eve, buy_in="100", prize="601", rounds=3, lasts="2h"
    )
    await event.press(eve, "Play")
    assert "100 chips** back" in told(await event.press(eve, "Withdraw"))
    assert "not entered" in told(await event.press(eve, "Play"))
    own = answer(await room.slash(ann, "blackjack", table="solo"))
    table = await event.play(ann, WIN)
    await press(ann, table, "Leave")
    assert "You have 2 rounds left" in words(table.message)
    assert "no longer withdraw" in told(await event.press(ann, "Withdraw"))
    assert "🥇 **Ann** · 1,060 · 1/3" in await event.text()
    assert "**Ann** · 💰\xa0**900 chips**" in words(own.message)
    await room.restart()
    await event.play(ann, TIE, LOSE, bet="20")
    assert "played all your rounds" in told(await event.press(ann, "Play"))
    await event.play(bob, LOSE, LOSE, bet="500")
    assert "you are out" in told(await event.press(bob, "Play"))
    await room.slash(room.admin, "casino season")
    assert "during a tournament" in told(
        await room.confirm(room.admin, await room.slash(room.admin, "casino season"))
    )

    await room.wait(2 * HOUR - 100)
    room.stack(WIN)
    await cat.click(await event.play(cat), label="250")  # still in play at the end
    await room.wait(101)
    assert await wallets(room, cat, ann, bob, dan, eve) == [1400.5, 1200.3, 1100.2, 900, 1000]
    assert "🥇 **Cat** · 1,210 · wins **500.5 chips**" in words(event.result)
    assert "is over" in told(await event.forge(dan, "cc:tournament:1:play"))
    over = await room.confirm(room.admin, await room.slash(room.admin, "casino season"))
    assert "Season 1 is over" in words(answer(over))


async def test_buy_ins_go_back_when_it_is_cancelled_unplayed_or_short_of_entrants(room):
    ann, bob = room.ann, room.bob
    rooms = [room.guild.create_text_channel(f"room-{number}") for number in range(5)]
    paying = {"buy_in": "100", "prize": "500"}
    short = await Event.create(room, room.admin, "live", ann, where=rooms[0], starts_in="1m", **paying)
    idle = await Event.create(room, room.admin, "open", ann, bob, where=rooms[1], **paying)
    cancelled = await Event.create(room, room.admin, "open", ann, bob, where=rooms[2], **paying)
    own = await Event.create(room, bob, "live", ann, where=rooms[3])
    for who, where, why in ((ann, rooms[3], "already has"), (bob, rooms[4], "one tournament at a time")):
        assert why in told(await room.slash(who, "tournament create", where=where, format="live"))
    forgotten = await Event.create(room, ann, "live", where=rooms[4])
    assert "5 tournaments" in told(await room.slash(room.admin, "tournament create", format="live"))
    assert "Use this in one of them" in told(await room.slash(room.admin, "tournament end"))
    assert await wallets(room, ann, bob) == [700, 800]

    assert "Only its creator" in told(await room.slash(ann, "tournament cancel", where=rooms[3]))
    await room.slash(bob, "tournament cancel", where=rooms[3])
    await cancelled.play(ann, WIN)
    await room.slash(room.admin, "tournament cancel", where=rooms[2])
    await room.slash(room.admin, "tournament end", where=rooms[1])
    room.skip_days(2)
    await room.wait(61)
    for event, why in (
        (own, "cancelled"),
        (cancelled, "cancelled"),
        (idle, "no winner"),
        (short, "two entrants"),
    ):
        assert why in words(event.message)
        assert why in words(event.result)
    assert not buttons(forgotten.message)
    logged = told(await room.slash(room.admin, "casino ledger"))
    assert [logged.count(each) for each in ("prize of 500", "Ended the", "Cancelled the")] == [3, 1, 1]
    assert await wallets(room, ann, bob) == [1000, 1000]


async def test_an_outage_delays_a_start_and_cuts_no_tournament_short(room):
    ann, bob, outages = room.ann, room.bob, room.services.outages
    event = await Event.create(room, ann, "live", ann, bob, rounds=1, starts_in="1m")
    for _ in ("over the start", "over the first bets"):
        outages.begin(0, 1)
        await room.wait(HOUR)
        simulator.resume_gateway(room.env)
        await room.wait(6)
        assert "round 1 of 1" in words(event.table)
    room.stack("TS TH 9D TC 7H 9C")
    for label in ("100", "Stand"):
        await event.act(ann, label)
        await event.act(bob, label)
    assert words(event.result).endswith("🥇 **Ann** · 1,100")


async def test_terms_that_a_member_cannot_set_are_refused(room):
    for options, why in (
        ({"format": "open"}, "Manage Server"),
        ({"prize": "5"}, "Manage Server"),
        ({"repeat": "daily"}, "Manage Server"),
        ({"lasts": "1h"}, "Leave out `lasts`"),
        ({"starts_in": "15 days"}, "up to 14 days"),
        ({"buy_in": "half"}, "not a fixed amount"),
        ({"buy_in": "lots" * 1000}, "not a fixed amount"),
        ({"buy_in": "1,001"}, "up to **1,000 chips**"),
    ):
        assert why in told(await room.slash(room.ann, "tournament create", **{"format": "live"} | options))
    assert "no tournament" in told(await room.slash(room.ann, "tournament standings"))


async def test_a_members_tournament_is_no_way_round_the_payment_settings(room):
    ann, bob, cat = room.ann, room.bob, room.cat

    await room.configure(pay_after_rounds=0, receive_cap=0)
    event = await Event.create(room, ann, "live", buy_in="300", rounds=1)
    await room.configure(pay_after_rounds=20)
    assert "20 more rounds" in told(await event.press(ann, "Enter"))
    await room.configure(payments=False, pay_after_rounds=0, pay_cap=400, receive_cap=500)
    assert "Payments are off" in told(await event.press(ann, "Enter"))
    await room.configure(payments=True)
    await room.slash(cat, "pay", member=room.admin, amount="101")
    assert "today's payment limit" in told(await event.press(cat, "Enter"))
    await event.press(ann, "Enter")
    await event.press(bob, "Enter")
    assert "full at 2:" in told(await event.press(room.member("Dan"), "Enter"))

    async def room_left():
        return [
            told(await room.slash(bob, "pay", member=cat, amount="150")),
            told(await room.slash(cat, "pay", member=ann, amount="250")),
        ]

    before = await room_left()
    assert "up to **100 chips**" in before[0]
    assert "only **200 chips**" in before[1]
    await event.press(ann, "Start")
    room.stack("TS TH 9D TC 7H 9C")
    for label in ("100", "Stand"):
        await event.act(ann, label)
        await event.act(bob, label)
    assert await wallets(room, ann, bob) == [1300, 700]
    assert await room_left() == before


async def test_those_on_a_break_banned_gone_or_erased_do_not_enter_or_win(room):
    ann, bob, cat, dan, eve = room.ann, room.bob, room.cat, room.member("Dan"), room.member("Eve")
    owner = room.guild.add_member(
        room.env.create_user("Boss"),
        roles=[room.guild.create_role("Boss", permissions=discord.Permissions(administrator=True))],
    )
    event = await Event.create(room, room.admin, "open", ann, bob, cat, dan, buy_in="10", name="Cup")
    await room.slash(eve, "break", duration="1h")
    assert "on a break" in told(await event.press(eve, "Enter"))
    for who in (ann, bob, cat):
        await event.play(who, WIN)
    await event.play(dan, LOSE)
    export = json.loads(await answer(await room.slash(ann, "privacy export")).attachments[0].read())
    (entered,) = export["servers"][0]["tournaments"]["entered"]
    assert (entered["name"], entered["stack"], entered["score"], entered["rounds"]) == ("Cup", 1100, 920, 1)
    await room.confirm(ann, await room.slash(ann, "privacy delete"))
    assert "You erased your data" in told(await event.press(ann, "Enter"))
    await room.slash(owner, "moderate ban", member=bob, duration="2 days")
    room.guild.remove_member(cat)
    await room.slash(room.admin, "tournament end")
    assert words(event.result).endswith(
        "stacks:\n🥇 **Dan** · 720 · wins **40 chips**\n\n__Could not win__\n"
        "**Somebody** · 920 · erased their data\n**Bob** · 920 · banned\n**Cat** · 920 · left the server"
    )

    await room.db.write(servers.mark_removed, SERVER_ID, 0)
    await room.db.write(erasure.erase_server, SERVER_ID, DAY)
    assert await room.faults() == []
    await room.services.jobs.run(SERVER_ID)
    for table in ("tournaments", "entrants", "accounts", "transfers"):
        assert not await room.db.read(lambda db, table=table: db.fetch(f"SELECT 1 FROM {table}"))


async def test_the_winner_gets_the_role_or_hears_why_not(room):
    may = discord.Permissions(manage_guild=True, manage_roles=True)
    boss = room.guild.add_member(
        room.env.create_user("Boss"), roles=[room.guild.create_role("Boss", permissions=may)]
    )
    role = room.guild.create_role("Champion")
    assert "Manage Roles" in told(await room.slash(room.admin, "tournament create", format="open", role=role))
    for who, powers in ((room.ann, 0), (room.bob, 8)):
        event = await Event.create(room, boss, "open", who, role=role, rounds=1)
        await event.play(who, WIN)
        await simulator.edit_role(room.env, room.guild, role, permissions=powers)
        await room.slash(boss, "tournament end")
        assert f"The winner gets the <@&{role.id}> role" in words(event.titled("🏆")[-1])
        assert bool((await room.guild.me.guild.fetch_member(who.id)).get_role(role.id)) == (not powers)
    assert f"<@{room.bob.id}> You won <@&" in " ".join(each.content for each in room.channel.history())


async def test_a_restore_returns_bets_to_stacks_and_the_audit_finds_tampering(room):
    ann, bob = room.ann, room.bob
    event = await Event.create(room, room.admin, "live", ann, bob, buy_in="100", rounds=1)
    await event.press(room.admin, "Start")
    room.stack("TS TH 9D TC 7H 9C", "TS TH 9D 7C TH 9C")
    await event.act(ann, "500")
    await event.act(bob, "500")
    renewal = await room.db.write(renew, 0)
    assert (renewal.renewed, renewal.audit.faults) == (1, [])
    await room.restart()
    assert "round 1 of 1" in words(event.table)
    assert "**Ann** · stack **1,000**" in words(event.table)

    async def tamper(db, amount):
        ((stack,),) = await db.fetch("SELECT MIN(stack_id) FROM entrants")
        await db.execute("UPDATE tournaments SET buy_in = buy_in + $1", amount)
        await ledger.post(db, ledger.minting(f"tamper{amount}", stack, amount, "give"), 0)
        await db.execute("DELETE FROM transfers WHERE key LIKE 'tamper%' AND $1 < 0", amount)

    await room.db.write(tamper, 100)
    pool, stack, *held = await room.faults()
    assert [each.partition(": ")[2] for each in held] == [
        "100 is held for it, but its buy-ins come to 101"
    ] * 2
    assert "its pool holds 200, but owes 202" in pool
    assert "not from its tables" in stack
    await room.db.write(tamper, -100)
    for label in ("100", "Stand"):
        await event.act(ann, label)
        await event.act(bob, label)
    assert await wallets(room, ann, bob) == [900, 1100]


async def test_a_spectator_can_verify_a_live_tournament_but_nobodys_open_one(room):
    ann, bob, cat = room.ann, room.bob, room.cat

    async def verified(**options):
        return told(await room.slash(cat, "verify", **options))

    event = await Event.create(room, room.admin, "open", ann)
    await event.play(ann, WIN)
    await room.slash(room.admin, "tournament end")
    assert "Dealer" not in await verified()
    await room.deal(WIN, ann)
    await room.click(ann, "Stand")

    event = await Event.create(room, ann, "live", ann, bob, rounds=2)
    await event.press(ann, "Start")
    assert "tournament chips" not in await verified()
    room.stack("TS TH 9D TC 7H 9C")
    for label in ("100", "Stand"):
        await event.act(ann, label)
        await event.act(bob, label)
    assert "tournament chips" in await verified()
    assert "tournament chips" in await verified(round=1)
    assert "Round 2 is not over" in await verified(round=2)


async def test_a_bet_that_comes_after_the_deal_is_no_round_played(room):
    ann, bob = room.ann, room.bob
    event = await Event.create(room, ann, "live", ann, bob, rounds=1)
    await event.press(ann, "Start")
    room.stack("TS TH 9D 7C TC 9C")
    slow = await event.act(bob, "Bet…")
    await event.act(ann, "100")
    await room.wait(31)
    assert "nothing was bet" in told(await bob.submit_modal(slow, {"amount": "500"}))
    await event.act(ann, "Stand")
    assert words(event.result).endswith("**Ann** · 900\n\n__Could not win__\n**Bob** · 1,020 · never bet")


async def test_an_entrant_who_may_not_bet_is_not_called_to_the_table(room):
    event = await Event.create(room, room.ann, "live", room.ann, room.bob)
    await room.slash(room.bob, "break", duration="1h")
    await event.press(room.ann, "Start")
    (call,) = (each.content for each in room.channel.history() if "Place your bets!" in each.content)
    assert call.startswith(f"🏁 <@{room.ann.id}>:")


async def test_an_open_table_shows_the_winnings(room):
    event = await Event.create(room, room.admin, "open", room.ann, prize="500")
    own = answer(await room.slash(room.ann, "blackjack", table="solo"))
    await event.play(room.ann, WIN)
    await room.slash(room.admin, "tournament end")
    assert "**Ann** · 💰\xa0**1,500 chips**" in words(own.message)


async def test_a_refused_click_stores_nobody(room):
    event = await Event.create(room, room.admin, "open")
    for label in ("Withdraw", "Play"):
        assert "not entered" in told(await event.press(room.ann, label))
    assert await room.account(room.ann) is None


async def test_amounts_may_be_typed_in_the_servers_own_currency(room):
    await room.configure(currency="gems")
    event = await Event.create(room, room.admin, "open", room.ann, buy_in="100 gems", prize="50 gems")
    assert "Prize pool: **150 gems**" in await event.text()


async def test_staff_are_told_what_works_at_a_live_tournaments_table(room):
    event = await Event.create(room, room.ann, "live", room.ann, room.bob)
    await event.press(room.ann, "Start")
    assert "`/tournament end`" in told(await room.slash(room.admin, "moderate kick", member=room.ann))
    assert "`/tournament end`" in told(await room.slash(room.admin, "moderate close"))
