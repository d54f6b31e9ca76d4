"""`--get`: a template of fields, in the manner of trurl."""

import re
from collections.abc import Callable

from urlcrack.analysis.anatomy import part_value
from urlcrack.analysis.report import Report
from urlcrack.syntax.schemes import default_port
from urlcrack.syntax.split import PARTS
from urlcrack.text.errors import unknown_choice

Field = Callable[[Report], object]
_TOKEN = re.compile(r"\\([tn\\{}])|\{([^{}]*)\}")


def _decoded(part: str) -> Field:
    def field(report: Report) -> object:
        link = report.link
        raw = getattr(link.reference, part)
        return part_value(link, part, raw or "") if raw or (part in ("host", "port") and link.host) else None

    return field


def _of_host(name: str) -> Field:
    return lambda report: getattr(report.link.host, name, None)


def _raw(part: str) -> Field:
    return lambda report: getattr(report.link.reference, part)


_FIELDS: dict[str, Field] = {
    **{part: _decoded(part) for part in PARTS},
    **{prefix + part: _raw(part) for part in PARTS for prefix in (":", "url:")},
    **{name: _of_host(name) for name in ("subdomain", "registrable", "suffix", "scope")},
    "scheme": lambda report: report.link.scheme,
    "port": lambda report: report.link.port,
    "url": lambda report: report.href,
    "default:port": lambda report: report.link.port or default_port(report.link.scheme),
    "puny:host": _of_host("ascii"),
    "idn:host": _of_host("unicode"),
    "zoneid": _of_host("zone"),
    "destination": lambda report: report.destination.url,
    "destination:host": lambda report: report.destination.host,
    "certainty": lambda report: report.destination.certainty,
    "findings": lambda report: ",".join(dict.fromkeys(finding.code for finding in report.findings)),
    "severity": lambda report: report.findings[0].severity if report.findings else None,
    "guesses": lambda report: " ".join(guess.url.replace(" ", "%20") for guess in report.guesses),
}


def _field(name: str) -> Field:
    kind, colon, key = name.partition(":")
    if name in _FIELDS:
        return _FIELDS[name]
    if not colon or kind not in ("query", "query-all", "fragment"):
        known = [each for each in _FIELDS if not each.startswith((":", "url:"))]
        raise unknown_choice("field", name, [*known, "url:PART", "query:KEY", "query-all:KEY", "fragment:KEY"])

    def values(report: Report) -> str:
        params = report.link.fragment_params if kind == "fragment" else report.link.params
        found = [param.value or "" for param in params if param.key == key]
        return " ".join(found if kind == "query-all" else found[:1])

    return values


def formatter(template: str, show: Callable[[str], str]) -> Callable[[Report], str]:
    """Raises URLError at once for a field that does not exist. `show` guards each value, not the template."""
    fields = {match[2]: _field(match[2]) for match in _TOKEN.finditer(template) if match[2] is not None}

    def fill(match: re.Match[str], report: Report) -> str:
        if match[1]:
            return {"t": "\t", "n": "\n"}.get(match[1], match[1])
        value = fields[match[2]](report)
        return "" if value is None else show(str(value))

    return lambda report: _TOKEN.sub(lambda match: fill(match, report), template)
