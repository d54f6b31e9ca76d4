"""Findings where a link does not match what is expected of it: its visible text, or a host list."""

import re
from collections.abc import Iterator

from urlcrack.analysis.findings.record import DANGER, NOTE, WARNING, Context, Hit, quoted
from urlcrack.analysis.hops import Hop
from urlcrack.analysis.readings import cause_of_disagreement, rival_readings
from urlcrack.analysis.unwrapping import Certainty, follow
from urlcrack.editing.repair import repair
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.parsed import read
from urlcrack.syntax.shapes import EMAIL, domains_in
from urlcrack.text.visible import HIDDEN

_find_site_mark = re.compile("[.。．｡:]").search


def may_name_a_site(text: str | None) -> bool:
    return text is not None and _find_site_mark(text) is not None


def _sites_named(text: str) -> list[Host]:
    text = HIDDEN.sub(lambda match: " " if match[0].isspace() else "", text).strip()
    shown = read(repair(text)[0])
    # The text may be the wrapped link itself; then it claims what it unwraps to.
    if " " not in text and shown.reference.scheme and shown.host and shown.reference.user is None:
        last, wrapping = follow(shown)[-1]
        host = (wrapping and wrapping.hinted_host) or last.host
        return [host] if host else []
    return [host for name in domains_in(EMAIL.sub(" ", text)) if (host := read_host(name))]


def text_mismatch(hop: Hop, context: Context) -> Iterator[Hit]:
    link, wrapping = hop.link, hop.wrapping
    host = (wrapping and wrapping.hinted_host) or link.reached_host
    if not context.link_text or not may_name_a_site(context.link_text) or not hop.is_last or host is None:
        return
    named = _sites_named(context.link_text)
    others = [each for each in named if each.site != host.site]
    # The true site may be named too, in text that is hidden from view.
    if not others or (len(others) < len(named) and "://" not in context.link_text):
        return
    shows = quoted(others[0].unicode)
    if wrapping and wrapping.certainty == Certainty.OPAQUE:
        detail = f"It shows {shows}, but the link goes through {host.ascii} to an unknown end."
        yield Hit(WARNING, "The link's text cannot be confirmed.", detail, hop.host_span)
    else:
        # A sentence that mentions a site claims less than an address that stands alone.
        severity = DANGER if len(context.link_text.split()) == 1 or "://" in context.link_text else WARNING
        yield Hit(
            severity,
            "The link's text names another site.",
            f"It shows {shows}, but goes to {host.ascii}.",
            hop.host_span,
        )


def blocked(hop: Hop, context: Context) -> Iterator[Hit]:
    if context.lists.block is None:
        return
    wrapping = hop.wrapping
    if hop.link.host and (entry := context.lists.block.match(hop.link.host)):
        yield Hit(
            DANGER, "The host is on the block list.", f"{hop.link.host.ascii} matches {quoted(entry)}.", hop.host_span
        )
    unsure = [*(target.host for target in wrapping.targets), wrapping.hinted_host] if wrapping and hop.is_last else []
    for host in filter(None, [*unsure, *(target.host for _, target in hop.embedded_links())]):
        if entry := context.lists.block.match(host):
            yield Hit(
                DANGER if wrapping else WARNING,
                "The link may lead to a blocked host.",
                f"{host.ascii} matches {quoted(entry)}.",
            )


def not_allowed(hop: Hop, context: Context) -> Iterator[Hit]:
    if context.lists.allow is None:
        return
    host, wrapping = hop.link.reached_host, hop.wrapping
    if host is None:
        is_inert = hop.link.scheme in ("mailto", "tel", "sms")
        yield Hit(
            NOTE if is_inert else DANGER,
            "The link is not on the allow list.",
            "It names no host that a browser reaches.",
        )
    elif wrapping and wrapping.certainty in (Certainty.HINT, Certainty.OPAQUE):
        yield Hit(DANGER, "The link cannot be counted as allowed.", "Its end cannot be known offline.", hop.host_span)
    elif not context.lists.allow.match(host):
        if hop.is_last:
            yield Hit(DANGER, "The destination is not on the allow list.", f"It is {host.ascii}.", hop.host_span)
        else:
            yield Hit(
                WARNING, "A hop is not on the allow list.", f"The link passes through {host.ascii}.", hop.host_span
            )


def filter_bypass(hop: Hop, context: Context) -> Iterator[Hit]:
    link, host = hop.link, hop.link.reached_host
    if host is None or link.is_canonical:
        return
    is_blocked = context.lists.block is not None and context.lists.block.match(host)
    is_unlisted = context.lists.allow is not None and not context.lists.allow.match(host)
    for reading in rival_readings(link) if is_blocked or is_unlisted else ():
        # A filter compares the text that its parser gave it, so another spelling matches nothing.
        seen = read_host(reading.host or "")
        seen = seen if seen and seen.ascii != host.ascii else None
        passes_block = is_blocked and not (seen and context.lists.block and context.lists.block.match(seen))
        if passes_block or (is_unlisted and seen and context.lists.allow and context.lists.allow.match(seen)):
            sees = quoted(reading.host) if reading.host else "no host"
            detail = (
                f"A filter built on {reading.parser} sees {sees} and lets it through; a browser goes to {host.ascii}."
            )
            yield Hit(DANGER, "The link can slip past this list.", detail, [cause_of_disagreement(link)])
            return
