"""What a signed link must have for its service to accept it: what vendors share. The rest is in their records.

A link that lacks a field may be known to no signer, so a kind is told here by any field that only it has.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from urlcrack.catalog.signing.signatures import Fields, seconds_in
from urlcrack.syntax.parsed import Parsed
from urlcrack.text.times import iso_seconds

VERSION_4_FIELDS = "Credential Date Signature Expires Algorithm SignedHeaders"
_SHA_1 = "[A-Za-z0-9+/]{27}="
DAY = 86_400
WEEK = 7 * DAY


class Fault(NamedTuple):
    title: str
    detail: str
    # The fields at fault, in lower case.
    keys: tuple[str, ...]
    # Otherwise the link can work, but perhaps not as its maker expects.
    is_fatal: bool = True


class Rules(NamedTuple):
    name: str
    # The field that holds the signature, and a regex for a whole one.
    signature_key: str
    shape: str
    # As the vendor spells them.
    required: list[str]
    faults: Iterator[Fault]


class Check(NamedTuple):
    # A link of this kind has one of these fields, or a signature. Spaces separate the names.
    marks: str
    rules_for: Callable[[Fields, Parsed], Rules | None]


def duration_text(seconds: float) -> str:
    return f"{seconds:,.0f} seconds ({seconds / DAY:,.1f} days)"


def _version_4_faults(name: str, prefix: str, fields: Fields) -> Iterator[Fault]:
    date, lifetime, credential = (fields.get(prefix + key, "") for key in ("date", "expires", "credential"))
    seconds, scope = seconds_in(lifetime), credential.split("/")[-4:]
    if lifetime and not lifetime.isdigit():
        yield Fault("The lifetime is not a number.", "It must be a whole number of seconds.", (prefix + "expires",))
    elif lifetime and (seconds is None or seconds > WEEK):
        is_moment = seconds is None or seconds > 30 * 365 * DAY
        given = (
            "It looks like a point in time, not a count of seconds"
            if is_moment
            else f"It is {duration_text(seconds or 0)}"
        )
        detail = f"{given}. {name} refuses more than {WEEK:,} seconds, which is 7 days."
        yield Fault("The lifetime is past the service's limit.", detail, (prefix + "expires",))
    if date and not (re.fullmatch("[0-9]{8}T[0-9]{6}Z", date) and iso_seconds(date) is not None):
        yield Fault("The date of signing is malformed.", "It must be as 20260131T235959Z is.", (prefix + "date",))
    # Version 4A has no region in its scope.
    elif credential and "%" not in credential and "ECDSA" not in fields.get(prefix + "algorithm", ""):
        if credential.count("/") < 4 or not scope[3].endswith("_request"):
            detail = "It must have the key, the day, the region, the service and the request type, divided by slashes."
            yield Fault("The credential is malformed.", detail, (prefix + "credential",))
        elif date and scope[0] != date[:8]:
            detail = "The day in the credential must be that of the date of signing, in UTC."
            yield Fault("The link has two dates.", detail, (prefix + "credential", prefix + "date"))
    if set(re.split(";|%3[Bb]", fields.get(prefix + "signedheaders", ""))) - {"host", ""}:
        detail = "The request must send them with the very values that were signed. A click in a browser does not."
        yield Fault("The signature covers headers.", detail, (prefix + "signedheaders",), is_fatal=False)


def version_4_rules(
    name: str, prefix: str, fields: Fields, names: str = VERSION_4_FIELDS, public_key_shape: str = ".*"
) -> Rules | None:
    """`names` are the required fields, without the prefix."""
    lower = prefix.lower()
    if not fields.get(lower + "credential") and not fields.keys() & {lower + "algorithm", lower + "signature"}:
        return None
    shape = "[0-9a-f]{64}" if "HMAC" in fields.get(lower + "algorithm", "HMAC") else public_key_shape
    required = [prefix + each for each in names.split()]
    return Rules(name, lower + "signature", shape, required, _version_4_faults(name, lower, fields))


def expiry_faults(fields: Fields) -> Iterator[Fault]:
    expires = fields.get("expires", "")
    if expires and (not expires.isdigit() or len(expires) >= 13):
        detail = "It must be whole seconds since 1970" + (
            ", and this looks like milliseconds." if expires.isdigit() else "."
        )
        yield Fault("The time of expiry is malformed.", detail, ("expires",))


def version_2_check(name: str, key: str, shape: str = _SHA_1) -> Check:
    def rules_for(fields: Fields, link: Parsed) -> Rules | None:
        # Amazon's query APIs name their key in the same way, and have a time stamp.
        is_call = fields.keys() & {"signatureversion", "timestamp", "action", "operation", "service"}
        if key.lower() not in fields or is_call:
            return None
        return Rules(name, "signature", shape, [key, "Expires", "Signature"], expiry_faults(fields))

    return Check(key.lower(), rules_for)
