import pytest

from bot.rules.cards import DECK
from bot.rules.shoe import Shoe


def cards_in(shoe):
    return [card for card, count in zip(DECK, shoe.left, strict=True) for _ in range(count)]


@pytest.mark.parametrize(
    ("decks", "penetration", "cut"),
    [(6, 0.75, 234), (1, 0.5, 26), (1, 0.9, 46), (8, 0.9, 374), (5, 0.55, 143)],
)
def test_the_cut_card_sits_at_the_penetration_rounded_down(decks, penetration, cut):
    assert Shoe.fresh(decks).cut(penetration) == cut


def test_the_shoe_lasts_from_round_to_round():
    shoe = Shoe.fresh(1).for_next_round(DECK[:4], 0.75).for_next_round(DECK[4:10], 0.75)
    assert cards_in(shoe) == list(DECK[10:])


def test_the_shoe_is_shuffled_after_the_round_that_reaches_the_cut_card():
    shoe = Shoe.fresh(1).after(DECK[:20])
    assert shoe.for_next_round(DECK[20:25], 0.5).cards_left == 27
    assert shoe.for_next_round(DECK[20:26], 0.5) == Shoe.fresh(1)


def test_the_round_that_passes_the_cut_card_goes_on_with_the_same_shoe():
    assert cards_in(Shoe.fresh(1).after(DECK[:50])) == list(DECK[50:])


def test_running_out_brings_back_the_discards_but_not_the_cards_on_the_table():
    shoe = Shoe.fresh(2).after([*DECK, *DECK[:49]])
    assert cards_in(shoe.after(DECK[49:])) == sorted([*DECK, *DECK[:49]], key=DECK.index)


def test_a_round_that_ran_out_is_followed_by_a_shuffle():
    shoe = Shoe.fresh(1).after(DECK[:45])
    assert shoe.for_next_round([*DECK[45:], "AS"], 0.9) == Shoe.fresh(1)


def test_one_fresh_deck_is_added_each_time_the_table_holds_every_card():
    for decks_on_table in (2, 3):
        assert cards_in(Shoe.fresh(2).after(DECK * decks_on_table)) == list(DECK)
    assert Shoe.fresh(2).for_next_round([*DECK * 2, "AS"], 0.75) == Shoe.fresh(2)


def test_a_card_cannot_be_drawn_more_often_than_the_shoe_holds_it():
    with pytest.raises(ValueError, match="AS is not in the shoe"):
        Shoe.fresh(2).after(["AS"] * 3)
