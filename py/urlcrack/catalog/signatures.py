"""Signed links: who signed, until when, for what, and which parts the signature covers."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from urlcrack.catalog.decoders.times import iso_seconds
from urlcrack.syntax.packing import from_base64
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.shapes import time_text

SIGNATURE_KEYS = frozenset({"x-amz-signature", "x-goog-signature", "signature", "sig", "hmac", "oauth_signature"})
_AZURE_RIGHTS = {
    "r": "read",
    "a": "add",
    "c": "create",
    "w": "write",
    "d": "delete",
    "l": "list",
    "u": "update",
} | {
    "x": "delete versions",
    "y": "delete permanently",
    "t": "tags",
    "f": "find by tags",
    "m": "move",
    "e": "execute",
    "o": "change the owner",
    "p": "process or set permissions",
    "i": "set immutability",
}
_AZURE_RESOURCES = {
    "b": "one blob",
    "c": "a whole container",
    "d": "a directory",
    "f": "one file",
    "s": "a whole share",
}
_AZURE_KEYS = frozenset(
    {
        "sig",
        "sv",
        "ss",
        "srt",
        "sp",
        "se",
        "st",
        "sip",
        "spr",
        "sr",
        "si",
        "ses",
        "sdd",
        "skoid",
        "sktid",
        "skt",
    }
    | {"ske", "sks", "skv", "rscc", "rscd", "rsce", "rscl", "rsct"}
)
_LAST_SECOND = 253_402_300_799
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


def _seconds(text: object) -> int | None:
    text = str(text)
    return int(text) if text.isascii() and text.isdigit() and len(text) < 12 else None


def _facts(**facts: object) -> tuple[tuple[str, str], ...]:
    return tuple((name.replace("_", " "), str(value)) for name, value in facts.items() if value)


def _version_4(fields: Fields) -> Signature | None:
    for prefix, kind in (("x-amz-", "Amazon S3"), ("x-goog-", "Google Cloud Storage")):
        if prefix + "signature" in fields:
            start, lifetime = (
                iso_seconds(fields.get(prefix + "date", "")),
                _seconds(fields.get(prefix + "expires")),
            )
            signer, _, region, service, *_ = [*fields.get(prefix + "credential", "").split("/"), "", "", ""]
            facts = _facts(
                signed_by=signer,
                region=region,
                service=service,
                lifetime=lifetime and f"{lifetime:,} seconds",
            )
            allows = f"{fields.get('x-id') or 'one HTTP method'} on this object, for anyone who has the link"
            return Signature(kind, None if start is None or lifetime is None else start + lifetime, allows, facts)
    return None


def _version_2(fields: Fields) -> Signature | None:
    for key, kind in (("awsaccesskeyid", "Amazon S3"), ("googleaccessid", "Google Cloud Storage")):
        if key in fields:
            allows = "one HTTP method on this object, for anyone who has the link"
            return Signature(kind, _seconds(fields.get("expires")), allows, _facts(signed_by=fields[key]))
    return None


def _azure(fields: Fields) -> Signature | None:
    if "sig" not in fields or "sv" not in fields:
        return None
    rights = ", ".join(_AZURE_RIGHTS.get(letter, letter) for letter in fields.get("sp", "")[:30])
    resource = _AZURE_RESOURCES.get(fields.get("sr", ""), "the account" if "ss" in fields else "this resource")
    allows = f"{rights or 'what its stored policy says'} on {resource}"
    facts = _facts(valid_from=fields.get("st"), only_from=fields.get("sip"), protocols=fields.get("spr"))
    parts = ("host", "path") if fields.get("sr") in ("b", "f") else ("host",)
    return Signature("Azure SAS", iso_seconds(fields.get("se", "")), allows, facts, _AZURE_KEYS, parts)


def _cloudfront(fields: Fields) -> Signature | None:
    if "key-pair-id" not in fields:
        return None
    facts = _facts(signed_by=fields["key-pair-id"])
    canned = Signature("Amazon CloudFront", _seconds(fields.get("expires")), "this URL", facts)
    canned = canned._replace(parts=("scheme", *canned.parts))
    if "policy" not in fields:
        return canned
    try:
        policy = json.loads(from_base64(fields["policy"].translate(str.maketrans("-_~", "+=/"))))
        statement = policy["Statement"][0]
        condition = statement["Condition"]
        return canned._replace(
            expires=_seconds(condition["DateLessThan"]["AWS:EpochTime"]),
            allows=str(statement.get("Resource", "every URL of the distribution")),
            facts=facts + _facts(only_from=condition.get("IpAddress", {}).get("AWS:SourceIp")),
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return canned._replace(allows="unknown: its policy cannot be read")


_READERS: tuple[Callable[[Fields], Signature | None], ...] = (_version_4, _azure, _cloudfront, _version_2)


def signature_of(link: Parsed) -> Signature | None:
    fields = {param.key.lower(): param.value or "" for param in link.params}
    if SIGNATURE_KEYS.isdisjoint(fields):
        return None
    signature = next(filter(None, (reader(fields) for reader in _READERS)), None)
    signature = signature or Signature("Unknown signer", _seconds(fields.get("expires")))
    return signature if 0 <= (signature.expires or 0) <= _LAST_SECOND else signature._replace(expires=None)
