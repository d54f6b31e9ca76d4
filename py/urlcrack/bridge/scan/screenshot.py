"""A screenshot that is pasted into Crack. It is read beside the scan, whose results stay as they are."""

from typing import TypedDict

from urlcrack.bridge.late_packs import NotLoaded, packs
from urlcrack.bridge.session import Session
from urlcrack.readers.events import Attachment, Link, Notice, Unread
from urlcrack.readers.extract import Extraction


class ScreenshotStep(TypedDict):
    more: bool
    # The link, if the image holds one and nothing else.
    revealed_url: str
    is_empty: bool


def _begin(session: Session, data: bytes) -> None:
    session.screenshot = data, Extraction(runner=session.runner).events(Attachment(data, "")), []


def screenshot_open(session: Session, data: bytes) -> None:
    packs.forget_failures()
    _begin(session, data)


def screenshot_step(session: Session) -> ScreenshotStep:
    data, results, found = session.screenshot
    try:
        for result in results:
            if isinstance(result, Link | Unread | Notice):
                found.append(result)
            elif session.runner.is_waiting:
                return {"more": True, "revealed_url": "", "is_empty": False}
    except NotLoaded:
        _begin(session, data)
        raise
    session.screenshot = b"", iter(()), []
    only = found[0] if len(found) == 1 else None
    url = only.url if isinstance(only, Link) and not only.uncut else ""
    return {"more": False, "revealed_url": url, "is_empty": not found}


OPERATIONS = (screenshot_open, screenshot_step)
