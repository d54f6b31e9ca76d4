"""The indicators of a suspect link."""

from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.places import is_popular, shared_service_of
from urlcrack.analysis.link.unwrapping import shape_of
from urlcrack.analysis.lists.host_list import Lists
from urlcrack.analysis.rules.finding import Finding
from urlcrack.catalog.brands import owner_of
from urlcrack.catalog.mailboxes import is_open_to_anyone
from urlcrack.scan.assess import LinkToAssess, report_of
from urlcrack.scan.indicators.indicator import (
    Indicator,
    IndicatorType,
    can_be_blocked,
    codes_of,
    host_indicator,
    indicator_of,
    is_honest,
    is_trusted,
)
from urlcrack.scan.reported import is_sign
from urlcrack.scan.rows import Row
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.hosts_in_text import EMAIL

# These are about the page or the file, so they make even a link at a well-known site an indicator.
_ABOUT_THE_PATH = frozenset({"blocked", "risky-download", "remote-open", "cms-folder"})
# These are about the host, so they make even a wrapper an indicator.
_ABOUT_THE_HOST = frozenset({"blocked", "lookalike-host", "brand-in-host", "domain-decoy", "odd-name", "ip-disguised"})
# A site with only these findings is probably an honest one that was broken into.
_OF_HACKED_SITES = frozenset({"cms-folder"})


def hop_indicators(hop: Hop, role: str, findings: list[Finding], lists: Lists) -> Iterator[Indicator]:
    link, host, codes = hop.written, hop.end_host, set(codes_of(findings))
    if link.scheme == "mailto":
        yield from (
            indicator_of(IndicatorType.EMAIL, found[0].lower(), role, findings)
            for found in EMAIL.finditer(link.reference.path)
            if (at := read_host(found[0].rpartition("@")[2])) and (is_open_to_anyone(at) or not is_honest(at, lists))
        )
    if hop.is_last and hop.known_wrapping and host:
        # A gateway's link that names only the host behind it.
        if can_be_blocked(host) and not is_honest(host, lists):
            yield host_indicator(host, "Host of a link", findings)
        return
    if link.absolute is None or (host := link.reached_host) is None or not can_be_blocked(host):
        return
    tenancy, is_tracker = shared_service_of(link), bool(hop.wrapping or shape_of(link))
    is_whole_site = link.reference.path in ("", "/") and not link.reference.query
    is_well_known = is_popular(host) or owner_of(host) is not None or is_trusted(host, lists)
    is_shared = bool(tenancy or (hop.is_last and hop.known_wrapping))
    if not is_shared and is_honest(host, lists) and (is_whole_site or (is_well_known and not codes & _ABOUT_THE_PATH)):
        return
    yield indicator_of(IndicatorType.URL, link.absolute, role, findings)
    if tenancy:
        is_attackers = bool(tenancy.front) and tenancy.publisher == host.name
    else:
        is_attackers = not is_honest(host, lists) and (not is_tracker or bool(codes & _ABOUT_THE_HOST))
    if is_attackers and not codes <= _OF_HACKED_SITES:
        yield host_indicator(host, "Host of a link", findings)


def signs_of(row: Row) -> list[Finding]:
    return list(filter(is_sign, row.assessment.findings))


def _guesses_meant(hop: Hop, finding: Finding) -> list[Hop]:
    """A finding on a guess has that guess's spans, except where a whole link only looks like a wrapper."""
    ends = [(guess, target) for guess, target in hop.guesses if target.is_last]
    meant = [target for guess, target in ends if guess.spans and guess.spans == finding.spans]
    return meant or [target for _, target in ends if finding.code == "redirect-parameter"]


def link_indicators(row: Row, lists: Lists) -> Iterator[Indicator]:
    chain = report_of(LinkToAssess.of(row.link), lists).chain
    at_the_end = []
    for finding in signs_of(row):
        hop = chain[finding.hop]
        guessed = _guesses_meant(hop, finding)
        for target in guessed:
            yield from hop_indicators(target, "Link that another may redirect to", [finding], lists)
        if not hop.is_last and not guessed and finding.code in _ABOUT_THE_HOST:
            yield from hop_indicators(hop, "Link that redirects", [finding], lists)
        at_the_end += [] if guessed else [finding]
    if at_the_end:
        yield from hop_indicators(chain[-1], "Link", at_the_end, lists)
