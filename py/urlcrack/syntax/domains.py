"""International domain names: UTS #46 with the URL Standard's flags, over the `idna` package's tables."""

import unicodedata
from functools import cache, lru_cache
from types import ModuleType

from urlcrack.syntax.punycode import to_punycode
from urlcrack.syntax.validation_errors import failure
from urlcrack.text import limits
from urlcrack.text.patterns import lazy_pattern

_RIGHT_TO_LEFT = frozenset({"R", "AL", "AN"})
# The blocks that Unicode sets aside for such scripts.
_RIGHT_TO_LEFT_BLOCKS = lazy_pattern("[\u0590-\u08ff\u200f\ufb1d-\ufeff\U00010800-\U00010fff\U0001e800-\U0001efff]")
_JOINER = lazy_pattern("[\u200c\u200d]")
# The most that `idna` maps in one call.
_CHUNK = 1024
_NEVER_MAPPED = "abcdefghijklmnopqrstuvwxyz0123456789-."
# What DNS can hold, without the closing dot.
_DNS_LENGTH = 253
_STRICT_LABEL = lazy_pattern("(?!-)(?!(?!xn)..--)[a-z0-9-]{1,63}(?<!-)")
# A name that was just encoded is next asked for in Unicode, which would take as long again.
_last_encoded: dict[str, str] = {}


@cache
def _idna() -> ModuleType:
    import idna

    return idna


def _mapped(domain: str) -> str:
    # Ignored characters can pad a short name to any length, so the limit applies after mapping.
    mapped = ""
    for start in range(0, len(domain), _CHUNK):
        chunk = domain[start : start + _CHUNK]
        # `idna` goes through a name letter by letter, and would leave an ending such as `.com` as it is.
        head = chunk.rstrip(_NEVER_MAPPED)
        mapped += _idna().uts46_remap(head, False) + chunk[len(head) :]
        if len(mapped) > limits.INTERNATIONAL_HOST_LENGTH:
            raise ValueError(f"it is longer than {limits.INTERNATIONAL_HOST_LENGTH:,} characters")
    return unicodedata.normalize("NFC", mapped)


def _unicode_label(label: str) -> str:
    if not label.startswith("xn--"):
        return label
    decoded = label[4:].encode("ascii").decode("punycode")
    if decoded.isascii() or decoded.startswith("xn--") or _mapped(decoded) != decoded:
        raise ValueError("an xn-- label does not spell an international name")
    return decoded


def _unicode_labels(domain: str) -> list[str]:
    """https://www.unicode.org/reports/tr46/#Processing; raises ValueError with the reason."""
    idna, name = _idna(), _mapped(domain)
    labels = name.split(".")
    if "xn--" in name:
        name = ".".join(labels := [_unicode_label(label) for label in labels])
    suspects = _RIGHT_TO_LEFT_BLOCKS.findall(name)
    is_bidi = suspects and not _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, suspects))
    for label in labels:
        if not label.isascii():
            idna.check_initial_combiner(label)
            if _JOINER.search(label) and not all(
                idna.valid_contextj(label, joiner.start()) for joiner in _JOINER.finditer(label)
            ):
                raise ValueError("an invisible joiner stands where none may")
        if is_bidi and label:
            idna.check_bidi(label, check_ltr=True)
    return labels


def ascii_label(label: str) -> str:
    return label if label.isascii() else "xn--" + to_punycode(label)


def domain_to_ascii(domain: str) -> str:
    """https://url.spec.whatwg.org/#concept-domain-to-ascii"""
    if domain.isascii():
        return domain.lower()
    try:
        labels = _unicode_labels(domain)
        ascii_domain = ".".join([ascii_label(label) for label in labels])
    except ValueError as error:
        reason = str(error).partition(" at position")[0][:100]
        raise failure("domain-to-ASCII", detail=f"({reason})") from error
    _last_encoded.clear()
    _last_encoded[ascii_domain] = ".".join(labels)
    return ascii_domain


@lru_cache(maxsize=1024)
def _punycode_to_unicode(domain: str) -> str:
    try:
        return ".".join(_unicode_labels(domain))
    except ValueError:
        # The standard shows a name that does not decode as it is.
        return domain


def domain_to_unicode(domain: str) -> str:
    """https://url.spec.whatwg.org/#concept-domain-to-unicode"""
    if "xn--" not in domain or len(domain) > limits.INTERNATIONAL_HOST_LENGTH:
        return domain
    return _last_encoded.get(domain) or _punycode_to_unicode(domain)


def is_strictly_valid(domain: str) -> bool:
    """Whether an ASCII domain also passes the checks of hyphens, characters and lengths."""
    name = domain.removesuffix(".")
    return (
        len(name) <= _DNS_LENGTH
        and all(map(_STRICT_LABEL.fullmatch, name.split(".")))
        and not any(label.startswith("xn--") for label in domain_to_unicode(name).split("."))
    )
