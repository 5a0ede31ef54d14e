"""Finding or opening a friendly table, and what its host and its players can ask of it."""

from contextlib import suppress
from itertools import count

from bot.accounts import Account, Member
from bot.casino import accounts
from bot.casino.settings import ChannelRef
from bot.db.database import Connection
from bot.features.core import UseCases
from bot.features.friendly import funds, guests, resting, stacks
from bot.live.chat import PendingReply
from bot.live.runner import TableRunner
from bot.notices import Notice, RefusedError
from bot.table import commands
from bot.table.betting import read_bet
from bot.table.friendly import STACK, Standing
from bot.table.seating import check_may_bet


class FriendlyTables(UseCases):
    async def open(
        self,
        member: Member,
        where: ChannelRef,
        bet: str | None,
        interaction_id: int,
        reply: PendingReply,
        *,
        solo: bool = False,
    ) -> Notice | None:
        """Bring back a table at which the member may sit, or open one with them as its host.

        With `solo` it is a private table for one. A notice comes with the table if the bet has to wait.
        """
        invited_to = await self._db.read(guests.tables_of, member.id)
        here = [
            runner
            for runner in self._core.tables.friendly_in(where.channel_id)
            if runner.loaded.stored.owner_id == (runner.account_of(member.id) if solo else None)
        ]
        found = [each for each in here if _has_room(each, member, invited=each.key in invited_to)]
        if found:
            runner, is_new = min(found, key=lambda each: not each.seat_of(member.id)), False
            await self._core.lobby.bring_back(runner, member, reply)
        else:
            # Chosen before anything is awaited, so that friends who ask together get the same table.
            number = next(each for each in count(1) if each not in {runner.friendly for runner in here})
            host = await self._admit_host(member, where, bet, solo=solo)
            runner, is_new = await self._core.lobby.open_friendly(
                member, where, number, host, reply, solo=solo
            )
            if is_new:
                await self._db.write(resting.note_opener, runner.key, host.id, self._clock.seconds())
        if bet is None:
            return None
        return (
            await runner.submit(commands.Bet(member, interaction_id, None, bet, opens_table=is_new))
        ).notice

    async def start_again(self, runner: TableRunner, click: commands.StartAgain) -> None:
        await runner.submit(click)
        runner.refresh()

    async def change_rules(self, runner: TableRunner, click: commands.ChangeRules) -> None:
        """They apply at once, or after the round if anybody has bet on it."""
        await runner.submit(click)
        await runner.submit(commands.RenewOptions())

    async def pick_guests(self, runner: TableRunner, click: commands.PickGuests) -> None:
        """Whoever is not picked leaves as for a break: they may finish a hand that is dealt."""
        await runner.submit(click)
        welcome, players = {click.member.id, *click.member_ids}, runner.loaded.accounts
        for seat in runner.table.seats if click.member_ids else ():
            if players[seat.account].member_id not in welcome:
                with suppress(RefusedError):  # they have just left by themselves
                    await runner.submit(commands.Unseat(seat.account, "break"))
        runner.refresh()

    async def guests(self, runner: TableRunner) -> list[int]:
        return await self._db.read(guests.at, runner.key)

    async def standings_of(self, table_id: str) -> tuple[Standing, ...]:
        return await self._db.read(stacks.standings, table_id)

    async def _admit_host(self, member: Member, where: ChannelRef, bet: str | None, *, solo: bool) -> Account:
        """The member's account. A bet that would be refused opens no table, and no account."""
        settings, now = self._settings[member.server_id], self._clock.seconds()
        if not settings.allows(*where):
            raise RefusedError("wrong_channel", channels=settings.channels)
        if bet is not None:
            read_bet(bet, STACK, funds.first_options(settings, *where), member.locale)

        async def work(db: Connection) -> Account:
            account = await accounts.ensure(db, member, settings.starting_balance, now, friendly=True)
            check_may_bet(account, settings.conditions(*where)._replace(season_ending=False), now)
            if not solo:
                await funds.check_not_kicked(db, account, where.channel_id, now)
            return account

        return await self._db.write(work)


def _has_room(runner: TableRunner, member: Member, *, invited: bool) -> bool:
    table, friendly = runner.table, runner.conditions.friendly
    if runner.server_id != member.server_id or (friendly and friendly.limited and not invited):
        return False
    return bool(runner.seat_of(member.id) or (table.free_seats and not table.closing))
