"""The hundred guests who fill a crowd's table, and enter a crowd's tournament."""

import random

from bot.coach.strategies import Name
from bot.demo.entrants import Entrants
from bot.demo.player import AutoPlayer
from bot.demo.server import DemoServer
from cogs.tables.buttons import quick_bets

GUESTS = 100
_STRATEGIES: tuple[Name, ...] = ("basic", "basic", "basic", "mimic", "never-bust")
_SECONDS_BETWEEN_LOOKS = (1.1, 5)
_MOST_AT_ONCE = 10  # a viewer's click waits for them


class Guests:
    def __init__(self, demo: DemoServer, chance: random.Random) -> None:
        self._demo, self._chance = demo, chance
        self._entrants = Entrants(demo, formats={"crowd"})
        self._looks_at: dict[AutoPlayer, float] = {}
        self._invited = False

    async def step(self, *, invited: bool) -> None:
        """Those whose time has come look at the table, and act. Uninvited, they only finish their hands."""
        demo = self._demo
        if invited and not self._invited:
            await self._invite()
        self._invited = invited
        for guest in sorted(self._looks_at, key=self._looks_at.__getitem__)[:_MOST_AT_ONCE]:
            if self._looks_at[guest] <= demo.now:
                await self._act(guest)
                guest.pressed.clear()
                self._looks_at[guest] = demo.now + self._chance.uniform(*_SECONDS_BETWEEN_LOOKS)

    async def _invite(self) -> None:
        """The admin gives the first channel a crowd's rules."""
        demo, chance = self._demo, self._chance
        await demo.members[0].slash(demo.channel, "casino rules", channel=demo.channel, turns="crowd")
        for number in range(len(self._looks_at), GUESTS):
            strategy = _STRATEGIES[number % len(_STRATEGIES)]
            guest = AutoPlayer(demo, demo.add_guest(number + 1), chance, strategy=strategy, types=False)
            self._looks_at[guest] = demo.now + chance.uniform(*_SECONDS_BETWEEN_LOOKS)

    async def _act(self, guest: AutoPlayer) -> None:
        demo = self._demo
        moves = [move async for *_, move in self._entrants.moves([guest], "fill" if self._invited else "off")]
        runner = demo.runner
        if runner and guest.deciding_seat(runner):
            await guest.decide(runner)
        elif moves:
            await moves[0]()
        elif not self._invited or any(
            each.channel_id == demo.channel.id for each in self._entrants.tournaments
        ):
            return
        elif runner is None:
            await guest.slash(demo.channel, "blackjack")
        elif runner.table.is_crowd and not runner.table.deal:
            seat = runner.seat_of(guest.member.id)
            bet = f"bet:{self._chance.choice(quick_bets(runner.table.options))}"
            if not ((seat and seat.bet) or await guest.press(runner, bet)):
                await guest.take_daily(demo.channel)
