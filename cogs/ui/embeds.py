"""A message's page, buttons and menus, and modals, as discord.py takes them."""

import io
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self, TypeAlias, cast

import discord

from bot.casino.delivery import Post
from bot.view.emoji import as_plain_text
from bot.view.looks import worn
from bot.view.picture.cloths import CLOTHS
from bot.view.text import Button, Page

_FELT = discord.Colour(0x1E7A4C)
DESCRIPTION_LENGTH = 4096
_CONTENT_LENGTH = 2000
_CHOICE_LENGTH = 100


class Choice(NamedTuple):
    label: str
    value: str
    description: str | None = None
    emoji: str | None = None
    chosen: bool = False


class Select(NamedTuple):
    """A menu of up to 25 choices, which takes a row to itself. `picked` reads the answer."""

    custom_id: str
    choices: Sequence[Choice]
    placeholder: str | None = None
    most: int = 1

    def item(self) -> discord.ui.Item[Any]:
        options = [
            discord.SelectOption(
                label=cut(each.label, _CHOICE_LENGTH),
                value=each.value,
                description=each.description and cut(each.description, _CHOICE_LENGTH),
                emoji=each.emoji,
                default=each.chosen,
            )
            for each in self.choices
        ]
        return discord.ui.Select(
            custom_id=self.custom_id, options=options, placeholder=self.placeholder, max_values=self.most
        )


class MemberSelect(NamedTuple):
    """A menu of the people who can see the channel. `picked` reads their ids."""

    custom_id: str
    chosen: Sequence[int]
    placeholder: str
    most: int

    def item(self) -> discord.ui.Item[Any]:
        return discord.ui.UserSelect(
            custom_id=self.custom_id,
            placeholder=self.placeholder,
            max_values=self.most,
            default_values=[discord.Object(member_id) for member_id in self.chosen[: self.most]],
        )


Row: TypeAlias = Sequence[Button | Select | MemberSelect]


def picked(interaction: discord.Interaction[Any]) -> list[str]:
    """The values of the choices that were picked from a menu."""
    return list(cast("dict[str, Any]", interaction.data or {}).get("values", ()))


def typed_in(data: Any) -> dict[str, str]:
    """A modal's fields by id, however Discord has nested them."""
    found = {data["custom_id"]: data["value"] or ""} if "value" in data else {}
    for child in [*data.get("components", []), *([data["component"]] if "component" in data else [])]:
        found |= typed_in(child)
    return found


def modal(title: str, custom_id: str, fields: Iterable[discord.ui.Label[Any]]) -> discord.ui.Modal:
    """Stopped, so that discord.py does not store it: the router takes its submission."""
    made = discord.ui.Modal(title=title, custom_id=custom_id, timeout=None)
    for field in fields:
        made.add_item(field)
    made.stop()
    return made


def _embed(page: Page, picture: str | None, looks: str) -> discord.Embed:
    felt = worn(looks, "felt")
    colour = discord.Colour.from_rgb(*CLOTHS[felt].colours[1]) if felt and felt in CLOTHS else _FELT
    made = discord.Embed(title=page.title, description=cut(page.body, DESCRIPTION_LENGTH), colour=colour)
    if page.footer:
        made.set_footer(text=page.footer)
    if picture:
        made.set_image(url=f"attachment://{picture}")
    return made


def cut(text: str, length: int) -> str:
    """Text that is too long for Discord ends with a mark that says so, after a whole line if it can.

    The cards' emoji give way to plain text before anything is cut.
    """
    if len(text) > length:
        text = as_plain_text(text)
    if len(text) <= length:
        return text
    kept = text[: length - 4]
    lines = kept.rpartition("\n")[0]
    return f"{lines}\n[…]" if len(lines) > length // 2 else f"{kept} […]"


def _button(button: Button) -> discord.ui.Item[Any]:
    return discord.ui.Button(
        label=button.label,
        custom_id=button.custom_id,
        style=discord.ButtonStyle[button.style],
        disabled=not button.enabled,
        emoji=button.emoji,
    )


def _view(rows: Iterable[Row]) -> discord.ui.View:
    """Stopped, so that discord.py neither stores it nor dispatches to it: the router takes every click."""
    made = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for control in row:
            item = _button(control) if isinstance(control, Button) else control.item()
            item.row = number
            made.add_item(item)
            # Only callbacks need this private link. It makes each frame a cycle, and the collector's
            # pauses then hold up every table.
            item._view = None  # noqa: SLF001
    made.stop()
    return made


class Message(NamedTuple):
    """Something to send. A file can be read only once, so each try builds the request anew."""

    content: str | None = None
    page: Page | None = None
    buttons: Sequence[Row] = ()
    picture: bytes | None = None
    files: Sequence[tuple[str, bytes]] = ()
    mentions: tuple[int, ...] = ()
    """The members whom a mention in `content` may ping. Nobody else is ever pinged."""
    keeps_picture: bool = False
    """For an edit: the picture that the message has stays, and is not uploaded again."""
    looks: str = ""
    """The felt among these colours the embed's edge."""

    @classmethod
    def of(cls, post: Post) -> Self:
        return cls(post.content, post.page, post.buttons, post.picture, mentions=post.mentions)

    def to_send(self) -> dict[str, Any]:
        parts = self.to_edit()
        parts["files"] = parts.pop("attachments")
        return {name: part for name, part in parts.items() if part is not None and part != []}

    def to_edit(self) -> dict[str, Any]:
        """Names every part, since an edit keeps whatever it leaves out."""
        files = [*self.files, *([("picture.png", self.picture)] if self.picture else [])]
        picture = "picture.png" if self.picture or self.keeps_picture else None
        parts: dict[str, Any] = {
            "content": self.content and cut(self.content, _CONTENT_LENGTH),
            "embed": self.page and _embed(self.page, picture, self.looks),
            "view": _view(self.buttons) if self.buttons else None,
            "attachments": [discord.File(io.BytesIO(data), name) for name, data in files],
        }
        if self.keeps_picture:  # the embed must still name it, or Discord shows it outside the embed
            del parts["attachments"]
        if self.mentions:
            users = [discord.Object(member_id) for member_id in self.mentions]
            parts["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
        return parts
