"""`/privacy`, and what becomes of a server's data."""

import json

import pytest

from bot.casino import servers
from bot.db import schema
from bot.db.sqlite import SqliteDatabase
from bot.errors import NotStoredError
from bot.fairness.receipt import Receipt
from bot.fairness.verify import verify
from bot.features.friendly import guests
from bot.features.maintenance import Maintenance
from bot.features.privacy import past_erasures
from bot.live import rounds
from tests import simulator
from tests.features.friendly.party import Party
from tests.room import SERVER_ID, answer, told, words


async def dump(db):
    return {
        name: [tuple(row) for row in await db.fetch(f"SELECT * FROM {name}")]
        for name in await schema.table_names(db)
    }


async def erase(room, who):
    await room.confirm(who, await room.slash(who, "privacy delete"))


async def test_an_export_holds_ones_own_data_and_nobody_elses(room):
    await room.deal("TS 9S TH 6D 7D 9C", room.ann, room.bob)
    await room.click(room.ann, "Surrender")
    await room.click(room.bob, "Stand")
    await room.slash(room.bob, "pay", member=room.ann, amount="0.5")

    shown = answer(await room.slash(room.ann, "privacy export"))

    assert shown.ephemeral
    raw = await shown.attachments[0].read()
    (here,) = json.loads(raw)["servers"]
    assert (here["name"], here["balance"], here["totals"]["net"]) == ("Ann", 950.5, -50)
    assert sum(entry["wallet_change"] for entry in here["ledger"]) == 950.5
    assert [played["net"] for played in here["rounds"]] == [-50]
    assert b"Bob" not in raw
    assert str(room.bob.id).encode() not in raw


async def test_deletion_leaves_no_id_or_name_and_the_books_still_add_up(room):
    zed = room.member("Zebediah", admin=True)
    guild = room.env.create_guild("Elsewhere")
    await room.slash(guild.add_member(zed.user), "daily", where=guild.create_text_channel("there"))
    await room.slash(zed, "casino give", member=room.ann, amount="5")
    await room.slash(room.admin, "casino give", member=zed, amount="5")
    await room.confirm(zed, await room.slash(zed, "casino season"))
    await room.slash(zed, "pay", member=room.ann, amount="5")

    async def both_bet():
        await room.wait(100)
        for player in (room.ann, zed):
            await room.slash(player, "blackjack", bet="100")

    for _ in range(3):
        await both_bet()
    await room.slash(zed, "stats")
    while not (await room.account(zed)).staked:  # a blackjack settles at once
        await both_bet()
    assert "Zebediah" in room.text()

    await erase(room, zed)

    assert "Zebediah" not in room.text()
    await room.wait(100)
    everything = repr(await room.db.read(dump))
    assert "Ann" in everything
    assert "Zebediah" not in everything
    assert str(zed.id) not in everything
    if isinstance(room.db, SqliteDatabase):
        on_disk = b"".join(path.read_bytes() for path in room.db.path.parent.glob("cutcard.db*"))
        assert b"Zebediah" not in on_disk
        assert zed.id.to_bytes(8, "big") not in on_disk
    played = await room.db.read(rounds.after, 0, 10)
    assert len(played) >= 3
    for stored in played.values():
        verify(Receipt.from_json(stored.receipt))
    assert "Somebody" not in words((await room.slash(room.ann, "leaderboard", by="profit")).response)


async def test_deleting_and_coming_back_farms_nothing_and_lifts_no_break(room):
    await room.slash(room.ann, "daily")
    await room.confirm(room.ann, await room.slash(room.ann, "break", duration="40 days"))
    assert "30 days" in told(await room.slash(room.ann, "privacy delete"))
    for _ in range(2):
        await erase(room, room.ann)
        assert "**0 chips**" in told(await room.slash(room.ann, "balance"))
    assert "A top-up" in told(await room.slash(room.ann, "daily"))
    await erase(room, room.ann)
    assert "You just had a top-up" in told(await room.slash(room.ann, "daily"))

    room.skip_days(35)
    assert "on a break" in told(await room.slash(room.ann, "blackjack", bet="10"))


async def test_nobody_else_puts_an_erased_member_back_on_record(room):
    await room.slash(room.ann, "daily")
    await erase(room, room.ann)
    for who, command in ((room.bob, "pay"), (room.admin, "casino give"), (room.admin, "casino take")):
        assert "has no account here" in told(await room.slash(who, command, member=room.ann, amount="1"))
    assert await room.account(room.ann) is None


async def test_an_import_lifts_no_break_of_an_erased_member(room):
    await room.slash(room.ann, "break", duration="1 day")
    await erase(room, room.ann)
    assert "Somebody" not in words((await room.slash(room.bob, "leaderboard")).response)
    sheet = f"user_id,balance\n{room.ann.id},500\n".encode()
    await room.confirm(room.admin, await room.slash(room.admin, "casino import", file=("a.csv", sheet)))
    assert await room.wallet(room.ann) == 500
    assert "on a break" in told(await room.slash(room.ann, "blackjack", bet="10"))


async def test_erasing_a_stranger_stores_nothing(room):
    await erase(room, room.bob)
    assert await room.db.read(lambda db: db.fetch("SELECT key FROM tombstones")) == []


@pytest.mark.parametrize("invited_again", [False, True])
async def test_a_restore_takes_an_erased_member_with_no_account_off_the_guests(room, invited_again):
    party = await Party.open(room, room.ann)
    key, everyone = party.runner.key, sorted(each.id for each in (room.ann, room.bob, room.cat))
    await party.pick(room.ann, room.bob, room.cat)
    assert [await room.account(each) for each in (room.bob, room.cat)] == [None, None]
    await erase(room, room.bob)
    erasures = await room.db.read(past_erasures.read)
    # The database now becomes a backup from before the erasure, or from after a new invitation.
    await room.db.write(guests.replace, key, SERVER_ID, everyone)
    if not invited_again:
        await room.db.write(lambda db: db.execute("DELETE FROM tombstones"))

    await room.db.write(past_erasures.repeat, erasures, room.services.clock.seconds())

    assert set(everyone) - set(await room.db.read(guests.at, key)) == (
        set() if invited_again else {room.bob.id}
    )


async def test_what_is_kept_of_an_erased_member_expires(room):
    await room.slash(room.ann, "daily")
    await erase(room, room.ann)
    room.skip_days(30)
    await room.app.services.use(Maintenance).do_chores()
    assert (await room.db.read(dump))["tombstones"] == []
    await room.slash(room.ann, "daily")
    assert await room.wallet(room.ann) == 1500


async def test_a_servers_data_is_erased_thirty_days_after_the_bot_is_removed(room):
    guild = room.env.create_guild("Staying")
    await room.slash(room.member("Kept", guild=guild), "daily", where=guild.create_text_channel("there"))
    others = await room.db.read(dump)
    others["servers"] = [row for row in others["servers"] if row[0] != SERVER_ID]
    await room.slash(room.bob, "daily")
    await erase(room, room.bob)
    await room.deal("TS TH TD 8C 5S", room.ann)
    await room.click(room.ann, "Hit")
    await room.slash(room.ann, "stats")
    await room.confirm(room.admin, await room.slash(room.admin, "casino season"))
    await room.click(room.ann, "Rebet")

    simulator.remove_bot(room.env, room.guild)
    await room.env.settle()

    assert (await room.account(room.ann)).staked == 0
    room.skip_days(29)
    await room.app.services.use(Maintenance).do_chores()
    assert await room.account(room.ann)
    room.skip_days(1)
    await room.app.services.use(Maintenance).do_chores()
    assert await room.db.read(dump) == others


async def test_a_server_that_takes_the_bot_back_keeps_its_data(room):
    await room.slash(room.ann, "daily")
    await room.services.removals.on_removed(SERVER_ID)
    await room.restart()  # it was added again while the bot was off
    room.skip_days(31)
    await room.app.services.use(Maintenance).do_chores()
    assert await room.wallet(room.ann) == 1500


async def test_privacy_works_in_the_bots_dms(room):
    await room.slash(room.ann, "daily")
    ann = room.ann.user
    shown = answer(await ann.slash("privacy export"))
    assert json.loads(await shown.attachments[0].read())["servers"][0]["balance"] == 1500
    for label, kept in (("Cancel", True), ("Confirm", False)):
        await ann.click((await ann.slash("privacy delete")).response, label=label)
        assert bool(await room.account(room.ann)) == kept


async def mark_removed(room):
    """As when the bot came back while the database was locked."""
    await room.db.write(servers.mark_removed, SERVER_ID, room.services.clock.seconds())


async def survives(room, days):
    room.skip_days(days)
    await room.app.services.use(Maintenance).do_chores()
    return bool(await room.account(room.ann))


async def test_any_use_clears_a_mark_of_removal_that_the_bots_return_left(room, monkeypatch):
    async def locked(*_):
        raise NotStoredError("another program has it locked")

    await room.slash(room.ann, "daily")
    invite = simulator.remove_bot(room.env, room.guild)
    await room.env.settle()
    with monkeypatch.context() as patch:
        patch.setattr(room.db, "write", locked)
        invite()
        await room.env.settle()
    assert await room.db.read(servers.is_marked_removed, SERVER_ID)
    await room.slash(room.bob, "balance")
    assert not await room.db.read(servers.is_marked_removed, SERVER_ID)


@pytest.mark.parametrize("heard", [True, False])
async def test_an_unused_server_that_has_the_bot_is_kept_whatever_its_mark_says(room, heard):
    await room.slash(room.ann, "daily")
    invite = simulator.remove_bot(room.env, room.guild)
    await room.env.settle()
    invite(announce=heard)
    await room.env.settle()
    await mark_removed(room)
    assert await survives(room, 31)
    assert not await room.db.read(servers.is_marked_removed, SERVER_ID)


@pytest.mark.parametrize("down", ["gateway", "rest"])
async def test_no_server_is_erased_while_discord_cannot_say_that_the_bot_is_gone(room, down):
    await room.slash(room.ann, "daily")
    simulator.remove_bot(room.env, room.guild)
    await room.env.settle()
    if down == "gateway":
        room.services.outages.begin(0, 1)
    else:
        room.env.inject_error("GET", "/guilds/*", status=503, times=None)
    assert await survives(room, 31)
    room.services.outages.end(0)
    simulator.clear_faults(room.env)
    assert not await survives(room, 0)


async def test_a_command_where_only_the_commands_are_left_starts_the_thirty_days_again(room):
    await room.slash(room.ann, "daily")
    invite = simulator.remove_bot(room.env, room.guild)
    await room.env.settle()
    assert await survives(room, 29)
    invite(announce=False)
    assert "discord.com/oauth2" in told(await room.slash(room.ann, "balance"))
    simulator.remove_bot(room.env, room.guild)
    await room.env.settle()
    assert await survives(room, 29)
    assert not await survives(room, 1)
