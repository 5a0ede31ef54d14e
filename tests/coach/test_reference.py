"""The coach against figures from elsewhere.

Values, edges and dealer odds were computed with Eric Farmer's analyser 7.6 (possibly-wrong/blackjack).
The chart is the Wizard of Odds' for four to eight decks. Neither allows surrender after a split.
"""

import numpy as np
import pytest

from bot.coach.advice import advise_play
from bot.coach.chart import UP_CARDS, strategy_chart
from bot.coach.dealer import BLACKJACK, dealer_odds
from bot.coach.edge import house_edge_percent
from bot.coach.openings import openings
from bot.coach.unseen import card_of, unseen
from bot.rules.cards import VALUE
from bot.rules.commands import Action
from bot.rules.hand import Hand
from bot.rules.options import Options
from tests.coach.careless import careless_edge_percent
from tests.coach.tables import BET, reference

TABLE = Options(surrender_after_split=False)
SIX_DECKS = [24] * 9 + [96]
ONE_DECK = [4] * 9 + [16]
RICH_IN_TENS = [14, 9, 10, 8, 7, 9, 12, 13, 12, 56]

# Two cards, the up-card, then stand, hit, double, split and split with no resplit.
ROWS = [
    (SIX_DECKS, [1, 1, 1, -0.6664582, -0.0222057, -0.6202385, 0.1271438, 0.1271438]),
    (SIX_DECKS, [1, 7, 2, 0.1240008, 0.0632893, 0.12098, None, None]),
    (SIX_DECKS, [2, 2, 7, -0.4746214, -0.0888281, -0.9492429, 0.0085094, -0.0051873]),
    (SIX_DECKS, [6, 10, 10, -0.5409544, -0.5346756, -1.0693511, None, None]),
    (SIX_DECKS, [8, 8, 10, -0.5368533, -0.535361, -1.0707221, -0.4748938, -0.4831991]),
    (ONE_DECK, [5, 6, 1, -0.6340131, 0.1729464, 0.2402591, None, None]),
    (ONE_DECK, [2, 2, 6, -0.1245016, 0.0320548, -0.2490033, 0.2947218, 0.2724143]),
    (ONE_DECK, [7, 7, 10, -0.5097394, -0.5148182, -1.0347238, -0.6224621, -0.6125575]),
    (RICH_IN_TENS, [9, 9, 1, -0.0913411, -0.6516762, -1.3033525, 0.0059379, -0.0080379]),
    (RICH_IN_TENS, [2, 10, 3, -0.1297647, -0.2353259, -0.4706519, None, None]),
    (RICH_IN_TENS, [10, 10, 6, 0.7648632, -0.8169016, -1.6338032, 1.0625307, 0.9173327]),
]


def check_row(options, shoe, row):
    first, second, up, stand, hit, double, *splits = row[:8]
    hand = Hand(1, (card_of(first), card_of(second)), BET)
    cards = unseen((*shoe, 0, 0, 0), options, (*hand.cards, card_of(up)))
    values = advise_play(options, hand, card_of(up), cards, [hand]).values
    found = [values.get(action) for action in (Action.STAND, Action.HIT, Action.DOUBLE)]
    assert found == pytest.approx([stand, hit, double], abs=1e-6), row
    if first == second:
        tolerance = 0.002 if shoe == SIX_DECKS else 0.015
        assert values[Action.SPLIT] == pytest.approx(max(splits), abs=tolerance), row


def six_deck_dealer_odds(up, hits_soft_17):
    shoe = np.array([SIX_DECKS])
    shoe[0, up - 1] -= 1
    return dealer_odds((up,), shoe, hits_soft_17)[0]


@pytest.mark.parametrize(("shoe", "row"), ROWS)
def test_quoted_action_values(shoe, row):
    check_row(TABLE, shoe, row)


def test_quoted_dealer_odds():
    under_an_ace = [0.130016630797, 0.130821556146, 0.130593949545, 0.130909691306, 0.053503534302]
    expected = [*under_an_ace, 0.308681672026, 0.11547296588]
    assert six_deck_dealer_odds(1, hits_soft_17=False) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("rules", "percent"),
    [
        ({}, 0.330268037),
        ({"blackjack_pays": "6:5"}, 1.689957669),
        ({"surrender": "early"}, -0.224137979),
        ({"decks": 1, "dealer_hits_soft_17": True, "surrender": "none"}, 0.008734733),
    ],
)
def test_quoted_house_edges(rules, percent):
    assert house_edge_percent(TABLE.changed(rules)) == pytest.approx(percent, abs=0.005)


@pytest.mark.parametrize(("strategy", "percent"), [("mimic", 5.675648), ("never-bust", 6.013112)])
def test_quoted_edges_against_careless_play(strategy, percent):
    assert careless_edge_percent(TABLE, strategy) == pytest.approx(percent, abs=1e-5)


def test_quoted_chart_rows():
    chart = strategy_chart(TABLE)
    assert " ".join(chart.hard[11]) == "Dh Dh Dh Dh Dh Dh Dh Dh Dh H"
    assert " ".join(chart.hard[12]) == "H H S S S H H H H H"
    assert " ".join(chart.hard[16]) == "S S S S S H H Rh Rh Rh"
    assert " ".join(chart.soft[18]) == "S Ds Ds Ds Ds S S H H H"
    assert " ".join(chart.pairs[9]) == "P P P P P S P P S S"


@pytest.mark.parametrize("table", range(3))
def test_every_action_value(table):
    table = reference("action_values")["tables"][table]
    for row in table["rows"]:
        check_row(Options(**table["rules"]), table["shoe_before_deal"], row)


def test_every_house_edge():
    cases = reference("house_edge")["rule_sets"]
    # Tables with the same decks and dealer share most of the work.
    for case in sorted(
        cases, key=lambda case: (case["rules"]["decks"], case["rules"]["dealer_hits_soft_17"])
    ):
        found = house_edge_percent(Options(**case["rules"]))
        assert found == pytest.approx(case["optimal_percent"], abs=0.005), case


@pytest.mark.parametrize("dealer", ["S17", "H17"])
def test_all_dealer_odds(dealer):
    expected = reference("dealer_outcomes")[dealer]
    for up in UP_CARDS:
        odds = six_deck_dealer_odds(up, dealer == "H17")
        assert odds == pytest.approx(expected["before_peek"][str(up)], abs=1e-9)
        odds[BLACKJACK] = 0
        assert odds / odds.sum() == pytest.approx(expected["given_no_natural"][str(up)], abs=1e-9)


@pytest.mark.parametrize("decks", [4, 6, 8])
@pytest.mark.parametrize("dealer", ["S17", "H17"])
def test_the_whole_chart_and_its_exceptions(dealer, decks):
    published = reference("basic_strategy")[dealer]
    options = TABLE.changed({"decks": decks, "dealer_hits_soft_17": dealer == "H17"})
    chart = strategy_chart(options)
    for rows, kind in zip(chart, ("hard", "soft", "pair"), strict=True):
        expected = {int(total): " ".join(row).replace("Ph", "P") for total, row in published[kind].items()}
        assert {total: " ".join(row) for total, row in rows.items()} == expected

    letters = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}
    exceptions = set()
    for opening in openings(options):
        if opening.values:
            low, high = (VALUE[card] for card in opening.hand.cards)
            points, soft = opening.hand.total
            row = chart.pairs[low] if low == high else (chart.soft if soft else chart.hard)[points]
            exact = letters[max(opening.values, key=opening.values.get)]
            if exact != row[UP_CARDS.index(opening.up)][0]:
                exceptions.add((low, high, opening.up, exact))
    listed = published["two_card_hands_where_exact_analysis_differs_by_decks"][str(decks)]
    assert exceptions == {(*case["cards"], case["up"], case["exact"]) for case in listed}
