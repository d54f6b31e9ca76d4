"""Opening a value of a link as an input of its own."""

import re
from collections.abc import Iterable

from urlcrack.syntax.parsed import read
from urlcrack.syntax.query import looks_like_pairs
from urlcrack.syntax.url import URL

# Any word is a relative reference, so it takes the look of one: /a, ../a, ?a, #a, a/b, a?b=c or a.html.
_REFERENCE = re.compile(
    r"[/?#]|\.\.?(?:/|\Z)|[a-z_-]++/[a-z0-9_./-]*+(?:[?#]|\Z)|[\w/-]++(?:\?[\w.-]++=|\.(?:html?|php|aspx?|jsp|cgi)\b)"
)


def opened(value: str, holders: Iterable[str]) -> tuple[str, str]:
    """The text to crack, and for a relative one the link that held it as its base. `holders` go from the outside in."""
    if looks_like_pairs(value):
        # A bare query needs its ? to be read as one.
        return "?" + value, ""
    base: URL | None = None
    for holder in holders if _REFERENCE.match(value) else ():
        base = read(holder, base if _REFERENCE.match(holder) else None).url or base
    return value, base.href if base and base.host else ""
