"""The URL Standard's `URL` class: https://url.spec.whatwg.org/#url-class"""

import re
from typing import Final, Self

from urlcrack.syntax.encode_sets import FRAGMENT, PATH, SPECIAL_QUERY
from urlcrack.syntax.parser import Record, parse
from urlcrack.syntax.schemes import SPECIAL_PORTS, WEB
from urlcrack.syntax.split import scheme_of, split_as_browser
from urlcrack.text.errors import URLError
from urlcrack.text.limits import URL_LENGTH, too_long

_SEGMENT = PATH.kept_class(without="/\\")
_DEFAULT_PORTS = "|".join(sorted({str(port) for port in SPECIAL_PORTS.values() if port}))
# A URL that the parser would leave as it is, but for an empty path. Its groups are a Record.
match_canonical = re.compile(
    r"(https?|wss?|ftp)://()()"
    r"([a-z0-9._-]*\.[a-z][a-z0-9-]*+)"  # A last label that starts with a letter is not a number.
    rf"(?::(?!(?:{_DEFAULT_PORTS})\b)([1-5][0-9]{{4}}|[1-9][0-9]{{0,3}}))?"
    rf"((?:/(?!\.|%2[eE]){_SEGMENT}*+)*)"
    rf"(?:\?({SPECIAL_QUERY.kept_class()}*+))?"
    rf"(?:#({FRAGMENT.kept_class()}*+))?"
).fullmatch
# A URL keeps a Record's fields in a plain tuple, since making a Record would add a sixth to the time of parsing.
_Fields = tuple[str, str, str, str | None, str | None, str, str | None, str | None]
_SCHEME: Final = 0
_USER: Final = 1
_PASSWORD: Final = 2
_HOST: Final = 3
_PORT: Final = 4
_PATH: Final = 5
_QUERY: Final = 6
_FRAGMENT: Final = 7


class URL:
    """A URL as a browser reads it. Immutable; raises URLError where a browser would throw.

    `charset` is that of the document that holds the link, which a browser applies to the query.
    """

    __slots__ = ("_fields",)
    _fields: _Fields

    def __init__(self, text: str, base: str | URL | None = None, charset: str = "utf-8") -> None:
        if len(text) > URL_LENGTH:
            raise too_long(len(text))
        if base is None and charset == "utf-8" and (match := match_canonical(text)):
            self._fields = match.groups()  # type: ignore[assignment]
            return
        parent = None if base is None else as_base(base).record
        scheme = scheme_of(text)
        self._fields = parse(split_as_browser(text, scheme, parent and parent.scheme), scheme, parent, charset)

    @classmethod
    def of(cls, record: Record) -> Self:
        url = cls.__new__(cls)
        url._fields = record
        return url

    @property
    def record(self) -> Record:
        record = Record._make(self._fields)
        return record if record.path else record._replace(path=self.pathname)

    @property
    def href(self) -> str:
        scheme, user, password, host, _, _, query, fragment = self._fields
        path = self.pathname
        if host is not None:
            userinfo = f"{user}:{password}@" if password else f"{user}@" if user else ""
            href = f"{scheme}://{userinfo}{self.host}{path}"
        else:
            # Without the dot, the path would be read back as a host.
            href = f"{scheme}:/.{path}" if path.startswith("//") else f"{scheme}:{path}"
        if query is not None:
            href += "?" + query
        return href if fragment is None else f"{href}#{fragment}"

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


def as_base(base: str | URL) -> URL:
    try:
        return base if isinstance(base, URL) else URL(base)
    except URLError as error:
        raise URLError(error.code, f"The base is not a valid URL. {error.message}") from error


def try_url(text: str, base: str | URL | None = None) -> URL | None:
    """The standard's `URL.parse`: None in place of an error."""
    try:
        return URL(text, base)
    except URLError:
        return None
