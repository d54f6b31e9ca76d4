"""The report: the one place that decides where a link goes, what is wrong with it and what the lists say."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from urlcrack.analysis.anatomy import anatomy_of
from urlcrack.analysis.link.about import About, about, may_have_summary
from urlcrack.analysis.link.hops import Guess, Hop
from urlcrack.analysis.link.places import Place, place_of
from urlcrack.analysis.link.standing import KnownSite, known_site_of
from urlcrack.analysis.link.timeline import Moment, timeline_of
from urlcrack.analysis.link.unwrapping import Certainty
from urlcrack.analysis.lists.host_list import Listing
from urlcrack.analysis.rules.finding import Finding, Severity
from urlcrack.editing.repair import Offer, Repair, offers_for
from urlcrack.syntax.hosts import Host, could_resolve
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.url import URL
from urlcrack.text.errors import Problem


class Destination(NamedTuple):
    url: str | None
    host: str | None
    certainty: Certainty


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
    def severity(self) -> Severity | None:
        """Of the worst finding."""
        return self.findings[0].severity if self.findings else None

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
    def known_site(self) -> KnownSite | None:
        """Whether the destination is among the most visited sites. None where it is unknown, or no public domain."""
        last = self.chain[-1]
        return None if last.known_wrapping or last.is_broken_by_password else known_site_of(last.link)

    @property
    def about(self) -> About | None:
        """What the last hop is."""
        return self._about(self.timeline)

    @property
    def about_and_timeline(self) -> tuple[About | None, tuple[Moment, ...]]:
        """Both at less cost, since the one needs the other and most links have neither."""
        if len(self.chain) == 1 and not may_have_summary(self.chain[0]):
            return None, ()
        return self._about(timeline := self.timeline), timeline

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
        return tuple({guess.url: guess for hop in self.chain for guess, _ in hop.guesses}.values())

    def to_dict(self) -> dict[str, Any]:
        """The report as plain JSON. docs/reference/report.md describes its keys."""
        given, base, repairs, errors, findings, chain, _ = self
        first, (url, host, certainty), place = chain[0], self.destination, self.place
        link, is_alone = first.written, len(chain) == 1
        summary, timeline = self.about_and_timeline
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
            "known_site": (known_site := self.known_site) and known_site.to_dict(),
            "about": summary and summary.to_dict(),
            "timeline": list(map(Moment.to_dict, timeline)),
            "guesses": list(map(Guess.to_dict, self.guesses)),
            "findings": list(map(Finding.to_dict, findings)),
        }

    def __repr__(self) -> str:
        host = self.shown_host and self.shown_host.ascii
        return f"<Report {self.destination.certainty} {host!r} {[finding.code for finding in self.findings]}>"


def _listed(records: Sequence[Repair | Offer]) -> list[dict[str, Any]]:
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
