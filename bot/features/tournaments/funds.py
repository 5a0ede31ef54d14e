"""The funds of a tournament's table: each entrant's stack, in place of their wallet."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

from bot.accounts import Account
from bot.casino import accounts
from bot.db.database import Connection
from bot.features.tournaments import entrants, tournaments
from bot.features.tournaments.entrants import Entrant
from bot.features.tournaments.tournaments import MOST_ENTRANTS, Tournament
from bot.live.funds import Funds
from bot.live.tables import StoredTable
from bot.notices import RefusedError
from bot.rules.options import Options
from bot.rules.tournament import MIN_BET, score
from bot.table import commands
from bot.table.change import Change, Conditions, TournamentProgress

_FIRST_BET_SECONDS = 60


@dataclass(frozen=True)
class TournamentFunds(Funds):
    tournament: Tournament
    options: Options
    entrants: Mapping[int, Entrant]
    """This table's entrants, by account."""
    played: int
    """How many rounds the table has finished."""

    @classmethod
    async def read(cls, db: Connection, stored: StoredTable) -> Self | None:
        """None at an ordinary table."""
        if stored.tournament_id is None:
            return None
        tournament = await tournaments.load(db, stored.server_id, stored.tournament_id)
        if stored.owner_id:
            found = await entrants.among(db, tournament.id, [stored.owner_id])
        else:
            found = await entrants.first(db, tournament.id, MOST_ENTRANTS[tournament.format])
        options = Options().changed(json.loads(tournament.rules or "{}"))
        played = max((each.rounds for each in found), default=0)
        return cls(tournament, options, {each.account_id: each for each in found}, played)

    async def open(self, db: Connection, table: StoredTable, now: int) -> tuple[Self, Collection[int]]:
        """An entrant gets their stack when their table first opens."""
        tournament = await tournaments.load(db, table.server_id, self.tournament.id, lock=True)
        tournament.check_running()
        found = await self.read(db, table)  # again, now that the tournament is locked
        if not (found and found.entrants):
            raise RefusedError("not_an_entrant")
        for entrant in found.entrants.values():
            if entrant.stack_id is None:
                await entrants.give_stack(db, table.server_id, entrant, now)
            elif entrant.rounds >= tournament.rounds:
                raise RefusedError("tournament_rounds_played")
            elif (await found.accounts(db, [entrant.account_id]))[entrant.account_id].balance < MIN_BET:
                raise RefusedError("out_of_tournament")
        return await self.read(db, table) or found, found.entrants.keys()

    def ledger_account(self, account_id: int) -> int:
        stack_id = self.entrants[account_id].stack_id
        assert stack_id is not None
        return stack_id

    def conditions(self, usual: Conditions) -> Conditions:
        tournament, timers = self.tournament, usual.timers
        if tournament.live:  # a missed bet costs a round, so a bet gets as long as a move
            bet_seconds = max(timers.bet_seconds, timers.turn_seconds)
            timers = timers._replace(
                bet_seconds=bet_seconds, idle_seconds=max(bet_seconds, _FIRST_BET_SECONDS)
            )
        progress = TournamentProgress(tournament.name, tournament.rounds, self.played)
        return usual._replace(options=self.options, timers=timers, hints=False, tournament=progress)

    async def accounts(self, db: Connection, ids: Collection[int]) -> dict[int, Account]:
        """The entrants' accounts, each with their stack in place of their wallet."""
        stack_ids = {key: self.ledger_account(key) for key in ids if key in self.entrants}
        found = await accounts.by_id(db, [*stack_ids, *stack_ids.values()])
        return {
            key: found[key]._replace(balance=found[stack].balance, staked=found[stack].staked, held=0)
            for key, stack in stack_ids.items()
        }

    async def admit(self, db: Connection, account: Account, click: commands.Click, now: int) -> Account:
        """The clicker's account as this table sees it."""
        if account.id not in self.entrants:
            raise RefusedError("not_an_entrant")
        if isinstance(click, commands.Bet):
            (await tournaments.load(db, self.tournament.server_id, self.tournament.id)).check_running()
        return (await self.accounts(db, [account.id]))[account.id]

    async def record(
        self, db: Connection, change: Change, bettor: int | None, known: Mapping[int, Account]
    ) -> Self:
        """Store who has played. Scores change only as a round ends, so that they reveal no hidden bet."""
        tournament, changed = self.tournament, {}
        # A bet that comes after the deal stakes nothing.
        if bettor and change.movements and not self.entrants[bettor].has_played:
            changed[bettor] = self.entrants[bettor]._replace(has_played=1)
        for key in change.finished.players if change.finished else ():
            entrant = changed.get(key, self.entrants[key])
            rounds = entrant.rounds + 1
            points = score(known[key].wealth, 0 if tournament.live else tournament.rounds - rounds)
            changed[key] = entrant._replace(rounds=rounds, score=points if entrant.has_played else None)
        if not changed:
            return self
        await entrants.save_play(db, list(changed.values()))
        if change.finished:
            await tournaments.queue_edit(db, tournament, change.now)
        played = max(self.played, *(each.rounds for each in changed.values()))
        return replace(self, entrants={**self.entrants, **changed}, played=played)
