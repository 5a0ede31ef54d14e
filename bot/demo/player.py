"""A member who plays by slash commands and buttons, as anybody would. Buttons are known by their ids."""

import random
from collections.abc import Callable
from typing import Any

from simcord import ChannelHandle, InteractionResult, MemberActor, ResponseMessage

from bot.casino import accounts
from bot.coach.strategies import Name, Strategy
from bot.demo.database import SERVER_ID
from bot.demo.server import DemoServer
from bot.live.runner import TableRunner
from bot.rules.chips import CHIP, Chips
from bot.rules.commands import Action
from bot.rules.legality import legal_actions, legal_amounts
from bot.rules.side_bets import offered
from bot.rules.state import Phase
from cogs.tables.buttons import quick_bets, read_table_id
from cogs.tables.more import start_again_id

_MOMENT_SECONDS = 0.01
"""Gives a click a millisecond of its own, so that its id and the deal do not depend on the bot's speed."""
_BEHIND_MORE = {"join", "leave", "side_box", "double_box", "insure_box"}


class AutoPlayer:
    def __init__(
        self,
        demo: DemoServer,
        member: MemberActor,
        chance: random.Random,
        on_chips: Callable[[str, ResponseMessage], None] = lambda *_: None,
        *,
        strategy: Name = "basic",
        types: bool = True,
    ) -> None:
        """Without `types`, they double and insure only in full, since a modal takes the demo's time."""
        self.member = member
        self.pressed: list[str] = []
        """The labels of the buttons that took effect, until the caller clears them."""
        self.told: ResponseMessage | None = None
        """The last private answer."""
        self._demo, self._chance, self._on_chips = demo, chance, on_chips
        self._wants_side_bet = chance.random() < 0.3
        self._strategy, self._types = strategy, types

    def deciding_seat(self, runner: TableRunner) -> int | None:
        """Their place in the round, if the table is waiting for their move."""
        deal, seat = runner.table.deal, runner.seat_of(self.member.id)
        number = deal.seat_of(seat.account) if deal and seat else None
        return number if deal and number and legal_actions(deal.state, number) else None

    async def take_daily(self, channel: ChannelHandle) -> bool:
        """Whether `/daily` gave them anything."""
        before = await self._wallet()
        answer = await self.slash(channel, "daily")
        if answer is None or await self._wallet() == before:
            return False
        self._on_chips(self.member.name, answer)
        return True

    async def bet(self, runner: TableRunner) -> bool:
        """Whether a bet was taken, with `/daily` if need be."""
        if self._wants_side_bet and offered(runner.table.options):
            self._wants_side_bet = False  # it stays until it is changed
            stakes = {self._chance.choice(offered(runner.table.options)): runner.table.options.min_bet}
            await self.press(runner, "side_box", **stakes)
        if await self._try_bet(runner):
            return True
        return await self.take_daily(self._demo.channels[runner.channel_id]) and await self._try_bet(runner)

    async def bet_from_stack(self, runner: TableRunner) -> None:
        """At a tournament's table, or a friendly one."""
        seat = runner.seat_of(self.member.id)
        assert seat is not None
        stack = runner.loaded.accounts[seat.account].balance
        bets = quick_bets(runner.table.options)
        modest = [bet for bet in bets if bet * CHIP <= stack // 3] or bets[:1]
        await self.press(runner, f"bet:{self._chance.choice(modest)}")

    async def decide(self, runner: TableRunner) -> None:
        """One move, by their strategy. Insurance and a bet for less are now and then taken for show."""
        deal, seat = runner.table.deal, self.deciding_seat(runner)
        assert deal is not None
        assert seat is not None
        state = deal.state
        if state.phase is Phase.OFFERS:
            nervous = self._chance.random() < 0.3
            wishes = [Action.EVEN_MONEY, Action.INSURE, Action.DECLINE] if nervous else [Action.DECLINE]
        else:
            wishes = [*Strategy.named(self._strategy, state.options).preferences(state, seat), Action.STAND]
        for action in (wish for wish in wishes if wish in legal_actions(state, seat)):
            amounts = legal_amounts(state, seat, action)
            half = amounts[-1] // (2 * CHIP) if amounts else 0
            for_less = self._types and half * CHIP in amounts and self._chance.random() < 0.25
            if for_less and await self.press(runner, f"{action}_box", amount=half):
                return
            if await self.press(runner, action):  # it is refused if they are short of chips
                return

    async def press(self, runner: TableRunner, verb: str, **typed: int) -> bool:
        """Whether the table has that button, and took the click. `typed` fills in its modal."""
        await self._demo.wait(_MOMENT_SECONDS)
        message = self._demo.table_message(runner)
        if message and verb in _BEHIND_MORE and (more := _buttons(message).get("more")):
            message = self._answer(await self.member.click(message, custom_id=more["custom_id"]))
            await self._demo.wait(runner.double_tap_ms / 1000)
        button, before = _buttons(message).get(verb), runner.table
        if message is None or button is None:
            return False
        result = await self.member.click(message, custom_id=button["custom_id"])
        if result.modal:
            result = await self.member.submit_modal(result, {name: str(each) for name, each in typed.items()})
            await self._demo.wait(runner.double_tap_ms / 2000)  # a tap any sooner would be ignored
        self._answer(result)
        if taken := runner.table != before:
            label = f"Bet {button['label']}" if verb.startswith("bet:") else button["label"]
            self.pressed.append(" ".join([label, *map(str, typed.values())]))
        return taken

    async def start_again(self, runner: TableRunner) -> None:
        await self.press(runner, "more")
        await self._demo.wait(runner.double_tap_ms / 1000)
        if self.told:
            await self.member.click(self.told, custom_id=start_again_id(runner))

    async def slash(self, channel: ChannelHandle, command: str) -> ResponseMessage | None:
        await self._demo.wait(_MOMENT_SECONDS)
        return self._answer(await self.member.slash(channel, command))

    async def _try_bet(self, runner: TableRunner) -> bool:
        table, seat = runner.table, runner.seat_of(self.member.id)
        least = table.options.min_bet
        most = min(max(await self._wallet() // CHIP // 10, least), table.options.max_bet)
        last_bet = dict(table.last_bets).get(seat.account, 0) // CHIP if seat else 0
        verbs = _buttons(self._demo.table_message(runner))
        buttons = [verb for verb in verbs if verb.startswith("bet:") and int(verb[4:]) <= most]
        if "rebet" in verbs and least <= last_bet <= most:
            buttons += ["rebet", "rebet"]  # twice as likely as any other
        if buttons and self._chance.random() < 0.5:
            return await self.press(runner, self._chance.choice(buttons))
        return await self.press(runner, "bet_box", amount=self._chance.randrange(least, most + 1, 5))

    async def _wallet(self) -> Chips:
        account = await self._demo.db.read(accounts.find, SERVER_ID, self.member.id)
        return account.balance if account else self._demo.services.settings[SERVER_ID].starting_chips * CHIP

    def _answer(self, result: InteractionResult) -> ResponseMessage | None:
        answer = result.followups[-1] if result.followups else result.response
        if answer and answer.ephemeral:
            self.told = answer
        return answer


def _buttons(message: ResponseMessage | None) -> dict[str, dict[str, Any]]:
    """A table's live buttons, by the end of their ids: `hit`, `bet:50`."""
    found = {}
    for row in message.components if message else ():
        for button in row["components"]:
            parsed = read_table_id(button.get("custom_id", "").split(":", 2)[-1])
            if parsed and not button.get("disabled"):
                found[":".join(filter(None, parsed[1:]))] = button
    return found
