"""Pages as embeds, and buttons as views that discord.py will not keep."""

import io
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import discord

from bot.view.text import Page

FELT = discord.Colour(0x1E7A4C)
_DESCRIPTION = 4096
_FIELD = 1024
_EMBED = 6000


class Button(NamedTuple):
    label: str
    custom_id: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    enabled: bool = True


def embed(page: Page, *, picture: str | None = None) -> discord.Embed:
    """A body too long for the description runs on in fields, line by line, as far as Discord allows."""
    parts, room = [""], _EMBED - len(page.title) - len(page.footer)
    for line in page.body.splitlines(keepends=True):
        room -= len(line) + 1
        if room < 0:
            break
        if len(parts[-1]) + len(line) > (_FIELD if len(parts) > 1 else _DESCRIPTION):
            parts.append("")
        parts[-1] += line
    made = discord.Embed(title=page.title, description=parts[0], colour=FELT)
    for part in parts[1:]:
        made.add_field(name="\u200b", value=part.strip() or "\u200b", inline=False)
    if page.footer:
        made.set_footer(text=page.footer)
    if picture:
        made.set_image(url=f"attachment://{picture}")
    return made


def view(rows: Iterable[Sequence[Button]]) -> discord.ui.View:
    """Stopped, so that discord.py neither stores it nor dispatches to it: the router takes every click."""
    made = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for button in row:
            made.add_item(
                discord.ui.Button(
                    label=button.label,
                    custom_id=button.custom_id,
                    style=button.style,
                    disabled=not button.enabled,
                    row=number,
                )
            )
    made.stop()
    return made


class Message(NamedTuple):
    """Something to send. A file can be read only once, so each try builds the request anew."""

    content: str | None = None
    page: Page | None = None
    buttons: Sequence[Sequence[Button]] = ()
    picture: bytes | None = None
    files: Sequence[tuple[str, bytes]] = ()

    def to_send(self) -> dict[str, Any]:
        parts = self.to_edit()
        parts["files"] = parts.pop("attachments")
        return {name: part for name, part in parts.items() if part is not None and part != []}

    def to_edit(self) -> dict[str, Any]:
        """Names every part, since an edit keeps whatever it leaves out."""
        files = [*self.files, *([("picture.png", self.picture)] if self.picture else [])]
        return {
            "content": self.content,
            "embed": self.page and embed(self.page, picture="picture.png" if self.picture else None),
            "view": view(self.buttons) if self.buttons else None,
            "attachments": [discord.File(io.BytesIO(data), name) for name, data in files],
        }
