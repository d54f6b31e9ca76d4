"""Two URLs, part by part and parameter by parameter."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from urlcrack.editing.layers import layers_beside, layers_of
from urlcrack.editing.nested import read_inner
from urlcrack.editing.normalize import normalize
from urlcrack.editing.splice import EDITABLE
from urlcrack.syntax.confusables import ascii_lookalike
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Param, looks_like_link
from urlcrack.syntax.schemes import default_port
from urlcrack.syntax.split import C0_OR_SPACE
from urlcrack.syntax.url import try_url
from urlcrack.text import limits
from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.errors import URLError
from urlcrack.text.percent import decode, unescape
from urlcrack.text.visible import HIDDEN, describe
from urlcrack.text.vocabulary import Vocabulary

_INVISIBLE = re.compile(f"{HIDDEN.pattern}| ")
_PATH_DELIMITER = re.compile("([/;])")
_Reason = tuple[str, str]


class Verdict(Vocabulary):
    IDENTICAL = "identical"
    EQUIVALENT = "equivalent"
    SAME_ORIGIN = "same origin"
    SAME_SITE = "same site"
    # Links with no site to share, such as an app's own.
    SAME_SCHEME = "same scheme"
    # They are related once a layer of encoding is taken off one of them.
    ENCODED = "encoded"
    DIFFERENT = "different"


class Difference(NamedTuple):
    # The part, then the names of the parameters that lead to it: ("query", "redirect_uri", "path").
    where: tuple[str, ...]
    a: str | None
    b: str | None
    code: str
    message: str


class Comparison(NamedTuple):
    verdict: Verdict
    differences: tuple[Difference, ...]

    def to_dict(self) -> dict[str, Any]:
        differences = [each._asdict() | {"where": list(each.where)} for each in self.differences]
        return {"verdict": str(self.verdict), "differences": differences}


def _odd_character(a: str, b: str) -> str:
    odd = sorted(set(a) ^ set(b), key=lambda character: (character.isascii(), character))
    return describe(odd[0]) if odd else "a space"


def _why_pluses_differ(a: str, b: str, plus_is_space: bool) -> _Reason | None:
    as_form = decode(a, "form") == decode(b, "form")
    if as_form and unescape(a) != unescape(b):
        return "plus-or-space", "One has + where the other has %20. Both are a space only in a form or web query."
    if not as_form and unescape(a) == unescape(b) and plus_is_space:
        return "plus-or-escaped-plus", "One has + where the other has %2B. In a query, + is a space and %2B is a plus."
    return None


def _segments(path: str) -> list[str]:
    return list(map(unescape, _PATH_DELIMITER.split(path)))


def _why_texts_differ(part: str, a: str, b: str) -> _Reason:
    plain_a, plain_b = unescape(a), unescape(b)
    if part == "path" and a.removesuffix("/") == b.removesuffix("/"):
        return "trailing-slash", "One ends with a slash and the other does not."
    # An app's own scheme too: OAuth writes the query of every redirect as a form.
    if reason := _why_pluses_differ(a, b, part in ("name", "value", "query")):
        return reason
    if plain_a == plain_b:
        if part == "path" and _segments(a) != _segments(b):
            return "escaped-delimiter", "One has a / or ; that divides the path, and the other has it escaped as text."
        return "escaping", "The same characters, escaped differently."
    if plain_a.lower() == plain_b.lower():
        if part in ("scheme", "host"):
            return "letter-case", f"Only the letter case differs, which does not matter in a {part}."
        return "letter-case", "Only the letter case differs. A server may take them for different things."
    if _INVISIBLE.sub("", plain_a) == _INVISIBLE.sub("", plain_b):
        return (
            "invisible-character",
            f"They differ in a character that cannot be seen: {_odd_character(plain_a, plain_b)}.",
        )
    if unescape(plain_a) == plain_b or unescape(plain_b) == plain_a:
        return "double-encoding", "One is percent-encoded once more than the other."
    if max(len(plain_a), len(plain_b)) <= limits.FINE_DIFF_LENGTH:
        if unicodedata.normalize("NFC", plain_a) == unicodedata.normalize("NFC", plain_b):
            return "unicode-form", "The same letters, with their accents stored in different ways."
        if ascii_lookalike(plain_a) == ascii_lookalike(plain_b):
            return "look-alike", f"They only look alike: one has {_odd_character(plain_a, plain_b)}."
    return "changed", "They differ."


def _why(part: str, a: str | None, b: str | None) -> _Reason:
    if a is not None and b is not None:
        return _why_texts_differ(part, a, b)
    which = "first" if b is None else "second"
    if not (a or b):
        return "empty-or-absent", f"Present but empty in the {which}, and absent from the other."
    return f"only-in-{which}", f"Only in the {which}."


def _why_part(part: str, a: Parsed, b: Parsed) -> _Reason:
    raw_a, raw_b = getattr(a.reference, part), getattr(b.reference, part)
    if part == "port" and (a.port or default_port(a.scheme)) == (b.port or default_port(b.scheme)) and a.url and b.url:
        return "default-port", "The same port, written differently or left to the default."
    if part == "host" and a.host and b.host and raw_a and raw_b and raw_a.lower() != raw_b.lower():
        if a.host.ascii == b.host.ascii and not HIDDEN.search(raw_a + raw_b):
            return "host-spelling", "Two spellings of the same host."
        if a.host.name == b.host.name and a.host.ascii != b.host.ascii:
            return "trailing-dot", "One ends with a dot. It is the same machine, but another origin."
        if a.host.ascii != b.host.ascii:
            return _why(part, a.host.unicode, b.host.unicode)
    return _why(part, raw_a, raw_b)


def _numbered(params: Sequence[Param]) -> dict[tuple[str, int], Param]:
    seen: Counter[str] = Counter()
    numbered = {}
    for param in params:
        numbered[param.key, seen[param.key]] = param
        seen[param.key] += 1
    return numbered


def _value_differences(where: tuple[str, ...], a: Param, b: Param) -> list[Difference]:
    whole = Difference(where, a.raw_value, b.raw_value, *_why("value", a.raw_value, b.raw_value))
    values = a.value or "", b.value or ""
    are_links = all(looks_like_link(layers_of(value)[-1]) for value in values)
    is_spelling = values[0] == values[1] or whole.code in ("plus-or-escaped-plus", "double-encoding")
    if is_spelling or not are_links or len(where) >= 2 * limits.VALUE_DEPTH:
        return [whole]
    return _link_differences(where, *values, lambda text: read_inner(text)[0])


def _param_differences(where: tuple[str, ...], a: Sequence[Param], b: Sequence[Param]) -> Iterator[Difference]:
    left, right = _numbered(a), _numbered(b)
    for name in left | right:
        one, other, here = left.get(name), right.get(name), (*where, name[0])
        if one is None or other is None:
            raws = [param and (param.raw_value or "") for param in (one, other)]
            which = "first" if one else "second"
            yield Difference(here, raws[0], raws[1], f"only-in-{which}", f"Only in the {which}.")
            continue
        if one.raw_key != other.raw_key:
            yield Difference(here, one.raw_key, other.raw_key, *_why("name", one.raw_key, other.raw_key))
        if one.raw_value != other.raw_value:
            yield from _value_differences(here, one, other)
    orders = [[key for key, number in side if (key, number) in rest] for side, rest in ((left, right), (right, left))]
    if orders[0] != orders[1]:
        message = "The parameters come in another order."
        yield Difference(where, ", ".join(orders[0]), ", ".join(orders[1]), "order", message)


def _surroundings(link: Parsed) -> dict[str, str]:
    """What a browser drops from the ends of a link, and so belongs to no part."""
    text, ends = link.text, (link.reference.span(part)[1] for part in EDITABLE)
    start = len(text) - len(text.lstrip(C0_OR_SPACE))
    return {"start": text[:start], "end": text[max(start, len(text.rstrip(C0_OR_SPACE)), *ends) :]}


def _whitespace_differences(where: tuple[str, ...], a: Parsed, b: Parsed) -> Iterator[Difference]:
    for (end, one), other in zip(_surroundings(a).items(), _surroundings(b).values(), strict=True):
        if one != other:
            message = f"They differ in a character that cannot be seen: {_odd_character(one, other)} at the {end}."
            yield Difference((*where, end), one or None, other or None, "invisible-character", message)


def _slashes(link: Parsed) -> str | None:
    """What stands between the scheme and the authority."""
    reference = link.reference
    if reference.scheme is None or reference.authority is None:
        return None
    return link.text[reference.span("scheme")[1] : reference.span("authority")[0]]


def _empty_pieces(query: str | None) -> int:
    return query.split("&").count("") if query else 0


def _part_differences(where: tuple[str, ...], part: str, a: Parsed, b: Parsed) -> list[Difference]:
    raw_a, raw_b, here = getattr(a.reference, part), getattr(b.reference, part), (*where, part)
    if raw_a == raw_b:
        return []
    params = {"query": (a.params, b.params), "fragment": (a.fragment_params, b.fragment_params)}.get(part)
    inner = list(_param_differences(here, *params)) if params else []
    if part == "query" and raw_a and raw_b and _empty_pieces(raw_a) != _empty_pieces(raw_b):
        return [*inner, Difference(here, raw_a, raw_b, "spare-ampersand", "One has an & that divides no parameters.")]
    routes = {(raw or "").partition("?")[0] for raw in (raw_a, raw_b) if "?" in (raw or "")}
    if not inner or (part == "fragment" and (len(routes) > 1 or not (a.fragment_params and b.fragment_params))):
        return [Difference(here, raw_a, raw_b, *_why_part(part, a, b)), *inner]
    return inner


def _link_differences(where: tuple[str, ...], a: str, b: str, reader: Callable[[str], Parsed]) -> list[Difference]:
    layers_a, layers_b = layers_beside(a, b), layers_beside(b, a)
    found = []
    if more := abs(len(layers_a) - len(layers_b)):
        which = "first" if len(layers_a) > len(layers_b) else "second"
        message = f"The {which} is percent-encoded {'once' if more == 1 else f'{more} times'} more than the other."
        found.append(Difference((*where, "text"), a, b, "double-encoding", message))
    one, other = reader(layers_a[-1]), reader(layers_b[-1])
    slashes = _slashes(one), _slashes(other)
    if all(slashes) and slashes[0] != slashes[1]:
        found.append(Difference((*where, "slashes"), *slashes, "slashes", "The slashes after the scheme differ."))
    for part in EDITABLE:
        found += _part_differences(where, part, one, other)
    found += _whitespace_differences(where, one, other)
    return found or [Difference((*where, "text"), a, b, *_why("text", a, b))]


def _meaning(link: Parsed) -> str:
    url = try_url(link.text)
    text = url.href if url else link.text
    try:
        return normalize(text)
    except URLError:
        # Text that cannot be normalized equals only itself.
        return link.text


def _verdict(a: Parsed, b: Parsed) -> Verdict:
    if _meaning(a) == _meaning(b):
        return Verdict.EQUIVALENT
    one, other = a.reached_host, b.reached_host
    if a.scheme != b.scheme:
        return Verdict.DIFFERENT
    if one is None or other is None or not (one.ascii and other.ascii):
        has_no_sites = a.url and b.url and (a.scheme == "file" or not a.is_for_browsers)
        return Verdict.SAME_SCHEME if has_no_sites else Verdict.DIFFERENT
    ports = {default_port(a.scheme) if link.port is None else link.port for link in (a, b)}
    if one.ascii == other.ascii and len(ports) == 1:
        return Verdict.SAME_ORIGIN
    return Verdict.SAME_SITE if one.site == other.site else Verdict.DIFFERENT


def compare(a: URLOrText, b: URLOrText) -> Comparison:
    """How two URLs relate, and every difference between them, also inside nested values."""
    a, b = as_text(a), as_text(b)
    limits.check_length(a)
    limits.check_length(b)
    if a == b:
        return Comparison(Verdict.IDENTICAL, ())
    layers_a, layers_b = layers_beside(a, b), layers_beside(b, a)
    verdict = _verdict(read(layers_a[-1]), read(layers_b[-1]))
    if len(layers_a) != len(layers_b) and verdict != Verdict.DIFFERENT:
        verdict = Verdict.ENCODED
    return Comparison(verdict, tuple(_link_differences((), a, b, read)))
