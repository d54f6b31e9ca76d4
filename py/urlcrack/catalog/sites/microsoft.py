"""Microsoft's services."""

import re

from urlcrack.catalog.moments import SECONDS_FROM_YEAR_1, moment_text
from urlcrack.catalog.sites.page_kinds import Page, search_page
from urlcrack.catalog.sites.site import (
    BRAVE,
    CLEARURLS,
    SAMPLES,
    Facts,
    OwnTrackers,
    Site,
    Trackers,
    each,
    found_at,
    gateway,
    redirector,
    tracker,
)
from urlcrack.catalog.unpacking import base64, drop, first_value, json_key, on_site, param, pct, pct_if_encoded, text
from urlcrack.syntax.hosts_in_text import EMAIL
from urlcrack.syntax.parsed import Parsed

_GUID = re.compile("([0-9a-f]{8})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{12})", re.IGNORECASE)
_TICKS = re.compile("6[3-4][0-9]{16}")


def _safe_links_facts(link: Parsed) -> Facts:
    """The layout is undocumented, so each field's shape is checked."""
    fields = first_value(link, "data").split("|")[:12]
    facts = [("recipient", field) for field in fields[2:3] if EMAIL.fullmatch(field)]
    guids = [guid for field in fields if (guid := _GUID.fullmatch(field))]
    if len(guids) == 2:
        facts += ("message id", guids[0][0]), ("tenant", "-".join(guids[1].groups()))
    for ticks in filter(_TICKS.fullmatch, fields):
        facts.append(("time", moment_text((int(ticks) - SECONDS_FROM_YEAR_1 * 10**7) / 10**7)))
    return tuple(facts)


SAFE_LINKS = Site(
    "Microsoft Safe Links",
    each("*.safelinks.protection.{}", "outlook.com office365.us partner.outlook.cn outlook.de apps.mil"),
    SAMPLES,
    gateway(r"/(?:ap/[^/]+/?)?\Z", param("url"), reveal=_safe_links_facts),
    Page(
        "/(?:ap/[^/]+/?)?",
        "",
        {
            "url": "The target",
            "data": "The recipient, the message, the tenant and the time",
            "sdata": "Microsoft's signature of the link",
        },
    ),
)
TEAMS = Site(
    "Microsoft Teams",
    ".office.com",
    SAMPLES,
    gateway(
        r"/evergreen-assets/safelinks/\d+/atp-safelinks\.html\Z",
        param("url"),
        name="Safe Links in Teams",
        hosts="statics.teams.cdn.office.net staticsint.teams.cdn.office.net teams.public.onecdn.static.microsoft",
        shares_host=True,
    ),
    secret_paths=(r"/webhook\w*/[^/]+/IncomingWebhook/([\w/-]+)",),
)
OUTLOOK = Site(
    "Outlook",
    "outlook.office.com outlook.office365.com outlook.live.com outlook.cloud.microsoft",
    SAMPLES,
    gateway(r"/mail/safelink\.html\Z", param("url"), name="Safe Links in Outlook", shares_host=True),
    secret_paths=(r"/owa/calendar/(\w{16,}@[^/]+/[^/]+)",),
)
DYNAMICS = Site(
    "Dynamics 365",
    "public-*.mkt.dynamics.com",
    SAMPLES,
    tracker(
        "/api/orgs/[^/]+/r/", param("msdynmkt_target"), (pct, json_key("TargetUrl"), pct_if_encoded), shares_host=True
    ),
)
BING = Site(
    "Bing",
    ".bing.com",
    SAMPLES,
    redirector(r"/ck/a\Z", param("u"), (pct, drop(2), base64, text, on_site("https://www.bing.com"))),
    Trackers("Microsoft ad click id", "msclkid", BRAVE),
    OwnTrackers("Bing search session", "cvid form sk sp sc qs", CLEARURLS, path=r"/search\Z"),
    search_page(
        "(?:/(?:images|videos|news))?/search",
        "A Bing",
        "q",
        {
            "pq": "What was typed, before a suggestion was chosen",
            "first": "The number of the first result to show",
            "form": "Where the search began",
            "FORM": "Where the search began",
            "qs": "The kind of suggestion that was chosen",
            "sp": "The position of that suggestion",
            "sc": "How many suggestions there were",
            "cvid": "An id of the search session",
        },
    ),
)
MSN = Site("MSN", ".msn.com", CLEARURLS, found_at("ocid cvid"))
