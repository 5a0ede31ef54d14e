"""Lengths of time as people type them: 12h, 1d 12h, a week, 3 jours, 30分."""

import re
import unicodedata
from fractions import Fraction

from bot.notices import RefusedError
from bot.runtime.clock import DAY, HOUR, MINUTE

_LONGEST = 365 * DAY
_MAX_TYPED = 80

_UNITS = {
    name: seconds
    for seconds, names in (
        (1, "s sec secs second seconds"),
        (MINUTE, "m min mins minute minutes minuto minutos minuten dk dakika 分 分間 분"),
        (MINUTE, "мин минута минуту минуты минут"),
        (HOUR, "h hr hrs hour hours hora horas heure heures std stunde stunden sa saat 時間 시간"),
        (HOUR, "ч час часа часов"),
        (DAY, "d day days día días dia dias j jour jours tag tage gün gun 日 日間 일"),
        (DAY, "д дн день дня дней"),
        (7 * DAY, "w wk wks week weeks semana semanas semaine semaines woche wochen hafta 週 週間 주 주일"),
        (7 * DAY, "нед неделя неделю недели недель"),
        (14 * DAY, "fortnight fortnights"),
        (30 * DAY, "mo mos mth mths month months mes mês meses mois monat monate ay か月 ヶ月 カ月 개월 달"),
        (30 * DAY, "мес месяц месяца месяцев"),
        (365 * DAY, "y yr yrs year years año ano an jahr yıl yil год 年 년"),
    )
    for name in names.split()
}
_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
_WORDS = {"a": "1", "an": "1", "half a": "0.5", "half an": "0.5"} | {
    word: str(count) for count, word in enumerate(_COUNTING.split(), 1)
}
_PART = re.compile(
    rf"(?:(?P<number>[0-9]+(?:[.,][0-9]{{1,2}})?) ?|(?P<word>{'|'.join(_WORDS)}) )"
    r"(?P<unit>[^\W\d_]+)(?:,? and |, ?|\.? ?)(?<!\.(?=[0-9]))"
)


def parse_duration(text: str) -> int:
    """Seconds, from 1 minute to 365 days. A month is 30 days."""
    typed = " ".join(unicodedata.normalize("NFKC", text).split())
    if not typed:
        raise RefusedError("duration_empty")
    if len(typed) > _MAX_TYPED:
        raise RefusedError("duration_too_wordy")
    # Other bots read a capital M as months, and a break taken by mistake cannot be shortened.
    if re.fullmatch(r"[0-9]+ ?M", typed):
        raise RefusedError("duration_capital_m", typed=typed)
    seconds = _add_up(typed.lower().removeprefix("for "))
    if seconds < MINUTE:
        raise RefusedError("duration_too_short", typed=typed)
    if seconds > _LONGEST:
        raise RefusedError("duration_too_long", typed=typed)
    return round(seconds)


def _add_up(typed: str) -> Fraction:
    counts: dict[int, Fraction] = {}
    rest = typed
    while rest:
        if re.fullmatch(r"[0-9]+(?:[.,:][0-9]+)*", rest):
            raise RefusedError("duration_no_unit", typed=typed)
        part = _PART.match(rest)
        if not part or part["unit"] not in _UNITS:
            raise RefusedError("duration_unknown", typed=typed)
        unit = _UNITS[part["unit"]]
        if unit in counts:
            raise RefusedError("duration_unit_twice", typed=typed)
        counts[unit] = Fraction((part["number"] or _WORDS[part["word"]]).replace(",", "."))
        rest = rest[part.end() :]
    return sum((unit * count for unit, count in counts.items()), Fraction())
