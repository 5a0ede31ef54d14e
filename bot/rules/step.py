"""The two ways in: `deal` starts a round and `step` moves it on."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules import legality, offers, turns
from bot.rules.cards import Draw
from bot.rules.chips import Chips
from bot.rules.commands import Action, Command, Leave, Move
from bot.rules.events import Event
from bot.rules.felt import Felt
from bot.rules.hand import Hand
from bot.rules.legality import Refusal
from bot.rules.options import Options
from bot.rules.state import Phase, Round


class Step(NamedTuple):
    state: Round
    events: tuple[Event, ...]


def deal(options: Options, bets: Sequence[Chips], draw: Draw) -> Step:
    seats = len(bets)
    cards = tuple([draw() for _ in range(2 * seats + 2)])
    first, second = cards[: seats + 1], cards[seats + 1 :]
    hands = tuple([Hand(place + 1, (first[place], second[place]), bet) for place, bet in enumerate(bets)])
    felt = Felt(Round(options, Phase.OFFERS, hands, (first[-1], second[-1]), cards), draw)
    offers.ask(felt)
    return Step(felt.freeze(), tuple(felt.events))


def step(state: Round, command: Command, draw: Draw) -> Step | Refusal:
    if state.phase is Phase.OVER:
        return Refusal.ROUND_OVER
    felt = Felt(state, draw)
    offering = state.phase is Phase.OFFERS
    if isinstance(command, Move):
        if refusal := legality.refusal(state, command):
            return refusal
        if offering:
            offers.answer(felt, command.seat, command.action, command.amount)
        else:
            turns.play(felt, command.action, command.amount)
    elif isinstance(command, Leave):
        if command.seat not in state.seats or command.seat in state.gone:
            return Refusal.NOT_ALLOWED
        _walk_away(felt, command.seat)
    elif offering:
        offers.peek(felt)
    else:
        _walk_away(felt, state.hands[state.turn].seat)
    return Step(felt.freeze(), tuple(felt.events))


def _walk_away(felt: Felt, seat: int) -> None:
    felt.gone += (seat,)
    if felt.phase is Phase.TURNS:
        turns.advance(felt)
    elif seat in felt.asked:
        offers.answer(felt, seat, Action.DECLINE)
