"""What counts towards each achievement, and what only nearly does."""

from pathlib import Path

import pytest

from bot.features.achievements.goals import BY_CODE, SKILL, SeatResult, advanced_by
from bot.features.records.grades import Decision
from bot.rules.cards import parse_cards
from bot.rules.commands import Action
from bot.rules.hand import Hand, Outcome
from bot.rules.options import Options
from bot.rules.state import Phase, Round


@pytest.mark.parametrize(
    ("seats", "dealer", "codes"),
    [
        (["TS TD"], "AH KH", ""),
        (["AS JH"], "TH 9H", "blackjacks"),
        (["JC AS"], "AH KH", "blackjacks ace_and_jack blackjack_tie"),
        (["AS JC"], "7H 4H TH", "blackjacks ace_and_jack"),
        (["AS JS, AD KD"], "TH 9H", "split_21s"),
        (["AS JS, AD 9D"], "TH 9H", ""),
        (["7S 7D 7H"], "TH 9H", "three_sevens"),
        (["7S 7D 7H 7C"], "TH 9H", ""),
        (["2S 2D 3H 4C 5S 5D"], "TH 9H", "six_card_21"),
        (["2S 2D 3H 4C TS"], "TH 9H", ""),
        (["2S 2D 3H 4C 5S 4D"], "TH 9H", ""),
        (["8S TS, 8D TD, 8H TH"], "TH 9H", ""),
        (["8S TS, 8D TD, 8H TH, 8C TC"], "TH 9H", "four_way_split"),
        (["AD KS", "AH QS"], "TH 9H", "blackjacks company two_blackjacks"),
        (["TD KS", "AH QS", "AC QD"], "TH 9H", "company all_win"),
        (["TD KS", "TH QS", "TC QD", "TS 8D"], "TH 9H", "company full_table"),
    ],
)
def test_the_first_seats_round(seats, dealer, codes):
    dealt = [
        Hand(seat, parse_cards(cards), 1000, from_split="," in held)
        for seat, held in enumerate(seats, 1)
        for cards in held.split(",")
    ]
    hands = tuple(h._replace(outcome=Outcome.WIN if h.total.points > 19 else Outcome.LOSE) for h in dealt)
    state = Round(Options(seats=4), Phase.OVER, hands, parse_cards(dealer), ())
    played = SeatResult(state.hands_of(1), state, len(seats))
    assert [each.code for each in advanced_by(played)] == codes.split()


@pytest.mark.parametrize(
    ("kind", "action", "codes"),
    [
        ("hard", Action.HIT, ""),
        ("soft", Action.DOUBLE, "soft_hands doubles"),
        ("pair", Action.SPLIT, "splits"),
        ("insurance", Action.DECLINE, "insurance"),
        ("hard", Action.DECLINE, ""),
    ],
)
def test_only_a_right_decision_counts(kind, action, codes):
    counted = [each.code for each in SKILL if each.counts(Decision(kind, action, True))]
    assert counted == ["right_10", "right_50", "right_200", *codes.split()]
    assert not any(each.counts(Decision(kind, action, False)) for each in SKILL)


def test_the_manual_lists_each_in_its_own_words():
    manual = (Path(__file__).parents[3] / "docs" / "achievements.md").read_text("utf-8")
    rows = [f"| {each.name[0]} | {each.task[0]} | `{code}` |" for code, each in BY_CODE.items()]
    assert [row for row in rows if row not in manual] == []
