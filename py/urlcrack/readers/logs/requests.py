"""The links of one record of a log, each with the record's time, client and status."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.decoding import as_readable, base64_bytes
from urlcrack.readers.events import Link, Prose, Role, RowId, ServerAddress
from urlcrack.readers.logs.clients import forwarded_client, without_port
from urlcrack.readers.logs.times import time_of
from urlcrack.readers.visits import Visit, VisitKind
from urlcrack.text.percent import unescape

# By `Field`. What a log writes for a missing value is left out.
type Values = Mapping[str, str]
# Among the values, it repeats a time or a date whose field is named as being in UTC.
IN_UTC = "in_utc"

MISSING = frozenset({"", "-", "(empty)", "NA", "N/A", "n/a", "None", "null", "unknown", "Unknown"})

ADDRESS = (
    r"[0-9]{1,3}(?:\.[0-9]{1,3}){3}|\[[0-9a-fA-F.]*+:[0-9a-fA-F:.]++\]"
    r"|(?:[0-9a-fA-F]{1,4}:){7}[0-9a-fA-F]{1,4}|[0-9a-fA-F:]{0,30}::[0-9a-fA-F:.]{0,40}+"
)

_REQUEST_LINE = re.compile(r"([A-Z][A-Z_-]{2,19}) ++(.+?)(?: HTTP/[\d.]++)?", re.DOTALL).fullmatch
# Anyone can send any Host header. One that is more than a name and a port must not decide how a link is read.
_HOST = re.compile(r"(\[[0-9a-fA-F:.]++\]|[\w-]++(?:\.[\w-]++)*+\.?)(?::([0-9]{1,5}))?").fullmatch
_STARTS_WITH_SITE = re.compile(r"[\w-]++(?:(?:\.[\w-]++)++\.?(?::[0-9]{1,5})?|:[0-9]{1,5})(?:[/?#]|\Z)").match
_HAS_SCHEME = re.compile(r"[A-Za-z][\w+.\[\]-]*+(?::|\[:\])?(?:(?<=:)|(?<=\]))[/\\]").match
_TUNNEL = re.compile(r"(?:ssl|tcp|tunnel)://")
_SCHEME_OF_PORT = {"80": "http", "443": "https"}
_SCHEMES = {"http": "http", "https": "https", "ssl": "https", "tls": "https", "ftp": "ftp", "ws": "ws", "wss": "wss"}
_STATUSES = {f"{status}{fraction}": status for status in range(100, 1000) for fraction in ("", ".0")}
_MAY_HOLD_LINK = re.compile(r"[:%]|//|www\.|=aHR0c").search
# Values that only a query marks as links: one without its scheme, and one in base64.
_LINK_IN_VALUE = re.compile(r"=(?:((?:[/\\]|%2[fF]|%5[cC]){2}[\w-]++\.[^&\s]++)|(aHR0c[\w+/%-]++))")


def _host(values: Values, is_request: bool) -> re.Match[str] | None:
    for field in ("site", "host") if is_request or "client" in values else ("site",):
        host = _HOST(values[field]) if field in values else None
        if host and host[1] != values.get("server") and (is_request or _STARTS_WITH_SITE(host[0])):
            return host
    return None


def _joined(values: Values, host: re.Match[str], target: str) -> str:
    """Without a scheme unless the record shows it, so that none is claimed."""
    name, port = host[1].removesuffix("." * (not target)), host[2] or values.get("port", "")
    scheme = _SCHEMES.get(values.get("scheme", "").lower()) or _SCHEME_OF_PORT.get(
        port or values.get("server_port", "")
    )
    if not scheme and "." not in name and not port:
        # A single word before a slash would be read as a path.
        scheme = "http"
    is_usual = not port or (scheme and _SCHEME_OF_PORT.get(port) == scheme)
    authority = name if is_usual else f"{name}:{port}"
    return f"{scheme}://{authority}{target or '/'}" if scheme else authority + target


def _target(values: Values) -> tuple[str, str, str]:
    """The field that holds what was asked for, the method, and the target with its query."""
    method = values.get("method", "")
    field = "url" if "url" in values else "request" if "request" in values else "path"
    target = values.get(field, "")
    if " " in target and (line := _REQUEST_LINE(target)):
        method, target = line[1], line[2]
    if target and "query" in values and "?" not in target:
        target += "?" + values["query"].removeprefix("?")
    return field, method, target


def _may_hold_inner_link(target: str) -> bool:
    """The dot of `/page.html?id=7` is no sign of one, but a dot in a value is."""
    return bool(_MAY_HOLD_LINK(target) or ("=" in target and may_hold_link(target, target.index("="))))


def _inside_target(target: str, where: str, row: RowId | None, visit: Visit) -> Iterator[Prose]:
    yield other_text(target, where, row, visit)
    for value in _LINK_IN_VALUE.finditer(target):
        link = unescape(value[1]) if value[1] else as_readable(base64_bytes(unescape(value[2]).rstrip("=")))
        yield Prose(link.replace("\\", "/"), where, None, row, visit=visit)


def time_in(values: Values) -> datetime | None:
    time = time_of(values["time"]) if "time" in values else None
    if time is None and "date" in values:
        time = time_of(f"{values['date']} {values.get('time', '')}".rstrip())
    if time is None or time.tzinfo:
        return time
    if IN_UTC in values and values[IN_UTC] in (values.get("time"), values.get("date")):
        return time.replace(tzinfo=UTC)
    return time_of(time.isoformat() + values["zone"]) if "zone" in values else time


def visit_of(values: Values) -> Visit:
    if client := values.get("client") or values.get("address"):
        client = without_port(client)
    if "forwarded" in values:
        client = forwarded_client(client, values["forwarded"])
    status = _STATUSES.get(values.get("status", ""))
    return Visit(VisitKind.REQUEST, time_in(values), client or values.get("user"), None, values.get("referrer"), status)


def mention_at(visit: Visit) -> Visit:
    """For the rest of a record, such as its user agent. Nobody asked for the links in it."""
    return Visit(VisitKind.MENTION, visit.time)


def other_text(text: str, where: str, row: RowId | None, visit: Visit) -> Prose:
    return Prose(text, where, None, row, False, Role.TEXT, (), False, visit)


def server_address(written: str, where: str, row: RowId | None, visit: Visit) -> ServerAddress:
    address = without_port(written)
    return ServerAddress(f"[{address}]" if ":" in address else address, where, row, visit)


def request_events(
    values: Values, visit: Visit, place: Callable[[str], str], row: RowId | None = None
) -> tuple[list[Link | Prose], list[str]]:
    """The events, and the fields that they account for. `place` says where a field stands."""
    events: list[Link | Prose] = []
    field, method, target = _target(values)
    used = [field] if target else []
    if target and "query" in values and values["query"].removeprefix("?") in target:
        used.append("query")
    if not target:
        # A lookup in DNS, or a connection of which only the server's name shows.
        field = "query" if "query" in values and "site" not in values else "site" if "site" in values else "host"
        named = values if field != "query" else {"site": values["query"]}
        if (host := _host(named, False)) and not host[1].rstrip(".").endswith(".arpa"):
            events.append(Link(_joined(values, host, ""), place(field), row=row, visit=visit))
        used += [field] if host else []
    elif target[0] in "/?":
        if host := _host(values, True):
            events.append(Link(_joined(values, host, target), place(field), row=row, visit=visit))
        if _may_hold_inner_link(target):
            events += _inside_target(target, place(field), row, visit)
    elif _HAS_SCHEME(target):
        url = target[tunnel.end() :].removesuffix("/") if (tunnel := _TUNNEL.match(target)) else target
        events.append(Prose(url, place(field), None, row, True, Role.CLICK, (), True, visit))
    elif (method == "CONNECT" and _HOST(target)) or _STARTS_WITH_SITE(target):
        authority, slash, rest = target.partition("/")
        host = _HOST(authority)
        url = _joined(values, host, slash + rest) if host else target
        events.append(Link(url, place(field), row=row, visit=visit))
        if _may_hold_inner_link(rest):
            events += _inside_target(slash + rest, place(field), row, visit)
    else:
        if host := _host(values, False):
            events.append(Link(_joined(values, host, ""), place(field), row=row, visit=visit))
        if may_hold_link(target):
            events.append(Prose(target, place(field), None, row, has_names=False, visit=visit))
    if visit.referrer:
        came_from = Visit(VisitKind.REFERRER, visit.time, visit.client)
        events.append(Prose(visit.referrer, place("referrer"), None, row, True, Role.TEXT, (), True, came_from))
        used.append("referrer")
    return events, used
