"""The basic strategy chart."""

import textwrap
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

from PIL import Image

from bot.coach.chart import UP_CARDS, Cell, Kind
from bot.rules.cards import ACE
from bot.view.language import PLAIN_ENGLISH, Language
from bot.view.picture import colours as c
from bot.view.picture import lettering
from bot.view.picture.geometry import Box, Piece, centred
from bot.view.picture.labels import plate
from bot.view.picture.sprites import lay, png

Plays: TypeAlias = Mapping[int, Sequence[str]]
"""From a total, or a pair's card value, to the codes for up-cards 2 to 10 and the ace. See `Chart`."""
Learnt: TypeAlias = Mapping[Cell, bool]
"""Whether each cell that a trainee has met is learnt. The rest are left blank."""

# Each code's ink and ground.
_CODES = {
    "H": (c.INK, c.PAPER),
    "S": (c.INK, c.GOLD),
    "P": (c.PAPER, c.BLUE),
    "Dh": (c.INK, c.MINT),
    "Ds": (c.INK, c.mix(c.MINT, c.GREEN, 0.6)),
    "Rh": (c.PAPER, c.RED),
    "Rs": (c.PAPER, c.WINE),
    "Rp": (c.PAPER, c.PURPLE),
}
_CARD_COUNTS = "3456"  # the digits that can end a code
_NEAR_CHARLIE = (c.INK, c.ORANGE)
_MARGIN = 16
_ROW, _COLUMN, _HEADING = 42, 42, 100
_BLOCK = _HEADING + len(UP_CARDS) * _COLUMN
_WIDTH = 2 * _BLOCK + 3 * _MARGIN
_TYPE = 31


class Row(NamedTuple):
    heading: str
    codes: tuple[str, ...]
    points: int
    """Its lowest total, or a pair's card value."""


def draw_strategy(
    hard: Plays,
    soft: Plays,
    pairs: Plays,
    caption: str,
    language: Language = PLAIN_ENGLISH,
    progress: Learnt | None = None,
) -> bytes:
    """The chart as a PNG. Safe to call from any thread."""
    hard_rows, soft_rows, pair_rows = total_rows(hard, open_below=True), total_rows(soft), _pair_rows(pairs)
    used = {code for row in hard_rows + soft_rows + pair_rows for code in row.codes}
    title = _title(caption, language)
    top = _below(title) - _MARGIN // 2
    right_x = _BLOCK + 2 * _MARGIN
    # Two columns make the chart nearly square, and Discord shrinks a tall picture.
    left = _block("hard", hard_rows, _MARGIN, top, language, progress)
    if pairs:
        left += _block("soft", soft_rows, _MARGIN, _below(left), language, progress)
        right = _block("pair", pair_rows, right_x, top, language, progress)
    else:
        right = _block("soft", soft_rows, right_x, top, language, progress)
    moves = {_split(code)[0] for code in used}
    right += _legend([code for code in _CODES if code in moves], right_x, _below(right), language)
    foot = _explanation(_below(left + right), max(_split(code)[1] for code in used), language)
    return png(lay(Image.new("RGB", (_WIDTH, _below(foot)), c.NIGHT), title + left + right + foot))


def total_rows(plays: Plays, *, open_below: bool = False) -> list[Row]:
    """The rows of a block. Neighbouring totals that are played alike share one, such as 17+."""
    totals = sorted(plays)
    rows = []
    for (_, codes), run in groupby(enumerate(totals), lambda at: (at[1] - at[0], tuple(plays[at[1]]))):
        low, *rest = (total for _, total in run)
        if not rest:
            heading = str(low)
        elif rest[-1] == totals[-1] >= 20:
            heading = f"{low}+"
        else:
            heading = f"≤{rest[-1]}" if open_below and low == totals[0] else f"{low}–{rest[-1]}"
        rows.append(Row(heading, codes, low))
    return rows


def _pair_rows(pairs: Plays) -> list[Row]:
    values = sorted(pairs, key=UP_CARDS.index)
    return [Row(f"{_rank(value)},{_rank(value)}", tuple(pairs[value]), value) for value in values]


def _rank(value: int) -> str:
    return "A" if value == ACE else str(value)


def _block(
    kind: Kind, rows: Sequence[Row], x: int, y: int, language: Language, progress: Learnt | None
) -> list[Piece]:
    title = {
        "hard": language.label("picture", "Hard"),
        "soft": language.label("picture", "Soft"),
        "pair": language.label("picture", "Pairs"),
    }[kind]
    pieces = [Piece(plate(_BLOCK, _ROW - 2, 8, c.FELT_EDGE), x, y), _heading(title, c.GOLD, x, y)]
    for up, box in zip(UP_CARDS, _cells(x, y), strict=True):
        pieces.append(centred(lettering.text(_rank(up), _TYPE, c.PAPER, box.width - 2), *box.centre))
    for number, row in enumerate(rows, 1):
        if len(row.codes) != len(UP_CARDS) or any(_split(code)[0] not in _CODES for code in row.codes):
            raise ValueError(f"{title} {row.heading} needs ten of the codes {', '.join(_CODES)}")
        top = y + number * _ROW
        pieces.append(_heading(row.heading, c.PAPER, x, top))
        for up, code, box in zip(UP_CARDS, row.codes, _cells(x, top), strict=True):
            learnt = True if progress is None else progress.get((kind, row.points, up))
            pieces += _tile(code, box, language, learnt=learnt)
    return pieces


def _heading(words: str, colour: c.Colour, x: int, y: int) -> Piece:
    return centred(lettering.text(words, _TYPE, colour, _HEADING - 14), x + _HEADING / 2, y + _ROW / 2 - 1)


def _cells(x: int, y: int) -> list[Box]:
    return [Box(x + _HEADING + place * _COLUMN, y, _COLUMN - 2, _ROW - 2) for place in range(len(UP_CARDS))]


def _title(caption: str, language: Language) -> list[Piece]:
    title = language.label("picture", "BASIC STRATEGY")
    pieces = [centred(lettering.text(title, 44, c.GOLD, _WIDTH - 2 * _MARGIN, serif=True), _WIDTH / 2, 38)]
    for number, words in enumerate(textwrap.wrap(caption, 72, max_lines=3, placeholder="…")):
        line = lettering.text(words, 30, c.CREAM, _WIDTH - 2 * _MARGIN)
        pieces.append(centred(line, _WIDTH / 2, 82 + 36 * number))
    return pieces


@cache
def _words(language: Language) -> dict[str, tuple[str, str]]:
    """Each code's letters and meaning."""
    return {
        # Translators: a cell of the strategy chart has one or two letters, which the legend explains.
        "H": (language.label("picture", "H"), language.label("picture", "Hit")),
        "S": (language.label("picture", "S"), language.label("picture", "Stand")),
        "P": (language.label("picture", "P"), language.label("picture", "Split")),
        "Dh": (language.label("picture", "Dh"), language.label("picture", "Double, or hit if you can't")),
        "Ds": (language.label("picture", "Ds"), language.label("picture", "Double, or stand if you can't")),
        "Rh": (language.label("picture", "Rh"), language.label("picture", "Surrender, or hit if you can't")),
        "Rs": (
            language.label("picture", "Rs"),
            language.label("picture", "Surrender, or stand if you can't"),
        ),
        "Rp": (
            language.label("picture", "Rp"),
            language.label("picture", "Surrender, or split if you can't"),
        ),
    }


def _split(code: str) -> tuple[str, str]:
    """A code's move, and the number of cards from which the hand hits instead, which may be empty."""
    move = code.rstrip(_CARD_COUNTS)
    return move, code.removeprefix(move)


def _tile(code: str, box: Box, language: Language, *, learnt: bool | None = True) -> list[Piece]:
    """A cell that is not learnt has a ring in place of its colour, and one that was never met is blank."""
    if learnt is None:
        return [Piece(plate(box.width, box.height, 6, c.FELT_EDGE), box.x, box.y)]
    move, cards = _split(code)
    letters = _words(language)[move][0] + cards
    if learnt:
        ink, colour = _NEAR_CHARLIE if cards and move == "S" else _CODES[move]
        ground = plate(box.width, box.height, 6, colour)
        line = lettering.text(letters, _TYPE, ink, box.width - 6)
    else:
        ground = plate(box.width, box.height, 19, c.NIGHT, c.ORANGE, 4)
        line = lettering.text(letters, _TYPE - 5, c.PAPER, box.width - 12)
    return [Piece(ground, box.x, box.y), centred(line, *box.centre)]


def _legend(codes: Sequence[str], x: int, y: int, language: Language) -> list[Piece]:
    """The legend. Hit, stand and split share a line."""
    pieces = []
    lines = [[code for code in codes if len(code) == 1], *([code] for code in codes if len(code) > 1)]
    for number, line in enumerate(lines):
        meanings = [_words(language)[code][1] for code in line]
        needs = [lettering.width_of(meaning, _TYPE) + 2 * _COLUMN for meaning in meanings]
        shares = Box(x + 8, y + number * _ROW, _BLOCK + 8, _ROW - 2).columns(needs)
        for code, meaning, share in zip(line, meanings, shares, strict=True):
            key = share._replace(width=_COLUMN - 2)
            words = lettering.text(meaning, _TYPE, c.PAPER, share.width - _COLUMN - 24)
            pieces += _tile(code, key, language)
            pieces.append(centred(words, key.right + 8 + words.width / 2, key.centre[1]))
    return pieces


def _explanation(y: int, cards: str, language: Language) -> list[Piece]:
    """`cards` is a digit that ends some code of the chart, if any does."""
    lines = [
        language.label("picture", "Your hand is on the left, the dealer's card on top."),
        language.label("picture", "A hand is soft while an ace in it counts as 11."),
    ]
    if cards:
        lines.append(
            language.label(
                "picture",
                "{code} means: hit instead once your hand has {cards} cards or more.",
                code=_words(language)["S"][0] + cards,
                cards=cards,
            )
        )
    return [
        centred(lettering.text(words, 29, c.GOLD, _WIDTH - 2 * _MARGIN), _WIDTH / 2, y + 14 + 36 * number)
        for number, words in enumerate(lines)
    ]


def _below(pieces: Sequence[Piece]) -> int:
    return max(piece.box.bottom for piece in pieces) + _MARGIN
