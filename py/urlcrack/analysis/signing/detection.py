"""Whether a link is signed and by whom, or may be signed in a way that is not known."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from operator import attrgetter

from urlcrack.catalog.signing.signatures import SIGNATURE_KEYS, Signature, seconds_in
from urlcrack.catalog.sites import SIGNERS
from urlcrack.catalog.tracking import plain_name, trackers_in
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.query import Param
from urlcrack.text.identifiers import words_of
from urlcrack.text.patterns import lazy_pattern

_LAST_SECOND = 253_402_300_799
_key_of = attrgetter("key")

# The shortest text that a shortened digest is taken for.
_SHORTEST_SIGNATURE = 6
_SAYS_SIGNATURE = lazy_pattern(r"signature|hmac|(?<![a-z])sig\Z")
# Names that signatures share with other things, so the value must look the part.
_MAY_BE_SIGNATURE = lazy_pattern(
    r"(?:sig|(?<!de)(?<!as)sign|signed|hash|mac|checksum|chk|crc|digest|md5|sha\d*|seal|token|tok|secret|auth|auth_?key|jwt|"
    r"verify|verifier|verification|secure)[\W_]*\d?\Z|\A(?:h|hm|oh|cs|st)\Z"
)
_WORD = "(?:[A-Z]?[a-z]{1,15}+|[0-9]{1,5}+)"
_WORDS = lazy_pattern(rf"{_WORD}(?:[\W_]{_WORD})*+")
# MD5, SHA-1 and SHA-2 in hex or base64, alone or as the last field of a value.
_DIGEST = lazy_pattern(
    r"(?:\A|[-~:=_.,|])(?:(?:[0-9a-fA-F]{32}){1,4}|[0-9a-fA-F]{40}|[0-9a-fA-F]{56})\Z"
    r"|\A(?=.*[A-Z])(?=.*[a-z])(?=.*[0-9=])(?:[\w+/-]{22}(?:==)?|[\w+/-]{27}=?|[\w+/-]{43}=?|[\w+/-]{86}(?:==)?)\Z",
    re.ASCII,
)
_SHORTEST_DIGEST, _LONGEST_DIGEST = 22, 128
# Names under which a digest says what is meant, or is a one-time value, and signs nothing.
_IDENTIFIES = lazy_pattern(
    r"(?:\A(?:q|v|p|u|query|search|text|title|name|slug|list|ref|rev|commit|state|nonce|code|challenge|file|page|"
    r"version|user|doc|item|product|session|key)|ids?)\Z"
)


def signature_of(link: Parsed) -> Signature | None:
    if SIGNATURE_KEYS.isdisjoint(map(str.lower, map(_key_of, link.params))):
        return None
    fields = {param.key.lower(): param.value or "" for param in link.params}
    signature = next(filter(None, (signer(fields) for signer in SIGNERS)), None)
    signature = signature or Signature("Unknown signer", seconds_in(fields.get("expires")))
    signature = signature if 0 <= (signature.starts or 0) <= _LAST_SECOND else signature._replace(starts=None)
    return signature if 0 <= (signature.expires or 0) <= _LAST_SECOND else signature._replace(expires=None)


class _Name(Enum):
    """What a parameter's name says of whether it holds a signature."""

    KNOWN = auto()
    SAYS_SO = auto()
    ALLOWS_IT = auto()
    SAYS_NOTHING = auto()
    IDENTIFIES = auto()


# Asking an enum for a member takes as long as a call.
_KNOWN, _SAYS_SO, _ALLOWS_IT, _IDENTIFYING = _Name.KNOWN, _Name.SAYS_SO, _Name.ALLOWS_IT, _Name.IDENTIFIES


@lru_cache(maxsize=4096)
def _kind_of(key: str) -> _Name:
    name = plain_name(key)
    if name in SIGNATURE_KEYS:
        return _Name.KNOWN
    if _SAYS_SIGNATURE.search(name):
        return _Name.SAYS_SO
    if _MAY_BE_SIGNATURE.search(name):
        return _Name.ALLOWS_IT
    return _Name.IDENTIFIES if _IDENTIFIES.search("".join(words_of(key)[-1:])) else _Name.SAYS_NOTHING


def _looks_like_signature(kind: _Name, value: str) -> bool:
    if kind is _SAYS_SO:
        return True
    if len(value) < _SHORTEST_SIGNATURE or kind is _IDENTIFYING:
        return False
    if kind is _ALLOWS_IT:
        return not _WORDS.fullmatch(value)
    # A link that ends in its own signature does not sign the link around it.
    if len(value) < _SHORTEST_DIGEST or "?" in value or "://" in value:
        return False
    # Base64 that was not escaped has its plus signs read as spaces.
    end = value[-_LONGEST_DIGEST - 1 :].replace(" ", "+")
    return bool(_DIGEST.search(end)) and not _WORDS.fullmatch(end)


def signature_among(params: Iterable[Param]) -> Param | None:
    """The parameter that is a signature, or else the one that by its name or its value most looks like one."""
    suspects = []
    for param in params:
        kind = _kind_of(param.key)
        if kind is _KNOWN:
            return param
        if param.value and _looks_like_signature(kind, param.value):
            suspects.append((kind.value, param))
    return min(suspects)[1] if suspects else None


def signature_param_of(link: Parsed) -> Param | None:
    """Trackers hold digests too, but sign nothing."""
    params = link.params + link.fragment_params
    if not params or not signature_among(params):
        return None
    trackers = trackers_in(link, link.fragment_params)
    return signature_among(param for param in params if param not in trackers)
