"""What the gateway tells the casino, apart from interactions."""

import discord
from discord.ext import commands

from bot.casino import privacy
from bot.casino.table import orders
from bot.client import Cutcard
from cogs.ui.screen import DiscordVenue


class Events(commands.Cog):
    def __init__(self, bot: Cutcard) -> None:
        self.bot = bot
        self.casino = bot.casino

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await privacy.reconcile(self.casino, {guild.id for guild in self.bot.guilds})

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        self.casino.outages.end(shard)
        self.casino.on_connected()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.casino.outages.begin(shard, self.bot.shard_count)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await privacy.on_added(self.casino, guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await privacy.on_removed(self.casino, guild.id)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral and (loop := self.casino.floor.at(message.channel.id)):
            loop.publisher.note_message(message.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._gone(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._gone(event.thread_id)

    def _deleted(self, channel_id: int, message_ids: set[int]) -> None:
        loop = self.casino.floor.at(channel_id)
        if loop and loop.publisher.message_id in message_ids:
            loop.on_message_deleted()

    def _gone(self, channel_id: int) -> None:
        if loop := self.casino.floor.at(channel_id):
            loop.tell(orders.Close("The table's channel is gone."))


async def setup(bot: Cutcard) -> None:
    for shard in bot.shard_ids or range(bot.shard_count):  # down, until each has connected
        bot.casino.outages.begin(shard, bot.shard_count)
    await bot.casino.start(DiscordVenue(bot))
    await bot.add_cog(Events(bot))
