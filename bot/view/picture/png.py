"""Pictures as PNG files."""

import struct
from io import BytesIO

import deflate
from PIL import Image

_EFFORT = 3
_FRAME_EFFORTS = (1, 5, 9)
_FRAME_BYTES = 80_000


def encode(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=_EFFORT)
    return file.getvalue()


def encode_frame(picture: Image.Image) -> bytes:
    """For a paletted picture. It is compressed harder only if it comes out over 80 KB.

    Compression is most of a usual frame's cost, and Pillow's takes nearly twice as long as libdeflate's.
    """
    rows = picture.crop((-1, 0, *picture.size)).tobytes()  # each starts with a 0, for no filter
    head = (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", *picture.size, 8, 3, 0, 0, 0))  # 8 bits, paletted
        + _chunk(b"PLTE", bytes(picture.getpalette() or ()))
    )
    for effort in _FRAME_EFFORTS:
        file = head + _chunk(b"IDAT", bytes(deflate.zlib_compress(rows, effort))) + _chunk(b"IEND", b"")
        if len(file) <= _FRAME_BYTES:
            break
    return file


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", deflate.crc32(kind + body))
