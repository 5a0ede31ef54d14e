"""Pages that fit a phone's screen. A button's id says where it leads, so it works after a restart.

A list is fetched a fixed number of entries at a time. If they are too tall for one message, the page
continues in further parts.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from bot.notices import RefusedError
from bot.view.language import Language
from bot.view.text import Button, Page
from cogs.ui.embeds import Message, Row
from cogs.ui.height import fits

_LAST_PART = 999


class Position(NamedTuple):
    page: int = 0
    part: int = 0

    def __str__(self) -> str:
        return f"{self.page}.{self.part}" if self.part else str(self.page)

    @classmethod
    def read(cls, word: str) -> Self:
        if not (match := re.fullmatch(r"([0-9]{1,9})(?:\.([0-9]{1,3}))?", word)):
            raise RefusedError("unknown_button")
        return cls(int(match[1]), int(match[2] or 0))

    def window(self, size: int) -> tuple[int, int]:
        """The limit and the offset to fetch. The one entry too many shows that another page follows."""
        return size + 1, self.page * size


FIRST = Position()


def paged(
    language: Language,
    route: str,
    position: Position,
    entries: Sequence[str],
    size: int,
    lay_out: Callable[[Sequence[str]], Page],
    rows: Sequence[Row] = (),
    around: Message = Message(),  # noqa: B008
) -> Message:
    """`entries` were fetched by `position.window(size)`. `lay_out` makes a page of some of them.

    Every part has `rows`, and the note, picture and files of `around`.
    """
    number, more = position.page, len(entries) > size
    whole = around._replace(page=lay_out(entries[:size]), buttons=rows)
    if not (number or more) and fits(whole):
        return whole

    def message(some: Sequence[str], part: int, *, continues: bool) -> Message:
        previous = Position(number, part - 1) if part else Position(number - 1, _LAST_PART)
        following = Position(number, part + 1) if continues else Position(number + 1)
        buttons = [
            Button(
                language.label("button", "Previous"), f"cc:{route}:{previous}", enabled=bool(number or part)
            ),
            Button(language.label("button", "Next"), f"cc:{route}:{following}", enabled=continues or more),
        ]
        if not (number or more):  # the list ends here, so its parts can be counted as pages
            label = language.say("Page {number}", number=part + 1)
        elif part:
            label = language.say("Page {number}, continued", number=number + 1)
        else:
            label = language.say("Page {number}", number=number + 1)
        page = lay_out(some)
        footer = " · ".join(filter(None, (label, page.footer)))
        return around._replace(page=page._replace(footer=footer), buttons=[*rows, buttons])

    parts = _parts(entries[:size], lambda some: fits(message(some, 1, continues=True)))
    part = min(position.part, len(parts) - 1)
    return message(parts[part], part, continues=part + 1 < len(parts))


def part_of(language: Language, route: str, position: Position, message: Message) -> Message:
    """One screen of a message that may be taller. It is split between paragraphs where it can be."""
    page = message.page
    assert page is not None
    paragraphs = page.body.split("\n\n")

    def lay_out(some: Sequence[str]) -> Page:
        return page._replace(body="\n\n".join(some))

    return paged(language, route, position, paragraphs, len(paragraphs), lay_out, message.buttons, message)


def cut_to_fit(message: Message, *, keep_last: int = 0) -> Message:
    """Drop a page's last lines until it fits. It is for a list that a menu or a picture has in full."""
    page = message.page
    assert page is not None
    lines = page.body.split("\n")
    kept = lines[len(lines) - keep_last :]
    for count in range(len(lines) - keep_last - 1, 0, -1):
        if fits(message):
            break
        message = message._replace(page=page._replace(body="\n".join([*lines[:count], "…", *kept])))
    return message


def _parts(entries: Sequence[str], fit: Callable[[Sequence[str]], bool]) -> list[list[str]]:
    """An entry stays whole, unless it is too tall even by itself. Then it is split between its lines."""
    parts: list[list[str]] = [[]]
    for entry in entries:
        for number, piece in enumerate([entry] if fit([entry]) else entry.split("\n")):
            part = parts.pop()
            grown = [*part[:-1], f"{part[-1]}\n{piece}"] if number else [*part, piece]
            parts += [grown] if not part or fit(grown) else [part, [piece]]
    return parts
