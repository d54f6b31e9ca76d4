"""Decoders for times, and for ids that hold one."""

import re
import time
from datetime import UTC, datetime

from urlcrack.catalog.decoders.record import Hints, Step
from urlcrack.syntax.shapes import time_text

_YEAR = 365.25 * 86400
_TIME_KEY = re.compile(
    r"time|date|expir|stamp|since|until|epoch|created|updated|issued|valid|before|after|deadline"
    r"|(?:\A|[._-])(?:t|ts|tm|e|_|exp|iat|nbf|at|start|end|from|to|st|se|dt)\Z",
    re.IGNORECASE,
)
_ID_KEY = re.compile(
    r"id\Z|id[_-]|sku|order|phone|tel|mobile|isbn|ean|asin|acc|num|no\Z|code|ref|item|zip|\A[pq]\Z",
    re.IGNORECASE,
)
_UNIX = re.compile(r"([0-9]{9,10})(?:\.[0-9]{1,9})?|([0-9]{10})(?:[0-9]{3}){1,3}")
_ISO = re.compile(
    r"[12][0-9]{3}(?:-[01][0-9]-[0-3][0-9][T ][0-9:.]{5,18}|[01][0-9][0-3][0-9]T[0-9]{6})(Z|[+ -][0-9:]{2,5})?"
)
_UUID = re.compile(
    r"\{?([0-9a-f]{8})-([0-9a-f]{4})-([1-8])([0-9a-f]{3})-[89ab][0-9a-f]{3}-[0-9a-f]{12}\}?", re.IGNORECASE
)
_UUID_KINDS = {"2": "DCE", "3": "from a name", "4": "random", "5": "from a name", "8": "custom"}
_SECONDS_FROM_1582_TO_1970 = 12_219_292_800
_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_ULID = re.compile(f"0[{_CROCKFORD}]{{25}}")
_OBJECT_ID = re.compile("[0-9a-f]{24}")
# The site's name, the bits to drop, the epoch in the id's unit, and that unit per second.
_X, _DISCORD = ("X", 22, 1_288_834_974_657, 1000), ("Discord", 22, 1_420_070_400_000, 1000)
_SNOWFLAKES = {"x.com": _X, "twitter.com": _X, "tiktok.com": ("TikTok", 32, 0, 1)} | dict.fromkeys(
    ("discord.com", "discordapp.com", "discordapp.net"), _DISCORD
)


def _is_past(seconds: float, since_year: int) -> bool:
    return (since_year - 1970) * _YEAR <= seconds <= time.time() + _YEAR


def _moment(kind: str, seconds: float, prefix: str = "") -> Step:
    return Step(kind, prefix + time_text(seconds), moment=seconds)


def iso_seconds(value: str) -> float | None:
    """A time without a zone is taken as UTC."""
    try:
        moment = datetime.fromisoformat(value)
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    except (ValueError, OverflowError):
        return None


def iso_time(value: str, hints: Hints) -> Step | None:
    match = _ISO.fullmatch(value)
    if match is None:
        return None
    # The + of a zone may have gone through a form decoder.
    seconds = iso_seconds(value[: match.start(1)] + match[1].replace(" ", "+") if match[1] else value)
    if seconds is None:
        return None
    step = _moment("ISO time", seconds)
    return step if match[1] else step._replace(text=step.text.replace("UTC", "(no time zone)"))


def unix_time(value: str, hints: Hints) -> Step | None:
    match = _UNIX.fullmatch(value)
    if match is None or hints.in_path:
        return None
    seconds = int(match[1] or match[2])
    # Any ten digits are some time, so a value under another name must be near the present.
    if _TIME_KEY.search(hints.key):
        is_plausible = 30 * _YEAR <= seconds <= 131 * _YEAR
    else:
        is_plausible = not _ID_KEY.search(hints.key) and _is_past(seconds, 2015)
    return _moment("Unix time", seconds) if is_plausible else None


def snowflake(value: str, hints: Hints) -> Step | None:
    if hints.site not in _SNOWFLAKES or not (15 <= len(value) <= 20 and value.isascii() and value.isdigit()):
        return None
    name, shift, epoch, per_second = _SNOWFLAKES[hints.site]
    seconds = ((int(value) >> shift) + epoch) / per_second
    return _moment(f"{name} id", seconds, "made ") if _is_past(seconds, 2010) else None


def uuid(value: str, hints: Hints) -> Step | None:
    match = _UUID.fullmatch(value)
    if match is None:
        return None
    first, second, version, third = match.groups()
    if version in _UUID_KINDS:
        return Step("UUID", f"version {version}, {_UUID_KINDS[version]}")
    if version == "7":
        seconds = int(first + second, 16) / 1000
    else:
        ticks = int(third + second + first if version == "1" else first + second + third, 16)
        seconds = ticks / 10_000_000 - _SECONDS_FROM_1582_TO_1970
    if not _is_past(seconds, 1990):
        return Step("UUID", f"version {version}")
    return _moment("UUID", seconds, f"version {version}, made ")


def ulid(value: str, hints: Hints) -> Step | None:
    if len(value) != 26 or value.isdigit() or not _ULID.fullmatch(value.upper()):
        return None
    seconds = sum(_CROCKFORD.index(digit) << 5 * place for place, digit in enumerate(value.upper()[9::-1])) / 1000
    return _moment("ULID", seconds, "made ") if _is_past(seconds, 2016) else None


def object_id(value: str, hints: Hints) -> Step | None:
    if value.isdigit() or not _OBJECT_ID.fullmatch(value):
        return None
    seconds = int(value[:8], 16)
    return _moment("ObjectId", seconds, "made ") if _is_past(seconds, 2009) else None
