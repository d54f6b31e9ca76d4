"""Two URLs, part by part and parameter by parameter."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from urlcrack.editing.nested import read_inner
from urlcrack.editing.normalize import normalize
from urlcrack.editing.splice import EDITABLE
from urlcrack.syntax.confusables import ascii_twin
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Param, looks_like_link
from urlcrack.syntax.schemes import default_port
from urlcrack.syntax.url import try_url
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.text.percent import unescape
from urlcrack.text.visible import HIDDEN, describe
from urlcrack.text.vocabulary import Vocabulary

_INVISIBLE = re.compile(f"{HIDDEN.pattern}| ")


class Verdict(Vocabulary):
    IDENTICAL = "identical"
    EQUIVALENT = "equivalent"
    SAME_ORIGIN = "same origin"
    SAME_SITE = "same site"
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
    return describe(odd[0]) if odd else "a blank"


def _why_texts_differ(part: str, a: str, b: str) -> tuple[str, str]:
    plain_a, plain_b = unescape(a), unescape(b)
    if part == "path" and a.removesuffix("/") == b.removesuffix("/"):
        return "trailing-slash", "One ends with a slash and the other does not."
    if a.replace("+", "%20") == b.replace("+", "%20"):
        return (
            "plus-or-space",
            "One has + where the other has %20. Both are a space only in a form or web query.",
        )
    if plain_a == plain_b:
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
        if ascii_twin(plain_a) == ascii_twin(plain_b):
            return "look-alike", f"They only look alike: one has {_odd_character(plain_a, plain_b)}."
    return "changed", "They differ."


def _why(part: str, a: str | None, b: str | None) -> tuple[str, str]:
    if a is not None and b is not None:
        return _why_texts_differ(part, a, b)
    which = "first" if b is None else "second"
    if not (a or b):
        return "empty-or-absent", f"Present but empty in the {which}, and absent from the other."
    return f"only-in-{which}", f"Only in the {which}."


def _why_part(part: str, a: Parsed, b: Parsed) -> tuple[str, str]:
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


def _param_differences(where: tuple[str, ...], a: Sequence[Param], b: Sequence[Param]) -> Iterator[Difference]:
    left, right = _numbered(a), _numbered(b)
    for name in left | right:
        one, other, here = left.get(name), right.get(name), (*where, name[0])
        if one is None or other is None:
            raws = [param and (param.raw_value or "") for param in (one, other)]
            which = "first" if one else "second"
            yield Difference(here, raws[0], raws[1], f"only-in-{which}", f"Only in the {which}.")
        elif one.raw_value != other.raw_value:
            values = one.value or "", other.value or ""
            opens = values[0] != values[1] and all(map(looks_like_link, values)) and len(here) < 2 * limits.VALUE_DEPTH
            if opens:
                yield from _differences(here, read_inner(values[0])[0], read_inner(values[1])[0])
            else:
                yield Difference(here, one.raw_value, other.raw_value, *_why("value", one.raw_value, other.raw_value))
        elif one.raw_key != other.raw_key:
            yield Difference(here, one.raw_key, other.raw_key, *_why("name", one.raw_key, other.raw_key))
    orders = [[key for key, number in side if (key, number) in rest] for side, rest in ((left, right), (right, left))]
    if orders[0] != orders[1]:
        message = "The parameters come in another order."
        yield Difference(where, ", ".join(orders[0]), ", ".join(orders[1]), "order", message)


def _differences(where: tuple[str, ...], a: Parsed, b: Parsed) -> list[Difference]:
    found: list[Difference] = []
    for part in EDITABLE:
        raw_a, raw_b = getattr(a.reference, part), getattr(b.reference, part)
        if raw_a == raw_b:
            continue
        params = {"query": (a.params, b.params), "fragment": (a.fragment_params, b.fragment_params)}.get(part)
        inner = list(_param_differences((*where, part), *params)) if params else []
        routes = {(raw or "").partition("?")[0] for raw in (raw_a, raw_b) if "?" in (raw or "")}
        if not inner or (part == "fragment" and (len(routes) > 1 or not (a.fragment_params and b.fragment_params))):
            found.append(Difference((*where, part), raw_a, raw_b, *_why_part(part, a, b)))
        found += inner
    return found or [Difference((*where, "text"), a.text, b.text, *_why("text", a.text, b.text))]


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
    if one is None or other is None or a.scheme != b.scheme:
        return Verdict.DIFFERENT
    ports = {default_port(a.scheme) if link.port is None else link.port for link in (a, b)}
    if one.ascii == other.ascii and len(ports) == 1:
        return Verdict.SAME_ORIGIN
    return Verdict.SAME_SITE if one.site == other.site else Verdict.DIFFERENT


def compare(a: str, b: str) -> Comparison:
    """How two URLs relate, and every difference between them, also inside nested values."""
    limits.check_length(a)
    limits.check_length(b)
    if a == b:
        return Comparison(Verdict.IDENTICAL, ())
    one, other = read(a), read(b)
    return Comparison(_verdict(one, other), tuple(_differences((), one, other)))
