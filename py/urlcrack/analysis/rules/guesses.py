"""The finding on where a link may lead."""

import re
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop, Origin
from urlcrack.analysis.link.unwrapping import Certainty
from urlcrack.analysis.rules.finding import NOTE, WARNING, Context, Hit, sentence
from urlcrack.analysis.rules.spelling import script_danger
from urlcrack.syntax.scopes import INTERNAL_SCOPES

# Pages that take a URL to share or show it, not to go there.
_TAKES_A_URL = re.compile("share|intent|submit|image|embed|thumb|/pin/|save", re.IGNORECASE)


def redirect_parameter(hop: Hop, context: Context) -> Iterator[Hit]:
    link, wrapping = hop.link, hop.wrapping
    if wrapping and wrapping.certainty is Certainty.GUESS:
        hosts = " or ".join(target.host.ascii for target in wrapping.targets if target.host) or "another address"
        detail = f"It has the shape of a {wrapping.name} link."
        yield Hit(WARNING, f"The link may redirect to {hosts}.", detail, [link.reference.span("path")])
    takes_a_url = _TAKES_A_URL.search(link.reference.path) is not None
    for guess in hop.guesses:
        target, place = guess.hop.link, sentence(guess.place)
        if script_danger(target):
            yield Hit(WARNING, "The link may run code.", f"{place} holds a {target.scheme}: link.", guess.spans)
        # What a wrapper holds is a lead of its own, and says more.
        elif guess.origin is Origin.CONTENT and guess.hop.is_last and link.host and (host := target.reached_host):
            is_inward = host.scope in INTERNAL_SCOPES and host.scope != "loopback"
            is_alarming = (is_inward or (guess.is_pointed and not takes_a_url)) and host.site != link.host.site
            detail = f"{place} holds a URL; only the site knows what it does with it."
            yield Hit(WARNING if is_alarming else NOTE, f"The link may redirect to {host.ascii}.", detail, guess.spans)
