"""Where each value of a t-string stands, which the template's own text alone decides."""

import re
from functools import lru_cache
from typing import NamedTuple

from urlcrack.editing.spelling import spell_host, spell_port
from urlcrack.editing.templates import encoders
from urlcrack.editing.templates.encoders import Encoder
from urlcrack.syntax.paths import spell_segment
from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.syntax.split import Reference, split
from urlcrack.text.errors import URLError
from urlcrack.text.percent import encode, unescape

# Stands for a value. The template's own text is encoded first, so it never holds one.
_HOLE = "\0"
_PARTS = ("user", "password", "host", "port", "path", "query", "fragment")
_RECIPIENT_SCHEMES = ("mailto", "tel", "sms", "sip", "sips")


class Plan(NamedTuple):
    start: str
    # For each value: its encoder, and the text that follows it.
    steps: tuple[tuple[Encoder, str], ...]
    # The template's parts, where values can combine to something that no encoder sees.
    to_compare: Reference | None


def invalid_template(message: str) -> URLError:
    return URLError("invalid-template", message)


def _check_start(template: Reference) -> None:
    scheme = (template.scheme or "").lower()
    if not scheme and ":" in template.path.partition("/")[0]:
        raise invalid_template("The template must spell out its scheme, with nothing before it, or start with a URL.")
    if scheme in ("javascript", "vbscript"):
        raise invalid_template(f"A {scheme}: link is decoded before it runs, so no encoding can protect it.")
    if scheme in SPECIAL_PORTS and template.authority is None:
        raise invalid_template(f"The template must have // after {scheme}:.")
    if template.authority is not None and not template.host and (not scheme or SPECIAL_PORTS.get(scheme)):
        raise invalid_template("The template has no host after its two slashes.")
    if re.search(f"[^.-]{_HOLE}\\Z", template.host or ""):
        raise invalid_template("A value right after the host would change the host. Put a / before it.")


def _is_between(before: str, after: str, separator: str) -> bool:
    return before in ("", separator) and after in ("", separator)


def _encoder(template: Reference, part: str, before: str, after: str) -> Encoder:
    """`before` and `after` are the characters beside the value, within its part."""
    match part:
        case "host" if not before + after:
            return encoders.host
        case "host":
            return encoders.label if _is_between(before, after, ".") else encoders.part_of_label
        case "port":
            return encoders.port
        case "path" if (template.scheme or "").lower() in _RECIPIENT_SCHEMES:
            return encoders.recipient
        case "path" if before == "/" and after in ("", "/"):
            return spell_segment
        case "query" | "fragment" if _is_between(before, after, "&"):
            return encoders.pairs
    return encoders.component


def _with_ascii_host(template: Reference) -> Reference:
    """Raises URLError for a host or a port of the template's own that is not valid."""
    if template.port and _HOLE not in template.port:
        spell_port(template.port)
    if not template.host or _HOLE in template.host or (template.scheme or "https").lower() not in SPECIAL_PORTS:
        return template
    start, end = template.span("host")
    return split(template.text[:start] + spell_host(unescape(template.host)) + template.text[end:])


@lru_cache(maxsize=512)
def plan_for(strings: tuple[str, ...]) -> Plan:
    template = split(_HOLE.join([encode(each, "url") for each in strings]))
    _check_start(template)
    template, found, may_combine = _with_ascii_host(template), [], False
    for part in _PARTS:
        text = getattr(template, part) or ""
        for at in (hole.start() for hole in re.finditer(_HOLE, text)):
            found.append(encoder := _encoder(template, part, text[at - 1 : at], text[at + 1 : at + 2]))
            if part in ("host", "port"):
                may_combine |= text != _HOLE
            elif part == "path":
                may_combine |= encoder is not spell_segment or (at == 1 and template.authority is None)
    start, *following = template.text.split(_HOLE)
    return Plan(start, tuple(zip(found, following, strict=True)), template if may_combine else None)
