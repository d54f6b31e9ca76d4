"""Where a PDF's actions lead, and the files that it holds or names (ISO 32000-2, 12.6 and 7.11)."""

import re
from collections.abc import Iterator
from typing import Any

from urlcrack.readers.errors import or_unread
from urlcrack.readers.events import Attachment, Event, Link, Prose, Role, Unread, detailed
from urlcrack.readers.office.targets import link_to
from urlcrack.readers.pdf.objects import DATA, Dictionary, Objects, text_of
from urlcrack.readers.pdf.scripts import script_events
from urlcrack.readers.pdf.streams import Streams
from urlcrack.readers.web.references import base_url, destinations
from urlcrack.syntax.split import C0_OR_SPACE, scheme_of

_WITH_FILE = {
    "Launch": "launch action",
    "GoToR": "remote go-to action",
    "GoToE": "remote go-to action",
    "SubmitForm": "submit action",
    "ImportData": "import action",
    "Thread": "remote go-to action",
}
# These stay inside the document, or name their files in a way that the sweep finds.
_OTHERS = frozenset(
    {"URI", "JavaScript", "GoTo", "GoToDp", "GoTo3DView", "Named", "Hide", "ResetForm", "SetOCGState", "Trans", "NOP"}
    | {"SetState", "Sound", "Movie", "Rendition"}
)
_FILE_NAMES = ("UF", "F", "DOS", "Unix", "Mac")
_SWEPT = re.compile(rb"/(?:URI|JS|EF|FS|Filespec|Movie|MCD|F ?[(<]|%b)" % "|".join(_WITH_FILE).encode())


class Actions:
    """Each action and file is given once, with the first place that it is asked for. Links are the exception."""

    def __init__(self, objects: Objects) -> None:
        self._objects, self.streams = objects, Streams(objects)
        self._base = text_of(objects.get(objects.dictionary(objects.catalog.get("URI")), "Base")).strip(C0_OR_SPACE)
        self._seen: dict[int, object] = {}
        self._addresses: dict[int, list[str]] = {}

    def is_new(self, value: object) -> bool:
        if not value or id(value) in self._seen:
            return False
        # It is kept, or its id would pass to an object that is read later.
        self._seen[id(value)] = value
        return True

    def addresses(self, action: Dictionary) -> list[str]:
        """Where a URI action leads."""
        written = self._objects.get(action, "URI")
        if id(written) not in self._addresses:
            self._addresses[id(written)] = self._readings(self._text(written).strip(C0_OR_SPACE))
        return self._addresses[id(written)]

    def _readings(self, url: str) -> list[str]:
        if scheme_of(url):
            return [url]
        if not url or not self._base:
            # A viewer takes www.example.com for a site, as an email client does.
            return destinations(url, "href", None, in_email=True)
        # Acrobat resolves it against the base, and Chromium just puts the base in front.
        return [*dict.fromkeys([*destinations(url, "href", base_url(self._base, None), False), self._base + url])]

    def _text(self, value: Any) -> str:
        """Viewers take a name or a stream where a string belongs."""
        if isinstance(value, dict) and DATA in value:
            return text_of(self.streams.content(value))
        if isinstance(value, str):
            value = re.sub(rb"#([0-9A-F]{2})", lambda code: bytes([int(code[1], 16)]), value.encode("latin-1"))
        return text_of(value)

    def of(self, first: Any, where: str, text: str | None = None, role: Role = Role.CLICK) -> Iterator[Event]:
        """An action and those chained to it. `text` is what a reader clicks to set them off."""
        waiting = self._objects.items(first)[::-1]
        while waiting:
            if not isinstance(action := waiting.pop(), dict):
                continue
            yield from or_unread(where, self._links(action, where, text, role))
            if self.is_new(action):
                yield from or_unread(where, self._effects(action, where, text, role))
                following = self._objects.get(action, "Next")
                if not isinstance(following, list) or self.is_new(following):
                    waiting += self._objects.items(following)[::-1]

    def additional(self, holder: Dictionary, where: str) -> Iterator[Event]:
        """Those that opening, closing, printing, the mouse or the keyboard set off."""
        if self.is_new(triggers := self._objects.dictionary(holder.get("AA"))):
            for action in triggers.values():
                yield from self.of(action, detailed(where, "automatic action"), role=Role.SCRIPT)

    def _links(self, action: Dictionary, where: str, text: str | None, role: Role) -> Iterator[Event]:
        yield from (Link(url, where, text, role=role) for url in self.addresses(action))

    def _effects(self, action: Dictionary, where: str, text: str | None, role: Role) -> Iterator[Event]:
        objects = self._objects
        kind = objects.get(action, "S")
        kind = kind if isinstance(kind, str) else text_of(kind)
        if "JS" in action and (not isinstance(script := objects.get(action, "JS"), dict) or self.is_new(script)):
            for event in script_events(self._text(script), detailed(where, "script")):
                yield event._replace(text=text) if isinstance(event, Link) else event
        if kind in _WITH_FILE:
            where = detailed(where, _WITH_FILE[kind])
            windows = objects.dictionary(action.get("Win"))
            for target in (action.get("F"), windows.get("F"), action.get("Unix"), action.get("Mac")):
                yield from self.file(target, where, text, Role.SUBMIT if kind == "SubmitForm" else role)
            if parameters := text_of(objects.get(windows, "P")).strip():
                yield Prose(parameters, where, has_lines=False, role=role)
                yield Unread(where, "It starts a program with a command line, which may lead anywhere.")
        elif kind and kind not in _OTHERS:
            yield Unread(where, f"It has an action of a kind that is not read ({kind[:40]}).")

    def file(
        self, specification: Any, where: str, text: str | None = None, role: Role = Role.SCRIPT
    ) -> Iterator[Event]:
        """The file itself if it is embedded, or else its address, which a viewer may fetch unasked."""
        objects = self._objects
        specification = objects.resolved(specification)
        if isinstance(specification, dict) and not self.is_new(specification):
            return
        holder = specification if isinstance(specification, dict) else {"F": specification}
        names = [name for key in _FILE_NAMES if (name := text_of(objects.get(holder, key)).strip(C0_OR_SPACE))]
        streams = [*map(objects.dictionary, objects.dictionary(holder.get("EF")).values())]
        for stream in filter(self.is_new, streams):
            name = names[0] if names else ""
            place = detailed(where, name or "attached file") if where.startswith("page") else name or "attached file"
            yield from or_unread(place, self._attachment(stream, place, name))
        for name in () if streams else dict.fromkeys(names):
            yield from (link._replace(role=role) for link in link_to(name, where, text or ""))

    def _attachment(self, stream: Dictionary, where: str, name: str) -> Iterator[Event]:
        yield from self.file(stream.get("F"), where)
        if content := self.streams.content(stream):
            yield Attachment(content, where, name)

    def sweep(self) -> Iterator[Event]:
        """Whatever no place that is known has led to."""
        objects = self._objects
        for found in objects.holding(_SWEPT):
            if id(found) in self._seen:
                continue
            kind = objects.get(found, "S")
            if "EF" in found or objects.get(found, "FS") == "URL" or objects.get(found, "Type") == "Filespec":
                yield from self.file(found, "linked file")
            elif "JS" in found or (isinstance(kind, str) and (kind in _WITH_FILE or kind == "URI")):
                yield from self.of(found, "other action")
            elif kind == "MCD":
                yield from self.file(found.get("D"), "linked file")
            elif DATA in found or "Movie" in found:
                yield from self.file(objects.dictionary(found.get("Movie", found)).get("F"), "linked file")
