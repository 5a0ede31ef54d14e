import gc
import random

import pytest

from bot.view.picture import cards, felt
from bot.view.picture.cache import PASSING, PATCHES
from bot.view.picture.stock import draw_stock
from bot.view.picture.table import draw_table
from tests.view.picture.scenes import ODD_NAMES, played_round, table_gallery


@pytest.fixture
def stocked():
    draw_stock()
    yield
    gc.enable()


def test_no_frame_of_a_full_table_has_to_draw_a_card_or_a_felt(stocked, monkeypatch):
    for module, slow in ((cards, "_face"), (cards, "_back"), (felt, "_ribbon")):
        monkeypatch.setattr(module, slow, lambda *what: pytest.fail(f"drew {what}"))
    rng = random.Random(8)
    for seats in (6, 7):
        for scene in played_round(rng, seats):
            draw_table(scene)
    draw_table(table_gallery()["bets-7"])


def test_drawing_leaves_nothing_for_the_collector_that_it_turned_off(stocked, monkeypatch):
    for cache in (PASSING, PATCHES):  # so that sprites are made and forgotten all the time
        monkeypatch.setattr(cache, "max_bytes", 2**20)
    scenes = [*table_gallery().values(), *played_round(random.Random(9), 6, names=ODD_NAMES)]
    gc.collect()
    for scene in scenes:
        draw_table(scene)
    assert gc.collect() == 0
