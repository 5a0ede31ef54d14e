"""`cutcard doctor --channel`: the requests that a table depends on, sent by the bot's own code."""

import platform
import secrets
import time
from collections.abc import Awaitable
from functools import partial

import discord

from bot import __version__
from bot.accounts import Account, Member
from bot.casino.settings import NEW_SERVER
from bot.cli._findings import FAILED, NOTED, PASSED, SKIPPED, Finding
from bot.client import Client
from bot.rules.cards import parse_cards
from bot.rules.chips import CHIP
from bot.rules.shoe import Shoe
from bot.runtime.clock import Clock
from bot.runtime.metrics import Metrics
from bot.runtime.shards import EVERY_SERVER
from bot.runtime.throttle import RestLimits
from bot.table import commands
from bot.table.change import Change
from bot.table.showing import table_view
from bot.table.state import Table
from bot.table.view import TableView
from bot.view.emoji import BACK, subject_of
from bot.view.language import Language
from bot.view.picture.emoji import draw_emoji
from bot.view.picture.table import draw_table
from bot.view.scene import scene_of
from bot.view.table_words import describe
from cogs.connection.chat import DiscordChat
from cogs.tables.buttons import table_buttons
from cogs.ui import errors
from cogs.ui.embeds import Message
from cogs.ui.reply import FAILURES

_CARDS = parse_cards("8S 6D 8H KC")
_EMOJI_SUBJECTS = (*_CARDS[:-1], BACK)  # the last card is dealt face down
_CAPTION = "This is a test by `cutcard doctor`. It will be deleted in a moment."
_CURES = {
    0: "Check the network, and CUTCARD_API_URL if you have set it.",
    401: "The token is no longer valid. Reset it on the application's Bot page.",
    429: "The bot is rate limited. Try again in a few minutes.",
    10003: "There is no such channel. Turn on Developer Mode in Discord, and use Copy Channel ID.",
    10008: "The message was deleted meanwhile. Check whether another bot deletes messages there.",
    20009: "The server's media filter refused the picture. Tables there will show text only.",
    30008: "The application has too many emoji. Delete some on its Emojis page.",
    50001: "The bot cannot see the channel. Invite it to the server, and give it View Channel there.",
    200000: "The server's AutoMod blocked the message. Exempt the bot's role from that rule.",
    400001: "Discord has limited uploads in this server. Tables there will show text only.",
    errors.THREAD_ARCHIVED: "The thread is archived. Send a message in it, or try another channel.",
    errors.THREAD_LOCKED: "The thread is locked. Unlock it, or try another channel.",
}
_POSTING = "View Channel, Send Messages (in a thread, Send Messages in Threads) and Embed Links"


class _CheckFailedError(Exception):
    """Discord took the request, but the result is of no use to a table."""


class _HttpClient(Client):
    async def setup_hook(self) -> None:
        """This client has no casino, and never connects to the gateway."""


async def check_channel(token: str, channel_id: int) -> list[Finding]:
    async with _HttpClient(EVERY_SERVER, 1, RestLimits(), ration_logins=False) as client:
        return await _ChannelCheck(client, channel_id).run(token)


class _ChannelCheck:
    def __init__(self, client: Client, channel_id: int) -> None:
        self._client, self._channel_id = client, channel_id
        self._chat = DiscordChat(client, Clock(time.time), Metrics(), EVERY_SERVER)
        self._view = _sample_table()
        self._emoji: dict[str, str] = {}
        self._language = Language(emoji=self._emoji)
        scene = scene_of(self._view, self._language)
        assert scene is not None
        self._picture = draw_table(scene, self._language.plain)
        self._uploaded: list[discord.Emoji] = []
        self._message_id = 0
        self._findings: list[Finding] = []

    async def run(self, token: str) -> list[Finding]:
        if await self._try("login", self._log_in(token)):
            await self._try("channel", self._look_at_channel())
            try:
                await self._try("emoji", self._find_emoji(), then="Cards will show as plain text.")
                await self._try_frames()
            finally:
                if self._uploaded:
                    by_hand = "Delete those named doctor_… on the application's Emojis page."
                    await self._try("cleanup", self._delete_emoji(), then=by_hand)
        return self._findings

    async def _try_frames(self) -> None:
        if not await self._try("frame", self._post(), then="If the table appeared anyway, delete it."):
            self._skip("It needs the frame.", "picture", "keep", "drop", "delete")
            return
        try:
            added = f"An edit added a picture of {len(self._picture) // 1000} kB."
            adding = self._edit(self._frame(self._picture), added)
            if await self._try("picture", adding, needs="Attach Files"):
                kept = "An edit kept the picture without uploading it again."
                await self._try("keep", self._edit(self._frame(keeps_picture=True), kept))
                await self._try("drop", self._edit(self._frame(), "An edit dropped the picture."))
            else:
                self._skip("It needs the picture.", "keep", "drop")
        finally:
            await self._try("delete", self._delete(), then=f"Delete message {self._message_id} by hand.")

    async def _try(
        self, subject: str, step: Awaitable[str], *, needs: str = _POSTING, then: str = ""
    ) -> bool:
        """`step` returns what it did, for the report."""
        started = time.perf_counter()
        try:
            verdict, words = PASSED, await step
        except _CheckFailedError as error:
            verdict, words = FAILED, str(error)
        except (*FAILURES, discord.LoginFailure) as error:
            verdict, words = FAILED, f"{_explain(error, needs)} {then}".strip()
        self._findings.append(Finding(verdict, subject, f"{words} ({time.perf_counter() - started:.2f} s)"))
        return verdict == PASSED

    def _skip(self, why: str, *subjects: str) -> None:
        self._findings += [Finding(SKIPPED, subject, why) for subject in subjects]

    async def _log_in(self, token: str) -> str:
        await self._client.rest.call(self._client.login(token))
        versions = (
            f"Cutcard {__version__}, discord.py {discord.__version__}, Python {platform.python_version()}"
        )
        return f"Logged in with no gateway, by {versions} on {platform.system()}."

    async def _look_at_channel(self) -> str:
        client, call = self._client, self._client.rest.call
        assert client.user is not None
        found = await call(client.fetch_channel(self._channel_id))
        if not (isinstance(found, discord.abc.Messageable) and getattr(found, "guild", None)):
            raise _CheckFailedError("No table can open there. Name a text channel or a thread of a server.")
        # Without the gateway, a channel knows its server's roles only if it is fetched through the server.
        guild = await call(client.fetch_guild(found.guild.id, with_counts=False))
        me = await call(guild.fetch_member(client.user.id))
        channel = await call(guild.fetch_channel(getattr(found, "parent_id", found.id)))
        self._findings += [_threads(channel.permissions_for(me)), _roles(me)]
        return f"The bot can see it. Its type is {found.type.name}."

    async def _find_emoji(self) -> str:
        """Emoji that the bot has not made yet are uploaded under names that a running bot ignores."""
        for emoji in await self._chat.request(self._client.fetch_application_emojis):
            if subject := subject_of(emoji.name):
                self._emoji[subject] = str(emoji)
        missing = [subject for subject in _EMOJI_SUBJECTS if subject not in self._emoji]
        if not missing:
            return f"The application has {len(self._emoji)} of Cutcard's emoji."
        pictures = draw_emoji()
        for subject in missing:
            name = f"doctor_{secrets.token_hex(4)}"
            upload = partial(self._client.create_application_emoji, name=name, image=pictures[subject])
            self._uploaded.append(await self._chat.request(upload))
            self._emoji[subject] = str(self._uploaded[-1])
        return f"Uploaded {len(missing)} for this test. `cutcard run` uploads the whole set."

    async def _delete_emoji(self) -> str:
        for emoji in self._uploaded:
            await self._chat.request(emoji.delete)
        return "Deleted the test's emoji."

    def _frame(self, picture: bytes | None = None, *, keeps_picture: bool = False) -> Message:
        page, buttons = describe(self._view, self._language), table_buttons(self._view, self._language)
        return Message(_CAPTION, page, buttons, picture, keeps_picture=keeps_picture)

    async def _post(self) -> str:
        self._message_id = await self._chat.send(self._channel_id, self._frame())
        return "Posted a table with its cards and buttons."

    async def _edit(self, frame: Message, done: str) -> str:
        await self._chat.edit(self._channel_id, self._message_id, frame)
        return done

    async def _delete(self) -> str:
        await self._chat.delete(self._channel_id, self._message_id)
        return "Deleted the table."


def _threads(held: discord.Permissions) -> Finding:
    if held.create_public_threads and held.send_messages_in_threads:
        return Finding(PASSED, "threads", "The bot may open another table in a thread.")
    cure = "Give the bot Create Public Threads and Send Messages in Threads there."
    return Finding(NOTED, "threads", f"A full table will get no second one. {cure}")


def _roles(me: discord.Member) -> Finding:
    if not me.guild_permissions.manage_roles:
        return Finding(NOTED, "roles", "No role can be a prize or be sold. Give the bot Manage Roles.")
    if me.guild.mfa_level is discord.MFALevel.require_2fa:
        cure = "Roles fail with error 60003 unless the application's owner has it on."
        return Finding(NOTED, "roles", f"The server requires two-factor authentication. {cure}")
    return Finding(PASSED, "roles", "The bot may give the roles that are below its own.")


def _explain(error: Exception, needs: str) -> str:
    code = 401 if isinstance(error, discord.LoginFailure) else errors.error_code(error)
    if code in _CURES:
        cure = _CURES[code]
    elif code == errors.MISSING_PERMISSIONS:
        cure = f"A permission is missing. Give the bot {needs} in that channel."
    elif isinstance(error, discord.DiscordServerError):
        cure = "Discord itself is failing. Try again later."
    else:
        cure = f"It said: {getattr(error, 'text', ''):.300} Please report this as a bug."
    return f"Discord answered with error {code}. {cure}" if code else f"Discord did not answer. {cure}"


def _sample_table() -> TableView:
    """A hand in play, dealt in memory."""
    member, account = Member(0, 1, "Test", "test"), Account(1, 0, 1, "Test", "test", 1000 * CHIP)
    conditions = NEW_SERVER.conditions(0, None)
    table = Table("doctor", 1, conditions.options, Shoe.fresh(conditions.options.decks), bytes(32))
    change = Change(table, conditions, lambda *_: iter(_CARDS).__next__, bytes(32), 0, {1: account})
    commands.carry_out(change, commands.Bet(member, 1, table.decision_id, "100"), account)
    commands.carry_out(change, commands.DealNow(member, 2, change.table.decision_id), account)
    return table_view(change.table, {1: account}, conditions)
