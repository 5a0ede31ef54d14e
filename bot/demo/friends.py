"""The other members at friendly tables: they join one where a viewer sits, and leave when the viewers do."""

from collections.abc import AsyncIterator, Collection, Sequence
from functools import partial

from bot.demo.entrants import Move
from bot.demo.player import AutoPlayer
from bot.demo.server import DemoServer
from bot.features.friendly.friendly import FriendlyTables
from bot.live.runner import TableRunner
from bot.rules.chips import CHIP

_USUAL_PARTY = 3


class Friends:
    def __init__(self, demo: DemoServer) -> None:
        self._demo = demo
        self._refused: set[tuple[AutoPlayer, str]] = set()
        """Who was refused a seat at which table, so that they do not keep trying."""

    async def moves(
        self, players: Sequence[AutoPlayer], viewers: Collection[int], mode: str
    ) -> AsyncIterator[tuple[AutoPlayer, int, Move]]:
        """What each could do next, and at the table with which key."""
        services = self._demo.services
        tables = (each for key in self._demo.channels for each in services.tables.shared_in(key))
        for runner in [each for each in tables if each.friendly]:
            stays = mode != "off" and any(map(runner.seat_of, viewers))
            guests = await services.use(FriendlyTables).guests(runner)
            welcome = [each for each in players if each.member.id in guests] if guests else players
            party = welcome[:_USUAL_PARTY] if mode == "play" and not guests else welcome
            for player in players:
                if move := self._move(player, runner, stays=stays, joins=stays and player in party):
                    yield player, runner.key, move

    def _move(self, player: AutoPlayer, runner: TableRunner, *, stays: bool, joins: bool) -> Move | None:
        table, seat = runner.table, runner.seat_of(player.member.id)
        if player.deciding_seat(runner):
            return partial(player.decide, runner)
        if seat is None:
            may_join = joins and table.free_seats and (player, table.id) not in self._refused
            return partial(self._join, player, runner) if may_join else None
        if table.deal or seat.bet:
            return None
        if not stays:
            return partial(player.press, runner, "leave")
        if runner.loaded.accounts[seat.account].balance < table.options.min_bet * CHIP:
            return partial(player.start_again, runner)
        return partial(player.bet_from_stack, runner)

    async def _join(self, player: AutoPlayer, runner: TableRunner) -> None:
        if not await player.press(runner, "join"):
            self._refused.add((player, runner.table.id))
