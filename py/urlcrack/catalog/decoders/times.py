"""Decoders for times, and for ids that hold one."""

import re

from urlcrack.catalog.decoders.decoder import Decoded, Hints, NodeKind, Shape, decoder
from urlcrack.catalog.moments import SECONDS_FROM_YEAR_1, YEAR, is_past, moment_text
from urlcrack.catalog.sites.page_kinds import number_in
from urlcrack.catalog.sites.social import record_key_time
from urlcrack.text.patterns import lazy_pattern
from urlcrack.text.times import iso_seconds

_TIME_KEY = lazy_pattern(
    r"time|date|expir|stamp|since|until|epoch|created|updated|issued|valid|before|after|deadline"
    r"|(?:\A|[._-])(?:t|ts|tm|e|_|exp|iat|nbf|at|start|end|from|to|st|se|dt)\Z",
    re.IGNORECASE,
)
_ID_KEY = lazy_pattern(
    r"id\Z|id[_-]|sku|order|phone|tel|mobile|isbn|ean|asin|acc|num|no\Z|code|ref|item|zip|\A[pq]\Z",
    re.IGNORECASE,
)
_NAMES_AN_ID = r"(?i:\Aids?|[_.-]id|ksuid)\Z|[a-z]I[Dd]\Z"
_UNIX = lazy_pattern(r"([0-9]{9,10})(?:\.([0-9]{1,9}))?|([0-9]{10})((?:[0-9]{3}){1,3})")
_ISO = lazy_pattern(
    r"[12][0-9]{3}(?:-[01][0-9]-[0-3][0-9][T ][0-9:.]{5,18}|[01][0-9][0-3][0-9]T[0-9]{6})(Z|[+ -][0-9:]{2,5})?"
)
_UUID = lazy_pattern(
    r"\{?([0-9a-f]{8})-([0-9a-f]{4})-([1-8])([0-9a-f]{3})-[89ab][0-9a-f]{3}-[0-9a-f]{12}\}?", re.IGNORECASE
)
_UUID_KINDS = {"2": "DCE", "3": "from a name", "4": "random", "5": "from a name", "8": "custom"}
_SECONDS_FROM_1582_TO_1970 = 12_219_292_800
_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_ULID = lazy_pattern(f"0[{_CROCKFORD}]{{25}}")
_BASE62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_KSUID_EPOCH, _SONYFLAKE_EPOCH = 1_400_000_000, 1_409_529_600
_SECONDS_FROM_1601 = 11_644_473_600
# Each with its ticks in a second, and the seconds from its start to 1970.
_CLOCKS = {
    "Unix time": (1, 0),
    "Windows file time": (10**7, _SECONDS_FROM_1601),
    "WebKit time": (10**6, _SECONDS_FROM_1601),
    "WebKit time in milliseconds": (10**3, _SECONDS_FROM_1601),
    ".NET ticks": (10**7, SECONDS_FROM_YEAR_1),
}
_OBJECT_ID = lazy_pattern("[0-9a-f]{24}")


def _time(label: str, seconds: float) -> Decoded:
    return Decoded(NodeKind.TIME, label, moment_text(seconds), moment=seconds)


def dated_id(label: str, seconds: float, prefix: str = "") -> Decoded:
    return Decoded(NodeKind.ID, label, f"{prefix}made {moment_text(seconds)}", moment=seconds)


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


@decoder(Shape.DIGITS, Shape.OTHER)
def unix_time(value: str, hints: Hints) -> Decoded | None:
    match = _UNIX.fullmatch(value)
    if match is None or hints.in_path:
        return None
    seconds = float(f"{match[1] or match[3]}.{(match[2] or match[4] or '0')[:3]}")
    # Any ten digits are some time, so a value under another name must be near the present.
    if _TIME_KEY.search(hints.key):
        is_plausible = 30 * YEAR <= seconds <= 131 * YEAR
    else:
        is_plausible = not _ID_KEY.search(hints.key) and is_past(seconds, 2015)
    return _time("Unix time", seconds) if is_plausible else None


def _read_uuid(value: str) -> Decoded | None:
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
    if not is_past(seconds, 1990):
        return Decoded(NodeKind.ID, "UUID", f"version {version}")
    return dated_id("UUID", seconds, f"version {version}, ")


@decoder(Shape.WORD, lengths=(36,))
def uuid(value: str, hints: Hints) -> Decoded | None:
    return _read_uuid(value)


@decoder(Shape.WORD, is_last_resort=True, lengths=(32,))
def undivided_uuid(value: str, hints: Hints) -> Decoded | None:
    """Without its hyphens, only a date that fits tells it from a hash."""
    found = _read_uuid("-".join((value[:8], value[8:12], value[12:16], value[16:20], value[20:])))
    return found if found and found.moment and is_past(found.moment, 2005) else None


@decoder(Shape.WORD, lengths=(26,))
def ulid(value: str, hints: Hints) -> Decoded | None:
    if not _ULID.fullmatch(value.upper()):
        return None
    seconds = number_in(value.upper()[:10], _CROCKFORD) / 1000
    return dated_id("ULID", seconds) if is_past(seconds, 2016) else None


@decoder(Shape.WORD, is_last_resort=True, lengths=(24,))
def object_id(value: str, hints: Hints) -> Decoded | None:
    if not _OBJECT_ID.fullmatch(value):
        return None
    seconds = int(value[:8], 16)
    return dated_id("ObjectId", seconds) if is_past(seconds, 2009) else None


@decoder(Shape.WORD, is_last_resort=True, lengths=(27,))
def ksuid(value: str, hints: Hints) -> Decoded | None:
    """One random word in twenty has a date that fits, so its name must call it an id. A path does not."""
    if value[0] > "4" or not value.isalnum() or not (hints.is_alone or re.search(_NAMES_AN_ID, hints.key)):
        return None
    seconds = (number_in(value, _BASE62) >> 128) + _KSUID_EPOCH
    is_mixed = not value.islower() and not value.isupper()
    return dated_id("Possible KSUID", seconds) if is_mixed and is_past(seconds, 2017) else None


@decoder(Shape.WORD, is_last_resort=True, lengths=(13,))
def record_key(value: str, hints: Hints) -> Decoded | None:
    """Bluesky's, away from its site: in an at:// link, or under the name of an id."""
    is_named = re.search(r"\Aapp\.bsky\.|(?i:rkey|id)\Z", hints.key)
    if not re.fullmatch("3[2-7a-z]{12}", value) or not (is_named or hints.is_alone):
        return None
    seconds = record_key_time(value)
    return dated_id("AT Protocol record key", seconds) if is_past(seconds, 2022) else None


@decoder(Shape.WORD, is_last_resort=True, lengths=(15,))
def sonyflake(value: str, hints: Hints) -> Decoded | None:
    """Only the first id of its hundredth of a second, as nearly all are, stands out from other hex ids."""
    if not re.fullmatch("[0-9a-f]{9}00[0-9a-f]{4}", value) or not (hints.is_alone or _ID_KEY.search(hints.key)):
        return None
    seconds = (int(value, 16) >> 24) / 100 + _SONYFLAKE_EPOCH
    return dated_id("Sonyflake", seconds) if is_past(seconds, 2016) else None


@decoder(Shape.DIGITS, Shape.WORD, is_last_resort=True, lengths=(8, 14, 15, 16, 17, 18))
def other_clock(value: str, hints: Hints) -> Decoded | None:
    """Other counts of time, also in hex. A name that speaks of time makes them convincing; alone, they are possible."""
    if hints.in_path or not re.fullmatch("[0-9a-fA-F]+", value) or not (hints.is_alone or _TIME_KEY.search(hints.key)):
        return None
    is_hex = not value.isdigit()
    for label, (per_second, start) in _CLOCKS.items():
        seconds = (int(value, 16 if is_hex else 10) - start * per_second) / per_second
        if is_past(seconds, 2010):
            return _time("Possible " * hints.is_alone + label + " in hex" * is_hex, seconds)
    return None
