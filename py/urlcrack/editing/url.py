"""The `URL` that users get: the standard's class, with the everyday calls.

What these need loads on first use, so that a program that only parses starts quickly.
"""

from typing import TYPE_CHECKING, Any, Self, TypedDict, Unpack, overload

from urlcrack.syntax import url as standard
from urlcrack.syntax.parser import has_opaque_path
from urlcrack.syntax.paths import spell_segment
from urlcrack.syntax.query import Pairs, decode_pairs
from urlcrack.syntax.schemes import is_form_encoded
from urlcrack.text.arguments import URLOrText
from urlcrack.text.errors import URLError
from urlcrack.text.percent import unescape

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence


class Changes(TypedDict, total=False):
    """The keywords of `edit`."""

    scheme: str | None
    user: str | None
    password: str | None
    host: str | None
    port: str | int | None
    path: str | Sequence[object] | None
    fragment: str | None
    set: Pairs
    append: Pairs
    remove: Iterable[str]
    inside: Sequence[str | int]


class SearchParams(tuple[tuple[str, str], ...]):
    """The decoded pairs of a query, in order. As in a browser, a key without `=` has an empty value."""

    __slots__ = ()

    @overload
    def get(self, key: str) -> str | None: ...
    @overload
    def get[Default](self, key: str, default: Default) -> str | Default: ...
    def get(self, key: str, default: object = None) -> object:
        """The first value of the key."""
        return next((value for name, value in self if name == key), default)

    def get_all(self, key: str) -> list[str]:
        return [value for name, value in self if name == key]

    def __getitem__(self, key: Any) -> Any:
        """By a key, its first value. By a position, a pair."""
        if not isinstance(key, str):
            return super().__getitem__(key)
        if (value := self.get(key)) is None:
            raise KeyError(key)
        return value

    def __contains__(self, key_or_pair: object) -> bool:
        return any(key_or_pair in (pair[0], pair) for pair in self)


class URL(standard.URL):
    """A URL as a browser reads it. Immutable; raises URLError where a browser would throw.

    `charset` is that of the document that holds the link, which a browser applies to the query.
    """

    __slots__ = ()
    # Tracebacks and pickles name it by its public place.
    __module__ = "urlcrack"

    @property
    def search_params(self) -> SearchParams:
        record = self.record
        pairs = decode_pairs(record.query or "", is_form_encoded(record.scheme))
        return SearchParams([(key, value or "") for key, value in pairs])

    @property
    def segments(self) -> tuple[str, ...]:
        """The decoded segments of the path. A path that ends in a slash has an empty last one."""
        path = self.pathname
        return tuple(map(unescape, path.split("/")[1:])) if path.startswith("/") else ()

    @property
    def registrable(self) -> str | None:
        from urlcrack.syntax.hosts import read_host

        host = read_host(self.hostname)
        return host.registrable if host else None

    def __lt__(self, other: URL) -> bool:
        return self.href < other.href if isinstance(other, URL) else NotImplemented

    def __truediv__(self, segment: object) -> Self:
        """With one more segment, whatever characters it holds. The query and the fragment stay."""
        record = self.record
        if has_opaque_path(record):
            raise URLError("opaque-path", f"The path of this {record.scheme}: URL has no segments.")
        path = f"{record.path.removesuffix('/')}/{spell_segment(segment)}"
        return type(self)(standard.href_of(record._replace(path=path)))

    def join(self, reference: URLOrText) -> Self:
        """Where a link on the page at this URL leads, which may be any other site."""
        return type(self)(reference, self)

    def edit(self, **changes: Unpack[Changes]) -> Self:
        """With the changes that the function `edit` makes."""
        from urlcrack.editing.edit import edit

        return type(self)(edit(self, **changes))

    __replace__ = edit
