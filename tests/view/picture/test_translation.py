import re
from dataclasses import replace
from io import BytesIO
from itertools import product

import pytest
from PIL import Image

from bot.features.records.bankroll import draw_bankroll
from bot.rules.options import Options
from bot.view.language import Language
from bot.view.picture import lettering, typeface
from bot.view.picture.cloths import CLOTHS
from bot.view.picture.colours import PAPER
from bot.view.picture.felt import felt
from bot.view.picture.layout import layout_for
from bot.view.picture.sprites import label_cache
from bot.view.picture.strategy import draw_strategy
from bot.view.picture.table import draw_table, table_pieces
from cogs.ui.rules import summary
from tests.casino.test_timezones import LOCALES
from tests.view.picture.scenes import Wordy, bankroll_gallery, chart, table_gallery


@pytest.fixture
def drawn(monkeypatch):
    """Each line that is drawn, with its size."""
    lines, mask = {}, typeface.mask

    def listen(words, width, size, serif):
        lines[words] = size
        return mask(words, width, size, serif)

    label_cache.sprites.clear()
    monkeypatch.setattr(typeface, "mask", listen)
    return lines


def test_no_english_is_left_and_no_chart_runs_over_its_edge(drawn):
    language, tables = Wordy("ru"), table_gallery().values()
    for table in tables:
        draw_table(table, language)
    charts = [draw_bankroll(bankroll_gallery()[name], language) for name in ("losing", "500-rounds")]
    for picture in (*charts, draw_strategy(*chart(), "", language)):
        image = Image.open(BytesIO(picture))
        assert len(image.crop((image.width - 12, 0, image.width, image.height)).getcolors()) == 1
    names = {player.name for table in tables for player in table.players} | {
        "user_7",
        "lucky",
        "Zalgo",
        "Scarlett",
    }
    latin = {word for line in drawn for word in re.findall(r"[A-Za-z]+", line)} - set("AKQJ")
    assert {word for word in latin if not any(word in name for name in names)} == set()
    assert sum("жил" in line for line in drawn) > 30


@pytest.mark.parametrize("locale", LOCALES)
def test_no_label_of_a_shipped_language_is_cut_off(drawn, locale):
    language, tables = Language(locale, markup=False), table_gallery()
    del tables["7-names"]  # a long name is cut
    tables["practice"] = replace(tables["1-turn"], practice=language.label("picture", "PRACTICE"))
    for table in tables.values():
        table_pieces(table, language)
    for players, hits_soft_17 in product((1, 7), (False, True)):
        felt.__wrapped__(layout_for(players), "3:2", hits_soft_17, language, CLOTHS[""])
    draw_bankroll(bankroll_gallery()["500-rounds"], language)
    draw_strategy(*chart(), summary(Options(), language), language)
    assert [line for line in drawn if "…" in line] == []


def test_a_long_label_shrinks_and_then_loses_letters_but_never_its_amount(drawn):
    for room in (260, 200, 120):
        assert lettering.text("Versicherung −1.250,5", 30, PAPER, room).width <= room
    assert list(drawn) == ["Versicherung −1.250,5", "Ver… −1.250,5"]
    assert min(drawn.values()) >= 19


@pytest.mark.parametrize(
    ("words", "lines"),
    [("Dealer stands on all 17s", ("Dealer stands", "on all 17s")), ("жжж17жжжж", ("жжж17", "жжжж"))],
)
def test_a_sentence_breaks_evenly_and_never_within_a_number(words, lines):
    assert lettering.two_lines(words) == lines
