"""Software that anyone can run, whose links are known by their shape alone."""

from urlcrack.catalog.sites.page_kinds import END, Id, Page, snowflake
from urlcrack.catalog.sites.site import VENDOR, Site

_POST = "(?P<post>[0-9]{17,19})"

MASTODON = Site(
    "Mastodon",
    "",
    VENDOR,
    Page(
        rf"/(?:(?:web/|deck/)?@|users/){{account}}(?:/statuses|/posts)?/{_POST}",
        "Shaped like a Mastodon post[ by {account}]",
        {"account": "The account that posted", "post": "The post's id"},
    ),
    Id("Mastodon post id", rf"/(?:@[^/?#@]++(?:@[^/?#@]++)?(?:/posts)?|statuses)/([0-9]{{17,19}}){END}", snowflake(16)),
)
DNS_OVER_HTTPS = Site(
    "DNS over HTTPS",
    "",
    "RFC 8484",
    Page(
        r"/dns-query",
        "Shaped like a DNS query over HTTPS[ for {name}]",
        {"dns": "The DNS message, in base64url", "name": "The name to look up", "type": "The kind of record"},
    ),
)
# Each with a text that all its links hold, which is quick to look for.
UNHOSTED = (("/@", MASTODON), ("/statuses/", MASTODON), ("/dns-query", DNS_OVER_HTTPS))
