"""Finding a member a seat at another table when this one is full."""

import asyncio
from weakref import WeakValueDictionary

import discord

from bot.casino.settings import ChannelRef
from bot.notices import Notice, RefusedError
from bot.view.notices import tell
from bot.view.text import Button
from cogs.ui.access import check_access
from cogs.ui.embeds import Message
from cogs.ui.reply import FAILURES, Reply


def other_tables(reply: Reply, *, friendly: bool = False) -> Message:
    if friendly:
        return Message(tell(reply.language, Notice.of("friendly_full")))
    language, held = reply.language, reply.interaction.app_permissions
    lines = [tell(language, Notice.of("table_full"))]
    buttons = [Button(language.label("button", "Play solo"), "cc:solo", "primary", emoji="🎧")]
    if _thread_parent(reply) and held.create_public_threads and held.send_messages_in_threads:
        buttons.append(Button(language.label("button", "Open another table"), "cc:another", emoji="🧵"))
    elif _thread_parent(reply) and reply.interaction.permissions.manage_guild:
        lines.append(
            language.say(
                "Give me **Create Public Threads** and **Send Messages in Threads** here, and I can offer "
                "members another table."
            )
        )
    return Message("\n".join(lines), buttons=[buttons])


class OtherTables:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """By channel, so that a crowd pressing at once fills one thread before it makes the next."""

    async def on_click(self, reply: Reply, _: str) -> None:
        check_access(reply)
        parent = _thread_parent(reply)
        if parent is None:
            raise RefusedError("cannot_make_thread")
        await reply.services.lobby.check_may_sit(reply.member, ChannelRef(parent.id))
        async with self._locks.setdefault(parent.id, asyncio.Lock()):
            where = await _find_seat(reply, parent)
        await reply.update(
            Message(reply.language.say("Your seat is ready in {channel:channel}.", channel=where))
        )


async def _find_seat(reply: Reply, parent: discord.TextChannel) -> int:
    """Seat the member at an open table, else at a new one in an idle thread of ours, else in a new thread."""
    lobby, tables, me = reply.services.lobby, reply.services.tables, parent.guild.me.id
    threads = [each for each in parent.threads if not (each.is_private() or each.locked or each.archived)]
    places = [ChannelRef(parent.id), *(ChannelRef(each.id, parent.id) for each in threads)]
    for where in places:
        runner = tables.at(where.channel_id)
        if runner and await lobby.try_seat(runner, reply.member, reply.interaction.id):
            return where.channel_id
    ours = [each for each in threads if each.owner_id == me]
    thread = next((each for each in ours if not tables.at(each.id)), None)
    if thread is None:
        name = reply.shared_language.say("Blackjack table {number}", number=len(ours) + 2)
        try:
            thread = await reply.rest.call(
                parent.create_thread(name=name, type=discord.ChannelType.public_thread)
            )
        except FAILURES:
            raise RefusedError("cannot_make_thread") from None
    runner, _ = await tables.open(reply.server_id, ChannelRef(thread.id, parent.id))
    if not await lobby.try_seat(runner, reply.member, reply.interaction.id):
        raise RefusedError("cannot_make_thread")
    return thread.id


def _thread_parent(reply: Reply) -> discord.TextChannel | None:
    """The text channel in which a thread could be made. Forums, voice chats and news channels have none."""
    guild, where = reply.interaction.guild, reply.where
    channel = guild and guild.get_channel(where.parent_id or where.channel_id)
    if not isinstance(channel, discord.TextChannel) or channel.is_news():
        return None
    return channel if reply.settings.allows(channel.id, None) else None
