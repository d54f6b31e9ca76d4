"""The rule on where a link may lead."""

import re
from collections.abc import Iterator

from urlcrack.analysis.emails.trust import is_at_familiar_site, is_senders, is_senders_redirect, is_senders_tracker
from urlcrack.analysis.link.hops import Hop, Origin
from urlcrack.analysis.link.places import publisher_of
from urlcrack.analysis.link.unwrapping import Certainty, is_click_tracker
from urlcrack.analysis.message import capitalized
from urlcrack.analysis.rules.finding import NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, rule
from urlcrack.analysis.rules.spelling import script_danger
from urlcrack.analysis.rules.traits import GUESSES
from urlcrack.syntax.schemes import WEB
from urlcrack.syntax.scopes import INTERNAL_SCOPES

# Pages that take a URL to share or show it, not to go there.
_TAKES_A_URL = re.compile("share|intent|submit|image|embed|thumb|/pin/|save", re.IGNORECASE)


def _is_expected(hop: Hop, target: Hop | None, context: Context) -> bool:
    """In an email: it is the sender's own redirect, or it leads from one familiar site to another.

    Recorded traffic is full of beacons that name their page. A redirect that took place there has a record of its own.
    """
    if target is None or target.link.scheme not in WEB:
        return False
    if context.sender is None:
        return context.is_recorded
    if (
        is_at_familiar_site(hop.link, context)
        and is_at_familiar_site(target.link, context)
        and not target.known_wrapping
    ):
        return True
    # An email service's tracker that names the sender's site is no worse than one that names nothing.
    if hop.known_wrapping and is_click_tracker(hop.link, hop.wrapping) and is_senders(target.link.host, context.sender):
        return True
    # Such a link is no worse than a plain one to the sender's site or to the target, and is judged as both.
    is_checked_too = target is hop.guessed_target or publisher_of(target.link) == publisher_of(hop.link)
    is_modest = is_checked_too or is_at_familiar_site(target.link, context)
    return is_senders_redirect(hop, context) or (is_modest and is_senders_tracker(hop, context))


@rule("redirect-parameter", "Holds another link", 40, GUESSES)
def redirect_parameter(hop: Hop, context: Context) -> Iterator[Hit]:
    """The link holds another URL. That is a guess, and never becomes the destination."""
    link, wrapping = hop.link, hop.wrapping
    if wrapping and wrapping.certainty is Certainty.GUESS:
        hosts = " or ".join(target.host.ascii for target in wrapping.targets if target.host) or "another address"
        detail = t"It looks like a {wrapping.name} link."
        severity = NOTE if _is_expected(hop, hop.guessed_target, context) else WARNING
        yield Hit(severity, t"The link may redirect to {hosts}.", detail, [link.reference.span("path")])
    takes_a_url = _TAKES_A_URL.search(link.reference.path) is not None
    for guess, guessed in hop.guesses:
        target, place = guessed.link, capitalized(guess.place)
        if script_danger(target):
            yield Hit(WARNING, t"The link may run code.", t"{place} holds a {target.scheme}: link.", guess.spans)
        # What a wrapper holds is a guess of its own, and says more.
        elif guess.origin is Origin.CONTENT and guessed.is_last and link.host and (host := target.reached_host):
            is_inward = host.scope in INTERNAL_SCOPES and host.scope != "loopback"
            is_inward = is_inward and (not context.is_recorded or host.scope == "link-local")
            is_redirect = guess.suggests_redirect and not takes_a_url and not _is_expected(hop, guessed, context)
            is_alarming = (is_inward or is_redirect) and host.site != link.host.site
            detail = t"{place} holds a URL; only the site knows what it does with it."
            yield Hit(WARNING if is_alarming else NOTE, t"The link may redirect to {host.ascii}.", detail, guess.spans)
