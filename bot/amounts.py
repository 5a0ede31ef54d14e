"""Amounts of chips as people type them (1,000, 1.5k, 1万, half) and as files hold them."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache

from babel import Locale
from babel.numbers import get_decimal_symbol

from bot.notices import RefusedError
from bot.rules.chips import CHIP, Chips

_MAX_TYPED = 40
_MAX_CELL = 400  # the largest float, written out, has 309 digits
_MAX_ECHO = 20

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SIGN = r"r\$|[$£¤¥฿\u20a0-\u20c0￡￥￦🪙💰]"
_UNIT = re.compile(
    rf"{_SIGN}|chips?\b|(?<![a-z])(?:credits?|coins?|usd|eur|gbp|fichas?|jetons?|[çc]ip|fi[şs])\b"
    r"|фиш(?:ка|ки|ек|ку)|チップ|コイン|[円枚칩원개]"
)
_NUMBERS = {
    mark: re.compile(
        r"(?P<whole>\d*"
        rf"|(?!0)\d{{1,3}}(?P<gap>[{other} '’_])\d{{3}}(?:(?P=gap)\d{{3}})*"
        rf"|(?!0)\d\d?(?:[{other}]\d\d)+[{other}]\d{{3}})"  # lakhs and crores: 1,00,000
        rf"(?:[{mark}](?P<fraction>\d+))?"
    )
    for mark, other in (".,", ",.")
}
_SCIENTIFIC = re.compile(r"\d+(?:[.,]\d+)?e[-+]?(\d{1,6})")
_PERCENT = re.compile(r"(\d+(?:[.,]\d\d?)?) ?%|% ?(\d+(?:[.,]\d\d?)?)")  # Turkish puts the sign first
_NEGATIVE = re.compile(r"[-−–] ?(.+)|(.+)-|\((.+)\)")
_BLANK = {"", "-", "–", "—", "null", "none", "\\n"}
_NO_NUMBER = {"inf", "infinity", "∞", "nan", "na", "n/a", "#n/a"}


def _letters(word: str) -> str:
    """A word without the accents, spaces and hyphens that people leave out."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.replace("ı", "i"))))


def _words(meanings: dict[int, str]) -> dict[str, int]:
    return {_letters(word): value for value, words in meanings.items() for word in words.split()}


_PERCENT_WORDS = _words(
    {
        100: "all all-in max maximum todo todas máximo máxima tudo tout tapis alles maximal всё ва-банк "
        "олл-ин макс максимум hepsi tümü tamamı maks maksimum 全部 ぜんぶ 全額 全て すべて オールイン 最大 "
        "マックス 전부 모두 전액 올인 최대",
        50: "half mitad la-mitad metade moitié la-moitié hälfte die-hälfte halb половина половину yarı "
        "yarısı yarım 半分 はんぶん 半額 ハーフ 절반 반 하프",
        0: "min minimum mínimo mínima minimal мин минимум asgari en-az 最小 最低 最少 최소",
    }
)
# Each language's own words for thousands and up come from Babel. These are understood in any language that
# gives them no other meaning.
_SCALES = _words(
    {
        10**3: "k thousand tsd tausend к тыс тысяча тысячи тысяч",
        10**6: "m million millions millionen mio millón millones milhão milhões м кк млн миллион milyon",
        10**9: "b billion milliard milliards milliarde milliarden md mrd bilhão bilhões млрд milyar",
        10**12: "t trillion трлн trilyon",
    }
)
# These mean different amounts in different languages, so only a language's own meaning is taken.
_LOCAL_SCALES = {"mil", "mille", "bin", "bio", "billon", "billones"}
# Words that have two meanings to one reader: an English one, which the table may show, and their own.
_TWO_MEANINGS = {
    "b": "cs da de es fi fr hr hu it nl no pl ro sv",  # where a billion is, or can be, a million million
    "billion": "cs es fi hr hu it nl pl ro sv",
    "trillion": "cs da de es fi fr hr hu it nl no pl ro sv",
    "t": "cs da de fi hr lt no pl sv vi",  # their word for a thousand starts with it, or for vi a billion
    "m": "id",  # a miliar is a thousand million
    "兆": "zh-CN",  # also a million there
}
# Chinese, Japanese and Korean count in ten thousands: 3千万 is 3 thousand ten thousands.
_MYRIADS = {"兆조": 10**12, "億亿억": 10**8, "万萬만": 10**4, "千천": 1000, "百백": 100, "十십": 10}
_MYRIAD = re.compile(f"[{''.join(_MYRIADS)}]")


class _AmbiguousError(ValueError):
    """The text could mean two different numbers."""


def parse_amount(
    text: str, *, wallet: Chips, least: Chips, most: Chips, decimals: bool = False, locale: str = "en-US"
) -> Chips:
    """A number within the limits, or a share of the wallet, which is held to them. Raises RefusedError.

    `locale` is the Discord locale of the member who typed it.
    """
    typed, shown = _plain(text), excerpt(text.strip())
    step = 1 if decimals else CHIP
    if len(typed) > _MAX_TYPED:
        raise RefusedError("amount_unreadable", typed=shown, least=least, most=most)
    if (percent := _percent(typed)) is not None:
        return max(least, min(wallet * percent // 100, most) // step * step)
    try:
        number = _number(_bare(typed), locale)
    except _AmbiguousError:
        raise RefusedError("amount_ambiguous", typed=shown) from None
    except ValueError:
        raise RefusedError("amount_unreadable", typed=shown, least=least, most=most) from None
    amount = number * CHIP
    if amount % step and decimals:
        raise RefusedError("amount_too_fine", typed=shown, least=least, most=most)
    if amount % step:
        raise RefusedError("amount_not_whole", typed=shown, least=least, most=most)
    if amount < least:
        raise RefusedError("amount_too_little", typed=shown, least=least, most=most)
    if amount > most:
        raise RefusedError("amount_too_much", typed=shown, least=least, most=most)
    return int(amount)


def is_share(text: str) -> bool:
    """Whether the text is a word such as half, or a percentage."""
    return len(typed := _plain(text)) <= _MAX_TYPED and _percent(typed) is not None


def cell_readings(cell: str) -> dict[str, Decimal]:
    """A file's cell under each decimal mark that fits: 1,250 has two values, and 7.5 has one.

    A blank is NaN. A cell that stands for an amount but gives no number, such as `n/a` or `NaN`, is infinite.
    """
    if len(cell) > _MAX_CELL:
        return {}
    text = bare_cell(cell)
    if text in _BLANK:
        return dict.fromkeys(".,", Decimal("NaN"))
    if negative := _NEGATIVE.fullmatch(text):
        text = "".join(negative.groups("")).strip()
    if text in _NO_NUMBER or _SCIENTIFIC.fullmatch(text):
        found = dict.fromkeys(".,", Decimal("inf" if text in _NO_NUMBER else text.replace(",", ".")))
    else:
        found = _readings(text)
    return {mark: value.copy_negate() for mark, value in found.items()} if negative else found


def bare_cell(cell: str) -> str:
    """A cell without its currency."""
    return _bare(_plain(cell))


def excerpt(text: str, length: int = _MAX_ECHO) -> str:
    """The start of somebody's input, fit to show in a one-line message."""
    shown = "".join(char if char.isprintable() else " " for char in text[:length])
    return f"{shown}…" if len(text) > length else shown


def _plain(text: str) -> str:
    return " ".join(text.translate(_FULL_WIDTH).lower().split())


def _bare(text: str) -> str:
    return " ".join(_UNIT.sub(" ", text).split()).removeprefix("+").lstrip()


def _readings(text: str) -> dict[str, Decimal]:
    found = {}
    for mark, pattern in _NUMBERS.items():
        if text and (match := pattern.fullmatch(text)):
            whole = "".join(filter(str.isdecimal, match["whole"]))
            found[mark] = Decimal(f"{whole}.{match['fraction'] or ''}")
    return found


def _percent(typed: str) -> Fraction | int | None:
    if match := _PERCENT.fullmatch(typed):
        percent = Fraction((match[1] or match[2]).replace(",", "."))
        return percent if 0 < percent <= 100 else None
    return _PERCENT_WORDS.get(_letters(typed)) if typed[:1].isalpha() else None


@lru_cache(maxsize=256)  # the bet buttons send the same few amounts
def _number(text: str, locale: str) -> Fraction:
    if re.match(r"[-−–] ?[\d.,]", text):
        return -_number(text[1:].strip(), locale)
    if (match := _SCIENTIFIC.fullmatch(text)) and len(match[1]) <= 2:
        return Fraction(Decimal(text.replace(",", ".")))
    if _MYRIAD.search(text):
        has_foreign_mark = _decimal_mark(locale) == "," and re.search(r"[.,]\d{3}", text)
        if has_foreign_mark or any(_has_two_meanings(char, locale) for char in text):
            raise _AmbiguousError
        return _in_myriads(text, list(_MYRIADS))
    if match := re.fullmatch(r"(.*\d) ?([^\W\d][^\d%]*)", text):
        scale, found = _scale(_letters(match[2]), locale), _readings(match[1])
        # A picture may show 1.234K, but 1.500k is as likely to be somebody's thousands.
        has_decimals = _decimal_mark(locale) in match[1] and not match[1].endswith("0")
        if len(set(found.values())) > 1 and not has_decimals:
            raise _AmbiguousError
        return Fraction(min(found.values())) * scale
    found = _readings(text)
    if re.search(r"[.,]\d{3}0+$", text) if found else re.fullmatch(r"\d+(?:[., ]+\d+)+", text):
        raise _AmbiguousError
    # Chips never have three decimals, so 1.000 and 1,000 are both a thousand in any language.
    return Fraction(max(found.values()))


def _scale(word: str, locale: str) -> int:
    """What a word after a number multiplies it by."""
    scale = _own_scales(locale).get(word) or _SCALES.get(word)
    if _has_two_meanings(word, locale) or (word in _LOCAL_SCALES and not scale):
        raise _AmbiguousError
    if not scale:
        raise ValueError(word)
    return scale


def _has_two_meanings(word: str, locale: str) -> bool:
    return not {locale, locale.partition("-")[0]}.isdisjoint(_TWO_MEANINGS.get(word, "").split())


@cache
def _own_scales(locale: str) -> dict[str, int]:
    """A language's words and abbreviations for large numbers, from patterns such as `00 Mio.` for 10^7."""
    lengths = Locale.parse(locale, sep="-").compact_decimal_formats.values()
    return {
        _letters(each.pattern.replace("0", "").lower()): int(size) // 10 ** (each.pattern.count("0") - 1)
        for plurals in lengths
        for sizes in plurals.values()
        for size, each in sizes.items()
        if "0" in each.pattern
    }


@cache
def _decimal_mark(locale: str) -> str:
    """By the language alone, as Latin America is shown the numbers of Spain."""
    return get_decimal_symbol(locale.partition("-")[0])


def _in_myriads(text: str, units: list[str]) -> Fraction:
    """A number such as 1万5千, which may use only these units, the largest first."""
    for at, unit in enumerate(units):
        if found := re.fullmatch(f"(.*?) ?[{unit}] ?(.*)", text):
            size, smaller = _MYRIADS[unit], units[at + 1 :]
            rest = _in_myriads(found[2], smaller) if found[2] else 0
            # In speech, 1万5 can be short for 1万5千.
            if rest >= size or (size > 10 and re.fullmatch(r"\d", found[2])):
                raise _AmbiguousError
            return (_in_myriads(found[1], smaller) if found[1] else Fraction(1)) * size + rest
    if not (values := _readings(text)):
        raise ValueError(text)
    return Fraction(next(iter(values.values())))  # these languages write decimals after a point
