"""A counter with buttons: just enough of a discord.py bot to prove the loopback Discord."""

import asyncio
import io
import os
import random

import discord
import yarl
from discord import app_commands
from discord.ext import commands

PICTURE = b"\x89PNG\r\n\x1a\n" + b"\r\n--" + random.Random(0).randbytes(50_000)


def _frame(count: int) -> dict:
    view = discord.ui.View(timeout=None)
    for label in ("Add", "Slow", "Set", "Peek", "Move"):
        view.add_item(discord.ui.Button(label=label, custom_id=f"{label}:{count}"))
    view.stop()
    embed = discord.Embed(title=f"Count {count}").set_image(url="attachment://count.png")
    return {"embed": embed, "view": view}


def _picture() -> discord.File:
    return discord.File(io.BytesIO(PICTURE), "count.png")


class _Counter(app_commands.Group, name="counter", description="Counters"):
    @app_commands.command(description="Open a counter")
    async def open(self, interaction: discord.Interaction, start: int, rival: discord.Member | None = None):
        content = rival and f"Against {rival.display_name}"
        await interaction.response.send_message(content, file=_picture(), **_frame(start))

    @app_commands.command(description="Say what the bot knows")
    async def where(self, interaction: discord.Interaction):
        await interaction.response.defer(ephemeral=True)
        guild, admin = interaction.guild, interaction.permissions.manage_guild
        await interaction.followup.send(f"{guild.name} on shard {guild.shard_id}, admin {admin}")


class _TinyBot(commands.AutoShardedBot):
    async def setup_hook(self):
        self.tree.add_command(_Counter())
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skip the library's five seconds between shards."""

    async def on_message(self, message):
        if not message.author.bot:
            await message.channel.send(f"Heard {message.author.display_name}")

    async def on_raw_message_delete(self, event):
        os.write(1, f"deleted {event.message_id}\n".encode())

    async def on_guild_remove(self, guild):
        os.write(1, f"left {guild.name}\n".encode())

    async def on_interaction(self, interaction):
        action, _, count = interaction.data.get("custom_id", "").partition(":")
        response = interaction.response
        match action:
            case "Add":
                await response.edit_message(attachments=[_picture()], **_frame(int(count) + 1))
            case "Slow":
                await response.defer()
                await interaction.edit_original_response(attachments=[], **_frame(int(count) + 1))
            case "Set":
                modal = discord.ui.Modal(title="Set the count", custom_id="Typed")
                modal.add_item(discord.ui.Label(text="Count", component=discord.ui.TextInput()))
                modal.stop()
                await response.send_modal(modal)
            case "Typed":
                typed = interaction.data["components"][0]["component"]["value"]
                await response.edit_message(**_frame(int(typed)))
            case "Peek":
                await response.send_message(f"It was {count}", ephemeral=True)
            case "Move":
                await response.defer()
                moved = await interaction.channel.send("Moving")
                await interaction.delete_original_response()
                await moved.edit(content=None, attachments=[_picture()], **_frame(int(count)))


async def _main():
    discord.http.Route.BASE = os.environ["CUTCARD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["CUTCARD_GATEWAY_URL"])
    discord.utils.setup_logging()
    intents = discord.Intents(guilds=True, guild_messages=True)
    async with _TinyBot(commands.when_mentioned, intents=intents, max_messages=None) as bot:
        await bot.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(_main())
