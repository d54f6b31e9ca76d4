"""How tags nest, by those rules of the HTML Standard's tree construction (13.2.6) that everyday documents need.

Theory of operation. The standard's insertion modes are not kept, since the open elements tell them: there is no body
yet, or the innermost table has so many of its section, row and cell open. Formatting such as <b> outlives the element
that it was opened in, and is opened again before the next text. What is misplaced in a table goes before the table.
Where a rule is rare, or the parser has its own view of it, `UnusualError` leaves the document to the parser.
"""

import re
from collections.abc import Container
from functools import lru_cache
from typing import Any, NamedTuple

from justhtml import Comment, Document, Element, Text

from urlcrack.readers.web.parser import parsed_tree

Attributes = dict[str, str | None]


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


# These have rules that are not followed here. The last three get here only if their end was not found.
_UNUSUAL = _names(
    "applet basefont bgsound dialog embed form frame frameset iframe image input isindex keygen listing "
    "marquee math menuitem nobr noembed noframes noscript object optgroup option param plaintext rb rp rt rtc "
    "search select selectedcontent svg template textarea xmp script style title"
)
_IN_HEAD = _names("base link meta")
_HEADINGS = _names("h1 h2 h3 h4 h5 h6")
_ITEMS = {"li": _names("li"), "dd": _names("dd dt"), "dt": _names("dd dt")}
# Each of these closes an open paragraph.
_BLOCKS = _names(
    "address article aside blockquote center details dir div dl fieldset figcaption figure footer header hgroup hr "
    "main menu nav ol p pre section summary ul"
).union(_HEADINGS, _ITEMS)
_FORMATTING = _names("a b big code em font i s small strike strong tt u")
_UNFORMATTED = _IN_HEAD | _names("source track")
_VOID = _UNFORMATTED | _names("area br col hr img wbr")
# A caption holds content as a cell does.
_CELLS, _SECTIONS = _names("td th caption"), _names("tbody tfoot thead")
# By each part of a table, those that it lies in. They are made where their tags are left out.
_OUTER_PARTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_SECTIONS | {"caption", "colgroup"}, ()),
    **dict.fromkeys(("td", "th"), ("tbody", "tr")),
    "tr": ("tbody",),
    "col": ("colgroup",),
}
_WITHOUT_CONTENT = _SECTIONS | _names("table tr colgroup")
# The search for an open element stops at one of these.
_SCOPE = _CELLS | _names("html table")
_TABLE = _names("table")
_PARAGRAPH_SCOPE = _SCOPE | {"button"}
_SCOPES = {"p": _PARAGRAPH_SCOPE, "li": _SCOPE | {"ol", "ul"}, "dd": _SCOPE | {"dl"}, "dt": _SCOPE | {"dl"}}
_SPECIAL = _BLOCKS | _SCOPE | _WITHOUT_CONTENT | {"body", "button"}
_ITEM_SCOPE = _SPECIAL - _names("address div p")
_is_doctype = re.compile(r"<!doctype[^>]*+>", re.IGNORECASE | re.ASCII).match
BLANKS = " \t\n\f\r"
# Beyond these, searching the open elements, opening formatting again, and joining would not take linear time.
_MOST_OPEN, _MOST_FORMATTING, _MOST_ATTRIBUTES, _LONGEST_JOINED_TEXT = 256, 16, 64, 16_384
# The standard's own bounds: on formatting that is the same, and on the blocks that one end tag moves.
_MOST_ALIKE, _MOST_MOVES = 3, 8


class UnusualError(Exception):
    """The document needs a rule that only the parser has."""


class _Element(Element):
    __slots__ = ("origin_line",)


class _Text(Text):
    __slots__ = ("origin_line",)
    origin_line: int

    def __init__(self, data: str, parent: Any, line: int) -> None:
        self.name, self.namespace, self.data, self.parent, self.origin_line = "#text", None, data, parent, line


class _Comment(Comment):
    __slots__ = ("origin_line",)


class _Table(NamedTuple):
    # Its place among the open elements.
    depth: int
    # That around it, which does not reach into its cells.
    formatting: list[Any]


@lru_cache(maxsize=32)
def _tables_close_paragraphs(doctype: str) -> bool:
    """They do unless the doctype asks for the quirks of old browsers."""
    return not parsed_tree(f"{doctype}<p><table>", runs_scripts=False).query("p table")


class Nesting:
    def __init__(self) -> None:
        self.document: Any = Document()
        # Of the token that comes next.
        self.line = 1
        self._open: list[Any] = [self.document]
        self._formatting: list[Any] = []
        self._tables: list[_Table] = []
        self._head: Any = None
        self._body: Any = None
        # Where comments go after the end tag of the body, until more content comes.
        self._after_body: Any = None
        self._doctype: str | None = None

    def _append(self, node: Any, parent: Any) -> None:
        node.parent, node.origin_line = parent, self.line
        parent.children.append(node)

    def _insert(self, node: Any, parent: Any) -> None:
        """An open table is the last child of its parent."""
        if parent.name not in _WITHOUT_CONTENT:
            parent.children.append(node)
        elif parent.name == "colgroup":
            raise UnusualError
        else:
            parent = self._open[self._tables[-1].depth].parent
            parent.children.insert(-1, node)
        node.parent = parent

    def _push(self, name: str, attributes: Attributes, is_in_place: bool = False) -> Any:
        node: Any = _Element(name, attributes, "html")
        opened = self._open
        parent, node.origin_line = opened[-1], self.line
        if is_in_place or parent.name not in _WITHOUT_CONTENT:
            node.parent = parent
            parent.children.append(node)
        else:
            self._insert(node, parent)
        if name not in _VOID:
            opened.append(node)
            if len(opened) > _MOST_OPEN:
                raise UnusualError
        return node

    def _depth_of(self, names: Container[str], scope: frozenset[str]) -> int:
        """Of the innermost open element with one of the names; 0 if there is none in the scope."""
        depth = len(self._open)
        for node in reversed(self._open):
            depth -= 1
            if node.name in names:
                return depth
            if node.name in scope:
                break
        return 0

    def _close(self, names: Container[str], scope: frozenset[str]) -> bool:
        if depth := self._depth_of(names, scope):
            del self._open[depth:]
        return depth > 0

    def _start_before_body(self, name: str, attributes: Attributes) -> bool:
        """Makes the elements that must come first. False if the tag is the body's content."""
        opened = self._open
        if len(opened) == 1:
            self._push("html", {})
        if name == "html":
            self._add_attributes(opened[1], attributes)
            return True
        if self._head is None:
            self._head = self._push("head", attributes if name == "head" else {})
        if name in _IN_HEAD:
            self._append(_Element(name, attributes, "html"), self._head)
        elif name != "head":
            del opened[2:]
            self._body = self._push("body", attributes if name == "body" else {})
        return name in _IN_HEAD or name in ("head", "body")

    def _add_attributes(self, node: Any, attributes: Attributes) -> None:
        if len(node.attrs) > _MOST_ATTRIBUTES:
            raise UnusualError
        node.origin_line = self.line
        node.attrs = node.attrs | {name: value for name, value in attributes.items() if name not in node.attrs}

    def _reopen_formatting(self) -> None:
        formatting = self._formatting
        first = len(formatting)
        while first and formatting[first - 1] not in self._open:
            first -= 1
        if first < len(formatting) and self._depth_of(("caption",), _SCOPE):
            raise UnusualError
        for index in range(first, len(formatting)):
            old = formatting[index]
            formatting[index] = self._push(old.name, old.attrs)
            formatting[index].origin_line = old.origin_line

    def _start_formatting(self, name: str, attributes: Attributes) -> None:
        formatting = self._formatting
        if formatting:
            if name == "a" and any(each.name == "a" for each in formatting):
                if any(table.formatting for table in self._tables):
                    raise UnusualError
                self._end_formatting("a")
            self._reopen_formatting()
            alike = [each for each in formatting if each.name == name and each.attrs == attributes]
            if len(alike) >= _MOST_ALIKE:
                formatting.remove(alike[0])
            if len(formatting) >= _MOST_FORMATTING:
                raise UnusualError
        formatting.append(self._push(name, attributes))

    def _end_formatting(self, name: str) -> None:
        """The standard's adoption agency: a block that is still open moves out, and takes the formatting along."""
        opened, formatting = self._open, self._formatting
        for _ in range(_MOST_MOVES):
            node = next((each for each in reversed(formatting) if each.name == name), None)
            if node is None or (opened[-1].name == name and opened[-1] not in formatting):
                if self._depth_of((name,), _SPECIAL):
                    raise UnusualError
                return
            depth = opened.index(node) if node in opened else len(opened)
            if not any(each.name in _SPECIAL for each in opened[depth:]):
                formatting.remove(node)
                del opened[depth:]
                return
            block = opened[depth + 1]
            if block.name not in _BLOCKS or (self._tables and self._tables[-1].depth > depth):
                break
            copy: Any = _Element(name, node.attrs, "html")
            copy.origin_line, copy.parent = node.origin_line, block
            copy.children, block.children = block.children, [copy]
            for child in copy.children:
                child.parent = copy
            node.children.pop()
            self._insert(block, opened[depth - 1])
            opened[depth : depth + 2] = block, copy
            formatting[formatting.index(node)] = copy
        raise UnusualError

    def _start_table(self, attributes: Attributes) -> None:
        if self._tables and not self._depth_of(_CELLS, _SCOPE):
            self._end_table_part("table")
        if self._doctype and self._depth_of(("p",), _PARAGRAPH_SCOPE) and _tables_close_paragraphs(self._doctype):
            self._close(("p",), _PARAGRAPH_SCOPE)
        depth = len(self._open)
        self._push("table", attributes)
        self._tables.append(_Table(depth, self._formatting))

    def _start_table_part(self, name: str, attributes: Attributes) -> None:
        opened = self._open
        depth, formatting = self._tables[-1]
        if (formatting or self._formatting) and (
            name in ("caption", "col", "colgroup") or self._depth_of(("caption",), _SCOPE)
        ):
            raise UnusualError
        for outer in _OUTER_PARTS[name]:
            depth += 1
            found = opened[depth].name if depth < len(opened) else ""
            if found != outer and not (outer == "tbody" and found in _SECTIONS):
                del opened[depth:]
                self._push(outer, {}, is_in_place=True)
        del opened[depth + 1 :]
        self._push(name, attributes, is_in_place=True)
        self._formatting = [] if name in _CELLS else formatting

    def _end_table_part(self, name: str) -> None:
        if self._formatting and self._depth_of(("caption",), _SCOPE):
            raise UnusualError
        if self._close((name,), _TABLE):
            self._formatting = (self._tables.pop() if name == "table" else self._tables[-1]).formatting

    def _start_block(self, name: str, attributes: Attributes) -> None:
        if name in _ITEMS:
            self._close(_ITEMS[name], _ITEM_SCOPE)
        self._close(("p",), _PARAGRAPH_SCOPE)
        if name in _HEADINGS and self._open[-1].name in _HEADINGS:
            self._open.pop()
        self._push(name, attributes)

    def start(self, name: str, attributes: Attributes) -> None:
        if self._body is None:
            if name == "head" and self._head and (attributes or self._head.attrs or self._head not in self._open):
                raise UnusualError
            if self._start_before_body(name, attributes):
                return
        if name == "html" and self._open[-1].name != "colgroup":
            self._add_attributes(self._open[1], attributes)
            return
        self._after_body = None
        if name in _OUTER_PARTS:
            if self._tables:
                self._start_table_part(name, attributes)
        elif name in _BLOCKS:
            self._start_block(name, attributes)
        elif name in _FORMATTING:
            self._start_formatting(name, attributes)
        elif name == "table":
            self._start_table(attributes)
        elif name in _UNUSUAL or self._open[-1].name == "colgroup":
            raise UnusualError
        elif name == "body":
            self._add_attributes(self._body, attributes)
        elif name != "head":
            if name == "button":
                self._close(("button",), _SCOPE)
            if self._formatting and self._formatting[-1] not in self._open:
                if name in _UNFORMATTED:
                    raise UnusualError
                self._reopen_formatting()
            self._push(name, attributes)

    def _end_before_body(self, name: str) -> None:
        self._doctype = self._doctype or ""
        if name in ("body", "html", "br"):
            raise UnusualError
        if name == "head":
            self._start_before_body("head", {})
            del self._open[2:]

    def end(self, name: str) -> None:
        if self._body is None:
            self._end_before_body(name)
            return
        self._after_body = None
        opened, formatting = self._open, self._formatting
        if opened[-1].name == "colgroup" and name not in ("colgroup", "table"):
            raise UnusualError
        if name in _OUTER_PARTS or name == "table":
            self._end_table_part(name)
        elif formatting and formatting[-1] is opened[-1] and name == opened[-1].name:
            del opened[-1], formatting[-1]
        elif name in _FORMATTING:
            self._end_formatting(name)
        elif name in ("body", "html"):
            self._after_body = None if self._tables else opened[1 if name == "body" else 0]
        elif name == opened[-1].name:
            opened.pop()
        elif name == "br":
            self.start("br", {})
        elif name in _BLOCKS or name == "button":
            was_open = self._close(_HEADINGS if name in _HEADINGS else (name,), _SCOPES.get(name, _SCOPE))
            if name == "p" and not was_open:
                self._push("p", {})
                opened.pop()
        else:
            self._close((name,), _SPECIAL)

    def text(self, text: str) -> None:
        line = self.line
        if self._body is None:
            blanks, text = text, text.lstrip(BLANKS)
            if not text:
                return
            line += blanks.count("\n") - text.count("\n")
            self._start_before_body("body", {})
        if self._after_body and text.strip(BLANKS):
            self._after_body = None
        parent = self._open[-1]
        if parent.name not in _WITHOUT_CONTENT or text.strip(BLANKS):
            if self._formatting and self._formatting[-1] is not parent:
                self._reopen_formatting()
                parent = self._open[-1]
            if parent.name in _WITHOUT_CONTENT:
                self._misplaced_text(text, line)
                return
        children = parent.children
        if children and children[-1].name == "#text":
            self._join(children[-1], text)
        else:
            children.append(_Text(text, parent, line))

    def _join(self, node: Any, text: str) -> None:
        if len(node.data) > _LONGEST_JOINED_TEXT:
            raise UnusualError
        node.data += text

    def _misplaced_text(self, text: str, line: int) -> None:
        node: Any = _Text(text, None, line)
        self._insert(node, self._open[-1])
        siblings = node.parent.children
        if len(siblings) > 2 and siblings[-3].name == "#text":
            self._join(siblings[-3], siblings.pop(-2).data)

    def raw_text(self, name: str, attributes: Attributes, text: str, line: int) -> None:
        """A whole element whose content is no markup. That starts on `line`."""
        node = _Element(name, attributes, "html")
        self._after_body = None
        if self._body is None:
            self._start_before_body("head", {})
            self._append(node, self._head)
        elif self._open[-1].name == "colgroup" or (name == "title" and self._open[-1].name in _WITHOUT_CONTENT):
            raise UnusualError
        else:
            self._append(node, self._open[-1])
        if text:
            node.children.append(_Text(text, node, line))

    def comment(self, text: str) -> None:
        self._append(_Comment(text), self._after_body or self._open[-1])

    def takes_doctype(self, written: str) -> bool:
        """Whether it is a doctype, and comes before all else."""
        is_taken = self._doctype is None and len(self._open) == 1 and bool(_is_doctype(written))
        self._doctype = written if is_taken else self._doctype
        return is_taken
