"""What each kind of signed link must have for its service to accept it, from the vendors' documentation.

A link that lacks a field may be known to no signer, so a kind is told here by any field that only it has.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from urlcrack.catalog.signatures import Fields, host_of, seconds_in
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.shapes import iso_seconds, time_text

_DAY = 86_400
_WEEK = 7 * _DAY
_S3_REGION = re.compile(r"(?:\A|\.)s3[.-](?:dualstack\.)?([a-z]{2}(?:-[a-z]+)+-[0-9])\.amazonaws\.com")
_AZURE_VERSION = re.compile("20[0-9]{2}-[0-9]{2}-[0-9]{2}")
_AZURE_TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T[0-9:.]{5,16}(?:Z|[+-][0-9]{2}:[0-9]{2})?)?")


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
    seal: str
    shape: str
    # As the vendor spells them.
    required: list[str]
    faults: Iterator[Fault]


def _duration(seconds: float) -> str:
    return f"{seconds:,.0f} seconds ({seconds / _DAY:,.1f} days)"


def _version_4_faults(name: str, prefix: str, fields: Fields, link: Parsed) -> Iterator[Fault]:
    date, lifetime, credential = (fields.get(prefix + key, "") for key in ("date", "expires", "credential"))
    seconds, scope = seconds_in(lifetime), credential.split("/")[-4:]
    if lifetime and not lifetime.isdigit():
        yield Fault("The lifetime is not a number.", "It must be a whole number of seconds.", (prefix + "expires",))
    elif lifetime and (seconds is None or seconds > _WEEK):
        is_moment = seconds is None or seconds > 30 * 365 * _DAY
        given = (
            "It looks like a point in time, not a count of seconds" if is_moment else f"It is {_duration(seconds or 0)}"
        )
        detail = f"{given}. {name} refuses more than {_WEEK:,} seconds, which is 7 days."
        yield Fault("The lifetime is past the service's limit.", detail, (prefix + "expires",))
    elif credential.startswith("ASIA") and (seconds or 0) > _DAY / 2:
        detail = "It is signed with temporary credentials, and ends with them: for a role, after 12 hours at most."
        yield Fault("The link may expire before its time.", detail, (prefix + "expires",), is_fatal=False)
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
        elif (region := _S3_REGION.search(host_of(link))) and region[1] != scope[1]:
            detail = f"The host is in {region[1]}. Give the client that signs the bucket's region."
            yield Fault("The link is signed for another region.", detail, (prefix + "credential",))
    if set(re.split(";|%3[Bb]", fields.get(prefix + "signedheaders", ""))) - {"host", ""}:
        detail = "The request must send them with the very values that were signed. A click in a browser does not."
        yield Fault("The signature covers headers.", detail, (prefix + "signedheaders",), is_fatal=False)


def _version_4(name: str, prefix: str, fields: Fields, link: Parsed) -> Rules | None:
    lower = prefix.lower()
    credential = fields.get(lower + "credential", "")
    if not credential and not fields.keys() & {lower + "algorithm", lower + "signature"}:
        return None
    names = ["Credential", "Date", "Signature", "Expires", "Algorithm", "SignedHeaders"]
    if prefix == "x-oss-":
        # Its version 2 has the same prefix.
        if fields.get("x-oss-signature-version") == "OSS2":
            return None
        names = ["credential", "date", "signature", "expires", "signature-version"]
    elif prefix == "X-Amz-":
        names += ["Security-Token"] * credential.startswith("ASIA")
        # Amazon's other services take such links too, and need no lifetime.
        if credential.endswith("/aws4_request") and "/s3" not in credential:
            name, names = "AWS", [each for each in names if each != "Expires"]
    is_hmac = "HMAC" in fields.get(lower + "algorithm", "HMAC")
    shape = "[0-9a-f]{64}" if is_hmac else "(?:[0-9a-f]{256}){1,4}" if prefix == "X-Goog-" else ".*"
    faults = _version_4_faults(name, lower, fields, link)
    return Rules(name, lower + "signature", shape, [prefix + each for each in names], faults)


def _expiry_faults(fields: Fields) -> Iterator[Fault]:
    expires = fields.get("expires", "")
    if expires and (not expires.isdigit() or len(expires) >= 13):
        detail = "It must be whole seconds since 1970" + (
            ", and this looks like milliseconds." if expires.isdigit() else "."
        )
        yield Fault("The time of expiry is malformed.", detail, ("expires",))


def _version_2(name: str, key: str, shape: str, fields: Fields) -> Rules | None:
    # Amazon's query APIs name their key in the same way, and have a time stamp.
    if key.lower() not in fields or fields.keys() & {"signatureversion", "timestamp", "action", "operation", "service"}:
        return None
    return Rules(name, "signature", shape, [key, "Expires", "Signature"], _expiry_faults(fields))


def _cloudfront_faults(fields: Fields) -> Iterator[Fault]:
    yield from _expiry_faults(fields)
    if keys := tuple(key for key in ("signature", "policy") if re.search("[/=]", fields.get(key, ""))):
        yield Fault("The link has plain base64.", "CloudFront wants - for +, _ for = and ~ for /.", keys)


def _cloudfront(fields: Fields) -> Rules | None:
    if "key-pair-id" not in fields:
        return None
    required = ["Key-Pair-Id", "Signature", "Policy" if "policy" in fields else "Expires"]
    shape = r"(?:[\w~-]{4}){22,}"
    return Rules("Amazon CloudFront", "signature", shape, required, _cloudfront_faults(fields))


def _azure_faults(fields: Fields, link: Parsed) -> Iterator[Fault]:
    times = {key: fields[key] for key in ("st", "se", "skt", "ske") if fields.get(key)}
    moments = {key: iso_seconds(text) if _AZURE_TIME.fullmatch(text) else None for key, text in times.items()}
    if keys := tuple(key for key, moment in moments.items() if moment is None and "%" not in times[key]):
        yield Fault("A time is malformed.", "It must be as 2026-01-31T23:59:59Z is, or a date alone.", keys)
    start, end, key_start, key_end = map(moments.get, ("st", "se", "skt", "ske"))
    if start and end and end <= start:
        yield Fault("The link is never valid.", "Its end (se) is not after its start (st).", ("st", "se"))
    # A key may be asked for with a start in the past, against clocks that differ.
    if key_start and key_end and key_end - key_start > _WEEK + _DAY:
        detail = (
            f"Its user delegation key runs for {_duration(key_end - key_start)}. Azure gives one for 7 days at most."
        )
        yield Fault("The lifetime is past the service's limit.", detail, ("skt", "ske"))
    if end and key_end and key_end < end:
        detail = f"It ends with its user delegation key, at {time_text(key_end)}. Azure gives one for 7 days at most."
        yield Fault("The link outlives its key.", detail, ("se", "ske"))
    if fields.get("spr") == "https" and link.scheme == "http":
        yield Fault("The link is signed for https only.", "It is refused over http.", ("spr",))
    letters = re.sub("[^racwdl]", "", fields.get("sp", ""))
    if "sr" in fields and not re.fullmatch("r?a?c?w?d?l?", letters):
        yield Fault("The rights are out of order.", "Each comes once, and in the order of racwdl.", ("sp",))


def _azure(fields: Fields, link: Parsed) -> Rules | None:
    host = host_of(link)
    marks = len(fields.keys() & {"sig", "sv", "se", "sp", "sr", "srt"})
    is_storage = ".core." in host and re.search(r"\.(?:blob|dfs|file|queue|table)\.core\.", host)
    if marks < 2 or not (_AZURE_VERSION.fullmatch(fields.get("sv", "")) or is_storage):
        return None
    # A stored policy can hold the rights and the end.
    required = ["sv", "sig"] if "si" in fields else ["sv", "sig", "sp", "se"]
    if fields.keys() & {"ss", "srt"}:
        required += ["ss", "srt"]
    elif re.search(r"\.(?:blob|dfs|file)\.core\.", host):
        required += ["sr", "sdd"] if fields.get("sr") == "d" else ["sr"]
    if fields.keys() & {"skoid", "sktid", "ske"}:
        required += ["skoid", "sktid", "ske", "sks", "skv"]
    return Rules("Azure Storage", "sig", "[A-Za-z0-9+/]{43}=", required, _azure_faults(fields, link))


_SHA_1 = "[A-Za-z0-9+/]{27}="
_KINDS: tuple[Callable[[Fields, Parsed], Rules | None], ...] = (
    lambda fields, link: _version_4("Amazon S3", "X-Amz-", fields, link),
    lambda fields, link: _version_4("Google Cloud Storage", "X-Goog-", fields, link),
    lambda fields, link: _version_4("Alibaba Cloud OSS", "x-oss-", fields, link),
    lambda fields, link: _version_2("Amazon S3", "AWSAccessKeyId", _SHA_1, fields),
    lambda fields, link: _version_2("Alibaba Cloud OSS", "OSSAccessKeyId", _SHA_1, fields),
    lambda fields, link: _version_2("Google Cloud Storage", "GoogleAccessId", "(?:[A-Za-z0-9+/=]{4}){7,}", fields),
    lambda fields, link: _cloudfront(fields),
    _azure,
)
# A link of any of these kinds has one of these, or a signature.
MARKS = frozenset(
    {prefix + name for prefix in ("x-amz-", "x-goog-", "x-oss-") for name in ("credential", "algorithm")}
    | {"awsaccesskeyid", "ossaccesskeyid", "googleaccessid", "key-pair-id", "sv", "se", "sp", "sr"}
)


def rules_for(fields: Fields, link: Parsed) -> Rules | None:
    return next(filter(None, (kind(fields, link) for kind in _KINDS)), None)
