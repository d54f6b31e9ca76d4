"""One text read in every way that the layers above need: its spans, its URL, its host and parameters."""

import re
from typing import NamedTuple

from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.parser import Record, parse
from urlcrack.syntax.query import Param, fragment_query_start, params_in
from urlcrack.syntax.schemes import SPECIAL_PORTS, default_port
from urlcrack.syntax.shorthand import (
    LikelyCredentials,
    hosts_in_list,
    likely_credentials,
    port_number,
    read_shorthand,
)
from urlcrack.syntax.split import Reference, scheme_of, split_as_browser, without_breaks
from urlcrack.syntax.url import URL, match_canonical
from urlcrack.text.errors import Problem, URLError

_ABSENT = (-1, -1)


class Parsed(NamedTuple):
    reference: Reference
    # canonical, absolute, resolved (against a base), relative, bare-host, scp, jdbc, host-list
    form: str
    # In lower case; also one that is assumed, or taken from the base.
    scheme: str | None
    url: URL | None
    error: Problem | None
    # As written, also where the URL as a whole is not valid.
    host: Host | None
    params: tuple[Param, ...]
    fragment_params: tuple[Param, ...]

    @property
    def text(self) -> str:
        return self.reference.text

    @property
    def scheme_is_assumed(self) -> bool:
        return self.reference.scheme is None and self.url is not None and self.form != "resolved"

    @property
    def plus_is_space(self) -> bool:
        return _is_form_encoded(self.scheme)

    @property
    def reached_host(self) -> Host | None:
        """The host that opening the link contacts: none where the link does not parse."""
        return self.host if self.url or self.form == "host-list" else None

    @property
    def port(self) -> int | None:
        if self.form == "host-list":
            return hosts_in_list(self.reference)[0][1]
        return port_number(without_breaks(self.reference.port or "") or (self.url.port if self.url else None))

    @property
    def absolute(self) -> str:
        """The text, with what a base or an assumed scheme adds to it."""
        return self.url.href if self.url and self.form in ("resolved", "bare-host", "scp") else self.text

    @property
    def likely(self) -> LikelyCredentials | None:
        if self.form in ("canonical", "host-list") or not self.scheme or "@" not in self.text:
            return None
        is_valid = self.url is not None and (not self.reference.port or self.port is not None)
        return likely_credentials(self.reference, self.scheme, is_valid)

    @property
    def is_misread(self) -> bool:
        """A password has broken the link, so that its parts are not what its writer meant."""
        return self.likely is not None and (self.url is None or self.scheme not in SPECIAL_PORTS)


def _is_form_encoded(scheme: str | None) -> bool:
    return scheme is None or scheme in SPECIAL_PORTS or scheme == "magnet"


def _params(reference: Reference, scheme: str | None) -> tuple[tuple[Param, ...], tuple[Param, ...]]:
    if scheme in ("data", "javascript", "vbscript"):
        return (), ()
    plus, query, fragment = _is_form_encoded(scheme), reference.query, reference.fragment
    params = params_in(query, reference.span("query")[0], plus) if query else []
    if scheme and scheme.startswith("jdbc:") and (semicolon := reference.path.find(";")) >= 0:
        start = reference.span("path")[0] + semicolon + 1
        return tuple(params_in(reference.text[start:], start, plus, ";")), ()
    if fragment and (skip := fragment_query_start(fragment)) is not None:
        return tuple(params), tuple(params_in(fragment[skip:], reference.span("fragment")[0] + skip, plus))
    return tuple(params), ()


def _parse_shorthand(reference: Reference, scheme: str, form: str) -> URL:
    if form == "scp":
        return URL(f"ssh://{reference.authority}/{reference.text[reference.span('path')[0] :].removeprefix('/')}")
    return URL.of(parse(reference, scheme, None))


def _read_canonical(text: str, match: re.Match[str]) -> Parsed:
    """The shortcut's groups are the splitter's, but for the authority, which spares a second pass."""
    record = match.groups()
    whole, scheme, _, _, host, port, path, query, fragment = match.regs
    offsets = (whole, scheme, (host[0], path[0]), _ABSENT, _ABSENT, host, port, path, query, fragment)
    reference = tuple.__new__(Reference, (text, record[0], text[host[0] : path[0]], None, None, *record[3:], offsets))
    params = _params(reference, record[0]) if record[6] or record[7] else ((), ())
    url = URL.of(record)  # type: ignore[arg-type]
    return tuple.__new__(Parsed, (reference, "canonical", record[0], url, None, read_host(record[3]), *params))


def _cut(text: str, written: str | None, base: Record | None) -> tuple[str, Reference, str | None]:
    """The form, the components and the scheme in effect."""
    if written not in SPECIAL_PORTS and (shorthand := read_shorthand(text, written, base is not None)):
        return (
            shorthand.form,
            shorthand.reference,
            shorthand.assumed_scheme or (shorthand.reference.scheme or "").lower(),
        )
    if base:
        reference = split_as_browser(text, written, base[0])
        is_resolved = not written or (written == base[0] and reference.authority is None)
        return "resolved" if is_resolved else "absolute", reference, written or base[0]
    if written:
        return "absolute", split_as_browser(text, written), written
    # Without a base, //host/path is read as on a web page.
    reference = split_as_browser(text, None, "https")
    return ("bare-host", reference, "https") if reference.host else ("relative", reference, None)


def _host(raw: str, scheme: str | None, is_valid: bool) -> Host | None:
    host = read_host(raw)
    # In a scheme that names no server, such as an app's own, 12345 is not an address in disguise.
    is_name = host is not None and host.kind == "ipv4" and host.ascii != raw and default_port(scheme) is None
    return Host("opaque", raw, raw) if raw and is_valid and (host is None or is_name) else host


def read(text: str, base: URL | None = None) -> Parsed:
    """Never raises: what stops the URL Standard is in `error`."""
    if canonical := match_canonical(text):
        return _read_canonical(text, canonical)
    written, parent = scheme_of(text), base.record if base else None
    form, reference, scheme = _cut(text, written, parent)
    url = error = None
    try:
        if form in ("bare-host", "scp") and scheme:
            url = _parse_shorthand(reference, scheme, form)
        else:
            url = URL(text) if form == "jdbc" else URL.of(parse(reference, written, parent))
    except URLError as failure:
        error = failure.problem
    raw_host = url.hostname if url and form != "jdbc" else without_breaks(reference.host or "")
    if scheme not in SPECIAL_PORTS and "," in (reference.authority or "") and (hosts := hosts_in_list(reference)):
        form, raw_host = "host-list", hosts[0][0]
    host = _host(raw_host, scheme, url is not None)
    return Parsed(reference, form, scheme, url, error, host, *_params(reference, scheme))
