"""Open a parameter whose value is a URL or a query, and put the edited value back."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from urlcrack.editing.respell import Notation, respell
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Param, decode_value, looks_like_link, looks_like_pairs
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.text.percent import encode

# A parameter's name, or its position among the parameters of the query and then the fragment.
ParameterRef = str | int


class Enclosure(NamedTuple):
    outer: Parsed
    param: Param
    # A bare query is read with a ? in front, which is not part of the value.
    added: str


def _find(link: Parsed, parameter: ParameterRef) -> Param:
    params = link.params + link.fragment_params
    found = (
        list(params[parameter : parameter + 1])
        if isinstance(parameter, int)
        else [p for p in params if p.key == parameter]
    )
    if not found:
        raise URLError("no-such-parameter", f"There is no parameter {parameter!r} to open.")
    if len(found) > 1:
        message = f"The parameter {parameter!r} comes {len(found)} times. Give its position instead of its name."
        raise URLError("ambiguous-parameter", message, found[1].span)
    return found[0]


def read_inner(value: str) -> tuple[Parsed, str]:
    added = "?" if looks_like_pairs(value) else ""
    return read(added + value), added


def descend(url: str, parameters: Sequence[ParameterRef]) -> tuple[Parsed, list[Enclosure]]:
    """The innermost value, and the enclosures around it from the outside in."""
    limits.check_length(url)
    if len(parameters) > limits.WRAPPER_LAYERS:
        raise URLError("too-deep", f"At most {limits.WRAPPER_LAYERS} layers can be opened.")
    link, enclosures = read(url), []
    for parameter in parameters:
        param = _find(link, parameter)
        inner, added = read_inner(param.value or "")
        if param.value and not (inner.url or looks_like_link(param.value)):
            message = f"The value of {parameter!r} is not a URL or a query, or is under a further layer of encoding."
            raise URLError("not-a-link", message, param.value_span)
        enclosures.append(Enclosure(link, param, added))
        link = inner
    return link, enclosures


def with_value(param: Param, value: str, plus_is_space: bool) -> str:
    """The parameter's text with another value, spelled as before wherever that is the same."""
    notation = Notation(partial(decode_value, plus_is_space=plus_is_space), encode)
    return f"{param.raw_key}={respell(param.raw_value or '', value, notation)}"


def ascend(text: str, enclosures: Sequence[Enclosure]) -> str:
    """The outermost URL with `text` as its innermost value."""
    for outer, param, added in reversed(enclosures):
        value = text.removeprefix(added)
        if value == (param.value or ""):
            text = outer.text
            continue
        text = outer.text[: param.start] + with_value(param, value, outer.plus_is_space) + outer.text[param.end :]
        limits.check_length(text)
    return text
