"""The dealer's hand, and the settlement."""

from bot.rules.cards import Total, total
from bot.rules.felt import Felt
from bot.rules.hand import Outcome
from bot.rules.options import Options
from bot.rules.state import Phase


def finish(felt: Felt) -> None:
    waiting = felt.waiting()
    dealer = total(felt.dealer)
    while waiting and _must_draw(felt.options, dealer):
        felt.dealer += (felt.draw(),)
        dealer = total(felt.dealer)
    for place in waiting:
        felt.settle(place, _compare(felt.hands[place].total.points, dealer.points))
    felt.phase = Phase.OVER


def _must_draw(options: Options, hand: Total) -> bool:
    return hand.points < 17 or (hand.points == 17 and hand.soft and options.dealer_hits_soft_17)


def _compare(player: int, dealer: int) -> Outcome:
    if dealer > 21 or player > dealer:
        return Outcome.WIN
    return Outcome.PUSH if player == dealer else Outcome.LOSE
