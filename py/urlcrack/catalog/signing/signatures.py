"""Signed links: who signed, until when, for what, and which parts the signature covers."""

from collections.abc import Callable
from typing import Any, NamedTuple

from urlcrack.editing.names import Names
from urlcrack.syntax.parsed import Parsed
from urlcrack.text.percent import decode_bytes
from urlcrack.text.times import iso_seconds, time_text

SIGNATURE_KEYS = frozenset(
    {"signature", "sig", "hmac", "oauth_signature", "x-amz-signature", "x-goog-signature", "x-oss-signature"}
    | {"x-tos-signature", "q-signature", "temp_url_sig", "x-signature", "_signature", "api_sig", "hdnts", "hdnea"}
)
# The parameters, by their names in lower case.
Fields = dict[str, str]
# What a signature sees of a link. Two links for which this is equal are signed alike.
Coverage = Callable[[Parsed], object]


def host_of(link: Parsed) -> str:
    return link.host.ascii if link.host else ""


def address_of(link: Parsed) -> str:
    """The Host header of a request for the link."""
    return link.url.host if link.url else link.reference.authority or ""


def pairs_of(link: Parsed, keys: Names | None = None) -> list[tuple[str, bytes]]:
    """The parameters as a signer reads them who decodes and sorts them."""
    params = (each for each in link.params if keys is None or each.key.lower() in keys)
    return sorted((each.key, decode_bytes((each.raw_value or "").replace("+", " "))) for each in params)


def nothing(link: Parsed) -> object:
    return None


def _all_that_is_sent(link: Parsed) -> object:
    return link.scheme, address_of(link), link.reference.path or "/", link.reference.query


def _object_path(link: Parsed) -> bytes:
    return decode_bytes(link.reference.path or "/")


def _spelled_path(link: Parsed) -> object:
    """Some stores sign the path as it is spelled, and others spell it anew."""
    return link.reference.path or "/"


class Signature(NamedTuple):
    kind: str
    expires: float | None = None
    allows: str | None = None
    facts: tuple[tuple[str, str], ...] = ()
    # A change to the first breaks the signature. Of a change to the second, that is not known.
    covers: Coverage = nothing
    may_cover: Coverage = _all_that_is_sent
    starts: float | None = None

    def to_dict(self) -> dict[str, Any]:
        expires = None if self.expires is None else time_text(self.expires)
        return {"kind": self.kind, "expires": expires, "allows": self.allows, "facts": dict(self.facts)}


Signer = Callable[[Fields], Signature | None]


def seconds_in(text: object) -> int | None:
    text = str(text)
    return int(text) if text.isascii() and text.isdigit() and len(text) < 12 else None


def facts_of(**facts: object) -> tuple[tuple[str, str], ...]:
    return tuple((name.replace("_", " "), str(value)) for name, value in facts.items() if value)


def version_4(kind: str, prefix: str) -> Signer:
    """Amazon's Signature Version 4, which others have taken over under their own prefix."""

    def covers(link: Parsed) -> object:
        return address_of(link), _object_path(link), pairs_of(link)

    def signer(fields: Fields) -> Signature | None:
        if prefix + "signature" not in fields:
            return None
        start, lifetime = iso_seconds(fields.get(prefix + "date", "")), seconds_in(fields.get(prefix + "expires"))
        key, _, region, service, *_ = [*fields.get(prefix + "credential", "").split("/"), "", "", ""]
        facts = facts_of(signed_by=key, region=region, service=service, lifetime=lifetime and f"{lifetime:,} seconds")
        allows = f"{fields.get('x-id') or 'one HTTP method'} on this object, for anyone who has the link"
        expires = None if start is None or lifetime is None else start + lifetime
        return Signature(kind, expires, allows, facts, covers, _spelled_path, start)

    return signer


def version_2(kind: str, key_name: str, signed_keys: str | None = None) -> Signer:
    """The older scheme signs only some parameters. Without `signed_keys`, any may be among them."""
    keys = Names.of((signed_keys or f"{key_name} expires signature").split())

    def covers(link: Parsed) -> object:
        return host_of(link), _object_path(link), pairs_of(link, keys)

    def may_cover(link: Parsed) -> object:
        return _spelled_path(link), None if signed_keys else pairs_of(link)

    def signer(fields: Fields) -> Signature | None:
        if key_name not in fields:
            return None
        allows = "one HTTP method on this object, for anyone who has the link"
        facts = facts_of(signed_by=fields[key_name])
        return Signature(kind, seconds_in(fields.get("expires")), allows, facts, covers, may_cover)

    return signer
