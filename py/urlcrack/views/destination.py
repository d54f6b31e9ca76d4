"""The answer to "where does it go?" in words."""

from urlcrack.analysis.findings.authority import decoy_name
from urlcrack.analysis.findings.spelling import script_danger
from urlcrack.analysis.report import Report
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.schemes import SPECIAL_PORTS, scheme_named
from urlcrack.syntax.shorthand import hosts_in_list
from urlcrack.views.text import Json, show, show_link

# Text, and whether it is what matters.
Headline = list[tuple[str, bool]]
_HOST_LENGTH = 260


def _host_headline(host: Host, port: int | None = None) -> Headline:
    # The ASCII form, so that a look-alike cannot pass for the name that it imitates.
    before, site, after = host.ascii.rpartition(host.site or host.ascii)
    port_text = "" if port is None else f":{port}"
    return [(show(before, _HOST_LENGTH), False), (show(site, _HOST_LENGTH), True), (after + port_text, False)]


def _without_host(link: Parsed) -> tuple[str, str]:
    if link.form == "relative":
        return "Relative reference", "It has no host of its own. Give a base to see where it leads."
    if link.error:
        return "Not a valid URL", f"A browser goes nowhere. {link.error.message}"
    if danger := script_danger(link):
        return "No site: it runs code", danger
    scheme = scheme_named(link.scheme or "")
    meaning = scheme.meaning if scheme else "A link for whichever app has registered this scheme"
    return f"{link.scheme}:", f"{meaning}. It names no host."


def _sentence(link: Parsed, host: Host) -> str:
    who = "A browser goes" if link.scheme in SPECIAL_PORTS else "A client connects"
    if link.form == "host-list":
        return f"{who} to one of {len(hosts_in_list(link.reference))} hosts; this is the first."
    what = "this IP address" if host.address else "this host"
    if decoy := decoy_name(link):
        return f"{who} to {what}, not to {decoy}."
    if host.unicode != host.ascii:
        return f"{who} to {what}, which it may show as {host.unicode}."
    return f"{who} to {what}, which is part of {host.site}." if host.subdomain else f"{who} to {what}."


def headline_of(report: Report) -> tuple[Headline, str]:
    link, layer, _ = report.subjects[-1]
    host = report.destination_host
    if not link.text:
        return [("Too long", True)], report.errors[0].message
    if layer and layer.certainty != "guess":
        if host:
            return [
                ("Perhaps ", False),
                *_host_headline(host),
            ], f"The end cannot be known offline. {layer.reason}"
        return [("Unknown", True)], f"The end cannot be known offline. {layer.name}: {layer.reason}"
    if link.is_misread and (likely := link.likely):
        words = "The password seems to hold an unescaped delimiter. As written, the link does not reach this host."
        return [("Probably ", False), (show(likely.host, _HOST_LENGTH), True)], words
    if host is None:
        title, words = _without_host(link)
        return [(show(title, 60), True)], show(words)
    return _host_headline(host, link.port), show(_sentence(link, host))


def chain_of(report: Report) -> list[Json]:
    hops = []
    for hop, (link, layer, _) in zip(report.chain, report.subjects, strict=True):
        recipient = dict(hop.reveals).get("recipient")
        state = layer.certainty if layer and hop.wrapper else f"destination · {hop.certainty}"
        name = link.host.ascii if link.host and not link.is_misread else f"{link.scheme or 'relative'}:"
        hops.append(
            {
                "title": show(hop.wrapper or name, 60),
                "detail": show(state + (f" · sent to {recipient}" if recipient else ""), 120),
            }
        )
    return hops


def guesses_of(report: Report, reveal: bool) -> list[Json]:
    return [
        {"shown": show_link(guess.url, reveal, 200), "url": guess.url, "via": show(guess.via, 40)}
        for guess in report.guesses[:10]
    ]
