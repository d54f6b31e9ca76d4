"""The address of a link in a document."""

from collections.abc import Iterator

from urlcrack.readers.events import Link
from urlcrack.readers.references import destinations
from urlcrack.readers.whole import is_one_link


def link_to(target: str, where: str, text: str = "", place_in_target: str = "") -> Iterator[Link]:
    """Nothing for a place in the document itself."""
    target = target.strip()
    if not target or target.startswith("#"):
        return
    for url in destinations(target, "href", None, False):
        # Office follows www.a.example to the web, and takes setup.zip for a file beside the document.
        url = target if url == "./" + target and is_one_link(target, is_cell=True) else url
        url = f"{url}#{place_in_target}" if place_in_target and "#" not in url else url
        yield Link(url, where, " ".join(text.split()) or None)
