"""What both guards ask of a link: that it is a web link without credentials, and that it has only one reading."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from urlcrack.analysis.link.unwrapping import Certainty, peel
from urlcrack.analysis.lists.host_list import HostList
from urlcrack.analysis.parsers.readings import cause_of_disagreement, dissenting_readings
from urlcrack.editing.url import URL
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.schemes import WEB
from urlcrack.syntax.split import split
from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.errors import URLError
from urlcrack.text.limits import WRAPPER_LAYERS, check_length
from urlcrack.text.visible import describe, shorten, visible

type Allowed = HostList | str | Iterable[str]

# A browser drops some of these, and other parsers keep them or stop at them. A header must not hold them either.
_CONTROL_OR_OUTER_SPACE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]|\A[\s\ufeff]|\s\Z")
_UP_TO_BACKSLASH = re.compile(r"[^?#\\]*+\\")


def shown(text: str) -> str:
    """For a message, which may end up in a log."""
    return visible(shorten(text, 100))


@lru_cache(maxsize=32)
def _allow_list_of(entries: tuple[str, ...]) -> HostList:
    hosts = HostList("\n".join(entries), allow=True) if any(entries) else HostList.of([])
    if hosts.problems:
        raise URLError(hosts.problems[0].code, hosts.problems[0].message)
    return hosts


def allow_list(allow: Allowed | None) -> HostList | None:
    """A faulty list is the program's fault, so its error is no URLError, which callers take for a refused link."""
    if allow is None or isinstance(allow, HostList):
        return allow
    try:
        return _allow_list_of((allow,) if isinstance(allow, str) else tuple(map(as_text, allow)))
    except URLError as error:
        raise ValueError(f"The allow list cannot be read. {error.message}") from error


def checked_text(given: URLOrText | None) -> str:
    """Without the characters at which parsers part ways before they have even found the host."""
    text = "" if given is None else as_text(given)
    if not text:
        raise URLError("empty", "No link was given.")
    check_length(text)
    if found := _CONTROL_OR_OUTER_SPACE.search(text):
        message = f"The link holds {describe(found[0])}, which some parsers drop and others keep."
        raise URLError("control-character", message, found.span())
    if found := _UP_TO_BACKSLASH.match(text):
        message = "The link holds a backslash, which a browser reads as a slash and other parsers do not."
        raise URLError("backslash", message, (found.end() - 1, found.end()))
    return text


def web_url(text: str, base: URL | None = None) -> URL:
    """Of a text that names its host as RFC 3986 has it, or else is relative to the base by both standards."""
    reference = split(text)
    if reference.scheme is None and base is None:
        raise URLError("scheme-missing", "The link must start with https:// or http://.")
    if reference.scheme is not None and reference.scheme.lower() not in WEB:
        message = f"The link must start with https:// or http://, not with {shown(reference.scheme)}:."
        raise URLError("scheme-not-allowed", message, reference.span("scheme"))
    if reference.authority is None and reference.scheme is None:
        if (colon := reference.path.partition("/")[0].find(":")) >= 0:
            message = "Some parsers take what stands before the colon for a scheme."
            raise URLError("parser-disagreement", message, (colon, colon + 1))
    elif not reference.authority:
        message = "The link has no host after exactly two slashes, so parsers look for it in different places."
        raise URLError("parser-disagreement", message, (0, reference.span("path")[0]))
    elif "@" in reference.authority:
        start = reference.span("authority")[0]
        span = (start, start + reference.authority.rindex("@") + 1)
        raise URLError("credentials", "The link has a user name or a password before its host.", span)
    return URL(text, base)


def check_one_host(text: str, url: URL) -> None:
    """`text` is absolute, and gave `url`. It is checked too, for programs that go on to use it and not the result."""
    if url.port == "0":
        raise URLError(
            "parser-disagreement", "Some clients take port 0 for the default port.", split(text).span("port")
        )
    for spelling in dict.fromkeys((text, url.href)):
        link = read(spelling)
        for reading in dissenting_readings(link):
            # Not every parser has international names, but the result spells them in Punycode.
            if spelling.isascii() or reading.host or (link.reference.host or "").isascii():
                sees = shown(reading.host) if reading.host else "no host"
                message = f"A browser goes to {shown(url.hostname)}, but {reading.parser} reads {sees}."
                raise URLError("parser-disagreement", message, cause_of_disagreement(read(text)))


def hops(url: URL, *, to_the_end: bool = False) -> Iterator[tuple[Parsed, str]]:
    """The link and each that a known redirect in it leads to, with the words that start a sentence about its host.

    With `to_the_end`, a redirect that does not show its one target raises URLError.
    """
    waiting, lead = [read(url.href)], "The link goes to"
    for _ in range(WRAPPER_LAYERS + 1):
        link = waiting.pop()
        if link.scheme not in WEB or link.reached_host is None:
            raise URLError("scheme-not-allowed", f"{lead} something that is not a valid web link.")
        yield link, f"{lead} {shown(link.reached_host.ascii)}"
        # Where a wrapper names several targets, its service may take any of them.
        if (wrapping := peel(link)) and wrapping.certainty is not Certainty.GUESS:
            if to_the_end and wrapping.certainty is not Certainty.DECODED:
                raise URLError("not-allowed", f"The link redirects to a place that is not known. {wrapping.reason}")
            waiting += wrapping.targets
        if not waiting:
            return
        lead = "The link redirects to"
    raise URLError("too-many-redirects", "The link holds more redirects than can be followed.")
