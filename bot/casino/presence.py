"""Who is still in a server. Without a privileged intent Discord does not tell, so it has to be asked."""

from contextlib import suppress
from typing import Protocol

from cachetools import LRUCache, TTLCache

from bot.accounts import Member
from bot.casino import accounts, standings
from bot.casino.delivery import NotNowError
from bot.casino.standings import Board, Place
from bot.db.database import Database
from bot.errors import StorageError
from bot.runtime.clock import DAY, HOUR, Clock

CHECKS_A_PAGE = 25
_PAGE_SECONDS = 5
_PODIUM_RANKS = 3
_PODIUM_TRIES = 6  # about 80 minutes in the outbox
_REMEMBERED = 20_000


class MemberLookup(Protocol):
    @property
    def crowded(self) -> bool:
        """Whether requests are queueing for the bot's rate limit."""

    async def has_member(self, server_id: int, member_id: int) -> bool | None:
        """Whether the member is in the server, or None if Discord does not say. It costs a request."""


class Presence:
    def __init__(self, db: Database, clock: Clock, chat: MemberLookup) -> None:
        self._db, self._clock, self._chat = db, clock, chat
        self._not_hidden: LRUCache[tuple[int, int], bool] = LRUCache(_REMEMBERED)
        """The members who are known not to be marked as having left. It spares each click a read."""
        self._seen_lately: TTLCache[int, None] = TTLCache(_REMEMBERED, HOUR, clock.seconds)
        """The members whose use of the bot with no server is on record. It spares each click a write."""

    async def seen(self, member: Member) -> None:
        """The member has used the bot. If they had left, they are back on the boards."""
        if self._not_hidden.get((member.server_id, member.id)):
            return
        with suppress(StorageError):  # their next command tries again
            account = await self._db.read(accounts.find, member.server_id, member.id)
            if account and account.left_at:
                await self._db.write(accounts.mark_checked, account.id, self._clock.seconds(), left=False)
            self._not_hidden[member.server_id, member.id] = True

    async def seen_with_no_server(self, member: Member) -> None:
        """Their account for such places is erased when `checked_at` gets too old."""
        if member.id in self._seen_lately:
            return
        self._seen_lately[member.id] = None
        try:
            if account := await self._db.read(accounts.find, member.server_id, member.id):
                await self._db.write(accounts.mark_checked, account.id, self._clock.seconds(), left=False)
        except StorageError:  # their next command tries again
            self._seen_lately.pop(member.id, None)

    async def page(self, board: Board, viewer: Member, size: int, offset: int) -> list[Place]:
        """A page of places, and one more if there is another page.

        An answer is good for a day. Whoever cannot be checked now is shown, and checked at the next look.
        """
        await self.seen(viewer)
        stale, deadline = self._clock.seconds() - DAY, self._clock.monotonic() + _PAGE_SECONDS
        here, checks = {viewer.id}, 0
        while True:
            places = await self._db.read(standings.page, board, viewer.server_id, size + 1, offset)
            due = [each for each in places[:size] if each.checked_at <= stale and each.member_id not in here]
            must_stop = checks == CHECKS_A_PAGE or self._chat.crowded or self._clock.monotonic() > deadline
            if must_stop or not due:
                return places
            checks += 1
            try:
                if not await self._check(viewer.server_id, due[0], here):
                    return places
            except StorageError:  # a board can be read while nothing can be written
                return places

    async def top(
        self, board: Board, server_id: int, most: int = 10, *, tries: int = _PODIUM_TRIES
    ) -> list[Place]:
        """The winners among those still in the server: all who share the first three ranks, up to `most`.

        Each is checked afresh, so call it outside any transaction. If Discord does not answer, an outbox item
        that gives its `tries` gets NotNowError for a while. After that, the rest are taken to be there.
        """
        here: set[int] = set()
        while True:
            places = await self._db.read(standings.page, board, server_id, most)
            places = [place for place in places if place.rank <= _PODIUM_RANKS]
            unchecked = next((place for place in places if place.member_id not in here), None)
            if not unchecked:
                return places
            if not await self._check(server_id, unchecked, here):
                if tries < _PODIUM_TRIES:
                    raise NotNowError("Discord does not say whether a winner is still in the server")
                return places

    async def _check(self, server_id: int, place: Place, here: set[int]) -> bool:
        """Ask Discord, and keep the answer. False if there was none."""
        present = await self._chat.has_member(server_id, place.member_id)
        if present is None:
            return False
        try:
            await self._db.write(
                accounts.mark_checked, place.account_id, self._clock.seconds(), left=not present
            )
        finally:  # a write that failed may still have been committed
            self._not_hidden.pop((server_id, place.member_id), None)
        if present:
            here.add(place.member_id)
        return True
