"""What the casino needs of Discord, in its own terms. The cogs supply it."""

from typing import NamedTuple, Protocol

from bot.view.table import TableView
from bot.view.text import Page


class Frame(NamedTuple):
    view: TableView
    picture: bytes | None


class CannotShowError(Exception):
    """Not now, at least. The message is fit for a member to read."""


class MessageGoneError(CannotShowError):
    """The table's message is deleted, or takes no more edits. A new one may work."""


class ChannelGoneError(CannotShowError):
    pass


class Caller(Protocol):
    """An interaction that waits for its answer, and can carry a frame as that answer."""

    message_id: int | None
    """The message that was clicked; None for a slash command."""

    def release(self) -> None:
        """Its frame goes by another way: just let Discord know that it was heard."""


class Screen(Protocol):
    """One channel. Each method finds a route, or raises CannotShowError."""

    takes_pictures: bool

    async def post(self, frame: Frame, caller: Caller | None) -> int:
        """Returns the new message's id."""

    async def edit(self, message_id: int, frame: Frame, caller: Caller | None) -> None: ...

    async def remove(self, message_id: int) -> None: ...


class Venue(Protocol):
    @property
    def crowded(self) -> bool:
        """Whether requests are queueing for the bot's rate limit."""

    def screen(self, channel_id: int) -> Screen: ...

    async def announce(self, channel_id: int, page: Page) -> None: ...
