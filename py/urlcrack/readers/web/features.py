"""What a page says and does beside its links, for the rules on emails."""

import re
from collections.abc import Iterator, Sequence

from urlcrack.readers.events import FIRST_WORDS, Feature, FeatureKind
from urlcrack.readers.web.nodes import TEXT, Node
from urlcrack.readers.web.visibility import BLOCKS, CODE, Visibility
from urlcrack.text.patterns import lazy_pattern

_GOES_TO = lazy_pattern(
    r"""\blocation["'\]]{0,2}\s*+(?:=(?!=)|[.\["']++(?:href["'\]]*+\s*+=(?!=)|replace\b|assign\b))|\bwindow\.open\("""
)
# Together with a decoder, this is called HTML smuggling.
_SAVES_A_FILE = lazy_pattern(r"\bcreateObjectURL\b|\bmsSave(?:OrOpen)?Blob\b")
_DECODES = lazy_pattern(r"\batob\b|\bfromCharCode\b|\bcharCodeAt\b")
_EMAIL_MARKUP = lazy_pattern(
    r"""<table[^<>]{0,500}?(?:cellpadding|role=["']?presentation)|\[if (?:gte )?mso"""
    r"""|=["']?(?:cid:|gmail_|MsoNormal)|>\s{0,200}unsubscribe\b|<img[^<>]{0,2000}?\sheight=["']?1\b""",
    re.IGNORECASE,
)
_PAGE_MARKUP = lazy_pattern(r"""<script(?![^<>]{0,100}json)|<a [^<>]{0,200}?href=["']/(?!/)""", re.IGNORECASE)


def has_email_layout(html: str) -> bool:
    """Markup that is typical of email, and neither scripts nor relative links, which no email can use."""
    return _EMAIL_MARKUP.search(html) is not None and _PAGE_MARKUP.search(html) is None


def _shown_text(nodes: Sequence[Node], visibility: Visibility) -> str:
    """Without hidden text, with which phishers break up their words."""
    pieces, length = [], 0
    for node in nodes:
        if node.name in BLOCKS or node.name in ("br", "td"):
            pieces.append(" ")
        elif node.name == TEXT and node.parent.name not in CODE and (node.data.isspace() or visibility.is_seen(node)):
            pieces.append(node.data)
            length += sum(map(str.isalpha, node.data.split()))
            if length > 2 * FIRST_WORDS:
                break
    return "".join(pieces)


def _kinds_of(node: Node) -> Iterator[FeatureKind]:
    if node.name == "input" and node.attrs.get("type", "").lower() == "password":
        yield FeatureKind.PASSWORD_FIELD
    elif node.name in ("iframe", "frame") or node.attrs.get("http-equiv", "").strip().lower() == "refresh":
        yield FeatureKind.REDIRECT
    elif node.name == "script" or "onload" in node.attrs or "onerror" in node.attrs:
        if node.namespace == "svg":
            yield FeatureKind.SCRIPT_IN_IMAGE
        code = [child.data for child in node.children] if node.name == "script" else node.attrs.values()
        if any(map(_GOES_TO.search, code)):
            yield FeatureKind.REDIRECT
        if any(_SAVES_A_FILE.search(each) and _DECODES.search(each) for each in code):
            yield FeatureKind.BUILT_DOWNLOAD


def features_of(nodes: Sequence[Node], visibility: Visibility, in_email: bool) -> Iterator[Feature]:
    kinds = {kind for node in nodes if node.attrs or node.name == "script" for kind in _kinds_of(node)}
    if in_email:
        yield Feature.of_text(_shown_text(nodes, visibility))
        # An email client runs no script and follows no redirect.
        kinds &= {FeatureKind.PASSWORD_FIELD}
    yield from map(Feature, sorted(kinds))
