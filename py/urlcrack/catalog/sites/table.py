"""Every wrapper, as a row of data.

In `hosts`, `.a.b` is that name or any below it, `*.a.b` only those below, and another `*` is any text
within one label. `path` is a regex for the start of the path.
"""

from typing import NamedTuple

from urlcrack.catalog.sites import reveals
from urlcrack.catalog.unpacking import (
    Finder,
    Step,
    amp_scheme,
    base64,
    dotted_field,
    drop,
    form_key,
    google_target,
    in_path,
    in_tail,
    json_key,
    param,
    pct,
    pct_if_encoded,
    pct_or_raw,
    postmark_scheme,
    proofpoint_v2,
    proofpoint_v3,
    text,
    translate_proxy,
    two_slashes,
    url_field,
    zlib,
)


class Wrapper(NamedTuple):
    name: str
    hosts: str
    path: str
    # Without a finder the wrapper is opaque.
    find: Finder | None = None
    steps: tuple[Step, ...] = (pct,)
    # The wrapper names only a host.
    hint: bool = False
    # It also runs on customers' own hosts, where its shape supports only a guess.
    anywhere: bool = False
    reveal: reveals.Revealer | None = None


def _each(pattern: str, fillers: str) -> str:
    return " ".join(pattern.format(filler) for filler in fillers.split())


# Listed, because anyone can register google.<another suffix>.
_GOOGLE = _each(
    ".google.{}",
    "com ad ae al am as at az ba be bf bg bi bj bs bt by ca cat cd cf cg ch ci cl cm cn cv cz de dj dk dm dz "
    "ee es fi fm fr ga ge gg gl gm gr gy hn hr ht hu ie im iq is it je jo kg ki kz la li lk lt lu lv md me "
    "mg mk ml mn mu mv mw ne nl no nr nu pl pn ps pt ro rs ru rw sc se sh si sk sm sn so sr st td tg tl tm "
    "tn to tt vu ws "
    + _each("co.{}", "ao bw ck cr id il in jp ke kr ls ma mz nz th tz ug uk uz ve vi za zm zw")
    + " "
    + _each(
        "com.{}",
        "af ag ar au bd bh bn bo br bz co cu cy do ec eg et fj gh gi gt hk jm kh kw lb ly mm mt mx my na ng "
        "ni np om pa pe pg ph pk pr py qa sa sb sg sl sv tj tr tw ua uy vc vn",
    ),
)
_PROOFPOINT = "urldefense.proofpoint.com urldefense.com urldefense.us"
_SHORTENERS = (
    "bit.ly bitly.com j.mp t.co tinyurl.com goo.gl maps.app.goo.gl g.co forms.gle ow.ly is.gd v.gd buff.ly "
    "rebrand.ly cutt.ly shorturl.at tiny.cc rb.gy t.ly s.id lnkd.in fb.me amzn.to a.co aka.ms 1drv.ms "
    "trib.al dlvr.it ift.tt bit.do qrco.de clck.ru vk.cc t.cn u.to x.gd shorte.st adf.ly soo.gd "
    "tr.ee wp.me dub.sh bl.ink short.gy urlz.fr han.gl hubs.ly eepurl.com vm.tiktok.com *.page.link *.app.link"
)
_ROOT = r"/\Z"
_ANY = "/."
_URL, _U = param("url"), param("u")

GATEWAYS = (
    Wrapper(
        "Microsoft Safe Links",
        "*.safelinks.protection.outlook.com *.safelinks.protection.office365.us",
        r"/(?:ap/[^/]+/?)?\Z",
        _URL,
        reveal=reveals.safe_links,
    ),
    Wrapper(
        "Safe Links in Teams",
        "statics.teams.cdn.office.net teams.public.onecdn.static.microsoft",
        r"/evergreen-assets/safelinks/\d+/atp-safelinks\.html\Z",
        _URL,
    ),
    Wrapper("Proofpoint v1", _PROOFPOINT, r"/v1/url\Z", pct_or_raw("u", until="k"), ()),
    Wrapper("Proofpoint v2", _PROOFPOINT, r"/v2/url\Z", _U, (proofpoint_v2, pct)),
    Wrapper(
        "Proofpoint v3",
        _PROOFPOINT,
        "/v3/__",
        in_tail(r"/v3/__(.*__;[\w=-]*+)(?:!|%21|\Z)"),
        (proofpoint_v3, two_slashes),
    ),
    Wrapper("Proofpoint Isolation", ".urlisolation.com", r"/browser/?\Z", _URL),
    Wrapper("Barracuda", "linkprotect.cudasvc.com", r"/url\Z", param("a")),
    Wrapper("Cisco Secure Email", "secure-web.cisco.com", "/[^/]+/", in_path(r"\A/[^/]+/(.+)")),
    Wrapper("Sophos", "*.protection.sophos.com", _ROOT, _U, (pct, base64, text)),
    Wrapper("Trend Micro", "*-ctp.trendmicro.com *-urlprotect.trendmicro.com", r"/wis/clicktime/v1/query\Z", _URL),
    Wrapper("Symantec", "clicktime.symantec.com", _ANY, pct_or_raw("u"), ()),
    Wrapper("Trellix (FireEye)", "protect2.fireeye.com", r"(?:/v1)?/url\Z", pct_or_raw("u"), ()),
    Wrapper(
        "Check Point (Avanan)",
        "protect.checkpoint.com url.avanan.click",
        r"/v2/(?:r\d+/)?___",
        in_tail(r"/v2/(?:r\d+/)?___(.*)___\."),
        (two_slashes,),
    ),
    Wrapper(
        "INKY",
        "shared.outlook.inky.com",
        r"/link\Z",
        param("t"),
        (pct, dotted_field(1), base64, zlib, json_key("url")),
    ),
    Wrapper(
        "Egress (KnowBe4)",
        "links.*.defend.egress.com",
        r"/Warning\Z",
        param("Base64Url"),
        (pct, base64, zlib, text),
        reveal=reveals.fields(customer_domain="Domain"),
    ),
    Wrapper(
        "Forcepoint",
        "webdefence.global.blackspider.com",
        r"/urlwrap/?\Z",
        param("q"),
        (pct, base64, drop(1), zlib, url_field),
    ),
    Wrapper("Libraesva", "urlsand.esvalabs.com", _ROOT, pct_or_raw("u", until="e"), ()),
    Wrapper("EdgePilot", "link.edgepilot.com", "/[sx]/", pct_or_raw("u"), ()),
    Wrapper("Trustwave", "scanmail.trustwave.com", _ROOT, _U),
    Wrapper("Topsec", "scanner.topsec.com", _ROOT, _U),
    Wrapper("Zix", "link.zixcentral.com", "/u/", _U),
    Wrapper("Hornetsecurity", "atpscan.global.hornetsecurity.com", r"/(?:index\.php)?\Z", _U),
    Wrapper("Vade", "*.vadesecure.com", r"/(?:v4|safeproxy/v[34])/?\Z", _U),
    Wrapper("TitanHQ", "linklock.titanhq.com", r"/analyse\Z", _URL),
    Wrapper("FortiMail", "", "/fmlurlsvc/", _URL, anywhere=True),
    Wrapper("Mimecast", "protect-*.mimecast.com url.*.m.mimecastprotect.com", "/s/", param("domain"), hint=True),
    Wrapper("Intermedia", "url.emailprotection.link", "/"),
    Wrapper("VIPRE", "url*.mailanyone.net", "/"),
    Wrapper("Darktrace", "*.z.antigena.com", "/l/"),
)

TRACKERS = (
    Wrapper("Amazon SES", "*.r.*.awstrack.me", "/C?L0/", in_path(r"\A/C?L0/([^/]+)"), anywhere=True),
    Wrapper(
        "Mandrill",
        ".mandrillapp.com",
        "/track/click/",
        param("p"),
        (pct, base64, json_key("p"), json_key("url")),
        anywhere=True,
    ),
    Wrapper(
        "Mailgun",
        "email.mailgun.net email.mailgun.org",
        "/c/eJ",
        in_path(r"\A/c/([^/]+)"),
        (pct, base64, zlib, form_key("l")),
        anywhere=True,
    ),
    Wrapper(
        "Postmark",
        "click.pstmrk.it track.pstmrk.it",
        "/[23][st]{1,2}/",
        in_path(r"\A/(\w+/[^/]+)"),
        (pct, postmark_scheme),
    ),
    Wrapper(
        "ActiveCampaign",
        _each("*.acemln{}.com", "a b c d"),
        r"/Prod/link-tracker\Z",
        param("redirectUrl"),
        (pct, base64, text, pct_if_encoded),
        anywhere=True,
    ),
    Wrapper(
        "Customer.io",
        "e.customeriomail.com",
        "/e/c/",
        in_path(r"\A/e/c/([^/]+)"),
        (pct, base64, json_key("href")),
        anywhere=True,
    ),
    Wrapper(
        "Kit",
        "click.convertkit-mail.com " + _each("click.convertkit-mail{}.com", "2 3 4 5 6"),
        _ANY,
        in_path(r"/([^/]+)\Z"),
        (pct, base64, text),
    ),
    Wrapper("Substack", ".substack.com", "/redirect/", in_path(r"\A/redirect/2/([^./]+)"), (base64, json_key("e"))),
    Wrapper("iContact", "click.icptrack.com", r"/icp/relay\.php\Z", param("destination"), anywhere=True),
    Wrapper("GovDelivery", "links.govdelivery.com", r"/track\Z", _URL),
    Wrapper("SendGrid", "*.ct.sendgrid.net", "/(?:ls|wf)/click"),
    Wrapper("Mailchimp", "*.list-manage.com", "/track/click"),
    Wrapper("Constant Contact", "*.rs6.net", "/"),
    Wrapper("HubSpot", "*.hubspotlinks.com", "/"),
    Wrapper("Salesforce", "cl.exct.net cl.*.exct.net", "/"),
    Wrapper("Mailjet", "*.mjt.lu", "/"),
)

REDIRECTORS = (
    Wrapper("Google redirect", _GOOGLE, r"/url\Z", google_target),
    Wrapper("Google AMP", _GOOGLE, "/amp/.", in_tail("/amp/(.+)"), (amp_scheme,)),
    Wrapper("AMP cache", ".cdn.ampproject.org", "/[cv]/", in_tail("/[cv]/(.+)"), (amp_scheme,)),
    Wrapper("Google Translate", _GOOGLE.replace(".google", "translate.google"), r"/(?:translate|website)\Z", _U),
    Wrapper("Google Translate proxy", "*.translate.goog", "/", translate_proxy, ()),
    Wrapper(
        "Google ads",
        ".googleadservices.com .doubleclick.net " + _GOOGLE,
        r"(?:/pagead)?/aclk\Z|/pcs/click\Z",
        param("adurl"),
    ),
    Wrapper("DoubleClick", ".googleadservices.com .doubleclick.net", ".*(?:clk|click)", param("adurl")),
    Wrapper("YouTube", ".youtube.com", r"/redirect\Z", param("q")),
    Wrapper("Bing", ".bing.com", r"/ck/a\Z", _U, (pct, drop(2), base64, text)),
    Wrapper("Yahoo", "r.search.yahoo.com", _ANY, in_path("/RU=([^/]+)(?=/R[KU]=)")),
    Wrapper("DuckDuckGo", ".duckduckgo.com", r"/l/?\Z", param("uddg")),
    Wrapper("Facebook", "l.facebook.com lm.facebook.com www.facebook.com l.messenger.com", r"/l\.php\Z", _U),
    Wrapper("Instagram, Threads", "l.instagram.com l.threads.net l.threads.com", _ROOT, _U),
    Wrapper("LinkedIn", ".linkedin.com", r"/(?:safety/go|redir/redirect)/?\Z", _URL),
    Wrapper("Slack", ".slack-redir.net", r"/link\Z", _URL),
    Wrapper("Reddit", "out.reddit.com", "/", _URL),
    Wrapper("Steam", ".steamcommunity.com", r"/linkfilter/?\Z", param("url", "u")),
    Wrapper("Medium", ".medium.com", r"/r/?\Z", _URL),
    Wrapper("VK", ".vk.com", r"/away\.php\Z", param("to")),
    Wrapper("Tumblr", "t.umblr.com", r"/redirect\Z", param("z")),
    Wrapper("Bluesky", "go.bsky.app", r"/redirect\Z", _U),
    Wrapper(
        "GMX, WEB.DE, mail.com",
        "deref-gmx.net deref-gmx.com deref-web.de deref-mail.com deref-1und1.de",
        r"/mail/client/(?:[^/]+/)?dereferrer/?\Z",
        param("redirectUrl"),
    ),
    Wrapper("Referrer hider", ".href.li .anonym.to", _ROOT, in_tail(r"/?\?(.+)"), ()),
    Wrapper(
        "Wayback Machine (an archived copy)",
        "web.archive.org",
        r"/web/\d{1,14}(?:[a-z]{2}_)?/.",
        in_tail(r"/web/\w+/(.+)"),
        (two_slashes,),
    ),
    Wrapper("Link shortener", _SHORTENERS, _ANY),
)

GROUPS = {"Mail gateways": GATEWAYS, "Click trackers": TRACKERS, "Redirectors and proxies": REDIRECTORS}
WRAPPERS = GATEWAYS + TRACKERS + REDIRECTORS
