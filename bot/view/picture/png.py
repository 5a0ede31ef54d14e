"""Pictures as PNG files."""

import struct
from collections.abc import Callable
from functools import partial
from io import BytesIO

import deflate
import numpy as np
from isal import isal_zlib
from PIL import Image

from bot.view.picture.palette import PALETTE_BYTES, Pixels

_EFFORT = 3
# Each is tighter than the one before, and slower.
_SQUEEZES: tuple[Callable[[memoryview], bytes | bytearray], ...] = (
    partial(isal_zlib.compress, level=2),
    *(partial(deflate.zlib_compress, compresslevel=level) for level in (1, 5, 9)),
)
_FRAME_BYTES = 80_000


def encode(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=_EFFORT)
    return file.getvalue()


def encode_frame(pixels: Pixels) -> bytes:
    """For a picture in the table's palette. It is compressed harder only if it comes out over 80 KB.

    Compression is most of a usual frame's cost, and Pillow's takes five times as long as ISA-L's.
    """
    height, width = pixels.shape
    rows = np.hstack([np.zeros((height, 1), np.uint8), pixels]).data  # each starts with a 0, for no filter
    head = (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0))  # 8 bits, paletted
        + _chunk(b"PLTE", PALETTE_BYTES)
    )
    for squeeze in _SQUEEZES:
        file = head + _chunk(b"IDAT", bytes(squeeze(rows))) + _chunk(b"IEND", b"")
        if len(file) <= _FRAME_BYTES:
            break
    return file


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", deflate.crc32(kind + body))
