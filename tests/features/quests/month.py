"""A simulated month of a member who plays by the chart, with the real dailies, quests and ledger."""

from typing import NamedTuple

import numpy as np

from bot.accounts import Member
from bot.casino import accounts, ledger, servers
from bot.coach.simulation import ShuffledShoe
from bot.coach.strategies import Strategy
from bot.features.bank.daily import take_daily
from bot.features.quests import progress
from bot.features.quests.rewards import count_decisions, count_round
from bot.features.records.grader import report_round
from bot.rules.chips import CHIP
from bot.rules.commands import Move
from bot.rules.legality import COSTLY, legal_actions
from bot.rules.options import Options
from bot.rules.script import Script
from bot.rules.state import Phase
from bot.rules.step import deal, step
from bot.runtime.clock import DAY, HOUR
from bot.table.state import Deal

SERVER, OPTIONS, ROUNDS, BET = 1, Options(), 30, 100 * CHIP


class Month(NamedTuple):
    player: int
    collector: int
    """The wallet of a member who only took each daily."""
    quests: int


def play_round(random, bet, wallet):
    """The finished round, and its decisions as the coach grades them."""
    strategy, shoe = Strategy.named("basic", OPTIONS), ShuffledShoe(OPTIONS, random)
    state, moves, short = deal(OPTIONS, (bet,), shoe.draw).state, [], []
    while state.phase is not Phase.OVER:
        choices = set(legal_actions(state, 1))
        if wallet < state.staked(1) + bet:
            choices.difference_update(COSTLY)
            short.append(len(moves))
        ranked = strategy.preferences(state) if state.phase is Phase.TURNS else strategy.answers(state, 0)
        moves.append(Move(1, next(each for each in ranked if each in choices)))
        state = step(state, moves[-1], shoe.draw).state
    script = Script(OPTIONS, (bet,), state.drawn, tuple(moves))
    return state, report_round(script, None, {"hinted": [], "short": short}, 0)[1].decisions


async def _play_day(db, members, seed, day):
    """The player never opens the trainer, and stops when they cannot pay for a bet. Returns quests done."""
    now, settings = day * DAY + HOUR, await servers.settings_of(db, SERVER)
    random = np.random.default_rng([seed, day])
    for member in members:
        await take_daily(db, member, settings, OPTIONS.min_bet * CHIP, 0, now)
    for number in range(ROUNDS):
        account = await accounts.find(db, SERVER, members[0].id)
        if account.balance < BET:
            break
        state, decisions = play_round(random, BET, account.balance)
        result = ledger.minting(f"simulated:{day}:{number}", account.id, state.net(1), "simulated")
        await ledger.post(db, result, now)
        await count_round(db, Deal(state, (account.id,), (), announced=True), now)
        await count_decisions(db, {account.id: decisions}, now)
    return sum(each.paid > 0 for each in await progress.of(db, account.id))


async def play_month(db, seed, days=30):
    members = [Member(SERVER, 2 * seed + each, "", "") for each in (1, 2)]
    quests = sum([await db.write(_play_day, members, seed, seed * days + day + 1) for day in range(days)])
    wallets = [(await db.read(accounts.find, SERVER, member.id)).balance for member in members]
    return Month(*wallets, quests)
