"""The URL of an HTTP request, as RFC 9112 §3.3 puts it together."""

import re

from urlcrack.editing.requests.request import Request
from urlcrack.syntax.parsed import read
from urlcrack.text.patterns import lazy_pattern

KIND = "HTTP request"
_METHODS = "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE|CONNECT"
# What an access log or `curl -v` puts in front of the line.
_FRONT = r'(?:> |[\w.:-]{1,64} \S{1,64} \S{1,64} \[[^\]\n]{1,40}\] "|")?'
# request-line = method SP request-target SP HTTP-version; without the version, the method must be a usual one.
REQUEST_LINE = lazy_pattern(
    rf"{_FRONT}(?:([A-Z-]{{3,20}}) ++([^\r\n]+?) HTTP/[0-9](?:\.[0-9])?(?![^\s\"])"
    rf"|({_METHODS}) ++((?:/|https?://)\S*+))"
)
# HTTP/2 and 3 have these in place of the line. Chrome copies each name and its value on lines of their own.
PSEUDO_HEADER = lazy_pattern(r"^:(authority|method|path|scheme):?\s++(\S++)", re.MULTILINE)
_HEADER = lazy_pattern(
    r"^(?:> )?(host|origin|referer|x-forwarded-proto):[ \t]*+([^\r\n]*+)", re.MULTILINE | re.IGNORECASE
)
# Host = uri-host [ ":" port ]
_HOST = lazy_pattern(r"(?:[\w.-]++|\[[0-9A-Fa-f:.]++\])(?::[0-9]*+)?")
_BLANK_LINE = lazy_pattern(r"\n\r?\n")


def _scheme(host: str, headers: dict[str, str]) -> tuple[str, tuple[str, ...]]:
    if (told := headers.get("scheme") or headers.get("x-forwarded-proto")) in ("http", "https"):
        return str(told), ()
    scheme, _, rest = (headers.get("origin") or headers.get("referer", "")).partition("://")
    if scheme not in ("http", "https") or rest.partition("/")[0] != host:
        shorthand = read(host + "/")
        scheme = "http" if shorthand.scheme == "http" else "https"
    return scheme, (f"A request does not say its scheme, so {scheme} is assumed.",)


def request_of(text: str) -> Request | None:
    line = REQUEST_LINE.match(text)
    if line is None and not PSEUDO_HEADER.match(text):
        return None
    head, *body = _BLANK_LINE.split(text, 1)
    fields = [(name.lower(), value.strip()) for name, value in PSEUDO_HEADER.findall(head) + _HEADER.findall(head)]
    headers = dict(reversed(fields))
    hosts = list(dict.fromkeys(value for name, value in fields if name in ("authority", "host")))
    method, target = (line[1] or line[3], line[2] or line[4]) if line else ("", headers.get("path", "/"))
    request = Request(KIND, None, body="".join(body).strip())
    if method == "CONNECT" and _HOST.fullmatch(target):
        hosts, target = [target], "/"
    elif re.match("[A-Za-z]+://", target):
        # A server goes by the line, whatever the Host header says.
        return request._replace(url=target)
    elif target == "*":
        target = "/"
    elif not target.startswith("/"):
        return request._replace(remarks=("Its target is neither a path nor a URL.",))
    valid = [host for host in hosts if _HOST.fullmatch(host)]
    if not hosts or valid[:1] != hosts[:1]:
        why = "Its Host header is not a host and port" if hosts else "It has no Host header"
        # On its own, a path that starts with two slashes would be read as a host.
        path = "/." + target if re.match(r"/\s*[/\\]", target) else target
        return request._replace(url=path, remarks=(f"{why}, so only the path is known.",))
    scheme, remarks = _scheme(valid[0], headers)
    detours = tuple(("its other Host header", f"{scheme}://{host}/") for host in valid[1:])
    return request._replace(url=f"{scheme}://{valid[0]}{target}", remarks=remarks, detours=detours)
