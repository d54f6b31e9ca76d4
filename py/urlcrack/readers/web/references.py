"""The addresses in an HTML element's attributes, and where they lead."""

import re
from collections.abc import Iterator

from urlcrack.readers.events import Role
from urlcrack.syntax.shorthand import read_shorthand
from urlcrack.syntax.split import C0_OR_SPACE, scheme_of, without_breaks
from urlcrack.syntax.url import URL, try_url

_URL_ATTRIBUTES = frozenset(
    {"href", "src", "action", "formaction", "poster", "background", "cite", "data", "longdesc"}
    | {"codebase", "manifest", "lowsrc", "dynsrc"}
)
_LOADERS = frozenset({"link", "script", "image", "feImage", "use", "v:image", "v:imagedata", "v:fill"})
# These show another page or run a program, unasked.
_PAGES = frozenset({"iframe", "frame", "embed", "object", "applet", "param", "script"})
_ROLES = dict.fromkeys(("to", "from", "values"), Role.CLICK) | dict.fromkeys(("cite", "longdesc"), Role.TEXT)
_SPACE = r" \t\n\f\r"
# A candidate is a URL and then commas, or a URL and its descriptors, whose brackets may hold commas.
_SRCSET_URL = re.compile(rf"([^{_SPACE},][^{_SPACE}]*+)(?:(?<=,)|(?:[^,(]++|\([^)]*+\)?)*+)")
_REFRESH = re.compile(
    r"""\s*+[\d.]*+[;,\s]\s*+[;,]?\s*+(?:url\s*+=\s*+)?(?:"([^"]*)|'([^']*)|(.*))""", re.IGNORECASE | re.DOTALL
)
_INLINE_IMAGE = re.compile(r"data:(?:image/(?!svg)|font/)", re.IGNORECASE)
_TWO_SLASHES = re.compile(r"[/\\]{2}")


def references(name: str, attributes: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Each as the attribute and the address in it."""
    # Outlook's emails have data="1" on this, which is a number and no address.
    for attribute, value in attributes.items() if name != "o:idmap" else ():
        if attribute in _URL_ATTRIBUTES or attribute.endswith(":href"):
            # An empty href leads to the base; any other empty address is ignored.
            if name != "base" and (value.strip(C0_OR_SPACE) or (name in ("a", "area") and attribute.endswith("href"))):
                yield attribute, value
        elif not value:
            continue
        elif attribute in ("srcset", "imagesrcset"):
            yield from ((attribute, url.rstrip(",")) for url in _SRCSET_URL.findall(value))
        elif attribute in ("ping", "attributionsrc"):
            yield from ((attribute, url) for url in value.split())
        elif attribute == "content" and attributes.get("http-equiv", "").strip().lower() == "refresh":
            if (refresh := _REFRESH.match(value)) and (url := refresh[refresh.lastindex or 0]):
                yield "refresh", url
        elif attribute in ("to", "from", "values") and attributes.get("attributeName", "").endswith("href"):
            # SVG's animations can set a link's target.
            yield from ((attribute, url) for url in value.split(";") if url.strip())
        elif attribute == "value" and name == "param" and attributes.get("name", "").lower() in ("movie", "src", "url"):
            yield attribute, value


def role_of(name: str, attribute: str) -> Role:
    """What is not known to be only an image or style is not folded away as one."""
    if attribute.endswith("href") and name not in _LOADERS:
        return Role.CLICK
    if attribute in ("action", "formaction"):
        return Role.SUBMIT
    if name in _PAGES or attribute == "refresh":
        return Role.SCRIPT
    return _ROLES.get(attribute, Role.LOAD)


def is_connection_hint(attributes: dict[str, str]) -> bool:
    """Of a `<link>`: it only asks the browser to connect early, and names no page."""
    relations = set(attributes.get("rel", "").lower().split())
    return bool(relations) and relations <= {"preconnect", "dns-prefetch"}


def base_url(href: str | None, inherited: URL | None) -> URL | None:
    """What `<base href>` makes the base. A browser ignores one that is invalid, data or a script."""
    if href is None:
        return inherited
    href = without_breaks(href.strip(C0_OR_SPACE))
    url = try_url("https:" + href if inherited is None and _TWO_SLASHES.match(href) else href, inherited)
    return url if url and url.protocol not in ("data:", "javascript:") else inherited


def destinations(reference: str, attribute: str, base: URL | None, in_email: bool) -> list[str]:
    """Empty for what leads nowhere else: a place on the page, a part of the email, an inline image."""
    url = without_breaks(reference.strip(C0_OR_SPACE))
    if url.startswith(("https://", "http://")):
        return [url]
    scheme = scheme_of(url)
    if scheme in ("cid", "mid") or (attribute != "href" and _INLINE_IMAGE.match(url)):
        return []
    looks_like_host = scheme is None and url[:1] not in "/\\#" and read_shorthand(url, None, False) is not None
    # An email has no address for it to be relative to, and webmail drops the base.
    as_host = [url] if looks_like_host and in_email and attribute in ("href", "action") else []
    if base and (scheme is None or not url.startswith("//", len(scheme) + 1)):
        resolved = try_url(url, base)
        is_resolved = resolved and (scheme is None or resolved.protocol == base.protocol)
        return [resolved.href, *as_host] if resolved and is_resolved else [url] if url else []
    if not url or url.startswith("#"):
        return []
    # In a document, setup.zip is a path and not a host.
    return as_host or ["./" + url if looks_like_host else url]
