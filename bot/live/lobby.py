"""Getting to a table and away from it: `/blackjack`, a seat elsewhere, a last result, and breaks."""

from contextlib import nullcontext, suppress
from dataclasses import dataclass

from bot.accounts import Account, Member
from bot.casino import accounts
from bot.casino.accounts import Accounts, lock_accounts
from bot.casino.servers import SettingsCache
from bot.casino.settings import ChannelRef
from bot.db.database import Connection, Database, fetch_list
from bot.fairness.receipt import Receipt
from bot.live.chat import CannotShowError, PendingReply
from bot.live.registry import TableRegistry
from bot.live.runner import TableRunner
from bot.live.seats import Place, Seats
from bot.notices import Notice, RefusedError
from bot.rules.script import replay
from bot.runtime.clock import Clock
from bot.runtime.throttle import Throttle
from bot.table import commands
from bot.table.betting import read_bet
from bot.table.seating import check_may_bet
from bot.table.showing import table_view
from bot.table.state import DecisionId, LastRound, Table
from bot.table.view import TableView


@dataclass
class Lobby:
    _db: Database
    _clock: Clock
    _settings: SettingsCache
    _tables: TableRegistry
    _seats: Seats
    _accounts: Accounts
    _throttle: Throttle

    async def open_table(
        self,
        member: Member,
        where: ChannelRef,
        bet: str | None,
        interaction_id: int,
        reply: PendingReply,
        *,
        solo: bool = False,
    ) -> Notice | None:
        """The table is the answer. A notice comes with it if it is full, or the bet has to wait."""
        sits = solo or bet is not None
        with self._seats.reserving(member, Place(where.channel_id, solo)) if sits else nullcontext():
            if self._tables.at(where.channel_id, member.id if solo else None) is None:
                await self._check_may_open(member, where, bet, sits=sits)
            owner = await self._accounts.open(member) if solo else None
            runner, is_new = await self._tables.open(member.server_id, where, owner)
            await self._show(runner, member, reply, is_new=is_new)
            if bet is not None:
                command = commands.Bet(member, interaction_id, None, bet, opens_table=is_new)
                return (await runner.submit(command)).notice
        return None if runner.table.free_seats or runner.seat_of(member.id) else Notice.of("table_full")

    async def open_friendly(
        self,
        member: Member,
        where: ChannelRef,
        number: int,
        host: Account,
        reply: PendingReply,
        *,
        solo: bool,
    ) -> tuple[TableRunner, bool]:
        """Show the channel's friendly table of that number. If it is new, the member has its first seat."""
        with self._seats.reserving(member, Place(where.channel_id, solo, number)):
            runner, is_new = await self._tables.open(
                member.server_id, where, host if solo else None, friendly=number, host_id=host.id
            )
        await self._show(runner, member, reply, is_new=is_new)
        return runner, is_new

    async def bring_back(self, runner: TableRunner, member: Member, reply: PendingReply) -> None:
        await self._show(runner, member, reply, is_new=False)

    async def check_may_sit(self, member: Member, where: ChannelRef) -> None:
        self._seats.check_limit(member, Place(where.channel_id, solo=False))
        await self._check_may_open(member, where, None, sits=True)

    async def try_seat(self, runner: TableRunner, member: Member, interaction_id: int) -> bool:
        """Whether the member has a seat at that table now."""
        with suppress(RefusedError):
            await runner.submit(commands.Join(member, interaction_id, None))
        seat = runner.seat_of(member.id)
        return seat is not None and not seat.leaving

    async def solo_result(self, member: Member, where: ChannelRef, clicked: DecisionId) -> TableView | None:
        """A closed solo table with the result of the round that a button names, if the member played it."""
        account = await self._accounts.look(member)
        receipts = map(Receipt.from_json, await self._db.read(_latest_receipts, account.id, clicked.round))
        receipt = next((each for each in receipts if each.table == clicked.table), None)
        if receipt is None or len(receipt.net) != 1:
            return None
        last = LastRound(replay(receipt.script).final, (account.id,), shuffled=False, left=())
        table = Table(receipt.table, receipt.round + 1, receipt.script.options, receipt.shoe, receipt.secret)
        conditions = self._settings[member.server_id].conditions(*where)._replace(solo=True)
        return table_view(table._replace(last=last, closed=True), {account.id: account}, conditions)

    async def take_break(self, member: Member, seconds: int) -> int:
        """Returns when the break ends. Undealt bets come back, and the member's seats are freed."""
        settings, now = self._settings[member.server_id], self._clock.seconds()

        async def work(db: Connection) -> None:
            (account,) = await lock_accounts(db, settings, now, member)
            if account.break_until > now + seconds:
                raise RefusedError("break_is_longer", until=account.break_until)
            await accounts.save_limits(db, account._replace(break_until=now + seconds))

        await self._unseat(member)  # first, so that no crash leaves a bet under a break
        await self._db.write(work)
        await self._unseat(member)  # they may have bet in between
        return now + seconds

    async def _show(self, runner: TableRunner, member: Member, reply: PendingReply, *, is_new: bool) -> None:
        if _others_are_playing(runner, member) and not self._throttle.admits_repost(runner.channel_id):
            reply.release()
            return
        try:
            await runner.repost(reply)
        except CannotShowError:
            if is_new:  # nobody has seen the table, and no chips are on it
                await runner.submit(commands.Close(Notice.of("closed_not_shown")))
            raise

    async def _unseat(self, member: Member) -> None:
        for runner in self._tables.in_server(member.server_id):
            if seat := runner.seat_of(member.id):
                with suppress(RefusedError):
                    await runner.submit(commands.Unseat(seat.account, "break"))

    async def _check_may_open(
        self, member: Member, where: ChannelRef, bet: str | None, *, sits: bool
    ) -> None:
        """A bet that would be refused opens no table."""
        settings = self._settings[member.server_id]
        if not settings.allows(*where):
            raise RefusedError("wrong_channel", channels=settings.channels)
        account = await self._accounts.look(member)
        if sits:
            check_may_bet(account, settings.conditions(*where), self._clock.seconds())
        if bet is not None:
            read_bet(bet, account.balance, settings.options(*where), member.locale)


async def _latest_receipts(db: Connection, account_id: int, number: int) -> list[str]:
    """Of the rounds with that number, among the last hundred that the account played."""
    sql = """
        SELECT receipt FROM rounds WHERE number = $2
        AND id IN (SELECT round_id FROM results WHERE account_id = $1 ORDER BY round_id DESC LIMIT 100)
    """
    return await fetch_list(db, sql, account_id, number)


def _others_are_playing(runner: TableRunner, member: Member) -> bool:
    return any(runner.loaded.accounts[seat.account].member_id != member.id for seat in runner.table.seats)
