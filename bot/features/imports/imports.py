"""Importing a server's balances: the preview, and then the job that applies all of them."""

import hashlib
import secrets
import weakref
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import islice
from tempfile import TemporaryFile
from typing import BinaryIO, NamedTuple

from cachetools import TTLCache

from bot.accounts import Member
from bot.casino import admin_log, jobs, servers
from bot.casino.admin_log import AdminAction
from bot.casino.jobs import BATCH_ROWS, Jobs
from bot.casino.settings import ServerSettings
from bot.db.database import Connection, Database
from bot.errors import AlreadyDoneError
from bot.features.core import Core, UseCases
from bot.features.imports import staging
from bot.features.imports.balances import write_server
from bot.features.imports.files import BalanceFile, Choices, UndecidedError, read_balances
from bot.notices import Notice, RefusedError
from bot.rules.chips import CHIP, Chips
from bot.runtime.clock import MINUTE, Alarm

_MAX_MEMBERS_IN_DISCORD = 200_000  # the bot's own memory holds them
_MAX_UPLOADS = 32
_UPLOAD_SECONDS = 15 * MINUTE
_MANY_DAILIES = 200
_MANY_BETS = 10


class Plan(NamedTuple):
    """How a file is to be imported."""

    choices: Choices = Choices()
    add: bool = False
    """On top of what members have."""
    again: bool = False
    """Though the server has imported it before."""


class Preview(NamedTuple):
    plan: Plan
    """With the obvious choices filled in."""
    fields: tuple[str, ...]
    tables: tuple[str, ...]
    question: Notice | None = None
    """What has to be chosen, or why the chosen fields cannot be read. If it is set, the rest is empty."""
    members: int = 0
    total: Chips = 0
    known: int = 0
    """How many of the members have an account here already."""
    notes: tuple[Notice, ...] = ()
    imported_before: bool = False

    @property
    def ready(self) -> bool:
        return not self.question and (self.plan.again or not self.imported_before)


@dataclass
class _Upload:
    key: int
    file: BinaryIO
    reason: str | None
    previews: list[Plan]
    """The plan of each preview shown so far. Its buttons carry its number."""

    def contents(self) -> bytes:
        self.file.seek(0)
        return self.file.read()


class Imports(UseCases):
    """Imports in Discord. Each server's latest upload waits on disk for an admin to confirm it."""

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._uploads: TTLCache[int, _Upload] = TTLCache(_MAX_UPLOADS, _UPLOAD_SECONDS, core.clock.monotonic)

    async def upload(self, server_id: int, key: int, data: bytes, reason: str | None) -> tuple[int, Preview]:
        """The file's first preview, and that preview's number."""
        if self._settings[server_id].season_ending_in is not None:
            raise RefusedError("import_season_ending")
        found = await self._preview(server_id, data, Plan())
        upload = _Upload(key, TemporaryFile(), reason, [found.plan])  # noqa: SIM115, as it lasts as long as the upload
        weakref.finalize(upload, upload.file.close)
        upload.file.write(data)
        self._uploads[server_id] = upload
        Alarm(self._clock).set(_UPLOAD_SECONDS + 1, self._uploads.expire)
        return 0, found

    def plan(self, server_id: int, key: int, number: int) -> Plan:
        """The plan that a preview showed."""
        return self._upload(server_id, key).previews[number]

    @asynccontextmanager
    async def export(self, server_id: int) -> AsyncIterator[tuple[int, BinaryIO]]:
        """How many balances there are, and their CSV."""
        async with self._core.exports.file(server_id) as file:
            yield await write_server(self._db, server_id, file), file

    async def revise(self, server_id: int, key: int, plan: Plan) -> tuple[int, Preview]:
        """The upload's preview under another plan, and that preview's number."""
        upload = self._upload(server_id, key)
        found = await self._preview(server_id, upload.contents(), plan)
        upload.previews.append(found.plan)
        return len(upload.previews) - 1, found

    async def confirm(self, admin: Member, key: int, number: int) -> int:
        """Do what that preview showed. Returns how many balances it had. A failure keeps the upload."""
        server_id = admin.server_id
        upload = self._upload(server_id, key)
        plan = upload.previews[number]
        file = await self._read(server_id, upload.contents(), plan)
        action = AdminAction(server_id, admin, str(key), upload.reason)
        await begin(self._core.jobs, action, file, plan, self._clock.seconds())
        if self._uploads.get(server_id) is upload:
            del self._uploads[server_id]
        await self._core.jobs.finish(server_id)
        return len(file.wealth)

    def _upload(self, server_id: int, key: int) -> _Upload:
        upload = self._uploads.get(server_id)
        if upload is None or upload.key != key:
            raise RefusedError("preview_replaced") if upload else RefusedError("preview_gone")
        return upload

    async def _read(self, server_id: int, data: bytes, plan: Plan) -> BalanceFile:
        return await self._core.slow_worker.run(
            server_id, read_balances, data, server_id, plan.choices, _MAX_MEMBERS_IN_DISCORD
        )

    async def _preview(self, server_id: int, data: bytes, plan: Plan) -> Preview:
        try:
            file = await self._read(server_id, data, plan)
        except UndecidedError as error:
            if not error.has_choice:
                raise
            return Preview(plan._replace(choices=error.picked), error.fields, error.tables, error.notice)
        return await preview(self._db, server_id, self._settings[server_id], file, plan)


async def preview(
    db: Database | None, server_id: int, settings: ServerSettings, file: BalanceFile, plan: Plan
) -> Preview:
    """What importing the file would do. With no database, to a casino that has yet to be made."""
    known, notes, before = 0, _warnings(file, settings), False
    if db:
        before = await db.read(_imported_before, server_id, file, plan)
        for member_ids in _batches(file.wealth, BATCH_ROWS):
            stakes = await db.read(staging.stakes_of, server_id, member_ids)
            known += len(stakes)
            notes += [
                Notice.of("import_stake_is_more", member=str(member_id), staked=staked)
                for member_id, staked in stakes.items()
                if staked > file.wealth[member_id] and not plan.add
            ]
    return Preview(
        Plan(file.picked, plan.add, again=plan.again and before),
        file.fields,
        file.tables,
        members=len(file.wealth),
        total=sum(file.wealth.values()),
        known=known,
        notes=(*notes, *file.notes),
        imported_before=before,
    )


async def begin(runner: Jobs, action: AdminAction, file: BalanceFile, plan: Plan, now: int) -> None:
    """Store the balances, and then the job that applies them. Until that, nothing has changed.

    The action's key makes an import that is meant to be a repeat count once. Any other has the file's key.
    """
    server_id, import_id = action.server_id, secrets.randbits(62)
    key = _key(file, file.picked.amount)
    action = action._replace(key=f"{key}:{action.key}" if plan.again else key)
    count, total = len(file.wealth), sum(file.wealth.values())
    if plan.add:
        notice = Notice.of("log_import_added", count=count, total=total)
    else:
        notice = Notice.of("log_import", count=count, total=total)

    async def check(db: Connection) -> None:
        if (await servers.lock(db, server_id)).season_ending_in is not None:
            raise RefusedError("import_season_ending")
        if await admin_log.has(db, server_id, action.key):
            raise AlreadyDoneError
        await jobs.check_not_busy(db, server_id)

    async def commit(db: Connection) -> None:
        await check(db)
        change_id = await admin_log.record(db, action, notice, now)
        start = ServerSettings.from_stored(await servers.lock(db, server_id)).starting_balance
        await staging.begin(db, import_id, server_id, change_id, now, add=plan.add, start=start)

    await runner.write(check)
    for member_ids in _batches(sorted(file.wealth), runner.batch_rows):
        balances = [(member, file.wealth[member], file.names.get(member, "")) for member in member_ids]
        await runner.write(staging.stage, import_id, server_id, balances, now)
    await runner.write(commit)


def _warnings(file: BalanceFile, settings: ServerSettings) -> list[Notice]:
    """A note if the median balance is worth months of dailies, and many of the largest bets."""
    amounts = sorted(filter(None, file.wealth.values())) or [0]
    typical = amounts[(len(amounts) - 1) // 2]
    daily, max_bet = settings.daily * CHIP, settings.options().max_bet * CHIP
    if typical > max(_MANY_DAILIES * daily, _MANY_BETS * max_bet):
        return [Notice.of("import_dwarfs", typical=typical, daily=daily, max_bet=max_bet)]
    return []


def _batches(member_ids: Iterable[int], size: int) -> Iterator[list[int]]:
    rest = iter(member_ids)
    return iter(lambda: list(islice(rest, size)), [])


async def _imported_before(db: Connection, server_id: int, file: BalanceFile, plan: Plan) -> bool:
    """Whether these fields of this table were imported. Adding would also count any one of them twice."""
    amount = file.picked.amount
    keys = {_key(file, amount), *(_key(file, [field]) for field in amount if plan.add)}
    keys.add(f"import:{file.fingerprint}")  # earlier releases did not record which part they read
    return any([await admin_log.has(db, server_id, key) for key in keys])


def _key(file: BalanceFile, amount: Iterable[str]) -> str:
    part = ascii((file.picked.table, file.picked.id, sorted(amount)))
    return f"import:{file.fingerprint}:{hashlib.sha256(part.encode()).hexdigest()[:16]}"
