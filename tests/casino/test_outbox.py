"""The queue of things to tell Discord."""

import pytest

from bot.casino import outbox
from bot.casino.delivery import SWEEP_SECONDS, Post
from bot.db import meta
from bot.errors import NotStoredError
from bot.features.maintenance import Maintenance
from bot.features.tournaments import tournaments
from bot.notices import Notice
from bot.runtime.clock import HOUR
from bot.runtime.shards import Shards, shard_of
from bot.view.text import Button, Page
from tests import simulator
from tests.features.tournaments.tournament import Event
from tests.room import BLANK_PICTURE, SERVER_ID, buttons, told


class Notes:
    """A kind of message, which keeps what became of each item."""

    def __init__(self, room):
        self.room = room
        room.services.outbox.add_message_kind("note", self.build, self.done)

    async def build(self, item, _language):
        words, edits = item.values["words"], item.values.get("edits")
        return Post(words, Page("Note", words), [[Button("Go", "cc:x")]], BLANK_PICTURE, edits=edits)

    async def done(self, db, item, message_id):
        words = item.values["words"]
        await meta.put(db, words, f"{await meta.get(db, words) or ''}{message_id};")

    async def outcome(self, words):
        return await self.room.db.read(meta.get, words)

    async def add(self, *notes, where=None, after=0, key=None, **values):
        due_at, channel = self.room.services.clock.seconds() + after, where or self.room.channel
        for words in notes:
            what = Notice("note", {"words": words, **values})
            await self.room.db.write(outbox.add, SERVER_ID, channel.id, what, due_at, key=key)

    async def send(self, *notes, **how):
        await self.add(*notes, **how)
        simulator.resume_gateway(self.room.env)
        await self.room.env.settle()


@pytest.fixture
def notes(room):
    return Notes(room)


def posted(channel):
    return [message.content for message in channel.history()]


def tries(room, channel):
    return [each.json for each in room.env.http_requests if each.path == f"/channels/{channel.id}/messages"]


def refuse(room, channel, status, code=0, times=None):
    room.env.inject_error("*", f"/channels/{channel.id}/*", status=status, code=code, times=times)


async def test_a_failure_keeps_the_order_and_the_nonce_and_holds_up_no_other_channel(room, notes):
    other = room.guild.create_text_channel("other")
    refuse(room, room.channel, 503, times=2)
    await notes.add("one", "two")
    await notes.send("three", where=other)
    assert (posted(room.channel), posted(other)) == ([], ["three"])

    await room.wait(26)

    assert posted(room.channel) == ["one", "two"]
    sent = tries(room, room.channel)
    assert [each["nonce"] == sent[0]["nonce"] for each in sent] == [True, True, True, False]
    assert all(each["enforce_nonce"] for each in sent)
    last = room.channel.last_message
    assert (list(buttons(last)), len(last.attachments)) == (["Go"], 1)
    assert await notes.outcome("two") == f"{last.id};"


async def test_a_mention_outlives_a_crash_and_an_erased_member_gets_none(room):
    for who in (room.ann, room.bob):
        await room.slash(who, "daily")
        account, now = await room.account(who), room.services.clock.seconds()
        notice = Notice.of("wallet_too_large", most=500)
        await room.db.write(outbox.add_mention, SERVER_ID, room.channel.id, account.id, notice, now + 1)
    await room.confirm(room.bob, await room.slash(room.bob, "privacy delete"))
    await room.restart()
    await room.wait(2)
    await room.restart()
    (sent,) = tries(room, room.channel)
    assert sent["content"].startswith(f"<@{room.ann.id}> ")
    assert "**5 chips**" in sent["content"]
    assert sent["allowed_mentions"]["users"] == [room.ann.id]


async def test_a_closed_channel_is_tried_sparingly_and_given_up_after_a_day(room, notes, caplog):
    refuse(room, room.channel, 403, 50001)
    await notes.send("one", "two")
    await room.wait(HOUR)
    assert len(tries(room, room.channel)) == 2 * 6  # each time with its picture, then without
    room.skip_days(1)
    await room.wait(SWEEP_SECONDS)
    assert [await notes.outcome(each) for each in ("one", "two")] == ["None;", "None;"]
    assert caplog.text.count("gave up on note") == 2


async def test_a_deleted_channel_is_given_up_at_once_and_a_refused_picture_is_left_out(room, notes, caplog):
    refuse(room, room.channel, 404, 10003)
    await notes.send("lost")
    assert await notes.outcome("lost") == "None;"
    assert "error 10003" in caplog.text
    simulator.clear_faults(room.env)
    refuse(room, room.channel, 403, 400001, times=1)
    await notes.send("plain")
    assert (posted(room.channel), room.channel.last_message.attachments) == (["plain"], [])


async def test_edits_under_one_key_make_one_and_a_deleted_message_is_posted_again(room, notes):
    await notes.send("first")
    message = room.channel.last_message
    await notes.send("second", "third", after=10, key="standings", edits=message.id)
    assert posted(room.channel) == ["first"]
    await room.wait(11)
    assert (posted(room.channel), await notes.outcome("second")) == (["third"], None)
    simulator.delete_message(room.env, message)
    await notes.send("fourth", edits=message.id)
    assert await notes.outcome("fourth") == f"{room.channel.last_message.id};"


async def test_a_message_is_not_sent_again_while_the_database_cannot_record_it(room, notes, monkeypatch):
    async def disk_full(*_):
        raise NotStoredError("its disk is full")

    await notes.add("once")
    with monkeypatch.context() as patch:
        patch.setattr(room.db, "write", disk_full)
        await notes.send()
        await room.wait(45)
    await room.wait(21)
    assert posted(room.channel) == ["once"]
    assert await notes.outcome("once") == f"{room.channel.last_message.id};"


@pytest.mark.misbehaves
async def test_a_bug_in_one_kind_is_logged_and_stops_nothing_else(room, notes, caplog):
    async def broken(*_):
        raise ZeroDivisionError

    room.services.outbox.add_message_kind("broken", notes.build, broken)
    await room.db.write(outbox.add, SERVER_ID, room.channel.id, Notice("broken", {"words": "first"}), 0)
    await notes.send("second")
    assert posted(room.channel) == ["first", "second"]
    assert "set aside unsettled" in caplog.text
    await check_set_aside(room, "broken")


async def check_set_aside(room, kind):
    assert await room.faults() == [
        f"outbox row 1 ({kind}) of server {SERVER_ID} is damaged, so it is set aside"
    ]
    assert await room.db.write(outbox.drop_damaged) == 1


@pytest.mark.misbehaves
@pytest.mark.parametrize(
    ("kind", "details"),
    [("note", "{"), ("note", ""), ("note", "[1]"), ("note", '{"other": 1}'), ("unknown", '{"words": "x"}')],
)
async def test_a_damaged_row_is_set_aside_once_and_the_rest_go_on(room, notes, caplog, kind, details):
    await notes.add("first")
    await room.db.write(lambda db: db.execute("UPDATE outbox SET kind = $1, details = $2", kind, details))
    await notes.send("second")
    assert posted(room.channel) == ["second"]
    await room.wait(2 * SWEEP_SECONDS)
    assert len([each for each in caplog.messages if "is damaged" in each]) == 1
    await check_set_aside(room, kind)


async def test_nothing_is_tried_in_an_outage_or_for_another_processs_server(room, notes):
    room.services.outages.begin(0, 1)
    await notes.add("late")
    await room.wait(SWEEP_SECONDS)
    assert tries(room, room.channel) == []
    ours, now = shard_of(SERVER_ID, 2), room.services.clock.seconds()
    due = [await room.db.read(outbox.servers_due, Shards(2, (shard,)), now) for shard in (ours, 1 - ours)]
    assert due == [[SERVER_ID], []]
    await notes.send()
    assert posted(room.channel) == ["late"]


async def failing(room):
    shown = told(await room.slash(room.admin, "casino settings"))
    return [line for line in shown.splitlines() if line.startswith("⚠")]


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (404, 10003)])
@pytest.mark.parametrize("end", ["a post", "two weeks"])
async def test_the_settings_show_a_post_that_failed(room, notes, status, code, end):
    assert await failing(room) == []
    refuse(room, room.channel, status, code)
    await notes.send("lost")
    (line,) = await failing(room)
    assert f"I could not post in <#{room.channel.id}>" in line
    if end == "a post":
        simulator.clear_faults(room.env)
        await notes.send("next")
        await room.wait(6)
    else:
        for days in (13, 1.1):
            assert await failing(room) == [line]
            room.skip_days(days)
            await room.app.services.use(Maintenance).do_chores()
    assert await failing(room) == []


@pytest.mark.parametrize("option", ["log_channel", "weekly_channel"])
async def test_the_settings_show_a_channel_that_is_closed_or_deleted_before_any_post(room, option):
    made = room.guild.create_text_channel("news")
    await room.configure(**{option: made.id})
    assert await failing(room) == []
    channel = room.guild.me.guild.get_channel(made.id)
    await channel.set_permissions(channel.guild.default_role, send_messages=False)
    (line,) = await failing(room)
    assert f"I cannot post in <#{made.id}>. Give me" in line
    await channel.delete()
    (line,) = await failing(room)
    assert f"I cannot post in <#{made.id}>. Pick a text channel" in line


@pytest.mark.parametrize("command", ["casino season", "moderate ban", "moderate kick"])
async def test_a_command_that_must_be_announced_is_refused_where_the_bot_cannot_post(room, command):
    simulator.open_command_to_all(room.env, "moderate")
    await room.slash(room.ann, "daily")
    asked = await room.slash(room.admin, "casino season")
    await room.slash(room.ann, "blackjack", bet="100")
    before, guild = await room.account(room.ann), room.guild.me.guild
    await guild.get_channel(room.channel.id).set_permissions(guild.me, send_messages=False)
    options = {} if command == "casino season" else {"member": room.ann}
    for refused in (await room.slash(room.admin, command, **options), await room.confirm(room.admin, asked)):
        assert "Send Messages" in told(refused)
        assert "Nothing changed: I need" in told(refused)
    assert await room.account(room.ann) == before
    assert room.services.settings[SERVER_ID].season_ending_in is None


@pytest.mark.parametrize("kind", ["live", "open"])
async def test_a_hundred_edits_of_the_standings_become_one_while_edits_are_refused(room, kind):
    event = await Event.create(room, room.admin, kind)
    await event.text()
    tournament = await room.db.read(tournaments.latest, SERVER_ID)
    refuse(room, room.channel, 503)
    for _ in range(100):
        await room.db.write(tournaments.queue_edit, tournament, room.services.clock.seconds())
        await room.wait(1)
    assert len(await room.db.read(lambda db: db.fetch("SELECT 1 FROM outbox"))) <= 4
    simulator.clear_faults(room.env)
    before = len(room.env.http_requests)

    await room.wait(SWEEP_SECONDS)

    path = f"/channels/{room.channel.id}/messages/{event.message.id}"
    assert [each.path for each in room.env.http_requests[before:]] == [path]
