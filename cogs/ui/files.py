"""Files in and out of Discord: importing balances, and sending an export."""

import asyncio
import io
import zipfile

import discord

from bot.casino import moving
from bot.casino.balances.model import BalanceFileError
from bot.casino.balances.read import MAX_FILE_BYTES, read_balances
from bot.casino.errors import RefusedError
from bot.view import text
from bot.view.text import Page
from cogs.ui import confirming
from cogs.ui.embeds import Message
from cogs.ui.reply import FAILURES, Reply

MAX_MEMBERS = 200_000  # an import holds the database, and every table waits for it
_NOTES_SHOWN = 10


async def preview_import(reply: Reply, attachment: discord.Attachment) -> None:
    casino = reply.casino
    if attachment.size > MAX_FILE_BYTES:
        raise RefusedError("That file is over 25 MB, which is the most that can be imported.")
    try:
        file = await casino.back_office.run(read_balances, await attachment.read(), reply.server_id)
    except BalanceFileError as error:
        raise RefusedError(f"Nothing was imported. {text.escape(str(error))}") from None
    except FAILURES:
        raise RefusedError("I could not download that file from Discord. Upload it again.") from None
    if len(file.wealth) > MAX_MEMBERS:
        raise RefusedError(
            f"That is over {MAX_MEMBERS:,} members. Split it, or ask the host to run `cutcard import`."
        )
    preview = await casino.db.read(moving.preview, reply.server_id, file)
    if preview.already_imported:
        raise RefusedError("This server has already imported that file, so it was skipped.")
    replaced = f"That replaces the chips of the {preview.replaced:,} with an account here already. "
    lines = [
        f"{file.format}: **{text.plural(preview.members, 'member')}**, {text.chips(preview.total)} in total.",
        "Each one's chips here become the file's amount, stakes in play counted. "
        f"{replaced if preview.replaced else ''}Nobody else is changed.",
        *(f"- {text.escape(note)}" for note in preview.notes[:_NOTES_SHOWN]),
    ]
    files = []
    if len(preview.notes) > _NOTES_SHOWN:
        lines.append(f"…and {len(preview.notes) - _NOTES_SHOWN:,} more, listed in the attached file.")
        files = [await _fit(reply, "notes.txt", "\n".join(preview.notes).encode())]
    casino.previews.hold(reply.server_id, reply.interaction.id, file)
    question = Page("Import these balances?", "\n".join(lines), "Nothing changes until you confirm.")
    await confirming.ask(reply, question, "import", reply.interaction.id, files=files)


async def send_file(reply: Reply, about: str, name: str, data: bytes) -> None:
    await reply.send(Message(about, files=[await _fit(reply, name, data)]))


async def _fit(reply: Reply, name: str, data: bytes) -> tuple[str, bytes]:
    """Zipped, if that is what it takes to upload it."""
    limit = reply.interaction.filesize_limit
    if len(data) > limit:
        name, data = f"{name}.zip", await asyncio.to_thread(_zip, name, data)
    if len(data) > limit:
        raise RefusedError("That is too large for Discord to carry. Ask whoever hosts the bot for it.")
    return name, data


def _zip(name: str, data: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return packed.getvalue()
