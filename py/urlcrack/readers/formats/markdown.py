"""Markdown, as CommonMark defines it, with GitHub's bare links. Nothing is rendered."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.editing.refanging import refanged
from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Attachment, Event, Link, Notice, Progress, Prose, Role
from urlcrack.readers.examples import Code, Tag, example_spans
from urlcrack.readers.format import Format
from urlcrack.readers.prose.encoded_blocks import encoded_blocks
from urlcrack.readers.web.inline_files import inline_file
from urlcrack.syntax.split import scheme_of
from urlcrack.text import limits

# What follows the scheme of a bare link, in which * and _ are no emphasis unless they close it.
_BARE_LINK = re.compile(r"://(?:[^\s<\[\]`*_~\\]|\\[^\s<\[\]`]|[*_~]++(?=[\w/%#=&?-]|\.\w))++")
_ESCAPE = re.compile(r"\\([_*~#&()])")
_TABLE_RULE = re.compile(r"^[ \t|:]*+-[ \t:-]*+\|[ \t|:-]*+$", re.MULTILINE)
_WITH_ADDRESS = re.compile(r"\s(?:href|src|srcset|action|data|poster|style|on\w++)\s*+=", re.IGNORECASE)
_BREAKS = ("softbreak", "hardbreak")


def _bare_link(state: Any, is_silent: bool) -> bool:
    rest = _BARE_LINK.match(state.src, state.pos, state.posMax)
    if is_silent or rest is None:
        return False
    state.pending += _ESCAPE.sub(r"\1", rest[0]).replace("&amp;", "&")
    state.pos = rest.end()
    return True


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    parser: Any = MarkdownIt("commonmark", {"inline_definitions": True})
    parser.inline.ruler.after("text", "bare_link", _bare_link)
    # Links are wanted as they are written, the dangerous ones above all.
    parser.normalizeLink = parser.normalizeLinkText = str
    parser.validateLink = lambda url: True
    return parser


def _link_events(address: str, line: int, text: str | None = None, role: Role = Role.CLICK) -> Iterator[Event]:
    address = refanged(address.strip())
    if image := inline_file(address, f"line {line}"):
        yield image
    if address.lower().startswith("data:image/") and not address.lower().startswith("data:image/svg"):
        return
    if scheme_of(address) or address.startswith(("//", "\\\\")):
        yield Link(address, f"line {line}", text, role=role)
    else:
        # A path in the same project names no host.
        yield Prose(address, line=line, has_lines=False)


def _inline_events(block: Any, used: set[str]) -> Iterator[Event]:
    line = start = block.map[0] + 1
    is_table = "|" in block.content and _TABLE_RULE.search(block.content)
    text: list[str] = []
    # The open link or element, and the line and text before it.
    opened: Any = None
    is_whole = True
    for token in block.children:
        kind, content = token.type, token.content
        is_anchor = kind == "html_inline" and content[:3].lower() in ("<a ", "<a\n")
        if opened is None and (kind in ("link_open", "image") or is_anchor):
            yield Prose("".join(text), line=start, has_lines=False, examples=example_spans(text))
            text, start, is_whole = [], line, False
            opened = None if kind == "image" else token
        if kind == "image":
            used.add(token.attrs["src"])
            yield from _link_events(token.attrs["src"], line, role=Role.LOAD)
        elif kind == "link_close" and opened and opened.type == "link_open":
            used.add(opened.attrs["href"])
            shown = " ".join("".join(text).split())
            links = list(_link_events(opened.attrs["href"], start, None if opened.markup else shown or None))
            yield from links
            text, start, opened = [] if any(isinstance(each, Link) for each in links) else text, line, None
        elif kind == "html_inline" and opened and opened.type == kind and content.lower().startswith("</a"):
            yield _markup(opened.content + _as_html("".join(text)), start)
            text, start, opened = [], line, None
        elif kind == "html_inline" and token is not opened:
            is_markup = _WITH_ADDRESS.search(content)
            yield _markup(content, line) if is_markup else Prose(content, line=line, has_lines=False)
            text.append(Tag.of(content))
        elif kind == "link_open" and token is not opened:
            yield from _link_events(token.attrs["href"], line)
        elif kind in _BREAKS:
            text.append("\n")
        elif kind == "code_inline":
            text.append(content if opened else Code(f"`{content}`"))
        elif kind == "text":
            text.append(content.replace("|", " | ") if is_table else content)
        line += (kind in _BREAKS) + (content.count("\n") if kind == "html_inline" else 0)
    if opened:
        yield _markup(opened.content, start)
    yield Prose("".join(text), line=start, has_lines=is_whole, examples=example_spans(text))


def _as_html(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;")


def _markup(html: str, line: int) -> Attachment:
    return Attachment(html, f"HTML at line {line}", format="html")


def read(text: str, context: ReadContext) -> Iterator[Event]:
    if len(text) > limits.MARKDOWN_LENGTH:
        yield Notice(
            "", f"Markdown is parsed up to {limits.MARKDOWN_LENGTH // limits.MB} MB. It was searched as plain text."
        )
        yield Attachment(text, "", format="text")
        return
    text = re.sub(r"\r\n?", "\n", text)
    yield from encoded_blocks(text)
    lines, done = text.split("\n"), 0
    used: set[str] = set()
    definitions = []
    blocks = [each for each in _parser().parse(text) if each.map and not each.nesting]
    for count, block in enumerate(blocks, 1):
        first, end = block.map
        # The parser drops what is nested too deeply.
        if first > done and may_hold_link(skipped := "\n".join(lines[done:first])):
            yield Prose(skipped, line=done + 1)
        done = max(done, end)
        if block.type == "inline":
            yield from context.budget.charged(_inline_events(block, used))
        elif block.type == "definition":
            definitions.append(block)
        elif block.type == "html_block":
            yield _markup(block.content, first + 1)
            # What is in a comment is not rendered, but its links are still in the file.
            if block.content.lstrip().startswith("<!--") and not _WITH_ADDRESS.search(block.content):
                yield Prose(block.content, line=first + 1, has_lines=False)
        else:
            code = "\n".join(lines[first:end])
            yield Prose(code, line=first + 1, examples=((0, len(code)),))
        if count % 500 == 0:
            yield Progress(count / len(blocks))
    yield Prose("\n".join(lines[done:]), line=done + 1)
    for block in definitions:
        if block.meta["url"] not in used:
            yield from _link_events(block.meta["url"], block.map[0] + 1, role=Role.TEXT)


FORMAT = Format(
    "markdown",
    read,
    ("md", "markdown", "mdown", "mkd"),
    ("text/markdown", "text/x-markdown"),
    loads=("markdown_it", "mdurl"),
)
