"""What the simulated casino stands on: a database and a Discord that are slow and fail as the seed says."""

import asyncio
import sqlite3
from collections import Counter
from dataclasses import dataclass, field

from bot.app import App
from bot.casino import servers
from bot.casino.delivery import NotNowError
from bot.db import sqlite
from bot.db.reporting import with_report
from bot.errors import StorageError
from bot.live.chat import CannotShowError, ChannelGoneError, MessageGoneError
from bot.runtime.clock import Clock
from bot.runtime.metrics import Metrics
from bot.setup import Setup
from bot.view.language import ENGLISH
from tests.databases import empty_casino
from tests.faults.virtual_time import now

_EPOCH = 1_800_000_000


class Fate:
    """Decides every delay and failure. It outlives the process."""

    def __init__(self, chance, *, error_rate=0.0, crash_rate=0.0, slow_rate=0.0, lag=0.1):
        self.chance = chance
        self.error_rate, self.crash_rate, self.slow_rate, self.lag = error_rate, crash_rate, slow_rate, lag
        self.crashed = asyncio.Event()
        self.database_down_until = 0.0
        self.clock_error = 0.0
        """How far the host's wall clock is ahead of the true time."""
        self.points = 0
        self.planned = {}
        """"error" or "crash", by the number of the point at which it comes."""
        self.counts = Counter()

    def wall_time(self):
        return _EPOCH + now() + self.clock_error

    def calm(self):
        self.error_rate = self.crash_rate = self.slow_rate = 0

    async def point(self, name):
        """A moment at which things can go wrong. Returns whether to fail; from a crash it never returns."""
        if not self.crashed.is_set():
            slow = self.chance.random() < self.slow_rate
            await asyncio.sleep(self.chance.uniform(0, 8 if slow else self.lag))
        if self.crashed.is_set():
            raise asyncio.CancelledError
        self.points += 1
        luck, planned = self.chance.random(), self.planned.get(self.points)
        if luck < self.crash_rate or planned == "crash":
            self.counts[f"crash {name}"] += 1
            self.crashed.set()
            raise asyncio.CancelledError
        failed = luck > 1 - self.error_rate or planned == "error"
        self.counts[f"error {name}"] += failed
        return failed


class Database:
    """The real SQL and the real transactions, in memory and without the thread."""

    location = "memory"

    def __init__(self, fate, referee):
        self._fate, self._referee = fate, referee
        self._raw = sqlite3.connect(":memory:", isolation_level=None)
        self._raw.deserialize(empty_casino())

    def at_once(self, work, *args, **kwargs):
        (outcome,) = sqlite._transact("BEGIN", [lambda db: work(db, *args, **kwargs)], self._raw)
        if outcome.error:
            raise outcome.error
        return outcome.value

    async def write(self, work, /, *args, **kwargs):
        transaction, arguments = work, args
        if work is with_report:
            _, work, *args = args
        self._referee.on_write(work, args)
        if await self._fate.point("before a commit") or now() < self._fate.database_down_until:
            self._referee.on_write_ended(work, args, "failed")
            raise StorageError("its disk is full")
        try:
            result = self.at_once(transaction, *arguments, **kwargs)
        except Exception:
            self._referee.on_write_ended(work, args, "refused")
            raise
        self._referee.on_commit(work, args, result)
        if await self._fate.point("after a commit"):
            self._referee.on_write_ended(work, args, "failed")
            raise StorageError("it is not answering")
        self._referee.on_write_ended(work, args, "stored")
        return result

    async def read(self, work, /, *args, **kwargs):
        failed = await self._fate.point("before a read")
        self._referee.on_read_ended(work, args)
        if failed:
            raise StorageError("it is not answering")
        return self.at_once(work, *args, **kwargs)

    async def scrub(self):
        pass

    async def close(self):
        self._raw.close()


@dataclass(eq=False)
class Channel:
    id: int
    server_id: int
    messages: dict = field(default_factory=dict)
    """The view on each of the bot's messages, oldest first."""
    solo: dict = field(default_factory=dict)
    """By member, the message and view of their own table."""
    pings: dict = field(default_factory=dict)
    """When each was sent, for those that the bot knows of and has not yet tried to remove."""
    hidden_until: float = 0
    gone: bool = False


@dataclass(eq=False)
class PendingReply:
    message_id: int | None
    member_id: int = 0
    answered: bool = False

    def release(self):
        self.answered = True


class Chat:
    crowded = False

    def __init__(self, fate, referee, channels):
        self.fate, self.referee = fate, referee
        self.channels = {channel.id: channel for channel in channels}
        self._last_id = 0

    def new_id(self):
        """Like Discord's ids, it carries its time."""
        self._last_id = max(self._last_id + 1, int(now() * 1000) << 22)
        return self._last_id

    def channel(self, _server_id, channel_id, *, private):
        return (_PrivateChannel if private else _ChatChannel)(self, self.channels[channel_id])

    async def has_member(self, _server_id, _member_id):
        return None if await self.fate.point("before a send") else True

    async def has_channel(self, _channel_id):
        return True

    async def hears_clicks(self, _server_id):
        return True


class _ChatChannel:
    takes_pictures = True

    def __init__(self, chat, channel):
        self._chat, self._channel = chat, channel

    def language(self, _reply):
        return ENGLISH

    def age_seconds(self, message_id):
        return now() - (message_id >> 22) / 1000

    async def ping(self, member_ids):
        sent_at = now()
        self._chat.referee.on_ping(self._channel, member_ids)
        await self._reach()
        message_id = self._chat.new_id()
        await self._hear_back()
        self._channel.pings[message_id] = sent_at
        return message_id

    async def post(self, frame, reply):
        return await self._send(None, frame, reply)

    async def edit(self, message_id, frame, reply):
        self._chat.referee.on_edit(self._channel, frame.view)
        await self._send(message_id, frame, reply)

    async def remove(self, message_id):
        self._channel.pings.pop(message_id, None)
        await self._reach()
        self._channel.messages.pop(message_id, None)

    async def _send(self, message_id, frame, reply):
        referee, posted, sent_at = self._chat.referee, message_id is None, now()
        await self._reach()
        message_id = self._show(message_id, frame.view)
        if reply:
            reply.answered = True
        referee.on_frame(self._channel, frame.view, sent_at)
        await self._hear_back()
        referee.on_frame_confirmed(frame.view, sent_at, posted=posted)
        return message_id

    def _show(self, message_id, view):
        if message_id and message_id not in self._channel.messages:
            raise MessageGoneError("cannot_show_message_gone")
        message_id = message_id or self._chat.new_id()
        self._channel.messages[message_id] = view
        return message_id

    @property
    def _hidden(self):
        return now() < self._channel.hidden_until

    async def _reach(self):
        if await self._chat.fate.point("before a send") or self._hidden:
            self._fail(CannotShowError("cannot_show_permission"))
        if self._channel.gone:
            self._fail(ChannelGoneError("cannot_show_channel_gone"))

    async def _hear_back(self):
        if await self._chat.fate.point("after a send"):
            self._fail(CannotShowError("cannot_show_no_answer"))

    def _fail(self, error):
        self._chat.referee.on_trouble(self._channel.id)
        raise error


class _PrivateChannel(_ChatChannel):
    """As on Discord, it needs no permission, and reaches its player only once they have used this process."""

    _hidden = False
    _member_id = None

    async def post(self, frame, reply):
        self._member_id = reply.member_id
        return await super().post(frame, reply)

    async def edit(self, message_id, frame, reply):
        self._member_id = reply.member_id if reply else self._member_id
        if self._member_id:
            await self._send(message_id, frame, reply)

    async def remove(self, message_id):
        pass

    def _show(self, _message_id, view):
        message_id = self._chat.new_id()
        self._channel.solo[self._member_id] = message_id, view
        return message_id


class Courier:
    """As on Discord, a message that is sent again under its nonce is posted once."""

    def __init__(self, chat):
        self._chat, self.posts = chat, {}

    def reaches(self, _server_id):
        return True

    def language_of(self, _server_id):
        return ENGLISH

    async def post(self, _channel_id, post, nonce):
        if await self._chat.fate.point("before a send"):
            raise NotNowError("no answer")
        message_id, _ = self.posts.setdefault(nonce, (post.edits or self._chat.new_id(), post))
        if await self._chat.fate.point("after a send"):
            raise NotNowError("no answer")
        return message_id


class Onlooker:
    """Stands where the referee would, and only notes the frames."""

    def __init__(self):
        self.frames = []

    def on_frame(self, _channel, view, _sent_at):
        self.frames.append((now(), view))

    def __getattr__(self, _name):
        return lambda *_, **__: None


class Easel:
    """Stands in for the workers."""

    def __init__(self, fate):
        self._fate = fate

    async def run(self, *_):
        await asyncio.sleep(self._fate.chance.uniform(0, self._fate.lag / 2))
        return b"picture"

    def close(self):
        pass


def make_app(db, chat, easel, courier=None, **changes):
    changes.setdefault("grade_after_seconds", 10**9)
    setup = Setup(worker_processes=False, make_worker=lambda **_: easel, **changes)
    return App(db, Clock(chat.fate.wall_time), Metrics(), chat, courier, setup)


def set_up(db, settings, *server_ids):
    for server_id in server_ids:
        db.at_once(servers.lock, server_id)
        db.at_once(servers.save, server_id, settings.to_stored())


async def connect(app):
    await app.start()
    app.services.outages.end(0)
