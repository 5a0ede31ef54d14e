"""`--auto`: members play round after round with no waiting, and each round is told in plain text."""

import random
import re
from collections.abc import Callable
from datetime import UTC, datetime

from simcord import ResponseMessage

from bot.demo.player import AutoPlayer
from bot.demo.server import DemoServer
from bot.live.runner import TableRunner
from bot.runtime.clock import HOUR
from bot.view.emoji import as_plain_text

_THINKING_SECONDS = 1
_MOST_STEPS_A_ROUND = 100


class StalledError(Exception):
    pass


class ScriptedMembers:
    def __init__(
        self, demo: DemoServer, chance: random.Random, say: Callable[[str], None], count: int = 3
    ) -> None:
        self._demo, self._chance, self._say = demo, chance, say
        self._players = [AutoPlayer(demo, member, chance, self._on_chips) for member in demo.members[:count]]

    async def play_round(self) -> None:
        runner = self._demo.runner
        before = runner and runner.table.round
        for _ in range(_MOST_STEPS_A_ROUND):
            await self.step()
            runner = self._demo.runner
            if runner and runner.table.last and runner.table.round != before:
                break
        else:
            told = self._players[0].told
            raise StalledError(f"The scripted members cannot play here. They were told: {plain(told)}")
        *hands, _prompt = plain(self._demo.table_message(runner)).splitlines()
        moves = [f"{each.member.name}: {', '.join(each.pressed)}" for each in self._players if each.pressed]
        self._say("\n  ".join([f"\nRound {runner.table.round - 1}", " · ".join(moves), *hands]))
        if runner.table.last.shuffled:
            self._say("  The cut card came out, so the shoe is shuffled.")
        for player in self._players:
            player.pressed.clear()
        self._demo.forget_the_past()

    async def step(self) -> None:
        """Make a move that the table is waiting for."""
        runner = self._demo.runner
        if runner is None:
            await self._players[0].slash(self._demo.channel, "blackjack")
        elif runner.table.deal is None:
            await self._take_bets(runner)
        else:
            player = self._chance.choice([each for each in self._players if each.deciding_seat(runner)])
            if self._chance.random() < 0.03:
                await player.press(runner, "hint")
            await player.decide(runner)
        await self._demo.wait(_THINKING_SECONDS)

    async def leaderboard(self) -> str:
        return plain(await self._players[0].slash(self._demo.channel, "leaderboard")).split("\n\n")[0]

    async def _take_bets(self, runner: TableRunner) -> None:
        opened = runner.table.decision_id
        # Newcomers first: the cards come as soon as everybody seated has bet.
        for player in sorted(self._players, key=lambda each: bool(runner.seat_of(each.member.id))):
            seat = runner.seat_of(player.member.id)
            if runner.table.decision_id != opened or (seat and seat.bet):
                continue
            if runner.table.first_round:
                await player.take_daily(self._demo.channel)
            if not await player.bet(runner) and seat:
                await player.press(runner, "leave")
                self._say(f"{player.member.name} is out of chips, and leaves until a top-up is due.")
        if runner.table.decision_id != opened:
            return
        if bettors := runner.table.bettors:
            first = next(each for each in self._players if runner.seat_of(each.member.id) == bettors[0])
            await first.press(runner, "deal")
        else:  # everybody is broke, until the next top-up
            await self._demo.wait(HOUR)

    def _on_chips(self, name: str, answer: ResponseMessage) -> None:
        self._say(f"{name} types /daily. {plain(answer).splitlines()[0]}")


def plain(message: ResponseMessage | None) -> str:
    """A message's words without Discord's markup."""
    if message is None:
        return ""
    parts = [
        message.content,
        *(part for embed in message.embeds for part in (embed.title, embed.description)),
    ]
    words = re.sub(r"\*\*|__|-# |[`\ufe0e]", "", as_plain_text("\n".join(filter(None, parts))))
    return re.sub(r"<t:(\d+):\w>", lambda at: f"{datetime.fromtimestamp(int(at[1]), UTC):%F %R} UTC", words)
