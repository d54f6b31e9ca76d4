"""Rules on the block list and the allow list."""

from collections.abc import Iterator

from urlcrack.analysis.link.hops import Guess, Hop, Origin
from urlcrack.analysis.link.unwrapping import shape_of
from urlcrack.analysis.lists.host_list import HostList
from urlcrack.analysis.message import Words, quoted
from urlcrack.analysis.rules.cut_short import is_cut_short
from urlcrack.analysis.rules.finding import DANGER, NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, On, rule
from urlcrack.analysis.rules.traits import CONTEXT
from urlcrack.syntax.schemes import WEB

# Opening these contacts no host.
_INERT_SCHEMES = ("mailto", "tel", "sms")
_NOT_COUNTED = t"The link cannot be counted as allowed."


def _blocking_entry(hop: Hop, block: HostList) -> tuple[Words, bool] | None:
    """Which entry matches which host, and whether that host is only a wrapper's hint."""
    link, hinted = hop.link, hop.wrapping and hop.wrapping.hinted_host
    if link.host and (entry := block.match_link(link, widely=True)):
        return t"{link.host.ascii} matches {quoted(entry)}.", link.host == hinted
    if hop.is_broken_by_password and (entry := block.match_link(hop.written, widely=True)):
        return t"As written, its host matches {quoted(entry)}.", False
    return (t"{hinted.ascii} matches {quoted(entry)}.", True) if hinted and (entry := block.match(hinted)) else None


@rule("blocked", "On the block list", 100, CONTEXT, On.HOP | On.VALUE)
def blocked(hop: Hop, context: Context) -> Iterator[Hit]:
    """A hop, or a host that the link may lead to, is on the block list."""
    block, may_lead = context.lists.block, t"The link may lead to a blocked host."
    if block is None:
        return
    if found := _blocking_entry(hop, block):
        yield Hit(DANGER, may_lead if found[1] else t"The host is on the block list.", found[0], hop.host_span)
    for guess, target in hop.guesses:
        if guess.origin is not Origin.NEIGHBOUR and (found := _blocking_entry(target, block)):
            yield Hit(WARNING if guess.origin is Origin.CONTENT else DANGER, may_lead, found[0], guess.spans)


def _why_not_allowed(guess: Guess, target: Hop, allow: HostList) -> Words | None:
    link, host = target.link, guess.host
    if guess.origin is Origin.NEIGHBOUR:
        return None
    if guess.origin is Origin.READING:
        return t"It has two readings; the other goes to {host or 'no host'}."
    if host and (target.is_broken_by_password or not allow.match_link(link)):
        return t"It may lead to {host}, which is not on the list."
    if link.scheme not in (WEB if host else _INERT_SCHEMES):
        return t"It holds a {link.scheme}: link, in {guess.place}."
    is_opaque = host and target.is_last and target.known_wrapping
    return t"It may lead through {host} to an unknown destination." if is_opaque else None


@rule("not-allowed", "Not on the allow list", 73, CONTEXT, On.HOP | On.VALUE)
def not_allowed(hop: Hop, context: Context) -> Iterator[Hit]:
    """A hop or guess is not on the allow list, is not http or https, or has an uncertain end, host or reading."""
    allow, link = context.lists.allow, hop.written
    if allow is None:
        return
    host = link.reached_host
    if host is None or hop.is_broken_by_password:
        severity = NOTE if link.scheme in _INERT_SCHEMES else DANGER
        yield Hit(severity, t"The link is not on the allow list.", t"It names no host that a browser is sure to reach.")
    elif link.scheme not in WEB:
        detail = t"Its scheme is {link.scheme}. Only http and https links are sure to go to the host that they name."
        yield Hit(DANGER, _NOT_COUNTED, detail, [link.reference.span("scheme")] if link.reference.scheme else [])
    elif hop.is_last and hop.known_wrapping:
        yield Hit(DANGER, _NOT_COUNTED, t"Its destination cannot be known offline.", hop.host_span)
    elif not allow.match_link(link):
        if hop.is_last:
            yield Hit(DANGER, t"The destination is not on the allow list.", t"It is {host.ascii}.", hop.host_span)
        else:
            yield Hit(
                WARNING, t"A hop is not on the allow list.", t"The link passes through {host.ascii}.", hop.host_span
            )
    elif hop.wrapping is None and (service := shape_of(link)):
        yield Hit(WARNING, _NOT_COUNTED, t"It looks like a {service} link, whose destination cannot be known offline.")
    elif is_cut_short(hop, context):
        yield Hit(WARNING, _NOT_COUNTED, t"It ends in an ellipsis, so part of it may be missing.")
    elif hop.has_more_guesses or hop.is_cut_short:
        yield Hit(WARNING, _NOT_COUNTED, t"A limit kept part of it from being read.")
    else:
        for guess, target in hop.guesses:
            if why := _why_not_allowed(guess, target, allow):
                yield Hit(WARNING if guess.origin is Origin.CONTENT else DANGER, _NOT_COUNTED, why, guess.spans)
