"""`--get`: a template of fields, in the manner of trurl.

Each field says how much of a report it needs, and a template does the work of the field that needs most, and no more.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.query import decode_pairs, decode_value
from urlcrack.syntax.schemes import SPECIAL_PORTS, default_port
from urlcrack.syntax.split import PARTS
from urlcrack.syntax.url import URL, match_canonical
from urlcrack.text.errors import unknown_choice

if TYPE_CHECKING:
    from urlcrack.analysis.report import Report
    from urlcrack.syntax.parsed import Parsed

# What a field reads: the link, a report without guesses and findings, or the whole report.
_LINK, _CHAIN, _ALL = range(3)
_TOKEN = re.compile(r"\\([tn\\{}])|\{([^{}]*)\}")
# Those of `match_canonical`.
_GROUPS = {"scheme": 1, "user": 2, "password": 3, "host": 4, "port": 5, "path": 6, "query": 7, "fragment": 8}
_MatchReader = Callable[[re.Match[str]], object]


class Field(NamedTuple):
    read: Callable[[Any], object]
    needs: int = _LINK
    # The fast path: the same value, from the match of a canonical link.
    read_match: _MatchReader | None = None


def _raw(part: str) -> Field:
    return Field(attrgetter(f"reference.{part}"), _LINK, itemgetter(_GROUPS[part]) if part in _GROUPS else None)


def _decoded(part: str) -> Field:
    def read(link: Parsed) -> object:
        if part == "host" and link.host:
            return link.host.ascii
        if not (raw := getattr(link.reference, part)):
            return None
        return decode_value(raw, plus and link.plus_is_space)

    group, plus = _GROUPS.get(part), part == "query"
    if group is None or part == "host":
        return Field(read, _LINK, _raw(part).read_match)
    return Field(read, _LINK, lambda match: decode_value(match[group] or "", plus))


def _of_host(name: str) -> Field:
    return Field(lambda link: getattr(link.host, name, None), _LINK, lambda match: getattr(read_host(match[4]), name))


_FIELDS: dict[str, Field] = {
    **{part: _decoded(part) for part in PARTS},
    **{prefix + part: _raw(part) for part in PARTS for prefix in (":", "url:")},
    **{name: _of_host(name) for name in ("subdomain", "registrable", "suffix", "scope")},
    "scheme": _raw("scheme")._replace(read=attrgetter("scheme")),
    "port": _raw("port")._replace(read=attrgetter("port")),
    "url": Field(lambda link: link.url and link.url.href, _LINK, lambda match: URL(match[0]).href),
    "default:port": Field(
        lambda link: link.port or default_port(link.scheme), _LINK, lambda match: match[5] or SPECIAL_PORTS[match[1]]
    ),
    "puny:host": _of_host("ascii")._replace(read_match=_raw("host").read_match),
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
    "severity": Field(lambda report: report.findings[0].severity if report.findings else None, _ALL),
    "guesses": Field(lambda report: " ".join(guess.url.replace(" ", "%20") for guess in report.guesses), _ALL),
}


def _field(name: str) -> Field:
    kind, colon, key = name.partition(":")
    if name in _FIELDS:
        return _FIELDS[name]
    if not colon or kind not in ("query", "query-all", "fragment"):
        known = [each for each in _FIELDS if not each.startswith((":", "url:"))]
        raise unknown_choice("field", name, [*known, "url:PART", "query:KEY", "query-all:KEY", "fragment:KEY"])

    def values(pairs: Iterable[Sequence[Any]]) -> str:
        found = [pair[1] or "" for pair in pairs if pair[0] == key]
        return " ".join(found if kind == "query-all" else found[:1])

    if kind == "fragment":
        return Field(lambda link: values(link.fragment_params))
    return Field(lambda link: values(link.params), _LINK, lambda match: match[7] and values(decode_pairs(match[7])))


class Template:
    def __init__(self, template: str, show: Callable[[str], str]) -> None:
        """Raises URLError at once for a field that does not exist. `show` escapes each value, not the template."""
        self._show = show
        self._fields = [_field(match[2]) for match in _TOKEN.finditer(template) if match[2] is not None]
        self._format = _TOKEN.sub(
            lambda match: {"t": "\t", "n": "\n"}.get(match[1], match[1]) or "%s", template.replace("%", "%%")
        )
        self._needs = max((field.needs for field in self._fields), default=_LINK)

    def _filled(self, values: list[object]) -> str:
        return self._format % tuple(["" if value is None else self._show(str(value)) for value in values])

    def fill(self, report: Report) -> str:
        return self._filled([field.read(report if field.needs else report.link) for field in self._fields])

    def _from_link(self, text: str) -> str | None:
        from urlcrack.cli.commands import partial_reports

        link = partial_reports.valid_link(text)
        if link and self._needs == _CHAIN:
            return self.fill(partial_reports.chain_report(link))
        return link and self._filled([field.read(link) for field in self._fields])

    def fast_path(self) -> Callable[[str], str | None] | None:
        readers = [field.read_match for field in self._fields if field.read_match]
        if len(readers) < len(self._fields):
            return None if self._needs == _ALL else self._from_link
        format, from_link = self._format, self._from_link

        def fill_from_match(text: str) -> str | None:
            match = match_canonical(text)
            if match is None:
                return from_link(text)
            values: list[object] = [read(match) or "" for read in readers]
            # Only an escape or Punycode can bring a character that needs escaping.
            return self._filled(values) if "%" in text or "xn--" in text else format % tuple(values)

        if len(readers) != 1 or not isinstance(group := readers[0], itemgetter):
            return fill_from_match
        # One part as it stands is the commonest template.
        return lambda text: format % (group(match) or "") if (match := match_canonical(text)) else from_link(text)
