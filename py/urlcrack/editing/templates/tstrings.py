"""A link from a t-string, in which no value can reach beyond its place."""

from string.templatelib import Interpolation, Template, convert

from urlcrack.editing.spelling import spell_port
from urlcrack.editing.templates import encoders
from urlcrack.editing.templates.encoders import NO_PAIRS, Encoder
from urlcrack.editing.templates.places import invalid_template, plan_for
from urlcrack.editing.templates.shape import check_shape
from urlcrack.syntax.host_parser import parse_host
from urlcrack.syntax.paths import spell_segment
from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.syntax.split import Reference, split
from urlcrack.syntax.url import URL
from urlcrack.text.errors import URLError
from urlcrack.text.limits import URL_LENGTH, too_long

# The format spec by which a template lets one value be several segments.
_SEGMENTS = "/"


def _after_base(base: Interpolation[object], following: str, is_last: bool) -> str:
    """The base and the text that follows it, as the start of a template."""
    url, name = base.value, base.expression
    if following.startswith("://"):
        raise invalid_template(f"{{{name}}} would choose the scheme. Write it out, or use build(scheme=…).")
    if not isinstance(url, URL) or base.conversion or base.format_spec:
        raise invalid_template(
            f"A value at the start would choose the scheme and the host. If you trust it, write {{URL({name})}}. "
            "A relative link starts with / or ./."
        )
    record, mark = url.record, following[:1]
    if is_last and not following:
        return url.href
    if record.fragment is not None or (record.query is not None and mark not in ("?", "&", "#")):
        raise invalid_template(f"{{{name}}} has a query or a fragment, in which the rest of the template would end up.")
    if mark in ("?", "&"):
        return url.href + ("?" if record.query is None else "&" if record.query else "") + following[1:]
    return (url.href.removesuffix("/") if mark == "/" else url.href) + following


def _formatted(hole: Interpolation[object], encoder: Encoder) -> str:
    value = convert(hole.value, hole.conversion)
    if hole.format_spec != _SEGMENTS:
        return encoder(format(value, hole.format_spec))
    if encoder is not spell_segment:
        raise invalid_template("A value with :/ must stand in the path, as a whole segment.")
    return encoders.segments(value)


def _check_combined(link: Reference, template: Reference) -> None:
    check_shape(link, template)
    if link.host and link.host != template.host:
        parse_host(link.host, (link.scheme or "https").lower() in SPECIAL_PORTS, [])
    spell_port(link.port or "")


def fill(template: Template) -> str:
    strings, holes = template.strings, template.interpolations
    if holes and not strings[0]:
        strings, holes = (_after_base(holes[0], strings[1], len(holes) == 1), *strings[2:]), holes[1:]
    start, steps, to_compare = plan_for(strings)
    pieces = [start]
    try:
        for hole, (encoder, following) in zip(holes, steps):  # noqa: B905 - a keyword would add a tenth to the time
            is_plain = not (hole.format_spec or hole.conversion)
            pieces += (encoder(hole.value) if is_plain else _formatted(hole, encoder), following)
    except URLError as error:
        raise URLError(error.code, f"{{{hole.expression}}}: {error.message}") from None
    except TypeError as error:
        raise TypeError(f"{{{hole.expression}}}: {error}") from None
    text = "".join(pieces)
    if NO_PAIRS in text:
        for with_separator in (f"&{NO_PAIRS}", f"{NO_PAIRS}&", f"?{NO_PAIRS}", f"#{NO_PAIRS}"):
            text = text.replace(with_separator, "")
    if len(text) > URL_LENGTH:
        raise too_long(len(text))
    if to_compare is not None:
        _check_combined(split(text), to_compare)
    return text
