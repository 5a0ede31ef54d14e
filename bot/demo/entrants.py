"""The other members in tournaments: they enter each one, and play it to the end."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from functools import partial
from typing import TypeAlias, get_args

from bot.demo.database import SERVER_ID
from bot.demo.player import AutoPlayer
from bot.demo.server import DemoServer
from bot.features.tournaments import tournaments
from bot.features.tournaments.tournaments import Format, State, Tournament

Move: TypeAlias = Callable[[], Awaitable[object]]

_USUAL_FIELD = 4


class Entrants:
    def __init__(self, demo: DemoServer, formats: Collection[Format] = get_args(Format)) -> None:
        self.tournaments: list[Tournament] = []
        """The unfinished ones, at the last look."""
        self._demo, self._formats = demo, formats
        self._pressed: set[tuple[AutoPlayer, int, str]] = set()

    async def moves(
        self, players: Sequence[AutoPlayer], mode: str
    ) -> AsyncIterator[tuple[AutoPlayer, int, Move]]:
        """What each could do next, and at which tournament. At `off` they only play on at open tables."""
        self.tournaments = await self._demo.db.read(tournaments.unfinished, SERVER_ID)
        tables = self._demo.services.tables
        for tournament in (each for each in self.tournaments if each.format in self._formats):
            field = {"off": 0, "play": _USUAL_FIELD, "crowd": _USUAL_FIELD}.get(mode, len(players))
            for place, player in enumerate(players):
                owner = None if tournament.live else player.member.id
                runner = tables.at(tournament.channel_id, owner, tournament=True)
                seat = runner.seat_of(player.member.id) if runner else None
                if runner and player.deciding_seat(runner):
                    yield player, tournament.id, partial(player.decide, runner)
                elif runner and seat and not (seat.bet or runner.table.deal):
                    yield player, tournament.id, partial(player.bet_from_stack, runner)
                elif place < field and (verb := self._next_button(player, tournament)):
                    yield player, tournament.id, partial(self._press, player, tournament, verb)

    def _next_button(self, player: AutoPlayer, tournament: Tournament) -> str | None:
        """Each is pressed once, so somebody who is refused does not keep trying."""
        if not (tournament.takes_entries and tournament.message_id):
            return None
        verbs = ("enter", "play") if tournament.state is State.RUNNING else ("enter",)
        if tournament.live and tournament.announced:
            verbs = ("enter", "ready")
        return next((verb for verb in verbs if (player, tournament.id, verb) not in self._pressed), None)

    async def _press(self, player: AutoPlayer, tournament: Tournament, verb: str) -> None:
        self._pressed.add((player, tournament.id, verb))
        if message := self._demo.message(tournament.channel_id, tournament.message_id):
            await player.member.click(message, custom_id=f"cc:tournament:{tournament.id}:{verb}")
