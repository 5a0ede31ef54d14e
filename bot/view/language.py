"""A reader's language: its sentences, plurals, numbers and lists.

A sentence is a template with named values. A value's kind follows its name, as in `{wallet:chips}`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale, lists, numbers
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations

from bot.amounts import excerpt
from bot.rules.cards import Card
from bot.rules.chips import CHIP, Chips
from bot.view import text
from bot.view.emoji import BACK, PLAIN_BADGES
from bot.view.looks import worn

CATALOGUES = Path(__file__).parent / "locales"
LANGUAGE_NAMES = {
    "en-US": "English",
    "es-ES": "Español",
    "pt-BR": "Português do Brasil",
    "fr": "Français",
    "de": "Deutsch",
    "ru": "Русский",
    "tr": "Türkçe",
    "ja": "日本語",
    "ko": "한국어",
}
"""The languages that a server can choose, by Discord's locales."""
_SERVED_BY = {"es-419": "es-ES"}
_MAX_ECHO = 20
_DISCORD_MARKUP = {"channel": text.channel, "countdown": text.countdown, "moment": text.moment}


@dataclass(frozen=True)
class Language(Formatter):
    locale: str = "en"
    markup: bool = True
    """False where Discord's markup would show: in pictures, files and the command line."""
    catalogues: Path = CATALOGUES
    currency: str = ""
    """What the server calls its chips, if anything: a name, an emoji or both."""
    emoji: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The markup of the application's emoji, by subject. It fills as their ids are learnt."""

    @property
    def plain(self) -> "Language":
        return replace(self, markup=False, emoji={})

    def counting_in(self, currency: str) -> "Language":
        return replace(self, currency=currency)

    def say(self, sentence: str, /, **values: Any) -> str:
        return self.format(self._catalogue.gettext(sentence), **values)

    def plural(self, one: str, many: str, count: int, /, **values: Any) -> str:
        return self.format(self._catalogue.ngettext(one, many, count), count=count, **values)

    def label(self, context: str, words: str, /, **values: Any) -> str:
        """A few words whose translation depends on where they stand, such as on a "button"."""
        return self.format(str(self._catalogue.pgettext(context, words)), **values)

    def number(self, number: float | Decimal, pattern: str = "#,##0.##") -> str:
        """With a pattern such as `0.0%`, the sign goes where the language puts it."""
        return _number(number or 0, pattern, self.locale)  # a float's zero can have a sign

    def chips(self, amount: Chips, *, signed: bool = False) -> str:
        number = self.number(Decimal(amount) / CHIP)
        return f"+{number}" if signed and amount > 0 else number

    def money(self, amount: Chips, *, signed: bool = False) -> str:
        """An amount with its unit. A server's own has no plural: it follows the number like a symbol."""
        number = self.chips(amount, signed=signed)
        if self.currency:
            return f"{number} {text.currency(self.currency, markup=self.markup)}"
        count = 2 if amount % CHIP else abs(amount) // CHIP  # gettext has no plural for a fraction
        return self.plural("{amount} chip", "{amount} chips", count, amount=number)

    def action(self, action: str) -> str:
        """A move, by the name on its button."""
        return {
            "hit": self.label("button", "Hit"),
            "stand": self.label("button", "Stand"),
            "double": self.label("button", "Double"),
            "split": self.label("button", "Split"),
            "surrender": self.label("button", "Surrender"),
            "insure": self.label("button", "Insure"),
            # Translators: with blackjack against an ace, take a sure win the size of the bet.
            "even_money": self.label("button", "Even money"),
            # Translators: say no to insurance, even money or early surrender.
            "decline": self.label("button", "Decline"),
        }[action]

    def cards(self, cards: Iterable[Card], *, hole: bool = False, looks: str = "") -> str:
        """With `hole`, a face-down card follows, with the card back among `looks`."""
        faces = list(cards)
        subjects = [*faces, worn(looks, "back") or BACK] if hole else faces
        if all(subject in self.emoji for subject in subjects):
            return "".join(self.emoji[subject] for subject in subjects)
        return text.cards(faces, hole=hole)

    def badge(self, looks: str) -> str:
        """The mark of the name plate among `looks`, to stand by a name. Empty if there is none."""
        plate = worn(looks, "plate")
        return self.emoji.get(plate) or PLAIN_BADGES.get(plate, "")

    def permission(self, permission: str) -> str:
        return {
            # Translators: name each permission as Discord's own settings do.
            "view_channel": self.label("permission", "View Channel"),
            "embed_links": self.label("permission", "Embed Links"),
            "send_messages": self.label("permission", "Send Messages"),
            "send_messages_in_threads": self.label("permission", "Send Messages in Threads"),
        }[permission]

    def listed(self, items: Iterable[str]) -> str:
        return lists.format_list(list(items), locale="en_GB" if self.locale == "en" else self.locale)

    def format_field(self, value: Any, kind: str) -> str:
        if isinstance(value, list | tuple):
            return self.listed(self.format_field(each, kind) for each in value)
        match kind:
            case "chips" | "signed" | "money" | "signed_money":
                write = self.money if kind.endswith("money") else self.chips
                return write(value, signed=kind.startswith("signed"))
            case "name":
                name = text.escape(value or "").strip() if self.markup else value
                return ("**{}**" if self.markup else "{}").format(name or self.say("Somebody"))
            case "text":
                return text.escape(value) if self.markup else str(value)
            case "percent":
                return self.number(value, "#,##0%")
            case "typed":
                # Translators: the language's own quotation marks, round what somebody typed.
                return self.say('"{typed:text}"', typed=excerpt(value, _MAX_ECHO))
            case "action":
                return self.action(value)
            case "permission":
                return self.format_field(self.permission(value), "name")
            case "settings":
                return ", ".join(
                    f"`{name}` {_setting(each, markup=self.markup)}" for name, each in value.items()
                )
            case _ if kind in _DISCORD_MARKUP:
                return _DISCORD_MARKUP[kind](value)
            case "" if type(value) is int:
                return self.number(value)
        return format(value, kind)

    @property
    def _catalogue(self) -> NullTranslations:
        return _load(self.catalogues, self.locale)


class Languages:
    """The languages that have a catalogue, by Discord's locales. Any other locale gets English."""

    def __init__(self, catalogues: Path) -> None:
        locales = [path.parents[1].name for path in catalogues.glob("*/LC_MESSAGES/cutcard.po")]
        self.emoji: dict[str, str] = {}
        """Shared by all the languages."""
        self._english = Language(emoji=self.emoji)
        self._by_locale = {
            each.replace("_", "-"): Language(each, catalogues=catalogues, emoji=self.emoji)
            for each in locales
        }

    def __getitem__(self, locale: str) -> Language:
        return self._by_locale.get(_SERVED_BY.get(locale, locale), self._english)

    def load(self) -> None:
        """Read every catalogue now. Otherwise each is read when it is first needed, as in a worker."""
        for language in self._by_locale.values():
            language.money(0)


ENGLISH = Language()
PLAIN_ENGLISH = Language(markup=False)


@lru_cache(maxsize=4096, typed=True)  # a table shows the same amounts frame after frame
def _number(number: float | Decimal, pattern: str, locale: str) -> str:
    if pattern.endswith("%"):
        pattern = Locale.parse(locale).percent_formats[None].pattern.replace("#,##0", pattern[:-1])
    return numbers.format_decimal(number, pattern, locale).replace("-", "−")


def _setting(value: object, *, markup: bool) -> str:
    """A setting's value as an admin would type it. A currency's emoji is left for Discord to draw."""
    if isinstance(value, list | tuple):
        return " ".join(map(text.channel, value[:5])) + (" …" if len(value) > 5 else "") or "any"
    return text.currency(value or "none", markup=markup) if isinstance(value, str) else str(value).lower()


@cache
def _load(folder: Path, locale: str) -> NullTranslations:
    """Compiled here, so that a corrected `.po` file needs no build step."""
    path, compiled = folder / locale / "LC_MESSAGES" / "cutcard.po", BytesIO()
    if not path.exists():
        return NullTranslations()
    with path.open("rb") as source:
        write_mo(compiled, read_po(source))
    return Translations(BytesIO(compiled.getvalue()))
