"""Rules on how a link is written."""

import re
from collections import Counter
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.message import Words, character, joined, quoted
from urlcrack.analysis.rules.finding import DANGER, NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, rule
from urlcrack.analysis.rules.traits import ESCAPED_PATH, IRREGULAR, REPEATS, trait
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.catalog.repeats import TAKERS
from urlcrack.syntax.data_urls import read_data_url
from urlcrack.syntax.parsed import Parsed
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.text.percent import DOUBLE_ESCAPE, unescape
from urlcrack.text.spans import Span, overlaps
from urlcrack.text.visible import HIDDEN, REORDERING, shorten

_ACTIVE_TYPES = re.compile("html|svg|xml|script")
_HOLDERS = (NodeKind.URL, NodeKind.RELATIVE_URL, NodeKind.QUERY, NodeKind.JSON, NodeKind.LIMIT)
# Joiners and variation selectors are spelling in Persian and in emoji; spaces and line breaks are everyday text.
_EVERYDAY = frozenset("\u200c\u200d\u200e\u200f\ufe0e\ufe0f\xa0\u202f\u3000")
# The escapes that start as those of a hidden character do.
_ESCAPED_HIDDEN = re.compile(r"%(?i:[01][0-9A-F]|7F|(?:C[2D]|D8)%..|E[1-3F]%..%..|F(?:0%9[BD]|3%A0)%..%..)", re.ASCII)
_DOT = "(?:\\.|%(?:25)*2e)"
_SLASH = r"(?:[/\\]|%(?:25)*(?:2f|5c))"
_DOT_SEGMENT = re.compile(rf"(?:\A|{_SLASH})({_DOT}{{1,2}})(?=({_SLASH}|;|\Z))", re.IGNORECASE)
_WHO_TAKES_WHAT = (
    "{first} take the first value; {last} the last; {list} all, as a list; {joined} all, joined by commas."
).format_map({taken: " and ".join(servers) for taken, servers in TAKERS.items()})
# An escape may stand for a hidden character, or for a percent sign.
ODD_ESCAPE = trait(hop=lambda hop: "%" in (text := hop.link.text) and ("%25" in text or _ESCAPED_HIDDEN.search(text)))


def script_danger(link: Parsed) -> Words | None:
    """What the link does, if it runs code instead of naming a site."""
    if link.scheme in ("javascript", "vbscript"):
        return t"It is a {link.scheme}: link, which runs in the page where it is clicked."
    if link.scheme != "data" or link.url is None:
        return None
    try:
        media_type = read_data_url(link.url).media_type
    except URLError:
        # A browser refuses it, but a more lenient program may not.
        media_type = link.url.pathname.partition(",")[0].partition(";")[0].lower()
    if _ACTIVE_TYPES.search(media_type) and "openxml" not in media_type:
        return t"It carries a whole {shorten(media_type, 60)} document, which can hold scripts and login forms."
    return None


@rule("script-scheme", "Runs code", 95, IRREGULAR)
def script_scheme(hop: Hop, context: Context) -> Iterator[Hit]:
    """The link is `javascript:`, `vbscript:`, or `data:` with HTML, SVG or a script."""
    if danger := script_danger(hop.link):
        yield Hit(DANGER, t"The link runs code.", danger, [hop.link.reference.span("scheme")])


@rule("hidden-characters", "Hidden characters", 70, IRREGULAR | ODD_ESCAPE)
def hidden_characters(hop: Hop, context: Context) -> Iterator[Hit]:
    """The link has control, invisible or bidirectional characters, raw or escaped."""
    link = hop.link
    text, path_end = link.text, link.reference.span("path")[1]
    front: Span = (0, link.reference.span("path")[0])
    found: dict[Span, str] = {}
    for match in (*HIDDEN.finditer(text), *_ESCAPED_HIDDEN.finditer(text)):
        hidden, span = unescape(match[0]), match.span()
        is_everyday = hidden in _EVERYDAY or (match[0] != hidden in "\t\n\r" and (span[0] > path_end or not link.host))
        if HIDDEN.fullmatch(hidden) and (not is_everyday or overlaps(span, front)):
            found[span] = hidden
            if len(found) == limits.SPANS_PER_FINDING:
                break
    if found and link.scheme != "data":
        characters = list(dict.fromkeys(found.values()))
        reorders = REORDERING.search("".join(characters))
        effect = "They reverse the order in which text is shown" if reorders else "They can fool a reader or a filter"
        detail = t"{effect}: {joined(', ', map(character, characters[:3]))}."
        yield Hit(DANGER if reorders else WARNING, t"The link has hidden characters.", detail, sorted(found))


@rule("double-encoding", "Encoded twice", 13, ODD_ESCAPE, is_sign_of_attack=False)
def double_encoding(hop: Hop, context: Context) -> Iterator[Hit]:
    """Part of the link is percent-encoded twice, outside a nested URL."""
    link = hop.link
    if hop.wrapping or "%25" not in link.text:
        return
    # A nested URL rightly has its own escapes escaped.
    nested = {value.span for value in hop.values if value.node.kind in _HOLDERS}
    stretches = [link.reference.span("path"), *(param.value_span for param in link.params + link.fragment_params)]
    matches = [match for span in stretches if span not in nested and (match := DOUBLE_ESCAPE.search(link.text, *span))]
    if matches and not any(overlaps(matches[0].span(), span) for span in nested):
        is_in_path = matches[0].start() < stretches[0][1]
        hides_delimiter = is_in_path and matches[0][0][-2:].lower() in ("2e", "2f", "5c", "00")
        detail = t"A program that decodes it twice reads other text than one that does so once."
        yield Hit(
            WARNING if hides_delimiter else NOTE,
            t"Part of the link is encoded twice.",
            detail,
            [match.span() for match in matches[: limits.SPANS_PER_FINDING]],
        )


@rule("dot-segments", "Dots in the path", 15, IRREGULAR | ESCAPED_PATH)
def dot_segments(hop: Hop, context: Context) -> Iterator[Hit]:
    """The path has `.` or `..` segments. It is a warning if they are encoded."""
    link = hop.link
    if link.host is None or hop.known_wrapping:
        return
    start = link.reference.span("path")[0]
    matches = list(_DOT_SEGMENT.finditer(link.reference.path))
    spans = [(start + match.start(1), start + match.end(1)) for match in matches[: limits.SPANS_PER_FINDING]]
    if any("%" in match[0] + match[2] or match[2] == ";" for match in matches):
        yield Hit(
            WARNING,
            t"The path has disguised dot segments.",
            t"They can lead out of a folder unseen by a filter.",
            spans,
        )
    elif matches:
        yield Hit(NOTE, t"The path has dot segments.", t"A browser applies them and asks for a shorter path.", spans)


@rule("duplicate-parameter", "Repeated parameter", 10, REPEATS, is_sign_of_attack=False)
def duplicate_parameter(hop: Hop, context: Context) -> Iterator[Hit]:
    """A parameter appears more than once."""
    params = hop.link.params
    if len({param.key for param in params}) == len(params):
        return
    for key, count in Counter(param.key for param in params).items():
        if count > 1 and not key.endswith("[]"):
            yield Hit(
                NOTE,
                t"{quoted(key)} appears {count:,} times.",
                t"{_WHO_TAKES_WHAT}",
                [param.span for param in params if param.key == key][: limits.SPANS_PER_FINDING],
            )
