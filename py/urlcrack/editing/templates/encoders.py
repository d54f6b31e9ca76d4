"""From a value of a t-string to its raw text. There is one function for each kind of place."""

import re
from collections.abc import Callable, Mapping

from urlcrack.editing.spelling import spell_host, spell_port
from urlcrack.syntax.domains import domain_to_ascii
from urlcrack.syntax.paths import spell_segment
from urlcrack.syntax.query import build_query
from urlcrack.text.arguments import value_text
from urlcrack.text.errors import URLError
from urlcrack.text.percent import COMPONENT, UNRESERVED, escape, escape_table

type Encoder = Callable[[object], str]

# Stands for an empty list of parameters, until its separator has been removed.
NO_PAIRS = "\0"
_LABEL = re.compile("[A-Za-z0-9_-]+")
# A browser takes more, but database clients start another host at a comma, and Node ends one at a semicolon.
_is_one_host = re.compile(r"[A-Za-z0-9._-]++|\[[0-9A-Fa-f:.]++(?:%25[\w.-]++)?\]").fullmatch
_RECIPIENT = escape_table(UNRESERVED + "@+")


def component(value: object) -> str:
    return escape(value if type(value) is str else value_text(value), COMPONENT)


def recipient(value: object) -> str:
    """Mail programs and phones need the @ of an address and the + of a number as they are."""
    return escape(value_text(value), _RECIPIENT)


def host(value: object) -> str:
    if not (text := spell_host(value)):
        raise URLError("host-missing", "The host is empty.")
    if not _is_one_host(text):
        raise URLError("invalid-host", "A host must be an IP address, or a name of letters, digits, dots, - and _.")
    return text


def part_of_label(value: object) -> str:
    if not _LABEL.fullmatch(text := value_text(value)):
        raise URLError("invalid-host", "A part of a host must be letters, digits, - or _, without a dot.")
    return text


def label(value: object) -> str:
    text = value_text(value)
    return part_of_label(text if text.isascii() else domain_to_ascii(text))


def port(value: object) -> str:
    if text := spell_port(value):
        return text
    raise URLError("port-invalid", "The port is empty.")


def segments(value: object) -> str:
    """From a list, or from a text whose slashes divide."""
    given = value if isinstance(value, (list, tuple)) else value_text(value).split("/")
    spelled = [spell_segment(each) for each in given]
    if "" in spelled[:-1]:
        raise URLError("empty-segment", "The path starts with a slash, or has an empty segment.")
    return "/".join(spelled)


def pairs(value: object) -> str:
    """A mapping or a list of pairs gives its parameters. Any other value is one key."""
    return build_query(value) or NO_PAIRS if isinstance(value, (Mapping, list, tuple)) else component(value)
