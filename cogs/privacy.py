"""`/privacy`, which also works in the bot's DMs, and the same as buttons, for whoever has no commands."""

from discord import app_commands
from discord.ext import commands

from bot.casino.tombstones import KEPT_DAYS
from bot.features.privacy.privacy import Privacy
from bot.notices import RefusedError
from bot.view.text import Page
from cogs.ui import confirming
from cogs.ui.embeds import Message
from cogs.ui.files import send_file
from cogs.ui.middleware import slash
from cogs.ui.reply import Reply
from cogs.ui.router import Extension, Routes

_EXPORT_COST = 10


class PrivacyCommands(commands.Cog):
    group = app_commands.Group(
        name="privacy",
        description="Your data.",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
    )

    @slash(group=group, cost=_EXPORT_COST)
    async def export(self, reply: Reply) -> None:
        """Get a file of everything that Cutcard keeps about you."""
        await _send_export(reply)

    @slash(group=group, cost=4)
    async def delete(self, reply: Reply) -> None:
        """Erase yourself from Cutcard, in every server."""
        await _ask_to_erase(reply)


async def _send_export(reply: Reply) -> None:
    about = reply.language.say("Here is everything that Cutcard keeps about you, in every server.")
    async with reply.use(Privacy).export(reply.member.id) as file:
        await send_file(reply, about, "cutcard-data.json", file)


async def _on_export_click(reply: Reply, _: str) -> None:
    if not reply.services.throttle.admits(reply.member.id, _EXPORT_COST - 1):  # the click itself cost 1
        raise RefusedError("too_fast")
    await _send_export(reply)


async def _ask_to_erase(reply: Reply, _: str = "") -> None:
    language = reply.language
    paragraphs = (
        language.say(
            "Your chips, name, Discord id and history are erased **in every server**. This cannot be "
            "undone. If you are playing a hand, it gets no more cards."
        ),
        language.plural(
            "If you come back within {count} day, you get no starting chips. A break or a ban goes on. "
            "To do that, Cutcard keeps a scrambled copy of your id until they are all over.",
            "If you come back within {count} days, you get no starting chips. A break or a ban goes on. "
            "To do that, Cutcard keeps a scrambled copy of your id until they are all over.",
            KEPT_DAYS,
        ),
        language.say(
            "Past rounds and payments stay, without your name. Backups keep your data until they expire."
        ),
    )
    await confirming.ask(
        reply,
        Page(language.say("Erase your data?"), "\n\n".join(paragraphs)),
        confirming.confirm(reply, "erase"),
    )


async def _on_erase_confirmed(reply: Reply, _: str) -> None:
    await reply.use(Privacy).delete(reply.member.id)
    await reply.update(Message(reply.language.say("Done. Your data is erased in every server.")))


def extension() -> Extension:
    routes: Routes = {
        "privacy:export": _on_export_click,
        "privacy:delete": _ask_to_erase,
        "confirm:erase": _on_erase_confirmed,
    }
    return Extension([PrivacyCommands()], routes)
