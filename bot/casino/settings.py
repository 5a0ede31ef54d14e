"""A server's settings: what follows from them in each channel, and their stored form."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from bot.casino.calendar import Calendar
from bot.casino.declared_settings import SETTINGS, DeclaredSettings
from bot.errors import StorageError
from bot.rules.chips import CHIP, Chips
from bot.rules.options import NAMES, OptionError, Options
from bot.runtime.clock import MINUTE
from bot.table.change import Conditions, Timers

AUTOMATIC: str = SETTINGS["language"].default


class StoredServer(NamedTuple):
    settings: str = "{}"
    season: int = 1
    season_ending_in: int | None = None


class ChannelRef(NamedTuple):
    channel_id: int
    parent_id: int | None = None
    """A thread's channel."""


@dataclass(frozen=True)
class ServerSettings(DeclaredSettings):
    # These two are stored in columns of their own.
    season: int = 1
    season_ending_in: int | None = None
    """While the season's last rounds finish: the channel where its winners will be announced."""
    _conditions: dict[object, Conditions] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def starting_balance(self) -> Chips:
        return self.starting_chips * CHIP

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar(self.timezone)

    def role_for(self, channel_id: int, parent_id: int | None) -> int | None:
        """The role that a member needs to bet there, if any. A thread follows its channel."""
        return self.access_roles.get(parent_id or channel_id)

    def layered_rules(self, channel_id: int | None = None, parent_id: int | None = None) -> dict[str, Any]:
        """The server's rules, under the channel's, under the thread's."""
        own, parents = (self.channel_rules.get(key or 0, {}) for key in (channel_id, parent_id))
        return {**self.rules, **parents, **own}

    def options(self, channel_id: int | None = None, parent_id: int | None = None) -> Options:
        """A thread's limits can clash with those that its channel got while it was archived.

        Then the thread's limits apply over the server's. If those clash too, the channel's limits apply.
        """
        rules = self.layered_rules(channel_id, parent_id)
        with suppress(OptionError):
            return _options(*rules.items())
        with suppress(OptionError):
            return _options(*(rules | _limits(self.layered_rules(channel_id))).items())
        return _options(*(rules | _limits(self.layered_rules(parent_id))).items())

    def conditions(self, channel_id: int, parent_id: int | None) -> Conditions:
        """Every move needs them, so they are kept. Channels with no rules of their own share one entry."""
        rules = self.channel_rules
        where = (channel_id if channel_id in rules else None, parent_id if parent_id in rules else None)
        if where not in self._conditions:
            self._conditions[where] = Conditions(
                self.options(*where),
                Timers(self.bet_seconds, self.turn_seconds, self.offer_seconds, self.idle_minutes * MINUTE),
                hints=self.coach != "off",
                pictures=self.pictures,
                season_ending=self.season_ending_in is not None,
                mention_turns=self.mention_turns,
            )
        return self._conditions[where]

    def allows(self, channel_id: int, parent_id: int | None) -> bool:
        return not self.channels or channel_id in self.channels or parent_id in self.channels

    def smallest_bet(self, may_bet_in: Callable[[int], bool]) -> Chips:
        """The lowest minimum among the channels that are open to a member."""
        places = [key for key in self.channels or self.channel_rules if may_bet_in(key)]
        minimums = [self.options(key).min_bet for key in places]
        if not (self.channels and places):
            minimums.append(self.options().min_bet)
        return min(minimums) * CHIP

    def to_stored(self) -> StoredServer:
        values = {name: getattr(self, name) for name in SETTINGS}
        return StoredServer(json.dumps(values), self.season, self.season_ending_in)

    @classmethod
    def from_stored(cls, stored: StoredServer) -> Self:
        values = json.loads(stored.settings)
        options = set(values.get("rules", ())).union(*values.get("channel_rules", {}).values())
        if unknown := values.keys() - SETTINGS | options - set(NAMES):
            raise StorageError(
                f"A server has the setting {min(unknown)!r:.40}, from a newer release of Cutcard. "
                "Upgrade Cutcard, or restore a backup."
            )
        for name, value in values.items():
            if from_json := SETTINGS[name].from_json:
                values[name] = from_json(value)
        return cls(**values, season=stored.season, season_ending_in=stored.season_ending_in)


def _limits(rules: Mapping[str, Any]) -> dict[str, int]:
    options = _options(*rules.items())
    return {"min_bet": options.min_bet, "max_bet": options.max_bet}


@lru_cache(maxsize=1024)  # checking options is slow, and most servers have the same ones
def _options(*changes: tuple[str, Any]) -> Options:
    return Options().changed(dict(changes))


NEW_SERVER_JSON = json.dumps(
    {name: each.new_server for name, each in SETTINGS.items() if each.new_server is not None}
)
NEW_SERVER = ServerSettings.from_stored(StoredServer(NEW_SERVER_JSON))
