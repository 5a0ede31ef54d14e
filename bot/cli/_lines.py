"""Reads JSON Lines as editors and shells save them, without holding the file in memory."""

import io
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, cast

from bot.cli._output import fail
from bot.fairness.strict_json import parse_object

MAX_CHARACTERS = 1_000_000

_UNDECODED = re.compile("[\udc80-\udcff]")
# The closing quote is optional, so that a line full of open quotes is still read in one pass.
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


class Line(NamedTuple):
    number: int
    text: str

    def fields(self) -> dict[str, Any]:
        """The line's object. A ValueError says why it has none."""
        if len(self.text) > MAX_CHARACTERS:
            raise ValueError(f"longer than {MAX_CHARACTERS:,} characters")
        if _UNDECODED.search(self.text):
            raise ValueError("not UTF-8 text: save the file as UTF-8")
        return parse_object(self.text)


def read_lines(path: str) -> Iterator[Line]:
    """The lines that are not blank, of a file or of `-`. An unreadable file ends the command."""
    try:
        with _open(path) as stream:
            encoding = json.detect_encoding(stream.peek(4)[:4])
            yield from _split(io.TextIOWrapper(stream, encoding, errors="surrogateescape"))
    except OSError as error:
        fail(f"Cannot read {describe(path)}: {error.strerror}.")
    except UnicodeError:
        fail(f"Cannot read {describe(path)}: it is not UTF-8 or UTF-16 text.")


def read_objects(path: str) -> Iterator[Line]:
    """Like `read_lines`, but an object that is laid out over several lines counts as one."""
    block: list[Line] = []
    depth = size = 0
    for line in read_lines(path):
        block.append(line)
        structure = _STRING.sub("", line.text)
        depth += structure.count("{") - structure.count("}")
        size += len(line.text)
        if depth <= 0 or size > MAX_CHARACTERS:
            yield _joined(block)
            block, depth, size = [], 0, 0
    if block:
        yield _joined(block)


def describe(path: str) -> str:
    return "the standard input" if path == "-" else repr(path)


def _open(path: str) -> io.BufferedReader:
    if path != "-":
        return Path(path).open("rb")
    if sys.stdin is None:
        fail("Cannot read the standard input: it is closed.")
    # A pipe may hand over a byte at a time: this second buffer waits for enough to tell the encoding.
    return io.BufferedReader(cast(io.RawIOBase, sys.stdin.buffer))


def _split(stream: io.TextIOWrapper) -> Iterator[Line]:
    number = 0
    while text := stream.readline(MAX_CHARACTERS + 1):
        number += 1
        if len(text.removesuffix("\n")) > MAX_CHARACTERS:
            yield Line(number, text)
            while text and not text.endswith("\n"):
                text = stream.readline(MAX_CHARACTERS)
        # Files that were joined together keep their byte order marks.
        elif text := text.lstrip("\ufeff").rstrip():
            yield Line(number, text)


def _joined(block: list[Line]) -> Line:
    return Line(block[0].number, "\n".join(line.text for line in block))
