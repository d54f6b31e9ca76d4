"""The report: the one place that decides where a link goes, what is wrong with it and what the lists say."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from urlcrack.analysis.anatomy import anatomy_of
from urlcrack.analysis.bare_values import read_input, without_idle_leads
from urlcrack.analysis.findings.record import NO_CONTEXT, Context, Finding
from urlcrack.analysis.findings.rules import findings_for
from urlcrack.analysis.findings.traits import quiet_host, traits_of_host
from urlcrack.analysis.hops import Hop, Origin, hops_of
from urlcrack.analysis.hostlists import HostList, Listing, Lists
from urlcrack.analysis.leads import Sighting, with_leads
from urlcrack.analysis.places import Place, place_of
from urlcrack.analysis.telling import About, about, may_tell
from urlcrack.analysis.timeline import Moment, timeline_of
from urlcrack.analysis.unwrapping import Certainty
from urlcrack.editing.repair import Offer, Repair, offers_for, repair
from urlcrack.syntax.hosts import Host, could_resolve
from urlcrack.syntax.parsed import Parsed, read, read_canonical
from urlcrack.syntax.url import URL
from urlcrack.text import limits
from urlcrack.text.errors import Problem, URLError

IN_STEP = 100


class Destination(NamedTuple):
    url: str | None
    host: str | None
    certainty: Certainty


class Guess(NamedTuple):
    """A lead: where the link may go. It never replaces the destination."""

    url: str
    host: str | None
    via: str


class Report(NamedTuple):
    input: str
    base: URL | None
    repairs: tuple[Repair, ...]
    errors: tuple[Problem, ...]
    findings: tuple[Finding, ...]
    chain: tuple[Hop, ...]
    listing: Listing | None = None

    @property
    def link(self) -> Parsed:
        return self.chain[0].written

    @property
    def text(self) -> str:
        return self.link.text

    @property
    def valid(self) -> bool:
        return self.link.url is not None

    @property
    def href(self) -> str | None:
        return self.link.url.href if self.link.url else None

    @property
    def offers(self) -> tuple[Offer, ...]:
        link = self.chain[0].written
        return tuple(offers_for(self.input, link)) if link.reference.text else ()

    @property
    def failures(self) -> tuple[Problem, ...]:
        """The errors that are faults. A relative reference or a list of hosts is no URL, but is no mistake either."""
        excused = None if self.link.failure else self.link.error
        return tuple(error for error in self.errors if error != excused) if self.errors else ()

    @property
    def destination(self) -> Destination:
        last = self.chain[-1]
        host = last.end_host
        if wrapping := last.wrapping and last.known_wrapping:
            return Destination(None, host.ascii if host else None, wrapping.certainty)
        return Destination(last.written.absolute, host.ascii if host else None, last.certainty)

    @property
    def shown_host(self) -> Host | None:
        """The destination's host, unless it may be a piece of a password."""
        host = self.chain[-1].end_host
        # In db://server;password=x, parsers take the settings for part of the host.
        has_settings = host is not None and "=" in host.ascii and not could_resolve(host)
        return None if has_settings or self.chain[-1].is_broken_by_password else host

    @property
    def meant_host(self) -> Host | None:
        """Where a password has broken the last hop: the host that its writer probably meant."""
        return self.chain[-1].link.host if self.chain[-1].is_broken_by_password else None

    @property
    def place(self) -> Place | None:
        """The kind of place that the last hop is."""
        last = self.chain[-1]
        return place_of(last.link) if last.link.host and not last.is_broken_by_password else None

    @property
    def about(self) -> About | None:
        """What the last hop is."""
        return self._about(self.timeline)

    def _about(self, timeline: tuple[Moment, ...]) -> About | None:
        last = self.chain[-1]
        if last.is_broken_by_password:
            return None
        link = last.link if last.link.reference.host else read(last.link.absolute)
        return about(
            link, last.wrapper is not None, timeline and [each for each in timeline if each.hop == len(self.chain) - 1]
        )

    @property
    def timeline(self) -> tuple[Moment, ...]:
        return timeline_of(self.chain)

    @property
    def guesses(self) -> tuple[Guess, ...]:
        if len(self.chain) == 1 and not self.chain[0].leads:
            return ()
        leads = {lead.hop.url: lead for hop in self.chain for lead in hop.leads}
        return tuple(Guess(url, lead.host and lead.host.ascii, lead.via) for url, lead in leads.items())

    def to_dict(self) -> dict[str, Any]:
        """The report as plain JSON. docs/library.md describes its keys."""
        given, base, repairs, errors, findings, chain, _ = self
        first, (url, host, certainty), place = chain[0], self.destination, self.place
        link, is_alone = first.written, len(chain) == 1
        may_tell_more = not is_alone or may_tell(first)
        timeline = self.timeline if may_tell_more else ()
        told = self._about(timeline) if may_tell_more else None
        return {
            "input": given,
            "text": link.reference.text,
            "repairs": _listed(repairs),
            "offers": _listed(self.offers),
            "valid": link.url is not None,
            "href": link.url and link.url.href,
            "errors": [error._asdict() | {"span": list(error.span)} for error in errors] if errors else [],
            **anatomy_of(first, base),
            "chain": [_plain_hop(first)] if is_alone else list(map(_plain_hop, chain)),
            "destination": {"url": url, "host": host, "certainty": str(certainty)},
            "place": place and place._asdict() | {"kind": str(place.kind)},
            "about": told and told.to_dict(),
            "timeline": list(map(Moment.to_dict, timeline)),
            "guesses": _listed(self.guesses),
            "findings": list(map(Finding.to_dict, findings)),
        }

    def __repr__(self) -> str:
        host = self.shown_host and self.shown_host.ascii
        return f"<Report {self.destination.certainty} {host!r} {[finding.code for finding in self.findings]}>"


def _listed(records: Sequence[Repair | Offer | Guess]) -> list[dict[str, Any]]:
    return [each._asdict() for each in records] if records else []


def _plain_hop(hop: Hop) -> dict[str, Any]:
    wrapping = hop.wrapping and hop.known_wrapping
    return {
        "url": hop.url,
        "via": hop.via,
        "certainty": str(hop.certainty),
        "wrapper": wrapping and wrapping.name,
        "reveals": dict(wrapping.reveals) if wrapping else {},
    }


def _read_base(base: str) -> tuple[URL | None, tuple[Problem, ...]]:
    try:
        limits.check_length(base)
    except URLError as error:
        return None, (Problem("invalid-base", f"The base was not used. {error.message}", (0, 0)),)
    # A base such as a:/ is a URL; only backslashes make it a Windows path.
    parent = read(repair(base, has_base="\\" not in base).text)
    if parent.error:
        return None, (Problem("invalid-base", f"The base was not used. {parent.error.message}", (0, 0)),)
    return parent.url, ()


def _listing(findings: tuple[Finding, ...], lists: Lists) -> Listing | None:
    codes = {finding.code for finding in findings}
    if "blocked" in codes:
        return Listing.BLOCKED
    if lists.allow is None:
        return None
    return Listing.NOT_ALLOWED if "not-allowed" in codes else Listing.ALLOWED


class _Opened(NamedTuple):
    """A report as far as its input has been read."""

    base: URL | None
    errors: tuple[Problem, ...]
    link: Parsed
    repairs: list[Repair]
    other_readings: list[Sighting]


def _opened(text: str, base: str | None, context: Context, is_pasted: bool) -> _Opened:
    if len(text) > limits.URL_LENGTH:
        return _Opened(None, (limits.too_long(len(text)).problem._replace(span=(0, 0)),), read(""), [], [])
    parent, errors = _read_base(base) if base else (None, ())
    link = read_canonical(text)
    link, repairs, others = (link, [], []) if link else read_input(text, parent, is_pasted)
    if context.uncut:
        others.append(Offer("uncut", "the text that follows the link", context.uncut))
    readings = (
        [Sighting(read(each.text, parent), Origin.READING, each.code, each.message) for each in others]
        if others
        else []
    )
    if not link.is_canonical and link.scheme_is_assumed:
        repairs.append(Repair("assumed-scheme", f"There is no scheme, so {link.scheme} is assumed."))
    return tuple.__new__(_Opened, (parent, (*errors, link.error) if link.error else errors, link, repairs, readings))


def _chain_of(opened: _Opened, hops: tuple[Hop, ...]) -> tuple[Hop, ...]:
    if len(hops) == 1:
        chain = (with_leads(hops[0], (), opened.other_readings),)
        return without_idle_leads(chain) if chain[0].leads else chain
    known = [hop.url for hop in hops]
    return with_leads(hops[0], known, opened.other_readings), *[with_leads(hop, known) for hop in hops[1:]]


def _report(text: str, context: Context, opened: _Opened, chain: tuple[Hop, ...]) -> Report:
    findings: tuple[Finding, ...] = ()
    listing = None
    if len(text) <= limits.URL_LENGTH:
        findings = findings_for(chain, context)
        listing = None if context is NO_CONTEXT else _listing(findings, context.lists)
    return tuple.__new__(Report, (text, opened.base, tuple(opened.repairs), opened.errors, findings, chain, listing))


def _quiet_report(text: str, context: Context) -> Report:
    link = read(text)
    chain = (tuple.__new__(Hop, (link, link, None, None, True, (), (), False)),)
    if context is NO_CONTEXT:
        return tuple.__new__(Report, (text, None, (), (), (), chain, None))
    findings = findings_for(chain, context)
    return Report(text, None, (), (), findings, chain, _listing(findings, context.lists))


def _is_quiet(text: str, base: str | None, context: Context) -> bool:
    return not base and not context.uncut and quiet_host(text) is not None


def examine(text: str, base: str | None = None, context: Context = NO_CONTEXT, is_pasted: bool = True) -> Report:
    """`crack`, for the callers inside the package. What a file has as a link is never a command or a bare value."""
    if _is_quiet(text, base, context):
        return _quiet_report(text, context)
    opened = _opened(text, base, context, is_pasted)
    return _report(text, context, opened, _chain_of(opened, hops_of(opened.link)))


def examine_fully(cases: Iterable[tuple[str, Context]], base: str | None, is_pasted: bool) -> Iterator[Report]:
    """Many links take each step together, which keeps that step's code in the processor's cache."""
    waiting = iter(cases)
    while batch := list(islice(waiting, IN_STEP)):
        texts, contexts = zip(*batch, strict=True)
        opened = [_opened(text, base, context, is_pasted) for text, context in batch]
        chains = list(map(_chain_of, opened, [hops_of(each.link) for each in opened]))
        for host in [hop.link.host for chain in chains for hop in chain if hop.link.host]:
            traits_of_host(host)
        yield from list(map(_report, texts, contexts, opened, chains))


def examine_all(texts: Sequence[str], base: str | None, context: Context) -> list[Report]:
    """`examine` for each of the texts, but faster."""
    quiet = [_is_quiet(text, base, context) for text in texts]
    others = [(text, context) for text, is_quiet in zip(texts, quiet, strict=True) if not is_quiet]
    reports = examine_fully(others, base, is_pasted=True)
    return [
        _quiet_report(text, context) if is_quiet else next(reports) for text, is_quiet in zip(texts, quiet, strict=True)
    ]


def crack(
    text: str,
    base: str | None = None,
    *,
    link_text: str | None = None,
    block: HostList | None = None,
    allow: HostList | None = None,
    protect: HostList | None = None,
) -> Report:
    """What is in a link and where it really goes. Never raises: faults are in `errors`.

    `link_text` is what the link shows to a reader; `block` and `allow` are checked at every hop and lead;
    `protect` has the caller's own domains, whose look-alikes are a danger.
    """
    if link_text or block is not None or allow is not None or protect is not None:
        lists = Lists(block, allow, protect)
        if not all(each is None or isinstance(each, HostList) for each in lists):
            raise TypeError('block, allow and protect each take a HostList, as in HostList("example.com").')
        return examine(text, base, Context(link_text, lists))
    return examine(text, base)
