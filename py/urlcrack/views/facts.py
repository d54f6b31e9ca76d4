"""Short lists of facts on a hop: its host, its scheme's fields, its signature."""

from collections.abc import Iterable, Iterator

from urlcrack.analysis.anatomy import path_facts, standards_facts
from urlcrack.analysis.findings.subject import Subject
from urlcrack.catalog.signatures import signature_of
from urlcrack.syntax.details import details_of
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.schemes import scheme_named
from urlcrack.syntax.url import URL
from urlcrack.views.text import BULLETS, Shown, show

Facts = list[tuple[str, str, str]]
# Takes the place of a hidden password where the masked text must still parse.
_STAND_IN = "hiddenpassword"
# Every link has these; the other groups are particular to its kind.
GENERAL = ("Scheme and host", "Path and validity")


def _facts(pairs: Iterable[tuple[str, object]]) -> Facts:
    """Each with its label, its text to show and its text to copy, unless part of it is masked."""
    facts = []
    for label, value in pairs:
        if isinstance(value, list):
            value = ", ".join(
                ":".join(str(x) for x in each if x is not None) if isinstance(each, list) else each
                for each in value[:200]
            )
        text = {True: "yes", False: "no"}[value] if isinstance(value, bool) else "" if value is None else str(value)
        masked = text.replace(_STAND_IN, BULLETS)
        facts += [(label.replace("_", " "), show(masked, 600), "" if BULLETS in masked else text)] if text else []
    return facts


def _host_facts(link: Parsed) -> Iterator[tuple[str, object]]:
    if scheme := scheme_named(link.scheme or ""):
        yield from (
            ("scheme", scheme.meaning + (" (assumed)" if link.scheme_is_assumed else "")),
            ("default port", scheme.port),
        )
    yield "origin", link.url.origin if link.url and not link.is_misread and link.url.origin != "null" else None
    if link.host and not link.is_misread:
        host = link.host
        yield (
            "kind",
            {"ipv4": "IPv4 address", "ipv6": "IPv6 address", "domain": "domain name"}.get(host.kind, host.kind),
        )
        yield from (("ASCII", host.ascii), ("Unicode", host.unicode)) if host.unicode != host.ascii else ()
        yield from (
            ("subdomain", host.subdomain),
            ("registrable domain", host.registrable),
            ("public suffix", host.suffix),
        )
        yield "without private suffixes", host.registrable_icann if host.suffix_icann != host.suffix else None
        yield "top-level domain exists", host.tld_exists
        yield from (
            ("address", host.address),
            ("IPv4 inside", host.embedded_ipv4),
            ("zone", host.zone),
            ("scope", host.scope),
        )


def _link_facts(link: Parsed, base: URL | None) -> Iterator[tuple[str, object]]:
    path = path_facts(link)
    yield "path segments", " › ".join(path["segments"][:200]) if len(path["segments"]) > 1 else None
    yield "after dot segments", path["resolved"] if path["dot_segments"] else None
    yield from ((("file name", path["file_name"]), ("extension", path["extension"])) if path["extension"] else ())
    standards = standards_facts(link, base)
    fault = standards["rfc3986"]
    yield "RFC 3986", f"Not valid at position {fault['span'][0]}. {fault['message']}" if fault else "Valid"
    if link.url:
        yield "URL Standard", "Accepted, with these faults:" if standards["violations"] else "Valid"
        yield from ((each["code"], each["message"]) for each in standards["violations"])
        yield "as a browser writes it", link.url.href if link.url.href != link.text else None


def fact_groups(subject: Subject, shown: Shown, base: URL | None) -> dict[str, Facts]:
    link, layer, _ = subject
    signature = signature_of(link)
    signed = signature.to_dict() if signature else {"facts": {}}
    signer, likely = signed.pop("facts"), link.likely
    # With a password hidden, the facts are those of the masked text.
    open_link = read(shown.raw((0, len(link.text))).replace(BULLETS, _STAND_IN), base) if shown.hidden else link
    groups = {
        "What the wrapper gives away": _facts(layer.reveals if layer else ()),
        "Likely reading": _facts(
            zip(
                ("user name", "password", "host", "port"),
                (likely.user, shown.raw(likely.span), likely.host, likely.port),
                strict=True,
            )
            if likely
            else ()
        ),
        "Signed link": _facts([*signed.items(), *signer.items()]),
        f"{link.scheme}: fields": _facts(details_of(open_link).items()),
        GENERAL[0]: _facts(_host_facts(link)),
        GENERAL[1]: _facts(_link_facts(open_link, base)),
    }
    return {title: facts for title, facts in groups.items() if facts}
