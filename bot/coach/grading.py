"""What each decision of a finished round gave up."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from bot.coach.advice import Advice, advise, deciding_hand
from bot.coach.chart import basic_strategy, cell_of
from bot.coach.reasons import TIE
from bot.coach.situation import Situation
from bot.rules.cards import VALUE, Card, Draw
from bot.rules.chips import Chips
from bot.rules.commands import Action, Leave, Move
from bot.rules.hand import Hand
from bot.rules.legality import COSTLY, Refusal
from bot.rules.public import PublicRound, view_for
from bot.rules.script import Script
from bot.rules.shoe import Shoe
from bot.rules.state import Phase, Round
from bot.rules.step import deal, step


class Grade(NamedTuple):
    position: int
    """The place in the script, from 0, of the move, or of the leave or timeout that made it."""
    seat: int
    action: Action
    best: Action
    cost: float
    """The value given up, per unit of `bet`. The best action for less than the full amount has a cost too."""
    bet: Chips
    situation: str
    """The `Situation`, as it is stored."""
    number: int
    """Its place among the round's `decisions`."""
    chosen: bool
    """False for a stand or a decline that leaving or a timeout made."""
    by_chart: bool
    """It is the chart's move, or better."""
    margin: float
    """What the second-best action would have cost."""
    limited: bool
    """The player could not pay for one of the actions."""


def grade(
    script: Script, shoe: Shoe | None, short: Collection[int] = (), excused: Collection[int] = ()
) -> list[Grade]:
    """Grade each decision of a round. `shoe` is as for `advise`.

    `short` has the places of the moves made without the chips to double, split or insure in full. How far
    short is not known, so those are measured against the actions that need no chips.
    Leaving and timing out are graded as stands and declines, except for the `excused` seats.
    """
    known: dict[object, Advice] = {}
    grades = []
    for number, (position, move, state, chosen) in enumerate(decisions(script)):
        if not chosen and move.seat in excused:
            continue
        view, is_short = view_for(state, move.seat), chosen and position in short
        hand, legal = deciding_hand(view, move.seat), view.legal[move.seat]
        wallet = _kindest_wallet(move, hand.bet, legal) if is_short else None
        # Many in a crowd hold the same hands, and values are per unit of the bet.
        hands = tuple((each.cards, each.outcome) for each in view.hands)
        bet = None if wallet is None else hand.bet
        key = view.phase, view.seen, hands, view.deciding[move.seat], wallet, bet
        if key not in known:
            known[key] = advise(view, move.seat, shoe, wallet)
        grades.append(_grade(number, position, move, view, known[key], chosen=chosen, short=is_short))
    return grades


def decisions(script: Script) -> Iterator[tuple[int, Move, Round, bool]]:
    """Replay the round with a move for every decision: its place, the round before it, and `Grade.chosen`."""
    draw = iter(script.cards).__next__
    state = deal(script.options, script.bets, draw, script.side_bets).state
    if script.options.is_crowd:
        yield from _crowd_decisions(script, state, draw)
        return
    gone_at: dict[int, int] = {}
    for position, command in enumerate(script.moves):
        declining = {}
        if isinstance(command, Move):
            if not isinstance(result := step(state, command, draw), Refusal):
                yield position, command, state, True
                state = result.state
        elif isinstance(command, Leave):
            gone_at.setdefault(command.seat, position)
        elif state.phase is Phase.OFFERS:
            declining = dict.fromkeys(state.waiting_for, position)
        elif state.phase is Phase.TURNS:
            gone_at |= dict.fromkeys(state.waiting_for, position)
        while state.phase is not Phase.OVER:
            offering = state.phase is Phase.OFFERS
            absent = gone_at | declining if offering else gone_at
            seat = next((seat for seat in state.waiting_for if seat in absent), None)
            if seat is None:
                break
            move = Move(seat, Action.DECLINE if offering else Action.STAND)
            yield absent[seat], move, state, False
            result = step(state, move, draw)
            assert not isinstance(result, Refusal)
            state = result.state


def _crowd_decisions(script: Script, state: Round, draw: Draw) -> Iterator[tuple[int, Move, Round, bool]]:
    """A player who goes stands all their hands within one step, so only the hand before them is graded."""
    for position, command in enumerate(script.moves):
        if isinstance(result := step(state, command, draw), Refusal):
            continue
        if isinstance(command, Move):
            yield position, command, state, True
        else:
            passive = Action.DECLINE if state.phase is Phase.OFFERS else Action.STAND
            for seat in state.waiting_for:
                if not isinstance(command, Leave) or seat == command.seat:
                    yield position, Move(seat, passive), state, False
        state = result.state


def _grade(
    number: int, position: int, move: Move, view: PublicRound, advice: Advice, *, chosen: bool, short: bool
) -> Grade:
    hand, legal = deciding_hand(view, move.seat), view.legal[move.seat]
    best = advice.best_for_nothing if short else advice.best
    cost = advice.values[best] - _value(move, hand.bet, advice)
    situation = _situation(hand, view.dealer[0], advice.values, move.action, best)
    if view.options.charlie and len(hand.cards) > 2:
        situation = situation._replace(cards=len(hand.cards))
    choices = [action for action in legal if not (short and action in COSTLY)]
    losses = sorted(advice.values[best] - advice.values[action] for action in choices)
    if cost <= TIE:
        best, cost = move.action, 0.0
    in_full = move.amount in {None, hand.bet}
    return Grade(
        position,
        move.seat,
        move.action,
        best,
        cost,
        hand.bet,
        situation.encode(),
        number,
        chosen,
        by_chart=not cost or (in_full and move.action is _chart_move(view, hand, choices)),
        margin=max(losses[1], 0.0) if len(losses) > 1 else 0.0,
        limited=len(choices) < len(legal),
    )


def _chart_move(view: PublicRound, hand: Hand, choices: Collection[Action]) -> Action:
    chart, up = basic_strategy(view.options), VALUE[view.dealer[0]]
    if view.phase is Phase.OFFERS:
        gives_up = Action.SURRENDER in choices and chart.surrenders_early(cell_of(hand, up))
        return Action.SURRENDER if gives_up else Action.DECLINE
    cell = cell_of(hand, up, as_pair=Action.SPLIT in choices)
    return next(action for action in chart.plays(cell, len(hand.cards)) if action in choices)


def _kindest_wallet(move: Move, bet: Chips, legal: Collection[Action]) -> Chips | None:
    """The wallet that favours the move: playing on from an offer is worth more with more chips."""
    if move.action is Action.SURRENDER:
        return 0
    # Where insurance is offered, they may have had enough for a double or a split without it.
    return None if Action.INSURE in legal else bet - 1


def _value(move: Move, bet: Chips, advice: Advice) -> float:
    full = advice.values[move.action]
    if move.amount is None:
        return full
    if move.action is Action.DOUBLE:
        return full * (bet + move.amount) / (2 * bet)
    declined = advice.values[Action.DECLINE]
    return declined + (full - declined) * move.amount / (bet // 2)


def _situation(
    hand: Hand, up_card: Card, legal: Collection[Action], action: Action, best: Action
) -> Situation:
    if Action.EVEN_MONEY in legal:
        return Situation("even_money")
    if Action.INSURE in legal and Action.SURRENDER not in {action, best}:
        return Situation("insurance")
    cell = cell_of(hand, VALUE[up_card], as_pair=Action.SPLIT in legal)
    return Situation(*cell, early_surrender=Action.DECLINE in legal)
