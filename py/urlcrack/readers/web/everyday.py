"""A shortcut to the tree of everyday HTML, such as that of mail, in a fraction of the parser's time.

Theory of operation. Mail is seldom well formed, but it uses a small part of the language: text, boxes, lists and
tables. One pattern cuts that into tokens, and `nesting.py` puts them together. At anything else, such as a form, a
frame or SVG, the shortcut gives up and the parser starts afresh. What a character reference or a doctype means is still
asked of the parser. A property test holds that the two trees are the same.
"""

import re
from functools import lru_cache
from typing import Any

from justhtml import stream

from urlcrack.readers.web.nesting import BLANKS, Attributes, Nesting, UnusualError
from urlcrack.readers.web.references import DROPPED

_BLANK = r" \t\n\f"
# Printable ASCII but for "/", "=" and ">".
_NAME = r"[!-.0-<?-~]"
# attribute = name ["=" (double-quoted / single-quoted / bare)]
_VALUE = rf"""(?:"[^"]*+"|'[^']*+'|(?!["'])[^{_BLANK}>]*+)"""
_ATTRIBUTES = rf"(?:[{_BLANK}/]*+{_NAME}++(?:[{_BLANK}]*+=[{_BLANK}]*+{_VALUE})?+)*+"
_REST_OF_TAG = rf"(?=[{_BLANK}/>])({_ATTRIBUTES})[{_BLANK}/]*+>"
_find_attributes = re.compile(rf"({_NAME}++)(?:[{_BLANK}]*+=[{_BLANK}]*+({_VALUE}))?").findall
# token = text (end-tag / raw-element / start-tag / comment / declaration / "<" / end). A lone "<" is unusual.
_find_tokens = re.compile(
    rf"([^<]*+(?:<(?![A-Za-z/!?])[^<]*+)*+)(<(?:/([A-Za-z]{_NAME}*+)[{_BLANK}/]*+>"
    rf"|((?i:style|title|script)){_REST_OF_TAG}((?:[^<]++|<(?!/(?i:\4)))*+)</(?i:\4)[{_BLANK}]*+>"
    rf"|([A-Za-z]{_NAME}*+){_REST_OF_TAG}"
    r"|!--(?!-?>)((?:[^-]++|-(?!-!?>))*+)-->|((?:!(?!--)|\?)[^>]*+>?)|)|\Z)",
    re.ASCII,
).finditer
# All that decides what a reference means.
_REFERENCE = re.compile(r"&#?[0-9A-Za-z]++[;=]?")


@lru_cache(maxsize=1024)
def _meaning(reference: str, is_in_value: bool) -> str:
    events: list[Any] = list(stream(f'<i a="{reference}">' if is_in_value else reference))
    return events[0][1][1]["a"] if is_in_value else "".join(text for _, text in events)


def _decoded(text: str, is_in_value: bool = False) -> str:
    return _REFERENCE.sub(lambda reference: _meaning(reference[0], is_in_value), text)


class _AttributesByText(dict[str, Attributes]):
    """Most tags of a mail come many times."""

    def __missing__(self, written: str) -> Attributes:
        attributes: Attributes = {}
        for name, value in _find_attributes(written):
            value = value[1:-1] if value.startswith(('"', "'")) else value
            attributes.setdefault(name.lower(), _decoded(value, is_in_value=True) if "&" in value else value)
        self[written] = attributes
        return attributes


def _text_of(written: str) -> str:
    """Blanks at the start of a text can decide where it goes, and the parser goes by how they are written."""
    rest = written.lstrip(BLANKS)
    if (text := _decoded(rest))[0] in BLANKS:
        raise UnusualError
    return written.removesuffix(rest) + text


def _build(html: str, tree: Nesting) -> None:
    attributes, start = _AttributesByText(), None
    for token in _find_tokens(html):
        follows_pre = start is not None and start.lower() == "pre"
        text, markup, end, raw, raw_attributes, content, start, written, comment, declaration = token.groups()
        line_breaks = text.count("\n")
        if follows_pre:
            # A line break at its start does not count.
            if text == "\n" or not (text or start):
                raise UnusualError
            text = text.removeprefix("\n")
        if text:
            tree.text(_text_of(text) if "&" in text else text)
        tree.line += line_breaks
        if start:
            tree.start(start.lower(), attributes[written])
        elif end:
            tree.end(end.lower())
        elif raw:
            name = raw.lower()
            if name == "script" and "<!--" in content:
                raise UnusualError
            line = tree.line + markup.count("\n", 0, token.start(6) - token.start(2))
            tree.raw_text(name, attributes[raw_attributes], _decoded(content) if name == "title" else content, line)
        elif comment is not None:
            tree.comment(comment)
        elif declaration:
            if not tree.takes_doctype(markup):
                tree.comment(DROPPED + markup)
        elif markup:
            raise UnusualError
        if "\n" in markup:
            tree.line += markup.count("\n")


def everyday_tree(html: str) -> Any:
    """The document's node; None where it takes the parser."""
    html, tree = html.replace("\r\n", "\n"), Nesting()
    if "\r" in html or "\0" in html:
        return None
    try:
        _build(html, tree)
    except UnusualError:
        return None
    return tree.document
