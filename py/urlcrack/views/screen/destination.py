"""The answer to "where does it go?" in words."""

from typing import TypedDict

from urlcrack.analysis.masked import BULLETS, Form, Host, MaskedHop, MaskedReport
from urlcrack.text import limits
from urlcrack.views.screen.value import value_headline
from urlcrack.views.text import Marked, first_items, show

_HOST_LENGTH = 260
_SHOWN_TIMES = 8


class ChainLink(TypedDict):
    title: str
    detail: str


class Openable(TypedDict):
    """A guess or an offer."""

    about: str
    shown: str
    revealed: str


class Explained(TypedDict):
    """A time or a piece of the path, with what it means."""

    text: str
    meaning: str


class DestinationView(TypedDict):
    headline: Marked
    names_host: bool
    sentence: str
    # What kind of place it is, where that is known.
    place: str | None
    # Whether it is among the most visited sites.
    known_site: str | None
    # What the link is, where that is known.
    summary: str | None
    segments: list[Explained]
    timeline: list[Explained]
    more_times: int
    # None where the destination is not in the link.
    url: str | None
    resolution: list[str]
    chain: list[ChainLink]
    guesses: list[Openable]
    more_guesses: int


def _host_headline(host: Host, port: int | None = None) -> Marked:
    # The ASCII form, so that a look-alike cannot pass for the name that it imitates.
    before, site, after = host.ascii.rpartition(host.site or host.ascii)
    port_text = "" if port is None else f":{port}"
    return [(show(before, _HOST_LENGTH), False), (show(site, _HOST_LENGTH), True), (after + port_text, False)]


def _without_host(hop: MaskedHop) -> tuple[str, str]:
    if hop.form is Form.VALUE:
        return value_headline(hop)
    if hop.form is Form.RELATIVE:
        return "Relative reference", "It has no host of its own. Give a base to see where it leads."
    if hop.failure:
        return "Not a valid URL", f"A browser goes nowhere. {hop.failure.message}"
    if hop.script_danger:
        return "No site: it runs code", hop.script_danger
    meaning = hop.known_scheme.meaning if hop.known_scheme else "A link for whichever app has registered this scheme"
    return f"{hop.scheme}:", f"{meaning}. It names no host."


def _sentence(hop: MaskedHop, host: Host) -> str:
    who = "A browser goes" if hop.is_for_browsers else "A client connects"
    if hop.form is Form.HOST_LIST:
        return f"{who} to one of {hop.host_count} hosts; this is the first."
    what = "this IP address" if host.address else "this host"
    if decoy := hop.decoy:
        return f"{who} to {what}, not to {decoy}."
    if host.unicode != host.ascii:
        return f"{who} to {what}, which it may show as {host.unicode}."
    return f"{who} to {what}, which is part of {host.site}." if host.subdomain else f"{who} to {what}."


def headline_of(report: MaskedReport) -> tuple[Marked, str]:
    last, host = report.chain[-1], report.host
    if not last.text and report.input_failures:
        return [("Too long", True)], report.input_failures[0]
    if wrapping := last.wrapping:
        if host:
            return [
                ("Perhaps ", False),
                *_host_headline(host),
            ], f"The destination cannot be known offline. {wrapping.reason}"
        return [("Unknown", True)], f"The destination cannot be known offline. {wrapping.name}: {wrapping.reason}"
    if report.has_masked_host:
        meant = f" It may have been meant for {report.meant_host.ascii}." if report.meant_host else ""
        return [(BULLETS, True)], show(f"A browser goes to a host that seems to be a piece of the password.{meant}")
    if report.meant_host:
        words = "The password seems to hold an unescaped delimiter. As written, the link does not reach this host."
        return [("Probably ", False), (show(report.meant_host.ascii, _HOST_LENGTH), True)], words
    if host is None:
        title, words = _without_host(last)
        return [(show(title, 60), True)], show(words)
    return _host_headline(host, last.port), show(_sentence(last, host))


def _chain_link(hop: MaskedHop) -> ChainLink:
    recipient = dict(hop.reveals).get("recipient")
    state = hop.wrapping.certainty if hop.wrapping else f"destination · {hop.certainty}"
    name = hop.host.ascii if hop.host else f"{hop.scheme or 'relative'}:"
    return {
        "title": show(hop.wrapping.name if hop.wrapping else name, 60),
        "detail": show(state + (f" · sent to {recipient}" if recipient else ""), 120),
    }


def _resolution(report: MaskedReport) -> list[str]:
    if (resolution := report.resolution) is None:
        return []
    lines = [f"Resolved by {resolution.standard}. Joined to the base, the path is {resolution.merged_path or 'empty'}"]
    for segment, taken in resolution.dot_segments:
        lines.append(f"“{segment}” is dropped" if taken is None else f"“{segment}” removes “{taken}”")
    return [show(line, 300) for line in first_items(lines)]


def timeline_view(report: MaskedReport) -> tuple[list[Explained], int]:
    """The first times, and how many more there are."""
    moments, has_hops = report.timeline, len(report.chain) > 1
    rows: list[Explained] = [
        {"text": each.time, "meaning": show(each.what + f" (hop {each.hop + 1})" * has_hops, 200)}
        for each in moments[:_SHOWN_TIMES]
    ]
    return rows, len(moments) - len(rows)


def destination_view(report: MaskedReport) -> DestinationView:
    headline, sentence = headline_of(report)
    url, (guesses, total) = report.destination, report.guesses(limits.SHOWN_ITEMS)
    about, (timeline, more_times) = report.about, timeline_view(report)
    return {
        "headline": headline,
        "names_host": len(headline) > 1,
        "sentence": sentence,
        "place": (place := report.place) and show(place),
        "known_site": report.known_site,
        "summary": show(about.summary) if about else None,
        "segments": [
            {"text": show(text, 120), "meaning": meaning} for text, meaning in (about.segments if about else ())
        ],
        "timeline": timeline,
        "more_times": more_times,
        "url": url and show(url, 400),
        "resolution": _resolution(report),
        "chain": list(map(_chain_link, report.chain)),
        "guesses": [
            {"about": show(each.about, 60), "shown": show(each.text, 200), "revealed": each.revealed}
            for each in guesses
        ],
        "more_guesses": total - len(guesses),
    }
