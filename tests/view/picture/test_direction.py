import pytest

from bot.view.picture.direction import runs

HEBREW = str.maketrans("ABCDEFG^", "אבגדהוז\N{HEBREW POINT QAMATS}")
MIRRORED = str.maketrans("()", ")(")


def as_seen(words):
    return "".join(part[::-1].translate(MIRRORED) if right else part for part, right in runs(words))


# Capitals stand for Hebrew letters, and ^ for a vowel point.
@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("ann 12", "ann 12"),
        ("zoë!", "zoë!"),
        ("ABC DE", "ED CBA"),
        ("ABC…", "…CBA"),
        ("ABC 12", "12 CBA"),
        ("12 ABC", "CBA 12"),
        ("ABC 1.5 DE", "ED 1.5 CBA"),
        ("ABC ann lee DE", "ED ann lee CBA"),
        ("ABC #1", "#1 CBA"),
        ("ABC 100%", "100% CBA"),
        ("$5 ABC", "CBA $5"),
        ("ABC 2-1", "2-1 CBA"),
        ("ع 2-1", "1-2 ع"),
        ("ann ١٢ ٣٤", "ann ٣٤ ١٢"),
        ("ann (AB)(CD)", "ann (BA)(DC)"),
        ("ABC 2pac", "2pac CBA"),
        ("ABC ann 12", "ann 12 CBA"),
        ("ann ABC DE lee", "ann ED CBA lee"),
        ("ann ABC 12", "ann 12 CBA"),
        ("ann ABC!", "ann CBA!"),
        ("ann AB^ lee", "ann ^BA lee"),
        ("ann (ABC)", "ann (CBA)"),
        ("ABC (ann)", "(ann) CBA"),
        ("ann (AB) CD", "ann (BA) DC"),
        ("AB (ann) lee", "lee (ann) BA"),
        ("ann AB (CD)", "ann (DC) BA"),
        ("AB ann (lee)", "ann (lee) BA"),
    ],
)
def test_mixed_scripts_stand_in_reading_order(typed, seen):
    assert as_seen(typed.translate(HEBREW)) == seen.translate(HEBREW)
