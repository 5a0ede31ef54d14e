"""The shop's name plates, card backs and felts."""

from dataclasses import replace
from io import BytesIO

from PIL import Image

from bot.features.shop.looks import LOOKS
from bot.view.picture.table import draw_table
from tests.view.picture.scenes import hand, scene, seat
from tests.view.picture.test_table import GALLERY, assert_everything_keeps_its_place


def wearing(table, looks):
    return replace(table, looks=looks, players=tuple(each._replace(looks=looks) for each in table.players))


def test_each_look_changes_the_picture_and_keeps_about_its_size():
    table = scene("6D", seat(hand("KH QS")))
    plain, pictures = draw_table(table), [draw_table(wearing(table, look)) for look in LOOKS]
    pixels = {Image.open(BytesIO(each)).convert("RGB").tobytes() for each in (plain, *pictures)}
    assert len(pixels) == len(LOOKS) + 1
    assert max(map(len, pictures)) < 1.3 * len(plain)
    assert draw_table(wearing(table, "plate-unknown back-unknown felt-unknown")) == plain


def test_a_plate_keeps_within_its_seat():
    for table in GALLERY.values():
        assert_everything_keeps_its_place(wearing(table, "plate-crown back-moon"))
