"""The times in logs. One that could be read in two ways, as 03/04/2026 can, is left out."""

import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache

_MONTH_NAMES = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTHS = {name: number for number, name in enumerate(_MONTH_NAMES.split(), 1)}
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
    r"\d\d/[A-Z][a-z]{2}/\d{4}:\d\d:\d\d:\d\d(?:\.\d{1,9})?(?: [-+]\d{4})?"
    r"|\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z| ?[-+]\d\d:?\d\d| UTC)?"
    r"|\d\d-[A-Z][a-z]{2}-\d{4} \d\d:\d\d:\d\d(?:\.\d{1,9})?"
    r"|(?<![\d.])1\d{9}\.\d{3,9}(?![\d.])"
)


def _in_iso_form(parts: re.Match[str]) -> str:
    month = _MONTHS.get(parts["month"].lower(), parts["month"])
    hour, _, rest = parts["clock"].partition(":")
    hours = int(hour) % 12 + 12 * (parts["half"] == "PM") if parts["half"] else hour
    zone = parts["zone"] and (parts["zone"].lstrip("UTCGM") or "Z")
    return f"{parts['year']}-{month:0>2}-{parts['day']:0>2}T{hours:0>2}:{rest}{zone or ''}"


# Neighbouring lines mostly have the same time.
@lru_cache(maxsize=256)
def time_of(text: str) -> datetime | None:
    """It has no zone if the text gives none, or only an abbreviation such as CST, which several zones share."""
    if len(text) > _LONGEST:
        return None
    if number := _SINCE_1970(text):
        fraction = (number[2] + (number[3] or "")).ljust(6, "0")[:6]
        return _EPOCH + timedelta(seconds=int(number[1]), microseconds=int(fraction))
    for form in _FORMS:
        if parts := re.fullmatch(form, text, re.ASCII):
            try:
                time = datetime.fromisoformat(_in_iso_form(parts))
            except ValueError:
                return None
            # Year 1 stands for no time, and the last year cannot be moved to every zone.
            return time if 1970 <= time.year < 9999 else None
    return None
