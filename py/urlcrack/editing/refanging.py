"""When refanging is safe: it must never take a link that works to another host."""

import re

from urlcrack.editing.fang import refang
from urlcrack.syntax.hosts import Host, could_resolve
from urlcrack.syntax.parsed import read
from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.syntax.split import scheme_of, split_as_browser
from urlcrack.syntax.url import try_url

_ESCAPED_DOTS = re.compile(r"([A-Za-z]++://)?[\w-]++(?:\\?\.[\w-]++)++(?=[/:?#]|\Z)")


def is_defanged(text: str) -> bool:
    """Markers in a link that works as it stands may be its content, or bait for a careless refang."""
    scheme = scheme_of(text)
    if scheme in ("data", "javascript", "vbscript", "file") or text.startswith(("\\", "/", ".")):
        return False
    if scheme not in SPECIAL_PORTS or not try_url(text):
        return True
    reference = split_as_browser(text, scheme)
    host = reference.host or ""
    has_escaped_dots = "." not in host and reference.path.startswith("\\.")
    return reference.user is None and (has_escaped_dots or refang(host) != host) and "@" not in refang(host)


def browsers_host(text: str) -> Host | None:
    link = read(text)
    return link.host if link.is_for_browsers and link.reference.scheme else None


def refanged(text: str) -> str:
    """The live link, unless a browser opens the text as it stands and would go elsewhere."""
    live = refang(text)
    if live == text or not is_defanged(text):
        return text
    host = browsers_host(text)
    return text if host and could_resolve(host) and host != browsers_host(live) else live


def live_links(url: str) -> tuple[str, ...]:
    """A link that was found in a text, refanged.

    A backslash before a dot of the name is defanging. After a scheme a browser ends the host there, so if that is a
    name too, both links are given.
    """
    is_plain = url.startswith("http") and "[" not in url and "(" not in url and "{" not in url
    live = url if is_plain else refanged(url)
    if "\\." not in live or not (name := _ESCAPED_DOTS.match(live)) or "\\" not in name[0]:
        return (live,)
    unescaped = name[0].replace("\\", "") + live[name.end() :]
    host = browsers_host(live) if name[1] else None
    return (live, unescaped) if host and "." in host.name and could_resolve(host) else (unescaped,)
