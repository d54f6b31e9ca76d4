"""Which view a paste belongs in."""

from typing import TypedDict

from urlcrack.analysis.link.pasted_text import FOUND_LINK, NO_LINK, read_pasted
from urlcrack.bridge.session import Session
from urlcrack.editing.repair import REQUEST
from urlcrack.readers.events import Attachment, EmailHeaders, Embedding, Link, Role, Unread
from urlcrack.readers.extract import Extraction
from urlcrack.syntax.forms import Form
from urlcrack.text.errors import URLError


class PasteRoute(TypedDict):
    is_for_scan: bool
    # The markup holds a target that the plain text does not show, so it is the markup that counts.
    is_rich: bool
    # Where that markup has just one link.
    revealed_url: str
    revealed_text: str


def _links(session: Session, content: str, format: str | None) -> list[Link] | None:
    """None where it holds several links, or is an email, or was not wholly read."""
    found: dict[tuple[str, str | None], Link] = {}
    try:
        for result in Extraction(runner=session.runner, lists=session.lists).events(
            Attachment(content, "", "", format, Embedding(in_email=True))
        ):
            if isinstance(result, Link) and result.role is not Role.LOAD:
                found[result.url, result.text] = result
            if len(found) > 1 or isinstance(result, EmailHeaders | Unread):
                return None
    except URLError:
        # Scan will say why.
        return None
    return list(found.values())


def _is_one_input(text: str) -> bool:
    """A link that is broken over lines, a command or a token may hold several URLs, and is still Crack's."""
    link, repairs, _, later, *_ = read_pasted(text, None)
    codes = {each.code for each in repairs}
    if REQUEST in codes or (link.form is Form.VALUE and not (link.error and link.error.message == NO_LINK)):
        return True
    return bool(codes) and FOUND_LINK not in codes and len(link.text.split()) == 1 and not later


def route_paste(session: Session, text: str, html: str) -> PasteRoute:
    rich = _links(session, html, "html") if html else []
    if rich and rich[0].text != rich[0].url:
        return {"is_for_scan": False, "is_rich": True, "revealed_url": rich[0].url, "revealed_text": rich[0].text or ""}
    is_for_scan = rich is None or (_links(session, text, None) is None and not _is_one_input(text))
    return {"is_for_scan": is_for_scan, "is_rich": is_for_scan and rich != [], "revealed_url": "", "revealed_text": ""}


OPERATIONS = (route_paste,)
