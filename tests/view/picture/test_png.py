import random
import zlib
from io import BytesIO

import pytest
from PIL import Image

from bot.view.picture.png import encode_frame


@pytest.mark.parametrize("size", [(1, 1), (799, 40), (800, 600)])
def test_a_frame_decodes_to_its_pixels_before_and_after_a_small_change(size):
    rng = random.Random(1)
    picture = Image.frombytes("P", size, rng.randbytes(size[0]) * size[1])
    picture.putpalette(rng.randbytes(768))
    for colour in (1, 2):
        picture.putpixel((0, size[1] // 2), colour)
        file = encode_frame(picture)
        assert Image.open(BytesIO(file)).convert("RGB").tobytes() == picture.convert("RGB").tobytes()
        # Pillow stops at the last pixel. A stricter reader also wants the stream's end and its checksum.
        stream = file[file.index(b"IDAT") + 4 : -16]
        assert len(zlib.decompress(stream)) == (size[0] + 1) * size[1]
