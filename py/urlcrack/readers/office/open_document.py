"""The text and links of one XML part of an OpenDocument file."""

import binascii

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.errors import damaged
from urlcrack.readers.events import Attachment, Prose, Role, Unread, detailed, inside
from urlcrack.readers.formats.csv import column_name
from urlcrack.readers.office.flow import Flow
from urlcrack.readers.office.parts import MACROS
from urlcrack.readers.office.targets import link_to
from urlcrack.readers.sheets.formulas import calls_hyperlink, computed, hyperlink_events

_PARAGRAPHS = frozenset({"p", "h"})
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_CELLS = frozenset({"table-cell", "covered-table-cell"})
_ASIDES = {"annotation": "comment", "notes": "notes", "note": "note", "header": "header", "footer": "footer"}
# What stands in a comment beside its paragraphs.
_NOT_TEXT = frozenset({"creator", "date", "creator-initials", "note-citation", "title", "desc", "binary-data"})
# By the element that holds an address. A document opens the others by itself: templates, sections, frames, objects.
_ROLES = {
    **dict.fromkeys(("event-listener", "area-rectangle", "area-circle", "area-polygon", "button"), Role.CLICK),
    **dict.fromkeys(("image", "background-image", "fill-image", "list-level-style-image"), Role.LOAD),
    **dict.fromkeys(("font-face-uri", "sound", "plugin"), Role.LOAD),
    "form": Role.SUBMIT,
}


def _repeats(attributes: dict[str, str], name: str) -> int:
    written = attributes.get(name, "")
    return int(written) if written.isdecimal() and len(written) < 9 else 1


class OpenDocumentText:
    def __init__(self, where: str, members: set[str], folder: str) -> None:
        self.flow = Flow(where)
        # By each member that is shown, the first place that shows it.
        self.shown: dict[str, str] = {}
        self._where, self._members, self._folder = where, members, folder
        self._open: list[str] = [""]
        self._kind = self._place = self._sheet = self._formula = ""
        self._asides: list[str] = []
        self._paragraph_depth = self._paragraphs = self._pages = 0
        self._row = self._next_row = self._next_column = 0
        self._cell_text: list[str] = []
        self._loose_text: list[str] = []

    def _move_to(self, place: str) -> None:
        self._place = place
        self.flow.where = inside(self._where, detailed(place, self._asides[-1] if self._asides else ""))

    def _follow_table(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table":
            self._sheet, self._next_row = attributes.get("name", ""), 0
            self._move_to(self._sheet)
        elif name == "table-row":
            self._row, self._next_column = self._next_row, 0
            self._next_row += _repeats(attributes, "number-rows-repeated")
        elif name in _CELLS:
            self._move_to(f"{self._sheet}!{column_name(self._next_column)}{self._row + 1}")
            self._next_column += _repeats(attributes, "number-columns-repeated")
            formula = attributes.get("formula", "")
            self._formula, self._cell_text = formula if calls_hyperlink(formula) else "", []
            if "://" in formula and not self._formula and "://" not in attributes.get("string-value", ""):
                self.flow.events.append(computed(self.flow.where))

    def _reference(self, name: str, address: str) -> None:
        member = self._folder + address.removeprefix("./").rstrip("/")
        if address.startswith("vnd.sun.star.script:"):
            self.flow.events.append(Unread(self.flow.where, MACROS))
        elif member in self._members or address.startswith("./") or not address.strip("."):
            self.shown.setdefault(member, self.flow.where)
        else:
            role = _ROLES.get(name, Role.SCRIPT)
            kind = "" if role == Role.CLICK else f"linked {name.replace('-', ' ')}"
            self.flow.events += link_to(address, detailed(self.flow.where, kind), role=role)

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._use_loose_text()
        if self._open[-1] == "body":
            self._kind = name
        self._open.append(name)
        if self._kind == "spreadsheet":
            self._follow_table(name, attributes)
        if name in _PARAGRAPHS:
            if self._paragraph_depth:
                self.flow.end_paragraph()
            elif self._kind == "text":
                self._paragraphs += 1
                self._move_to(f"paragraph {self._paragraphs}")
            self._paragraph_depth += 1
        elif name in _CHARACTERS:
            self.flow.write(_CHARACTERS[name])
        elif name == "page":
            self._pages += 1
            self._move_to(f"{'slide' if self._kind == 'presentation' else 'page'} {self._pages}")
        elif name in _ASIDES:
            self.flow.end_paragraph()
            self._asides.append(_ASIDES[name])
            self._move_to(self._place)
        elif name == "a":
            self.flow.open_link(attributes.get("href", ""))
        elif "href" in attributes:
            self._reference(name, attributes["href"])
        elif name == "source-code":
            self.flow.events.append(Unread(self.flow.where, MACROS))

    def text(self, text: str) -> None:
        if not self._paragraph_depth or self._open[-1] in _NOT_TEXT:
            self._loose_text.append(text)
        elif self._formula and not self._asides:
            self._cell_text.append(text)
        else:
            self.flow.write(text)

    def _use_loose_text(self) -> None:
        if not self._loose_text:
            return
        text, self._loose_text = "".join(self._loose_text), []
        if self._open[-1] == "binary-data":
            where = inside(self.flow.where, "embedded file")
            try:
                self.flow.events.append(Attachment(binascii.a2b_base64(text), where))
            except ValueError:
                self.flow.events.append(Unread(where, damaged("OpenDocument", "its base64 is broken").message))
        elif may_hold_link(text):
            self.flow.events.append(Prose(text, self.flow.where, has_lines=False))

    def end(self, name: str) -> None:
        self._use_loose_text()
        self._open.pop()
        if name in _PARAGRAPHS:
            self.flow.end_paragraph()
            self._paragraph_depth -= 1
        elif name == "a":
            self.flow.close()
        elif name in _ASIDES:
            self._asides.pop()
            self._move_to(self._place)
        elif name in _CELLS and self._formula:
            shown, row = "".join(self._cell_text), (self._sheet, self._row)
            self.flow.events += hyperlink_events(self._formula, shown, self.flow.where, row)
            self._formula = ""
