"""Cards and badges in a message: as the application's emoji, or as plain text.

An emoji's subject is a card such as `AS`, `back`, or a look such as `back-moon`.
"""

import hashlib
import re

from bot.rules.cards import Card
from bot.view import text
from bot.view.looks import worn

BACK = "back"
PLAIN_BADGES = {"plate-amethyst": "🔮", "plate-hearts": "❤️", "plate-flame": "🔥", "plate-crown": "👑"}
_NAME = re.compile(r"([2-9TJQKA][SHDC]|back|(?:back|plate)_[a-z]+)_[0-9a-f]{6}")
_WRITTEN = re.compile(rf"<:{_NAME.pattern}:\d+>")
_RUN = re.compile(f"(?:{_WRITTEN.pattern})+")


def name_of(subject: str, picture: bytes) -> str:
    """The name ends in a digest of the picture, so that changed art has a new name."""
    return f"{subject.replace('-', '_')}_{hashlib.sha256(picture).hexdigest()[:6]}"


def subject_of(name: str) -> str | None:
    """None for an emoji that Cutcard did not make."""
    found = _NAME.fullmatch(name)
    return found[1].replace("_", "-") if found else None


def as_plain_text(words: str) -> str:
    """The words with their cards and badges in plain text, which takes a tenth of the characters."""

    def plain(run: re.Match[str]) -> str:
        subjects = [name.replace("_", "-") for name in _WRITTEN.findall(run[0])]
        faces = [Card(subject) for subject in subjects if len(subject) == 2]
        hole = any(subject.startswith(BACK) for subject in subjects)
        badge = PLAIN_BADGES.get(worn(" ".join(subjects), "plate"), "")
        return badge + (text.cards(faces, hole=hole) if faces or hole else "")

    return _RUN.sub(plain, words)
