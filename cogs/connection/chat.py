"""The tables' way to Discord: which route each frame takes, and what Discord's errors mean for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import discord

from bot.accounts import NO_SERVER
from bot.client import Client
from bot.live.chat import (
    CannotShowError,
    ChannelGoneError,
    Frame,
    MessageGoneError,
    NoTokenError,
    PendingReply,
)
from bot.rest import TOO_MANY_EDITS
from bot.runtime.clock import Clock
from bot.runtime.metrics import Metrics
from bot.runtime.shards import Shards
from bot.runtime.throttle import TokenBucket
from bot.view.language import Language
from bot.view.table_words import describe
from cogs.tables.buttons import table_buttons
from cogs.ui import errors
from cogs.ui.embeds import Message
from cogs.ui.errors import error_code, send_with_fallback
from cogs.ui.reply import FAILURES, Reply

T = TypeVar("T")
log = logging.getLogger(__name__)

# Of the bot's 50 a second. Answers to interactions are outside that limit.
_CHANNEL_REQUESTS_A_SECOND = 35
_CHANNEL_BURST = 10

_CHANNEL_GONE = 10003
_MEMBER_GONE = {10007, 10013}  # from the server; from Discord
_BOT_GONE = {10004, 10007, 50001}  # unknown server, unknown member, no access
_TOKEN_SPENT = {10015, 50027, errors.UNKNOWN_INTERACTION, errors.ALREADY_ANSWERED}


class DiscordChat:
    def __init__(self, client: Client, clock: Clock, metrics: Metrics, shards: Shards) -> None:
        self.uploads = client.rest.uploads
        self.client, self._metrics = client, metrics
        share = len(shards.ids) / shards.count  # the limit is the bot's, not each process's
        self._bucket = TokenBucket(clock, max(_CHANNEL_BURST * share, 1), _CHANNEL_REQUESTS_A_SECOND * share)

    @property
    def crowded(self) -> bool:
        return self._bucket.wait() > 0.5

    def channel(self, server_id: int, channel_id: int, *, private: bool) -> "DiscordChannel":
        public = ChannelWithoutBot if server_id == NO_SERVER else DiscordChannel
        return (PrivateChannel if private else public)(self, server_id, channel_id)

    async def has_member(self, server_id: int, member_id: int) -> bool | None:
        return await self._find_member(server_id, member_id, _MEMBER_GONE)

    async def has_bot(self, server_id: int) -> bool | None:
        if self.client.get_guild(server_id):
            return True
        user = self.client.user
        return await self._find_member(server_id, user.id, _BOT_GONE) if user else None

    async def has_channel(self, channel_id: int) -> bool | None:
        if not self.client.get_channel(channel_id):  # an archived thread is not in the cache
            try:
                await self.request(partial(self.client.http.get_channel, channel_id))
            except FAILURES as error:
                return False if error_code(error) == _CHANNEL_GONE else None
        return True

    async def hears_clicks(self, server_id: int) -> bool:
        return await self.client.gateway_answers(server_id)

    async def _find_member(self, server_id: int, member_id: int, absent: Collection[int]) -> bool | None:
        self._bucket.spend()
        try:
            await self.client.rest.call(self.client.http.get_member(server_id, member_id), quick=True)
        except FAILURES as error:
            if error_code(error) in absent:
                return False
            self._metrics.discord_errors.labels(error_code(error)).inc()
            return None
        return True

    async def request(self, send: Callable[[], Awaitable[T]]) -> T:
        """A request that counts against the bot's own rate limit, as answers to interactions do not."""
        wait = self._bucket.wait()
        self._bucket.spend()
        if wait:
            await asyncio.sleep(wait)
        try:
            return await self.client.rest.call(send())
        except FAILURES as error:
            self._metrics.discord_errors.labels(error_code(error)).inc()
            raise

    async def send(self, channel_id: int, message: Message, nonce: str | None = None) -> int:
        """For a few minutes, Discord answers a repeated `nonce` with the first message."""
        channel = self.client.get_partial_messageable(channel_id)
        parts: dict[str, Any] = message.to_send() | ({"nonce": nonce} if nonce else {})
        return (await self.request(lambda: channel.send(**parts))).id

    async def edit(self, channel_id: int, message_id: int, message: Message) -> int:
        edited = self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
        return (await self.request(lambda: edited.edit(**message.to_edit()))).id

    async def delete(self, channel_id: int, message_id: int) -> None:
        await self.request(partial(self.client.http.delete_message, channel_id, message_id))


class DiscordChannel:
    def __init__(self, chat: DiscordChat, server_id: int, channel_id: int) -> None:
        self._may_attach = True
        self._chat = chat
        self._server_id, self._channel_id = server_id, channel_id
        self._token: tuple[Reply, int] | None = None
        """The newest interaction that can edit a message, and which message."""
        self._uploaded: tuple[int, bytes] | None = None
        """A message, and the picture that it is known to have."""

    @property
    def takes_pictures(self) -> bool:
        return self._may_attach and self._channel_id not in self._chat.uploads.refused_in

    def language(self, reply: PendingReply | None) -> Language:
        return self._chat.client.language_of(self._server_id)

    def age_seconds(self, message_id: int) -> float:
        return (discord.utils.utcnow() - discord.utils.snowflake_time(message_id)).total_seconds()

    async def ping(self, member_ids: Collection[int]) -> int:
        language = self.language(None)
        players = language.listed(f"<@{member_id}>" for member_id in member_ids)
        words = language.say("⏰ {players}, the table is waiting for your move.", players=players)
        with _as_cannot_show():
            return await self._chat.send(self._channel_id, Message(words, mentions=tuple(member_ids)))

    async def post(self, frame: Frame, reply: PendingReply | None) -> int:
        return await self._show(frame, reply, None)

    async def edit(self, message_id: int, frame: Frame, reply: PendingReply | None) -> None:
        if isinstance(reply, Reply):
            self._token = (reply, message_id)
        await self._show(frame, reply, message_id)

    async def remove(self, message_id: int) -> None:
        with _as_cannot_show():
            await self._chat.delete(self._channel_id, message_id)

    async def _show(self, frame: Frame, reply: PendingReply | None, edited: int | None) -> int:
        """Returns the message's id. `edited` is None for a new message."""
        if isinstance(reply, Reply):
            self._may_attach = reply.interaction.app_permissions.attach_files
        view, language = frame.view, frame.language
        picture = frame.picture if self.takes_pictures else None
        looks = view.seats[0].player.looks if view.solo and view.seats else ""
        message = Message(None, describe(view, language), table_buttons(view, language), picture, looks=looks)
        if self._uploaded == (edited, picture):
            message = message._replace(picture=None, keeps_picture=True)
        self._uploaded = None  # a request that fails may still have changed the message

        def may_be_the_picture(error: discord.HTTPException) -> bool:
            """Without an interaction to list the bot's permissions, the missing one may be Attach Files."""
            code = error_code(error)
            if code in errors.BODY_REFUSED:
                where = f"table={view.decision_id.table} round={view.decision_id.round}"
                log.error("%s: Discord refused a frame: %s", where, error)
            return code in errors.BODY_REFUSED or (code == errors.MISSING_PERMISSIONS and not reply)

        send = partial(self._post, reply) if edited is None else partial(self._edit, edited)
        with _as_cannot_show():
            sent, refusal = await send_with_fallback(
                self._chat.uploads, self._channel_id, message, send, may_be_the_picture
            )
        if refusal and error_code(refusal) == errors.MISSING_PERMISSIONS:
            self._may_attach = False
        if picture and sent and not refusal and self.takes_pictures:
            self._uploaded = sent, picture
        return sent

    async def _post(self, reply: PendingReply | None, message: Message) -> int:
        if isinstance(reply, Reply):
            try:
                message_id = await reply.send(message)
            except discord.HTTPException as error:
                if error_code(error) not in _TOKEN_SPENT:
                    raise
            else:
                self._token = (reply, message_id)
                return message_id
        return await self._chat.send(self._channel_id, message)

    async def _edit(self, message_id: int, message: Message) -> int:
        if self._token and self._token[1] == message_id and not self._token[0].expired:
            try:
                await self._token[0].update(message, message_id)
                return message_id
            except FAILURES as error:
                if error_code(error) in {*errors.BODY_REFUSED, TOO_MANY_EDITS}:
                    raise
                self._token = None  # an edit through the channel shows whether the message itself is at fault
        return await self._chat.edit(self._channel_id, message_id, message)


class _TokenChannel(DiscordChannel):
    """A table's message that only interactions can reach. The next click or command gets the newest frame."""

    _private: bool

    async def edit(self, message_id: int, frame: Frame, reply: PendingReply | None) -> None:
        await super().edit((reply.message_id or 0) if reply else message_id, frame, reply)

    async def remove(self, message_id: int) -> None:
        """`_post` has already deleted the old message, while it still had the token."""

    async def _post(self, reply: PendingReply | None, message: Message) -> int:
        assert isinstance(reply, Reply)
        message_id = await reply.send(message, private=self._private)
        earlier, self._token = self._token, (reply, message_id)
        if earlier:
            reply.services.tasks.spawn(earlier[0].delete(earlier[1]))
        return message_id

    async def _edit(self, message_id: int, message: Message) -> int:
        """Returns 0 for a frame that is dropped."""
        if self._token is None or self._token[0].expired:
            return 0
        try:
            await self._token[0].update(message, self._token[1])
        except FAILURES as error:
            if error_code(error) not in _TOKEN_SPENT | errors.MESSAGE_GONE:
                raise
            self._token = None
        return self._token[1] if self._token else 0


class PrivateChannel(_TokenChannel):
    """For a solo table. With no token, a frame is dropped with no error."""

    _private = True

    def language(self, reply: PendingReply | None) -> Language:
        latest = reply or (self._token and self._token[0])
        return latest.language if isinstance(latest, Reply) else super().language(None)


class ChannelWithoutBot(_TokenChannel):
    """For a public table. With no token, a frame fails, so that nobody loses a turn that they never saw."""

    _private = False
    _language: Language | None = None

    def language(self, reply: PendingReply | None) -> Language:
        """That of whoever opened or woke the table, so that it does not change with each click."""
        if self._language is None and isinstance(reply, Reply):
            self._language = reply.shared_language
        return self._language or super().language(None)

    async def _edit(self, message_id: int, message: Message) -> int:
        if edited := await super()._edit(message_id, message):
            return edited
        raise NoTokenError("cannot_show_message_gone")


@contextmanager
def _as_cannot_show() -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        raise _meaning(error) from None


def _meaning(error: Exception) -> CannotShowError:
    code = error_code(error)
    if code == _CHANNEL_GONE:
        return ChannelGoneError("cannot_show_channel_gone")
    # A post has a rate limit of its own, so it may work where an edit has to wait.
    if code in errors.MESSAGE_GONE or isinstance(error, discord.RateLimited):
        return MessageGoneError("cannot_show_message_gone")
    if code in errors.NO_ACCESS:
        return CannotShowError("cannot_show_permission")
    if code == errors.THREAD_LOCKED:
        return CannotShowError("cannot_show_locked")
    if code:
        return CannotShowError("cannot_show_error", error=code)
    return CannotShowError("cannot_show_no_answer")
