"""Every achievement: its code, its words, its goal and what counts towards it.

To add one, add it here. A code is stored, so a released one never changes. None may depend on a bet's size.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from bot.features.records.grades import Decision
from bot.rules.cards import is_blackjack
from bot.rules.commands import Action
from bot.rules.hand import Hand, Outcome
from bot.rules.state import Round
from bot.view.notices.wording import Wording, sentence

T = TypeVar("T")
_WINS = {Outcome.WIN, Outcome.BLACKJACK, Outcome.EVEN_MONEY, Outcome.CHARLIE}


class SeatResult(NamedTuple):
    """A finished round, as one seat had it."""

    hands: Sequence[Hand]
    round: Round
    players: int

    @property
    def hands_dealt(self) -> int:
        """A crowd shares one, so what needs several players' luck does not count there."""
        return 1 if self.round.options.is_crowd else self.players


@dataclass(frozen=True, eq=False)
class Achievement(Generic[T]):
    code: str
    name: Wording
    task: Wording
    counts: Callable[[T], bool]
    goal: int = 1
    in_a_row: bool = False
    """For decisions only: one that does not count resets the progress."""


SKILL: tuple[Achievement[Decision], ...] = (
    Achievement(
        "right_10",
        sentence("Warming Up"),
        sentence("Make 10 right moves in a row."),
        lambda move: move.right,
        goal=10,
        in_a_row=True,
    ),
    Achievement(
        "right_50",
        sentence("By the Book"),
        sentence("Make 50 right moves in a row."),
        lambda move: move.right,
        goal=50,
        in_a_row=True,
    ),
    Achievement(
        "right_200",
        sentence("Flawless"),
        sentence("Make 200 right moves in a row."),
        lambda move: move.right,
        goal=200,
        in_a_row=True,
    ),
    Achievement(
        "soft_hands",
        sentence("Soft Touch"),
        sentence("Make 25 right moves with an ace that counts 11."),
        lambda move: move.right and move.kind == "soft",
        goal=25,
    ),
    Achievement(
        "splits",
        sentence("Clean Break"),
        sentence("Split 10 times when it is the best move."),
        lambda move: move.right and move.action is Action.SPLIT,
        goal=10,
    ),
    Achievement(
        "doubles",
        sentence("Good Timing"),
        sentence("Double 10 times when it is the best move."),
        lambda move: move.right and move.action is Action.DOUBLE,
        goal=10,
    ),
    Achievement(
        "insurance",
        sentence("No, Thank You"),
        sentence("Decline insurance 5 times when it is the best move."),
        lambda move: move.right and move.kind == "insurance" and move.action is Action.DECLINE,
        goal=5,
    ),
)

RARE_HANDS: tuple[Achievement[SeatResult], ...] = (
    Achievement(
        "blackjacks",
        sentence("A Natural"),
        sentence("Get 3 blackjacks."),
        lambda seat: seat.hands[0].is_blackjack,
        goal=3,
    ),
    Achievement(
        "ace_and_jack",
        sentence("The Original"),
        sentence("Get a blackjack with the ace of spades and a black jack."),
        lambda seat: sorted(seat.hands[0].cards) in (["AS", "JC"], ["AS", "JS"]) and len(seat.hands) == 1,
    ),
    Achievement(
        "blackjack_tie",
        sentence("Great Minds"),
        sentence("Get a blackjack when the dealer has one too."),
        lambda seat: seat.hands[0].is_blackjack and is_blackjack(seat.round.dealer),
    ),
    Achievement(
        "three_sevens",
        sentence("Lucky Sevens"),
        sentence("Make 21 with three sevens."),
        lambda seat: any([card[0] for card in hand.cards] == ["7"] * 3 for hand in seat.hands),
    ),
    Achievement(
        "six_card_21",
        sentence("The Long Way"),
        sentence("Make 21 with six cards or more."),
        lambda seat: any(len(hand.cards) >= 6 and hand.total.points == 21 for hand in seat.hands),
    ),
    Achievement(
        "split_21s",
        sentence("Twins"),
        sentence("Split, and make 21 with two hands."),
        lambda seat: len(seat.hands) > 1 and sum(hand.total.points == 21 for hand in seat.hands) > 1,
    ),
    Achievement(
        "four_way_split",
        sentence("Four Ways"),
        sentence("Split until you have four hands."),
        lambda seat: len(seat.hands) >= 4,
    ),
)

COMPANY: tuple[Achievement[SeatResult], ...] = (
    Achievement(
        "company",
        sentence("Good Company"),
        sentence("Play 10 rounds with somebody else."),
        lambda seat: seat.players > 1,
        goal=10,
    ),
    Achievement(
        "full_table",
        sentence("Full Table"),
        sentence("Play a round with every seat taken, at a table for 3 or more."),
        lambda seat: seat.players >= max(seat.round.options.most_players, 3),
    ),
    Achievement(
        "all_win",
        sentence("Clean Sweep"),
        sentence("Play a round of 3 or more players in which every hand wins."),
        lambda seat: seat.hands_dealt >= 3 and all(hand.outcome in _WINS for hand in seat.round.hands),
    ),
    Achievement(
        "two_blackjacks",
        sentence("High Five"),
        sentence("Get a blackjack in the same round as another player."),
        lambda seat: (
            seat.hands_dealt > 1
            and seat.hands[0].is_blackjack
            and sum(hand.is_blackjack for hand in seat.round.hands) > 1
        ),
    ),
)

TOURNAMENT_WON: Achievement[int] = Achievement(
    "tournament_won",
    sentence("Top of the Table"),
    sentence("Win a tournament in which somebody else played."),
    lambda players: players > 1,
)
PERFECT_CHALLENGE: Achievement[int] = Achievement(
    "perfect_challenge",
    sentence("Top Marks"),
    sentence("Get every answer of a daily `/challenge` right."),
    lambda mistakes: mistakes == 0,
)

_ALL: tuple[Achievement[Any], ...] = (*SKILL, PERFECT_CHALLENGE, *RARE_HANDS, *COMPANY, TOURNAMENT_WON)
BY_CODE = {each.code: each for each in _ALL}


def advanced_by(seat: SeatResult) -> list[Achievement[SeatResult]]:
    """Every rare hand has a 21 or a split, so the usual round needs few of the checks."""
    may_be_rare = len(seat.hands) > 1 or seat.hands[0].total.points == 21
    possible = RARE_HANDS if may_be_rare else ()
    if seat.players > 1:
        possible += COMPANY
    return [each for each in possible if each.counts(seat)]
