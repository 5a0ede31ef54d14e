"""The encoding of a file that somebody saved, for every command that reads text."""

import chardet

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Excel's plain CSV. A short file does not show its code page, and Latin-1 keeps the digits of any of them.
CODE_PAGES = ("cp1252", "iso8859-1")


def encoding_of(data: bytes) -> str:
    """The name of a codec. It is UTF-8 unless the bytes show another, as they may be only a file's start."""
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_UNICODE + CODE_PAGES, compat_names=False
    )["encoding"]
    return found if found and found != "ascii" else "utf-8"


def lines_before(error: UnicodeDecodeError) -> int:
    """How many lines ended before the bytes that could not be decoded."""
    return error.object[: error.start].decode(error.encoding).count("\n")
