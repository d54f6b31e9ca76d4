"""OpenDocument texts, spreadsheets, presentations and drawings, zipped or as one XML file."""

import posixpath
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from urlcrack.readers.containers import ZIP
from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import or_unread
from urlcrack.readers.events import Attachment, Event, Progress, Unread, inside
from urlcrack.readers.format import Format
from urlcrack.text.errors import URLError

if TYPE_CHECKING:
    from urlcrack.readers.office.packages import Package

_NAME, _MANIFEST = "OpenDocument", "META-INF/manifest.xml"
_FLAT = re.compile(rb"(?:\xef\xbb\xbf)?<\?xml[^>]{0,200}>\s{0,200}<office:document\s")
_WITH_TEXT = {"content.xml": "", "styles.xml": "page styles", "meta.xml": "properties"}
# Settings, previews, fonts, and lists of what other parts hold.
_WITHOUT_LINKS = re.compile(
    r"mimetype|layout-cache|Thumbnails/thumbnail\.png|(?:META-INF|Fonts|ObjectReplacements)/.*"
    r"|(?:.*/)?(?:settings\.xml|manifest\.rdf|Configurations2/.*|script-l[bc]\.xml|dialog-l[bc]\.xml)"
    r"|Pictures/TablePreview\d+\.svm"
)
_WITH_CODE = ("Basic/", "Scripts/")


def _markup_events(xml: bytes, where: str, part: str, members: set[str], shown: dict[str, str]) -> Iterator[Event]:
    from urlcrack.readers.office.markup import feed
    from urlcrack.readers.office.open_document import OpenDocumentText

    listener = OpenDocumentText(where, members, part.removesuffix(posixpath.basename(part)))
    try:
        for fraction in feed(xml, listener, _NAME):
            yield from listener.flow.drain()
            yield Progress(fraction)
    except URLError as error:
        listener.flow.events.append(Unread(where or part, error.message))
    listener.flow.end()
    yield from listener.flow.drain()
    for member, place in listener.shown.items():
        shown.setdefault(member, place)


def _part_events(package: Package, part: str, members: set[str], shown: dict[str, str]) -> Iterator[Event]:
    from urlcrack.readers.office.parts import MACROS

    folder, name = posixpath.split(part)
    if name in _WITH_TEXT:
        where = inside(inside(shown.get(folder, ""), folder), _WITH_TEXT[name])
        yield from _markup_events(package.markup(part), where, part, members, shown)
    elif part.startswith(_WITH_CODE):
        yield Unread(part, MACROS)
    elif content := package.content(part):
        yield Attachment(content, inside(shown[part], name) if part in shown else part, name)


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.office.packages import Package

    if _FLAT.match(data):
        yield from _markup_events(data, "", "", set(), {})
        return
    package = Package(data, _NAME, context.budget)
    if (manifest := package.find(_MANIFEST)) and b"encryption-data" in package.markup(manifest):
        raise URLError("unsupported-format", "It is encrypted. Save it without a password and scan that.")
    yield from package.unlisted_events()
    members = {*package.parts, *map(posixpath.dirname, package.parts)}
    shown: dict[str, str] = {}
    # The text comes first, since it gives the images and objects their places.
    for part in sorted(package.parts, key=lambda part: (part != "content.xml", part not in _WITH_TEXT)):
        is_image = part in shown and not part.startswith("ObjectReplacements/")
        if is_image or not _WITHOUT_LINKS.fullmatch(part):
            yield from or_unread(part, _part_events(package, part, members, shown))


def _is_document(names: list[str]) -> bool:
    return ("content.xml" in names or "encrypted-package" in names) and ("mimetype" in names or _MANIFEST in names)


FORMAT = Format(
    "odf",
    read,
    ("odt", "ods", "odp", "odg"),
    matches_bytes=lambda data: bool(_FLAT.match(data)),
    container=ZIP,
    has_members=_is_document,
)
