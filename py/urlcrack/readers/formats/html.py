"""HTML, through a parser that builds the tree that a browser would. Nothing is rendered or loaded."""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import unquote

from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Attachment, Embedding, Event, Link, Progress, Prose, Role, Unread
from urlcrack.readers.format import Format
from urlcrack.readers.prose.whole import may_hold_link
from urlcrack.readers.scripts.reading import Scripts
from urlcrack.readers.web import css
from urlcrack.readers.web.cascade import Cascade
from urlcrack.readers.web.drawn_codes import drawn_codes
from urlcrack.readers.web.inline_files import inline_file
from urlcrack.readers.web.references import DROPPED, base_url, destinations, is_connection_hint, references, role_of
from urlcrack.readers.web.trees import Piece, depends_on_scripts, everyday_piece, pieces
from urlcrack.readers.web.visibility import CODE, Visibility, is_anchor
from urlcrack.syntax.url import try_url

_START = re.compile(
    r"(?:<!--.*?-->\s*|<\?xml[^>]*>\s*){0,9}+<(?:!doctype|html|head|body|meta|base|link|title|style|script|svg|div|span"
    r"|p|a|b|br|h[1-6]|img|form|table|iframe|ul|center|font|section|main)[\s>/]|<[^<]*+(?:<(?!/)[^<]*+){0,50}</\w+>",
    re.IGNORECASE | re.DOTALL,
)
_INLINE = frozenset(
    {"abbr", "b", "bdi", "bdo", "big", "cite", "code", "em", "font", "i", "ins", "kbd", "mark", "nobr", "s", "samp"}
    | {"small", "span", "strong", "tt", "u", "var", "wbr"}
)
_MARKUP_WITH_LINK = re.compile(r"href|src|action|\A\[if.*[.:]", re.IGNORECASE | re.DOTALL)
_SIGN_IN_STYLE = re.compile(r"/|\\|@|url|image-set|script:|www")
# Most elements of a mail have only these, of which only a style can hold an address.
_LAYOUT = frozenset(
    {"align", "bgcolor", "border", "cellpadding", "cellspacing", "class", "color", "colspan", "dir", "face", "height"}
    | {"id", "lang", "role", "size", "style", "valign", "width"}
)
_LAYOUT_ATTRIBUTE = rf'(?:{"|".join(sorted(_LAYOUT))})="(?:(?!(?i:script:|www))[\w :;,.%#!-])*+"'
# Outlook gets its settings, and a few tags of a table around each block. They are too few to draw a QR code.
_LAYOUT_FOR_OUTLOOK = re.compile(
    r"\[if [\w !|&()]*+\]>(?:[\s0-9]*+</?(?:table|tbody|tr|td|div|center|noscript|xml|o:\w++)"
    rf"(?:\s++{_LAYOUT_ATTRIBUTE})*+\s*+/?>){{0,20}}+\s*+<!\[endif\]"
)
_SCRIPT = re.compile("<script", re.IGNORECASE)
_SCRIPT_TYPE = re.compile(r"script|module|json|importmap|\A\s*\Z", re.IGNORECASE)
_SIGN_OF_LINK = re.compile(r":/|www", re.IGNORECASE)
# XML of another kind has no list of the attributes that hold addresses.
_OTHER_XML = re.compile(r"\s*+<\?xml[^>]*+>(?:\s++|<[!?][^>]*+>)*+<(?!(?:\w++:)?(?:html|svg)\b)", re.IGNORECASE)
# A page's doctype only names its standard. What else a doctype names or declares may be fetched.
_DOCTYPE = re.compile(r"(?:\s++|<(?:\?|!--)[^>]*+>)*+<!doctype\s++(?:(?:html|svg)\b[^>\[]*+)?+([^>]*+)", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:https?|ftp)://(?!schemas\.|www\.w3\.org/|purl\.org/)|\\\\\w", re.IGNORECASE)
_NAMESPACE = re.compile(r"xmlns|.*schemalocation")


def _text_of(node: Any) -> str:
    return "".join(child.data for child in node.children if child.name == "#text")


def _is_only_layout(attributes: dict[str, str | None]) -> bool:
    return _LAYOUT.issuperset(attributes) and not _SIGN_IN_STYLE.search((attributes.get("style") or "").lower())


def _style_sheets(nodes: list[Any]) -> list[str]:
    styles = (node for node in nodes if node.name == "style")
    return [
        _text_of(style)
        for style in styles
        if css.holds_on_a_wide_screen(style.attrs.get("media") or "")
        and (style.attrs.get("type") or "text/css").lower() == "text/css"
    ]


class _Page:
    """One browser's reading of a document. Its first piece holds the base and the style sheets."""

    def __init__(self, first: Piece, html: str, embedding: Embedding, runs_scripts: bool) -> None:
        bases = (node.attrs for node in first.live_nodes if node.name == "base" and node.namespace == "html")
        href = next((attributes["href"] or "" for attributes in bases if "href" in attributes), None)
        self._base = base_url(href, try_url(embedding.base) if embedding.base else None)
        self._embedding = embedding._replace(base=self._base.href if self._base else None)
        self._runs_scripts = runs_scripts
        self._is_other_xml = bool(_OTHER_XML.match(html))
        # A script, or the program that the XML is for, may take an address from where a browser sees none.
        self._has_program = self._is_other_xml or _SCRIPT.search(html) is not None
        self._scripts = Scripts(self._embedding)
        # A page often shows one picture many times.
        self._pictures: set[str] = set()
        self.cascade = Cascade(_style_sheets(first.live_nodes), len(html))
        self._visibility = Visibility(self.cascade, runs_scripts)
        # The nodes of this piece that are part of a link, whose text is therefore not searched for others.
        self._in_link: set[Any] = set()

    def _destinations(self, reference: str, attribute: str) -> list[str]:
        return destinations(reference, attribute, self._base, self._embedding.in_email)

    def _inline_files(self, reference: str, where: str) -> Iterator[Attachment]:
        if reference not in self._pictures and (file := inline_file(reference, where)):
            self._pictures.add(reference)
            yield file

    def _style_events(self, style: str, line: int, label: str) -> Iterator[Event]:
        done = 0
        for start, end, reference in css.addresses(style):
            yield Prose(style[done:start], line=line, has_lines=False)
            line += style.count("\n", done, start)
            yield from self._inline_files(reference, f"line {line}, {label}")
            for url in self._destinations(reference, "style") if reference[:1] not in "#" else ():
                # Without a base, a style's own files name no host.
                if ":" in url or url.startswith(("//", "\\\\", "/\\", "\\/")):
                    yield Link(url, f"line {line}, {label}", role=Role.LOAD)
            line, done = line + style.count("\n", start, end), end
        if may_hold_link(style, done):
            yield Prose(style[done:], line=line, has_lines=False)

    def _may_be_address(self, attribute: str, value: str) -> bool:
        if not _ADDRESS.match(value):
            return False
        if self._is_other_xml:
            return not _NAMESPACE.match(attribute)
        return attribute == "value" or attribute.startswith("data-")

    def _element_events(self, node: Any, line: int) -> Iterator[Event]:
        name, attributes = node.name, node.attrs
        known = set()
        for attribute, reference in references(name, attributes):
            known.add(attribute)
            if not reference.startswith("http"):
                # A page's icon is too small on the screen to be scanned.
                yield from self._inline_files(reference, f"line {line}, <{name} {attribute}>") if name != "link" else ()
                if reference.lstrip()[:11].lower() == "javascript:":
                    yield from self._scripts.hidden_events(unquote(reference.lstrip()[11:]), line)
            for url in self._destinations(reference, attribute):
                text = None
                if name == "a" and attribute in ("href", "xlink:href"):
                    text = self._visibility.link_text(node)
                    if not reference.startswith("#"):
                        self._in_link.add(node)
                role, is_hint = role_of(name, attribute), name == "link" and is_connection_hint(attributes)
                yield Link(url, f"line {line}, <{name} {attribute}>", text, role=role, is_hint=is_hint)
        for attribute, value in attributes.items():
            if not value:
                continue
            if attribute == "srcdoc":
                yield Attachment(value, f"frame at line {line}", "", "html", self._embedding)
            elif attribute == "style" and _SIGN_IN_STYLE.search(value.lower()):
                yield from self._style_events(value, line, f"<{name} style>")
            elif attribute.startswith("on"):
                yield from self._scripts.events(value, line)
            elif self._has_program and attribute not in known and self._may_be_address(attribute, value):
                yield Prose(value, f"line {line}, <{name} {attribute}>")

    def _run_events(self, run: list[Any], lines_before: int) -> Iterator[Event]:
        line, text = lines_before + (run[0].origin_line or 1), "".join([node.data for node in run])
        if run[0].parent.name == "style":
            yield from self._style_events(text, line, "<style>")
        elif run[0].parent.name == "script" and _SCRIPT_TYPE.search(run[0].parent.attrs.get("type") or ""):
            yield from self._scripts.events(text, line)
        elif self._is_other_xml and text.lstrip().startswith("\\\\"):
            yield Prose(text, f"line {line}")
        elif len(run) > 1 and _SIGN_OF_LINK.search(text):
            # Hidden text in the middle of a link is no part of it.
            for is_seen in (True, False):
                part = "".join(node.data for node in run if self._visibility.is_seen(node) == is_seen)
                yield Prose(part, line=line, has_lines=False)
        elif may_hold_link(text):
            yield Prose(text, line=line, has_lines=False)

    def _comment_events(self, text: str, line: int) -> Iterator[Event]:
        if text.startswith(DROPPED):
            # Another program may use it, as a feed's reader does CDATA.
            doctype = _DOCTYPE.match(text, len(DROPPED))
            yield Prose(doctype[1] if doctype else text, line=line, has_lines=False)
        elif not _LAYOUT_FOR_OUTLOOK.fullmatch(text) and _MARKUP_WITH_LINK.search(text):
            # Outlook shows what conditional comments hold.
            yield Attachment(text, f"comment at line {line}", "", "html", self._embedding)

    def events(self, nodes: list[Any], lines_before: int) -> Iterator[Event]:
        in_link = self._in_link = set()
        # Text that only inline markup divides is one run, as it is to a reader.
        run: list[Any] = []
        run_block = None
        block_around: dict[Any, Any] = {}
        for node in nodes:
            name, parent = node.name, node.parent
            block = block_around.get(parent, parent)
            if run and (block is not run_block if name in ("#text", "#comment") else name not in _INLINE):
                yield from self._run_events(run, lines_before)
                run = []
            if name == "#text":
                # The reading without scripts has the content of <noscript>.
                is_passed_over = parent in in_link or (self._runs_scripts and parent.name == "noscript")
                if not is_passed_over and (run or not node.data.isspace()):
                    run.append(node)
                    run_block = block
                continue
            if name in _INLINE:
                block_around[node] = block
            if parent in in_link and name not in CODE and not is_anchor(node):
                in_link.add(node)
            if name == "#comment":
                yield from self._comment_events(node.data, lines_before + (node.origin_line or 1))
            elif node.attrs and not _is_only_layout(node.attrs):
                yield from self._element_events(node, lines_before + (node.origin_line or 1))
        if run:
            yield from self._run_events(run, lines_before)
        yield from drawn_codes(nodes, self._visibility, lines_before)


def _reading(html: str, parts: Iterable[Piece], embedding: Embedding, runs_scripts: bool) -> Iterator[Event]:
    page = None
    start = lines_before = 0
    for piece in parts:
        page = page or _Page(piece, html, embedding, runs_scripts)
        yield from page.events(piece.nodes, lines_before)
        yield Progress(piece.end / len(html))
        lines_before += html.count("\n", start, piece.end)
        start = piece.end
    if page and page.cascade.gave_up:
        message = "It has too many rules to try on every link, so a link's text may include hidden words."
        yield Unread("style sheet", message)


def read(html: str, context: ReadContext) -> Iterator[Event]:
    if doctype := _DOCTYPE.match(html):
        yield Prose(doctype[1], line=1 + html.count("\n", 0, doctype.start(1)), has_lines=False)
    whole = everyday_piece(html)
    without_scripts = _reading(html, [whole] if whole else pieces(html, False), context.embedding, runs_scripts=False)
    if whole or not depends_on_scripts(html):
        yield from without_scripts
        return
    seen: set[Event] = set()
    for event in without_scripts:
        seen.add(event)
        yield Progress(event.fraction / 2) if isinstance(event, Progress) else event
    for event in _reading(html, pieces(html, True), context.embedding, runs_scripts=True):
        if isinstance(event, Progress):
            yield Progress((1 + event.fraction) / 2)
        elif event not in seen:
            yield event


FORMAT = Format(
    "html",
    read,
    ("html", "htm", "xhtml", "xht", "shtml", "svg", "hta"),
    ("text/html", "image/svg+xml", "application/xhtml+xml", "text/x-amp-html"),
    looks_like=lambda start: bool(_START.match(start)),
    rank=3,
    outranks_signature=True,
    loads=("justhtml",),
)
