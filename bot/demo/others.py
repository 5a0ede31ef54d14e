"""The members whom nobody is viewing as, playing by themselves at a human pace."""

import random
from collections.abc import Collection, Iterator
from functools import partial

from bot.demo.database import SERVER_ID
from bot.demo.entrants import Entrants, Move
from bot.demo.friends import Friends
from bot.demo.guests import Guests
from bot.demo.player import AutoPlayer
from bot.demo.server import DemoServer
from bot.live.runner import TableRunner
from bot.runtime.clock import MINUTE

MODES = ("off", "play", "fill", "crowd")
_THINKING_SECONDS = (3, 8)
_ARRIVING_SECONDS = (0.6, 1.2)
_TOURNAMENT_SECONDS = (1.5, 4)


class Others:
    """They sit down in the first channel, and play at every shared table where they have a seat."""

    def __init__(self, demo: DemoServer, chance: random.Random, mode: str = "off") -> None:
        self.mode = mode
        """`play` leaves a seat for each viewer, and `fill` leaves none. At `off` they finish, and leave.

        `crowd` is `play` at a crowd's table, with a hundred guests.
        """
        self._demo, self._chance = demo, chance
        # From the last, so that the members whom a viewer is likeliest to pick keep their chips.
        self._players = [AutoPlayer(demo, member, chance) for member in reversed(demo.members)]
        self._entrants = Entrants(demo)
        self._guests = Guests(demo, chance)
        self._friends = Friends(demo)
        self._playing: set[AutoPlayer] = set()
        self._due: dict[tuple[AutoPlayer, int | None], float] = {}
        """When a player acts at a table or in a tournament or, under None, sits down."""
        self._resting_until: dict[AutoPlayer, float] = {}

    async def step(self, viewers: Collection[int]) -> None:
        """Make one move, if anybody has thought for long enough. The `viewers` are not moved."""
        await self._guests.step(invited=self.mode == "crowd")
        now, free = self._demo.now, [each for each in self._players if each.member.id not in viewers]
        self._playing = self._playing.intersection(free) if self.mode == "off" else set(free)
        moves = dict(self._moves([each for each in free if each in self._playing], viewers))
        if not moves and not any(map(self._tables_of, self._playing)):
            self._playing.clear()
        pace = {key: _THINKING_SECONDS if key[1] else _ARRIVING_SECONDS for key in moves}
        async for player, tournament_id, move in self._entrants.moves(free, self.mode):
            moves[player, tournament_id], pace[player, tournament_id] = move, _TOURNAMENT_SECONDS
        async for player, table_key, move in self._friends.moves(free, viewers, self.mode):
            moves[player, table_key], pace[player, table_key] = move, _TOURNAMENT_SECONDS
        self._due = {key: self._due.get(key) or now + self._chance.uniform(*pace[key]) for key in moves}
        if key := next((key for key, due in self._due.items() if due <= now), None):
            del self._due[key]
            await moves[key]()
            key[0].pressed.clear()

    def _moves(
        self, players: list[AutoPlayer], viewers: Collection[int]
    ) -> Iterator[tuple[tuple[AutoPlayer, int | None], Move]]:
        home = self._demo.runner
        room = home.table.free_seats if home else 1
        friendly = self._demo.services.tables.friendly_in(self._demo.channel.id)
        if friendly or any(each.channel_id == self._demo.channel.id for each in self._entrants.tournaments):
            room = -len(players)  # they leave the ordinary table, which would crowd the other
            for player in players:
                self._rest(player)
        elif home and self.mode == "play":
            seats = map(home.seat_of, viewers)
            room -= sum(seat is None or seat.away or seat.leaving for seat in seats)
        for player in players:
            for runner in self._tables_of(player):
                seat, key = runner.seat_of(player.member.id), (player, runner.channel_id)
                if player.deciding_seat(runner):
                    yield key, partial(player.decide, runner)
                elif seat is None or runner.table.deal:
                    continue
                elif self.mode == "off" or (runner is home and room < 0):
                    if runner is home:
                        room += 1
                    yield key, partial(player.press, runner, "leave")
                elif not seat.bet:
                    yield key, partial(self._bet, player, runner)
        rested = (each for each in players if self._resting_until.get(each, 0) <= self._demo.now)
        newcomer = next((each for each in rested if not self._tables_of(each)), None)
        if newcomer and room > 0 and self.mode != "off":
            yield (newcomer, None), partial(self._sit_down, newcomer, home)

    def _tables_of(self, player: AutoPlayer) -> list[TableRunner]:
        runners = self._demo.services.tables.in_server(SERVER_ID)
        ordinary = (
            each
            for each in runners
            if not (each.loaded.stored.owner_id or each.tournament_id or each.friendly)
        )
        return [each for each in ordinary if each.seat_of(player.member.id)]

    async def _sit_down(self, player: AutoPlayer, runner: TableRunner | None) -> None:
        if runner is None:
            await player.slash(self._demo.channel, "blackjack")
            if not self._demo.runner:
                self._rest(player)
        elif runner.table.deal is None:
            await self._bet(player, runner)
        elif not await player.press(runner, "join"):
            self._rest(player)

    async def _bet(self, player: AutoPlayer, runner: TableRunner) -> None:
        if not await player.bet(runner):
            self._rest(player)
            if runner.seat_of(player.member.id):
                await player.press(runner, "leave")

    def _rest(self, player: AutoPlayer) -> None:
        """Somebody who is broke or barred does not keep trying."""
        self._resting_until[player] = self._demo.now + MINUTE
