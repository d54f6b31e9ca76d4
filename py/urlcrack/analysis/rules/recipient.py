"""The rule on links that name their reader."""

import re
from binascii import a2b_base64
from collections.abc import Iterator
from typing import NamedTuple

from urlcrack.analysis.emails.trust import is_at_familiar_site, is_senders, is_senders_own_link, is_senders_tracker
from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.places import shared_service_of
from urlcrack.analysis.link.unwrapping import is_click_tracker
from urlcrack.analysis.message import Words, capitalized
from urlcrack.analysis.rules.finding import NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, rule
from urlcrack.analysis.rules.traits import trait
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.catalog.lures import UNSUBSCRIBING
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.hosts_in_text import EMAIL
from urlcrack.syntax.suffixes import is_known_tld
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span, Stretches

# `/~pat/` is a home page.
_find_mark = re.compile("[@$*!]|~[^/]{8}|%2[14Aa]").search
# The marker may also be a few letters or digits before an address in base64, which then ends the link.
_find_last_word = re.compile(r"[#/?=]([A-Za-z0-9]{13,400}+)(?:=|%3[Dd]){0,2}+\Z").search
_MARKER_LENGTHS = (1, 2, 3)
# A phishing kit's script cuts the link at a marker and fills in its form with what follows.
_MARKED = r"(?:[$*!~]|%2[14Aa])((?:[\w.+'@=-]|%(?:40|2[BbEe]|3[Dd])){6,400}+)(?=[/?&#$*!~]|\Z)"
_BASE64 = r"(?:[A-Za-z0-9+]{4}){2,}(?:[A-Za-z0-9+]{2,3})?"
# These name the account that signed a link.
_SIGNER_KEYS = ("GoogleAccessId", "X-Goog-Credential")


def _has_mark(hop: Hop) -> object:
    return _find_mark(hop.link.text) or _find_last_word(hop.link.text) or (hop.wrapping and hop.wrapping.reveals)


_RECORD_FIELDS = 3
MARKS = trait(kinds=[NodeKind.EMAIL], hop=_has_mark)


class Address(NamedTuple):
    """Where a link holds an email address."""

    place: Words
    span: Span
    # Phishing kits hide the address, or put it where the server's logs do not show it.
    is_hidden: bool
    # Such a link has to say whom it is about.
    is_for_unsubscribing: bool = False


def _is_address(text: str) -> bool:
    if re.fullmatch(_BASE64, bare := text.rstrip("=")):
        text = a2b_base64(bare + "==").decode("latin-1")
    return text.isascii() and EMAIL.fullmatch(text) is not None and is_known_tld(text.rpartition(".")[2].lower())


def _in_values(hop: Hop) -> Iterator[Address]:
    for value in hop.values:
        # A browser carries the fragment over a redirect; a wrapper's other values are the next hop's.
        is_own = hop.is_last or value.part == "fragment"
        if (
            is_own
            and value.key not in _SIGNER_KEYS
            and value.node.kind is not NodeKind.TOKEN
            and any(node.kind is NodeKind.EMAIL for node in value.node.walk())
        ):
            yield Address(value.label, value.span, value.node.kind is NodeKind.ENCODING or value.part == "fragment")


def _behind_markers(hop: Hop) -> Iterator[Address]:
    reference = hop.link.reference
    for part in ("path", "query", "fragment") if hop.is_last else ("fragment",):
        for marked in re.compile(_MARKED).finditer(reference.text, *reference.span(part)):
            if _is_address(unescape(marked[1])):
                yield Address(t"the {part}, behind a marker character,", marked.span(1), True)
        last = reference.span(part)[0] >= 0 and _find_last_word(reference.text, reference.span(part)[0] - 1)
        if last and last.end() == reference.span(part)[1] and any(_is_address(last[1][n:]) for n in _MARKER_LENGTHS):
            yield Address(t"the {part}, behind a marker character,", last.span(1), True)


def addresses_in(hop: Hop) -> list[Address]:
    link = hop.link
    if link.host is None:
        return []
    found = list(_in_values(hop))
    seen = Stretches(each.span for each in found)
    found += [each for each in _behind_markers(hop) if not seen.within(each.span)]
    word = re.compile(UNSUBSCRIBING).search(link.text, link.reference.span("path")[0]) if found else None
    if not found or not (word or re.search(UNSUBSCRIBING, link.host.ascii)):
        return found
    # A server never sees the fragment, so an address there is excused only by a route in the fragment.
    start = link.reference.span("fragment")[0] if link.reference.fragment else len(link.text)
    end = len(link.text) if word and word.start() >= start else start
    return [each._replace(is_for_unsubscribing=each.span[1] <= end) for each in found]


def _is_in_a_record(hop: Hop, span: Span) -> bool:
    """A tracker packs the address among its other fields. A phishing kit wants the address alone."""
    nodes = (node for value in hop.values if value.span == span for node in value.node.walk())
    return sum(node.kind is NodeKind.FIELD for node in nodes) >= _RECORD_FIELDS


def _is_the_sites_own(hop: Hop, span: Span) -> bool:
    """A phishing kit wants its victim's address, which is not at the kit's own site."""
    nodes = (node for value in hop.values if value.span == span for node in value.node.walk())
    hosts = [read_host(node.text.rpartition("@")[2]) for node in nodes if node.kind is NodeKind.EMAIL]
    own = hop.link.host if hop.is_last and not hop.guesses and not shared_service_of(hop.link) else None
    return bool(hosts) and all(host and own and host.site == own.site for host in hosts)


def _is_expected(hop: Hop, span: Span, context: Context) -> bool:
    """In an email, a familiar site may know whom it wrote to. Only the next page can use an address in the fragment."""
    link, sender = hop.link, context.sender
    if sender is None:
        return False
    if hop.wrapping and link.reference.fragment and span[0] >= link.reference.span("fragment")[0]:
        return False
    if (hop.known_wrapping and is_click_tracker(link, hop.wrapping)) or _is_the_sites_own(hop, span):
        return True
    is_own = is_senders_tracker(hop, context) or (sender.is_authenticated and is_senders(link.host, sender))
    if is_own and _is_in_a_record(hop, span):
        return True
    is_unopposed = sender.is_established or not sender.has_headers
    return is_senders_own_link(hop, context) or (is_unopposed and is_at_familiar_site(link, context))


@rule("reveals-recipient", "Holds an email address", 38, MARKS)
def reveals_recipient(hop: Hop, context: Context) -> Iterator[Hit]:
    """The link holds an email address. It is a warning if the address is hidden."""
    link, wrapping = hop.link, hop.wrapping
    if wrapping and (recipient := dict(wrapping.reveals).get("recipient")):
        spans = [param.value_span for param in link.params if recipient in (param.value or "")]
        yield Hit(NOTE, t"The wrapper names its recipient.", t"It was sent to {recipient}.", spans)
    for place, span, is_hidden, is_for_unsubscribing in addresses_in(hop):
        severity = WARNING if is_hidden and not (is_for_unsubscribing or _is_expected(hop, span, context)) else NOTE
        yield Hit(severity, t"The link names its recipient.", t"{capitalized(place)} holds an email address.", [span])
