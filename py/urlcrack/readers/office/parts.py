"""Every part of a Word, PowerPoint or Excel file.

Theory of operation. The format's reader names the parts that a user knows, such as slides, in their order. Each is
read, and then the parts that it refers to, which take their place from it: `slide 2 › notes`. Parts that nothing refers
to come last, under their own names. An external relationship that no markup used is a link all the same.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from urlcrack.readers.errors import damaged, or_unread
from urlcrack.readers.events import Attachment, Event, Progress, Unread, inside
from urlcrack.readers.office.markup import feed
from urlcrack.readers.office.packages import Package, Relation
from urlcrack.readers.office.part_text import PartText, relation_links
from urlcrack.text.errors import URLError
from urlcrack.text.patterns import lazy_pattern

NO_SHEET = "The sheet was not found in the file. Save it again as an Excel workbook."
MACROS = "It holds macros or controls, which are not read."

# Fonts, printer settings, signatures, previews, copies of images and cells, indexes, and Google's own records.
_WITHOUT_LINKS = lazy_pattern(
    r"\[Content_Types\]\.xml|\[trash\]/.*|_xmlsignatures/.*|docProps/(?:thumbnail\.\w+|app\.xml)|.*\.(?:odttf|fntdata|wdp)"
    r"|.*/(?:printerSettings\d*|attachedToolbars|vbaProjectSignature\w*|customProperty\d*|binaryIndex\d*)\.bin"
    r"|.*/(?:calcChain|pivotCacheRecords\d*)\.\w+|(?:xl|ppt|word)/(?:metadata|commentsmeta\d*)",
    re.IGNORECASE,
)
_WITH_CODE = lazy_pattern(r"(?:.*/)?(?:vbaProject|activeX\d*)\.bin", re.IGNORECASE)
_LISTING = lazy_pattern(r"(.*/|)_rels/([^/]*)\.rels", re.IGNORECASE)
_MARKUP_EXTENSIONS = (".xml", ".vml", ".psmdcp")
_FILE_KINDS = frozenset({"image", "aFChunk", "package", "oleObject"})
# What the part at the end of each kind of relationship is called, and whether its paragraphs are counted.
_PLACES = {
    **{kind: (kind, True) for kind in ("header", "footer", "footnotes", "endnotes")},
    **dict.fromkeys(("comments", "threadedComment"), ("comments", False)),
    **dict.fromkeys(("drawing", "vmlDrawing"), ("drawing", False)),
    **dict.fromkeys(("diagramData", "diagramDrawing"), ("diagram", False)),
    **dict.fromkeys(("core-properties", "custom-properties"), ("properties", False)),
    **{kind: (kind, False) for kind in ("chart", "settings", "connections")},
    "notesSlide": ("notes", False),
}
# These are shared by many parts, or lead back, so none of those gives them a place.
_SHARED_KINDS = frozenset({"slide", "slideLayout", "slideMaster", "notesMaster", "theme", "worksheet", "styles"})
# Stands for the kind of a part that the format's reader names.
_MAIN = "main"
# Office opens such a part whatever it is called.
_KINDS_WITH_LINKS = _FILE_KINDS | {_MAIN, *_PLACES}


class _Waiting(NamedTuple):
    part: str
    where: str
    # That of the relationship which leads to it.
    kind: str
    counts_paragraphs: bool


class Parts:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._taken: set[str] = set()
        self._size, self._size_read = max(sum(map(package.size, package.parts)), 1), 0

    def leave_out(self, parts: Iterable[str]) -> None:
        """For parts that the format's reader reads itself."""
        self._taken.update(parts)

    def read(self, part: str, where: str, counts_paragraphs: bool = False) -> Iterator[Event]:
        """The part and those that it refers to, unless they were read before."""
        yield from self._read_once(_Waiting(part, where, _MAIN, counts_paragraphs))

    def _read_once(self, first: _Waiting) -> Iterator[Event]:
        if first.part not in self._taken:
            self._taken.add(first.part)
            yield from self._read_tree([first])

    def read_related(self, part: str, where: str, used: Iterable[str] = ()) -> Iterator[Event]:
        """What a part refers to, but for the external relationships whose ids are `used`."""
        waiting: list[_Waiting] = []
        yield from or_unread(where or part, self._related(part, where, dict.fromkeys(used, where), waiting))
        yield from self._read_tree(waiting)

    def read_rest(self) -> Iterator[Event]:
        if self._package.has_repeated_names:
            yield Unread("", damaged(self._package.format_name, "two parts have one name").message)
        yield from self._package.unlisted_events()
        yield from self.read_related("", "")
        for part in self._package.parts:
            if listing := _LISTING.fullmatch(part):
                owner = listing[1] + listing[2]
                if owner and self._package.find(owner) is None:
                    yield from self.read_related(owner, owner)
            else:
                yield from self._read_once(_Waiting(part, part, "", False))

    def _read_tree(self, waiting: list[_Waiting]) -> Iterator[Event]:
        # The list grows as it is read.
        for part, where, kind, counts_paragraphs in waiting:
            used: dict[str, str] = {}
            if _WITH_CODE.fullmatch(part):
                yield Unread(part, MACROS)
            elif kind in _KINDS_WITH_LINKS or not _WITHOUT_LINKS.fullmatch(part):
                yield from or_unread(where or part, self._content(part, where, kind, counts_paragraphs, used))
            yield from or_unread(where or part, self._related(part, where, used, waiting))
            self._size_read += self._package.size(part)
            yield Progress(self._size_read / self._size)

    def _relations_if_sound(self, part: str) -> dict[str, Relation]:
        try:
            return self._package.relations(part)
        except URLError:
            # The text is read without them. `_related` meets the same damage and reports it.
            return {}

    def _content(self, part: str, where: str, kind: str, is_counted: bool, used: dict[str, str]) -> Iterator[Event]:
        package = self._package
        if kind in _FILE_KINDS or not (is_counted or kind == _MAIN or part.lower().endswith(_MARKUP_EXTENSIONS)):
            if content := package.content(part):
                yield Attachment(content, where, posixpath.basename(part))
            return
        listener = PartText(where, self._relations_if_sound(part), is_counted, package.budget)
        try:
            for fraction in feed(package.markup(part), listener, package.format_name):
                yield from listener.flow.drain()
                yield Progress((self._size_read + fraction * package.size(part)) / self._size)
        except URLError as error:
            listener.flow.events.append(Unread(where or part, error.message))
        listener.flow.end()
        used.update(listener.used)
        yield from listener.flow.drain()

    def _related(self, part: str, where: str, used: dict[str, str], waiting: list[_Waiting]) -> Iterator[Event]:
        for key, relation in self._package.relations(part).items():
            kind, target = relation.kind, relation.target
            if relation.is_external:
                if key not in used:
                    yield from relation_links(where or (part if kind == "hyperlink" else ""), relation)
            elif target not in self._taken and kind not in _SHARED_KINDS and self._package.find(target):
                self._taken.add(target)
                name, is_counted = _PLACES.get(kind, ("", False))
                if kind in _FILE_KINDS:
                    place = inside(used.get(key, where), posixpath.basename(target))
                else:
                    # A chain of parts must not make ever longer places.
                    place = inside(where, name) if name and where.count("›") < 2 else target
                waiting.append(_Waiting(target, place, kind, is_counted))


def main_parts(package: Package, usual: str) -> list[str]:
    """The package names its main part, which mostly has the usual name."""
    try:
        named = [each.target for each in package.relations("").values() if each.kind == "officeDocument"]
    except URLError:
        # `read_rest` meets the same damage and reports it.
        named = []
    found = [part for name in dict.fromkeys([*named, usual]) if (part := package.find(name))]
    if not found:
        raise damaged(package.format_name, "its main part is missing")
    return found
