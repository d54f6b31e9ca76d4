"""Take the tracking parameters out of a link."""

from typing import NamedTuple

from urlcrack.analysis.signing import signature_of
from urlcrack.analysis.unwrapping import peel
from urlcrack.catalog.sites import TRACKERS
from urlcrack.editing.edit import edited_query
from urlcrack.editing.splice import splice
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.schemes import WEB
from urlcrack.text.limits import check_length


class Cleaning(NamedTuple):
    url: str
    # Each name that went, with its purpose.
    removed: tuple[tuple[str, str], ...] = ()
    # Why trackers were left in.
    note: str | None = None


def explain_cleaning(link: Parsed) -> Cleaning:
    trackers = {param.key: TRACKERS[name] for param in link.params if (name := param.key.lower()) in TRACKERS}
    if not trackers or (link.scheme and link.scheme not in WEB):
        return Cleaning(link.text)
    if wrapping := peel(link):
        return Cleaning(
            link.text, note=f"Left alone: a change could break this {wrapping.name} link. Clean its destination."
        )
    if signature_of(link):
        return Cleaning(link.text, note="Left alone: a change would break the link's signature.")
    return Cleaning(splice(link, {"query": edited_query(link, removals=trackers)}), tuple(trackers.items()))


def clean(url: str) -> str:
    """The URL without its tracking parameters. Wrappers and signed links are left as they are."""
    check_length(url)
    return explain_cleaning(read(url)).url
