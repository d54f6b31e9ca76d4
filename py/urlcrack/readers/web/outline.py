"""What a link checker needs of an HTML or Markdown document: its anchors, and its links to other files."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from urlcrack.readers.web.document import parse
from urlcrack.readers.web.nodes import TEXT, Node
from urlcrack.readers.web.references import references
from urlcrack.syntax.split import C0_OR_SPACE, scheme_of, without_breaks
from urlcrack.text.percent import unescape

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
# These take a request, and name no file.
_ENDPOINTS = ("action", "formaction", "ping", "attributionsrc")
# The top of a page, a script's route or parameters, a view of an SVG, and lines or the README on a code host.
_NO_ANCHOR = re.compile(r"(?i:top|readme)?|[/!].*|.*=.*|svgView\(.*|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?")
# GitHub puts this before each id, and a script finds the anchor without it.
_GITHUB_PREFIX = "user-content-"
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---$", re.DOTALL | re.MULTILINE)
# CommonMark would take the footnote "[^1]: Ibid." for the definition of a link to "Ibid.".
_FOOTNOTE = re.compile(r"^( {0,3})(?=\[\^)", re.MULTILINE)
# Site generators let a heading or paragraph choose its id: {#id} or {: #id}.
_CHOSEN_ID = re.compile(r"\{:? ?#([^\s{}]++)")


class RelativeLink(NamedTuple):
    text: str
    line: int


def heading_slug(heading: str) -> str:
    """As GitHub makes it: letters, digits, marks, _ and - stay, each space becomes a -, and all else goes."""

    def is_kept(character: str) -> bool:
        kind = unicodedata.category(character)
        is_framed_letter = kind == "So" and (character.islower() or character.isupper())
        return kind[0] in "LM" or kind in ("Nd", "Nl", "Pc") or character in " -" or is_framed_letter

    return "".join(filter(is_kept, heading.lower())).replace(" ", "-")


def _text_in(heading: Node) -> str:
    pending, pieces = [heading], []
    while pending:
        node = pending.pop()
        pieces.append(node.data if node.name == TEXT else "")
        # A heading inside another gets a slug of its own.
        pending += (child for child in reversed(node.children) if child.name not in _HEADINGS)
    return "".join(pieces)


@cache
def _markdown_parser() -> Any:
    from markdown_it import MarkdownIt

    parser: Any = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.normalizeLink = str
    return parser


def _inline_tokens(tokens: list[Any]) -> Iterator[tuple[Any, int]]:
    """Each with its line."""
    for block in (each for each in tokens if each.map):
        line = block.map[0] + 1
        for token in block.children or [block]:
            yield token, line
            line += token.type in ("softbreak", "hardbreak") or token.content.count("\n")


class Outline:
    def __init__(self, text: str, is_markdown: bool) -> None:
        self.is_markdown = is_markdown
        self.links: list[RelativeLink] = []
        # Its <base href>.
        self.base: str | None = None
        self._anchors: set[str] = set()
        # How often each slug has been repeated.
        self._repeats: dict[str, int] = {}
        self._has_script = self._has_content = False
        text = re.sub(r"\r\n?", "\n", text)
        if is_markdown:
            self._add_markdown(text)
        else:
            self._add_html(text, 1)

    @property
    def is_made_by_script(self) -> bool:
        """It has no heading, paragraph or link until a script has run."""
        return self._has_script and not self._has_content and not self.is_markdown

    def has(self, fragment: str) -> bool:
        """A browser looks for the fragment as it is written, and then decoded. What follows :~: is text to find."""
        written = fragment.partition(":~:")[0]
        names = {written, unescape(written)}
        names |= {name.lower() for name in names} if self.is_markdown else set()
        names |= {_GITHUB_PREFIX + name for name in names} | {name.removeprefix(_GITHUB_PREFIX) for name in names}
        return not names_anchor(fragment) or not names.isdisjoint(self._anchors)

    def _add_link(self, written: str, line: int) -> None:
        text = without_breaks(written.strip(C0_OR_SPACE))
        if text and scheme_of(text) is None and not re.match(r"[/\\]{2}", text):
            self.links.append(RelativeLink(text, line))

    def _add_heading(self, text: str) -> None:
        slug = first = heading_slug(text)
        while slug in self._repeats:
            self._repeats[first] += 1
            slug = f"{first}-{self._repeats[first]}"
        self._repeats[slug] = 0
        self._anchors.add(slug)

    def _add_html(self, html: str, first_line: int) -> None:
        for node in (node for node in parse(html, runs_scripts=False).nodes if not node.is_in_template):
            name, attributes = node.name, node.attrs
            self._anchors.update(filter(None, (attributes.get("id"), attributes.get("name") if name == "a" else None)))
            self._has_script |= name == "script"
            self._has_content |= name in _HEADINGS or (name in ("a", "p") and node.parent.name != "noscript")
            if name in _HEADINGS and self.is_markdown:
                self._add_heading(_text_in(node))
            elif name == "base" and self.base is None and not self.is_markdown:
                self.base = attributes.get("href")
            for attribute, reference in references(name, attributes):
                if attribute not in _ENDPOINTS:
                    self._add_link(reference, first_line + node.line - 1)

    def _add_markdown(self, text: str) -> None:
        text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
        tokens = _markdown_parser().parse(_FOOTNOTE.sub(r"\1\\", text))
        headings = (tokens[index + 1].children for index, token in enumerate(tokens) if token.type == "heading_open")
        for token, line in _inline_tokens(tokens):
            if token.type == "heading_open":
                self._add_heading(
                    "".join(each.content for each in next(headings) if each.type in ("text", "code_inline"))
                )
            elif token.type in ("link_open", "image"):
                self._add_link(token.attrs.get("href") or token.attrs.get("src", ""), line)
            elif token.type == "html_block" or (token.type == "html_inline" and "=" in token.content):
                self._add_html(token.content, line)
            elif token.type == "text":
                self._anchors.update(_CHOSEN_ID.findall(token.content))


def names_anchor(fragment: str | None) -> bool:
    return not _NO_ANCHOR.fullmatch((fragment or "").partition(":~:")[0])
