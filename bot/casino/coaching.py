"""The coach at the table: hints, house edges and charts, all worked out away from the loop."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from bot.casino.table import orders
from bot.casino.table.playing import account_of
from bot.casino.workers import Worker
from bot.coach.advice import Advice, advise, deciding_hand
from bot.coach.chart import strategy_chart
from bot.coach.edge import house_edge_percent
from bot.rules.cards import Card
from bot.rules.hand import Hand
from bot.rules.legality import price
from bot.rules.options import Options
from bot.rules.public import public_view
from bot.view.picture.strategy import draw_strategy

if TYPE_CHECKING:
    from bot.casino.casino import Casino
    from bot.casino.floor.loop import TableLoop


class Hint(NamedTuple):
    hand: Hand
    up_card: Card
    advice: Advice
    short: bool
    """They lack the chips to double, split or insure in full."""


class Coach:
    def __init__(self, casino: Casino) -> None:
        self._casino = casino
        self._hints = Worker(process=casino.setup.worker_processes)  # its own, since a turn clock is running

    async def hint(self, loop: TableLoop, order: orders.Hint) -> Hint:
        """The table stores that it was asked for first, so that the move will not count towards skill."""
        change = await loop.submit(order)
        deal = change.table.deal
        assert deal is not None
        account = account_of(change.accounts, order.member.id)
        seat = deal.players.index(account) + 1
        view = public_view(deal.state)
        shoe = change.table.seal.shoe if change.house.coach == "counting" else None
        wallet = change.accounts[account].balance
        advice = await self._hints.run(advise, view, seat, shoe, wallet)
        short = wallet < price(deal.state, seat)
        return Hint(deciding_hand(view, seat), view.dealer[0], advice, short)

    async def house_edge_percent(self, options: Options) -> float:
        return await self._casino.back_office.run(house_edge_percent, options)

    async def chart(self, options: Options, caption: str) -> bytes:
        return await self._casino.back_office.run(_draw_chart, options, caption)

    def close(self) -> None:
        self._hints.close()


def _draw_chart(options: Options, caption: str) -> bytes:
    chart = strategy_chart(options)
    return draw_strategy(chart.hard, chart.soft, chart.pairs, caption)
