"""The address of a link in a document."""

import re
from collections.abc import Iterator

from urlcrack.editing.prose.whole import is_one_link
from urlcrack.readers.events import Link, Role
from urlcrack.readers.web.references import destinations

# A path that names no other machine: on a drive, from the root, or a plain name beside the document.
_LOCAL_PATH = re.compile(
    r"(?:file:/{2,3})?[a-z]:(?:[/\\]|%5c)|(?:file://(?:localhost)?)?[/\\](?![/\\%?\s])|\w[^:]*+\Z|\.\.?[/\\]",
    re.IGNORECASE,
)


def _is_local(target: str) -> bool:
    may_be_host = ":" not in target and is_one_link(target, is_cell=True)
    return _LOCAL_PATH.match(target) is not None and not may_be_host


def link_to(
    target: str, where: str, text: str = "", place_in_target: str = "", role: Role = Role.CLICK
) -> Iterator[Link]:
    """Nothing for a place in the document itself, or for a template or image on its author's own disk."""
    target = target.strip()
    if not target or target.startswith("#"):
        return
    if role != Role.CLICK and _is_local(target):
        return
    for url in destinations(target, "href", None, False):
        # Office follows www.a.example to the web, and takes setup.zip for a file beside the document.
        url = target if url == "./" + target and is_one_link(target, is_cell=True) else url
        url = f"{url}#{place_in_target}" if place_in_target and "#" not in url else url
        yield Link(url, where, " ".join(text.split()) or None, role=role)
