"""The casino that each release stored, and the Discord around it. See the README in a release's folder."""

import asyncio
import csv
import io
import json
import re
import shutil
from contextlib import asynccontextmanager
from functools import cache, cached_property, partial
from pathlib import Path

import discord
import simcord
from typer.testing import CliRunner

from bot.casino import accounts
from bot.casino.settings import ServerSettings
from bot.cli import build_app
from bot.db.opening import open_database
from bot.features.quests import rewards
from bot.features.quests.days import QuestTerms
from bot.features.records.grader import Grader
from tests import simulator
from tests.pages import next_button
from tests.room import REAL, answer, buttons, make_bot, words

_CARD = re.compile(r"(?:10|[2-9AJQK])[♠♥♦♣]")
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_STAFF = discord.Permissions(manage_guild=True, manage_roles=True, moderate_members=True)
_app = cache(build_app)
MOVED_COMMANDS = {"casino close": "moderate close", "casino kick": "moderate kick"}
"""CHANGELOG.md has the upgrade step."""


class Release:
    def __init__(self, number, *, graded_on_demand=False):
        self.folder = Path(__file__).parent / str(number)
        self._graded_on_demand = graded_on_demand

    def recorded(self, name):
        return json.loads((self.folder / name).read_text("utf-8"))

    @cached_property
    def casino(self):
        return self.recorded("casino.json")

    @property
    def world(self):
        return self.casino["world"]

    async def load(self, location):
        """Put the casino at a SQLite path or in an empty PostgreSQL schema, in the release's own schema."""
        if isinstance(location, Path):
            location.parent.mkdir()
            shutil.copy(self.folder / "casino.db", location)
        else:
            import asyncpg

            connection = await asyncpg.connect(location)
            await connection.execute((self.folder / "casino.postgres.sql").read_text("utf-8"))
            await connection.close()

    async def upgrade(self, location):
        """Load the casino and bring it to today's schema, as the first start does."""
        await self.load(location)
        await (await open_database(location, create=True, thorough=True)).close()

    async def books(self, location):
        """The receipts and each server's balances, once they have passed the audit and been verified."""
        await cutcard("audit", *flags(location))
        receipts = await cutcard("receipts", *flags(location))
        await cutcard("verify", "-", stdin=receipts)
        balances = {}
        for name, server_id in self.world["servers"].items():
            sheet = await cutcard("export", "--server", server_id, *flags(location))
            rows = csv.DictReader(io.StringIO(sheet.removeprefix("\ufeff")))
            balances[name] = {row["user_id"]: row["balance"] for row in rows}
        return {"receipts": [json.loads(line) for line in receipts.splitlines()], "balances": balances}

    @asynccontextmanager
    async def running(self, location, monkeypatch):
        """A bot that starts on this database, in a Discord that is as the release left it."""
        simulator.keep_long_timers_virtual(monkeypatch)
        simulator.settle_promptly(monkeypatch)
        # Wallets are compared with those of a release that had no quests.
        monkeypatch.setattr(rewards, "_terms", lambda _: QuestTerms.of(ServerSettings(quest_bonus=0)))
        elapsed = self.world["elapsed_seconds"]
        # simcord adds servers only while a bot runs, and a bot that starts without them closes their tables.
        empty = await open_database(Path.cwd() / "empty" / "cutcard.db", create=True)
        db = await open_database(location, create=True)
        try:
            async with simcord.run(make_bot(empty), settle_timeout=60) as env:
                chat = Discord(env, self.casino)
                setup = {"seed": elapsed, "counting_slowdown": 0, "house_edge": REAL["house_edge"]}
                if self._graded_on_demand:
                    chat.before_command = partial(_grade, env, db)
                else:
                    setup["grade_after_seconds"] = 0
                env.backend.advance_clock(elapsed)  # `advance_time` would run weeks of timers
                await env.restart_bot(make_bot(db, **setup))
                await env.settle()
                yield chat
                assert simulator.unanswered(env) == []
        finally:
            await db.close()
            await empty.close()


FIRST, SECOND = Release(1, graded_on_demand=True), Release(2)


async def _grade(env, db, member):
    """Release 1 graded a member's rounds when they asked, so its figures leave all other rounds ungraded."""
    if account := await db.read(accounts.find, member.guild.id, member.id):
        await env.bot.app.services.use(Grader).catch_up(account.id)


async def cutcard(*args, stdin=None):
    """The output of a subcommand that must succeed. On a thread, since it runs an event loop of its own."""
    ran = await asyncio.to_thread(
        CliRunner().invoke, _app(), list(map(str, args)), input=stdin, catch_exceptions=False
    )
    assert ran.exit_code == 0, ran.output
    return ran.stdout


def flags(location):
    return ("--data", location.parent) if isinstance(location, Path) else ("--database-url", location)


class Discord:
    """Servers, roles, members, channels and the bot's messages, under the ids that the database knows."""

    def __init__(self, env, casino):
        self.env, self._world = env, casino["world"]
        self.channels, self._members = {}, {}
        self.before_command = None
        world, users = self._world, {}
        # A board hides whoever has left, so those whom the release only imported are members too.
        sheets = casino["books"]["balances"].values()
        imported = {int(user_id) for sheet in sheets for user_id in sheet} - {*world["members"].values()}
        for name, user_id in (world["members"] | {str(each): each for each in sorted(imported)}).items():
            simulator.choose_next_id(self.env, user_id)
            users[name] = env.create_user(name)
        for server in world["servers"]:
            self._add_server(server, users)
        self._messages = {name: self._post(shown) for name, shown in world["messages"].items()}

    def member(self, name, where):
        return self._members[self.channels[where].guild.id][name]

    async def do(self, step):
        """Run a command, or use a button, a menu or a modal by its stored id."""
        where = step["where"]
        member = self.member(step["who"], where)
        if "command" in step:
            options = dict(step.get("options", {}))
            if "member" in options:
                options["member"] = self.member(options["member"], where)
            if self.before_command:
                await self.before_command(member)
            command = MOVED_COMMANDS.get(step["command"], step["command"])
            result = await member.slash(self.channels[where], command, **options)
            if command == "moderate close" and result.response.components:  # release 1 did not ask
                await member.click(result.response, label="Close now")
            return result
        shown = simulator.message_payload(self.env, self._messages[step.get("message", where)])
        if "interaction_id" in step:  # a bet without a phrase mixes it into the deal
            simulator.choose_next_id(self.env, step["interaction_id"])
        result = simulator.emit_click(
            self.env,
            member,
            shown,
            await self._asked_again(step["press"], member),
            typed=step.get("typed"),
            picked=step.get("picked"),
        )
        await self.env.settle()
        if step["press"].endswith(":leave") and "Stand and leave" in buttons(answer(result)):  # it now asks
            return await member.click(answer(result), label="Stand and leave")
        if step["press"].startswith("cc:confirm:season:"):  # with no amount in its id, it asks again
            return await self._press(member, answer(result), buttons(answer(result))["Confirm"])
        return result

    async def _press(self, member, shown, button):
        """simcord does not know who may see a private message that the release posted."""
        payload = simulator.message_payload(self.env, shown.message)
        result = simulator.emit_click(self.env, member, payload, button.custom_id)
        await self.env.settle()
        return result

    async def _asked_again(self, press, member):
        """Release 1's open questions are no longer answered. This is the id that asking again would give."""
        if match := re.fullmatch(r"cc:confirm:(?:take|set):\d+:(\d+):\d+", press):
            account = await self.env.bot.services.accounts.by_id(member.guild.id, int(match[1]))
            return f"{press}:{account.balance}"
        return f"{press}:0" if re.fullmatch(r"cc:confirm:import:\d+", press) else press

    def table(self, where):
        """The data on the channel's latest public message with table buttons, if it has one."""
        for message in reversed(self.channels[where].history()):
            rows = [row.to_dict() for row in message.components]
            if any(each.startswith("cc:table:") for each in _enabled(rows)):
                return {
                    "message_id": message.id,
                    "buttons": _enabled(rows),
                    "picture": bool(message.attachments),
                    **data_in(words(message)),
                }
        return None

    async def seen_after(self, step):
        """The data of a step's answer and of its channel's table. After a wait, of the channel and roles."""
        where = step["where"]
        if "wait" in step:
            await self.env.advance_time(step["wait"])
            posts = self.channels[where].history()
            return {
                "table": self.table(where),
                "posts": {"count": len(posts), **data_in("\n".join(map(words, posts)))},
                "roles": await self._roles(where),
            }
        result = await self.do(step)
        seen = {"table": self.table(where)}
        if result.modal:
            return seen | {"modal": result.modal["custom_id"]}
        if reply := answer(result):
            attached = reply.attachments + await self._receipts_on_request(step, reply)
            files = [file for file in attached if file.filename.endswith(".json")]
            seen |= {
                "text": words(reply),
                "buttons": _enabled(reply.components),
                "files": [json.loads(await file.read()) for file in files],
                **data_in(words(reply)),
            }
            if step.get("press", "").startswith("cc:history:"):  # its pages are now shorter
                rounds = {each["round"] for each in step["then"].get("files", ())}
                seen["files"] = [each for each in seen["files"] if each["round"] in rounds]
            if step.get("command") == "casino settings" or step.get("press", "").startswith("cc:ledger:"):
                # They now take more pages.
                pages = [words(reply)]
                while button := next_button(reply):
                    await self._press(self.member(step["who"], where), reply, button)
                    pages.append(words(reply))
                seen |= data_in("\n".join(pages))
        return seen

    async def _roles(self, where):
        """For each stored role of the channel's server, whether each member holds it."""
        guild = self.channels[where].guild
        members = [await guild.me.guild.fetch_member(each.id) for each in self._members[guild.id].values()]
        return {
            name: {member.name: member.get_role(role["id"]) is not None for member in members}
            for name, role in self._roles_of(self._world["channels"][where]["server"]).items()
        }

    async def _receipts_on_request(self, step, reply):
        """Release 1 attached them to each page of history."""
        member, controls = self.member(step["who"], step["where"]), _controls(reply.components)
        choices = [
            choice for each in controls if each["custom_id"] == "cc:receipt" for choice in each["options"]
        ]
        shown = simulator.message_payload(self.env, reply.message)
        picks = [
            simulator.emit_click(self.env, member, shown, "cc:receipt", picked=[choice["value"]])
            for choice in choices
        ]
        await self.env.settle()
        return [answer(pick).attachments[0] for pick in picks]

    def _roles_of(self, server):
        return {name: role for name, role in self._world.get("roles", {}).items() if role["server"] == server}

    def _add_server(self, server, users):
        guild = self.env.create_guild(server, id=self._world["servers"][server])
        roles = [(guild.create_role("Admins", permissions=_STAFF), ["Admin"])]
        for name, role in self._roles_of(server).items():
            simulator.choose_next_id(self.env, role["id"])
            roles.append((guild.create_role(name), role["holders"]))
        self._members[guild.id] = {
            name: guild.add_member(user, roles=[role for role, holders in roles if name in holders])
            for name, user in users.items()
            if name not in self._world.get("left", {}).get(server, ())
        }
        for name, channel in self._world["channels"].items():
            if channel["server"] == server:
                self._add_channel(guild, name, channel)

    def _add_channel(self, guild, name, channel):
        simulator.choose_next_id(self.env, channel["id"])
        if parent := channel.get("parent"):
            self.channels[name] = simulator.create_thread(self.env, self.channels[parent], name)
        else:
            self.channels[name] = guild.create_text_channel(name)

    def _post(self, shown):
        channel = self.channels[shown["where"]]
        simulator.choose_next_id(self.env, shown["id"])
        simulator.post_as_bot(self.env, channel, ephemeral=shown["ephemeral"])
        return self.env.bot.get_partial_messageable(channel.id).get_partial_message(shown["id"])


def data_in(text):
    """What a message shows apart from its wording. A release recorded as `names` only what people typed."""
    return {
        "cards": sorted(_CARD.findall(text)),
        "hashes": re.findall(r"\b([0-9a-f]{16})[0-9a-f]*", text),
        "numbers": [number.replace(",", "") for number in _NUMBER.findall(text)],
        "names": re.findall(r"\w+", text),
    }


def _controls(rows):
    return [control for row in rows for control in row["components"] if "custom_id" in control]


def _enabled(rows):
    return [control["custom_id"] for control in _controls(rows) if not control.get("disabled")]
