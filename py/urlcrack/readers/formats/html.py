"""HTML, through a parser that builds the tree that a browser would. Nothing is rendered or loaded."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.browsers.entries import exported_bookmark
from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import (
    Attachment,
    Embedding,
    Event,
    Feature,
    FeatureKind,
    Link,
    Progress,
    Prose,
    Role,
    Unread,
)
from urlcrack.readers.format import Format
from urlcrack.readers.scripts.reading import Scripts
from urlcrack.readers.web import css
from urlcrack.readers.web.cascade import Cascade
from urlcrack.readers.web.document import LIBRARY, depends_on_scripts, parse
from urlcrack.readers.web.drawn_codes import drawn_codes
from urlcrack.readers.web.features import features_of, has_email_layout
from urlcrack.readers.web.inline_files import inline_file
from urlcrack.readers.web.nodes import COMMENT, IGNORED, TEXT, Node, unlink
from urlcrack.readers.web.references import base_url, destinations, is_connection_hint, references, role_of
from urlcrack.readers.web.visibility import CODE, Visibility, is_anchor
from urlcrack.syntax.url import try_url
from urlcrack.text import limits
from urlcrack.text.patterns import lazy_pattern

_START = lazy_pattern(
    r"(?:<!--.*?-->\s*|<\?xml[^>]*>\s*){0,9}+<(?:!doctype|html|head|body|meta|base|link|title|style|script|svg|div|span"
    r"|p|a|b|br|h[1-6]|img|form|table|iframe|ul|center|font|section|main)[\s>/]|<[^<]*+(?:<(?!/)[^<]*+){0,50}</\w+>",
    re.IGNORECASE | re.DOTALL,
)
_INLINE = frozenset(
    {"abbr", "b", "bdi", "bdo", "big", "cite", "code", "em", "font", "i", "ins", "kbd", "mark", "nobr", "s", "samp"}
    | {"small", "span", "strong", "tt", "u", "var", "wbr"}
)
_MARKUP_WITH_LINK = lazy_pattern(r"href|src|action|\A\[if.*[.:]", re.IGNORECASE | re.DOTALL)
_SIGN_IN_STYLE = lazy_pattern(r"/|\\|@|url|image-set|script:|www")
# Most elements of an email have only these, of which only a style can hold an address.
_LAYOUT = frozenset(
    {"align", "bgcolor", "border", "cellpadding", "cellspacing", "class", "color", "colspan", "dir", "face", "height"}
    | {"id", "lang", "role", "size", "style", "valign", "width"}
)
_LAYOUT_ATTRIBUTE = rf'(?:{"|".join(sorted(_LAYOUT))})="(?:(?!(?i:script:|www))[\w :;,.%#!-])*+"'
# Outlook gets its settings, and a few tags of a table around each block. They are too few to draw a QR code.
_LAYOUT_FOR_OUTLOOK = lazy_pattern(
    r"\[if [\w !|&()]*+\]>(?:[\s0-9]*+</?(?:table|tbody|tr|td|div|center|noscript|xml|o:\w++)"
    rf"(?:\s++{_LAYOUT_ATTRIBUTE})*+\s*+/?>){{0,20}}+\s*+<!\[endif\]"
)
_BOOKMARKS = lazy_pattern(r"\s*+<!doctype netscape-bookmark-file", re.IGNORECASE)
_SCRIPT = lazy_pattern("<script", re.IGNORECASE)
_SCRIPT_TYPE = lazy_pattern(r"script|module|json|importmap|\A\s*\Z", re.IGNORECASE)
_SIGN_OF_LINK = lazy_pattern(r":/|www", re.IGNORECASE)
# XML of another kind has no list of the attributes that hold addresses.
_OTHER_XML = lazy_pattern(r"\s*+<\?xml[^>]*+>(?:\s++|<[!?][^>]*+>)*+<(?!(?:\w++:)?(?:html|svg)\b)", re.IGNORECASE)
# A page's doctype only names its standard. What else a doctype names or declares may be fetched.
_DOCTYPE = lazy_pattern(r"<!doctype\s++(?:(?:html|svg)\b[^>\[]*+)?+([^>]*+)", re.IGNORECASE)
_ADDRESS = lazy_pattern(r"(?:https?|ftp)://(?!schemas\.|www\.w3\.org/|purl\.org/)|\\\\\w", re.IGNORECASE)
_NAMESPACE = lazy_pattern(r"xmlns|.*schemalocation")
_INPUTS_WITHOUT_TEXT = frozenset({"hidden", "password", "checkbox", "radio"})
_NODES_PER_PROGRESS = 4096


def _is_only_layout(attributes: dict[str, str]) -> bool:
    return _LAYOUT.issuperset(attributes) and not _SIGN_IN_STYLE.search(attributes.get("style", "").lower())


def _is_shown(node: Node, attribute: str) -> bool:
    """A field shows its value, and an image that is not loaded its `alt`, so a reader can copy an address there."""
    if attribute == "value":
        return node.name == "input" and node.attrs.get("type", "").lower() not in _INPUTS_WITHOUT_TEXT
    return attribute in ("alt", "placeholder")


class _Page:
    """One browser's reading of a document."""

    def __init__(self, html: str, embedding: Embedding, runs_scripts: bool) -> None:
        document = parse(html, runs_scripts)
        self._nodes = document.nodes
        bases = (node.attrs for node in document.active_elements("base") if node.namespace == "html")
        href = next((attributes["href"] for attributes in bases if "href" in attributes), None)
        self._base = base_url(href, try_url(embedding.base) if embedding.base else None)
        self._embedding = embedding._replace(base=self._base.href if self._base else None)
        self._runs_scripts = runs_scripts
        self._is_bookmarks = not embedding.in_email and bool(_BOOKMARKS.match(html))
        self._is_other_xml = bool(_OTHER_XML.match(html))
        # A script, or the program that the XML is for, may take an address from where a browser sees none.
        self._has_program = self._is_other_xml or _SCRIPT.search(html) is not None
        self._scripts = Scripts(self._embedding)
        # A page often shows one image many times.
        self._images: set[str] = set()
        self._cascade = Cascade(document, len(html))
        self._visibility = Visibility(document.nodes[0], self._cascade, runs_scripts)
        # The nodes that are part of a link, whose text is therefore not searched for others.
        self._in_link: set[Node] = set()

    def _destinations(self, reference: str, attribute: str) -> list[str]:
        return destinations(reference, attribute, self._base, self._embedding.in_email)

    def _inline_files(self, reference: str, where: str) -> Iterator[Attachment]:
        if reference not in self._images and (file := inline_file(reference, where)):
            self._images.add(reference)
            yield file

    def _style_events(self, style: str, line: int, label: str) -> Iterator[Event]:
        for text, reference in css.split_at_addresses(style):
            if reference is None and may_hold_link(text):
                yield Prose(text, line=line, has_lines=False)
            elif reference and reference[0] != "#":
                yield from self._inline_files(reference, f"line {line}, {label}")
                for url in self._destinations(reference, "style"):
                    # Without a base, a style's own files name no host.
                    if ":" in url or url.startswith(("//", "\\\\", "/\\", "\\/")):
                        yield Link(url, f"line {line}, {label}", role=Role.LOAD)
            line += text.count("\n")

    def _may_be_address(self, attribute: str, value: str) -> bool:
        if not _ADDRESS.match(value):
            return False
        if self._is_other_xml:
            return not _NAMESPACE.match(attribute)
        return attribute == "value" or attribute.startswith("data-")

    def _element_events(self, node: Node) -> Iterator[Event]:
        name, attributes, line = node.name, node.attrs, node.line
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
                visit = exported_bookmark(attributes, text) if self._is_bookmarks and name == "a" else None
                yield Link(url, f"line {line}, <{name} {attribute}>", text, role=role, is_hint=is_hint, visit=visit)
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
            elif _is_shown(node, attribute) and _SIGN_OF_LINK.search(value):
                yield Prose(value, f"line {line}, <{name} {attribute}>", has_lines=False)

    def _run_events(self, run: list[Node]) -> Iterator[Event]:
        line, text = run[0].line, "".join([node.data for node in run])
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

    def _comment_events(self, node: Node) -> Iterator[Event]:
        if node.name == IGNORED:
            # Another program may use it, as a feed's reader does CDATA.
            yield Prose(node.data, line=node.line, has_lines=False)
        elif not _LAYOUT_FOR_OUTLOOK.fullmatch(node.data) and _MARKUP_WITH_LINK.search(node.data):
            # Outlook shows what conditional comments hold.
            yield Attachment(node.data, f"comment at line {node.line}", "", "html", self._embedding)

    def _node_events(self) -> Iterator[Event]:
        in_link = self._in_link
        # Text that only inline markup divides is one run, as it is to a reader.
        run: list[Node] = []
        run_block = None
        block_around: dict[Node, Node] = {}
        for count, node in enumerate(self._nodes, 1):
            name, parent = node.name, node.parent
            block = block_around.get(parent, parent)
            if run and (block is not run_block if name[0] == "#" else name not in _INLINE):
                yield from self._run_events(run)
                run = []
            if not count % _NODES_PER_PROGRESS:
                yield Progress(count / len(self._nodes))
            if name == TEXT:
                # The reading without scripts has the content of <noscript>.
                is_skipped = parent in in_link or (self._runs_scripts and parent.name == "noscript")
                if not is_skipped and (run or not node.data.isspace()):
                    run.append(node)
                    run_block = block
                continue
            if name in _INLINE:
                block_around[node] = block
            if parent in in_link and name not in CODE and not is_anchor(node):
                in_link.add(node)
            if name in (COMMENT, IGNORED):
                yield from self._comment_events(node)
            elif node.attrs and not _is_only_layout(node.attrs):
                yield from self._element_events(node)
        if run:
            yield from self._run_events(run)

    def events(self, wants_only_links: bool) -> Iterator[Event]:
        yield from self._node_events()
        if not wants_only_links:
            yield from features_of(self._nodes, self._visibility, self._embedding.in_email)
        yield from drawn_codes(self._nodes, self._visibility)
        if self._cascade.gave_up:
            message = "Its rules are too many or too complex to apply, so a link's text may include hidden words."
            yield Unread("style sheet", message)
        if deep := next((node for node in self._nodes if node.depth > limits.HTML_DEPTH), None):
            message = f"Elements are nested more than {limits.HTML_DEPTH} deep, so a link's text may be missing."
            yield Unread(f"line {deep.line}", message)
        unlink(self._nodes)
        yield Progress(1)


def read(html: str, context: ReadContext) -> Iterator[Event]:
    # Browsers do the same before they parse.
    html = html.replace("\r\n", "\n").replace("\r", "\n")
    if not context.embedding.in_email and has_email_layout(html):
        yield Feature(FeatureKind.EMAIL_LAYOUT)
    line, counted = 1, 0
    for doctype in _DOCTYPE.finditer(html):
        line, counted = line + html.count("\n", counted, doctype.start(1)), doctype.start(1)
        yield Prose(doctype[1], line=line, has_lines=False)
    without_scripts = _Page(html, context.embedding, runs_scripts=False).events(context.wants_only_links)
    if not depends_on_scripts(html):
        yield from without_scripts
        return
    seen: set[Event] = set()
    for event in without_scripts:
        seen.add(event)
        yield Progress(event.fraction / 2) if isinstance(event, Progress) else event
    for event in _Page(html, context.embedding, runs_scripts=True).events(context.wants_only_links):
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
    loads=(LIBRARY, "tinycss2"),
)
