"""Finding the kind of page that a link is, and putting its line into words."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from urlcrack.catalog.sites import is_among, sites_with_pages_at
from urlcrack.catalog.sites.anywhere import UNHOSTED
from urlcrack.catalog.sites.page_kinds import Page
from urlcrack.catalog.sites.site import Site
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.schemes import WEB
from urlcrack.text.percent import unescape

_SEGMENT = r"\{([a-z_]+)(\*?)\}"
_FIELD = r"\{([\w.|-]+)(?::(\w+))?\}"
_OPTIONAL = r"\[([^]]*)\]"


def _clock(value: str) -> str | None:
    """90, 90s and 1m30s are all 1:30."""
    match = re.fullmatch("(?:([0-9]{1,3})h)?(?:([0-9]{1,4})m)?(?:([0-9]{1,6})s?)?", value)
    if match is None:
        return None
    hours, minutes, seconds = (int(each or 0) for each in match.groups())
    minutes, seconds = divmod(hours * 3600 + minutes * 60 + seconds, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


# These give words of ours, or None for a value that does not fit.
_OWN_WORDS: dict[str, Callable[[str], str | None]] = {
    "clock": _clock,
    "number": lambda value: value if re.fullmatch("[0-9]{1,20}", value) else None,
    "present": lambda value: "",
}
# These give a piece of the link's text, which is then quoted.
_PIECES: dict[str | None, Callable[[str], str]] = {
    None: str,
    "last": lambda value: value.rstrip("/").rpartition("/")[2],
    "spaced": lambda value: re.sub("[+_]", " ", value),
    "tenant": lambda host: re.sub(r"-(?:my|admin)\Z", "", host.partition(".")[0]),
}


class PageMatch(NamedTuple):
    page: Page
    link: Parsed
    # By name, the named pieces of the path and the fragment, decoded.
    segments: dict[str, str]

    def _value(self, name: str) -> str | None:
        if name == "host":
            return self.link.host and self.link.host.name
        if name in self.segments:
            return self.segments[name]
        # Of two different values, nobody knows which the site takes.
        values = {each.value for each in self.link.params + self.link.fragment_params if each.key in name.split("|")}
        return values.pop() if len(values) == 1 else None

    def _filled(self, part: str, quote: Callable[[str], str]) -> str:
        words = {}
        for field in re.finditer(_FIELD, part):
            value, form = self._value(field[1]), field[2]
            if not value:
                return ""
            word = _OWN_WORDS[form](value) if form in _OWN_WORDS else quote(_PIECES[form](value))
            if word is None:
                return ""
            words[field[0]] = word
        return re.sub(_FIELD, lambda field: words[field[0]], part)

    def line(self, quote: Callable[[str], str]) -> str:
        return "".join(self._filled(part, quote) for part in re.split(_OPTIONAL, self.page.line))


@cache
def _pattern(path: str) -> re.Pattern[str]:
    regex = re.sub(_SEGMENT, lambda name: f"(?P<{name[1]}>[^{'#' if name[2] else '/#'}]++)", path)
    return re.compile(f"(?:{regex})(?![^/#])")


def sites_of(link: Parsed) -> tuple[Site, ...]:
    """Those that tell of its host, or else one that anyone can run, if the link has its sign."""
    if link.url is None or link.host is None or link.scheme not in WEB:
        return ()
    sites, path = sites_with_pages_at(link.host), link.reference.path
    for sign, site in () if sites else UNHOSTED:
        if sign in path:
            return (site,)
    return sites


def page_of(link: Parsed) -> PageMatch | None:
    for site in sites_of(link):
        assert link.url is not None  # It has a site.
        assert link.host is not None
        for page in site.pages:
            if page.hosts and not is_among(link.host, page.hosts):
                continue
            if match := _pattern(page.path).match(link.url.pathname + link.url.hash):
                segments = {name: unescape(raw) for name, raw in match.groupdict().items() if raw}
                return PageMatch(page, link, segments)
    return None
