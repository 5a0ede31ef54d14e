import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from bot.rules.cards import DECK
from bot.rules.chips import CHIP
from bot.rules.hand import Insurance, Outcome
from bot.rules.options import MAX_BET
from bot.rules.side_bets import PERFECT_PAIRS, SideBet
from bot.table.view import ShoeGauge
from bot.view.language import PLAIN_ENGLISH
from bot.view.picture import dealer
from bot.view.picture.backs import BACKS
from bot.view.picture.geometry import Box, around
from bot.view.picture.layout import HEIGHT, SHOE, SIGN, WIDTH, cells, layout_for
from bot.view.picture.nameplate import nameplate
from bot.view.picture.seat import seat_pieces
from bot.view.picture.shoe import shoe_pieces
from bot.view.picture.sprites import label_cache
from bot.view.picture.table import draw_table
from tests.view.picture.scenes import (
    ODD_NAMES,
    TWENTY_ONE,
    Wordy,
    hand,
    played_round,
    scene,
    seat,
    table_gallery,
)

GALLERY = table_gallery()
COURTS = [card for card in DECK if card[0] in "JQK"]
LOW_CARDS = [card for card in DECK if card[0] in "A2"]


def opened(picture):
    Image.open(BytesIO(picture)).verify()
    return Image.open(BytesIO(picture), formats=["PNG"])


def within(inner, outer):
    return (
        outer.x <= inner.x
        and outer.y <= inner.y
        and inner.right <= outer.right
        and inner.bottom <= outer.bottom
    )


def overlap(one, other):
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom


def assert_everything_keeps_its_place(table, language=PLAIN_ENGLISH):
    layout, back = layout_for(len(table.players)), BACKS[""]
    hole = back if table.hole else None
    parts = [
        (SIGN, dealer.limits_sign(SIGN, table.options.min_bet, table.options.max_bet, language)),
        (SHOE, shoe_pieces(SHOE, table.shoe, language, back)),
        (layout.dealer, dealer.dealer_pieces(layout.dealer, table.dealer, language, hole=hole)),
    ]
    for player, cell in zip(table.players, cells(table.players), strict=True):
        above, foot = nameplate(cell.inset(3, 1), player, layout.name_height, language)
        pieces = seat_pieces(cell, player, layout.name_height, language)
        parts += [(above, pieces[len(foot) :]), (cell.cut_bottom(cell.bottom - above.bottom)[1], foot)]
    for box, pieces in parts:
        assert within(box, Box(0, 0, WIDTH, HEIGHT))
        assert within(around(pieces), box)
    assert not any(overlap(one, other) for (one, _), (other, _) in combinations(parts, 2))


@pytest.mark.parametrize("name", GALLERY)
def test_each_kind_of_scene_is_a_png_with_everything_in_its_place(name):
    assert opened(draw_table(GALLERY[name])).convert("RGB").size == (800, 600)
    assert_everything_keeps_its_place(GALLERY[name])
    assert_everything_keeps_its_place(GALLERY[name], Wordy())


@pytest.mark.parametrize("seats", range(1, 8))
def test_real_rounds_keep_everything_in_its_place(seats):
    rng = random.Random(seats)
    for deck in (DECK, LOW_CARDS):
        frames = list(played_round(rng, seats, deck=deck, names=ODD_NAMES, bets=(15, 12_345, MAX_BET)))
        for frame in frames[::12] + frames[-1:]:
            assert_everything_keeps_its_place(frame)
        assert opened(draw_table(frames[-1])).size == (WIDTH, HEIGHT)


@pytest.mark.parametrize("seats", [1, 2, 3, 4, 5, 6, 7])
def test_the_fullest_seats_stay_in_their_cells_and_so_do_their_neighbours(seats):
    longest = hand(TWENTY_ONE, MAX_BET, "lose")
    facts = {"insurance": Insurance(1, 49_999_999_999, -49_999_999_999), "bet": 999_999_999 * CHIP}
    modest = seat(hand("5S 6S KS", 987_654_321, "win", doubled=True), active=0, **facts)
    for fullest in (seat(longest, **facts), seat(*[longest] * 4, active=3, **facts)):
        for other in (fullest, modest, seat(bet=MAX_BET * CHIP)):
            row = [fullest, other, fullest, fullest] * 2
            assert_everything_keeps_its_place(scene("AS " * 17, *row[:seats], names=["W" * 32] * 7, seats=7))


def test_six_seats_stay_under_80_kb_even_when_full_of_court_cards():
    busts = [seat(hand(" ".join(COURTS[at : at + 3]), 8765 + at, "bust"), bet=4321 * CHIP) for at in range(6)]
    split = list(played_round(random.Random(1), 6, deck=COURTS, names=ODD_NAMES))[-1]
    for table in (GALLERY["6-results"], scene("KD QC", *busts, names=ODD_NAMES), split):
        assert len(draw_table(table)) <= 80_000


def test_every_fact_changes_the_picture():
    held = hand("AS 5H 2D")
    seats = [
        seat(),
        seat(bet=10 * CHIP),
        seat(bet=11 * CHIP),
        seat(held),
        seat(held, active=0),
        *(
            seat(held, side_bets=(SideBet(1, PERFECT_PAIRS, 500, *result),))
            for result in ((None, -500), ("mixed", 3000))
        ),
        seat(hand("AS 5D 2D")),
        seat(held._replace(bet=101 * CHIP)),
        seat(hand("AS 5H 2D", 50, doubled=True)),
        seat(held, held, active=0),
        seat(held, held, active=1),
        *(seat(held, insurance=Insurance(1, 5000, net)) for net in (None, -5000, 10_000)),
        *(seat(hand("AS 5H 2D", 100, outcome)) for outcome in Outcome),
    ]
    plain = scene("9C", seat(held))
    tables = [
        *(scene("9C", player) for player in seats),
        *(scene(cards, seat(held)) for cards in ("9D", "9C 5S", "9C 5S KD")),
        scene("9C", seat(held), names=["Zoe"]),
        scene("9C", seat(held), blackjack_pays="6:5"),
        scene("9C", seat(held), dealer_hits_soft_17=True),
        scene("9C", seat(held), min_bet=25),
        replace(plain, hole=False),
        scene("9C", seat(held), shuffled=True),
        *(replace(plain, shoe=ShoeGauge(312, *at)) for at in ((97, 234), (96, 156), (240, 234))),
    ]
    assert len(set(map(draw_table, tables))) == len(tables)


def test_a_name_that_cannot_be_drawn_gives_the_picture_of_the_username():
    assert draw_table(scene("", seat(), names=["அருண்"])) == draw_table(scene("", seat(), names=["user_1"]))


def test_a_shoe_that_has_run_out_is_still_drawn():
    assert_everything_keeps_its_place(replace(GALLERY["1-turn"], shoe=ShoeGauge(52, 70, 26)))


def test_threads_draw_what_one_thread_draws():
    rng = random.Random(2)
    tables = [next(played_round(rng, 6, names=ODD_NAMES[::-1], bets=range(10, 999))) for _ in range(6)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw_table, tables))
    label_cache.sprites.clear()  # or the second drawing would reuse the first
    assert together == [draw_table(table) for table in tables]
