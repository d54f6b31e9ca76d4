"""Put new raw parts into a URL's text, with their delimiters, leaving every other byte."""

import re
from collections.abc import Mapping
from operator import itemgetter

from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.syntax.split import C0_OR_SPACE, Reference, scheme_of, split_as_browser
from urlcrack.syntax.url import match_canonical
from urlcrack.text.errors import URLError
from urlcrack.text.limits import URL_LENGTH, check_length

EDITABLE = ("scheme", "user", "password", "host", "port", "path", "query", "fragment")
_ADDRESS = itemgetter("scheme", "host", "port", "path")
Parts = dict[str, str | None]


def _guarded_path(parts: Parts, is_scp: bool) -> str:
    path = parts["path"] or ""
    if parts["host"] is not None:
        return path if is_scp or not path or path[0] in "/\\" else "/" + path
    if path.startswith("//"):
        return "/%2F" + path[2:]
    if parts["scheme"] is None:
        first, slash, rest = path.partition("/")
        return first.replace(":", "%3A") + slash + rest
    return path


def _authority(parts: Parts) -> str:
    user, password, host, port = (parts[name] for name in ("user", "password", "host", "port"))
    userinfo = "" if user is None else f"{user}@" if password is None else f"{user}:{password}@"
    return f"{userinfo}{host}" if port is None else f"{userinfo}{host}:{port}"


def _opening(link: Parsed, parts: Parts) -> str:
    """What stands between the scheme and the authority: the old text, while it still means the same."""
    old = link.reference
    if old.authority is None or parts["scheme"] != old.scheme:
        return "//"
    start = old.span("scheme")[1] + 1 if old.scheme else _lead(old)
    return old.text[start : old.span("authority")[0]]


def _lead(reference: Reference) -> int:
    return min(len(reference.text) - len(reference.text.lstrip(C0_OR_SPACE)), reference.span("path")[0])


def _check_parts(parts: Parts, changed: set[str]) -> None:
    if not parts["host"] and changed & {"scheme", "user", "password", "host", "port"}:
        scheme = (parts["scheme"] or "").lower()
        if SPECIAL_PORTS.get(scheme):
            raise URLError("host-missing", f"A URL of the scheme {scheme} needs a host.")
        if any(parts[name] is not None for name in ("user", "password", "port")):
            raise URLError("host-missing", "A user name, password or port needs a host.")


def _check_reading(text: str, parts: Parts, link: Parsed) -> None:
    """Refuse a result that does not read back as the parts that went in."""
    if link.form in (Form.BARE_HOST, Form.SCP, Form.JDBC) or ":" in (parts["scheme"] or ""):
        again = read(text).reference
    else:
        scheme = scheme_of(text)
        again = split_as_browser(text, scheme, None if scheme else "https")
    for name in EDITABLE:
        if (getattr(again, name) or None) != (parts[name] or None):
            message = f"After this change the URL would be read with another {name} than the one intended."
            raise URLError("would-change-meaning", message)


def splice(link: Parsed, new: Mapping[str, str | None]) -> str:
    """The text of `link` with the raw parts in `new`; None removes a part."""
    old = link.reference
    parts: Parts = {name: getattr(old, name) for name in EDITABLE}
    changed = {name for name, raw in new.items() if raw != parts[name]}
    if not changed:
        return old.text
    if link.is_broken_by_password:
        raise URLError("password-delimiter", "The password holds a #, / or ? that is not escaped. Repair that first.")
    if link.form == Form.HOST_LIST and changed & {"host", "port"}:
        raise URLError("host-list", "The link has several hosts, so it is unclear which host or port is meant.")
    parts |= new
    if parts["password"] is not None and parts["user"] is None:
        parts["user"] = ""
    elif "password" in changed and parts["password"] is None and parts["user"] == "" and "user" not in changed:
        parts["user"] = None
    if parts["host"] is None and changed & {"scheme", "host"} and (parts["scheme"] or "").lower() == "file":
        parts["host"] = ""
    _check_parts(parts, changed)
    is_scp = link.form == Form.SCP and parts["scheme"] is None and parts["host"] is not None
    if changed & {"scheme", "host", "path"}:
        parts["path"] = _guarded_path(parts, is_scp or (link.form == Form.JDBC and "path" not in changed))

    pieces = [old.text[: _lead(old)], "" if parts["scheme"] is None else f"{parts['scheme']}:"]
    if parts["host"] is not None:
        keeps_authority = changed.isdisjoint(("user", "password", "host", "port"))
        pieces += _opening(link, parts), (old.authority or "") if keeps_authority else _authority(parts)
    pieces += ":" if is_scp else "", parts["path"] or ""
    pieces += (mark + raw for mark, raw in (("?", parts["query"]), ("#", parts["fragment"])) if raw is not None)
    text = "".join(pieces) + old.text[old.offsets[0][1] :]
    check_length(text)
    _check_reading(text, parts, link)
    return text


def splice_canonical(match: re.Match[str], new: Mapping[str, str | None], query: str | None) -> str | None:
    """`splice` for a canonical link and a new query. None unless the result needs none of its guards."""
    parts = dict(zip(EDITABLE, match.groups(), strict=True), **new) if new else None
    if parts:
        port = "" if parts["port"] is None else f":{parts['port']}"
        head, fragment = f"{parts['scheme']}://{parts['host']}{port}{parts['path']}", parts["fragment"]
        again = match_canonical(head)
        if not again or again.group(1, 4, 5, 6) != _ADDRESS(parts) or "user" in new or "password" in new:
            return None
    else:
        head, fragment = match.string[: match.end(6)], match[8]
    text = head if query is None else f"{head}?{query}"
    text = text if fragment is None else f"{text}#{fragment}"
    # An @ may be the end of a password that broke the link.
    return text if len(text) <= URL_LENGTH and "@" not in match.string else None
