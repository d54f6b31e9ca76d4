"""Which view a paste belongs in."""

from typing import TypedDict

from urlcrack.editing.repair import repair
from urlcrack.readers.events import Attachment, Envelope, Link, Role, Unread
from urlcrack.readers.extract import Extraction
from urlcrack.text.errors import URLError


class Door(TypedDict):
    is_for_scan: bool
    # The markup holds a target that the plain text does not show, so it is the markup that counts.
    is_rich: bool
    # Where that markup has just one link.
    revealed_url: str
    revealed_text: str


def _links(content: str, format: str | None) -> list[Link] | None:
    """None where it holds several links, or is a mail, or was not wholly read."""
    found: dict[tuple[str, str | None], Link] = {}
    try:
        for result in Extraction().events(Attachment(content, "", format=format)):
            if isinstance(result, Link) and result.role is not Role.LOAD:
                found[result.url, result.text] = result
            if len(found) > 1 or isinstance(result, Envelope | Unread):
                return None
    except URLError:
        # Scan will say why.
        return None
    return list(found.values())


def _is_one_input(text: str) -> bool:
    """A link that is broken over lines, a command or a token may hold several URLs, and is still Crack's."""
    repaired = repair(text)
    is_unbroken = len(repaired.text.split()) == 1 and not any(each.code == "next-link" for each in repaired.others)
    return is_unbroken and bool(repaired.repairs)


def door(text: str, html: str) -> Door:
    rich = _links(html, "html") if html else []
    if rich and rich[0].text != rich[0].url:
        return {"is_for_scan": False, "is_rich": True, "revealed_url": rich[0].url, "revealed_text": rich[0].text or ""}
    is_for_scan = rich is None or (_links(text, None) is None and not _is_one_input(text))
    return {"is_for_scan": is_for_scan, "is_rich": is_for_scan and rich != [], "revealed_url": "", "revealed_text": ""}
