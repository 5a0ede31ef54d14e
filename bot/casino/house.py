"""How one server runs its casino."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any, Literal, Self

from bot.rules.chips import CHIP, Chips
from bot.rules.options import Options
from bot.storage.servers import StoredServer

Coach = Literal["off", "basic", "counting"]


@lru_cache(maxsize=1024)
def _options(*changes: tuple[str, Any]) -> Options:
    """Asked for on every click."""
    return Options().changed(dict(changes))


@dataclass(frozen=True, slots=True)
class House:
    """Amounts are whole chips, as admins type them."""

    starting_chips: int = 1000
    daily: int = 500
    top_up: int = 100
    payments: bool = True
    pay_cap: int = 1000
    bet_seconds: int = 15
    turn_seconds: int = 30
    offer_seconds: int = 15
    idle_minutes: int = 5
    pictures: bool = True
    coach: Coach = "basic"
    channels: tuple[int, ...] = ()
    """Where tables may open, threads under them included. None listed means anywhere."""
    rules: Mapping[str, Any] = field(default_factory=dict)
    """The options that differ from the defaults."""
    channel_rules: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    """The options that a channel sets over the server's."""
    season: int = 1
    season_ending_in: int | None = None
    """While the season's last rounds finish: the channel where its winners will be announced."""

    @property
    def welcome(self) -> Chips:
        return self.starting_chips * CHIP

    def options(self, channel_id: int | None = None, parent_id: int | None = None) -> Options:
        """A thread with no rules of its own plays by its channel's."""
        own = self.channel_rules.get(channel_id or 0) or self.channel_rules.get(parent_id or 0, {})
        return _options(*{**self.rules, **own}.items())

    def allows(self, channel_id: int, parent_id: int | None) -> bool:
        return not self.channels or channel_id in self.channels or parent_id in self.channels

    def to_stored(self) -> StoredServer:
        settings = asdict(self)
        season, ending_in = settings.pop("season"), settings.pop("season_ending_in")
        return StoredServer(json.dumps(settings), season, ending_in)

    @classmethod
    def from_stored(cls, stored: StoredServer) -> Self:
        settings = json.loads(stored.house)
        settings["channels"] = tuple(settings.get("channels", ()))
        settings["channel_rules"] = {
            int(key): rules for key, rules in settings.get("channel_rules", {}).items()
        }
        return cls(**settings, season=stored.season, season_ending_in=stored.season_ending_in)
