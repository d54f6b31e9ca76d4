"""What a reader sees of an element's text, judged from the markup and its styles. Nothing is laid out."""

import math
import re
from functools import lru_cache
from typing import Any, NamedTuple

from urlcrack.readers.web import css
from urlcrack.readers.web.cascade import Cascade

# In pixels. Smaller text is a speck, and text that is moved further is off the screen.
LEAST_FONT_SIZE = 3
OFF_SCREEN = 500
LEAST_OPACITY = 0.05

_USUAL_SIZE = 16.0
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 38, "mm": 3.8, "q": 1, "rem": 16, "vw": 12, "vh": 8}
_OF_FONT = {"em": 1, "%": 0.01, "ex": 0.5, "ch": 0.5}
_LENGTH = re.compile(r"(?:calc\()?([+-]?(?:[0-9]*+\.)?[0-9]++(?:e-?[0-9]{1,2})?)([a-z%]*+)\)?")
_NO_COLOUR = re.compile(
    r"transparent|#[0-9a-f]{3}0|#[0-9a-f]{6}00|(?:rgb|hsl)a?\((?:(?:[^,]++,){3}|[^/]++/) *+0*+\.?0*+%? *+\)"
)
_COLOUR_NAMES = {"white": "#ffffff", "rgb(255,255,255)": "#ffffff", "black": "#000000", "rgb(0,0,0)": "#000000"}
_CLIPPED = re.compile(r"rect\((?:[01](?:px)?[, ]*+){4}\)|inset\((?:[5-9][0-9]|100)%\)|circle\(0(?:px|%)?\)")
_SHRUNK = re.compile(r"scale[xy]?\(0(?:\.0*+)?[,)]")
_CONTENT = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'""")
_ZERO_WIDTH = dict.fromkeys(map(ord, "\xad\u034f\u200b\u200c\u200d\u2060\ufeff"))

CODE = frozenset({"script", "style"})
_NEVER_SHOWN = frozenset({"iframe", "video", "audio", "meter", "progress", "noembed", "noframes", "template"})
_SHOWN_ON_REQUEST = frozenset({"title", "datalist", "rp", *CODE})
_SVG_TEXT = frozenset({"text", "tspan", "textPath", "foreignObject"})
_SVG_DRAWN = frozenset({"svg", "g", "a", "switch", *_SVG_TEXT})
_SVG_ATTRIBUTES = {name: name for name in ("display", "visibility", "opacity", "font-size")}
_FONT_ATTRIBUTES = {"color": "color"}
_BOX_ATTRIBUTES = {"bgcolor": "background", "background": "background-image"}
_WRAPPERS = frozenset({"b", "div", "em", "font", "i", "span", "strong", "u"})
_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "dialog", "div", "dl"}
    | {"dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr"}
    | {"li", "main", "nav", "ol", "option", "p", "pre", "section", "summary", "table", "tr", "ul"}
)


class _Look(NamedTuple):
    """What an element hands down to its content."""

    # Nothing inside can undo this, as it can the others.
    is_gone: bool = False
    is_visible: bool = True
    size: float = _USUAL_SIZE
    colour: str = ""
    background: str = "#ffffff"

    @property
    def shows_text(self) -> bool:
        is_inked = self.colour != self.background and not _NO_COLOUR.fullmatch(self.colour)
        return not self.is_gone and self.is_visible and self.size >= LEAST_FONT_SIZE and is_inked


_SHOWN = _Look(background="unknown")


def is_anchor(node: Any) -> bool:
    return node.name == "a" and ("href" in node.attrs or "xlink:href" in node.attrs)


def _pixels(value: str | None, font_size: float = _USUAL_SIZE) -> float | None:
    length = _LENGTH.fullmatch(value or "")
    if length is None:
        return None
    return float(length[1]) * (font_size * _OF_FONT[length[2]] if length[2] in _OF_FONT else _PIXELS.get(length[2], 1))


def _colour(value: str) -> str:
    value = value.lower().replace(", ", ",")
    return (
        "#" + "".join(digit * 2 for digit in value[1:])
        if len(value) == 4 and value[0] == "#"
        else _COLOUR_NAMES.get(value, value)
    )


def _is_at_most(style: dict[str, str], names: tuple[str, ...], most: float) -> bool:
    return any((pixels := _pixels(style.get(name))) is not None and pixels <= most for name in names)


def _is_styled_away(name: str, style: dict[str, str]) -> bool:
    position = style.get("position")
    is_lifted = position in ("absolute", "fixed")
    is_box = is_lifted or "float" in style or style.get("display", "block" if name in _BLOCKS else "inline") != "inline"
    is_cropped = any(style.get(each) in ("hidden", "clip") for each in ("overflow", "overflow-x", "overflow-y"))
    sizes = {name: value for name, value in style.items() if not value.endswith("%")}
    opacity = style.get("opacity", "1")
    return (
        _is_at_most(style, ("opacity",), LEAST_OPACITY * (_USUAL_SIZE if opacity.endswith("%") else 1))
        or bool(
            _CLIPPED.fullmatch(style.get("clip-path", "")) or (is_lifted and _CLIPPED.fullmatch(style.get("clip", "")))
        )
        or ((is_lifted or position == "relative") and _is_at_most(style, ("left", "top"), -OFF_SCREEN))
        or (is_box and _is_at_most(style, ("text-indent", "margin-left", "margin-top"), -OFF_SCREEN))
        or (is_box and is_cropped and _is_at_most(sizes, ("width", "height", "max-width", "max-height"), 1))
        or (is_box and bool(_SHRUNK.search(style.get("transform", "")) or style.get("scale") == "0"))
        or (is_box and style.get("content-visibility") == "hidden")
    )


def _style_in_attributes(node: Any) -> dict[str, str]:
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
def _styled(name: str, declarations: tuple[tuple[str, str], ...], outer: _Look) -> tuple[_Look, bool]:
    """The look of an element that is displayed, and whether it starts a line of its own."""
    style = {key: value for key, value in declarations if value not in ("inherit", "unset")}
    display, size = style.get("display"), style.get("font-size", "smaller")
    pixels = outer.size if size in ("smaller", "larger") else _pixels(size, outer.size)
    background = style.get("background-image") or style.get("background", "none")
    look = _Look(
        outer.is_gone or _is_styled_away(name, style),
        style["visibility"] not in ("hidden", "collapse") if "visibility" in style else outer.is_visible,
        _USUAL_SIZE if pixels is None else pixels,
        _colour(style["color"]) if "color" in style else outer.colour,
        outer.background if background in ("none", "transparent") else _colour(background),
    )
    is_block = display in ("block", "flex", "grid", "list-item", "table") if display else name in _BLOCKS
    return look, is_block and style.get("position") not in ("absolute", "fixed")


class Visibility:
    def __init__(self, cascade: Cascade, runs_scripts: bool) -> None:
        self._cascade = cascade
        self._never_shown = _NEVER_SHOWN | ({"noscript", "canvas"} if runs_scripts else set())
        self._looks: dict[Any, _Look] = {None: _Look()}

    def _is_displayed(self, node: Any, display: str | None) -> bool:
        name, attributes, parent = node.name, node.attrs, node.parent
        if node.namespace == "svg":
            return name in _SVG_DRAWN and display != "none"
        if name in self._never_shown or (parent.name == "details" and "open" not in parent.attrs and name != "summary"):
            return False
        if display:
            return display != "none"
        is_closed = "popover" in attributes or (name == "dialog" and "open" not in attributes)
        return not (name in _SHOWN_ON_REQUEST or "hidden" in attributes or is_closed)

    def _look(self, node: Any, outer: _Look) -> tuple[_Look, bool]:
        """Also whether the element starts a line of its own."""
        if node.name.startswith("#"):
            return outer, False
        style = _style_in_attributes(node) | self._cascade.style_of(node)
        if not self._is_displayed(node, style.get("display")):
            outer = outer._replace(is_gone=True)
        return _styled(node.name, tuple(style.items()), outer)

    def _look_of(self, node: Any) -> _Look:
        unknown = []
        while node not in self._looks:
            unknown.append(node)
            node = node.parent
        look = self._looks[node]
        for each in reversed(unknown):
            look = self._looks[each] = self._look(each, look)[0]
        return look

    def is_seen(self, text_node: Any) -> bool:
        return self._look_of(text_node.parent).shows_text

    def background_of(self, node: Any) -> str:
        return self._look_of(node).background

    def width_of(self, node: Any) -> float:
        """In pixels, as it is declared; 0 where it is not."""
        pixels = _pixels(self._cascade.style_of(node).get("width") or node.attrs.get("width")) or 0
        return pixels if math.isfinite(pixels) else 0

    def _generated(self, node: Any, pseudo_element: str) -> str:
        style = self._cascade.style_of(node, pseudo_element) if self._cascade.may_add_text else {}
        return (
            ""
            if style.get("display") == "none"
            else "".join(map(css.unquoted, _CONTENT.findall(style.get("content", ""))))
        )

    def _content(self, node: Any, look: _Look, is_block: bool) -> list[Any]:
        """Its children and the text around them, last first."""
        shows_text = look.shows_text and not (node.name == "details" and "open" not in node.attrs)
        if node.namespace == "svg":
            shows_text = shows_text and (node.name in _SVG_TEXT or node.parent.name in _SVG_TEXT)
        edge = " " * is_block
        before, after = (self._generated(node, "before"), self._generated(node, "after")) if shows_text else ("", "")
        children = [
            child.data * shows_text if child.name == "#text" else (child, look)
            for child in reversed(node.children or ())
            if child.name == "#text" or not (child.name.startswith("#") or is_anchor(child))
        ]
        return [after + edge, *children, edge + before]

    def link_text(self, anchor: Any) -> str | None:
        """A link that is hidden as a whole keeps its text: a script or a narrow screen may bring it out."""
        if (text := self._unstyled_text(anchor)) is not None:
            return _tidy([text])
        look = self._look_of(anchor)._replace(is_gone=False)
        text = self._text_within(anchor, look)
        return text if text or look.shows_text else self._text_within(anchor, _SHOWN)

    def _is_bare(self, node: Any) -> bool:
        """Such as an <em> that no style bears on, whose text is seen if that beside it is."""
        return node.name in _WRAPPERS and node.name != "div" and not node.attrs and not self._cascade.style_of(node)

    def _unstyled_text(self, anchor: Any) -> str | None:
        """Most links have all their text in one style, so what stands around the link cannot hide a part of it."""
        node, look = anchor, _SHOWN
        while not self._cascade.may_add_text:
            children = node.children
            leaves = [leaf for child in children for leaf in (child.children if self._is_bare(child) else [child])]
            if all(leaf.name in ("#text", "img") for leaf in leaves):
                return "".join([leaf.data for leaf in leaves if leaf.name == "#text"]) if look.shows_text else ""
            filled = [child for child in children if child.name != "#text" or not child.data.isspace()]
            if len(filled) > 1 or filled[0].name not in _WRAPPERS:
                break
            node = filled[0]
            look = self._look(node, look)[0]
        return None

    def _text_within(self, anchor: Any, look: _Look) -> str | None:
        pieces, stack = [], self._content(anchor, look, is_block=False)
        while stack:
            item = stack.pop()
            if isinstance(item, str):
                pieces.append(item)
                continue
            look, is_block = self._look(*item)
            stack += [] if look.is_gone else self._content(item[0], look, is_block)
        return _tidy(pieces)


def _tidy(pieces: list[str]) -> str | None:
    text = "".join(pieces)
    return " ".join((text if text.isascii() else text.translate(_ZERO_WIDTH)).split()) or None
