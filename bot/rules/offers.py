"""From the deal to the peek: insurance, even money and early surrender."""

from bot.rules import legality, turns
from bot.rules.cards import ACE, VALUE, is_blackjack
from bot.rules.chips import Chips
from bot.rules.commands import Action
from bot.rules.events import Settled, Staked
from bot.rules.felt import Felt
from bot.rules.hand import Insurance, Outcome
from bot.rules.payouts import INSURANCE_PAYS
from bot.rules.state import Phase


def ask(felt: Felt) -> None:
    up_card = felt.dealer[0]
    if felt.options.instant_blackjack and VALUE[up_card] != ACE:
        _pay_blackjacks(felt)
    felt.asked = tuple(hand.seat for hand in felt.hands if legality.offers(felt.options, hand, up_card))
    if not felt.asked:
        peek(felt)


def answer(felt: Felt, seat: int, action: Action, amount: Chips | None = None) -> None:
    place = seat - 1  # nobody has split yet
    if action is Action.INSURE:
        stake = amount or felt.hands[place].bet // 2
        felt.insurance += (Insurance(seat, stake),)
        felt.events.append(Staked(seat, stake, "insurance"))
    elif action is Action.EVEN_MONEY:
        felt.settle(place, Outcome.EVEN_MONEY)
    elif action is Action.SURRENDER:
        felt.settle(place, Outcome.SURRENDER)
    felt.asked = tuple(other for other in felt.asked if other != seat)
    if not felt.asked:
        peek(felt)


def peek(felt: Felt) -> None:
    """Close the offers. Under any other up-card than an ace or a ten there is no blackjack to find."""
    felt.asked = ()
    has_blackjack = is_blackjack(felt.dealer)
    odds = INSURANCE_PAYS if has_blackjack else -1
    felt.insurance = tuple(bet._replace(net=bet.stake * odds) for bet in felt.insurance)
    felt.events.extend(Settled(bet.seat, bet.stake, bet.stake * odds) for bet in felt.insurance)
    if has_blackjack:
        for place in felt.waiting():
            felt.settle(place, Outcome.PUSH if felt.hands[place].is_blackjack else Outcome.LOSE)
    else:
        _pay_blackjacks(felt)
    felt.phase = Phase.TURNS
    turns.advance(felt)


def _pay_blackjacks(felt: Felt) -> None:
    for place in felt.waiting():
        if felt.hands[place].is_blackjack:
            felt.settle(place, Outcome.BLACKJACK)
