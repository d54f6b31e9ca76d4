"""Email gateways, which rewrite the links in incoming email."""

import re

from urlcrack.catalog.sites.site import ANY_PATH, DECODERS, ROOT, SAMPLES, UNCONFIRMED, Facts, Site, gateway
from urlcrack.catalog.unpacking import (
    Wrapped,
    base64,
    dotted_field,
    drop,
    entities,
    first_value,
    in_path,
    in_tail,
    json_key,
    only,
    param,
    pct,
    pct_or_raw,
    text,
    to_the_end,
    two_slashes,
    with_https,
    zlib,
)
from urlcrack.syntax.packing import from_base64
from urlcrack.syntax.parsed import Parsed

_PROOFPOINT_TOKEN = re.compile(rb"\*(?:\*([A-Za-z0-9_-]))?")
_RUN_LENGTHS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"


def _proofpoint_v2(value: str) -> str:
    return value.replace("-", "%").replace("_", "/")


def _proofpoint_v3(value: str) -> str:
    """Put the characters of the trailer back where the stars stand."""
    body, _, trailer = value.rpartition("__;")
    removed, position = from_base64(trailer), 0

    def restore(token: re.Match[bytes]) -> bytes:
        nonlocal position
        start = position
        position += _RUN_LENGTHS.index(token[1]) + 2 if token[1] else 1
        while not token[1] and position < len(removed) and removed[position] & 0xC0 == 0x80:
            position += 1
        if position > len(removed):
            raise ValueError("its trailer is too short")
        return removed[start:position]

    return _PROOFPOINT_TOKEN.sub(restore, body.encode()).decode()


def _url_between_nuls(data: bytes) -> str:
    """The one URL among fields that NULs divide."""
    return only([field.decode() for field in re.findall(rb"(?i)(?:https?|ftp)://[^\0]+", data)])


def _check_point_target(wrapped: Wrapped) -> list[str]:
    """A raw # in the target takes the closing mark into the fragment, where it can no longer change the host."""
    find = in_tail(r"/v2/(?:r\d+/)?___(.*)___\.")
    return find(wrapped) or find(wrapped._replace(tail=wrapped.tail + wrapped.fragment))


def _check_point_escapes(url: str) -> str:
    """A further wrapper inside keeps what is its own: the escapes of an encoded URL, and Proofpoint's stars."""
    if "#" not in url and "%2f" not in url.partition("%23")[0].lower():
        url = url.replace("%23", "#", 1)
    return url if "__;" in url else re.sub(r"\*(?=[0-9A-F]{2})", "%", url)


def _egress_facts(link: Parsed) -> Facts:
    return (("customer domain", domain),) if (domain := first_value(link, "Domain")) else ()


PROOFPOINT = Site(
    "Proofpoint",
    "urldefense.proofpoint.com urldefense.com urldefense.us",
    SAMPLES,
    gateway(r"/v1/url\Z", pct_or_raw("u", "k", unescape_raw=pct), (), name="Proofpoint v1", unescape=entities),
    gateway(r"/v2/url\Z", param("u"), (_proofpoint_v2, pct), name="Proofpoint v2", unescape=entities),
    gateway(
        "/v3/__", in_tail(r"/v3/__(.*__;[\w=-]*+)(?:!|%21|\Z)"), (_proofpoint_v3, two_slashes), name="Proofpoint v3"
    ),
    gateway(r"/browser/?\Z", param("url"), name="Proofpoint Isolation", hosts=".urlisolation.com"),
)
BARRACUDA = Site("Barracuda", "linkprotect.cudasvc.com", SAMPLES, gateway(r"/url\Z", param("a")))
CISCO = Site("Cisco Secure Email", "secure-web.cisco.com", SAMPLES, gateway("/[^/]+/", in_path(r"\A/[^/]+/(.+)")))
SOPHOS = Site("Sophos", "*.protection.sophos.com", SAMPLES, gateway(ROOT, param("u"), (pct, base64, text)))
TREND_MICRO = Site(
    "Trend Micro",
    "*-ctp.trendmicro.com *-urlprotect.trendmicro.com",
    SAMPLES,
    gateway(r"/wis/clicktime/v1/query\Z", param("url")),
)
SYMANTEC = Site("Symantec", "clicktime.symantec.com", SAMPLES, gateway(ANY_PATH, pct_or_raw("u"), ()))
TRELLIX = Site("Trellix (FireEye)", "protect2.fireeye.com", SAMPLES, gateway(r"(?:/v1)?/url\Z", pct_or_raw("u"), ()))
CHECK_POINT = Site(
    "Check Point (Avanan)",
    "protect.checkpoint.com url.avanan.click",
    SAMPLES,
    gateway(r"/v2/(?:r\d+/)?___", _check_point_target, (two_slashes,), unescape=_check_point_escapes),
    gateway(r"/v1/(?:r\d+/)?url\Z", param("o"), name="Check Point v1", hosts="*.url-protection.com"),
)
INKY = Site(
    "INKY",
    "shared.outlook.inky.com",
    SAMPLES,
    gateway(r"/link\Z", param("t"), (pct, dotted_field(1), base64, zlib, json_key("url"))),
)
EGRESS = Site(
    "Egress (KnowBe4)",
    "links.*.defend.egress.com",
    SAMPLES,
    gateway(r"/Warning\Z", param("Base64Url"), (pct, base64, zlib, text), reveal=_egress_facts),
)
FORCEPOINT = Site(
    "Forcepoint",
    "webdefence.global.blackspider.com",
    SAMPLES,
    gateway(r"/urlwrap/?\Z", param("q"), (pct, base64, drop(1), zlib, _url_between_nuls)),
)
LIBRAESVA = Site("Libraesva", "urlsand.esvalabs.com", SAMPLES, gateway(ROOT, pct_or_raw("u", until="e"), ()))
EDGEPILOT = Site(
    "EdgePilot",
    "link.edgepilot.com",
    SAMPLES,
    gateway("/[sx]/", pct_or_raw("u", unescape_raw=lambda raw: raw.replace("%26", "&")), ()),
)
TRUSTWAVE = Site("Trustwave", "scanmail.trustwave.com", SAMPLES, gateway(ROOT, param("u")))
TOPSEC = Site("Topsec", "scanner.topsec.com", SAMPLES, gateway(ROOT, param("u")))
ZIX = Site("Zix", "link.zixcentral.com", DECODERS, gateway("/u/", param("u")))
HORNETSECURITY = Site(
    "Hornetsecurity",
    "atpscan.global.hornetsecurity.com seclinks.cloud-security.net",
    SAMPLES,
    gateway(r"/(?:index\.php)?\Z", param("u")),
)
VADE = Site(
    "Vade",
    "*.vadesecure.com",
    DECODERS,
    gateway(r"/(?:v4|safeproxy/v[34])/?\Z", param("u"), shares_host=True),
    gateway(
        r"/\d/[^/]+/.",
        to_the_end(r"/\d/[^/]+/"),
        (with_https,),
        name="Vade, older links",
        hosts="antiphishing.vadesecure.com",
        shares_host=True,
        source=SAMPLES,
    ),
)
TITANHQ = Site("TitanHQ", "linklock.titanhq.com", DECODERS, gateway(r"/analyse\Z", param("url")))
FORTIMAIL = Site("FortiMail", "", SAMPLES, gateway("/fmlurlsvc/", param("url"), anywhere=True))
MIMECAST = Site(
    "Mimecast",
    "protect-*.mimecast.com url.*.m.mimecastprotect.com l.*.a.mimecastprotect.com",
    SAMPLES,
    gateway(r"/(?:s/|l\Z)", param("domain"), hint=True),
)
INTERMEDIA = Site("Intermedia", "url.emailprotection.link", SAMPLES, gateway("/"))
VIPRE = Site("VIPRE", "url*.mailanyone.net", SAMPLES, gateway("/"))
DARKTRACE = Site("Darktrace", "*.z.antigena.com", SAMPLES, gateway("/l/"))
# Its `url` is only the target's origin.
MAILINBLACK = Site(
    "Mailinblack",
    "mibc-*.mailinblack.com",
    SAMPLES,
    gateway(r"/securelink/?\Z", param("key"), (pct, base64, json_key("url"))),
)
MENLO = Site("Menlo Security", "safe.menlosecurity.com", SAMPLES, gateway("/https?:/", to_the_end("/"), (two_slashes,)))
BITDEFENDER = Site("Bitdefender", "linkscan.io", UNCONFIRMED, gateway("/scan/"))
