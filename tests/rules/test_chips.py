import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.rules.chips import MAX_CHIPS, as_number, colour_up, format_chips, parse_plain


@pytest.mark.parametrize(
    ("amount", "plain", "signed"),
    [
        (0, "0", "0"),
        (1, "0.01", "+0.01"),
        (750, "7.5", "+7.5"),
        (100_000, "1,000", "+1,000"),
        (-50, "−0.5", "−0.5"),
        (-123_405, "−1,234.05", "−1,234.05"),
    ],
)
def test_decimals_are_shown_only_when_there_are_some(amount, plain, signed):
    assert (format_chips(amount), format_chips(amount, signed=True)) == (plain, signed)


@given(st.integers(0, MAX_CHIPS))
@example(MAX_CHIPS - 1)
def test_any_amount_survives_a_json_number(amount):
    assert parse_plain(json.dumps(as_number(amount))) == amount


@pytest.mark.parametrize("text", ["", "1.234", "-1", "1e3", "1,000", "nan", "٣", "9" * 14])
def test_what_is_not_a_plain_amount_is_refused(text):
    with pytest.raises(ValueError, match="not an amount"):
        parse_plain(text)


def test_colouring_up_lists_the_largest_chips_first_and_leaves_the_fraction():
    assert colour_up(1_163_250) == [(5000, 2), (1000, 1), (500, 1), (100, 1), (25, 1), (5, 1), (1, 2)]
    assert colour_up(99) == []


def test_colouring_up_gives_the_fewest_chips():
    fewest = [0]
    for chips in range(1, 7000):
        fewest.append(1 + min(fewest[chips - n] for n in (1, 5, 25, 100, 500, 1000, 5000) if n <= chips))
        stacks = colour_up(chips * 100)
        assert sum(denomination * count for denomination, count in stacks) == chips
        assert sum(count for _, count in stacks) == fewest[chips]
