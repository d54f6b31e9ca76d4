"""The tail of a URL: its query and its fragment. Most edits change nothing else, and need not read what precedes it."""

from urlcrack.syntax.parsed import broken_password, cut_by_form, read
from urlcrack.syntax.split import C0_OR_SPACE
from urlcrack.text.errors import URLError
from urlcrack.text.limits import URL_LENGTH, too_long

# What precedes the tail, the query, the fragment, and the whitespace after them that a browser skips.
type Tail = tuple[str, str | None, str | None, str]


def misread(part: str) -> URLError:
    message = f"After this change the URL would be read with another {part} than the one intended."
    return URLError("would-change-meaning", message)


def check_password(text: str) -> None:
    if "@" in text and read(text).is_broken_by_password:
        raise broken_password()


def cut_tail(text: str) -> Tail:
    start = skipped = ""
    # A JDBC password may hold a ? or a #, and not every form of link skips whitespace.
    if "@" in text or text[-1:] <= " ":
        reference = cut_by_form(text)[1]
        path, end = reference.span("path")[0], reference.offsets[0][1]
        start, text, skipped = text[:path], text[path:end], text[end:]
    text, has_fragment, fragment = text.partition("#")
    text, has_query, query = text.partition("?")
    return start + text, query if has_query else None, fragment if has_fragment else None, skipped


def joined(head: str, query: str | None, fragment: str | None, skipped: str = "") -> str:
    text = head if query is None else f"{head}?{query}"
    text = text + skipped if fragment is None else f"{text}#{fragment}{skipped}"
    if len(text) > URL_LENGTH:
        raise too_long(len(text))
    return text


def with_tail(text: str, old: Tail, query: str | None, fragment: str | None) -> str:
    """`text`, of which `old` is the cut, with another raw query and fragment."""
    head, old_query, old_fragment, skipped = old
    if query == old_query and fragment == old_fragment:
        return text
    result = joined(head, query, fragment, skipped)
    if "@" in text or "@" in result:
        check_password(text)
        if cut_by_form(result)[1].host != cut_by_form(text)[1].host:
            raise misread("host")
    # Whitespace that has come to stand at the end would be skipped.
    if result[-1:] in C0_OR_SPACE and cut_tail(result)[:3] != (head, query, fragment):
        raise misread("fragment" if fragment else "query" if query else "path")
    return result
