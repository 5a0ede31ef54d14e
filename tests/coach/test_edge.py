import pytest

from bot.coach.chart import basic_strategy
from bot.coach.edge import house_edge_percent
from bot.coach.openings import openings
from bot.rules.options import Options


def gain(**rules):
    return house_edge_percent(Options()) - house_edge_percent(Options(**rules))


def test_the_chances_of_all_deals_add_up_to_one():
    assert sum(opening.chance for opening in openings(Options())) == pytest.approx(1)


def test_options_that_do_not_change_the_play_share_one_analysis():
    other = Options(seats=1, penetration=0.5, min_bet=1, max_bet=5, insurance=False, blackjack_pays="6:5")
    assert openings(other.changed({"turns": "together"})) is openings(Options())


def test_options_that_cannot_change_the_edge_or_the_chart_are_answered_from_the_same_cache():
    other = Options(seats=1, min_bet=1, max_bet=5, turns="together", side_bets=True)
    assert house_edge_percent(other) is house_edge_percent(Options())
    cell = "hard", 16, 10
    assert basic_strategy(other).with_offers[cell] is basic_strategy(Options()).with_offers[cell]


def test_an_instant_blackjack_gains_the_pushes_under_a_ten():
    both_blackjacks_ten_up = (96 / 312) * (24 / 311) * 2 * (95 / 310) * (23 / 309)
    assert gain(instant_blackjack=True) == pytest.approx(100 * 1.5 * both_blackjacks_ten_up)


def test_taking_an_option_away_costs_the_player():
    assert gain(max_hands=1) < gain(max_hands=2) < gain(max_hands=3) < 0
    assert gain(surrender="none") < gain(surrender_after_split=False) < 0
