"""The guard against open redirects."""

import re
import unicodedata

from urlcrack.analysis.guards.targets import Allowed, allow_list, check_one_host, checked_text, hops, web_url
from urlcrack.editing.url import URL
from urlcrack.syntax.schemes import WEB
from urlcrack.syntax.split import split
from urlcrack.syntax.url import try_url
from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.errors import URLError
from urlcrack.text.percent import unescape

# A second slash, also behind what a browser drops.
_LIKE_A_HOST = re.compile(r"/[\t\r\n]*+[/\\]")
_REPEATED_ESCAPE = re.compile("%(?:25)++")


def _own_site(base: URLOrText) -> URL:
    """Without credentials, which a relative link would inherit."""
    url = try_url(as_text(base))
    if url is None or url.record.scheme not in WEB:
        raise ValueError("The base must be a whole URL that starts with https:// or http://.")
    return URL.of(url.record._replace(user="", password=""))


def _check_path(url: URL) -> None:
    """Programs often redirect to the path alone, or decode it on the way."""
    path = unicodedata.normalize("NFKC", unescape(_REPEATED_ESCAPE.sub("%", url.pathname)))
    if _LIKE_A_HOST.match(path):
        raise URLError("path-like-host", "The path starts with two slashes, so by itself it would name another host.")


def redirect_target(text: URLOrText | None, base: URLOrText, allow: Allowed | None = None) -> URL:
    """Where a value such as that of `?next=` leads, if that is the origin of `base` or a place that `allow` lists.

    Raises URLError with the reason otherwise. Redirect to the result, not to `text`.
    """
    site, allowed = _own_site(base), allow_list(allow)
    text = checked_text(text)
    url, reference = web_url(text, site), split(text)
    if url.origin != site.origin:
        for link, goes_to in hops(url, to_the_end=True):
            assert link.url is not None  # It reaches a host.
            if link.url.origin != site.origin and not (allowed and allowed.match_link(link)):
                differs = " by another scheme or port" * (link.url.hostname == site.hostname)
                listed = "" if allowed is None else " or on the allow list"
                message = f"{goes_to}{differs}, which is not {site.origin}{listed}."
                raise URLError("not-allowed", message, reference.span("host"))
    # The site's own host is trusted as the base spells it.
    if reference.authority not in (None, site.host):
        check_one_host(text if reference.scheme else site.protocol + text, url)
    _check_path(url)
    return url
