"""What the tests of the readers share: one link to hide, and what is found in a file."""

import base64

from urlcrack.readers.events import Attachment, Link, Notice, Unread
from urlcrack.readers.extract import Extraction

EVIL = "https://evil.example/x"
ANCHOR = f'<a href="{EVIL}">x</a>'
HEADERS = "From: a@example.org\nSubject: x\n"


def events(data, name, kind, **options):
    content = data.encode() if isinstance(data, str) else data
    return [event for event in Extraction(**options).events(Attachment(content, "", name)) if isinstance(event, kind)]


def results(data, name="", **options):
    """Without their origins, so that they can be compared with plain records."""
    return [each._replace(origin=None) for each in events(data, name, Link | Unread | Notice, **options)]


def urls(data, name):
    return [link.url for link in events(data, name, Link)]


def unread(data, name):
    return [event.where for event in events(data, name, Unread)]


def packed(text):
    return base64.encodebytes(text.encode() if isinstance(text, str) else text).decode()


HTML_IN_BASE64 = f"Content-Type: text/html\nContent-Transfer-Encoding: base64\n\n{packed(ANCHOR)}"
MULTIPART = f"{HEADERS}Content-Type: multipart/mixed; boundary=b\n\n--b\n\nhi\n--b--\n\n"
