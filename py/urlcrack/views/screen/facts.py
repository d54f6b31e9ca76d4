"""Short lists of facts on a hop: its host, its scheme's fields, its signature."""

from collections.abc import Iterable, Iterator
from typing import Any, TypedDict

from urlcrack.analysis.masked import BULLETS, HostKind, MaskedHop
from urlcrack.views.text import first_items, show

_HOST_KINDS = {HostKind.IPV4: "IPv4 address", HostKind.IPV6: "IPv6 address", HostKind.DOMAIN: "domain name"}
_Pairs = Iterator[tuple[str, object]]


class Fact(TypedDict):
    label: str
    shown: str
    # Empty where part of it is masked.
    copy: str


class FactGroup(TypedDict):
    title: str
    facts: list[Fact]


class HopFacts(TypedDict):
    # Those that are particular to this kind of link, and those that every link has.
    particular: list[FactGroup]
    general: list[Fact]
    standards: list[Fact]
    # Both standards accept the link without a remark.
    is_standard: bool


def _words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        members = [":".join(filter(None, map(_words, each))) if isinstance(each, list) else each for each in value]
        return ", ".join(members)
    return "" if value is None else str(value)


def _facts(pairs: Iterable[tuple[str, object]]) -> list[Fact]:
    return [
        {"label": label.replace("_", " "), "shown": show(text, 600), "copy": "" if BULLETS in text else text}
        for label, value in pairs
        if (text := _words(value))
    ]


def _groups(pairs_by_title: dict[str, Iterable[tuple[str, object]]]) -> list[FactGroup]:
    return [{"title": title, "facts": facts} for title, pairs in pairs_by_title.items() if (facts := _facts(pairs))]


def _host_facts(hop: MaskedHop, origin: str | None) -> _Pairs:
    if scheme := hop.known_scheme:
        yield "scheme", scheme.meaning + (" (assumed)" if hop.scheme_is_assumed else "")
        yield "default port", scheme.port
    yield "origin", origin
    if host := hop.host:
        yield "kind", _HOST_KINDS.get(host.kind, host.kind)
        if host.unicode != host.ascii:
            yield "ASCII", host.ascii
            yield "Unicode", host.unicode
        yield "subdomain", host.subdomain
        yield "registrable domain", host.registrable
        yield "public suffix", host.suffix
        yield "without private suffixes", host.registrable_icann if host.suffix_icann != host.suffix else None
        yield "top-level domain exists", host.tld_exists
        yield "address", host.address
        yield "IPv4 inside", host.embedded_ipv4
        yield "zone", host.zone
        yield "scope", host.scope


def _path_facts(facts: dict[str, Any]) -> _Pairs:
    path = facts["path"]
    yield "path segments", " › ".join(first_items(path["segments"])) if len(path["segments"]) > 1 else None
    yield "after dot segments", path["resolved"] if path["dot_segments"] else None
    if path["extension"]:
        yield "file name", path["file_name"]
        yield "extension", path["extension"]
    yield "as a browser writes it", facts["href"] if facts["valid"] else None


def _standards_facts(facts: dict[str, Any]) -> _Pairs:
    fault = facts["rfc3986"]
    yield "RFC 3986", f"Not valid at position {fault['span'][0]}. {fault['message']}" if fault else "Valid"
    if facts["valid"]:
        yield "URL Standard", "Accepted, with these faults:" if facts["violations"] else "Valid"
        yield from ((each["code"], each["message"]) for each in facts["violations"])


def hop_facts(hop: MaskedHop) -> HopFacts:
    facts = hop.facts()
    signature = facts["signature"] or {"facts": {}}
    signer = signature.pop("facts")
    particular = {
        "What the wrapper gives away": hop.reveals,
        "Likely reading": (facts["likely"] or {}).items(),
        "Signed link": [*signature.items(), *signer.items()],
        f"{hop.scheme}: fields": facts["details"].items(),
    }
    return {
        "particular": _groups(particular),
        "general": _facts([*_host_facts(hop, facts["origin"]), *_path_facts(facts)]),
        "standards": _facts(_standards_facts(facts)),
        "is_standard": facts["valid"] and not facts["rfc3986"] and not facts["violations"],
    }
