"""The finding on a link whose visible text names another site."""

import re
from collections.abc import Iterator

from urlcrack.analysis.findings.record import DANGER, WARNING, Context, Hit, quoted
from urlcrack.analysis.hops import Hop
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
    shown = read(repair(text).text)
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
