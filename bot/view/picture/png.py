"""Pictures as PNG files."""

import struct
import zlib
from functools import lru_cache
from io import BytesIO

import numpy as np
from PIL import Image

_STRIP_BYTES = 32_000  # about the reach of deflate's window, so cutting here costs little room
_STRIPS_KEPT = 192  # under 12 MiB, even if none would compress
_EFFORT = 3


def encode(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=_EFFORT)
    return file.getvalue()


def encode_frame(picture: Image.Image) -> bytes:
    """For a paletted picture that is much like a recent one.

    Compression is most of a frame's cost, and Pillow would do all of it again. Deflate's blocks can be
    joined end to end, so here only the strips that have changed are compressed.
    """
    rows = np.pad(np.asarray(picture), ((0, 0), (1, 0))).tobytes()  # each starts with filter 0, for none
    strips = (_deflated(rows[at : at + _STRIP_BYTES]) for at in range(0, len(rows), _STRIP_BYTES))
    header, last_block = b"\x78\x01", b"\x03\x00"
    stream = b"".join((header, *strips, last_block, struct.pack(">I", zlib.adler32(rows))))
    return b"".join(
        (
            b"\x89PNG\r\n\x1a\n",
            _chunk(b"IHDR", struct.pack(">IIBBBBB", *picture.size, 8, 3, 0, 0, 0)),  # 8 bits, paletted
            _chunk(b"PLTE", bytes(picture.getpalette() or ())),
            _chunk(b"IDAT", stream),
            _chunk(b"IEND", b""),
        )
    )


@lru_cache(maxsize=_STRIPS_KEPT)
def _deflated(strip: bytes) -> bytes:
    deflater = zlib.compressobj(_EFFORT, wbits=-zlib.MAX_WBITS)
    return deflater.compress(strip) + deflater.flush(zlib.Z_SYNC_FLUSH)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
