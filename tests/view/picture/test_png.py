import zlib
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from bot.view.picture.palette import PALETTE
from bot.view.picture.png import encode_frame
from bot.view.picture.table import draw_table
from tests.view.picture.scenes import table_gallery


@pytest.mark.parametrize(("width", "height"), [(1, 1), (799, 40), (800, 600)])
def test_a_frame_decodes_to_its_pixels(width, height):
    pixels = (
        np.random.default_rng(1).integers(len(PALETTE), size=width, dtype=np.uint8)[None].repeat(height, 0)
    )
    file = encode_frame(pixels)
    assert np.array_equal(Image.open(BytesIO(file)).convert("RGB"), np.array(PALETTE)[pixels])
    # Pillow stops at the last pixel. A stricter reader also wants the stream's end and its checksum.
    stream = file[file.index(b"IDAT") + 4 : -16]
    assert len(zlib.decompress(stream)) == (width + 1) * height


def test_a_frame_over_the_limit_is_compressed_harder_and_one_that_stays_over_is_still_whole(monkeypatch):
    pixels = np.asarray(Image.open(BytesIO(draw_table(table_gallery()["6-results"]))))
    usual = len(encode_frame(pixels))
    for limit in (usual - 1, 0):
        monkeypatch.setattr("bot.view.picture.png._FRAME_BYTES", limit)
        file = encode_frame(pixels)
        assert len(file) < 0.95 * usual
        assert np.array_equal(Image.open(BytesIO(file)), pixels)
