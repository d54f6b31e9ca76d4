"""AsciiDoc: `https://a.example[label]`, the macros `link:` and `image:`, and attributes that hold an address."""

import re
from collections.abc import Iterator

from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event, Role
from urlcrack.readers.format import Format
from urlcrack.readers.prose.light_markup import marked_links
from urlcrack.text import limits
from urlcrack.text.patterns import lazy_pattern

_ATTRIBUTE = lazy_pattern(r"^:([\w-]++):[ \t]++(\S[^\r\n]*+)|\{([\w-]++)\}", re.MULTILINE)
# macro = [name ":"] target "[" attributes "]". Plus signs keep a target as it is written.
_MACRO = lazy_pattern(
    r"(?:\b(link|image|video|audio|include)::?(?:\+\+([^\s+]{1,2000}+)\+\+|pass:\[([^\]\n]{1,2000}+)\]|([^\s\[]{1,2000}+))"
    r"|\b((?:(?:https?|ftps?|irc|file)://|mailto:)[^\s\[\]<>]{1,2000}+))"
    r"\[(?!(?:\.|dot|:)\])((?:\\\]|[^\]]){0,1000}+)\]"
)
_LABEL = lazy_pattern(r'"([^"]*+)"|((?:(?!,\s*+[\w-]++=).)*+)', re.DOTALL)


def _with_attributes(text: str) -> str:
    values: dict[str, str] = {}

    def put_in(match: re.Match[str]) -> str:
        if match[3]:
            return values.get(match[3], match[0])
        value = _ATTRIBUTE.sub(lambda inner: values.get(inner[3], inner[0]), match[2].rstrip())
        if len(value) <= limits.ASCIIDOC_VALUE_LENGTH:
            values[match[1]] = value
        return f":{match[1]}: {value}"

    return _ATTRIBUTE.sub(put_in, text)


def _link_in(macro: re.Match[str]) -> tuple[str, str, Role]:
    label = _LABEL.match(macro[6]) if macro[1] in (None, "link") else None
    text = (label[1] or label[2] or "").replace("\\]", "]").removesuffix("^") if label else ""
    return macro[2] or macro[3] or macro[4] or macro[5], text, Role.CLICK if label else Role.LOAD


def read(text: str, context: ReadContext) -> Iterator[Event]:
    return marked_links(_with_attributes(text), _MACRO, _link_in)


FORMAT = Format("asciidoc", read, ("adoc", "asciidoc"), ("text/asciidoc",))
