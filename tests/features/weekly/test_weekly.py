"""`/casino weekly`: the post of the week's winners, and the champion's role."""

import json

import discord
import pytest

from bot.casino.calendar import Calendar
from bot.live import totals
from bot.runtime.clock import DAY, HOUR
from tests import simulator
from tests.casino.test_outbox import failing
from tests.features.learning.learner import play
from tests.room import SERVER_ID, answer, told, words


class Weeks:
    def __init__(self, room):
        self.room, guild = room, room.guild
        may = discord.Permissions(manage_guild=True, manage_roles=True)
        self.boss = guild.add_member(
            room.env.create_user("Boss"), roles=[guild.create_role("Boss", permissions=may)]
        )
        self.role, self.channel = guild.create_role("Champion"), guild.create_text_channel("news")
        self.first = Calendar().week_of(room.env.now().timestamp()) + 1

    async def set_up(self, **options):
        options = {"channel": self.channel, "role": self.role} | options
        return told(await self.room.slash(self.boss, "casino weekly", **options))

    async def go_to(self, week, seconds=0):
        """As if the bot had been off until that long after the week's start in UTC."""
        at = Calendar().start_of_week(self.first + week) + seconds
        env = self.room.env
        skipped = at - env.now().timestamp()
        self.room.services.clock.now = lambda: env.now().timestamp() + skipped
        simulator.resume_gateway(env)
        await env.settle()

    async def record(self, week, who, *, net=0, given_up=None, score=None, rounds=20):
        await self.room.slash(who, "daily")
        key, week = (await self.room.account(who)).id, self.first + week

        async def work(db):
            for won in [net * 100] + [0] * (rounds - 1):
                await totals.add_round(db, SERVER_ID, {key: totals.Tally(net=won)}, week=week)
            if given_up is not None:
                grades = totals.Grades(50, skill_decisions=50, skill_cost=given_up * 50)
                await totals.add_grades(db, key, grades, week=week)
            if score is not None:
                await db.execute(
                    "INSERT INTO challenge_totals VALUES ($1, $2, $3, $4)", key, week, SERVER_ID, score
                )

        await self.room.db.write(work)

    def posts(self):
        return [words(message) for message in self.channel.history()]

    async def holders(self):
        room = self.room
        members = [await room.guild.me.guild.fetch_member(who.id) for who in (room.ann, room.bob, room.cat)]
        return [member.name for member in members if member.get_role(self.role.id)]


@pytest.fixture
async def weeks(room):
    made = Weeks(room)
    await made.go_to(0, HOUR)
    return made


async def test_each_week_is_posted_once_after_downtime_too_and_the_role_moves(room, weeks):
    gone = room.member("Gone")
    await weeks.record(-1, room.cat, net=5)
    await weeks.set_up()
    await weeks.record(0, gone, net=9000, given_up=0, score=70)
    await weeks.record(0, room.ann, net=-50, given_up=100, score=9)
    await weeks.record(0, room.bob, net=20, given_up=100, score=0)
    await weeks.record(0, room.cat, net=900, given_up=5000)
    room.guild.remove_member(gone)
    await weeks.go_to(1, -60)
    assert weeks.posts() == []
    for seconds in (0, HOUR):
        await weeks.go_to(1, seconds)
    (post,) = weeks.posts()
    assert post.splitlines()[1:-1] == [
        *["🏆 Champions: **Ann** and **Bob**", "", "__Skill__ · the least lost to mistakes"],
        *["🥇 **Ann** and **Bob** · **0.210%**", "🥉 **Cat** · **0.700%**", ""],
        *["__Daily challenge__", "🥇 **Ann** · **9** right answers", ""],
        *["__Profit__", "🥇 **Cat** · **+900**", "🥈 **Bob** · **+20**"],
    ]
    assert await weeks.holders() == ["Ann", "Bob"]

    await weeks.record(1, room.ann, score=3)
    await weeks.record(1, room.bob, net=500)
    await weeks.record(3, room.cat, net=1)
    await room.restart()
    await weeks.go_to(5)
    assert [post.splitlines()[1] for post in weeks.posts()[1:]] == [
        "🏆 Champion: **Ann**",
        "🏆 Champion: **Cat**",
    ]
    assert await weeks.holders() == ["Cat"]


async def test_the_champion_played_for_it_and_is_not_banned(room, weeks):
    await weeks.set_up()
    await weeks.record(0, room.ann, net=900, given_up=0, score=70)
    await weeks.record(0, room.bob, net=9000, rounds=19)
    await weeks.record(0, room.cat, net=1)
    await room.db.write(
        lambda db: db.execute("UPDATE accounts SET banned_until = $1 WHERE name = 'Ann'", 2**40)
    )
    await weeks.go_to(1)
    (post,) = weeks.posts()
    assert ("Ann" in post, "Bob" in post, await weeks.holders()) == (False, False, ["Cat"])


async def test_it_can_be_stopped_and_started_and_each_change_is_logged(room, weeks):
    assert "not posted anywhere" in told(await room.slash(weeks.boss, "casino weekly"))
    refused = await room.slash(room.admin, "casino weekly", channel=weeks.channel, role=weeks.role)
    assert "Manage Roles" in told(refused)
    bare = {room.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    assert "Embed Links" in await weeks.set_up(
        channel=room.guild.create_text_channel("bare", overwrites=bare)
    )
    await weeks.set_up(reason="For fun")
    for week in range(3):
        await weeks.record(week, room.ann, net=week + 1)
    await weeks.go_to(1)
    assert await weeks.holders() == ["Ann"]
    await room.confirm(weeks.boss, await room.slash(weeks.boss, "casino weekly"))
    assert await weeks.holders() == []
    await weeks.go_to(2, HOUR)
    for _ in range(2):
        await weeks.set_up()
    await weeks.go_to(3)
    assert [post.splitlines()[-2][-6:] for post in weeks.posts()] == ["**+1**", "**+3**"]
    log = told(await room.slash(weeks.boss, "casino ledger"))
    assert (log.count("for the champion"), log.count("Stopped the posting"), "For fun" in log) == (3, 1, True)


@pytest.mark.parametrize(("zone", "hours"), [("UTC+9", -9), ("UTC-8", 8)])
async def test_the_week_ends_in_the_time_zone_that_the_server_has_by_then(room, weeks, zone, hours):
    await weeks.set_up()
    await weeks.record(0, room.ann, net=1)
    await room.slash(room.admin, "casino settings", timezone=zone)
    await weeks.go_to(1, hours * HOUR - 60)
    assert weeks.posts() == []
    await weeks.go_to(1, hours * HOUR)
    assert len(weeks.posts()) == 1


async def test_the_post_waits_for_the_weeks_grades(room, weeks):
    await weeks.set_up()
    await room.deal("TS TH TD 8C", room.ann)
    await room.click(room.ann, "Stand")
    await weeks.record(0, room.ann, rounds=19)
    await weeks.go_to(1)
    assert weeks.posts() == []
    await room.slash(room.ann, "achievements")  # which grades her rounds
    await room.wait(6)
    assert "**Ann** · **+100**" in weeks.posts()[0]


async def test_the_post_waits_for_sundays_challenges_while_they_can_be_finished(room, weeks):
    await weeks.set_up()
    await weeks.go_to(1, -60)
    anns, _abandoned = [answer(await room.slash(who, "challenge")) for who in (room.ann, room.bob)]
    await weeks.record(0, room.cat, score=1)
    await weeks.go_to(1)
    await play(room.ann, anns, *[True] * 10)
    assert weeks.posts() == []
    await weeks.go_to(1, HOUR)
    assert "Champion: **Ann**" in weeks.posts()[0]


async def test_a_role_that_cannot_be_given_is_reported_and_an_erased_champion_is_forgotten(room, weeks):
    await weeks.set_up()
    await weeks.record(0, room.ann, net=1)
    await simulator.edit_role(room.env, room.guild, weeks.role, permissions=8)
    await weeks.go_to(1)
    assert "I could not give" in weeks.posts()[1]
    await simulator.edit_role(room.env, room.guild, weeks.role, permissions=0)
    await weeks.set_up()
    assert await weeks.holders() == ["Ann"]
    data = json.loads(await answer(await room.slash(room.ann, "privacy export")).attachments[0].read())
    assert data["servers"][0]["has_champion_role"] is True
    await weeks.record(1, room.ann, net=1)
    await room.confirm(room.ann, await room.slash(room.ann, "privacy delete"))
    await weeks.go_to(2)
    assert (len(weeks.posts()), await weeks.holders()) == (2, [])
    assert list(await room.db.read(lambda db: db.fetch("SELECT 1 FROM champions"))) == []


async def test_a_role_that_was_replaced_before_it_could_be_given_is_not_reported(room, weeks):
    await weeks.set_up()
    await weeks.record(0, room.ann, net=1)
    room.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=503)
    await weeks.go_to(1)
    weeks.role = room.guild.create_role("Winner")
    await weeks.set_up()
    await room.wait(6)
    assert (len(weeks.posts()), await weeks.holders()) == (1, ["Ann"])


async def test_a_role_that_is_won_while_the_bot_is_away_is_given_on_its_return(room, weeks):
    await weeks.set_up()
    await weeks.record(0, room.ann, net=5)
    invite = simulator.remove_bot(room.env, room.guild)
    for hours in range(0, 72, 2):
        await weeks.go_to(1, hours * HOUR)
    invite()
    await weeks.go_to(1, 3 * DAY)
    assert await weeks.holders() == ["Ann"]
    assert len(weeks.posts()) == 1


async def test_the_settings_show_that_the_champions_role_is_deleted(room, weeks):
    await weeks.set_up()
    await room.guild.me.guild.get_role(weeks.role.id).delete()
    assert ["role has been deleted" in line for line in await failing(room)] == [True]
