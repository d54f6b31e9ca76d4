"""Services that count the clicks in mail, of which little more is known than their links."""

import re

from urlcrack.catalog.sites.record import (
    ANY_PATH,
    CLEARURLS,
    DEBOUNCE,
    SAMPLES,
    SUBLIME,
    UNCONFIRMED,
    Purpose,
    Site,
    Wrapper,
    each,
    tracker,
)
from urlcrack.catalog.unpacking import (
    base64,
    dotted_field,
    in_path,
    json_key,
    only,
    param,
    pct,
    to_the_end,
    with_https,
    zlib,
)

# In SparkPost's readable links, the time and then the start of the target's field.
_SPARKPOST_HEAD = 7


def _sparkpost_target(packed: str) -> str:
    """After the head, D and a length of one byte, or 0x84 and one of two. Newer links are encrypted."""
    data = base64(packed.rstrip("~"))[_SPARKPOST_HEAD:]
    start = {b"D": 2, b"\x84": 3}.get(data[:1], 0)
    end = start + int.from_bytes(data[1:start], "little")
    if not start or end > len(data):
        raise ValueError("it has no whole target")
    return data[start:end].decode()


def _first_url(data: bytes) -> str:
    """In a binary record whose layout is not known, so only its start is sure."""
    return only([url.decode() for url in re.findall(rb"https?://[\w.-]++(?=[/?#])", data)[:1]])


def _on_shared_host(path: str, *names: str) -> Wrapper:
    return tracker(path, *names)._replace(shares_host=True)


SPARKPOST = Site(
    "SparkPost",
    ".spgo.io go.sparkpostmail.com go.sparkpostmail1.com post.spmailtechnolo.com",
    SAMPLES,
    (
        Wrapper(
            Purpose.TRACKER,
            r"/f/a/[\w-]++~~/",
            in_path(r"\A/f/a/[^/]+/[^/]+/(RgR[^/]+)\Z"),
            (pct, _sparkpost_target),
            anywhere=True,
        ),
    ),
)
BREVO = Site(
    "Brevo",
    each("*.sendibm{}.com", "1 2 3 4") + " " + each("*.sendibt{}.com", "1 2 3") + " *.sp1-brevo.net",
    SAMPLES,
    (Wrapper(Purpose.TRACKER, "/(?:mk/cl/f|tr/cl)/.", anywhere=True),),
)
WIX = Site(
    "Wix ShoutOut",
    "shoutout.wix.com",
    SAMPLES,
    (
        Wrapper(
            Purpose.TRACKER,
            r"/so/[^/]++/c\Z",
            param("w"),
            (pct, dotted_field(1), base64, json_key("u")),
            anywhere=True,
            shares_host=True,
        ),
    ),
)
EXPONEA = Site(
    "Exponea (Bloomreach)",
    "cdn.exponea.com cdn.*.exponea.com",
    SAMPLES,
    (
        Wrapper(
            Purpose.TRACKER,
            r"(?:/[^/]++)?/e/[^/]{20,}+/click\Z",
            in_path(r"/e/\.([\w-]++)\.[^/]*+/click\Z"),
            (base64, zlib, _first_url),
            anywhere=True,
            shares_host=True,
        ).unproven(),
    ),
)
MONDAY = Site(
    "monday.com",
    "trackingservice.monday.com",
    UNCONFIRMED,
    (
        Wrapper(
            Purpose.TRACKER, r"/tracker/link\Z", param("token"), (pct, dotted_field(1), base64, json_key("originalUrl"))
        ).unproven(),
    ),
)
YESWARE = Site(
    "Yesware",
    "t.yesware.com",
    SAMPLES,
    (Wrapper(Purpose.TRACKER, "/tt/", to_the_end("/tt(?:/[0-9a-f]++){3}/"), (with_https,)).unproven(),),
)
STREAK = Site(
    "Streak",
    ".streak-link.com streaklinks.com",
    SAMPLES,
    (Wrapper(Purpose.TRACKER, "/[^/]+/.", in_path(r"\A/[^/]+/(.+)")),),
)
MAILTRACK = Site(
    "Mailtrack", "mailtrack.io", SAMPLES, (_on_shared_host(r"/(?:(?:trace/)?link/|l/)", "url").unproven(),)
)
MAILPANION = Site(
    "Mailpanion",
    "mailpanion.com",
    CLEARURLS,
    (_on_shared_host(r"/\Z", "destination")._replace(purpose=Purpose.REDIRECTOR),),
)
MAILPGN = Site("mailpgn.com", "t.mailpgn.com", DEBOUNCE, (tracker("/l/", "fl"),))
LEVER = Site("Lever", "t.lever-analytics.com", DEBOUNCE, (tracker(r"/email-link\Z", "dest"),))
BACKERKIT = Site("BackerKit", ".backerkit.com", DEBOUNCE, (_on_shared_host(r"/ahoy/messages/[^/]+/click\Z", "url"),))
LAYLO = Site("Laylo", "laylo.co llo.to", DEBOUNCE, (_on_shared_host("/e/", "url"),))
CISION = Site("Cision", "c212.net", SAMPLES, (tracker(r"/c/link/?\Z", "u"),))
BUSINESS_WIRE = Site("Business Wire", "cts.businesswire.com", SAMPLES, (tracker(r"/ct/CT\Z", "url"),))
BIGPRESS = Site("Bigpress", "social.bigpress.net", SUBLIME, (_on_shared_host("/emailtrack/click", "goto"),))
RETAIL_ROCKET = Site("Retail Rocket", "clickproxy.retailrocket.net", SUBLIME, (tracker("/", "url"),))
SMORE = Site("Smore", ".smore.com", SUBLIME, (_on_shared_host("/app/reporting/button/", "u"),))
SPENTLY = Site("Spently", "api.spently.com", SUBLIME, (_on_shared_host("/api/spently/click", "url"),))
MAGNETIC = Site(
    "Magnetic Marketing",
    ".magneticmarketing.com",
    SUBLIME,
    (_on_shared_host("/_tracking/email_click/broadcast/", "url"),),
)
LABCLUSTER = Site("Labcluster", "cm.labcluster.com", SUBLIME, (_on_shared_host(r"/go\.aspx\Z", "url"),))
EMBLUE = Site("emBlue", "nts.embluemail.com", SUBLIME, (tracker("/p/cl"),))
AWEBER = Site("AWeber", "clicks.aweber.com", UNCONFIRMED, (tracker(ANY_PATH),))
CAMPAIGN_MONITOR = Site(
    "Campaign Monitor",
    each("*.cmail{}.com", "1 2 19 20") + " *.createsend1.com",
    UNCONFIRMED,
    (_on_shared_host("/t/[a-z]-l-"),),
)
EMMA = Site("Emma", "t.e2ma.net", UNCONFIRMED, (_on_shared_host("/click/"),))
GETRESPONSE = Site("GetResponse", "app.getresponse.com", UNCONFIRMED, (_on_shared_host(r"/click\.html\Z"),))
ITERABLE = Site("Iterable", "links.iterable.com", UNCONFIRMED, (_on_shared_host("/[ue]/(?:click|encryptedClick)"),))
INTERCOM = Site("Intercom", "*.intercom-clicks.com *.intercom-mail.com", UNCONFIRMED, (_on_shared_host("/via/e"),))
PARDOT = Site("Pardot", "go.pardot.com", UNCONFIRMED, (_on_shared_host(r"/e/\d+/"),))
ZOHO = Site(
    "Zoho Campaigns",
    "*.maillist-manage.com *.maillist-manage.eu *.maillist-manage.in",
    UNCONFIRMED,
    (_on_shared_host("/click"),),
)
KEAP = Site("Keap", "*.keap-link001.com *.infusion-links.com", UNCONFIRMED, (tracker(ANY_PATH),))
MIXMAX = Site("Mixmax", "links*.mixmaxusercontent.com", UNCONFIRMED, (tracker(ANY_PATH),))
SALESLOFT = Site("Salesloft", "app.salesloft.com", UNCONFIRMED, (_on_shared_host(r"/t/\d+/c/"),))
BENCHMARK = Site("Benchmark Email", "*.bmetrack.com", UNCONFIRMED, (_on_shared_host(r"/c/l\Z"),))
VERTICAL_RESPONSE = Site("VerticalResponse", "cts.vresp.com", UNCONFIRMED, (tracker("/c/"),))
FLODESK = Site("Flodesk", "*.fdske.com", UNCONFIRMED, (tracker("/e/c/"),))
