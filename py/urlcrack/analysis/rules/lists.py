"""Findings on the block list and the allow list."""

from collections.abc import Iterator

from urlcrack.analysis.link.hops import Guess, Hop, Origin
from urlcrack.analysis.link.unwrapping import shape_of
from urlcrack.analysis.lists.host_list import HostList
from urlcrack.analysis.rules.finding import DANGER, NOTE, WARNING, Context, Hit, quoted
from urlcrack.syntax.schemes import WEB

# Opening these contacts no host.
_INERT_SCHEMES = ("mailto", "tel", "sms")
_NOT_COUNTED = "The link cannot be counted as allowed."


def _blocking_entry(hop: Hop, block: HostList) -> tuple[str, str] | None:
    """The host that is on the list, and its entry."""
    link, hinted = hop.link, hop.wrapping and hop.wrapping.hinted_host
    if link.host and (entry := block.match_link(link, widely=True)):
        return link.host.ascii, entry
    if hop.is_broken_by_password and (entry := block.match_link(hop.written, widely=True)):
        return "As written, its host", entry
    return (hinted.ascii, entry) if hinted and (entry := block.match(hinted)) else None


def blocked(hop: Hop, context: Context) -> Iterator[Hit]:
    block = context.lists.block
    if block is None:
        return
    if found := _blocking_entry(hop, block):
        is_hinted = hop.wrapping and hop.wrapping.hinted_host and hop.wrapping.hinted_host.ascii == found[0]
        title = "The link may lead to a blocked host." if is_hinted else "The host is on the block list."
        yield Hit(DANGER, title, f"{found[0]} matches {quoted(found[1])}.", hop.host_span)
    for guess in hop.guesses:
        if found := _blocking_entry(guess.hop, block):
            severity = WARNING if guess.origin is Origin.CONTENT else DANGER
            yield Hit(
                severity, "The link may lead to a blocked host.", f"{found[0]} matches {quoted(found[1])}.", guess.spans
            )


def _why_guess_is_off(guess: Guess, allow: HostList) -> str | None:
    link, host = guess.hop.link, guess.host
    if guess.origin is Origin.READING:
        return f"It has two readings; the other goes to {host.ascii if host else 'no host'}."
    if host is None:
        return None if link.scheme in _INERT_SCHEMES else f"It holds a {link.scheme}: link, in {guess.place}."
    if guess.hop.is_broken_by_password or not allow.match_link(link):
        return f"It may lead to {host.ascii}, which is not on the list."
    if link.scheme not in WEB:
        return f"It holds a {link.scheme}: link, in {guess.place}."
    return (
        f"It may lead through {host.ascii} to an unknown end."
        if guess.hop.is_last and guess.hop.known_wrapping
        else None
    )


def not_allowed(hop: Hop, context: Context) -> Iterator[Hit]:
    allow, link = context.lists.allow, hop.written
    if allow is None:
        return
    host = link.reached_host
    if host is None or hop.is_broken_by_password:
        severity = NOTE if link.scheme in _INERT_SCHEMES else DANGER
        yield Hit(severity, "The link is not on the allow list.", "It names no host that a browser is sure to reach.")
    elif link.scheme not in WEB:
        detail = f"Its scheme is {link.scheme}, and only for http and https is the host sure to be where it goes."
        yield Hit(DANGER, _NOT_COUNTED, detail, [link.reference.span("scheme")] if link.reference.scheme else [])
    elif hop.is_last and hop.known_wrapping:
        yield Hit(DANGER, _NOT_COUNTED, "Its end cannot be known offline.", hop.host_span)
    elif not allow.match_link(link):
        if hop.is_last:
            yield Hit(DANGER, "The destination is not on the allow list.", f"It is {host.ascii}.", hop.host_span)
        else:
            yield Hit(
                WARNING, "A hop is not on the allow list.", f"The link passes through {host.ascii}.", hop.host_span
            )
    elif hop.wrapping is None and (service := shape_of(link)):
        yield Hit(WARNING, _NOT_COUNTED, f"It has the shape of a {service} link, whose end cannot be known offline.")
    elif hop.has_more_guesses or hop.is_cut_short:
        yield Hit(WARNING, _NOT_COUNTED, "A limit kept part of it from being read.")
    else:
        for guess in hop.guesses:
            if why := _why_guess_is_off(guess, allow):
                yield Hit(WARNING if guess.origin is Origin.CONTENT else DANGER, _NOT_COUNTED, why, guess.spans)
