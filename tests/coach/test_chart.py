import pytest

from bot.coach.chart import strategy_chart
from bot.rules.options import Options


def codes(**rules):
    return {code for rows in strategy_chart(Options(**rules)) for row in rows.values() for code in row}


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, "H S Dh Ds P Rh"),
        ({"surrender": "none", "max_hands": 1, "double_on": "9-11"}, "H S Dh"),
        ({"surrender": "early"}, "H S Dh Ds P Rh Rs Rp"),
    ],
)
def test_a_chart_names_only_what_the_table_allows(rules, expected):
    assert codes(**rules) == set(expected.split())


def test_small_pairs_are_split_less_often_with_no_double_after():
    chart = strategy_chart(Options(double_after_split=False))
    assert " ".join(chart.pairs[2]) == "H H P P P P H H H H"
    assert set(chart.pairs[4]) == {"H"}


def test_early_surrender_gives_up_small_totals_against_an_ace():
    chart = strategy_chart(Options(surrender="early"))
    assert [total for total, row in chart.hard.items() if row[-1][0] == "R"] == [5, 6, 7, *range(12, 18)]
