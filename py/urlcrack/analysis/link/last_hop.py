"""The last link that a link's wrappers are known to hold."""

from collections.abc import Sequence

from urlcrack.analysis.link.given_link import given_link
from urlcrack.analysis.link.unwrapping import follow
from urlcrack.catalog.sites import unpacking_wrappers_named
from urlcrack.editing.plain_links import plain_parts
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import read
from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.errors import URLError


def last_hop(text: str) -> tuple[str, Sequence[str]]:
    """With a note, if the text has other links too."""
    if (parts := plain_parts(text)) and not unpacking_wrappers_named(parts[3] or ""):
        return text, ()
    link, repairs = (read(text), ()) if parts else given_link(text)
    last = follow(link)[-1][0]
    if last.url is None and last.form is not Form.HOST_LIST:
        raise URLError(*(link.error or last.error or ("invalid", "It is not a URL.")))
    notes = [repair.message for repair in repairs if repair.code == "first-link"]
    return last.absolute.replace("\n", "").replace("\r", ""), notes


def unwrap(url: URLOrText) -> str:
    """The link inside its wrappers. One that hides its target, as a short link does, is the result itself."""
    return last_hop(as_text(url))[0]
