"""One interaction, and the promise that it is answered: once, and in time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from enum import Enum, auto
from functools import partial
from typing import TypeAlias, TypeVar

import aiohttp
import discord
from discord import app_commands

from bot.accounts import NO_SERVER, Account, Member
from bot.casino.settings import ChannelRef, ServerSettings
from bot.client import Client
from bot.features.core import U
from bot.notices import Notice, RefusedError
from bot.runtime.clock import Alarm
from bot.view.language import Language
from bot.view.notices import tell
from bot.view.text import shown_name
from cogs.ui.embeds import Message
from cogs.ui.errors import ALREADY_ANSWERED, UNKNOWN_INTERACTION, error_code, send_with_fallback

T = TypeVar("T")

Interaction: TypeAlias = discord.Interaction[Client]
AnyChannel: TypeAlias = app_commands.AppCommandChannel | app_commands.AppCommandThread

DEFER_AFTER_SECONDS = 1.5
_TOKEN_SECONDS = 14 * 60
_USER_INSTALL = 1
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""How a request to Discord can fail."""


class _State(Enum):
    UNANSWERED = auto()
    THINKING = auto()
    """A slash command shows "thinking…", and the next message is to replace that."""
    ANSWERED = auto()
    MISSED = auto()
    """The first answer came too late, so the interaction's token is useless."""


def _server_of(interaction: Interaction) -> int:
    """NO_SERVER in a DM, and where a member's own install has brought Cutcard to a server without the bot."""
    # `is_user_integration` is false when another member clicks the installer's message.
    by_user_install = _USER_INSTALL in interaction._integration_owners  # noqa: SLF001
    server_id = interaction.guild_id
    if server_id is None or (by_user_install and interaction.client.get_guild(server_id) is None):
        return NO_SERVER
    return server_id


class Reply:
    def __init__(self, interaction: Interaction, *, private: bool = True) -> None:
        self.interaction = interaction
        self.services = interaction.client.services
        self.server_id = _server_of(interaction)
        self.channel_id = interaction.channel_id or 0
        self.message_id = interaction.message.id if interaction.message else None
        self.member = self.member_of(interaction.user)._replace(locale=interaction.locale.value)
        self.language = self.services.languages[interaction.locale.value].counting_in(self.settings.currency)
        """The member's own, for a private answer."""
        self.arrived_at = self.services.clock.monotonic()
        self.private = private
        self.rest = interaction.client.rest
        self._state = _State.UNANSWERED
        self._followups: set[int] = set()
        self._waiting: list[Message] = []
        """Private messages that are to follow the answer."""
        self._sent_id: int | None = None
        self._lock = asyncio.Lock()
        self._watchdog = Alarm(self.services.clock)
        self._watchdog.set(DEFER_AFTER_SECONDS, lambda: self.services.tasks.spawn(self._defer()))

    @property
    def settings(self) -> ServerSettings:
        return self.services.settings[self.server_id]

    @property
    def shared_language(self) -> Language:
        """For a message that everyone sees: the server's, or in a DM the member's."""
        if self.server_id == NO_SERVER:
            return self.services.languages[(self.interaction.guild_locale or self.interaction.locale).value]
        return self.interaction.client.language_of(self.server_id)

    @property
    def forced_private(self) -> bool:
        """Whether Discord shows every answer to this member alone, whatever the bot asks for."""
        in_server_without_bot = self.server_id == NO_SERVER and self.interaction.guild_id is not None
        return in_server_without_bot and not self.interaction.permissions.use_external_apps

    @property
    def where(self) -> ChannelRef:
        channel = self.interaction.channel
        return ChannelRef(self.channel_id, channel.parent_id if isinstance(channel, discord.Thread) else None)

    @property
    def is_admin(self) -> bool:
        permissions = self.interaction.permissions
        return permissions.manage_guild or permissions.administrator

    @property
    def role_ids(self) -> set[int]:
        user = self.interaction.user
        return {role.id for role in user.roles} if isinstance(user, discord.Member) else set()

    def without_currency(self, typed: str) -> str:
        """An amount may be typed back as it is shown, with the server's own name for its chips."""
        name = self.settings.currency
        amount = typed.strip().removesuffix(name)
        return amount if name and amount[-1:].isspace() else typed

    def member_of(self, user: discord.User | discord.Member) -> Member:
        return Member(self.server_id, user.id, shown_name(user.display_name, user.name), user.name)

    async def account_of(self, user: discord.User | None) -> Account:
        """The account of whom a command names, or else the asker's. Only the asker's may be yet to open."""
        if user is None or user.id == self.member.id:
            return await self.services.accounts.look(self.member)
        return await self.services.accounts.look_up(self.member_of(user))

    async def recipient(self, user: discord.User) -> Member:
        """Whom chips are to go to. Naming a stranger, or an erased member, must not put them on record."""
        if user.bot:
            raise RefusedError("recipient_bot")
        member = self.member_of(user)
        await self.services.accounts.check_recipient(member, in_server=isinstance(user, discord.Member))
        return member

    def use(self, kind: type[U]) -> U:
        """A feature's use cases. import-linter keeps each cog to those of its own feature."""
        return self.interaction.client.use(kind)

    async def tell(self, notice: Notice) -> None:
        await self.say(tell(self.language, notice))

    def follow_with(self, message: Message | Notice) -> None:
        """A private message once the answer has gone, which may be a frame that is still being drawn."""
        self._waiting.append(
            Message(tell(self.language, message)) if isinstance(message, Notice) else message
        )
        if self._state is not _State.UNANSWERED:
            self.services.tasks.spawn(self._send_waiting())

    async def delete(self, message_id: int | None = None) -> None:
        """Delete that message, or else the last that was sent, if Discord still allows it."""
        message_id = message_id or self._sent_id
        if message_id and not (self.expired or self.services.tasks.closing):  # the session may be closed
            with suppress(*FAILURES):
                if message_id in self._followups:
                    await self._call(self.interaction.followup.delete_message(message_id))
                else:
                    await self._call(self.interaction.delete_original_response())

    async def say(self, content: str) -> None:
        """A few private words. If even that fails there is nobody left to tell."""
        with suppress(*FAILURES):
            await self.send(Message(content), private=True)

    async def send(self, message: Message, *, private: bool | None = None) -> int:
        """Answer with a new message, and return its id."""
        private = self.private if private is None else private
        self._sent_id = await self._deliver(message, partial(self._send, private=private), private=private)
        return self._sent_id

    async def update(self, message: Message, message_id: int | None = None) -> None:
        """Answer by changing the message that was clicked, or that an earlier `send` made."""
        await self._deliver(message, partial(self._update, message_id), private=self.private)

    async def show(self, message: Message) -> None:
        """A command gets a new message, and a click changes its own."""
        await (self.update(message) if self.message_id else self.send(message))

    async def take_buttons_down(self) -> None:
        """By the click's own answer, which costs nothing of the bot's rate limit."""
        async with self._lock:
            if self._state is _State.UNANSWERED:
                with suppress(*FAILURES):
                    await self._first(self.interaction.response.edit_message(view=None))

    async def open_modal(self, modal: discord.ui.Modal) -> None:
        async with self._lock:
            await self._first(self.interaction.response.send_modal(modal))

    def release(self) -> None:
        if self.message_id is None:
            self.services.tasks.spawn(self.tell(Notice.of("table_on_show")))
        elif self._state is _State.UNANSWERED:
            self.services.tasks.spawn(self._defer())

    @property
    def expired(self) -> bool:
        """Whether the interaction's token can send nothing more."""
        age = self.services.clock.monotonic() - self.arrived_at
        return self._state is _State.MISSED or age > _TOKEN_SECONDS

    async def _deliver(
        self, message: Message, route: Callable[[Message], Awaitable[T]], *, private: bool
    ) -> T:
        """An upload must not make the answer late, or keep its words from being said."""
        uploads = self.rest.uploads
        if message.files or (message.picture and uploads.slow):
            await self._defer(private=private)
        async with self._lock:
            with uploads.timing_a_picture() if message.picture else nullcontext():
                delivered, refusal = await send_with_fallback(uploads, self.channel_id, message, route)
        if refusal:
            self.follow_with(Notice.of("upload_refused"))
        return delivered

    async def _send(self, message: Message, *, private: bool) -> int:
        interaction = self.interaction
        if self._state is _State.UNANSWERED:
            answer = await self._first(
                interaction.response.send_message(**message.to_send(), ephemeral=private)
            )
            return answer.message_id or (await self._call(interaction.original_response())).id
        thinking = self._state is _State.THINKING
        if thinking and private == self.private:
            sent = await self._call(interaction.edit_original_response(**message.to_edit()), message)
            self._state = _State.ANSWERED
            return sent.id
        if thinking:  # a public deferral cannot be made private, and the first follow-up would replace it
            await self._call(interaction.edit_original_response(content="…"))
        following = interaction.followup.send(**message.to_send(), ephemeral=private, wait=True)
        followup: discord.WebhookMessage = await self._call(following, message)
        if thinking:
            self._state = _State.ANSWERED
            with suppress(*FAILURES):
                await self._call(interaction.delete_original_response())
        self._followups.add(followup.id)
        return followup.id

    async def _update(self, message_id: int | None, message: Message) -> None:
        interaction = self.interaction
        if message_id and message_id in self._followups:
            await self._call(interaction.followup.edit_message(message_id, **message.to_edit()), message)
        elif self._state is _State.UNANSWERED:
            await self._first(interaction.response.edit_message(**message.to_edit()))
        else:
            await self._call(interaction.edit_original_response(**message.to_edit()), message)

    async def _defer(self, *, private: bool | None = None) -> None:
        async with self._lock:
            if self._state is not _State.UNANSWERED:
                return
            self.private = self.private if private is None else private
            thinking = self.message_id is None
            with suppress(*FAILURES):
                await self._first(self.interaction.response.defer(thinking=thinking, ephemeral=self.private))
                self._state = _State.THINKING if thinking else _State.ANSWERED

    async def _first(self, request: Awaitable[T]) -> T:
        """Send the interaction's first response, of which Discord takes only one."""
        metrics = self.services.metrics
        try:
            answer = await self._call(request, quick=True)
        except FAILURES as error:
            if isinstance(error, TimeoutError) or error_code(error) == UNKNOWN_INTERACTION:
                metrics.missed_answers.inc()
                self._mark(_State.MISSED)
            elif error_code(error) == ALREADY_ANSWERED:
                self._mark(_State.ANSWERED)
            raise
        self._mark(_State.ANSWERED)
        metrics.click_seconds.observe(self.services.clock.monotonic() - self.arrived_at)
        return answer

    async def _call(
        self, request: Awaitable[T], carrying: Message | None = None, *, quick: bool = False
    ) -> T:
        size = sum(len(data) for _, data in carrying.files) if carrying else 0
        try:
            return await self.rest.call(request, quick=quick, size=size)
        except FAILURES as error:
            self.services.metrics.discord_errors.labels(error_code(error)).inc()
            raise

    def _mark(self, state: _State) -> None:
        self._state = state
        self._watchdog.cancel()
        if self._waiting:
            self.services.tasks.spawn(self._send_waiting())

    async def _send_waiting(self) -> None:
        while self._waiting:
            with suppress(*FAILURES):
                await self.send(self._waiting.pop(0), private=True)
