"""The URL Standard's `URL` class: https://url.spec.whatwg.org/#url-class"""

import re
from typing import Final, Self

from urlcrack.syntax.encode_sets import FRAGMENT, PATH, SPECIAL_QUERY
from urlcrack.syntax.parser import Fields, Record, on_base, parse
from urlcrack.syntax.schemes import SPECIAL_PORTS, WEB
from urlcrack.syntax.split import scheme_of, split_as_browser
from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.errors import URLError
from urlcrack.text.limits import URL_LENGTH, too_long

_DEFAULT_PORTS = "|".join(sorted({str(port) for port in SPECIAL_PORTS.values() if port}))
# A last label that starts with a letter is not a number.
CANONICAL_HOST = r"[a-z0-9._-]*\.[a-z][a-z0-9-]*+"


def link_pattern(host: str, other_text: str = "") -> re.Pattern[str]:
    """Links without a user, a default port or a dot segment. Its groups are the fields of a Record.

    After the host come the characters that the parser keeps, and the alternative `other_text`.
    """
    segment, query, fragment = (
        f"(?:{kept}++{other_text})*+" if other_text else f"{kept}*+"
        for kept in (PATH.kept_class(without="/\\"), SPECIAL_QUERY.kept_class(), FRAGMENT.kept_class())
    )
    # An empty alternative is quicker than a question mark.
    return re.compile(
        rf"(https|http|wss|ws|ftp)://()()({host})"
        rf"(?::(?!(?:{_DEFAULT_PORTS})\b)([1-5][0-9]{{4}}|[1-9][0-9]{{0,3}})|)"
        rf"((?:/(?!\.|%2[eE]){segment})*+)(?:\?({query})|)(?:#({fragment})|)"
    )


# A URL that the parser would leave as it is, but for an empty path.
match_canonical = link_pattern(CANONICAL_HOST).fullmatch
# A reference without a scheme or a host, in which the parser would encode nothing.
_match_plain_reference = re.compile(
    rf"(?!//)({PATH.kept_class(without=':\\')}*+)(?:\?({SPECIAL_QUERY.kept_class()}*+))?(?:#({FRAGMENT.kept_class()}*+))?"
).fullmatch
_SCHEME: Final = 0
_USER: Final = 1
_PASSWORD: Final = 2
_HOST: Final = 3
_PORT: Final = 4
_PATH: Final = 5
_QUERY: Final = 6
_FRAGMENT: Final = 7


def href_of(fields: Fields) -> str:
    """https://url.spec.whatwg.org/#concept-url-serializer"""
    scheme, user, password, host, port, path, query, fragment = fields
    if host is not None:
        userinfo = f"{user}:{password}@" if password else f"{user}@" if user else ""
        host = f"{host}:{port}" if port else host
        href = f"{scheme}://{userinfo}{host}{path or '/' * (scheme in SPECIAL_PORTS)}"
    else:
        # Without the dot, the path would be read back as a host.
        href = f"{scheme}:/.{path}" if path.startswith("//") else f"{scheme}:{path}"
    if query is not None:
        href = f"{href}?{query}"
    return href if fragment is None else f"{href}#{fragment}"


def fields_of(text: str, base: Fields | None = None, charset: str = "utf-8") -> Fields:
    """The parser's way in. In what it gives, the path of a special URL may be empty where a Record has a slash."""
    if len(text) > URL_LENGTH:
        raise too_long(len(text))
    if charset == "utf-8" and text.isascii() and (match := match_canonical(text)):
        return match.groups()  # type: ignore[return-value]
    if base and base[_SCHEME] in WEB and charset == "utf-8" and (match := _match_plain_reference(text)):
        return on_base(base, *match.groups())
    scheme = scheme_of(text)
    return parse(split_as_browser(text, scheme, base and base[_SCHEME]), scheme, base, charset)


class URL:
    """A URL as a browser reads it. `editing/url.py` adds the everyday calls."""

    __slots__ = ("_fields",)
    _fields: Fields

    def __init__(self, text: URLOrText, base: URLOrText | None = None, charset: str = "utf-8") -> None:
        parent = None if base is None else base._fields if isinstance(base, URL) else base_fields(as_text(base))
        self._fields = fields_of(text if type(text) is str else as_text(text), parent, charset)

    @classmethod
    def of(cls, fields: Fields) -> Self:
        url = cls.__new__(cls)
        url._fields = fields
        return url

    @property
    def record(self) -> Record:
        scheme, user, password, host, port, path, query, fragment = self._fields
        return tuple.__new__(Record, (scheme, user, password, host, port, path or self.pathname, query, fragment))

    @property
    def href(self) -> str:
        return href_of(self._fields)

    @property
    def origin(self) -> str:
        scheme = self._fields[_SCHEME]
        if scheme == "blob":
            inner = try_url(self.pathname)
            return inner.origin if inner and inner._fields[_SCHEME] in WEB else "null"
        return f"{scheme}://{self.host}" if SPECIAL_PORTS.get(scheme) else "null"

    @property
    def protocol(self) -> str:
        return self._fields[_SCHEME] + ":"

    @property
    def username(self) -> str:
        return self._fields[_USER]

    @property
    def password(self) -> str:
        return self._fields[_PASSWORD]

    @property
    def host(self) -> str:
        host, port = self._fields[_HOST], self._fields[_PORT]
        return f"{host}:{port}" if port else host or ""

    @property
    def hostname(self) -> str:
        return self._fields[_HOST] or ""

    @property
    def port(self) -> str:
        return self._fields[_PORT] or ""

    @property
    def pathname(self) -> str:
        return self._fields[_PATH] or ("/" if self._fields[_SCHEME] in SPECIAL_PORTS else "")

    @property
    def search(self) -> str:
        query = self._fields[_QUERY]
        return "?" + query if query else ""

    @property
    def hash(self) -> str:
        fragment = self._fields[_FRAGMENT]
        return "#" + fragment if fragment else ""

    def __str__(self) -> str:
        return self.href

    def __repr__(self) -> str:
        record = self.record
        return f"URL({URL.of(record._replace(password=record.password and '***')).href!r})"

    def __eq__(self, other: object) -> bool:
        return self.href == other.href if isinstance(other, URL) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.href)

    def __reduce__(self) -> tuple[object, tuple[Record]]:
        return type(self).of, (self.record,)


def base_fields(base: str) -> Fields:
    try:
        return fields_of(base)
    except URLError as error:
        raise URLError(error.code, f"The base is not a valid URL. {error.message}") from error


def try_url(text: str, base: str | URL | None = None) -> URL | None:
    """The standard's `URL.parse`: None in place of an error."""
    try:
        return URL(text, base)
    except URLError:
        return None
