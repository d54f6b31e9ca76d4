"""One hop's parts, host, parameters and readings as plain JSON."""

from typing import Any

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.values import Value
from urlcrack.analysis.parsers.readings import readings_of
from urlcrack.analysis.signing.detection import signature_of
from urlcrack.catalog.meanings import meanings_of
from urlcrack.syntax.details import details_of
from urlcrack.syntax.forms import Form
from urlcrack.syntax.grammar import first_fault
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.paths import dots_in, file_name
from urlcrack.syntax.query import Param, decode_value
from urlcrack.syntax.schemes import SPECIAL_PORTS, scheme_named
from urlcrack.syntax.split import PARTS, split, without_breaks
from urlcrack.syntax.url import URL
from urlcrack.syntax.violations import is_faultless, violations
from urlcrack.text.percent import unescape

Json = dict[str, Any]
_NO_PARTS: Json = dict.fromkeys(PARTS)


def part_value(link: Parsed, part: str, raw: str) -> str | int | None:
    if part == "scheme":
        return without_breaks(raw).lower()
    if part == "port":
        return link.port if raw else None
    if part == "host" and link.host:
        return link.host.ascii
    return decode_value(raw, part == "query" and link.plus_is_space)


def _parts(link: Parsed) -> Json:
    reference, parts = link.reference, _NO_PARTS.copy()
    # Then each part is its own value.
    is_plain = link.is_canonical and "%" not in reference.text and "+" not in reference.text and not reference.port
    for part, raw, (start, end) in zip(PARTS, reference[1:], reference.offsets[1:]):  # noqa: B905
        if raw is not None:
            value = raw if is_plain else part_value(link, part, str(raw))
            parts[part] = {"raw": raw, "value": value, "start": start, "end": end}
    return parts


def _host(host: Host) -> Json:
    facts = host._asdict()
    facts["kind"] = str(host.kind)
    return facts


def _params(link: Parsed, values: tuple[Value, ...], params: tuple[Param, ...]) -> list[Json]:
    meanings = meanings_of({param.key for param in params}, link)
    nodes = {value.span[1]: value.node for value in values} if values else {}
    return [
        {
            "key": key,
            "value": value,
            "raw_key": raw_key,
            "raw_value": raw_value,
            "start": start,
            "end": end,
            "meaning": meanings.get(key),
            "decoded": nodes[end].to_dict() if end in nodes else None,
        }
        for key, value, raw_key, raw_value, start, end in params
    ]


def path_facts(link: Parsed) -> Json:
    path = link.reference.path.replace("\\", "/") if link.scheme in SPECIAL_PORTS else link.reference.path
    is_hierarchical = link.reference.host is not None or path.startswith("/") or not link.reference.scheme
    segments = path.removeprefix("/").split("/") if path and is_hierarchical else []
    name, extension = file_name(path) if segments else (None, None)
    return {
        "segments": list(map(unescape, segments)) if "%" in path else segments,
        "dot_segments": [] if link.is_canonical else [at for at, segment in enumerate(segments) if dots_in(segment)],
        "resolved": link.url.pathname if link.url else None,
        "file_name": name,
        "extension": extension,
    }


def scheme_facts(link: Parsed) -> Json | None:
    if link.scheme is None:
        return None
    meaning, port = scheme_named(link.scheme) or (None, None)
    return {"name": link.scheme, "assumed": link.scheme_is_assumed, "meaning": meaning, "default_port": port}


def sent_parts(link: Parsed) -> list[str]:
    """What a web request tells the server. The user and password go only if the server asks."""
    if link.url is None or not SPECIAL_PORTS.get(link.scheme or ""):
        return []
    sent = [] if link.reference.host is None else ["host"]
    sent += ["path"] if link.reference.port is None else ["port", "path"]
    return sent if link.reference.query is None else [*sent, "query"]


def standards_facts(link: Parsed, base: URL | None) -> Json:
    if link.is_canonical and is_faultless(link.reference):
        return {"rfc3986": None, "violations": []}
    fault = first_fault(link.reference if link.is_canonical else split(link.text), "uri-reference")
    is_standard = link.url is not None and link.form in (Form.ABSOLUTE, Form.RESOLVED)
    found = violations(link.reference, link.scheme or "", base.protocol[:-1] if base else None) if is_standard else []
    return {
        "rfc3986": fault and fault._asdict() | {"span": list(fault.span)},
        "violations": [each._asdict() | {"span": list(each.span)} for each in found],
    }


def anatomy_of(hop: Hop, base: URL | None) -> Json:
    link, values = hop.written, hop.all_values()
    _, form, _, _, _, host, params, fragment_params, _ = link
    spilled, signature = link.spilled_password, signature_of(link) if params else None
    return {
        "form": str(form),
        "scheme": scheme_facts(link),
        "parts": _parts(link),
        "host": host and _host(host),
        "path": path_facts(link),
        "params": _params(link, values, params) if params else [],
        "fragment_params": _params(link, values, fragment_params) if fragment_params else [],
        "values": [
            {"part": part, "start": start, "end": end, "decoded": node.to_dict()}
            for part, key, (start, end), node in values
            if key is None
        ]
        if values
        else [],
        "details": details_of(link),
        "likely": spilled and spilled._asdict() | {"span": list(spilled.span)},
        "signature": signature and signature.to_dict(),
        "sent": sent_parts(link),
        **standards_facts(link, base),
        "readings": [each.to_dict() for each in readings_of(link)] if link.text else [],
    }
