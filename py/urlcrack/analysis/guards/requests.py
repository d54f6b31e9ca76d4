"""The guard against server-side request forgery."""

from functools import partial

from urlcrack.analysis.guards.local_hosts import is_meant_for, why_not_public
from urlcrack.analysis.guards.targets import Allowed, allow_list, check_one_host, checked_text, hops, web_url
from urlcrack.editing.url import URL
from urlcrack.syntax.split import split
from urlcrack.text.arguments import URLOrText
from urlcrack.text.errors import URLError


def request_target(text: URLOrText | None, allow: Allowed | None = None) -> URL:
    """A web link to a public host, for a server to request. Raises URLError with the reason for any other.

    With `allow`, only what that lists passes, and a host that is not public needs an entry that is not public either.
    This cannot see DNS: test each address of the result's host with `is_public_address`, and connect to that address.
    """
    allowed, text = allow_list(allow), checked_text(text)
    url = web_url(text)
    for link, goes_to in hops(url):
        assert link.host is not None  # Each hop reaches one.
        if reason := why_not_public(link.host):
            if allowed is None or not allowed.match_link(link, only=partial(is_meant_for, link.host)):
                raise URLError("not-public", f"{goes_to}, which {reason}.", split(text).span("host"))
        elif allowed is not None and not allowed.match_link(link):
            raise URLError("not-allowed", f"{goes_to}, which is not on the allow list.", split(text).span("host"))
    check_one_host(text, url)
    return url
