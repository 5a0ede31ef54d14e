"""A channel as a table's screen: which route each frame takes, and what Discord's errors mean for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import discord

from bot.casino.throttle import Bucket
from bot.casino.venue import Caller, CannotShowError, ChannelGoneError, Frame, MessageGoneError
from bot.client import Cutcard
from bot.view.table_words import describe
from bot.view.text import Page
from cogs.ui.embeds import Message
from cogs.ui.reply import ALREADY_ANSWERED, FAILURES, UNKNOWN_INTERACTION, Reply, error_code
from cogs.ui.table_buttons import table_buttons

T = TypeVar("T")
log = logging.getLogger(__name__)

# Of the bot's 50 a second. Answers to interactions are outside that limit.
_CHANNEL_REQUESTS_A_SECOND = 35
_CHANNEL_BURST = 10
_REQUEST_SECONDS = 40  # discord.py's own retries take up to 25

_CHANNEL_GONE = 10003
# Deleted; too old to edit; in an archived thread, which a new message reopens.
_MESSAGE_GONE = {10008, 30046, 50083}
_TOKEN_SPENT = {10015, 50027, UNKNOWN_INTERACTION, ALREADY_ANSWERED}
_NO_ACCESS = {403, 50001, 50013}
_THREAD_LOCKED = 160005
_BODY_REFUSED = {413, 40005, 50035}


class DiscordVenue:
    def __init__(self, bot: Cutcard) -> None:
        self.bot = bot
        shards = bot.casino.setup.shards
        share = len(shards.ids) / shards.count  # the limit is the bot's, not each process's
        self._bucket = Bucket(
            bot.casino.clock, max(_CHANNEL_BURST * share, 1), _CHANNEL_REQUESTS_A_SECOND * share
        )

    @property
    def crowded(self) -> bool:
        return self._bucket.wait() > 0.5

    def screen(self, channel_id: int) -> "ChannelScreen":
        return ChannelScreen(self, channel_id)

    async def announce(self, channel_id: int, page: Page) -> None:
        try:
            await self.through_channel(
                channel_id, lambda channel: channel.send(**Message(page=page).to_send())
            )
        except FAILURES as error:
            raise _meaning(error) from None

    async def through_channel(
        self, channel_id: int, request: Callable[[discord.PartialMessageable], Awaitable[T]]
    ) -> T:
        wait = self._bucket.wait()
        self._bucket.spend()
        if wait:
            await asyncio.sleep(wait)
        try:
            async with asyncio.timeout(_REQUEST_SECONDS):
                return await request(self.bot.get_partial_messageable(channel_id))
        except FAILURES as error:
            self.bot.casino.metrics.discord_errors.labels(error_code(error)).inc()
            raise


class ChannelScreen:
    def __init__(self, venue: DiscordVenue, channel_id: int) -> None:
        self.takes_pictures = True
        self._venue = venue
        self._channel_id = channel_id
        self._token: tuple[Reply, int] | None = None
        """The newest interaction that can edit a message, and which message."""

    async def post(self, frame: Frame, caller: Caller | None) -> int:
        return await self._show(frame, caller, partial(self._post, caller))

    async def edit(self, message_id: int, frame: Frame, caller: Caller | None) -> None:
        if isinstance(caller, Reply):
            self._token = (caller, message_id)
        await self._show(frame, caller, partial(self._edit, message_id))

    async def remove(self, message_id: int) -> None:
        try:
            await self._through_channel(lambda channel: channel.get_partial_message(message_id).delete())
        except FAILURES as error:
            raise _meaning(error) from None

    async def _show(self, frame: Frame, caller: Caller | None, send: Callable[[Message], Awaitable[T]]) -> T:
        if isinstance(caller, Reply):
            self.takes_pictures = caller.interaction.app_permissions.attach_files
        message = Message(page=describe(frame.view), buttons=table_buttons(frame.view))
        try:
            if frame.picture is None or not self.takes_pictures:
                return await send(message)
            try:
                return await send(message._replace(picture=frame.picture))
            except discord.HTTPException as error:
                code = error_code(error)
                if code in _BODY_REFUSED:
                    ticket = frame.view.ticket
                    log.error(
                        "table=%s round=%d: Discord refused a frame: %s", ticket.table, ticket.round, error
                    )
                elif code != 50013 or caller:  # with no caller to say, it may be Attach Files alone
                    raise
                sent = await send(message)
                self.takes_pictures = code in _BODY_REFUSED
                return sent
        except FAILURES as error:
            raise _meaning(error) from None

    async def _post(self, caller: Caller | None, message: Message) -> int:
        if isinstance(caller, Reply):
            try:
                async with asyncio.timeout(_REQUEST_SECONDS):
                    message_id = await caller.send(message)
            except discord.HTTPException as error:
                if error_code(error) not in _TOKEN_SPENT:
                    raise
            else:
                self._token = (caller, message_id)
                return message_id
        return (await self._through_channel(lambda channel: channel.send(**message.to_send()))).id

    async def _edit(self, message_id: int, message: Message) -> None:
        if self._token and self._token[1] == message_id and not self._token[0].expired:
            try:
                async with asyncio.timeout(_REQUEST_SECONDS):
                    return await self._token[0].update(message)
            except FAILURES as error:
                if error_code(error) in _BODY_REFUSED:
                    raise
                self._token = None  # whatever it was, the channel will say whether it is the message's fault
        await self._through_channel(
            lambda channel: channel.get_partial_message(message_id).edit(**message.to_edit())
        )
        return None

    async def _through_channel(self, request: Callable[[discord.PartialMessageable], Awaitable[T]]) -> T:
        return await self._venue.through_channel(self._channel_id, request)


def _meaning(error: Exception) -> CannotShowError:
    code = error_code(error)
    if code == _CHANNEL_GONE:
        return ChannelGoneError("The channel is gone.")
    if code in _MESSAGE_GONE or isinstance(error, discord.RateLimited):  # a long 30046 loses its code
        return MessageGoneError("The table's message takes no more edits.")
    if code in _NO_ACCESS:
        return CannotShowError(
            "I am missing a permission here. Ask an admin to give me View Channel, Send Messages "
            "(in a thread, Send Messages in Threads) and Embed Links."
        )
    if code == _THREAD_LOCKED:
        return CannotShowError("This thread is locked. Try another channel.")
    return CannotShowError(
        f"Discord did not take it ({f'error {code}' if code else 'no answer'}). Try again."
    )
