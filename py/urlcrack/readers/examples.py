"""Links in documentation that only show how a link looks: those in code, and those with a placeholder."""

import re
from collections.abc import Sequence
from itertools import accumulate

from urlcrack.text.patterns import lazy_pattern
from urlcrack.text.spans import Span

# Prose ends a link before such a placeholder, so the link alone no longer shows it.
_BEFORE_PLACEHOLDER = lazy_pattern(r"[/=:](?=[{<…]|\.\.\.)")
# Markdown takes the <id> of /users/<id> for an element.
_PLACEHOLDER_AS_TAG = lazy_pattern(
    r"<(?!(?:br|hr|p|b|i|em|strong|sup|sub|small|span|code|li|td|wbr)>)[\w -]+>", re.IGNORECASE
)
_PLACEHOLDER = lazy_pattern(
    r"\{[\w .$-]*\}|<[\w .-]+>|/\[[\w.-]+\](?:/|\Z)|/:[a-z_]\w*(?:/|\Z)|\$[({]|\$[A-Z][A-Z_]+\b|%s(?!\w)"
    r"|[/=](?:\.\.\.|…)|\b(?:YOUR|INSERT|REPLACE)[_-][A-Z]|[/=][xX]{3,}(?:[/&]|\Z)"
    r"|\A[^/]*//[^/?#]*(?:\*|:(?i:port)\b)"
    r"|(?i:\A[^/]*//(?:[^/?#]*\.)?(?:your|my)[-_]?(?:domain|server|host|site|company|org|app)(?:[-_]?name)?\b)"
)
# RFC 2606 keeps these for examples.
_RESERVED = lazy_pattern(
    r"(?:[^/]*//)?(?:[^/?#]*[.@])?(?:example\.(?:com|net|org)|example|invalid|test)(?:[:/?#]|\Z)", re.IGNORECASE
)


class Code(str):
    """A piece of a paragraph that is set as code."""


class Tag(str):
    """What a tag adds to a paragraph's text, which is a space or nothing."""

    written: str

    @classmethod
    def of(cls, written: str) -> Tag:
        tag = cls(" " if written.lower().startswith("<br") else "")
        tag.written = written
        return tag


def example_spans(pieces: Sequence[str]) -> tuple[Span, ...]:
    """A link in the joined pieces that overlaps one of these spans is an example."""
    text = "".join(pieces)
    spans = [match.span() for match in _BEFORE_PLACEHOLDER.finditer(text)]
    for piece, end in zip(pieces, accumulate(map(len, pieces)), strict=True):
        if isinstance(piece, Code):
            spans.append((end - len(piece), end))
        elif (
            isinstance(piece, Tag)
            and text.endswith(tuple("/=:"), 0, end)
            and _PLACEHOLDER_AS_TAG.fullmatch(piece.written)
        ):
            spans.append((end - 1, end))
    return tuple(spans)


def has_placeholder(reference: str) -> bool:
    return bool(_PLACEHOLDER.search(reference))


def is_placeholder(url: str) -> bool:
    return has_placeholder(url) or bool(_RESERVED.match(url))
