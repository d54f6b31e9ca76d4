"""Decoders for times, and for ids that hold one."""

import re
import time

from urlcrack.catalog.decoders.record import Decoded, Hints, NodeKind, Shape, decoder
from urlcrack.syntax.shapes import iso_seconds, time_text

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


def _is_past(seconds: float, since_year: int) -> bool:
    return (since_year - 1970) * _YEAR <= seconds <= time.time() + _YEAR


def _time(label: str, seconds: float) -> Decoded:
    return Decoded(NodeKind.TIME, label, time_text(seconds), moment=seconds)


def _dated_id(label: str, seconds: float, prefix: str = "") -> Decoded:
    return Decoded(NodeKind.ID, label, f"{prefix}made {time_text(seconds)}", moment=seconds)


@decoder(Shape.WORD, Shape.OTHER)
def iso_time(value: str, hints: Hints) -> Decoded | None:
    match = _ISO.fullmatch(value)
    if match is None:
        return None
    # The + of a zone may have gone through a form decoder.
    seconds = iso_seconds(value[: match.start(1)] + match[1].replace(" ", "+") if match[1] else value)
    if seconds is None:
        return None
    decoded = _time("ISO time", seconds)
    return decoded if match[1] else decoded._replace(text=decoded.text.replace("UTC", "(no time zone)"))


@decoder(Shape.DIGITS)
def snowflake(value: str, hints: Hints) -> Decoded | None:
    ids = hints.site.ids if hints.site else None
    if hints.site is None or ids is None or not (15 <= len(value) <= 20 and value.isascii()):
        return None
    seconds = ((int(value) >> ids.shift) + ids.epoch) / ids.per_second
    return _dated_id(f"{hints.site.name} id", seconds) if _is_past(seconds, 2010) else None


@decoder(Shape.DIGITS, Shape.OTHER)
def unix_time(value: str, hints: Hints) -> Decoded | None:
    match = _UNIX.fullmatch(value)
    if match is None or hints.in_path:
        return None
    seconds = int(match[1] or match[2])
    # Any ten digits are some time, so a value under another name must be near the present.
    if _TIME_KEY.search(hints.key):
        is_plausible = 30 * _YEAR <= seconds <= 131 * _YEAR
    else:
        is_plausible = not _ID_KEY.search(hints.key) and _is_past(seconds, 2015)
    return _time("Unix time", seconds) if is_plausible else None


@decoder(Shape.WORD)
def uuid(value: str, hints: Hints) -> Decoded | None:
    match = _UUID.fullmatch(value)
    if match is None:
        return None
    first, second, version, third = match.groups()
    if version in _UUID_KINDS:
        return Decoded(NodeKind.ID, "UUID", f"version {version}, {_UUID_KINDS[version]}")
    if version == "7":
        seconds = int(first + second, 16) / 1000
    else:
        ticks = int(third + second + first if version == "1" else first + second + third, 16)
        seconds = ticks / 10_000_000 - _SECONDS_FROM_1582_TO_1970
    if not _is_past(seconds, 1990):
        return Decoded(NodeKind.ID, "UUID", f"version {version}")
    return _dated_id("UUID", seconds, f"version {version}, ")


@decoder(Shape.WORD)
def ulid(value: str, hints: Hints) -> Decoded | None:
    if len(value) != 26 or value.isdigit() or not _ULID.fullmatch(value.upper()):
        return None
    seconds = sum(_CROCKFORD.index(digit) << 5 * place for place, digit in enumerate(value.upper()[9::-1])) / 1000
    return _dated_id("ULID", seconds) if _is_past(seconds, 2016) else None


@decoder(Shape.WORD, is_last_resort=True)
def object_id(value: str, hints: Hints) -> Decoded | None:
    if value.isdigit() or not _OBJECT_ID.fullmatch(value):
        return None
    seconds = int(value[:8], 16)
    return _dated_id("ObjectId", seconds) if _is_past(seconds, 2009) else None
