"""`/shop` and `/casino shop`."""

import json

import discord
import pytest

from bot.casino import jobs, roles
from bot.casino.delivery import MAX_TRIES
from bot.features.shop.shop import MAX_ROLES
from bot.runtime.clock import DAY, HOUR
from tests import pseudo, simulator
from tests.casino.test_outbox import failing
from tests.casino.test_roles import ROLE_REQUESTS, deliver, give, has, stored
from tests.casino.test_roles import ask as queue
from tests.features.weekly.test_weekly import weeks  # noqa: F401
from tests.pseudo import made_up  # noqa: F401
from tests.room import SERVER_ID, answer, buttons, told, words


@pytest.fixture
async def boss(room):
    powers = discord.Permissions(manage_guild=True, manage_roles=True)
    role = room.guild.create_role("Boss", permissions=powers)
    return room.guild.add_member(room.env.create_user("Boss"), roles=[role])


@pytest.fixture
async def vip(room, boss):
    """On sale at 300 for two days."""
    role = room.guild.create_role("VIP")
    await room.slash(boss, "casino shop add", role=role, price=300, days=2)
    return role


async def pick(room, who, item):
    menu = "looks" if isinstance(item, str) else "roles"
    front = answer(await room.slash(who, "shop"))
    picked = await who.select(front, [str(getattr(item, "id", item))], custom_id=f"cc:shop:pick:{menu}")
    return picked.response


async def ask(room, who, item):
    return await who.click(await pick(room, who, item), label="Buy")


async def buy(room, who, item):
    return await room.confirm(who, await ask(room, who, item))


async def ends(room, role):
    return roles.ends(await room.db.read(roles.reasons_of, (await room.account(room.ann)).id))[role.id]


@pytest.mark.parametrize(("daily", "price"), [(500, 1000), (0, 1000), (1, 2), (20_000, 40_000)])
async def test_a_looks_price_follows_the_daily(room, daily, price):
    await room.configure(daily=daily, starting_chips=50_000)
    await buy(room, room.ann, "back-waves")
    assert await room.wallet(room.ann) == 50_000 - price


async def test_a_look_is_not_sold_at_a_price_that_a_new_daily_has_changed(room):
    asked = await ask(room, room.ann, "back-waves")
    await room.slash(room.admin, "casino settings", daily=100)
    await room.confirm(room.ann, asked)
    assert await room.db.read(lambda db: db.fetch("SELECT 1 FROM purchases")) == []


async def test_a_look_is_previewed_asked_about_and_paid_for_once(room):
    ann = room.ann
    shown = await pick(room, ann, "back-waves")
    assert shown.ephemeral
    assert shown.message.embeds[0].image.url
    assert (room.easel.scene.looks, room.easel.scene.players[0].name) == ("back-waves", "Ann")
    asked = await ann.click(shown, label="Buy")
    assert "**Waves card back** · 1,000 chips" in told(asked)
    assert "Buy" in buttons((await room.confirm(ann, asked, "Cancel")).response.message)
    assert await room.account(ann) is None  # looking stores nothing

    first, second = await ask(room, ann, "back-waves"), await ask(room, ann, "back-waves")
    await room.restart()
    await room.set_wallet(ann, 2400)
    assert "You have **1,400 chips** left" in told(await room.confirm(ann, first))
    assert "nothing was charged" in told(await room.confirm(ann, second))
    assert "costs **1,500 chips**" in told(await ask(room, ann, "plate-amethyst"))
    assert await room.wallet(ann) == 1400
    assert "**−1,000** · Bought in the shop" in told(
        await room.slash(room.admin, "casino ledger", member=ann)
    )


async def test_plates_show_at_every_table_and_felts_only_at_the_solo_one(room):
    ann = room.ann
    await room.set_wallet(ann, 20_000)
    for look in ("plate-hearts", "felt-violet", "plate-flame"):
        await buy(room, ann, look)
    await room.deal("TS 9S TH 6D 7D 9C", ann, room.bob)
    for who in (ann, room.bob):
        await room.click(who, "Stand")
    assert [player.looks for player in room.easel.scene.players] == ["felt-violet plate-flame", ""]
    assert room.easel.scene.looks == ""
    await room.slash(room.admin, "moderate close")

    await room.slash(ann, "blackjack", table="solo")
    assert room.easel.scene.looks == "felt-violet plate-flame"
    await ann.click(await pick(room, ann, "plate-hearts"), label="Wear")
    await ann.click(await pick(room, ann, "felt-violet"), label="Take off")
    (seated,) = room.services.tables.at(room.channel.id, ann.id).loaded.accounts.values()
    assert seated.looks == "plate-hearts"

    await room.confirm(room.admin, await room.slash(room.admin, "casino season"))
    assert (await room.wallet(ann), (await room.account(ann)).looks) == (1000, "plate-hearts")
    assert "You own this." in words(await pick(room, ann, "felt-violet"))


async def test_a_ban_and_a_long_job_bar_buying_and_a_break_does_not(room):
    asked = await ask(room, room.bob, "back-waves")
    simulator.open_command_to_all(room.env, "moderate")
    await room.slash(room.admin, "moderate ban", member=room.bob)
    assert "banned" in told(await room.confirm(room.bob, asked))

    await room.slash(room.ann, "break", duration="1d")
    assert (await room.account(room.ann)).break_until
    await buy(room, room.ann, "back-waves")

    asked = await ask(room, room.cat, "back-waves")
    state = {"account": 0}
    await room.db.write(lambda db: jobs.add(db, SERVER_ID, "erase_account", state, blocks=True))
    assert "Try again in a minute" in told(await room.confirm(room.cat, asked))
    assert [await room.wallet(who) for who in (room.ann, room.bob)] == [0, 1000]
    assert await room.account(room.cat) is None


async def test_a_timed_role_is_extended_and_ends_after_downtime(room, boss, vip):
    ann, asked = room.ann, await ask(room, room.ann, vip)
    await room.slash(boss, "casino shop add", role=vip, price=400, days=1)
    again = await room.confirm(ann, asked)
    assert "nothing is bought yet" in told(again)
    assert "400 chips for 1 day" in told(again)
    shown = simulator.message_payload(room.env, again.response.message)
    confirm_id = buttons(again.response.message)["Confirm"].custom_id
    await room.confirm(ann, again)
    simulator.emit_click(room.env, ann, shown, confirm_id)  # a second tap, on a slow phone
    await room.env.settle()
    assert (await has(room, ann, vip), await room.wallet(ann)) == (True, 600)
    first_end = await ends(room, vip)
    assert first_end == pytest.approx(room.services.clock.seconds() + DAY, abs=60)

    await buy(room, ann, vip)
    assert (await ends(room, vip), await room.wallet(ann)) == (first_end + DAY, 200)
    await room.slash(boss, "casino shop remove", role=vip)
    await room.restart()
    for still_theirs in (True, False):
        room.skip_days(1.1)
        await deliver(room)
        assert await has(room, ann, vip) == still_theirs


async def test_a_role_that_cannot_be_given_is_refunded_once_and_the_member_is_told(room, vip):
    ann = room.ann
    room.env.inject_error("PUT", ROLE_REQUESTS, status=503, times=100)
    await buy(room, ann, vip)
    assert "on its way" in told(await ask(room, ann, vip))
    assert await room.wallet(ann) == 700
    await simulator.edit_role(room.env, room.guild, vip, permissions=8)
    await room.restart()
    await room.slash(ann, "blackjack", table="solo")
    await room.wait(90)
    (seated,) = room.services.tables.at(room.channel.id, ann.id).loaded.accounts.values()
    assert seated.balance / 100 == await room.wallet(ann) == 1000
    refund = f"I could not give you <@&{vip.id}>, so you got your **300 chips** back."
    assert [each.content for each in room.channel.history() if refund in each.content] == [
        f"{ann.mention} {refund}"
    ]
    assert refund in told(await room.slash(ann, "shop"))
    assert "Nothing was charged" in told(await ask(room, ann, vip))


async def test_staff_choose_the_roles_within_a_limit_and_it_is_logged(room, boss, vip):
    assert "Manage Roles" in told(await room.slash(room.admin, "casino shop add", role=vip, price=1))
    holder = room.guild.add_member(room.env.create_user("Holder"), roles=[vip])
    assert "already have" in told(await ask(room, holder, vip))
    more = [room.guild.create_role(f"Role {number}") for number in range(MAX_ROLES)]
    for role in more:
        added = await room.slash(boss, "casino shop add", role=role, price=5)
    assert f"no more than {MAX_ROLES} roles" in told(added)
    await room.guild.me.guild.get_role(more[0].id).delete()
    assert "now in `/shop`" in told(await room.slash(boss, "casino shop add", role=more[-1], price=5))
    await buy(room, room.ann, more[-1])
    assert await ends(room, more[-1]) is None

    asked = await ask(room, room.ann, vip)
    await room.slash(boss, "casino shop remove", role=vip, reason="too cheap")
    assert "not on sale" in told(await room.confirm(room.ann, asked))
    assert f"Took <@&{vip.id}> off sale.\nReason: too cheap" in told(await room.slash(boss, "casino ledger"))


async def test_purchases_are_audited_exported_and_erased(room, vip):
    ann = room.ann
    await room.slash(ann, "daily")
    await buy(room, ann, "back-waves")
    await buy(room, ann, vip)
    (data,) = json.loads(await answer(await room.slash(ann, "privacy export")).attachments[0].read())[
        "servers"
    ]
    assert data["wearing"] == ["back-waves"]
    assert [(each["item"], each["price"], each["days"], each["state"]) for each in data["purchases"]] == [
        ("back-waves", 1000, 0, "given"),
        (str(vip.id), 300, 2, "given"),
    ]
    await room.db.write(lambda db: db.execute("UPDATE purchases SET state = 'refunded' WHERE days = 0"))
    assert await room.faults() == ["purchase 1: the ledger does not bear it out"]

    await room.confirm(ann, await room.slash(ann, "privacy delete"))
    await deliver(room)
    left = "SELECT id FROM purchases UNION ALL SELECT id FROM accounts WHERE looks <> ''"
    assert not await room.db.read(lambda db: db.fetch(left))
    assert not await has(room, ann, vip)
    assert "you have **0 chips**" in told(await ask(room, ann, "back-waves"))


async def test_the_shop_in_a_made_up_language(room, boss, vip, made_up):  # noqa: F811
    ann = room.ann
    await room.restart(catalogues=made_up)
    await room.set_wallet(ann, 9000)
    pseudo.give_members(room.env, ann, boss)

    def check(shown):
        pseudo.assert_translated(shown, "VIP", "Ann", "Boss", "Admin")
        return shown

    async def press(shown, english):
        return check(answer(await ann.click(check(shown), label=pseudo.translate(english))))

    check(answer(await room.slash(ann, "shop")))
    for item in ("plate-hearts", "felt-violet", vip, vip):
        await press(await press(await pick(room, ann, item), "Buy"), "Confirm")
    await press(await pick(room, ann, "plate-hearts"), "Take off")
    await press(await pick(room, ann, "plate-hearts"), "Wear")
    await press(await pick(room, ann, "plate-crown"), "Buy")
    for command, options in (
        ("casino shop add", {"role": vip, "price": 5}),
        ("casino shop remove", {"role": vip}),
        ("casino ledger", {}),
        ("casino ledger", {"member": ann}),
    ):
        check(answer(await room.slash(boss, command, **options)))


@pytest.mark.parametrize("days", [{}, {"days": 2}])
async def test_a_buyer_who_rejoins_gets_the_role_back_free_at_their_next_command(room, boss, days):
    ann, role = room.ann, room.guild.create_role("VIP")
    await room.slash(boss, "casino shop add", role=role, price=300, **days)
    await buy(room, ann, role)
    until, shown = await ends(room, role), await pick(room, ann, role)
    for _ in range(2):
        await room.wait(60)
        simulator.rejoin(room.env, ann)
        await room.slash(ann, "balance")
        assert await has(room, ann, role)
    if not days:
        await room.wait(60)
        simulator.rejoin(room.env, ann)
        assert "already have" in told(await ann.click(shown, label="Buy"))
    assert (await room.wallet(ann), await ends(room, role)) == (700, until)
    room.skip_days(2)
    await deliver(room)
    assert await has(room, ann, role) == (not days)


async def test_a_role_that_ran_out_while_its_buyer_was_away_is_not_given_back(room, vip):
    await buy(room, room.ann, vip)
    await room.wait(60)
    simulator.rejoin(room.env, room.ann)
    room.skip_days(2)
    assert "get it back" not in told(await room.slash(room.ann, "shop"))
    assert not await has(room, room.ann, vip)


async def test_the_shop_gives_back_a_missing_role_or_says_that_it_cannot(room, vip):
    await room.wait(60)
    await buy(room, room.ann, vip)
    simulator.set_roles(room.env, room.ann)
    for powers, said in ((8, "but I cannot give it back"), (0, "you get it back for free")):
        await simulator.edit_role(room.env, room.guild, vip, permissions=powers)
        assert said in told(await room.slash(room.ann, "shop"))
        assert await has(room, room.ann, vip) == (not powers)
    assert await room.wallet(room.ann) == 700


async def test_a_tournaments_prize_is_not_sold_to_its_winner_and_outlasts_a_purchase(room, vip):
    await buy(room, room.ann, vip)
    await queue(room, give, room.ann, vip, reason=roles.TOURNAMENT)
    room.skip_days(3)
    await deliver(room)
    assert await has(room, room.ann, vip)
    assert "already have" in told(await ask(room, room.ann, vip))


async def test_a_refused_removal_is_tried_until_it_works_and_holds_up_no_buyer(room, vip):
    await buy(room, room.ann, vip)
    room.env.inject_error("DELETE", ROLE_REQUESTS, status=403, code=50013, times=None)
    room.skip_days(9)
    for _ in range(MAX_TRIES + 1):
        room.skip(HOUR)
        await deliver(room)
    await buy(room, room.bob, vip)
    assert [await has(room, who, vip) for who in (room.ann, room.bob)] == [True, True]
    room.skip(HOUR)
    await deliver(room)
    (line,) = await failing(room)
    assert f"I could not give or take <@&{vip.id}>" in line
    simulator.clear_faults(room.env)
    room.skip(HOUR)
    await deliver(room)
    assert [await has(room, who, vip) for who in (room.ann, room.bob)] == [False, True]
    assert await failing(room) == []


@pytest.mark.parametrize("fails", [True, False])
async def test_no_refund_crosses_the_end_of_a_season(room, boss, vip, fails):
    ann = room.ann
    await room.slash(boss, "casino shop add", role=vip, price=50_000)
    await room.set_wallet(ann, 51_000)
    room.env.inject_error("PUT", ROLE_REQUESTS, status=503, times=None)
    await buy(room, ann, vip)
    await room.confirm(room.admin, await room.slash(room.admin, "casino season"))
    simulator.clear_faults(room.env)
    await simulator.edit_role(room.env, room.guild, vip, permissions=8 * fails)
    await room.wait(90)
    assert (await room.wallet(ann), await has(room, ann, vip)) == (1000, not fails)
    lapsed = "or refund last season's chips"
    assert sum(lapsed in each.content for each in room.channel.history() if not each.flags.ephemeral) == fails
    assert (lapsed in told(await room.slash(ann, "shop"))) == fails


async def hide_a_channel(room):
    hidden = {room.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    room.guild.create_text_channel("staff", overwrites=hidden)
    await room.env.settle()


@pytest.mark.parametrize(
    ("command", "table"),
    [("casino shop add", "shop_roles"), ("casino weekly", "outbox"), ("tournament create", "tournaments")],
)
async def test_with_a_channel_hidden_no_role_is_offered_until_its_admin_confirms(room, boss, command, table):
    role = room.guild.create_role("VIP")
    await hide_a_channel(room)
    options = {"shop_roles": {"price": 100}, "outbox": {"channel": room.channel}}.get(
        table, {"format": "open"}
    )

    async def offer():
        asked = await room.slash(boss, command, role=role, **options)
        assert f"1 channel is hidden from me, so I cannot check what <@&{role.id}> may do" in told(asked)
        return asked

    await room.confirm(boss, await offer(), "Cancel")
    stale = await offer()
    await room.restart()
    await room.confirm(boss, stale)
    changed = await offer()
    await simulator.edit_role(room.env, room.guild, role, permissions=8)
    await room.confirm(boss, changed)
    assert await stored(room, table) == []

    await simulator.edit_role(room.env, room.guild, role, permissions=0)
    done = await room.confirm(boss, await offer())
    assert len(await stored(room, table)) == 1
    assert f"<@&{role.id}>" in words(answer(done))
    assert answer(done).ephemeral == (table != "tournaments")
    await room.restart()
    assert "now in `/shop`" in told(await room.slash(boss, "casino shop add", role=role, price=5))
    await buy(room, room.ann, role)
    assert await has(room, room.ann, role)


async def test_a_channel_that_is_hidden_later_pauses_the_sale_and_the_settings_say_so(room, boss, vip):
    await hide_a_channel(room)
    assert "Nothing was charged" in told(await ask(room, room.ann, vip))
    (line,) = await failing(room)
    assert f"I cannot check <@&{vip.id}>" in line
    await room.confirm(boss, await room.slash(boss, "casino shop add", role=vip, price=300))
    await buy(room, room.ann, vip)
    assert (await has(room, room.ann, vip), await failing(room)) == (True, [])


@pytest.mark.parametrize("bought_in", [0, 1])
@pytest.mark.parametrize(("days", "last_week"), [(2, 1), (17, 2), (None, 4)])
async def test_a_role_that_is_bought_and_won_is_held_while_either_lasts(
    room,
    weeks,  # noqa: F811
    bought_in,
    days,
    last_week,
):
    await weeks.set_up()
    await room.slash(
        weeks.boss, "casino shop add", role=weeks.role, price=5, **{"days": days} if days else {}
    )
    await weeks.record(0, room.ann, net=1)
    await weeks.record(1, room.bob, net=1)
    await weeks.go_to(bought_in, HOUR)
    await buy(room, room.ann, weeks.role)
    assert await room.wallet(room.ann) == 1495
    last_week += bought_in and days == 17
    for week in range(1, 5):
        await weeks.go_to(week, 3 * DAY)
        assert ("Ann" in await weeks.holders()) == (week <= last_week)
