"""Services that count the clicks in email, of which little more is known than their links."""

from urlcrack.catalog.protobuf import fields_of
from urlcrack.catalog.sites.site import (
    ANY_PATH,
    CLEARURLS,
    DEBOUNCE,
    ROOT,
    SAMPLES,
    SUBLIME,
    VENDOR,
    Site,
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
    text,
    to_the_end,
    with_https,
    zlib,
)

_SPARKPOST_TARGET = 4
# Its newer links are encrypted, and start otherwise.
_SPARKPOST_RECORD = r"\A/f/a/[^/]+/[^/]+/(RgR[\w-]+)~{0,2}\Z"


def _sparkpost_target(packed: str) -> str:
    """A field starts with a byte whose low six bits name it, and whose top two count the bytes of its length."""
    data, at, found = base64(packed), 0, []
    while at < len(data):
        width, name = divmod(data[at], 64)
        start = at + 1 + width
        at = start + int.from_bytes(data[at + 1 : start], "little")
        if name == _SPARKPOST_TARGET and at <= len(data):
            found.append(data[start:at].decode())
    return only(found)


def _exponea_target(data: bytes) -> str:
    texts = [value for _, value in fields_of(data) if isinstance(value, bytes)]
    return only([each.decode() for each in texts if each.startswith((b"http://", b"https://"))])


SPARKPOST = Site(
    "SparkPost",
    ".spgo.io go.sparkpostmail.com go.sparkpostmail1.com post.spmailtechno.com post.spmailtechnolo.com",
    SAMPLES,
    tracker(r"/f/a/[\w-]++~~/", in_path(_SPARKPOST_RECORD), (_sparkpost_target,), anywhere=True),
)
BREVO = Site(
    "Brevo",
    each("*.sendibm{}.com", "1 2 3 4") + " " + each("*.sendibt{}.com", "1 2 3") + " *.sp1-brevo.net",
    SAMPLES,
    tracker("/(?:mk/cl/f|tr/cl)/.", anywhere=True),
)
WIX = Site(
    "Wix ShoutOut",
    "shoutout.wix.com",
    SAMPLES,
    tracker(
        r"/so/[^/]++/c\Z", param("w"), (pct, dotted_field(1), base64, json_key("u")), anywhere=True, shares_host=True
    ),
)
EXPONEA = Site(
    "Exponea (Bloomreach)",
    "*cdn.exponea.com cdn.*.exponea.com",
    SAMPLES,
    tracker(
        r"(?:/[^/]++)?/e/[^/]{20,}+/click\Z",
        in_path(r"/e/\.([\w-]++)\.[^/]*+/click\Z"),
        (base64, zlib, _exponea_target),
        anywhere=True,
        shares_host=True,
    ),
)
MONDAY = Site(
    "monday.com",
    "trackingservice.monday.com",
    SAMPLES,
    tracker(r"/tracker/link\Z", param("token"), (pct, dotted_field(1), base64, json_key("originalUrl"))),
)
YESWARE = Site(
    "Yesware", "t.yesware.com", SAMPLES, tracker("/tt/", to_the_end("/tt(?:/[0-9a-f]++){3}/"), (with_https,)).unproven()
)
STREAK = Site("Streak", ".streak-link.com streaklinks.com", SAMPLES, tracker("/[^/]+/.", in_path(r"\A/[^/]+/(.+)")))
MAILTRACK = Site(
    "Mailtrack", "mailtrack.io", SAMPLES, tracker(r"/(?:(?:trace/)?link/|l/)", param("url"), shares_host=True)
)
MAILPANION = Site("Mailpanion", "mailpanion.com", CLEARURLS, tracker(ROOT, param("destination"), shares_host=True))
MAILPGN = Site("mailpgn.com", "t.mailpgn.com", DEBOUNCE, tracker("/l/", param("fl")))
LEVER = Site("Lever", "t.lever-analytics.com", DEBOUNCE, tracker(r"/email-link\Z", param("dest")))
BACKERKIT = Site(
    "BackerKit", ".backerkit.com", DEBOUNCE, tracker(r"/ahoy/messages/[^/]+/click\Z", param("url"), shares_host=True)
)
LAYLO = Site("Laylo", "laylo.co llo.to", DEBOUNCE, tracker("/e/", param("url"), shares_host=True))
CISION = Site("Cision", "c212.net", SAMPLES, tracker(r"/c/link/?\Z", param("u")))
BUSINESS_WIRE = Site("Business Wire", "cts.businesswire.com", SAMPLES, tracker(r"/ct/CT\Z", param("url")))
BIGPRESS = Site(
    "Bigpress", "social.bigpress.net", SUBLIME, tracker("/emailtrack/click", param("goto"), shares_host=True)
)
RETAIL_ROCKET = Site("Retail Rocket", "clickproxy.retailrocket.net", SUBLIME, tracker("/", param("url")))
SMORE = Site("Smore", ".smore.com", SUBLIME, tracker("/app/reporting/button/", param("u"), shares_host=True))
SPENTLY = Site("Spently", "api.spently.com", SUBLIME, tracker("/api/spently/click", param("url"), shares_host=True))
MAGNETIC = Site(
    "Magnetic Marketing",
    ".magneticmarketing.com",
    SUBLIME,
    tracker("/_tracking/email_click/broadcast/", param("url"), shares_host=True),
)
LABCLUSTER = Site("Labcluster", "cm.labcluster.com", SUBLIME, tracker(r"/go\.aspx\Z", param("url"), shares_host=True))
EMBLUE = Site("emBlue", "nts.embluemail.com", SUBLIME, tracker("/p/cl"))
AWEBER = Site("AWeber", "clicks.aweber.com", SAMPLES, tracker(ANY_PATH))
CAMPAIGN_MONITOR = Site(
    "Campaign Monitor",
    each("*.cmail{}.com", "1 2 19 20") + " *.createsend1.com",
    SAMPLES,
    tracker("/t/[a-z]-[il]-", shares_host=True),
)
EMMA = Site("Emma", "t.e2ma.net", SAMPLES, tracker("/click/", shares_host=True))
GETRESPONSE = Site(
    "GetResponse",
    "app.getresponse.com",
    SAMPLES,
    tracker(r"/click\.html\Z", shares_host=True),
    tracker_shape=r"/click\.html\?x=\w++&lc=",
)
ITERABLE = Site(
    "Iterable",
    "links.iterable.com",
    VENDOR,
    tracker("/(?:[au]/|e/(?:click|encryptedClick))", shares_host=True),
    tracker_shape=r"/(?:[au]/click|e/encryptedClick)\?_t=",
)
INTERCOM = Site("Intercom", "*.intercom-clicks.com *.intercom-mail.com", SAMPLES, tracker("/via/e", shares_host=True))
PARDOT = Site(
    "Pardot",
    "go.pardot.com",
    SAMPLES,
    tracker(r"/e/\d+/", shares_host=True),
    tracker_shape=r"/e/[0-9]{4,}+/[\w-]++/\w++/[0-9]{6}",
)
ZOHO = Site(
    "Zoho Campaigns",
    "*.maillist-manage.com *.maillist-manage.eu *.maillist-manage.in",
    SAMPLES,
    tracker("/click", shares_host=True),
)
KEAP = Site(
    "Keap",
    "*.keap-link001.com *.infusion-links.com",
    SAMPLES,
    tracker(ANY_PATH),
    tracker("/app/linkClick/", name="Infusionsoft", hosts="*.infusionsoft.com", shares_host=True),
)
MIXMAX = Site("Mixmax", "links*.mixmaxusercontent.com", SAMPLES, tracker(ANY_PATH))
SALESLOFT = Site("Salesloft", "app.salesloft.com", SAMPLES, tracker(r"/t/\d+/c/", shares_host=True))
BENCHMARK = Site("Benchmark Email", "*.bmetrack.com", SAMPLES, tracker(r"/c/l\Z", shares_host=True))
VERTICAL_RESPONSE = Site("VerticalResponse", "cts.vresp.com", SAMPLES, tracker("/c/"))
FLODESK = Site("Flodesk", "*.fdske.com", SAMPLES, tracker("/e/c/"))
SAILTHRU = Site(
    "Sailthru",
    "cb.sailthru.com",
    SAMPLES,
    tracker(r"/click/[0-9a-f.]{8,}+/aHR0c", in_path(r"\A/click/[^/]+/([^/]+)"), (pct, base64, text), anywhere=True),
)
NGP_VAN = Site(
    "NGP VAN",
    "click.ngpvan.com click.everyaction.com act.myngp.com",
    SAMPLES,
    tracker("/(?:k|el)/", shares_host=True),
)
CLEVERREACH = Site("CleverReach", "*.cleverreach.com", SAMPLES, tracker("/c/[0-9]++/", shares_host=True))
RESPONSYS = Site("Oracle Responsys", "", SAMPLES, tracker_shape=r"/pub/+a?cc\?_ri_=")
ADOBE_CAMPAIGN = Site("Adobe Campaign", "", SAMPLES, tracker_shape=r"/r/\?id=[a-z][0-9a-f-]++(?:,|%2C)[0-9a-f]")
BLUE_STATE = Site("Blue State Digital", "", SAMPLES, tracker_shape="/page/m/(?:[0-9a-f]++/){5}VE")
ACTIONKIT = Site("ActionKit", "", SAMPLES, tracker_shape=r"/go/[0-9]++\?.*?\bakid=")
INXMAIL = Site("Inxmail", "", SAMPLES, tracker_shape=r"/d\?[a-z0-9]{50}")
OPTIMIZELY = Site("Optimizely Campaign", "", SAMPLES, tracker_shape="/go/(?:[0-9]++/)?(?:[0-9A-Z]{6,8}-){3}[0-9A-Z]")
MAILINGLIJST = Site("MailingLijst", "", SAMPLES, tracker_shape=r"/redirect\.aspx\?l=[0-9]++&a=[0-9]")
PHPLIST = Site("phpList", "", SAMPLES, tracker_shape=r"/lists/lt\.php\?t?id=")
GHOST = Site("Ghost", "", SAMPLES, tracker_shape=r"/r/[0-9a-f]{8}\?m=[0-9a-f]{8}-")
