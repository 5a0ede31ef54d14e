"""A message's parts, small pieces of Discord's markup, and users' text made safe for it."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from bot.rules.cards import Card

# The selector after each suit asks for the text glyph: the black emoji vanishes on a dark theme.
_SUITS = {"S": "♠\ufe0e", "H": "♥\ufe0e", "D": "♦\ufe0e", "C": "♣\ufe0e"}
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MARKUP = re.compile(r"([\\*_~|`>\[\]<:#-])")
_SERVER_EMOJI = re.compile(r"<a?:(\w{2,32}):\d{17,20}>", re.ASCII)
_JOINERS = "\u200c\u200d"
# Letters and symbols that draw nothing: the Hangul fillers, blank Braille, and two placeholders.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159"
_INKLESS = {"Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp"}

ButtonStyle: TypeAlias = Literal["primary", "secondary", "success", "danger"]


class Page(NamedTuple):
    """The words of one embed."""

    title: str
    body: str
    footer: str = ""


class Button(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle = "secondary"
    enabled: bool = True
    emoji: str | None = None


def escape(text: str) -> str:
    """Somebody's text, as text: no markup, mention or link, and no say in how the line around it runs."""
    text = "".join(
        char for char in text if unicodedata.category(char) not in {"Cc", "Cf"} or char in _JOINERS
    )
    text = _MARKUP.sub(r"\\\1", text).replace("@", "@\u200b").replace("/", "\u200b/")  # discord.gg/x
    right_to_left = any(unicodedata.bidirectional(char) in {"R", "AL"} for char in text)
    return f"\u2068{text}\u2069" if right_to_left else text


def is_visible(name: str) -> bool:
    return any(char not in _BLANKS and unicodedata.category(char) not in _INKLESS for char in name)


def shown_name(nickname: str, username: str) -> str:
    return nickname if is_visible(nickname) else username


def shortened(name: str, length: int) -> str:
    return name if len(name) <= length else name[: length - 1] + "…"


def currency(typed: str, *, markup: bool) -> str:
    """What a server calls its chips, as text. Only a server's emoji is left for Discord to draw."""
    if not markup:
        return _SERVER_EMOJI.sub(" ", typed).strip() or _SERVER_EMOJI.sub(r"\1", typed)
    if emoji := _SERVER_EMOJI.search(typed):
        return escape(typed[: emoji.start()]) + emoji[0] + escape(typed[emoji.end() :])
    return escape(typed)


def cards(hand: Iterable[Card], *, hole: bool = False) -> str:
    faces = [card[0].replace("T", "10") + _SUITS[card[1]] for card in hand]
    return f"`{' '.join([*faces, '??'] if hole else faces)}`"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def countdown(at: float) -> str:
    """Discord shows it as "in 30 seconds", and keeps it running."""
    return f"<t:{round(at)}:R>"


def moment(at: float) -> str:
    return f"<t:{round(at)}:f>"


def plural(count: int, noun: str) -> str:
    """In English, for the host."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
