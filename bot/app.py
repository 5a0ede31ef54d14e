"""The one place that builds the program: the core, then each feature, and then their cogs."""

from functools import partial
from importlib import import_module

import discord
from discord import app_commands

from bot import features
from bot.casino.accounts import Accounts
from bot.casino.delivery import Courier, Outbox
from bot.casino.exports import Exports
from bot.casino.jobs import Jobs
from bot.casino.presence import Presence
from bot.casino.roles import Roles
from bot.casino.servers import SettingsCache
from bot.client import Client
from bot.db.database import Database
from bot.db.reporting import ReportingDatabase
from bot.db.sqlite import SqliteDatabase
from bot.features.core import Core, U
from bot.features.maintenance import Maintenance
from bot.live.chat import Chat
from bot.live.coaching import Coaching
from bot.live.lobby import Lobby
from bot.live.outages import Outages
from bot.live.painter import Painter
from bot.live.publisher import Publisher
from bot.live.registry import TableRegistry
from bot.live.removals import Removals
from bot.live.runner import TableRunner
from bot.live.seats import Seats
from bot.live.store import TableStore
from bot.runtime.clock import Clock
from bot.runtime.metrics import Metrics
from bot.runtime.tasks import Tasks
from bot.runtime.throttle import Throttle
from bot.runtime.workers import WorkerLimits
from bot.setup import Setup
from bot.view.language import Languages
from bot.view.picture.warmup import warm_up
from cogs.connection.chat import DiscordChat
from cogs.connection.courier import DiscordCourier
from cogs.connection.emoji import EmojiKeeper
from cogs.connection.events import Events
from cogs.connection.translator import CommandTranslator
from cogs.ui import roles, router
from cogs.ui.staff import CasinoCommands

_CLOSING_SECONDS = 5


def build_core(
    database: Database, clock: Clock, metrics: Metrics, chat: Chat, courier: Courier, setup: Setup
) -> Core:
    db, tasks, outages, seats = ReportingDatabase(database), Tasks(), Outages(clock, chat), Seats()
    worker = partial(setup.make_worker, process=setup.worker_processes)
    picture_worker = worker(first_job=warm_up, limits=WorkerLimits(seconds_a_job=20, niceness=0))
    hint_worker, slow_worker = worker(limits=WorkerLimits(jobs_a_server=16, seconds_a_job=20)), worker()
    settings, throttle = SettingsCache(db, clock, tasks), Throttle(clock, enabled=setup.throttle)
    accounts, jobs = Accounts(db, clock, settings), Jobs(db, clock, tasks, features.job_steps())
    outbox = Outbox(db, clock, tasks, courier, setup.shards)
    painter = Painter(clock, metrics, picture_worker, setup.draw_table, setup.picture_wait_seconds)
    store = TableStore(db, clock, settings, metrics, setup.random_bytes, setup.drawer, features.funds_of)
    make_publisher = partial(Publisher, chat, painter, clock, tasks, setup.beat_seconds)
    coaching = Coaching(settings, hint_worker, slow_worker, setup.house_edge)
    make_runner = partial(
        TableRunner,
        store,
        seats,
        outages,
        clock,
        tasks,
        make_publisher,
        coaching.best_opening,
        setup.double_tap_ms,
    )
    tables = TableRegistry(store, chat, outages, clock, make_runner)

    metrics.open_tables.set_function(lambda: len(tables))
    db.committed.connect(seats.on_committed)
    db.committed.connect(outbox.on_committed)
    settings.reloaded.connect(jobs.resume)
    outages.ended.connect(tables.wake_paused)
    outages.ended.connect(outbox.nudge_all)
    return Core(
        clock=clock,
        tasks=tasks,
        metrics=metrics,
        throttle=throttle,
        languages=Languages(setup.catalogues),
        outages=outages,
        settings=settings,
        accounts=accounts,
        presence=Presence(db, clock, chat),
        jobs=jobs,
        outbox=outbox,
        roles=Roles(db, clock, settings, outbox, courier),
        exports=Exports(),
        removals=Removals(db, clock, settings, tables, setup.shards),
        tables=tables,
        lobby=Lobby(db, clock, settings, tables, seats, accounts, throttle),
        coaching=coaching,
        db=db,
        database_file=database.path if isinstance(database, SqliteDatabase) else None,
        setup=setup,
        chat=chat,
        painter=painter,
        picture_worker=picture_worker,
        hint_worker=hint_worker,
        slow_worker=slow_worker,
    )


class App:
    """Every part that knows nothing of discord.py."""

    def __init__(
        self, db: Database, clock: Clock, metrics: Metrics, chat: Chat, courier: Courier, setup: Setup
    ) -> None:
        self.services = build_core(db, clock, metrics, chat, courier, setup)
        for feature in features.declared():
            for kind in feature.use_cases:  # built now, since they listen to the core
                self.services.use(kind)

    async def start(self) -> None:
        core, shards = self.services, self.services.setup.shards
        if core.setup.worker_processes:  # the slow art is drawn before anybody is waiting for it
            core.tasks.spawn(core.picture_worker.start())
        await core.settings.load(shards)
        await core.tables.load(shards)
        await core.jobs.resume_all(shards)
        if shards.leads:
            core.use(Maintenance).start()

    async def close(self) -> None:
        """Let the moves and frames under way finish. Open rounds stay open, for the next start."""
        self.services.clock.stop()
        await self.services.tasks.close(_CLOSING_SECONDS)
        self.close_workers()

    def close_workers(self) -> None:
        for worker in (self.services.picture_worker, self.services.hint_worker, self.services.slow_worker):
            worker.close()


def build_extensions() -> tuple[list[router.Extension], app_commands.Group]:
    """What each feature's cog adds, and the `/casino` group, which has commands from several."""
    found = [import_module(f"cogs.{name}").extension() for name in ("tables", "guide", *features.NAMES)]
    admins = discord.Permissions(manage_guild=True)
    casino = app_commands.Group(
        name="casino", description="Run this server's casino.", default_permissions=admins
    )
    for cog in (cog for extension in found for cog in extension.cogs):
        for command in cog.get_app_commands() if isinstance(cog, CasinoCommands) else ():
            casino.add_command(command)
    return found, casino


class Cutcard(Client):
    """The app, on Discord."""

    def __init__(
        self,
        db: Database,
        setup: Setup,
        *,
        shard_count: int | None,
        always_sync: bool = False,
        ration_logins: bool = False,
    ) -> None:
        super().__init__(setup.shards, shard_count, setup.rest_limits, ration_logins=ration_logins)
        clock, metrics = Clock(lambda: discord.utils.utcnow().timestamp()), Metrics()
        chat = DiscordChat(self, clock, metrics, setup.shards)
        self.app = App(db, clock, metrics, chat, DiscordCourier(self, chat), setup)
        self.services = self.app.services
        self._emoji = EmojiKeeper(self, chat, self.services.picture_worker, setup.shards)
        self._db, self._setup, self._always_sync = db, setup, always_sync

    def use(self, kind: type[U]) -> U:
        return self.app.services.use(kind)

    async def setup_hook(self) -> None:
        await super().setup_hook()
        await self.app.start()
        if self._setup.emoji:
            self._emoji.start()
        await self.tree.set_translator(CommandTranslator(self.services.languages))
        self.tree.error(router.on_command_error)
        extensions, casino = build_extensions()
        routes = [extension.routes for extension in extensions if extension.routes]
        await self.add_cog(Events(self))
        await self.add_cog(router.Router(self._setup.confirm_after_ms, roles.ROUTES, *routes))
        self.tree.add_command(casino)
        for cog in (cog for extension in extensions for cog in extension.cogs):
            if not isinstance(cog, CasinoCommands):
                await self.add_cog(cog)
        if self._setup.shards.leads:
            await self.sync_commands(self._db, always=self._always_sync)

    async def close(self) -> None:
        await self.app.close()
        await super().close()
