"""Each setting, declared once: its default, its option in `/casino settings` and its line on that page."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from bot.casino.channels import read_channels
from bot.casino.currency import read_currency
from bot.casino.timezones import describe_timezone, read_timezone
from bot.rules.chips import CHIP
from bot.rules.options import MAX_BET, Between
from bot.view.language import LANGUAGE_NAMES, Language
from bot.view.notices.wording import Wording, sentence
from bot.view.settings_words import describe_coach, describe_weekly

CoachMode = Literal["off", "basic", "counting"]
Section = Literal["chips", "payments", "tables", "staff"]


class Typed(NamedTuple):
    """A setting as an admin typed it."""

    text: str
    locale: str
    find_channel: Callable[[str], int]


class Viewing(NamedTuple):
    """What a line of the settings page can use, besides its own setting's value."""

    language: Language
    settings: "DeclaredSettings"
    now: int

    def say(self, words: str, /, **values: Any) -> str:
        return self.language.say(words, **values)

    def describe(self, name: str) -> str:
        setting, value = SETTINGS[name], getattr(self.settings, name)
        if setting.off and not value:
            return self.say(setting.off[0])
        return setting.line(self, value) if setting.line else ""


class Setting(NamedTuple):
    default: Any
    """What an upgraded server gets too, so the changelog must tell of one that changes anything there."""
    description: str = ""
    """With one, the setting is an option of `/casino settings`."""
    between: Between | None = None
    choices: Mapping[str, str] | None = None
    """By value, its name."""
    read: Callable[[Typed], Mapping[str, Any]] | None = None
    """For an option that is typed as text: the fields that the text sets."""
    new_server: Any = None
    """What a server that is new to the bot gets instead of the default."""
    from_json: Callable[[Any], Any] | None = None
    """For a value that JSON does not give back as it was."""
    place: tuple[Section, int] | None = None
    """Its section of the settings page, and its order there."""
    line: Callable[[Viewing, Any], str] | None = None
    off: Wording | None = None
    """Its line while the value is 0, false or empty."""
    needs: str = ""
    """Another setting that must be on for its line to be shown."""
    command: str = ""
    """The command that changes it, if that is not `/casino settings`."""

    def field(self) -> Any:
        return field(default_factory=lambda: copy(self.default), metadata={"declared": self})


def _by_id(stored: Mapping[str, Any]) -> dict[int, Any]:
    return {int(key): value for key, value in stored.items()}


@dataclass(frozen=True)
class DeclaredSettings:
    """In the order of `/casino settings`. Amounts are whole chips, as admins type them.

    A field's name is its key in the stored JSON, so it never changes.
    """

    starting_chips: int = Setting(
        1000,
        "What a new member starts with",
        Between(0, MAX_BET),
        place=("chips", 1),
        line=lambda page, start: page.say("A new member starts with **{start:money}**.", start=start * CHIP),
    ).field()
    daily: int = Setting(
        500,
        "What /daily gives each day; 0 for nothing",
        Between(0, MAX_BET),
        place=("chips", 2),
        line=lambda page, chips: page.say(
            "Everyone can collect **{daily:money}** a day.", daily=chips * CHIP
        ),
        off=sentence("There is nothing to collect each day."),
    ).field()
    top_up: int = Setting(
        100,
        "What /daily gives each hour to a member who cannot afford a bet; 0 for nothing",
        Between(0, MAX_BET),
        place=("chips", 4),
        line=lambda page, chips: page.say(
            "Whoever runs out can collect **{top_up:money}** an hour.", top_up=chips * CHIP
        ),
        off=sentence("Whoever runs out gets no top-up."),
    ).field()
    payments: bool = Setting(
        True,
        "Whether members may /pay each other",
        place=("payments", 1),
        off=sentence("Members cannot pay each other."),
    ).field()
    pay_cap: int = Setting(
        1000,
        "The most that a member may pay in a day",
        Between(1, MAX_BET),
        place=("payments", 2),
        line=lambda page, cap: page.say("A member can pay up to **{cap:money}** a day.", cap=cap * CHIP),
        needs="payments",
    ).field()
    bet_seconds: int = Setting(
        15,
        "How long players have to bet",
        Between(5, 120),
        place=("tables", 2),
        line=lambda page, seconds: page.say("Time to bet: **{seconds} s**", seconds=seconds),
    ).field()
    turn_seconds: int = Setting(
        30,
        "How long a player has for each move",
        Between(5, 300),
        place=("tables", 3),
        line=lambda page, seconds: page.say("Time for a move: **{seconds} s**", seconds=seconds),
    ).field()
    offer_seconds: int = Setting(
        15,
        "How long players have to answer an offer, such as insurance",
        Between(5, 120),
        place=("tables", 4),
        line=lambda page, seconds: page.say("Time to answer an offer: **{seconds} s**", seconds=seconds),
    ).field()
    idle_minutes: int = Setting(
        5,
        "How long a table stays open without a bet",
        Between(1, 60),
        place=("tables", 5),
        line=lambda page, idle: page.say(
            "A table with no bets closes after **{minutes} min**.", minutes=idle
        ),
    ).field()
    channels: tuple[int, ...] = Setting(
        (),
        "Where tables may open: type # and pick channels, or type `any`",
        read=lambda typed: {"channels": read_channels(typed.text, typed.find_channel)},
        from_json=tuple,
        place=("tables", 1),
        line=lambda page, channels: page.say("Tables can open in {channels:channel}.", channels=channels),
        off=sentence("Tables can open in any channel."),
    ).field()
    """The threads under them are included."""
    pictures: bool = Setting(
        True,
        "Whether tables show a picture",
        place=("tables", 7),
        line=lambda page, _: page.say("Tables show a picture."),
        off=sentence("Tables show text only."),
    ).field()
    mention_turns: bool = Setting(
        False,
        "Whether to ping a player who has used half their time",
        place=("tables", 8),
        line=lambda page, _: page.say("A player who has used half their time is pinged."),
        off=sentence("Slow players are not pinged."),
    ).field()
    pay_after_rounds: int = Setting(
        0,
        "How many rounds a member must play before they can /pay",
        Between(0, 10_000),
        new_server=20,
        place=("payments", 4),
        line=lambda page, rounds: page.language.plural(
            "A member must play **{count}** round before paying.",
            "A member must play **{count}** rounds before paying.",
            rounds,
        ),
        off=sentence("A member can pay without having played."),
        needs="payments",
    ).field()
    receive_cap: int = Setting(
        0,
        "The most that a member may be paid in a day; 0 for no limit",
        Between(0, MAX_BET),
        new_server=1000,
        place=("payments", 3),
        line=lambda page, cap: page.say("A member can be paid up to **{cap:money}** a day.", cap=cap * CHIP),
        off=sentence("A member can be paid any amount."),
        needs="payments",
    ).field()
    challenge_reward: int = Setting(
        0,
        "What ten right answers in the daily /challenge give; 0 for nothing",
        Between(0, MAX_BET),
        new_server=100,
        place=("chips", 5),
        line=lambda page, chips: page.say(
            "The daily challenge gives up to **{reward:money}**.", reward=chips * CHIP
        ),
        off=sentence("The daily challenge has no reward."),
    ).field()
    currency: str = Setting(
        "",
        "What chips are called here: a name, an emoji or both",
        read=lambda typed: {"currency": read_currency(typed.text)},
    ).field()
    """An admin's text, to be escaped, with at most one server emoji (`<:name:id>`)."""
    timezone: str = Setting(
        "UTC",
        "Where days and weeks start at midnight: type a city",
        read=lambda typed: {
            "timezone": read_timezone(typed.text, typed.locale),
            "timezone_typed": " ".join(typed.text.split()),
        },
        place=("chips", 6),
        line=lambda page, zone: describe_timezone(
            page.language, zone, page.settings.timezone_typed, page.now
        ),
    ).field()
    timezone_typed: str = Setting("").field()
    streak_bonus: int = Setting(
        0,
        "The percent that each day in a row adds to /daily, up to double; 0 for none",
        Between(0, 100),
        new_server=10,
        place=("chips", 3),
        line=lambda page, percent: page.say(
            "Each day in a row adds **{bonus:percent}**, up to double.", bonus=percent / 100
        ),
        off=sentence("Days in a row add nothing."),
    ).field()
    quest_bonus: int = Setting(
        40,
        "Percent of daily that each quest pays; 0 for no quests",
        Between(0, 100),
        place=("chips", 5),
        line=lambda page, percent: page.say(
            "Each quest pays **{reward:money}**.", reward=page.settings.daily * CHIP * percent // 100
        ),
        off=sentence("This server has no quests."),
        needs="daily",
    ).field()
    language: str = Setting(
        "automatic",
        "The language of tables and other messages that everyone sees",
        choices={"automatic": "automatic"} | LANGUAGE_NAMES,
        place=("tables", 6),
        line=lambda page, locale: (
            # Translators: {name} is a language's own name for itself, such as Deutsch.
            page.say("Language of messages that everyone sees: **{name}**", name=LANGUAGE_NAMES[locale])
            if locale in LANGUAGE_NAMES
            else page.say("Messages that everyone sees are in this server's Discord language.")
        ),
    ).field()
    """A Discord locale, in place of the one that the server has in Discord."""
    coach: CoachMode = Setting(  # noqa: RUF009 (a CoachMode is immutable)
        "basic",
        place=("tables", 9),
        line=lambda page, mode: describe_coach(page.language, mode),
        command="/casino coach",
    ).field()
    log_channel: int | None = Setting(
        None,
        place=("staff", 1),
        line=lambda page, key: page.say("Staff actions are posted in {channel:channel}.", channel=key),
        off=sentence("Staff actions are not posted in any channel."),
        command="/casino log",
    ).field()
    weekly_channel: int | None = Setting(
        None,
        place=("staff", 2),
        line=lambda page, key: describe_weekly(page.language, key, page.settings.weekly_role),
        command="/casino weekly",
    ).field()
    weekly_role: int | None = Setting(None).field()
    access_roles: Mapping[int, int] = Setting(
        {},
        from_json=_by_id,
        place=("staff", 3),
        line=lambda page, roles: "\n".join(
            page.say("Only <@&{role:d}> can bet in {channel:channel}.", role=role, channel=channel)
            for channel, role in roles.items()
        ),
        off=sentence("Members need no role to bet."),
        command="/casino access",
    ).field()
    """By channel, the only role that may bet there."""
    role_bonuses: Mapping[int, int] = Setting(
        {},
        from_json=_by_id,
        place=("chips", 2),
        line=lambda page, roles: "\n".join(
            page.say("<@&{role:d}> gets **{bonus:percent}** more a day.", role=role, bonus=percent / 100)
            for role, percent in roles.items()
        ),
        off=sentence("No role gets more a day."),
        needs="daily",
        command="/casino bonus",
    ).field()
    """By role, the percent that it adds to the daily."""
    rules: Mapping[str, Any] = Setting({}, new_server={"turns": "together", "side_bets": True}).field()
    """The options that differ from the defaults."""
    channel_rules: Mapping[int, Mapping[str, Any]] = Setting({}, from_json=_by_id).field()
    """The options that a channel sets over the server's, or a thread over its channel's."""
    confirmed_roles: tuple[int, ...] = Setting((), from_json=tuple).field()
    """The roles that an admin has offered although the bot could not check them in every channel."""


SETTINGS: dict[str, Setting] = {each.name: each.metadata["declared"] for each in fields(DeclaredSettings)}
