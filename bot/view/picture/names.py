"""Which of a player's names can be drawn. Text may ask too: nothing here loads Pillow."""

import re
import unicodedata
from itertools import groupby

from bot.view.language import Language
from bot.view.picture.fonts import has_glyph
from bot.view.text import is_visible

_LONGEST = 40  # Discord allows 32, but NFKC can spell one character with eighteen
_MOST_MARKS = 3  # on one letter, as in Hindi and Hebrew; zalgo has more
_NON_JOINER = "\N{ZERO WIDTH NON-JOINER}"  # Persian spelling depends on it
# NFKC would break up the Thai and Lao vowel AM, and join lone Korean letters into syllables.
_NORMALISED = re.compile("[^\u0e33\u0eb3\u3131-\u3163\u3165-\u318e]+")
_VARIATIONS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")  # the selectors, which draw nothing


def can_draw(name: str) -> bool:
    return bool(_as_drawn(name))


def drawable_name(name: str, username: str, language: Language) -> str:
    return _as_drawn(name) or _as_drawn(username) or language.label("picture", "Player")


def _as_drawn(name: str) -> str:
    """The tidied name, or nothing if it is blank or has a letter that no font has."""
    kept = _without_lost_ornaments(_tidy(name))
    return kept if is_visible(kept) and all(map(has_glyph, kept)) else ""


def _tidy(name: str) -> str:
    name = _NORMALISED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), name[: 8 * _LONGEST])
    name = " ".join(name.split())
    name = "".join(character for character in _VARIATIONS.sub("", name) if not _is_control(character))
    if any(is_mark and len(list(run)) > _MOST_MARKS for is_mark, run in groupby(name, _is_mark)):
        name = "".join(character for character in name if not _is_mark(character))
    return name.strip()[:_LONGEST]


def _is_control(character: str) -> bool:
    return unicodedata.category(character) in {"Cc", "Cf"} and character != _NON_JOINER


def _without_lost_ornaments(name: str) -> str:
    """The name without the symbols that the fonts lack, if it has letters to go by."""
    if not any(map(str.isalnum, name)):
        return name
    return " ".join("".join(character for character in name if not _is_lost_ornament(character)).split())


def _is_lost_ornament(character: str) -> bool:
    category = unicodedata.category(character)  # an emoji newer than this Python counts as unassigned
    return (category[0] in "SP" or category in {"Cn", "Co"}) and not has_glyph(character)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")
