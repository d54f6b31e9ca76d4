"""The rule on a link whose visible text names another site."""

import re
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.places import publisher_of, tenancy_of
from urlcrack.analysis.link.unwrapping import Certainty, follow
from urlcrack.analysis.message import quoted
from urlcrack.analysis.rules.finding import DANGER, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, rule
from urlcrack.analysis.rules.traits import CONTEXT
from urlcrack.editing.repair import repair
from urlcrack.syntax.hosts_in_text import EMAIL, FILE_EXTENSION_TLDS, domains_in
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.text.visible import HIDDEN

_find_site_mark = re.compile("[.。．｡:]").search
_WIDE_DOT = re.compile("(?<=[A-Za-z0-9])[。．｡](?=[A-Za-z0-9])")
# A text that ends in one of these is a file's name far more often than a site's.
_SURE_FILE_EXTENSION_TLDS = FILE_EXTENSION_TLDS - {"pl", "rs", "so", "do", "ps", "pm"}


def may_name_a_site(text: str) -> bool:
    return _find_site_mark(text) is not None


def _names_in(text: str, link: Parsed) -> Iterator[str]:
    """mbank.pl reads as a site, unless it is the name of the file that the link leads to."""
    for name in domains_in(EMAIL.sub(" ", text), extensions=_SURE_FILE_EXTENSION_TLDS):
        if name.rpartition(".")[2] not in FILE_EXTENSION_TLDS or name not in link.reference.path.lower():
            yield name


def _links_named(text: str, link: Parsed) -> list[Parsed]:
    text = HIDDEN.sub(lambda match: " " if match[0].isspace() else "", text).strip()
    shown = read(repair(text).text)
    # The text may be the wrapped link itself; then it claims what it unwraps to.
    if (
        " " not in text
        and shown.host
        and shown.reference.user is None
        and (shown.reference.scheme or shown.reference.path)
    ):
        last, wrapping = follow(shown)[-1]
        return [read(f"//{wrapping.hinted_host.ascii}") if wrapping and wrapping.hinted_host else last]
    return [read(f"//{name}") for name in _names_in(_WIDE_DOT.sub(".", text), link)]


def _is_other_tenant(named: Parsed, link: Parsed) -> bool:
    """A text that names only the service is true of every tenant."""
    tenancy = tenancy_of(named)
    return bool(tenancy and tenancy.tenant) and publisher_of(named) != publisher_of(link)


@rule("text-mismatch", "Text names another site", 98, CONTEXT)
def text_mismatch(hop: Hop, context: Context) -> Iterator[Hit]:
    """The link's visible text names another site than its destination."""
    link, wrapping = hop.link, hop.wrapping
    host = (wrapping and wrapping.hinted_host) or link.reached_host
    if not context.link_text or not may_name_a_site(context.link_text) or not hop.is_last or host is None:
        return
    named = [(each.host, each) for each in _links_named(context.link_text, link) if each.host]
    is_reached = host is link.reached_host
    others = [name for name, each in named if name.site != host.site or (is_reached and _is_other_tenant(each, link))]
    # The true site may be named too, in text that is hidden from view.
    if not others or (len(others) < len(named) and "://" not in context.link_text):
        return
    shows = quoted(others[0].unicode)
    if wrapping and wrapping.certainty == Certainty.OPAQUE:
        detail = t"It shows {shows}, but the link goes through {host.ascii} to an unknown destination."
        yield Hit(WARNING, t"The link's text cannot be confirmed.", detail, hop.host_span)
    else:
        # A sentence that mentions a site claims less than an address that stands alone.
        severity = DANGER if len(context.link_text.split()) == 1 or "://" in context.link_text else WARNING
        yield Hit(
            severity,
            t"The link's text names another site.",
            t"It shows {shows}, but goes to {host.ascii}.",
            hop.host_span,
        )
