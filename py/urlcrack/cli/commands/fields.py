"""`--get`: a template of fields, in the manner of trurl.

Each field says how much of a report it needs, and a template does the work of the field that needs most, and no more.
"""

import re
from collections.abc import Callable
from functools import cache
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from urlcrack.editing.plain_links import plain_parts
from urlcrack.syntax.query import decode_value
from urlcrack.syntax.schemes import default_port, is_form_encoded
from urlcrack.syntax.split import PARTS
from urlcrack.text.errors import unknown_choice
from urlcrack.text.limits import URL_LENGTH
from urlcrack.text.percent import unescape

if TYPE_CHECKING:
    from urlcrack.analysis.report import Report
    from urlcrack.syntax.parsed import Parsed

# What a field reads: the main parts, the link, a report without guesses and findings, or the whole report.
_MAIN_PARTS, _LINK, _CHAIN, _ALL = range(4)
_TOKEN = re.compile(r"\\([tn\\{}])|\{([^{}]*)\}")
# The positions of the main parts, which are also those of the parser's fields.
_SCHEME, _USER, _PASSWORD, _HOST, _PORT, _PATH, _QUERY, _FRAGMENT = range(8)
_NO_PARTS = (None,) * 8
_AS_WRITTEN = {"user": _USER, "password": _PASSWORD, "path": _PATH, "query": _QUERY, "fragment": _FRAGMENT}


class Field(NamedTuple):
    read: Callable[[Any], object]
    needs: int = _LINK


def _main_parts(link: Parsed) -> tuple[object, ...]:
    written = link.reference
    host = link.host.ascii if link.host else unescape(written.host or "")
    return link.scheme, written.user, written.password, host, link.port, written.path, written.query, written.fragment


def _raw(part: str) -> Field:
    if part in _AS_WRITTEN:
        return Field(itemgetter(_AS_WRITTEN[part]), _MAIN_PARTS)
    return Field(attrgetter(f"reference.{part}"))


def _decoded(part: str) -> Field:
    read, needs = _raw(part)
    if part == "query":
        return Field(lambda parts: decode_value(parts[_QUERY] or "", is_form_encoded(parts[_SCHEME])), needs)
    return Field(lambda source: unescape(str(read(source) or "")), needs)


def _of_host(name: str) -> Field:
    return Field(lambda link: getattr(link.host, name, None))


_FIELDS: dict[str, Field] = {
    **{part: _decoded(part) for part in PARTS},
    **{prefix + part: _raw(part) for part in PARTS for prefix in (":", "url:")},
    **{name: _of_host(name) for name in ("subdomain", "registrable", "suffix", "scope")},
    "scheme": Field(itemgetter(_SCHEME), _MAIN_PARTS),
    "host": Field(itemgetter(_HOST), _MAIN_PARTS),
    "port": Field(itemgetter(_PORT), _MAIN_PARTS),
    "url": Field(lambda link: link.url and link.url.href),
    "default:port": Field(lambda parts: parts[_PORT] or default_port(parts[_SCHEME]), _MAIN_PARTS),
    "puny:host": _of_host("ascii"),
    "idn:host": _of_host("unicode"),
    "zoneid": _of_host("zone"),
    "destination": Field(attrgetter("destination.url"), _CHAIN),
    "destination:host": Field(attrgetter("destination.host"), _CHAIN),
    "certainty": Field(attrgetter("destination.certainty"), _CHAIN),
    "known-site": Field(lambda report: (site := report.known_site) and ("yes" if site.known else "no"), _CHAIN),
    "about": Field(lambda report: (about := report.about) and about.summary, _CHAIN),
    "time": Field(lambda report: next((each.time for each in report.timeline), None), _CHAIN),
    "timeline": Field(lambda report: "; ".join(f"{each.time}: {each.what}" for each in report.timeline), _CHAIN),
    "findings": Field(lambda report: ",".join(dict.fromkeys(finding.code for finding in report.findings)), _ALL),
    "severity": Field(attrgetter("severity"), _ALL),
    "guesses": Field(lambda report: " ".join(guess.url.replace(" ", "%20") for guess in report.guesses), _ALL),
}


def _field(name: str) -> Field:
    kind, colon, key = name.partition(":")
    if name in _FIELDS:
        return _FIELDS[name]
    if not colon or kind not in ("query", "query-all", "fragment"):
        known = [each for each in _FIELDS if not each.startswith((":", "url:"))]
        raise unknown_choice("field", name, [*known, "url:PART", "query:KEY", "query-all:KEY", "fragment:KEY"])

    def values(link: Parsed) -> str:
        params = link.fragment_params if kind == "fragment" else link.params
        found = [param.value or "" for param in params if param.key == key]
        return " ".join(found if kind == "query-all" else found[:1])

    return Field(values)


@cache
def _link_reader() -> Callable[[str], tuple[Parsed, object]]:
    """Loaded late, since the main parts of a plain link do without it."""
    from urlcrack.analysis.link.given_link import given_link

    return given_link


class Template:
    def __init__(self, template: str, show: Callable[[str], str]) -> None:
        """Raises URLError at once for a field that does not exist. `show` escapes each value, not the template."""
        self._show = show
        self._fields = [_field(match[2]) for match in _TOKEN.finditer(template) if match[2] is not None]
        self._format = _TOKEN.sub(
            lambda match: {"t": "\t", "n": "\n"}.get(match[1], match[1]) or "%s", template.replace("%", "%%")
        )
        self._needs = max((field.needs for field in self._fields), default=_MAIN_PARTS)
        self.needs_findings = self._needs == _ALL

    def _filled(self, *sources: object) -> str:
        """From what the fields read, in the order of their needs."""
        values, show = [], self._show
        for read, needs in self._fields:
            value = read(sources[needs])
            values.append("" if value is None else show(str(value)))
        return self._format % tuple(values)

    def fill(self, report: Report) -> str:
        return self._filled(_main_parts(report.link), report.link, report, report)

    def fill_from_text(self, text: str) -> str | None:
        """For a template that needs no findings. None for a text with an error."""
        if self._needs == _MAIN_PARTS and (parts := plain_parts(text) if text else _NO_PARTS):
            return self._filled(parts)
        if len(text) > URL_LENGTH:
            return None
        link = _link_reader()(text)[0]
        if link.error and link.text:
            return None
        if self._needs < _CHAIN:
            return self._filled(_main_parts(link), link)
        from urlcrack.analysis.link.hops import hops_of
        from urlcrack.analysis.report import Report

        return self.fill(Report(link.text, None, (), (), (), hops_of(link)))
