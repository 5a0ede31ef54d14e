"""`/moderate`, and the log of what the staff do."""

import json

import discord
import pytest

from bot.accounts import FOREVER, Member
from tests import simulator
from tests.features.tournaments.tournament import Event
from tests.room import SERVER_ID, answer, buttons, told, words

STIFF = "TS TH 6D 9C"
TEN_AGAINST_NINETEEN = "6S TH 4D 9C TC"


@pytest.fixture
def mod(room):
    role = room.guild.create_role("Mods", permissions=discord.Permissions(moderate_members=True))
    return room.guild.add_member(room.env.create_user("Mod"), roles=[role])


def mentions_of(room, member):
    return [each.content for each in room.channel.history() if each.content.startswith(member.mention)]


def logged(channel):
    return [message.content.rpartition("\n")[0] for message in channel.history()]


async def erase(room, member):
    await room.confirm(member, await room.slash(member, "privacy delete"))


async def exported(room, member):
    return json.loads(await answer(await room.slash(member, "privacy export")).attachments[0].read())


async def test_discord_alone_decides_who_may_moderate(room):
    wanted = discord.Permissions(moderate_members=True)
    assert room.env.bot.tree.get_command("moderate").default_permissions == wanted
    simulator.open_command_to_all(room.env, "moderate")
    assert "cannot bet" in told(await room.slash(room.ann, "moderate ban", member=room.bob))


async def test_a_kicked_member_is_told_and_kept_from_the_table(room, mod):
    await room.slash(room.admin, "casino settings", idle_minutes=20)
    await room.slash(room.bob, "blackjack")
    await room.type_in(room.ann, "Bet…", "100")
    assert "no seat" in told(await room.slash(mod, "moderate kick", member=room.cat))
    await room.slash(mod, "moderate kick", member=room.ann, reason="spam")
    (mention,) = mentions_of(room, room.ann)
    assert ("10 minutes" in mention, "spam" in mention) == (True, False)
    assert (await room.type_in(room.ann, "Bet…", "100")).ephemeral
    assert await room.wallet(room.ann) == 1000
    await room.wait(601)
    await room.type_in(room.ann, "Bet…", "100")
    assert await room.wallet(room.ann) == 900


@pytest.mark.parametrize(("label", "wallet"), [("After this round", 1100), ("Close now", 900)])
async def test_closing_asks_when_hands_are_in_play(room, mod, label, wallet):
    await room.deal(TEN_AGAINST_NINETEEN, room.ann)
    asked = (await room.slash(mod, "moderate close", reason="late")).response
    shown = simulator.message_payload(room.env, asked.message)
    other = simulator.emit_click(room.env, room.ann, shown, buttons(asked.message)[label].custom_id)
    await room.env.settle()
    assert "Only the person" in told(other)
    await room.restart()

    await mod.click(asked, label=label)
    if label == "After this round":
        await room.click(room.ann, "Hit")
        await room.click(room.ann, "Stand")

    assert (room.services.tables.at(room.channel.id), await room.wallet(room.ann)) == (None, wallet)
    assert "Reason: late" in told(await room.slash(room.admin, "casino ledger"))


async def test_close_now_cuts_short_no_round_but_the_one_that_it_named(room, mod):
    await room.deal(STIFF, room.ann)
    asked, late = [await room.slash(mod, "moderate close") for _ in range(2)]
    room.stack(STIFF)
    for label in ("Stand", "Rebet"):
        await room.click(room.ann, label)
    again = await room.confirm(mod, asked, "Close now")
    assert "Round 2 is still being played" in words(again.response)
    await room.click(room.ann, "Stand")
    assert "is closed" in told(await room.slash(mod, "moderate close"))
    await room.deal(STIFF, room.ann)
    assert "already closed" in words((await room.confirm(mod, late, "Close now")).response)


async def test_a_ban_frees_every_seat_and_ends_on_time(room, mod):
    room.stack(STIFF)
    await room.slash(room.ann, "blackjack", table="solo", bet="50")
    await room.slash(room.bob, "blackjack")
    await room.type_in(room.ann, "Bet…", "100")
    assert "unit" in told(await room.slash(mod, "moderate ban", member=room.ann, duration="5"))
    await room.slash(mod, "moderate ban", member=room.ann, duration="2 days")

    assert "banned you" in mentions_of(room, room.ann)[0]
    assert (await room.account(room.ann))[5:7] == (95_000, 0)
    for table in ("shared", "solo"):
        await room.slash(room.ann, "blackjack", table=table, bet="10")
    assert (await room.account(room.ann))[5:7] == (95_000, 0)
    room.skip_days(2)
    await room.type_in(room.ann, "Bet…", "100")
    assert await room.wallet(room.ann) == 850
    assert "not banned" in told(await room.slash(mod, "moderate unban", member=room.ann))


async def test_unban_lifts_no_break(room, mod):
    await room.slash(room.ann, "break", duration="2h")
    until = (await room.account(room.ann)).break_until
    await room.slash(mod, "moderate ban", member=room.ann)
    await room.slash(mod, "moderate unban", member=room.ann)
    account = await room.account(room.ann)
    assert (account.banned_until, account.break_until) == (0, until)
    assert until > 0


async def test_a_ban_is_exported_and_outlives_erasure_but_its_reason_does_not(room, mod):
    await room.slash(mod, "moderate ban", member=room.ann, reason="Ann's alts")
    (theirs,) = (await exported(room, room.ann))["servers"]
    assert (theirs["banned_until"], theirs["staff_actions"][0]["reason"]) == (FOREVER, "Ann's alts")
    (done,) = (await exported(room, mod))["changes_made_as_admin"]
    assert done["summary"] == "Banned Somebody until further notice."

    await erase(room, room.ann)
    assert "Ann" not in told(await room.slash(room.admin, "casino ledger"))
    await room.slash(mod, "moderate unban", member=room.ann)
    await room.slash(mod, "moderate ban", member=room.ann, duration="1y")
    await erase(room, room.ann)
    assert await room.account(room.ann) is None
    room.skip_days(100)
    assert "while you are banned" in told(await room.slash(room.ann, "daily"))
    await room.services.accounts.open(Member(room.guild.id, room.ann.id, "Ann", "ann"))
    assert room.services.clock.seconds() < (await room.account(room.ann)).banned_until < FOREVER


async def test_every_staff_action_reaches_the_log_once_through_an_outage_and_a_crash(room, mod):
    log = room.guild.create_text_channel("log")
    await room.slash(room.admin, "casino log", channel=log)
    room.env.inject_error("POST", f"/channels/{log.id}/messages", status=503, times=None)
    await room.slash(mod, "moderate ban", member=room.ann, reason="@everyone\n# look")
    asked = await room.slash(room.admin, "casino set", member=room.bob, amount="5", reason="_typo_")
    await room.restart()
    await room.confirm(room.admin, asked)
    simulator.clear_faults(room.env)
    await room.restart()
    await room.wait(6)
    await room.confirm(room.admin, await room.slash(room.admin, "casino season"))
    await room.confirm(room.admin, await room.slash(room.admin, "casino log"))
    await room.slash(mod, "moderate unban", member=room.ann)

    *first, season, last = logged(log)
    assert first == [
        f"**Admin**: Made {log.mention} the log of staff actions.",
        "**Mod**: Banned **Ann** until further notice.\nReason: @\u200beveryone \\# look",
        "**Admin**: Set the wallet of **Bob** to **5 chips**.\nReason: \\_typo\\_",
    ]
    assert ("season 1" in season, last) == (True, "**Admin**: Stopped the posting of staff actions.")
    assert log.history()[1].content.endswith(mod.mention)


async def test_a_seasons_end_and_an_import_are_logged_with_their_reasons(room):
    log = room.guild.create_text_channel("log")
    await room.slash(room.admin, "casino log", channel=log)
    file = ("old.csv", b"id,balance\n300000000000000011,5\n")
    await room.confirm(
        room.admin, await room.slash(room.admin, "casino import", file=file, reason="moving in")
    )
    await room.confirm(room.admin, await room.slash(room.admin, "casino season", reason="new year"))

    assert [post.rpartition("\n")[2] for post in logged(log)[1:]] == ["Reason: moving in", "Reason: new year"]


async def test_a_log_channel_that_the_bot_cannot_post_in_is_refused(room):
    silent = {room.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    for channel, cause in (
        (room.guild.create_text_channel("shut", overwrites=silent), "Send Messages"),
        (room.guild.create_forum_channel("forum"), "Pick a text channel"),
    ):
        assert cause in told(await room.slash(room.admin, "casino log", channel=channel))
    assert room.services.settings[SERVER_ID].log_channel is None


@pytest.mark.parametrize("gone", [False, True])
async def test_the_log_names_a_member_who_was_imported_without_a_name(room, mod, gone):
    names = ("Dee", "Eve", "Fay")
    dee, eve, fay = members = [*map(room.env.create_user if gone else room.member, names)]
    sheet = "".join(f"{each.id},5\n" for each in members).encode()
    await room.confirm(room.admin, await room.slash(room.admin, "casino import", file=("a.csv", sheet)))

    await room.slash(mod, "moderate ban", member=dee)
    assert "You gave **Eve**" in told(await room.slash(room.admin, "casino give", member=eve, amount="1"))
    await room.confirm(room.admin, await room.slash(room.admin, "casino remove", member=fay))

    log = told(await room.slash(room.admin, "casino ledger"))
    assert all(f"**{name}**" in log for name in names)


async def test_a_new_ban_of_an_erased_member_names_and_tells_them_and_can_be_erased_in_turn(room, mod):
    await room.slash(room.ann, "daily")
    await erase(room, room.ann)
    await room.slash(mod, "moderate ban", member=room.ann, reason="Ann was rude")
    log = told(await room.slash(room.admin, "casino ledger"))
    assert "Banned **Ann** until further notice.\nReason: Ann was rude" in log
    assert "banned you" in mentions_of(room, room.ann)[0]
    assert await room.wallet(room.ann) == 0

    await erase(room, room.ann)
    log = told(await room.slash(room.admin, "casino ledger"))
    assert ("Banned **Erased member** until" in log, "Ann" in log) == (True, False)


async def test_the_list_of_bans_has_each_that_still_runs_soonest_first(room, mod):
    async def listed():
        return told(await room.slash(mod, "moderate bans")).splitlines()[1:]

    assert await listed() == ["Nobody is banned."]
    await room.slash(mod, "moderate ban", member=room.ann)
    await room.slash(mod, "moderate ban", member=room.bob, duration="2d")
    await room.slash(mod, "moderate ban", member=room.cat, duration="1h")
    await erase(room, room.bob)
    cat, bob, ann = await listed()
    assert (cat.startswith("- **Cat**, until <t:"), cat.endswith(f"`{room.cat.id}`")) == (True, True)
    assert (bob.startswith("- **Erased member**, until <t:"), "`" in bob) == (True, False)
    assert ann == f"- **Ann**, with no end · `{room.ann.id}`"

    room.skip(3600)
    await room.services.accounts.open(Member(room.guild.id, room.bob.id, "Bob", "bob"))
    assert [line.split("**")[1] for line in await listed()] == ["Bob", "Ann"]
    await erase(room, room.bob)
    for gone in (room.ann, room.bob):
        room.guild.remove_member(gone)
        await room.slash(mod, "moderate unban", member=gone.user)
    assert await listed() == ["Nobody is banned."]


async def test_a_long_list_of_bans_has_pages(room, mod):
    for number in range(16):
        await room.slash(mod, "moderate ban", member=room.member(f"Alt {number}"))
    first = await room.slash(mod, "moderate bans")
    assert told(first).count("Alt") == 10
    await room.restart()
    assert "**Alt 15**" in words((await room.confirm(mod, first, "Next")).response)


async def test_erasure_lifts_no_kick(room, mod):
    await room.slash(room.admin, "casino settings", idle_minutes=20)
    await room.slash(room.bob, "blackjack")
    await room.bet(room.ann, 100)
    await room.slash(mod, "moderate kick", member=room.ann)
    refusal = told(await room.bet(room.ann, 100))
    for _ in range(2):
        await erase(room, room.ann)
        await room.slash(room.ann, "daily")
        await room.set_wallet(room.ann, 500)
        assert told(await room.bet(room.ann, 100)) == refusal

    event = await Event.create(room, room.admin, "live", room.ann, room.cat)  # which no kick reaches
    await event.press(room.admin, "Start")
    assert "You bet" in told(await event.act(room.ann, "100"))
    await room.wait(601)
    await room.ann.submit_modal(await room.ann.click(room.tables()[0], label="Bet…"), {"amount": "100"})
    assert await room.wallet(room.ann) == 400


async def test_at_a_tournaments_table_only_an_admin_is_sent_to_end_it(room, mod):
    simulator.open_command_to_all(room.env, "moderate")
    event = await Event.create(room, room.admin, "live", room.ann, room.bob)
    await event.press(room.admin, "Start")
    for command, options in (("close", {}), ("kick", {"member": room.ann})):
        assert "`/tournament end`" in told(await room.slash(room.admin, f"moderate {command}", **options))
        said = told(await room.slash(mod, f"moderate {command}", **options))
        assert ("`/tournament end`" in said, "Manage Server" in said) == (False, True)


async def test_a_moderators_close_is_not_called_an_admins(room, mod):
    await room.slash(room.ann, "blackjack")
    await room.slash(mod, "moderate close")
    assert "The server's staff closed the table" in room.text()
