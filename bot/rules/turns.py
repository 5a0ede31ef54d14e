"""The players' turns."""

from bot.rules import dealer, legality
from bot.rules.chips import Chips
from bot.rules.commands import Action
from bot.rules.events import Staked
from bot.rules.felt import Felt
from bot.rules.hand import Hand, Outcome


def play(felt: Felt, action: Action, amount: Chips | None) -> None:
    hand = felt.hands[felt.turn]
    match action:
        case Action.HIT:
            felt.deal_to(felt.turn)
        case Action.STAND:
            felt.turn += 1
        case Action.DOUBLE:
            extra = amount or hand.bet
            felt.events.append(Staked(hand.seat, extra, "double"))
            felt.hands[felt.turn] = hand._replace(doubled=extra)
            felt.deal_to(felt.turn)
        case Action.SPLIT:
            felt.events.append(Staked(hand.seat, hand.bet, "split"))
            halves = [Hand(hand.seat, (card,), hand.bet, from_split=True) for card in hand.cards]
            felt.hands[felt.turn : felt.turn + 1] = halves
        case Action.SURRENDER:
            felt.settle(felt.turn, Outcome.SURRENDER)
    advance(felt)


def advance(felt: Felt) -> None:
    """Pass the turn along until a hand has a decision to make, or it is the dealer's."""
    while felt.turn < len(felt.hands):
        if len(felt.hands[felt.turn].cards) == 1:
            felt.deal_to(felt.turn)
        hand = felt.hands[felt.turn]
        if hand.outcome is None:
            if hand.seat not in felt.gone and legality.plays(felt.options, hand, felt.hands):
                return
            if hand.total.points > 21:
                felt.settle(felt.turn, Outcome.BUST)
        felt.turn += 1
    dealer.finish(felt)
