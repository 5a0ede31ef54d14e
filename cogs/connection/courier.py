"""The outbox's way to Discord, and what Discord's errors mean for an item."""

import logging
from functools import partial

import discord

from bot.casino.delivery import DeliveryError, NeverError, NotAllowedError, NotNowError, Post
from bot.client import Client
from bot.notices import RefusedError
from bot.view.language import PLAIN_ENGLISH, Language
from bot.view.notices import tell
from cogs.connection.chat import DiscordChat
from cogs.ui import roles
from cogs.ui.embeds import Message
from cogs.ui.errors import MESSAGE_GONE, NEEDS_TWO_FACTOR, THREAD_LOCKED, error_code, send_with_fallback
from cogs.ui.reply import FAILURES

log = logging.getLogger(__name__)


class DiscordCourier:
    def __init__(self, client: Client, chat: DiscordChat) -> None:
        self._client, self._chat = client, chat

    def reaches(self, server_id: int) -> bool:
        client = self._client
        has_bot = client.is_ready() and client.get_guild(server_id) is not None
        return has_bot and not client.services.outages.is_down(server_id)

    def language_of(self, server_id: int) -> Language:
        self._guild(server_id)  # without it, the language would be a guess
        return self._client.language_of(server_id)

    async def post(self, channel_id: int, post: Post, nonce: str) -> int:
        async def send(message: Message) -> int:
            if post.edits:
                try:
                    return await self._chat.edit(channel_id, post.edits, message)
                except discord.HTTPException as error:
                    if error_code(error) not in MESSAGE_GONE:
                        raise
            return await self._chat.send(channel_id, message, nonce)

        try:
            return (
                await send_with_fallback(self._chat.uploads, channel_id, Message.of(post), send, _is_refusal)
            )[0]
        except FAILURES as error:
            raise _meaning(error) from None

    async def has_role(self, server_id: int, member_id: int, role_id: int) -> bool:
        try:
            member = await self._chat.request(partial(self._client.http.get_member, server_id, member_id))
        except discord.NotFound:  # the member has left
            return False
        except FAILURES as error:
            raise _meaning(error) from None
        return role_id in map(int, member["roles"])

    async def give_role(self, server_id: int, member_id: int, role_id: int) -> None:
        """A refusal is final, so that whoever paid for the role is not kept waiting for their chips."""
        role = self._guild(server_id).get_role(role_id)
        if role is None:
            raise NeverError("the role is deleted")
        try:
            roles.check_givable(role, self._client.services.settings[server_id])
            await self._chat.request(partial(self._client.http.add_role, server_id, member_id, role_id))
        except RefusedError as refusal:
            raise NeverError(tell(PLAIN_ENGLISH, refusal.notice)) from None
        except FAILURES as error:
            meaning = _meaning(error)
            raise (NeverError(str(meaning), meaning.code) if _is_refusal(error) else meaning) from None

    async def take_role(self, server_id: int, member_id: int, role_id: int) -> None:
        """It needs no permission if the role is gone already, so an admin can end the retries by hand."""
        role = self._guild(server_id).get_role(role_id)
        if role is None or not await self.has_role(server_id, member_id, role_id):
            return
        try:
            roles.check_within_reach(role)
            await self._chat.request(partial(self._client.http.remove_role, server_id, member_id, role_id))
        except RefusedError as refusal:
            raise NotAllowedError(tell(PLAIN_ENGLISH, refusal.notice)) from None
        except FAILURES as error:
            if error_code(error) == NEEDS_TWO_FACTOR:  # the outbox logs only what it gives up, and never this
                log.warning(
                    "server=%d: role %d cannot be taken back: %s", server_id, role_id, _meaning(error)
                )
            if not isinstance(error, discord.NotFound):  # else the member or the role is gone
                raise _meaning(error) from None

    def _guild(self, server_id: int) -> discord.Guild:
        guild = self._client.get_guild(server_id)
        if guild is None:
            raise NotAllowedError("the bot is not in the server")
        if guild.unavailable:
            raise NotNowError("the server is unavailable")
        return guild


def _is_refusal(error: Exception) -> bool:
    """Whether the same request would get the same answer."""
    return isinstance(error, discord.HTTPException) and error.status in {400, 403, 404, 405, 413}


def _meaning(error: Exception) -> DeliveryError:
    code = error_code(error)
    cause = f"Discord answered with error {code}" if code else "Discord did not answer"
    if code == NEEDS_TWO_FACTOR:
        cause += (
            ": the server requires two-factor authentication, so the bot's owner must turn it on in Discord"
        )
    if isinstance(error, discord.Forbidden) or code == THREAD_LOCKED:
        return NotAllowedError(cause, code)
    return NeverError(cause, code) if _is_refusal(error) else NotNowError(cause, code)
