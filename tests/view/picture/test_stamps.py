import numpy as np
import pytest
from PIL import Image

from bot.view.picture import colours as c
from bot.view.picture import lettering
from bot.view.picture.cards import card_art
from bot.view.picture.felt import Print, felt
from bot.view.picture.geometry import Box, Piece, lay
from bot.view.picture.labels import plate
from bot.view.picture.layout import layout_for
from bot.view.picture.palette import PALETTE
from bot.view.picture.pen import rounded
from bot.view.picture.stamps import inked, press, stamp_of, together, turned

COLOURS = np.array(PALETTE, np.uint8)
FELT = felt(Print(layout_for(6), "3:2", False))
BOX = Box(300, 100, 200, 160)  # takes in the ribbon, so that the ground varies
KING = card_art("KH", 84)


def pressed(*stamps):
    return press(FELT, BOX, [Piece(stamp, BOX.x + 9, BOX.y + 5) for stamp in stamps])


@pytest.mark.parametrize(
    ("stamp", "art"),
    [
        (stamp_of(KING), KING),
        (lettering.stamp("Ada 1,250", 25, c.GOLD), lettering.text("Ada 1,250", 25, c.GOLD)),
        (plate(150, 90, 12, c.FELT_LIT, c.GOLD, 3), rounded(150, 90, 12, c.FELT_LIT, c.GOLD, 3)),
    ],
    ids=["card", "words", "plate"],
)
def test_a_stamp_looks_like_its_art_blended_in_full_colour(stamp, art):
    blended = lay(Image.fromarray(COLOURS[FELT[BOX.slices]]), [Piece(art, 9, 5)])
    error = abs(COLOURS[pressed(stamp)].astype(int) - np.asarray(blended))
    assert error.mean() < 2
    assert error.max() < 64


def test_clear_pixels_keep_the_ground_and_solid_ones_hide_it():
    every_colour = np.arange(len(PALETTE), dtype=np.uint8)[None]
    box = Box(0, 0, len(PALETTE), 1)
    clear = inked(np.zeros_like(every_colour), c.GOLD)
    assert np.array_equal(press(every_colour, box, [Piece(clear, 0, 0)]), every_colour)
    solid = stamp_of(Image.fromarray(COLOURS[None, ::-1]).convert("RGBA"))
    assert np.array_equal(press(every_colour, box, [Piece(solid, 0, 0)]), every_colour[:, ::-1])


def test_a_turned_stamp_is_its_art_turned_clockwise_with_every_layer_in_place():
    art = Image.new("RGBA", (100, 140))
    art.paste(KING, (2, 11))
    layered = together(100, 140, [Piece(stamp_of(KING), 2, 11)])
    assert np.array_equal(pressed(turned(layered)), pressed(stamp_of(art.rotate(-90, expand=True))))


def test_pressing_leaves_the_shared_felt_as_it_was():
    before = FELT.copy()
    assert not np.array_equal(pressed(stamp_of(KING)), before[BOX.slices])
    assert np.array_equal(FELT, before)
