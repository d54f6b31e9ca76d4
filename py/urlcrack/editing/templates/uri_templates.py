"""URI templates: https://www.rfc-editor.org/rfc/rfc6570. std-uritemplate expands them, once they are checked here."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from stduritemplate import StdUriTemplate

from urlcrack.editing.templates.shape import check_shape, dot_segments
from urlcrack.syntax.split import split
from urlcrack.text.arguments import as_text, value_text
from urlcrack.text.charsets import well_formed
from urlcrack.text.errors import URLError
from urlcrack.text.limits import check_length
from urlcrack.text.percent import encode
from urlcrack.text.visible import shorten, visible

# expression = "{" [ operator ] variable-list "}"
EXPRESSION = re.compile(r"\{([+#./;?&]?)([^{}]*+)\}")
_EXPRESSION_OR_BRACE = re.compile(rf"{EXPRESSION.pattern}|[{{}}]")
_NAME_PART = r"(?:\w|%[0-9A-Fa-f]{2})++"
# varspec = varname [ ":" max-length / "*" ]
_VARIABLE = re.compile(rf"({_NAME_PART}(?:\.{_NAME_PART})*+)(?:(:[1-9][0-9]{{0,3}})|\*)?")
_GRAMMAR = "A name has letters, digits and _, and may be followed by * or by a length such as :3."

type _Value = str | list[str] | dict[str, str] | None


class Variable(NamedTuple):
    name: str
    operator: str
    has_length: bool
    # Where its expression ends in the template.
    end: int


class UriTemplate(NamedTuple):
    # With its literal text encoded.
    text: str
    variables: tuple[Variable, ...]


@lru_cache(maxsize=128)
def parse_template(template: str) -> UriTemplate:
    """The library overlooks some mistakes, such as `{a{b}`, and gives only a column for the others."""
    check_length(template)
    pieces, variables, position = [], [], 0
    for found in _EXPRESSION_OR_BRACE.finditer(template):
        if len(found[0]) == 1:
            lacks = "is not closed" if found[0] == "{" else "closes nothing"
            message = f"The {found[0]} at position {found.start() + 1} of the template {lacks}."
            raise URLError("invalid-template", message, found.span())
        for written in found[2].split(","):
            if not (variable := _VARIABLE.fullmatch(written)):
                message = f"{visible(shorten(found[0]))} is not valid in a template. {_GRAMMAR}"
                raise URLError("invalid-template", message, found.span())
            variables.append(Variable(variable[1], found[1], bool(variable[2]), found.end()))
        pieces += [encode(template[position : found.start()], "url"), found[0]]
        position = found.end()
    return UriTemplate("".join(pieces) + encode(template[position:], "url"), tuple(variables))


def _text(value: object) -> str:
    return well_formed(value_text(value))


def _value(variable: Variable, given: object) -> _Value:
    """In the types that the library takes. None is undefined, also inside a list or a mapping."""
    try:
        if not isinstance(given, (Mapping, list, tuple)):
            return None if given is None else _text(given)
        if variable.has_length:
            raise URLError("invalid-template", f"{{{variable.name}}} is a list or a mapping, so it takes no length.")
        if isinstance(given, Mapping):
            return {_text(key): _text(each) for key, each in given.items() if each is not None}
        return [_text(each) for each in given if each is not None]
    except TypeError as error:
        raise TypeError(f"{{{variable.name}}}: {error}") from None


def expand(template: str, values: Mapping[str, object]) -> str:
    """Fill an RFC 6570 template, such as `https://api.example/users/{name}{?q,page}`.

    As the RFC says, a variable that is missing or None is left out.
    """
    if not isinstance(values, Mapping):
        raise TypeError(f"The values must be a mapping of names to values, not {type(values).__name__}.")
    text, variables = parse_template(as_text(template))
    given = {each.name: _value(each, values.get(each.name)) for each in variables}
    link: str = StdUriTemplate.expand(text, given)
    check_length(link)
    reference = split(link)
    if dot_segments(reference.path) or reference.authority == "" or link.startswith("//"):
        # With a +, the template lets a value be any part of a link.
        trusted = {each.name for each in variables if each.operator == "+"}
        harmless = {name: value if name in trusted else "x" for name, value in given.items()}
        check_shape(reference, split(StdUriTemplate.expand(text, harmless)))
    return link
