"""The value of each thing that a seat may do."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from bot.coach.count import Count, count_of
from bot.coach.draws import CardValues
from bot.coach.reasons import TIE, OfferChances, PlayChances, reason_for
from bot.coach.split import Pair, split_value
from bot.coach.tree import SURRENDER_VALUE, ActionValues, Matchup, Tree
from bot.coach.unseen import Unseen, card_of, fresh_less, ranks_of, unseen
from bot.notices import Notice
from bot.rules.cards import ACE, RANKS, VALUE, Card
from bot.rules.chips import CHIP, Chips
from bot.rules.commands import Action
from bot.rules.hand import Hand, Outcome
from bot.rules.legality import COSTLY, plays
from bot.rules.options import Options
from bot.rules.payouts import INSURANCE_PAYS, winnings
from bot.rules.public import PublicRound
from bot.rules.shoe import Shoe
from bot.rules.state import Phase


class _ForLess(NamedTuple):
    amount: Chips
    value: float


@dataclass(frozen=True, slots=True)
class Advice:
    best: Action
    values: dict[Action, float]
    """The expected net, per unit of the hand's bet. An offer's is the whole hand's, before the peek."""
    chances: PlayChances | OfferChances
    count: Count | None = None
    for_less: dict[Action, _ForLess] = field(default_factory=dict)
    """What the whole wallet pays for only in part. If `best` is here, it is best for that amount."""
    short: bool = False
    """The wallet pays in full for no double, split or insurance."""

    @property
    def bust_chance(self) -> float | None:
        """The chance that one more card busts the hand. None for an offer."""
        return self.chances.bust if isinstance(self.chances, PlayChances) else None

    @property
    def reason(self) -> Notice:
        """Why `best` is best, as a `Reason` and its values."""
        choices = {a: value for a, value in self.values.items() if not (self.short and a in COSTLY)}
        choices |= {action: part.value for action, part in self.for_less.items()}
        return reason_for(self.best, choices, self.chances)

    @property
    def best_for_nothing(self) -> Action:
        """The best action that costs no more chips."""
        return best_of({action: value for action, value in self.values.items() if action not in COSTLY})


def advise(view: PublicRound, seat: int, shoe: Shoe | None = None, wallet: Chips | None = None) -> Advice:
    """Advice on the seat's decision.

    `shoe` is as it stood before the deal. Without it: a fresh shoe, less the hand and the up-card.
    `wallet` is what the player has left to stake. Without it, there is no limit.
    """
    if seat not in view.legal:
        raise ValueError(f"seat {seat} has no decision to make")
    options, hand, up_card = view.options, deciding_hand(view, seat), view.dealer[0]
    if shoe is None:
        cards = fresh_less(options, (*hand.cards, up_card))
    else:
        cards = unseen(ranks_of(shoe), options, view.seen)
    if view.phase is Phase.OFFERS:
        advice = advise_offer(options, hand, up_card, cards, view.legal[seat], wallet)
    else:
        advice = advise_play(options, hand, up_card, cards, [h for h in view.hands if h.seat == seat])
        advice = _plays_within(wallet, options, hand.bet, advice)
    return advice if shoe is None else replace(advice, count=count_of(cards.pool))


def advise_play(options: Options, hand: Hand, up_card: Card, cards: Unseen, hands: Sequence[Hand]) -> Advice:
    """Advice for one of a seat's `hands`, given that any peek found no blackjack."""
    matchup = Matchup.of(options, VALUE[up_card], cards)
    no_blackjack = 1 - matchup.ends_at_peek
    if not no_blackjack:
        raise ValueError("every unseen card gives the dealer a blackjack, so this hand is never played")
    joint, joint_chances = _play_values(options, hand, matchup, cards, hands)
    chances = PlayChances._make(min(max(chance / no_blackjack, 0.0), 1.0) for chance in joint_chances)
    if hand.is_blackjack:
        tie = 0.0 if options.hole_card else matchup.blackjack_chance
        return Advice(Action.STAND, {Action.STAND: blackjack_value(options, VALUE[up_card], tie)}, chances)
    values = {action: value / no_blackjack for action, value in joint.items()}
    if Action.SURRENDER in values:
        values[Action.SURRENDER] = SURRENDER_VALUE  # without the division's rounding
    return Advice(best_of(values), values, chances)


def deciding_hand(view: PublicRound, seat: int) -> Hand:
    return view.hands[view.deciding[seat]]


def best_of(values: ActionValues) -> Action:
    """The action of most value. In a tie, the one that leaves things as they are."""
    passive = {Action.STAND, Action.DECLINE}
    return max(values, key=lambda action: values[action] + TIE * (action in passive))


def blackjack_value(options: Options, up: int, dealer_blackjack: float) -> float:
    """What a blackjack expects, against this up-card and this chance that the dealer has one too."""
    pays = winnings(options, Hand(1, (), CHIP), Outcome.BLACKJACK) / CHIP
    return pays if options.instant_blackjack and up != ACE else pays * (1 - dealer_blackjack)


def advise_offer(
    options: Options, hand: Hand, up_card: Card, cards: Unseen, legal: Sequence[Action], wallet: Chips | None
) -> Advice:
    matchup = Matchup.of(options, VALUE[up_card], cards)
    chance = matchup.blackjack_chance
    chances = OfferChances(chance)
    if hand.is_blackjack:
        values = {Action.EVEN_MONEY: 1.0, Action.DECLINE: blackjack_value(options, ACE, chance)}
        return Advice(best_of(values), values, chances)
    joint = _play_values(options, hand, matchup, cards, [hand])[0]
    insurance = chance * INSURANCE_PAYS - (1 - chance)

    def insured_for(stake: Chips) -> float:
        """The hand's value with this insurance, whose chips are then not there for a double or a split."""
        left = None if wallet is None else max(wallet - stake, 0)
        later = _plays_within(left, options, hand.bet, Advice(best_of(joint), joint, chances))
        play = later.for_less[later.best].value if later.best in later.for_less else joint[later.best]
        return play - matchup.ends_at_peek + insurance * stake / hand.bet

    half = hand.bet // 2
    offers = {
        Action.DECLINE: insured_for(0),
        Action.INSURE: insured_for(half),
        Action.SURRENDER: SURRENDER_VALUE,
    }
    values = {action: offers[action] for action in legal}
    advice = Advice(best_of(values), values, chances)
    if wallet is None or wallet >= half:
        return advice
    return _short(advice, Action.INSURE, _ForLess(wallet, insured_for(wallet)))


def _plays_within(wallet: Chips | None, options: Options, bet: Chips, advice: Advice) -> Advice:
    if wallet is None or wallet >= bet:
        return advice
    amount = wallet if options.double_for_less else 0
    value = advice.values.get(Action.DOUBLE, 0.0) * (bet + amount) / (2 * bet)
    return _short(advice, Action.DOUBLE, _ForLess(amount, value))


def _short(advice: Advice, action: Action, part: _ForLess) -> Advice:
    """The advice for a wallet that pays for nothing in full, and at most for this part of `action`."""
    free = advice.best_for_nothing
    if not part.amount or action not in advice.values:
        return replace(advice, best=free, short=True)
    best = action if part.value > advice.values[free] + TIE else free
    return replace(advice, best=best, for_less={action: part}, short=True)


def _play_values(
    options: Options, hand: Hand, matchup: Matchup, cards: Unseen, hands: Sequence[Hand]
) -> tuple[dict[Action, float], PlayChances]:
    """Each legal play's value and the hand's chances, all joint with the hand passing any peek."""
    values, chances = _unsplit_values(tuple(sorted(VALUE[card] for card in hand.cards)), matchup)
    legal = plays(options, hand, card_of(matchup.dealer[0]), hands) or (Action.STAND,)
    if Action.SPLIT in legal:
        first = hand.cards[0]
        by_rank = options.split_by == "rank"
        matches = cards.ranks[RANKS.index(first[0])] if by_rank else matchup.pool[VALUE[first] - 1]
        pair = Pair(VALUE[first], matches, len(hands), sum(len(other.cards) == 1 for other in hands))
        values = {**values, Action.SPLIT: split_value(options, pair, matchup)}
    return {action: values[action] for action in legal}, chances


@lru_cache(maxsize=4096)
def _unsplit_values(cards: CardValues, matchup: Matchup) -> tuple[ActionValues, PlayChances]:
    tree = Tree(cards, matchup)
    return tree.values(), tree.chances()
