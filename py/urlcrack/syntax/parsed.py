"""One text read in every way that the layers above need: its spans, its URL, its host and parameters."""

from typing import NamedTuple

from urlcrack.syntax.forms import NOT_A_URL, Form
from urlcrack.syntax.hosts import Host, HostKind, read_host
from urlcrack.syntax.parser import Record, parse
from urlcrack.syntax.query import Param, fragment_query_start, params_in
from urlcrack.syntax.schemes import SPECIAL_PORTS, default_port, is_form_encoded
from urlcrack.syntax.shorthand import (
    SpilledPassword,
    find_spilled_password,
    hosts_in_list,
    port_number,
    read_shorthand,
)
from urlcrack.syntax.split import Reference, scheme_of, split_as_browser, without_breaks
from urlcrack.syntax.url import URL, match_canonical
from urlcrack.text.errors import Problem, URLError
from urlcrack.text.spans import overlaps

_ABSENT = (-1, -1)
_ABSOLUTE = Form.ABSOLUTE
_FILLED_IN = (Form.RESOLVED, Form.BARE_HOST, Form.SCP)


class Parsed(NamedTuple):
    reference: Reference
    form: Form
    # In lower case; also one that is assumed, or taken from the base.
    scheme: str | None
    url: URL | None
    error: Problem | None
    # As written, also where the URL as a whole is not valid.
    host: Host | None
    params: tuple[Param, ...]
    fragment_params: tuple[Param, ...]
    # The text is as a browser would write it, so checks for odd spellings can be skipped.
    is_canonical: bool = False

    @property
    def text(self) -> str:
        return self.reference.text

    @property
    def scheme_is_assumed(self) -> bool:
        return self.reference.scheme is None and self.url is not None and self.form != Form.RESOLVED

    @property
    def plus_is_space(self) -> bool:
        return is_form_encoded(self.scheme)

    @property
    def is_for_browsers(self) -> bool:
        return self.url is not None and self.scheme in SPECIAL_PORTS

    @property
    def reached_host(self) -> Host | None:
        """The host that opening the link contacts: none where the link does not parse."""
        return self.host if self.url or self.form is Form.HOST_LIST else None

    @property
    def port(self) -> int | None:
        if self.form == Form.HOST_LIST:
            return hosts_in_list(self.reference)[0][1]
        return port_number(without_breaks(self.reference.port or "") or (self.url.port if self.url else None))

    @property
    def absolute(self) -> str:
        """The text, with what a base or an assumed scheme adds to it."""
        return self.url.href if self.url and self.form in _FILLED_IN else self.reference.text

    @property
    def spilled_password(self) -> SpilledPassword | None:
        if "@" not in self.text or self.form == Form.HOST_LIST or not self.scheme:
            return None
        is_valid = self.url is not None and (not self.reference.port or self.port is not None)
        return find_spilled_password(self.reference, self.scheme, is_valid)

    @property
    def is_broken_by_password(self) -> bool:
        """Its host and what follows are not what its writer meant, and may be pieces of the password."""
        spilled = self.spilled_password
        if spilled is None:
            return False
        return not self.is_for_browsers or overlaps(spilled.span, self.reference.span("host"))

    @property
    def failure(self) -> Problem | None:
        """The error, unless it only says that the URL Standard has no such form."""
        if self.error is None or self.error.code == NOT_A_URL:
            return None
        return None if self.form in (Form.RELATIVE, Form.HOST_LIST) else self.error


def broken_password() -> URLError:
    return URLError("password-delimiter", "The password holds a #, / or ? that is not escaped. Repair that first.")


def _params(reference: Reference, scheme: str | None) -> tuple[tuple[Param, ...], tuple[Param, ...]]:
    if scheme in ("data", "javascript", "vbscript"):
        return (), ()
    plus, query, fragment = is_form_encoded(scheme), reference.query, reference.fragment
    params = params_in(query, reference.span("query")[0], plus) if query else []
    if scheme and scheme.startswith("jdbc:") and (semicolon := reference.path.find(";")) >= 0:
        start = reference.span("path")[0] + semicolon + 1
        return tuple(params_in(reference.text[start:], start, plus, ";")), ()
    if fragment and (skip := fragment_query_start(fragment)) is not None:
        return tuple(params), tuple(params_in(fragment[skip:], reference.span("fragment")[0] + skip, plus))
    return tuple(params), ()


def _parse_shorthand(reference: Reference, scheme: str, form: Form) -> URL:
    if form == Form.SCP:
        return URL(f"ssh://{reference.authority}/{reference.text[reference.span('path')[0] :].removeprefix('/')}")
    return URL.of(parse(reference, scheme, None))


def read_canonical(text: str) -> Parsed | None:
    """The shortcut's groups are the splitter's, but for the authority, which spares a second pass."""
    if (match := match_canonical(text)) is None:
        return None
    scheme, _, _, host, port, path, query, fragment = groups = match.groups()
    whole, at_scheme, _, _, at_host, at_port, at_path, at_query, at_fragment = match.regs
    authority, at_authority = host if port is None else f"{host}:{port}", (at_host[0], at_path[0])
    offsets = (whole, at_scheme, at_authority, _ABSENT, _ABSENT, at_host, at_port, at_path, at_query, at_fragment)
    parts = (text, scheme, authority, None, None, host, port, path, query, fragment, offsets)
    reference = tuple.__new__(Reference, parts)
    params, in_fragment = _params(reference, scheme) if query or fragment else ((), ())
    url = URL.of(groups)  # type: ignore[arg-type]
    return tuple.__new__(Parsed, (reference, _ABSOLUTE, scheme, url, None, read_host(host), params, in_fragment, True))


def _cut(text: str, written: str | None, base: Record | None) -> tuple[Form, Reference, str | None]:
    """The form, the components and the scheme in effect."""
    if written not in SPECIAL_PORTS and (shorthand := read_shorthand(text, written, base is not None)):
        return (
            shorthand.form,
            shorthand.reference,
            shorthand.assumed_scheme or (shorthand.reference.scheme or "").lower(),
        )
    if base:
        reference = split_as_browser(text, written, base.scheme)
        is_resolved = not written or (written == base.scheme and reference.authority is None)
        return Form.RESOLVED if is_resolved else Form.ABSOLUTE, reference, written or base.scheme
    if written:
        return _ABSOLUTE, split_as_browser(text, written), written
    # Without a base, //host/path is read as on a web page.
    reference = split_as_browser(text, None, "https")
    return (Form.BARE_HOST, reference, "https") if reference.host else (Form.RELATIVE, reference, None)


def cut_by_form(text: str) -> tuple[Form, Reference, str | None]:
    """The first step of `read`, for callers that need neither the URL nor the host. It never gives HOST_LIST."""
    return _cut(text, scheme_of(text), None)


def _host(raw: str, scheme: str | None, is_valid: bool) -> Host | None:
    host = read_host(raw)
    # In a scheme that names no server, such as an app's own, 12345 is not an address in disguise.
    is_name = host is not None and host.kind == HostKind.IPV4 and host.ascii != raw and default_port(scheme) is None
    return Host(HostKind.OPAQUE, raw, raw) if raw and is_valid and (host is None or is_name) else host


def read(text: str, base: URL | None = None) -> Parsed:
    """Never raises: what stops the URL Standard is in `error`."""
    if canonical := read_canonical(text):
        return canonical
    written, parent = scheme_of(text), base.record if base else None
    form, reference, scheme = _cut(text, written, parent)
    url = error = None
    try:
        if form in (Form.BARE_HOST, Form.SCP) and scheme:
            url = _parse_shorthand(reference, scheme, form)
        else:
            url = URL(text) if form == Form.JDBC else URL.of(parse(reference, written, parent))
    except URLError as failure:
        error = failure.problem
    raw_host = url.hostname if url and form != Form.JDBC else without_breaks(reference.host or "")
    if scheme not in SPECIAL_PORTS and "," in (reference.authority or "") and (hosts := hosts_in_list(reference)):
        form, raw_host = Form.HOST_LIST, hosts[0][0]
    host = _host(raw_host, scheme, url is not None)
    return Parsed(reference, form, scheme, url, error, host, *_params(reference, scheme))
