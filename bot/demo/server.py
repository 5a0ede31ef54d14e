"""The demo's pretend Discord. It uses simcord's internals, which are those of the pinned release alone."""
# ruff: noqa: SLF001

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from typing import Any, Self

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from bot.app import Cutcard
from bot.db.database import Database
from bot.demo.database import SERVER_ID, note_time
from bot.live.runner import TableRunner
from bot.runtime.clock import MINUTE
from bot.setup import Setup
from bot.view.emoji import subject_of
from bot.view.picture.emoji import draw_emoji

_SETTLE_SECONDS = 10 * MINUTE  # only a hang should reach it, never a slow machine
_UPLOAD_SECONDS = 3  # for the bot to upload its emoji
_TOKEN_SECONDS = 15 * MINUTE
_PRIVATE_MESSAGES_KEPT = 30
_GUEST_IDS = 1 << 58
_PRIVATE_CHANNEL = 2  # Discord's context for a DM between members
PNG = b"\x89PNG"


class DemoServer:
    """One server and its eight members. Time passes only when `wait` is called."""

    def __init__(self, db: Database, setup: Setup, opens_at: float, locale: str) -> None:
        bot = Cutcard(db, setup, shard_count=1, always_sync=True)
        self.app, self.services, self.db = bot.app, bot.app.services, db
        self.env = env = simcord.Env(bot, settle_timeout=_SETTLE_SECONDS)
        env.backend.bot_user.name = "Cutcard"
        # Left alone, simcord also fires timers by the wall clock, and makes a click wait for them.
        env._schedule_timer = lambda *_: None  # type: ignore[method-assign]
        # Made while the clock stands at simcord's fixed date, these get the same ids in every run.
        # A kept database knows them by those ids, so whatever is new goes last.
        self._server = server = env.create_guild("Cutcard demo", id=SERVER_ID)
        self.channel = server.create_text_channel("blackjack", topic="Type /blackjack to open the table.")
        powers = discord.Permissions(manage_guild=True, manage_roles=True, moderate_members=True)
        roles = {"Ann": [server.create_role("Admins", permissions=powers)]}
        users = [env.create_user(name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal")]
        server.create_text_channel("lounge", topic="A second channel: for a table, a log or one role.")
        # Each role goes in below the last, and all below the bot's own.
        roles["Dan"] = [
            server.create_role("Moderators", permissions=discord.Permissions(moderate_members=True))
        ]
        server.create_role("Champion")
        roles["Bob"] = [server.create_role("Regulars")]
        self.members = [server.add_member(user, roles=roles.get(user.name, [])) for user in users]
        # simcord has no group DM, so the bot is told that this channel is one.
        self._group = server.create_text_channel(
            "group-dm", topic="A group DM with no server. /blackjack opens a friendly table."
        )
        env.backend.clock._epoch = datetime.fromtimestamp(opens_at, UTC)

        self.locales = {member.id: locale for member in self.members}
        self._guild = env.backend.get_guild(SERVER_ID)
        self._guild.preferred_locale = locale
        env.backend.subscribers[:0] = [self._set_locales, self._move_to_group_dm]
        _allow_user_installs(bot)
        self._commands = env.backend.visible_commands
        env.backend.visible_commands = self._translated_commands  # type: ignore[method-assign]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        await note_time(self.db, self.now)
        await self.env.start()
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.env.shutdown)
            stack.push_async_callback(self.app.close)
            stack.enter_context(self.env.time_context())
            await self.wait(_UPLOAD_SECONDS if self.services.setup.emoji else 1)
            stack.push_async_callback(lambda: note_time(self.db, self.now))
            yield self

    @property
    def now(self) -> float:
        return self.env.now().timestamp()

    @property
    def channels(self) -> dict[int, simcord.ChannelHandle]:
        """By id, each followed by its threads."""
        parents = [each for each in self._server.channels.values() if not each.is_thread]
        return {each.id: each for parent in parents for each in (parent, *parent.threads)}

    @property
    def runner(self) -> TableRunner | None:
        """The shared table in the first channel."""
        return self.services.tables.at(self.channel.id)

    @property
    def server_locale(self) -> str:
        return self._guild.preferred_locale

    async def set_server_locale(self, locale: str) -> None:
        self.env.backend.edit_guild(SERVER_ID, {"preferred_locale": locale})
        await self.env.settle()

    def add_guest(self, number: int) -> simcord.MemberActor:
        """Its id is the same in every run, so that a kept database knows it."""
        backend, user = self.env.backend, self.env.create_user(f"Guest {number}")
        model = backend.users.pop(user.id)
        model.id = _GUEST_IDS + number
        backend.users[model.id] = model
        self.locales[model.id] = self.server_locale
        return self._server.add_member(simcord.UserHandle(self.env, model))

    async def wait(self, seconds: float) -> None:
        await self.env.advance_time(seconds)

    def emoji_files(self) -> dict[str, tuple[str, bytes]]:
        """By address. simcord drops the picture of an emoji that is uploaded."""
        pictures = draw_emoji()
        return {
            f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", pictures[subject])
            for emoji in self.env.backend.application_emojis.values()
            if (subject := subject_of(emoji.name))
        }

    def post(self, words: str) -> None:
        """A notice in the bot's name."""
        self.env.backend.create_message(self.channel.id, self.env.backend.bot_user.id, words, broadcast=False)

    def table_message(self, runner: TableRunner) -> simcord.ResponseMessage | None:
        return self.message(runner.channel_id, runner.publisher.message_id)

    def message(self, channel_id: int, message_id: int | None) -> simcord.ResponseMessage | None:
        message = self.env.backend.messages.get(channel_id, {}).get(message_id or 0)
        return simcord.ResponseMessage(self.env, message) if message else None

    def forget_the_past(self) -> None:
        """simcord keeps every request, event and picture for a test to look at. A long demo cannot."""
        backend = self.env.backend
        backend.http_requests.clear()
        backend.transcript.clear()
        private = defaultdict(list)
        for messages in backend.messages.values():
            for message in messages.values():
                if message.is_ephemeral and message.interaction_metadata:
                    private[message.channel_id, message.interaction_metadata["user"]["id"]].append(message)
        for theirs in private.values():
            for message in theirs[:-_PRIVATE_MESSAGES_KEPT]:
                del backend.messages[message.channel_id][message.id]
        kept = (message for messages in backend.messages.values() for message in messages.values())
        for url in backend.cdn._blobs.keys() - {
            file["url"] for message in kept for file in message.attachments
        }:
            if backend.cdn._blobs[url].startswith(PNG):  # a file that a member sent may be read again
                del backend.cdn._blobs[url]
        for token, key in list(backend.interaction_tokens.items()):
            if self.now - discord.utils.snowflake_time(key).timestamp() < _TOKEN_SECONDS:
                break
            del backend.interaction_tokens[token], backend.interactions[key]

    def _set_locales(self, event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":  # simcord says en-US for both
            payload["locale"] = self.locales[int(payload["member"]["user"]["id"])]
            payload["guild_locale"] = self.server_locale

    def _move_to_group_dm(self, event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE" and payload["channel_id"] == str(self._group.id):
            del payload["guild_id"], payload["guild_locale"]
            owner_id = str(self.members[0].id)
            payload.update(
                user=payload.pop("member")["user"],
                channel={"id": payload["channel_id"], "type": discord.ChannelType.group.value},
                context=_PRIVATE_CHANNEL,
                authorizing_integration_owners={"1": owner_id},
            )
            payload["data"].get("resolved", {}).pop("members", None)

    def _translated_commands(self, *, user_id: int, channel_id: int, **kind: Any) -> list[dict[str, Any]]:
        return [
            _translated(command, self.locales.get(user_id, ""))
            for command in self._commands(user_id=user_id, channel_id=channel_id, **kind)
            if channel_id != self._group.id or _PRIVATE_CHANNEL in command["contexts"]
        ]


def _allow_user_installs(bot: Cutcard) -> None:
    async def application_info(ask: Any = bot.application_info) -> Any:
        application = await ask()
        application._integration_types_config = {"0": {}, "1": {}}
        return application

    bot.application_info = application_info  # type: ignore[method-assign]


def _translated(part: dict[str, Any], locale: str) -> dict[str, Any]:
    """A command, option or choice as Discord would list it for a member."""
    shown = dict(part)
    for field in ("name", "description"):
        if words := (part.get(f"{field}_localizations") or {}).get(locale):
            shown[field] = words
    for field in ("options", "choices"):
        if part.get(field):
            shown[field] = [_translated(each, locale) for each in part[field]]
    return shown
