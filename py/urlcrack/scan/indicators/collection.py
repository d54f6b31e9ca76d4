"""The indicators of a whole scan, each once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from urlcrack.analysis.lists.host_list import Lists
from urlcrack.analysis.rules.finding import DANGER, RANK
from urlcrack.readers.events import Origin
from urlcrack.scan.indicators.emails import (
    handover_indicators,
    lure_indicators,
    part_indicators,
    recipients_sites,
    sender_indicators,
)
from urlcrack.scan.indicators.indicator import (
    Indicator,
    IndicatorType,
)
from urlcrack.scan.indicators.links import link_indicators, signs_of
from urlcrack.scan.reported import Signs
from urlcrack.scan.rows import Row
from urlcrack.scan.sources import Source
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.parsed import read

_URLS_PER_HOST = 3


def _is_suspect(signs: Signs, source: Source, with_indicators: set[Origin | None], sites: set[str]) -> bool:
    """A reporter is not to blame for the links that they quote, unless those lead to the reporter's own site."""
    listed = signs.listed
    owns_a_link = any(host.site in sites for each in listed.email.addresses for host in each.hosts)
    is_attached = listed is not source.emails[0] and not listed.email.is_quoted
    # A warning on a link that leads to an honest site is too little to accuse its sender.
    has_suspect_link = listed.origin in with_indicators or any(each.severity is DANGER for each in signs.on_links)
    return bool(signs.on_sender) or (has_suspect_link and (is_attached or owns_a_link or listed is source.heading))


def _of_source(source: Source, lists: Lists) -> Iterator[Indicator]:
    suspect_rows: list[Row] = []
    other_rows: dict[Origin | None, list[Row]] = {}
    for row in source.rows:
        (suspect_rows if signs_of(row) else other_rows.setdefault(row.email, [])).append(row)
    with_indicators: set[Origin | None] = set()
    sites: set[str] = set()
    for row in {(row.link.url, row.assessment.findings, row.email): row for row in suspect_rows}.values():
        for each in link_indicators(row, lists):
            with_indicators.add(row.email)
            if each.type is IndicatorType.DOMAIN and (host := read_host(each.value)):
                sites.add(host.site)
            yield each
    own, suspect = recipients_sites(source) - sites, {}
    for (origin, email), on_sender, on_links in (
        each for each in source.signs if _is_suspect(each, source, with_indicators, sites)
    ):
        signs = suspect[origin] = on_sender + on_links
        yield from sender_indicators(email, signs, on_sender, own, lists)
        yield from handover_indicators(email, signs, own, lists)
        yield from lure_indicators(other_rows.get(origin, ()), on_sender, own, lists)
    yield from part_indicators(source, suspect_rows, suspect)


def _without_surplus_urls(found: Iterable[Indicator]) -> Iterator[Indicator]:
    """A tracker gives each link of an email its own URL. Where its host is listed, a few of them are enough."""
    found = list(found)
    hosts = {each.value for each in found if each.type is IndicatorType.DOMAIN}
    urls = defaultdict[str, set[str]](set)
    for each in found:
        host = read(each.value).host if each.type is IndicatorType.URL and each.severity is not DANGER else None
        if host and host.ascii in hosts:
            if len(urls[host.ascii] | {each.value}) > _URLS_PER_HOST:
                continue
            urls[host.ascii].add(each.value)
        yield each


def indicators_of(sources: Iterable[Source], lists: Lists) -> list[Indicator]:
    """Each once: the most severe first, and then by type."""
    found: dict[tuple[IndicatorType, str], list[tuple[Indicator, str]]] = {}
    for source in sources:
        own = _of_source(source, lists)
        for each in _without_surplus_urls(own) if source.emails else own:
            found.setdefault(each[:2], []).append((each, source.name))
    merged = [
        max((each for each, _ in repeats), key=lambda each: RANK[each.severity])._replace(
            codes=tuple(dict.fromkeys(code for each, _ in repeats for code in each.codes)),
            sources=tuple(dict.fromkeys(name for _, name in repeats)),
        )
        for repeats in found.values()
    ]
    return sorted(merged, key=lambda each: (-RANK[each.severity], list(IndicatorType).index(each.type)))
