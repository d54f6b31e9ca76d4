"""A shortcut to the tree of an orderly HTML document, which most mail that a program wrote is.

Nearly all of an HTML parser's time goes into rules that mend disorder: a tag left open, a block in a paragraph, text
between a table's rows. Where none of them applies, the tree is just the nesting of the tags, with the `head`, `body`
and `tbody` that may be left out. So this follows the nesting, and gives up at the first thing that could call for such
a rule. Attributes and character references are still the parser's. A property test holds that the two trees are
the same.
"""

import re
from typing import Any

from justhtml import Comment, Document, Element, Text, stream

_BLANK = " \t\n\f"
_ATTRIBUTE = rf"""[{_BLANK}]++[\w:-]++(?:=(?:"[^"]*+"|'[^']*+'|[^{_BLANK}"'<>]++))?+"""
_find_tokens = re.compile(
    rf"([^<]++)|</([a-z][a-z0-9:]*+)>|<([a-z][a-z0-9:]*+)((?:{_ATTRIBUTE})*+)[{_BLANK}]*+/?>"
    r"|<!--(?!-?>)((?:[^-]++|-(?!-!?>))*+)-->|(<!doctype[^<>]*+>)|<",
    re.IGNORECASE | re.ASCII,
).finditer
# The last group of each kind of token.
_TEXT, _END, _START, _COMMENT, _DOCTYPE = 1, 2, 4, 5, 6

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
# Each of these would close an open paragraph.
_BLOCKS = _HEADINGS | {
    "article",
    "blockquote",
    "center",
    "div",
    "footer",
    "header",
    "hr",
    "ol",
    "p",
    "section",
    "table",
    "ul",
}
_IN_HEAD = frozenset({"base", "link", "meta", "style", "title"})
_INLINE = frozenset(
    {"a", "b", "br", "em", "font", "i", "img", "o:p", "small", "span", "strong", "sub", "sup", "u", "wbr"}
)
_FLOW = _BLOCKS | _INLINE | _IN_HEAD
_VOID = frozenset({"base", "br", "hr", "img", "link", "meta", "wbr"})
_TABLE_PARTS = {
    "table": frozenset({"tbody", "tfoot", "thead", "tr"}),
    **dict.fromkeys(("tbody", "tfoot", "thead"), frozenset({"tr"})),
    "tr": frozenset({"td", "th"}),
}
_CHILDREN = {
    **_TABLE_PARTS,
    **dict.fromkeys(("ol", "ul"), _FLOW | {"li"}),
    **dict.fromkeys(_HEADINGS, _FLOW - _HEADINGS),
    **dict.fromkeys(("style", "title"), frozenset[str]()),
    "head": _IN_HEAD,
    "html": frozenset[str](),
}


class _Element(Element):
    __slots__ = ("origin_line",)


class _Text(Text):
    __slots__ = ("origin_line",)


class _Comment(Comment):
    __slots__ = ("origin_line",)


class _DisorderError(Exception):
    pass


def _decoded(text: str) -> str:
    return "".join([str(data) for _, data in stream(text)]) if "&" in text else text


class _Builder:
    def __init__(self) -> None:
        self.current: Any = Document()
        self.nodes: list[Any] = [self.current]
        self.line = 1
        self._attributes: dict[str, Any] = {"": {}}
        self._open = {"a": 0, "p": 0}
        self._body: Any = None
        self._implied: set[Any] = set()

    def add(self, node: Any) -> Any:
        node.parent, node.origin_line = self.current, self.line
        self.current.children.append(node)
        self.nodes.append(node)
        return node

    def _element(self, name: str, written: str = "") -> Any:
        if (attributes := self._attributes.get(written)) is None:
            tag: Any = next(stream(f"<i{written}>"))[1]
            attributes = self._attributes[written] = tag[1]
        return self.add(_Element(name, attributes, "html"))

    def _before_the_body(self, name: str, written: str) -> bool:
        """Makes the elements that must come first. True if the tag was one of them."""
        for outer, inner in (("#document", "html"), ("html", "head")):
            if self.current.name == outer and not any(each.name == inner for each in self.current.children):
                self.current = self._element(inner, written if name == inner else "")
                if name == inner:
                    return True
        if name not in _IN_HEAD:
            if self.current.name not in ("html", "head"):
                raise _DisorderError
            self.current = self.current.parent if self.current.name == "head" else self.current
            self.current = self._body = self._element("body", written if name == "body" else "")
        return name == "body"

    def start(self, name: str, written: str) -> None:
        if self._body is None and self._before_the_body(name, written):
            return
        outer = self.current.name
        if name not in _CHILDREN.get(outer, _FLOW) or (self._open["p"] and name in _BLOCKS):
            raise _DisorderError
        if name in self._open:
            if self._open[name]:
                raise _DisorderError
            self._open[name] = 1
        elif name == "tr" and outer == "table":
            self.current = self._element("tbody")
            self._implied.add(self.current)
        node = self._element(name, written)
        if name not in _VOID:
            self.current = node

    def end(self, name: str) -> None:
        if self.current is self._body and name in ("body", "html"):
            return
        if name == "table" and self.current in self._implied:
            self.current = self.current.parent
        if name != self.current.name or name == "html":
            raise _DisorderError
        if name in self._open:
            self._open[name] = 0
        self.current = self.current.parent

    def text(self, text: str) -> None:
        name = self.current.name
        if name in _TABLE_PARTS or (self._body is None and name not in _IN_HEAD):
            if text.strip(_BLANK):
                raise _DisorderError
            if self._body is None:
                return
        self.add(_Text(text if name == "style" else _decoded(text)))


def orderly_nodes(html: str) -> list[Any] | None:
    """In the order of the document; None where it takes the parser."""
    html, builder = html.replace("\r\n", "\n"), _Builder()
    if "\r" in html or "\0" in html:
        return None
    try:
        for token in _find_tokens(html):
            kind = token.lastindex
            if kind == _TEXT:
                builder.text(token[0])
            elif kind == _END:
                builder.end(token[_END].lower())
                continue
            elif kind == _START:
                builder.start(token[3].lower(), token[_START])
            elif kind == _COMMENT and builder.current.name not in _IN_HEAD:
                builder.add(_Comment(token[_COMMENT]))
            elif kind != _DOCTYPE or builder.current.name != "#document":
                return None
            builder.line += token[0].count("\n")
    except _DisorderError:
        return None
    return builder.nodes
