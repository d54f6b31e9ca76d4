"""Signed links: who signed, until when, for what, and which parts the signature covers."""

from collections.abc import Callable
from typing import Any, NamedTuple

from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.shapes import iso_seconds, time_text

SIGNATURE_KEYS = frozenset({"x-amz-signature", "x-goog-signature", "signature", "sig", "hmac", "oauth_signature"})
# The parameters, by their names in lower case.
Fields = dict[str, str]


class Signature(NamedTuple):
    kind: str
    expires: float | None = None
    allows: str | None = None
    facts: tuple[tuple[str, str], ...] = ()
    # The parameters that are signed; None for all of them.
    keys: frozenset[str] | None = None
    parts: tuple[str, ...] = ("host", "port", "path")

    def to_dict(self) -> dict[str, Any]:
        expires = None if self.expires is None else time_text(self.expires)
        return {"kind": self.kind, "expires": expires, "allows": self.allows, "facts": dict(self.facts)}

    def is_broken_by(self, before: Parsed, after: Parsed) -> bool:
        def covered(link: Parsed) -> list[object]:
            params = [each[2:4] for each in link.params if self.keys is None or each.key in self.keys]
            return [params, *(getattr(link.reference, part) for part in self.parts)]

        return covered(before) != covered(after)


Signer = Callable[[Fields], Signature | None]


def seconds_in(text: object) -> int | None:
    text = str(text)
    return int(text) if text.isascii() and text.isdigit() and len(text) < 12 else None


def facts_of(**facts: object) -> tuple[tuple[str, str], ...]:
    return tuple((name.replace("_", " "), str(value)) for name, value in facts.items() if value)


def version_4(kind: str, prefix: str) -> Signer:
    """Amazon's Signature Version 4, which others have taken over under their own prefix."""

    def signer(fields: Fields) -> Signature | None:
        if prefix + "signature" not in fields:
            return None
        start, lifetime = iso_seconds(fields.get(prefix + "date", "")), seconds_in(fields.get(prefix + "expires"))
        key, _, region, service, *_ = [*fields.get(prefix + "credential", "").split("/"), "", "", ""]
        facts = facts_of(signed_by=key, region=region, service=service, lifetime=lifetime and f"{lifetime:,} seconds")
        allows = f"{fields.get('x-id') or 'one HTTP method'} on this object, for anyone who has the link"
        return Signature(kind, None if start is None or lifetime is None else start + lifetime, allows, facts)

    return signer


def version_2(kind: str, key_name: str) -> Signer:
    def signer(fields: Fields) -> Signature | None:
        if key_name not in fields:
            return None
        allows = "one HTTP method on this object, for anyone who has the link"
        return Signature(kind, seconds_in(fields.get("expires")), allows, facts_of(signed_by=fields[key_name]))

    return signer
