"""Put new raw parts into a URL's text, with their delimiters, leaving every other byte.

The address is all from the scheme to the path. What follows it is the tail.
"""

from collections.abc import Mapping
from operator import attrgetter

from urlcrack.editing.tail import check_password, cut_tail, misread, with_tail
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import cut_by_form, read
from urlcrack.syntax.schemes import SPECIAL_PORTS, WEB
from urlcrack.syntax.split import C0_OR_SPACE, Reference, scheme_of, split_as_browser
from urlcrack.text.errors import URLError
from urlcrack.text.limits import check_length

ADDRESS = ("scheme", "user", "password", "host", "port", "path")
EDITABLE = (*ADDRESS, "query", "fragment")
_address_of = attrgetter(*ADDRESS)
_SHORTHANDS = (Form.BARE_HOST, Form.SCP, Form.JDBC)
_SCP, _JDBC = Form.SCP, Form.JDBC
Parts = dict[str, str | None]
type _Raw = str | None


def _guarded_path(scheme: _Raw, host: _Raw, path: str) -> str:
    if host is not None:
        return path if not path or path[0] in "/\\" else "/" + path
    if path.startswith("//"):
        return "/%2F" + path[2:]
    if scheme is None:
        first, slash, rest = path.partition("/")
        return first.replace(":", "%3A") + slash + rest
    return path


def _authority(user: _Raw, password: _Raw, host: str, port: _Raw) -> str:
    host = host if port is None else f"{host}:{port}"
    if password is not None:
        return f"{user or ''}:{password}@{host}"
    return host if user is None else f"{user}@{host}"


def _absent_host(scheme: _Raw, *others: _Raw) -> _Raw:
    """What stands where no host is given. Raises URLError if the scheme, or a user, password or port, needs one."""
    scheme = (scheme or "").lower()
    if SPECIAL_PORTS.get(scheme):
        raise URLError("host-missing", f"A URL of the scheme {scheme} needs a host.")
    if any(other is not None for other in others):
        raise URLError("host-missing", "A user name, password or port needs a host.")
    return "" if scheme == "file" else None


def _lead(reference: Reference) -> int:
    return min(len(reference.text) - len(reference.text.lstrip(C0_OR_SPACE)), reference.span("path")[0])


def _opening(old: Reference, scheme: _Raw) -> str:
    """What stands between the scheme and the authority: the old text, while it still means the same."""
    if old.authority is None or scheme != old.scheme:
        return "//"
    start = old.span("scheme")[1] + 1 if old.scheme else _lead(old)
    return old.text[start : old.span("authority")[0]]


def _check_reading(text: str, address: tuple[_Raw, ...], is_shorthand: bool = False) -> None:
    """Refuse a result that does not read back as the parts that went in."""
    if is_shorthand or ":" in (address[0] or ""):
        again = cut_by_form(text)[1]
    else:
        scheme = scheme_of(text)
        again = split_as_browser(text, scheme, None if scheme else "https")
    found = _address_of(again)
    for name, raw, wanted in zip(ADDRESS, found, address, strict=True) if found != address else ():
        if (raw or None) != (wanted or None):
            raise misread(name)


def new_address(scheme: _Raw, user: _Raw, password: _Raw, host: _Raw, port: _Raw, path: str) -> str:
    """From parts that are spelled so that none holds another's delimiter."""
    if not host:
        absent = _absent_host(scheme, user, password, port)
        host = absent if host is None else host
    path = _guarded_path(scheme, host, path)
    text = path if host is None else f"//{_authority(user, password, host, port)}{path}"
    text = text if scheme is None else f"{scheme}:{text}"
    # Such parts of a web link have only one reading.
    if scheme not in WEB:
        _check_reading(text, (scheme, user, password, host, port, path))
    return text


def with_address(text: str, new: Mapping[str, _Raw]) -> str:
    """`text` with those raw parts of the address that are in `new`; None removes a part."""
    form, old, _ = cut_by_form(text)
    changed = {name for name, raw in new.items() if name in ADDRESS and raw != getattr(old, name)}
    if not changed:
        return text
    check_password(text)
    if "," in text and changed & {"host", "port"} and read(text).form is Form.HOST_LIST:
        raise URLError("host-list", "The link has several hosts, so it is unclear which host or port is meant.")
    scheme, user, password, host, port, path = map(new.get, ADDRESS, _address_of(old), strict=True)
    path = path or ""
    if "password" in changed and password is None and user == "" and "user" not in changed:
        user = None
    if not host and changed != {"path"}:
        absent = _absent_host(scheme, user, password, port)
        host = absent if host is None and changed & {"scheme", "host"} else host
    is_scp = form is _SCP and scheme is None and host is not None
    needs_no_slash = is_scp or (form is _JDBC and host is not None and "path" not in changed)
    if not needs_no_slash and changed & {"scheme", "host", "path"}:
        path = _guarded_path(scheme, host, path)

    head = text[: _lead(old)] + ("" if scheme is None else f"{scheme}:")
    if host is not None:
        keeps_authority = changed <= {"scheme", "path"}
        head += _opening(old, scheme)
        head += (old.authority or "") if keeps_authority else _authority(user, password, host, port)
    text = f"{head}{':' * is_scp}{path}{text[old.span('path')[1] :]}"
    check_length(text)
    _check_reading(text, (scheme, user, password, host, port, path), form in _SHORTHANDS)
    return text


def splice(text: str, new: Mapping[str, _Raw]) -> str:
    """`text` with the raw parts in `new`; None removes a part."""
    text = with_address(text, new) if new else text
    _, query, fragment, _ = old = cut_tail(text)
    return with_tail(text, old, new.get("query", query), new.get("fragment", fragment))
