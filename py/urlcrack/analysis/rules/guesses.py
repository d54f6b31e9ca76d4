"""The rule on where a link may lead."""

import re
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop, Origin
from urlcrack.analysis.link.unwrapping import Certainty
from urlcrack.analysis.message import capitalized
from urlcrack.analysis.rules.finding import NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, rule
from urlcrack.analysis.rules.spelling import script_danger
from urlcrack.analysis.rules.traits import GUESSES
from urlcrack.syntax.scopes import INTERNAL_SCOPES

# Pages that take a URL to share or show it, not to go there.
_TAKES_A_URL = re.compile("share|intent|submit|image|embed|thumb|/pin/|save", re.IGNORECASE)


@rule("redirect-parameter", "Holds another link", 40, GUESSES)
def redirect_parameter(hop: Hop, context: Context) -> Iterator[Hit]:
    """The link holds another URL. That is a guess, and never becomes the destination."""
    link, wrapping = hop.link, hop.wrapping
    if wrapping and wrapping.certainty is Certainty.GUESS:
        hosts = " or ".join(target.host.ascii for target in wrapping.targets if target.host) or "another address"
        detail = t"It looks like a {wrapping.name} link."
        yield Hit(WARNING, t"The link may redirect to {hosts}.", detail, [link.reference.span("path")])
    takes_a_url = _TAKES_A_URL.search(link.reference.path) is not None
    for guess, guessed in hop.guesses:
        target, place = guessed.link, capitalized(guess.place)
        if script_danger(target):
            yield Hit(WARNING, t"The link may run code.", t"{place} holds a {target.scheme}: link.", guess.spans)
        # What a wrapper holds is a guess of its own, and says more.
        elif guess.origin is Origin.CONTENT and guessed.is_last and link.host and (host := target.reached_host):
            is_inward = host.scope in INTERNAL_SCOPES and host.scope != "loopback"
            is_alarming = (is_inward or (guess.suggests_redirect and not takes_a_url)) and host.site != link.host.site
            detail = t"{place} holds a URL; only the site knows what it does with it."
            yield Hit(WARNING if is_alarming else NOTE, t"The link may redirect to {host.ascii}.", detail, guess.spans)
