"""What members do with tournaments: create, enter, withdraw, start, play, end and cancel."""

from contextlib import suppress
from typing import NamedTuple

from bot.accounts import Account, Member
from bot.casino import accounts, admin_log, jobs, outbox, servers, tombstones
from bot.casino.accounts import lock_accounts
from bot.casino.admin_log import AdminAction
from bot.casino.settings import ChannelRef, ServerSettings
from bot.db.database import Connection, T, Work
from bot.errors import StorageError
from bot.features.core import UseCases
from bot.features.tournaments import entrants, payments, pools, repeats, steps, tournaments
from bot.features.tournaments.director import Director
from bot.features.tournaments.tournaments import MOST_ENTRANTS, Format, Outcome, Repeat, State, Tournament
from bot.live import tables
from bot.live.chat import PendingReply
from bot.notices import Notice, RefusedError
from bot.rules.chips import Chips
from bot.rules.tournament import FEWEST_ENTRANTS
from bot.runtime.clock import DAY, MINUTE
from bot.table import commands
from bot.table.seating import check_may_bet

MOST_IN_A_SERVER = 5
LONGEST_SECONDS = 14 * DAY
DEFAULT_ROUNDS = 10
READY_SECONDS = 10 * MINUTE
_POST_AFTER_SECONDS = 30
"""The outbox then posts a new tournament's message, if the command's answer has not become it."""


class Terms(NamedTuple):
    """A tournament as its creator asks for it."""

    format: Format
    name: str = ""
    buy_in: Chips = 0
    rounds: int = DEFAULT_ROUNDS
    starts_in: int | None = None
    lasts: int | None = None
    prize: Chips = 0
    role_id: int | None = None
    repeat: Repeat | None = None


class Entries(UseCases):
    async def obstacles(self, creator: Member, where: ChannelRef, terms: Terms) -> payments.Obstacles | None:
        """What a member without Manage Server must be told before their tournament is posted."""
        settings, now = self._settings[creator.server_id], self._clock.seconds()
        _check_terms(terms, settings, where, admin=False)
        if not terms.buy_in:
            return None
        return await self._db.read(
            payments.obstacles, creator, terms.buy_in, MOST_ENTRANTS[terms.format], settings, now
        )

    async def create(self, creator: Member, where: ChannelRef, terms: Terms, *, admin: bool) -> Tournament:
        settings, now = self._settings[creator.server_id], self._clock.seconds()
        _check_terms(terms, settings, where, admin=admin)
        # A live tournament that nobody starts must not hold its buy-ins and its channel for ever.
        starts_at = now + (terms.starts_in or (0 if terms.format == "open" else DAY))
        next_at = terms.repeat and repeats.start_after(settings.calendar, starts_at, terms.repeat, starts_at)

        async def work(db: Connection) -> Tournament:
            server = await servers.lock(db, creator.server_id)
            if server.season_ending_in is not None:
                raise RefusedError("season_ending")
            (account,) = await lock_accounts(db, settings, now, creator)
            if not admin:
                check_may_bet(account, settings.conditions(*where), now)
            _check_room(
                await tournaments.unfinished(db, creator.server_id), where, 0 if admin else account.id
            )
            new = Tournament(
                0, creator.server_id, *where, account.id, int(admin), terms.format, terms.name, terms.buy_in,
                terms.prize, terms.rounds, terms.lasts or DAY, terms.role_id, State.WAITING, starts_at,
                announced=int(bool(terms.starts_in or terms.repeat)),
                repeat=terms.repeat, first_at=terms.repeat and starts_at, next_at=next_at,
            )  # fmt: skip
            new = await tournaments.add(db, new)
            if new.prize:
                offered = Notice.of("log_tournament_prize", channel=new.channel_id, prize=new.prize)
                await _log(db, creator, new, offered, now)
            if starts_at == now:
                new = await steps.begin_play(db, new, settings, 1, now)
            await tournaments.queue(db, new, "tournament", now + _POST_AFTER_SECONDS, f"tournament:{new.id}")
            return new

        return await self._write(creator, work)

    async def posted(self, tournament: Tournament, message_id: int) -> None:
        """The creating command's answer has become its message, so the outbox need not post one."""

        async def work(db: Connection) -> None:
            await tournaments.set_message(db, tournament.id, message_id)
            await outbox.cancel(db, tournament.server_id, f"tournament:{tournament.id}")

        with suppress(StorageError):  # the outbox then posts another
            await self._db.write(work)

    async def meant_in(self, server_id: int, channel_id: int, *, or_last: bool = False) -> Tournament:
        """The tournament that a command there is about: the channel's, or else the server's only one."""
        found = await self._db.read(tournaments.unfinished, server_id)
        found = [each for each in found if each.channel_id == channel_id] or found
        if len(found) > 1:
            raise RefusedError("which_tournament", channels=[each.channel_id for each in found])
        if found:
            return found[0]
        if or_last and (last := await self._db.read(tournaments.latest, server_id)):
            return last
        raise RefusedError("no_tournament")

    async def enter(self, member: Member, key: int, interaction_id: int) -> Tournament:
        settings, now = self._settings[member.server_id], self._clock.seconds()

        async def work(db: Connection) -> Tournament:
            tournament = await _lock_for_entries(db, member.server_id, key)
            # A season may end while an occurrence is empty, and the cached settings may not show that yet.
            if tournament.repeat and (await servers.settings_of(db, member.server_id)).season_ending_in:
                raise RefusedError("season_ending")
            entered = await entrants.count(db, key) if tournament.live else 0
            field = await entrants.first(db, key, entered) if payments.binds(tournament) else []
            own = await accounts.ensure(db, member, settings.starting_balance, now)
            account, *others = await accounts.lock(db, own.id, *(each.account_id for each in field))
            await jobs.check_not_busy(db, member.server_id)
            check_may_bet(account, settings.conditions(tournament.channel_id, tournament.parent_id), now)
            if await entrants.find(db, key, account.id):
                raise RefusedError("already_entered")
            if account.removed_at:
                raise RefusedError("removed_cannot_enter")
            # Nothing links an erased entrant to a member, so any member who was erased might be that one.
            was_erased = await tombstones.find(db, member.server_id, [member.id], now)
            if was_erased and await entrants.any_erased(db, key):
                raise RefusedError("erased_cannot_enter")
            if entered == MOST_ENTRANTS.get(tournament.format):
                raise RefusedError("tournament_full", most=entered)
            await entrants.add(db, tournament, account.id)
            if payments.binds(tournament):
                await payments.admit(db, tournament, account, others, settings, now)
            await pools.pay_in(db, tournament, account.id, interaction_id, now)
            await tournaments.queue_edit(db, tournament, now)
            return tournament

        return await self._write(member, work)

    async def withdraw(self, member: Member, key: int, interaction_id: int) -> Tournament:
        account, now = await self._account(member), self._clock.seconds()
        tournament = await self._db.read(tournaments.load, member.server_id, key)
        entrant = await self._db.read(entrants.find, key, account.id)
        runner = self._core.tables.at(tournament.channel_id, member.id, tournament=True)
        if runner and runner.tournament_id == key and entrant and not entrant.has_played:
            await runner.submit(commands.Close(Notice.of("closed_elsewhere")))

        async def work(db: Connection) -> Tournament:
            tournament = await _lock_for_entries(db, member.server_id, key)
            entrant = await entrants.find(db, key, account.id)
            if entrant is None:
                raise RefusedError("not_an_entrant")
            if entrant.has_played:
                raise RefusedError("too_late_to_withdraw")
            table = await tables.load_solo(db, tournament.channel_id, account.id, key)
            if table and table.snapshot is not None:
                raise RefusedError("leave_before_withdrawing")
            await pools.hand_back(db, tournament, account.id, interaction_id, now)
            await jobs.check_not_busy(db, member.server_id)
            await entrants.remove(db, entrant, now)
            await tournaments.queue_edit(db, tournament, now)
            return tournament

        return await self._write(member, work)

    async def start(self, member: Member, key: int, *, admin: bool) -> None:
        settings, now = self._settings[member.server_id], self._clock.seconds()

        async def work(db: Connection) -> None:
            tournament = await _lock_own(db, key, member, admin=admin)
            if tournament.state is not State.WAITING:
                raise RefusedError("tournament_started")
            if await entrants.count(db, key) < FEWEST_ENTRANTS:
                raise RefusedError("tournament_needs_two")
            not_ready = await entrants.names_not_ready(db, key, member.id, now)
            if not_ready and tournament.announced:
                raise RefusedError("entrants_not_ready", at=tournament.due_at, members=not_ready)
            await steps.start(db, tournament, settings, now, unexpected=bool(not_ready))

        await self._write(member, work)

    async def ready(self, member: Member, key: int) -> None:
        """The entrant agrees to an early start. That lapses, so that nobody's can be used days later."""
        account, now = await self._account(member), self._clock.seconds()

        async def work(db: Connection) -> None:
            await _lock_for_entries(db, member.server_id, key)
            if not await entrants.set_ready(db, key, account.id, now + READY_SECONDS):
                raise RefusedError("not_an_entrant")

        await self._db.write(work)

    async def play(self, member: Member, key: int, reply: PendingReply) -> None:
        """Answer with the entrant's table in an open tournament."""
        account, now = await self._account(member), self._clock.seconds()
        tournament = await self._db.read(tournaments.load, member.server_id, key)
        tournament.check_running()
        if tournament.live:
            raise RefusedError("unknown_button")
        where = ChannelRef(tournament.channel_id, tournament.parent_id)
        if not self._core.tables.at(where.channel_id, member.id, tournament=True):
            check_may_bet(account, self._settings[member.server_id].conditions(*where), now)
        runner, _ = await self._core.tables.open(member.server_id, where, account, key)
        await runner.repost(reply)

    async def stop(self, member: Member, known: Tournament, *, admin: bool, cancel: bool) -> None:
        """End the tournament and pay the winners, or cancel it and return the buy-ins."""
        now, channel = self._clock.seconds(), known.channel_id
        done = Notice.of("log_tournament_end", channel=channel)
        if cancel:
            done = Notice.of("log_tournament_cancel", channel=channel)

        async def work(db: Connection) -> None:
            tournament = await _lock_own(db, known.id, member, admin=admin)
            if tournament.state not in {State.WAITING, State.RUNNING}:
                raise RefusedError("tournament_over")
            if not admin and await entrants.count(db, tournament.id, "has_played = 1"):
                raise RefusedError("tournament_under_way")
            outcome: Outcome | None = "cancelled" if cancel else None
            await tournaments.save(db, tournament._replace(state=State.CLOSING, outcome=outcome, disrupted=1))
            if admin:
                await _log(db, member, tournament, done, now)

        await self._write(member, work)

    async def _account(self, member: Member) -> Account:
        if account := await self._db.read(accounts.find, member.server_id, member.id):
            return account
        raise RefusedError("not_an_entrant")

    async def _write(self, member: Member, work: Work[[], T]) -> T:
        """Run the transaction, and then have the director do whatever has become due."""
        try:
            return await self._db.write(work)
        finally:  # a write that raised may still have been committed
            self._core.use(Director).nudge(member.server_id)


async def _log(db: Connection, admin: Member, tournament: Tournament, done: Notice, now: int) -> None:
    await admin_log.record(db, AdminAction(admin.server_id, admin, f"{done.code}:{tournament.id}"), done, now)


def _check_terms(terms: Terms, settings: ServerSettings, where: ChannelRef, *, admin: bool) -> None:
    if not admin and (terms.format == "open" or terms.prize or terms.role_id):
        raise RefusedError("tournament_needs_admin")
    if terms.repeat and not admin:
        raise RefusedError("repeat_needs_admin")
    if terms.repeat and (terms.lasts or 0) > repeats.DAYS[terms.repeat] * DAY:
        raise RefusedError("lasts_past_repeat")
    if not settings.allows(*where):
        raise RefusedError("wrong_channel", channels=settings.channels)
    if terms.lasts and terms.format != "open":
        raise RefusedError("live_has_no_length")
    if max(terms.lasts or 0, terms.starts_in or 0) > LONGEST_SECONDS:
        raise RefusedError("tournament_too_long")
    if terms.buy_in and not admin:
        payments.check_buy_in(terms.buy_in, settings)


def _check_room(others: list[Tournament], where: ChannelRef, limited_creator: int) -> None:
    if any(each.channel_id == where.channel_id for each in others):
        raise RefusedError("tournament_in_channel")
    if own := [each.channel_id for each in others if each.creator_id == limited_creator]:
        raise RefusedError("one_tournament_each", channel=own[0])
    if len(others) >= MOST_IN_A_SERVER:
        raise RefusedError("too_many_tournaments", most=MOST_IN_A_SERVER)


async def _lock_own(db: Connection, key: int, member: Member, *, admin: bool) -> Tournament:
    """Lock a tournament that the member created, or any for an admin."""
    tournament = await tournaments.load(db, member.server_id, key, lock=True)
    account = await accounts.find(db, member.server_id, member.id)
    if not admin and not (account and account.id == tournament.creator_id):
        raise RefusedError("not_your_tournament")
    return tournament


async def _lock_for_entries(db: Connection, server_id: int, key: int) -> Tournament:
    tournament = await tournaments.load(db, server_id, key, lock=True)
    if not tournament.takes_entries:
        tournament.check_running()
        raise RefusedError("tournament_started")
    return tournament
