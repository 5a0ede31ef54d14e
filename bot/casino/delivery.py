"""Delivers the queue of things to tell Discord, so that a crash or an outage loses none.

A feature names a kind once, with `add_message_kind`. Then it calls `bot.casino.outbox.add` in the
transaction of the cause.
"""

import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple, Protocol, TypeAlias

from bot.accounts import FOREVER
from bot.casino import accounts, outbox
from bot.casino.outbox import Failure, Item, Target
from bot.db.database import Connection, Database, Report, Work
from bot.errors import StorageError
from bot.notices import Notice
from bot.runtime.clock import DAY, HOUR, MINUTE, Clock
from bot.runtime.scheduler import Scheduler
from bot.runtime.shards import Shards
from bot.runtime.tasks import Tasks
from bot.view.language import Language
from bot.view.notices import tell
from bot.view.text import Button, Page

log = logging.getLogger(__name__)

RETRY_SECONDS = (5, 20, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR)
MAX_TRIES = 30  # about a day
SWEEP_SECONDS = 5 * MINUTE  # finds the items that another process added, such as the command line
_SERVERS_AT_ONCE = 4  # leaves most of Discord's rate limit to the tables


class Post(NamedTuple):
    """A message for the item's channel."""

    content: str | None = None
    page: Page | None = None
    buttons: Sequence[Sequence[Button]] = ()
    picture: bytes | None = None
    """Left out where it may not be uploaded."""
    mentions: tuple[int, ...] = ()
    """The members whom a mention in `content` pings."""
    edits: int | None = None
    """The message that this replaces. If that one is gone, a new one is posted."""


class DeliveryError(Exception):
    def __init__(self, cause: str, code: int = 0) -> None:
        """`cause` is for the host's log. `code` is Discord's own, if it gave one."""
        super().__init__(cause)
        self.code = code


class NotNowError(DeliveryError):
    """Discord did not take it, and may later."""


class NotAllowedError(NotNowError):
    """The bot lacks a permission, which an admin may yet give it."""


class NeverError(DeliveryError):
    """It can never be delivered."""


class Courier(Protocol):
    """The way to Discord. `cogs.connection.courier` supplies it. Its failures are the three errors above."""

    def reaches(self, server_id: int) -> bool:
        """False in an outage, and while the bot is out of the server. Then nothing is tried."""

    def language_of(self, server_id: int) -> Language: ...

    async def post(self, channel_id: int, post: Post, nonce: str) -> int:
        """Returns the message's id."""

    async def has_role(self, server_id: int, member_id: int, role_id: int) -> bool: ...

    async def give_role(self, server_id: int, member_id: int, role_id: int) -> None: ...

    async def take_role(self, server_id: int, member_id: int, role_id: int) -> None: ...


Build: TypeAlias = Callable[[Item, Language], Awaitable[Post | None]]
"""Words an item just before it is sent. None if there is no longer anything to say."""
Deliver: TypeAlias = Callable[[Item], Awaitable[int | None]]
Done: TypeAlias = Work[[Item, int | None], None]
"""Runs once, in the transaction that removes the item: with the message's id, or None if it never went."""


class Kind(NamedTuple):
    deliver: Deliver
    """After a crash, it may run a second time for one item."""
    done: Done | None = None
    target: Target | None = None
    """What the item's `target_id` is, for the admins' list of failures. A channel's items go in order."""
    persistent: bool = False
    """Whether an item is tried until it succeeds, and never given up."""


class Outbox:
    def __init__(self, db: Database, clock: Clock, tasks: Tasks, courier: Courier, shards: Shards) -> None:
        self._db, self._clock, self._courier, self._shards = db, clock, courier, shards
        self._kinds: dict[str, Kind] = {}
        self._unsaved: dict[int, tuple[Item, Work[[], None]]] = {}
        """By server, an item that was tried and the transaction that records it, until that is stored."""
        self._deliveries = Scheduler(clock, tasks, self._deliver_next, keys_at_once=_SERVERS_AT_ONCE)
        self._sweeps = Scheduler(clock, tasks, self._sweep)
        self.add_message_kind("mention", self._mention)

    def add_message_kind(self, kind: str, build: Build, done: Done | None = None) -> None:
        self.add_kind(kind, Kind(partial(self._post, build), done, "channel"))

    def add_kind(self, name: str, kind: Kind) -> None:
        self._kinds[name] = kind

    async def failures(self, server_id: int) -> list[Failure]:
        return await self._db.read(outbox.failures, server_id)

    def on_committed(self, report: Report) -> None:
        for server_id in report.outboxes:
            self._deliveries.run_soon(server_id)

    def nudge_all(self) -> None:
        self._sweeps.run_soon()

    async def _sweep(self) -> float:
        before_next_sweep = self._clock.seconds() + SWEEP_SECONDS
        for server_id in await self._db.read(outbox.servers_due, self._shards, before_next_sweep):
            self._deliveries.run_soon(server_id)
        return SWEEP_SECONDS

    async def _deliver_next(self, server_id: int) -> float | None:
        """Deliver one item, and then queue behind the other servers."""
        if server_id not in self._unsaved:
            if not self._courier.reaches(server_id):
                return None
            now = self._clock.seconds()
            item = await self._db.read(outbox.first_due, server_id, now)
            if item is None:
                at = await self._db.read(outbox.next_time, server_id, now)
                return at - now if at and at - now <= SWEEP_SECONDS else None
            self._unsaved[server_id] = item, await self._try(item)
        await self._save(*self._unsaved[server_id])
        del self._unsaved[server_id]
        self._deliveries.run_soon(server_id)
        return None

    async def _try(self, item: Item) -> Work[[], None]:
        """Try to deliver the item. Returns the transaction that records the outcome."""
        try:
            if not item.values:
                raise KeyError(item.kind)
            result = await self._kinds[item.kind].deliver(item)
        except StorageError:
            raise
        except DeliveryError as error:
            return self._after_failure(item, error)
        except KeyError:
            log.exception(
                "server=%d: an outbox row (%s) is damaged, and set aside", item.server_id, item.kind
            )
            return partial(outbox.set_aside, item=item)
        except Exception as error:
            log.exception("server=%d: %s could not be prepared for Discord", item.server_id, item.kind)
            return self._after_failure(item, error)
        return partial(self._finish, item=item._replace(settled_at=self._clock.seconds()), result=result)

    def _after_failure(self, item: Item, cause: Exception) -> Work[[], None]:
        kind, now = self._kinds[item.kind], self._clock.seconds()
        refused = isinstance(cause, NotAllowedError)
        code = cause.code if isinstance(cause, DeliveryError) else 0
        # By age, so that a backlog behind a closed channel drains instead of waiting a day for each item.
        too_old = refused and kind.target == "channel" and now - item.due_at > DAY
        hopeless = isinstance(cause, NeverError) or too_old or item.tries + 1 >= MAX_TRIES
        give_up = hopeless and not kind.persistent
        if give_up:
            log.warning(
                "server=%d: gave up on %s for %d: %s", item.server_id, item.kind, item.target_id, cause
            )
        retry_at = now + RETRY_SECONDS[min(item.tries, len(RETRY_SECONDS) - 1)]

        async def record(db: Connection) -> None:
            if kind.target and (hopeless or refused):
                await outbox.note_failure(db, item, kind.target, now, code)
            if give_up:
                await self._finish(db, item._replace(settled_at=now), None)
            else:
                await (outbox.send_to_back if kind.target == "role" else outbox.postpone)(db, item, retry_at)

        return record

    async def _save(self, item: Item, record: Work[[], None]) -> None:
        try:
            await self._db.write(record)
        except StorageError:
            raise
        except Exception:  # a bug in one kind must not stop the server's queue for good
            log.exception("server=%d: an outbox row (%s) is set aside unsettled", item.server_id, item.kind)
            await self._db.write(outbox.set_aside, item)

    async def _finish(self, db: Connection, item: Item, result: int | None) -> None:
        if await outbox.remove(db, item) and (done := self._kinds[item.kind].done):
            await done(db, item, result)
        if result:
            await outbox.clear_failure(db, item)

    async def _post(self, build: Build, item: Item) -> int | None:
        if item.key:  # edits of one message pile up while they cannot be sent, and a retry covers them all
            due_by = FOREVER if item.tries else self._clock.seconds()
            await self._db.write(outbox.drop_repeats, item.server_id, Notice(item.kind, item.values), due_by)
        post = await build(item, self._courier.language_of(item.server_id))
        return await self._courier.post(item.target_id, post, item.nonce) if post else None

    async def _mention(self, item: Item, language: Language) -> Post | None:
        account_id = item.values["account"]
        account = (await self._db.read(accounts.by_id, [account_id])).get(account_id)
        if account is None or account.member_id is None:
            return None
        words = tell(language, Notice(item.values["code"], item.values["values"]))
        return Post(f"<@{account.member_id}> {words}", mentions=(account.member_id,))
