"""Keeping order at the tables: closing one, and kicking or banning a member. None of it changes a wallet.

An action is recorded before it is sent to the table, so a crash in between hides nothing from the log.
"""

from contextlib import suppress

from bot.accounts import FOREVER, Account, Ban, Member
from bot.casino import accounts, admin_log, outbox
from bot.casino.admin_log import THE_MEMBER, AdminAction
from bot.db.database import Connection
from bot.features.core import UseCases
from bot.live.runner import TableRunner
from bot.notices import Notice, RefusedError
from bot.table import commands


class Moderation(UseCases):
    def tables_in(self, channel_id: int, *, admin: bool) -> list[TableRunner]:
        """The channel's shared table and its friendly ones."""
        runners = [each for each in self._core.tables.shared_in(channel_id) if not each.tournament_id]
        if runners:
            return runners
        if not self._core.tables.at(channel_id, tournament=True):
            raise RefusedError("no_table_here")
        raise RefusedError("only_tournament_table") if admin else RefusedError("tournament_table_needs_admin")

    async def close(self, action: AdminAction, runner: TableRunner, *, after_round: bool) -> bool:
        """Whether the table is closed already. If not, it closes with the round in play."""
        notice = Notice.of("log_close", channel=runner.channel_id)
        await self._db.write(admin_log.record, action, notice, self._clock.seconds())
        with suppress(RefusedError):  # the table has just closed by itself
            await runner.submit(commands.Close(Notice.of("closed_by_admin"), after_round=after_round))
        return runner.closed

    async def kick(self, action: AdminAction, runners: list[TableRunner], member: Member) -> None:
        """From all of these tables, which are in one channel."""
        channel_id, now = runners[0].channel_id, self._clock.seconds()
        account = await self._db.read(accounts.find, member.server_id, member.id)
        seats = (runner.table.seat_of(account.id) for runner in runners if account)
        seat = next((each for each in seats if each and not each.leaving), None)
        if seat is None:
            raise RefusedError("member_not_seated", member=member.name)

        async def work(db: Connection) -> None:
            logged = Notice.of("log_kick", member=THE_MEMBER, channel=channel_id)
            told = Notice.of("you_were_kicked")
            await admin_log.record(db, action, logged, now, seat.account)
            await outbox.add_mention(db, action.server_id, channel_id, seat.account, told, now)

        await self._db.write(work)
        await self._unseat(seat.account, runners)

    async def ban(
        self, action: AdminAction, channel_id: int, member: Member, seconds: int | None, *, in_server: bool
    ) -> int:
        """Bar the member from betting and paying, in place of any earlier ban. Returns when it ends."""
        server_id, now = action.server_id, self._clock.seconds()
        until = now + seconds if seconds else FOREVER
        logged = Notice.of("log_ban_for_good", member=THE_MEMBER)
        told = Notice.of("you_were_banned_for_good")
        if seconds:
            logged = Notice.of("log_ban", member=THE_MEMBER, until=until)
            told = Notice.of("you_were_banned", until=until)
        start = self._settings[server_id].starting_balance

        async def work(db: Connection) -> Account:
            account = await accounts.ensure_for_staff(db, member, start, now, in_server=in_server)
            await admin_log.record(db, action, logged, now, account.id)
            await accounts.save_limits(db, account._replace(banned_until=until))
            if in_server:
                await outbox.add_mention(db, server_id, channel_id, account.id, told, now)
            return account

        account = await self._db.write(work)
        await self._unseat(account.id, self._core.tables.in_server(server_id))
        return until

    async def unban(self, action: AdminAction, member: Member, *, in_server: bool) -> None:
        """A break that the member chose runs on."""
        now, start = self._clock.seconds(), self._settings[action.server_id].starting_balance

        async def work(db: Connection) -> None:
            if (await accounts.find_or_blank(db, member, start, now)).banned_until <= now:
                raise RefusedError("member_not_banned", member=member.name)
            account = await accounts.ensure_for_staff(db, member, start, now, in_server=in_server)
            await admin_log.record(db, action, Notice.of("log_unban", member=THE_MEMBER), now, account.id)
            await accounts.save_limits(db, account._replace(banned_until=0))

        await self._db.write(work)

    async def bans(self, server_id: int, limit: int, offset: int) -> list[Ban]:
        return await self._db.read(accounts.bans, server_id, self._clock.seconds(), limit, offset)

    async def _unseat(self, account_id: int, runners: list[TableRunner]) -> None:
        for runner in runners:
            if runner.table.seat_of(account_id):
                with suppress(RefusedError):  # they have just left by themselves
                    await runner.submit(commands.Unseat(account_id, why="kicked"))
