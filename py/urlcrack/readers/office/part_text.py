"""The text and links of one XML part of a Word, PowerPoint or Excel file (ECMA-376)."""

import re
from collections.abc import Iterator

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.email.mime import from_email_base64
from urlcrack.readers.events import Attachment, Link, Prose, Role, detailed
from urlcrack.readers.office.flow import Flow
from urlcrack.readers.office.packages import Relation
from urlcrack.readers.office.targets import link_to

_TEXT = frozenset({"t", "instrText"})
_DELETED_TEXT = frozenset({"delText", "delInstrText"})
_PARAGRAPHS = frozenset({"p", "si", "comment"})
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_RUNS = frozenset({"r", "fld"})
_SHAPES = frozenset({"sp", "pic", "cxnSp", "graphicFrame", "grpSp", "wsp", "inline", "anchor"})
_CLICKS = frozenset({"hlinkClick", "hlinkHover", "hlinkMouseOver"})
_ADDRESS_ATTRIBUTES = {"href": Role.CLICK, "src": Role.LOAD, "url": Role.SCRIPT}
_COMMAND_ATTRIBUTES = frozenset({"connection", "command", "ddeTopic", "sourceFile"})
_OFF = ("0", "false", "off")
# In half points, as the HTML reader's three pixels.
_TINY_SIZES = ("0", "1", "2", "3", "4")
_SMALL_LETTER_THEN_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SHOWN_KINDS = frozenset({"image", "font", "audio", "video", "media"})
_KINDS = {"oleObject": "linked object", "image": "linked picture", "externalLinkPath": "linked workbook"}


def relation_links(where: str, relation: Relation) -> Iterator[Link]:
    """A document opens by itself whatever is neither a hyperlink nor something that it only shows."""
    if relation.kind == "hyperlink":
        return link_to(relation.target, where)
    kind = _KINDS.get(relation.kind) or _SMALL_LETTER_THEN_CAPITAL.sub(" ", relation.kind).lower()
    role = Role.LOAD if relation.kind in _SHOWN_KINDS else Role.SCRIPT
    return link_to(relation.target, detailed(where, kind), role=role)


class _Shape:
    """A link on a shape is declared before the shape's text."""

    def __init__(self) -> None:
        self.targets: list[str] = []
        self.text: list[str] = []


class PartText:
    def __init__(self, where: str, relations: dict[str, Relation], counts_paragraphs: bool, budget: SizeBudget) -> None:
        self.flow, self._budget = Flow(where), budget
        # By the id of each relationship that was used, the first place that used it.
        self.used: dict[str, str] = {}
        self._where, self._relations, self._counts_paragraphs = where, relations, counts_paragraphs
        self._open: list[str] = [""]
        self._paragraph_depth = self._paragraphs = 0
        self._shapes: list[_Shape] = []
        self._is_hidden = False
        # On a slide each run names its own link, and runs with the same target are one link.
        self._run_target = self._open_target = ""
        self._loose_text: list[str] = []

    def _address(self, key: str) -> str:
        relation = self._relations.get(key)
        if relation is None:
            return ""
        # Many links can name one long address.
        self._budget.take(len(relation.target))
        self.used.setdefault(key, self.flow.where)
        return relation.target if relation.is_external else ""

    def _follow_run_target(self, target: str) -> None:
        if target != self._open_target:
            if self._open_target:
                self.flow.close()
            if target:
                self.flow.open_link(target)
            self._open_target = target

    def _start_paragraph(self) -> None:
        if self._paragraph_depth:
            self.flow.end_paragraph()
        elif self._counts_paragraphs:
            self._paragraphs += 1
            self.flow.where = detailed(self._where, f"paragraph {self._paragraphs}")
        self._paragraph_depth += 1
        self._is_hidden = False

    def _click(self, name: str, target: str) -> None:
        if name == "hlinkClick" and self._open[-2] == "rPr":
            self._run_target = target
        elif self._shapes:
            self._shapes[-1].targets.append(target)
        else:
            self.flow.events += link_to(target, self.flow.where)

    def _field_mark(self, kind: str | None) -> None:
        if kind == "begin":
            self.flow.open_field()
        elif kind == "separate":
            self.flow.start_result()
        elif kind == "end":
            self.flow.close()

    def _other_attributes(self, attributes: dict[str, str]) -> None:
        flow = self.flow
        for name, value in attributes.items():
            if name.startswith("r:") or name == "relid":
                if self._address(value):
                    flow.events += relation_links(flow.where, self._relations[value])
            elif name in _ADDRESS_ATTRIBUTES:
                role = Role.LOAD if self._open[-1] in ("imagedata", "fill") else _ADDRESS_ATTRIBUTES[name]
                flow.events += link_to(value, flow.where, role=role)
            elif name in _COMMAND_ATTRIBUTES:
                flow.events.append(Prose(value, flow.where, has_lines=False, role=Role.SCRIPT))

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if self._loose_text:
            self._search_loose_text()
        parent = self._open[-1]
        self._open.append(name)
        if name in ("comment", "threadedComment") and "ref" in attributes:
            self.flow.where = f"{self._where}, {attributes['ref']}"
        if name in _RUNS:
            self._is_hidden, self._run_target = False, ""
        elif name in _PARAGRAPHS:
            self._start_paragraph()
        elif name in _CHARACTERS and parent != "tabs":
            self.flow.write(_CHARACTERS[name])
        elif name == "vanish":
            self._is_hidden = attributes.get("val") not in _OFF
        elif name == "sz":
            self._is_hidden = self._is_hidden or attributes.get("val") in _TINY_SIZES
        elif name == "hyperlink":
            self.flow.open_link(self._address(attributes.get("r:id", "")), attributes.get("anchor", ""))
        elif name == "fldSimple":
            self.flow.open_field()
            self.flow.write(attributes.get("instr", ""))
            self.flow.start_result()
        elif name == "fldChar":
            self._field_mark(attributes.get("fldCharType"))
        elif name in _CLICKS:
            self._click(name, self._address(attributes.get("r:id", "")))
        else:
            if name in _SHAPES:
                self._shapes.append(_Shape())
            self._other_attributes(attributes)

    def text(self, text: str) -> None:
        name = self._open[-1]
        if name in _TEXT:
            self._follow_run_target(self._run_target)
            self.flow.write(text, self._is_hidden)
            if self._shapes and self._shapes[-1].targets:
                self._shapes[-1].text.append(text)
        elif name in _DELETED_TEXT:
            self.flow.write(text, is_hidden=True)
        else:
            self._loose_text.append(text)

    def _search_loose_text(self) -> None:
        """Outside paragraphs: a property, a comment on a slide, a chart's label, a page header of a sheet."""
        text, self._loose_text = "".join(self._loose_text), []
        if may_hold_link(text):
            self.flow.events.append(Prose(text, self.flow.where, has_lines=self._open[-1] == "text"))

    def end(self, name: str) -> None:
        if self._loose_text:
            self._search_loose_text()
        self._open.pop()
        if name in _PARAGRAPHS:
            self._follow_run_target("")
            self.flow.end_paragraph()
            self._paragraph_depth -= 1
            if self._shapes and self._shapes[-1].text:
                self._shapes[-1].text.append(" ")
        elif name in ("hyperlink", "fldSimple"):
            self.flow.close()
        elif name in _SHAPES:
            shape = self._shapes.pop()
            text = "".join(shape.text)
            # A shape has one link for a click and one for the pointer. Any others do not repeat its text.
            for count, target in enumerate(dict.fromkeys(shape.targets)):
                self.flow.events += link_to(target, detailed(self.flow.where, "shape"), text if count < 2 else "")


class FlatText(PartText):
    """A whole document in one file: all parts with their relationships, or the markup of Office 2003."""

    def start(self, name: str, attributes: dict[str, str]) -> None:
        super().start(name, attributes)
        if name == "Relationship" and attributes.get("TargetMode") == "External":
            kind = attributes.get("Type", "").rpartition("/")[2]
            self.flow.events += relation_links("", Relation(kind, attributes.get("Target", ""), is_external=True))
        elif name == "attachedTemplate":
            self.flow.events += link_to(attributes.get("val", ""), "attached template", role=Role.SCRIPT)
        elif name == "hlink":
            self.flow.open_link(attributes.get("dest", ""), attributes.get("bookmark", ""))
        elif name == "Cell":
            self.flow.events += link_to(attributes.get("HRef", ""), "cell")
            self.flow.events.append(Prose(attributes.get("Formula", ""), "cell", has_lines=False))

    def end(self, name: str) -> None:
        if name in ("binaryData", "binData") and self._loose_text:
            content, self._loose_text = from_email_base64("".join(self._loose_text).encode()), []
            self.flow.events.append(Attachment(content, "embedded file"))
        super().end(name)
        if name == "hlink":
            self.flow.close()
