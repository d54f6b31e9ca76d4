"""What a reader sees of an element's text, judged from the markup and its styles. Nothing is laid out."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from urlcrack.readers.web import colours
from urlcrack.readers.web.cascade import Cascade
from urlcrack.readers.web.nodes import COMMENT, IGNORED, TEXT, Node

# In pixels. Smaller text cannot be read, and text that is moved further is off the screen.
LEAST_FONT_SIZE = 3
OFF_SCREEN = 500
LEAST_OPACITY = 0.05

_DEFAULT_FONT_SIZE = 16.0
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 38, "mm": 3.8, "q": 1, "rem": 16, "vw": 12, "vh": 8}
_OF_FONT = {"em": 1, "%": 0.01, "ex": 0.5, "ch": 0.5}
_LENGTH = re.compile(r"(?:calc\()?([+-]?(?:[0-9]*+\.)?[0-9]++(?:e-?[0-9]{1,2})?)([a-z%]*+)\)?")
_CLIPPED = re.compile(r"rect\((?:[01](?:px)?[, ]*+){4}\)|inset\((?:[5-9][0-9]|100)%\)|circle\(0(?:px|%)?\)")
_SHRUNK = re.compile(r"scale[xy]?\(0(?:\.0*+)?[,)]")
_ZERO_WIDTH = dict.fromkeys(map(ord, "\xad\u034f\u200b\u200c\u200d\u2060\ufeff"))

CODE = frozenset({"script", "style"})
_NEVER_SHOWN = frozenset({"iframe", "video", "audio", "meter", "progress", "noembed", "noframes", "template"})
_HIDDEN_BY_DEFAULT = frozenset({"title", "datalist", "rp", *CODE})
_SVG_TEXT = frozenset({"text", "tspan", "textPath", "foreignObject"})
_SVG_DRAWN = frozenset({"svg", "g", "a", "switch", *_SVG_TEXT})
_SVG_ATTRIBUTES = {name: name for name in ("display", "visibility", "opacity", "font-size")}
_FONT_ATTRIBUTES = {"color": "color"}
_BOX_ATTRIBUTES = {"bgcolor": "background", "background": "background-image"}
BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "dialog", "div", "dl"}
    | {"dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr"}
    | {"li", "main", "nav", "ol", "option", "p", "pre", "section", "summary", "table", "tr", "ul"}
)


class _Appearance(NamedTuple):
    """The part of an element's computed style that its content inherits."""

    # Nothing inside can undo this, as it can the others.
    is_removed: bool = False
    is_visible: bool = True
    size: float = _DEFAULT_FONT_SIZE
    colour: str = ""
    background: str = "#ffffff"

    @property
    def shows_text(self) -> bool:
        has_contrast = self.colour != self.background and not colours.TRANSPARENT.fullmatch(self.colour)
        return not self.is_removed and self.is_visible and self.size >= LEAST_FONT_SIZE and has_contrast


_SHOWN = _Appearance(background="unknown")


def is_anchor(node: Node) -> bool:
    return node.name == "a" and ("href" in node.attrs or "xlink:href" in node.attrs)


def _pixels(value: str | None, font_size: float = _DEFAULT_FONT_SIZE) -> float | None:
    length = _LENGTH.fullmatch(value or "")
    if length is None:
        return None
    return float(length[1]) * (font_size * _OF_FONT[length[2]] if length[2] in _OF_FONT else _PIXELS.get(length[2], 1))


def _is_at_most(style: dict[str, str], names: tuple[str, ...], most: float) -> bool:
    return any((pixels := _pixels(style.get(name))) is not None and pixels <= most for name in names)


def _is_hidden_by(name: str, style: dict[str, str]) -> bool:
    position = style.get("position")
    is_out_of_flow = position in ("absolute", "fixed")
    is_box = (
        is_out_of_flow or "float" in style or style.get("display", "block" if name in BLOCKS else "inline") != "inline"
    )
    is_cropped = any(style.get(each) in ("hidden", "clip") for each in ("overflow", "overflow-x", "overflow-y"))
    sizes = {name: value for name, value in style.items() if not value.endswith("%")}
    opacity = style.get("opacity", "1")
    return (
        _is_at_most(style, ("opacity",), LEAST_OPACITY * (_DEFAULT_FONT_SIZE if opacity.endswith("%") else 1))
        or bool(
            _CLIPPED.fullmatch(style.get("clip-path", ""))
            or (is_out_of_flow and _CLIPPED.fullmatch(style.get("clip", "")))
        )
        or ((is_out_of_flow or position == "relative") and _is_at_most(style, ("left", "top"), -OFF_SCREEN))
        or (is_box and _is_at_most(style, ("text-indent", "margin-left", "margin-top"), -OFF_SCREEN))
        or (is_box and is_cropped and _is_at_most(sizes, ("width", "height", "max-width", "max-height"), 1))
        or (is_box and bool(_SHRUNK.search(style.get("transform", "")) or style.get("scale") == "0"))
        or (is_box and style.get("content-visibility") == "hidden")
    )


def _style_in_attributes(node: Node) -> dict[str, str]:
    """Old HTML and SVG have attributes for what CSS says, and any CSS outweighs them."""
    attributes = node.attrs
    names = _SVG_ATTRIBUTES if node.namespace == "svg" else _FONT_ATTRIBUTES if node.name == "font" else _BOX_ATTRIBUTES
    # A link has a colour of its own.
    style = {"color": "linktext"} if is_anchor(node) else {}
    for name in names:
        if value := attributes.get(name):
            style[names[name]] = value.lower()
    return style | {"font-size": "medium"} if node.name == "font" and "size" in attributes else style


@lru_cache(maxsize=1024)
def _computed(name: str, declarations: tuple[tuple[str, str], ...], outer: _Appearance) -> tuple[_Appearance, bool]:
    """The appearance of an element that is displayed, and whether it starts a line of its own."""
    style = {key: value for key, value in declarations if value not in ("inherit", "unset")}
    display, size = style.get("display"), style.get("font-size", "smaller")
    pixels = outer.size if size in ("smaller", "larger") else _pixels(size, outer.size)
    background = style.get("background-image") or style.get("background", "none")
    appearance = _Appearance(
        outer.is_removed or _is_hidden_by(name, style),
        style["visibility"] not in ("hidden", "collapse") if "visibility" in style else outer.is_visible,
        _DEFAULT_FONT_SIZE if pixels is None else pixels,
        colours.normalized(style["color"]) if "color" in style else outer.colour,
        outer.background if background in ("none", "transparent") else colours.normalized(background),
    )
    is_block = display in ("block", "flex", "grid", "list-item", "table") if display else name in BLOCKS
    return appearance, is_block and style.get("position") not in ("absolute", "fixed")


class Visibility:
    def __init__(self, root: Node, cascade: Cascade, runs_scripts: bool) -> None:
        self._cascade = cascade
        self._never_shown = _NEVER_SHOWN | ({"noscript", "canvas"} if runs_scripts else set())
        self._appearances = {root: _Appearance()}

    def _is_displayed(self, node: Node, display: str | None) -> bool:
        name, attributes, parent = node.name, node.attrs, node.parent
        if node.namespace == "svg":
            return name in _SVG_DRAWN and display != "none"
        if name in self._never_shown or (parent.name == "details" and "open" not in parent.attrs and name != "summary"):
            return False
        if display:
            return display != "none"
        is_closed = "popover" in attributes or (name == "dialog" and "open" not in attributes)
        return not (name in _HIDDEN_BY_DEFAULT or "hidden" in attributes or is_closed)

    def _appearance(self, node: Node, outer: _Appearance) -> tuple[_Appearance, bool]:
        """Also whether the element starts a line of its own."""
        style = _style_in_attributes(node) | self._cascade.style_of(node)
        if not self._is_displayed(node, style.get("display")):
            outer = outer._replace(is_removed=True)
        return _computed(node.name, tuple(style.items()), outer)

    def _appearance_of(self, node: Node) -> _Appearance:
        unknown = []
        while node not in self._appearances:
            unknown.append(node)
            node = node.parent
        appearance = self._appearances[node]
        for each in reversed(unknown):
            appearance = self._appearances[each] = self._appearance(each, appearance)[0]
        return appearance

    def is_seen(self, text_node: Node) -> bool:
        return self._appearance_of(text_node.parent).shows_text

    def background_of(self, node: Node) -> str:
        return self._appearance_of(node).background

    def width_of(self, node: Node) -> float:
        """In pixels, as it is declared; 0 where it is not."""
        pixels = _pixels(self._cascade.style_of(node).get("width") or node.attrs.get("width")) or 0
        return pixels if math.isfinite(pixels) else 0

    def _generated(self, node: Node, pseudo_element: str) -> str:
        style = self._cascade.style_of(node, pseudo_element) if self._cascade.may_add_text else {}
        return "" if style.get("display") == "none" else style.get("content", "")

    def _content(self, node: Node, appearance: _Appearance, is_block: bool) -> list[str | tuple[Node, _Appearance]]:
        """Its children and the text around them, last first."""
        shows_text = appearance.shows_text and not (node.name == "details" and "open" not in node.attrs)
        if node.namespace == "svg":
            shows_text = shows_text and (node.name in _SVG_TEXT or node.parent.name in _SVG_TEXT)
        edge = " " * is_block
        before, after = (self._generated(node, "before"), self._generated(node, "after")) if shows_text else ("", "")
        children = [
            child.data * shows_text if child.name == TEXT else (child, appearance)
            for child in reversed(node.children)
            if child.name not in (COMMENT, IGNORED) and not is_anchor(child)
        ]
        return [after + edge, *children, edge + before]

    def link_text(self, anchor: Node) -> str | None:
        """A link that shows no text keeps what a script, a narrow screen or another background may bring out."""
        # What a link inherits can hide a part of its text only if the parts have styles of their own.
        has_parts = self._cascade.may_add_text or any(child.children for child in anchor.children)
        seen = has_parts and self._text_within(anchor, self._appearance_of(anchor)._replace(is_removed=False))
        return seen or self._text_within(anchor, _SHOWN)

    def _text_within(self, anchor: Node, appearance: _Appearance) -> str | None:
        pieces: list[str] = []
        stack = self._content(anchor, appearance, is_block=False)
        while stack:
            item = stack.pop()
            if isinstance(item, str):
                pieces += [item] if pieces or item.strip() else []
            # An image can only put a space between words. Most links with one then need no style sheet.
            elif pieces or item[0].name != "img":
                appearance, is_block = self._appearance(*item)
                stack += [] if appearance.is_removed else self._content(item[0], appearance, is_block)
        text = "".join(pieces)
        return " ".join((text if text.isascii() else text.translate(_ZERO_WIDTH)).split()) or None
