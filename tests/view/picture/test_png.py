import random
import zlib
from io import BytesIO

import pytest
from PIL import Image

from bot.view.picture.png import encode_frame
from bot.view.picture.table import draw_table
from tests.view.picture.scenes import table_gallery


@pytest.mark.parametrize("size", [(1, 1), (799, 40), (800, 600)])
def test_a_frame_decodes_to_its_pixels(size):
    rng = random.Random(1)
    picture = Image.frombytes("P", size, rng.randbytes(size[0]) * size[1])
    picture.putpalette(rng.randbytes(768))
    file = encode_frame(picture)
    assert Image.open(BytesIO(file)).convert("RGB").tobytes() == picture.convert("RGB").tobytes()
    # Pillow stops at the last pixel. A stricter reader also wants the stream's end and its checksum.
    stream = file[file.index(b"IDAT") + 4 : -16]
    assert len(zlib.decompress(stream)) == (size[0] + 1) * size[1]


def test_a_frame_over_the_limit_is_compressed_harder_and_one_that_stays_over_is_still_whole(monkeypatch):
    picture = Image.open(BytesIO(draw_table(table_gallery()["6-results"])))
    usual = len(encode_frame(picture))
    for limit in (usual - 1, 0):
        monkeypatch.setattr("bot.view.picture.png._FRAME_BYTES", limit)
        file = encode_frame(picture)
        assert len(file) < 0.95 * usual
        assert Image.open(BytesIO(file)).tobytes() == picture.tobytes()
