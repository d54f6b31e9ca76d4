"""The times in logs. One that could be read in two ways, as 03/04/2026 can, is left out."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache

_MONTH_NAMES = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTHS = {name: str(number) for number, name in enumerate(_MONTH_NAMES.split(), 1)}
_CLOCK = r"(?P<clock>\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?)(?: ?(?P<half>[AP]M))?"
_ZONE = r"(?: ?(?P<zone>Z|(?:UTC|GMT)?[-+]\d\d(?::?\d\d)?|UTC|GMT)| [A-Z]{2,5})?"
_WEEKDAY = r"(?:[A-Z][a-z]{2},? )?"
_FORMS = (
    rf"{_WEEKDAY}(?P<day>\d\d?)[-/ ](?P<month>[A-Za-z]{{3}})[-/ ](?P<year>\d{{4}})[: ]{_CLOCK}{_ZONE}",
    rf"(?P<year>\d{{4}})[-/:](?P<month>\d\d?)[-/:](?P<day>\d\d?)[-T ]{_CLOCK}{_ZONE}",
    rf"{_WEEKDAY}(?P<month>[A-Za-z]{{3}}) +(?P<day>\d\d?),? (?P<year>\d{{4}}),? (?:@ )?{_CLOCK}{_ZONE}",
    rf"{_WEEKDAY}(?P<month>[A-Za-z]{{3}}) +(?P<day>\d\d?) {_CLOCK}{_ZONE} (?P<year>\d{{4}})",
    rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{{4}}),? {_CLOCK}{_ZONE}",
    rf"(?P<day>1[3-9]|[23]\d)/(?P<month>\d\d?)/(?P<year>\d{{4}}),? {_CLOCK}{_ZONE}",
    rf"(?P<month>\d\d?)/(?P<day>1[3-9]|[23]\d|(?P=month))/(?P<year>\d{{4}}),? {_CLOCK}{_ZONE}",
)
# Seconds, or their thousandths, millionths or billionths, from 1973 on.
_SINCE_1970 = re.compile(r"(\d{9,10})((?:\d{3}){0,3})(?:\.(\d+))?", re.ASCII).fullmatch
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LONGEST = 50

# A time with its year, among the other words of a line.
TIME = (
    r"\d\d/[A-Z][a-z]{2}/\d{4}[: ]\d\d:\d\d:\d\d(?:\.\d{1,9})?(?: [-+]\d{4})?"
    r"|[A-Z][a-z]{2} [ \d]\d \d{4} \d\d:\d\d:\d\d(?: UTC)?"
    r"|\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z| ?[-+]\d\d:?\d\d| UTC)?"
    r"|\d\d-[A-Z][a-z]{2}-\d{4} \d\d:\d\d:\d\d(?:\.\d{1,9})?"
    r"|(?<![\d.])1\d{9}\.\d{3,9}(?![\d.])"
)


# Compiling these would slow the start of every scan.
@cache
def _matchers() -> list[Callable[[str], re.Match[str] | None]]:
    return [re.compile(form, re.ASCII).fullmatch for form in _FORMS]


def _in_iso_form(parts: re.Match[str]) -> str:
    year, month, day, clock, half, zone = parts.group("year", "month", "day", "clock", "half", "zone")
    hour, _, rest = clock.partition(":")
    if half:
        hour = str(int(hour) % 12 + 12 * (half == "PM"))
    month, zone = _MONTHS.get(month.lower(), month), (zone.lstrip("UTCGM") or "Z") if zone else ""
    return f"{year}-{month.zfill(2)}-{day.zfill(2)}T{hour.zfill(2)}:{rest}{zone}"


# Neighbouring lines mostly have the same time.
@lru_cache(maxsize=256)
def time_of(text: str) -> datetime | None:
    """It has no zone if the text gives none, or only an abbreviation such as CST, which several zones share."""
    if len(text) > _LONGEST:
        return None
    if number := _SINCE_1970(text):
        seconds, more_digits, decimals = number.groups("")
        return _EPOCH + timedelta(0, int(seconds), int(f"{more_digits}{decimals}000000"[:6]))
    for match in _matchers():
        if parts := match(text):
            try:
                time = datetime.fromisoformat(_in_iso_form(parts))
            except ValueError:
                return None
            # Year 1 stands for no time, and the last year cannot be moved to every zone.
            return time if 1970 <= time.year < 9999 else None
    return None
