"""Google's redirects, ads and storage. Its other services are in google_pages.py."""

import re

from urlcrack.catalog.protobuf import fields_of
from urlcrack.catalog.signing.requirements import Check, Rules, version_2_check, version_4_rules
from urlcrack.catalog.signing.signatures import Fields, version_2, version_4
from urlcrack.catalog.sites.site import (
    ADGUARD,
    ANY_PATH,
    BRAVE,
    CLEARURLS,
    DEBOUNCE,
    ROOT,
    SAMPLES,
    TRACKING_LISTS,
    UNCONFIRMED,
    VENDOR,
    Need,
    OwnTrackers,
    Site,
    Trackers,
    campaign_tags,
    each,
    redirector,
)
from urlcrack.catalog.unpacking import (
    Wrapped,
    base64,
    either,
    in_path,
    in_tail,
    only,
    param,
    pct_if_encoded,
    to_the_end,
    under_scheme,
)
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import Parsed, cut_by_form
from urlcrack.text.percent import unescape

# Listed, because anyone can register google.<another suffix>.
_DOMAINS = each(
    ".google.{}",
    "com ad ae al am as at az ba be bf bg bi bj bs bt by ca cat cd cf cg ch ci cl cm cn cv cz de dj dk dm dz "
    "ee es fi fm fr ga ge gg gl gm gr gy hn hr ht hu ie im iq is it je jo kg ki kz la li lk lt lu lv md me "
    "mg mk ml mn mu mv mw ne nl no nr nu pl pn ps pt ro rs ru rw sc se sh si sk sm sn so sr st td tg tl tm "
    "tn to tt vu ws "
    + each("co.{}", "ao bw ck cr id il in jp ke kr ls ma mz nz th tz ug uk uz ve vi za zm zw")
    + " "
    + each(
        "com.{}",
        "af ag ar au bd bh bn bo br bz co cu cy do ec eg et fj gh gi gt hk jm kh kw lb ly mm mt mx my na ng "
        "ni np om pa pe pg ph pk pr py qa sa sb sg sl sv tj tr tw ua uy vc vn",
    ),
)
SEARCH_HOSTS = _DOMAINS.replace(".google", "www.google") + " google.com"
_SEARCH_PAGE = r"/(?:search|webhp)?\Z"
_AD_SERVERS = ".googleadservices.com .doubleclick.net"
_find_q_or_url, _find_url = param("q", "url"), param("url")


def _redirect_target(wrapped: Wrapped) -> list[str]:
    """`q` or `url`; in a search result `q` holds the search terms instead."""
    values, urls = _find_q_or_url(wrapped), set(_find_url(wrapped))
    return [value for value in values if not urls or value in urls or not _are_search_terms(unescape(value))]


def _are_search_terms(text: str) -> bool:
    return "/" not in text and cut_by_form(text)[0] is Form.RELATIVE


def _translated_page(wrapped: Wrapped) -> list[str]:
    link = wrapped.link
    reference, own = link.reference, {each.key: each.value or "" for each in link.params}
    label = own.get("_x_tr_hp", "") + (link.host.name if link.host else "").removesuffix(".translate.goog")
    encodings = own.get("_x_tr_enc", "").split(",")
    label = label.removeprefix("1-") if "1" in encodings else label
    prefix = "xn--" if "0" in encodings and label.startswith("0-") else ""
    host = prefix + "-".join(piece.replace("-", ".") for piece in label[2 if prefix else 0 :].split("--"))
    is_ambiguous = any(own[each.key] != (each.value or "") for each in link.params if each.key.startswith("_x_tr_"))
    if is_ambiguous or not re.fullmatch(r"[\w.-]+", host):
        return []
    pieces = [] if reference.query is None else reference.query.split("&")
    kept = [piece for piece in pieces if not piece.startswith("_x_tr_")]
    query = "?" + "&".join(kept) if kept else ""
    fragment = "" if reference.fragment is None else "#" + reference.fragment
    return [f"{'http' if own.get('_x_tr_sch') == 'http' else 'https'}://{host}{wrapped.path}{query}{fragment}"]


def _amp_query(url: str) -> str:
    """The first %3F stands for the target's ?, unless it has a raw one, or it is part of a further, encoded URL."""
    escape = re.search("[?#]|%2F|(%3F)", url, re.IGNORECASE)
    return f"{url[: escape.start()]}?{url[escape.end() :]}" if escape and escape[1] else url


def _amp_scheme(rest: str) -> str:
    return under_scheme("https", rest[2:]) if rest.startswith("s/") else under_scheme("http", rest)


def _news_article(data: bytes) -> str:
    return only([value.decode() for number, value in fields_of(data) if number == 4 and isinstance(value, bytes)])


def _readable_news_id(wrapped: Wrapped) -> list[str]:
    """Newer ids hold a key to Google's own record, which starts with AU_yqL."""
    ids = in_path(r"/(CBMi[A-Za-z0-9_-]+)\Z")(wrapped)
    return [each for each in ids if b"http" in base64(each[:16].ljust(16, "A"))]


def _storage_rules(fields: Fields, link: Parsed) -> Rules | None:
    return version_4_rules("Google Cloud Storage", "X-Goog-", fields, public_key_shape="(?:[0-9a-f]{256}){1,4}")


GOOGLE = Site(
    "Google",
    _DOMAINS,
    SAMPLES,
    redirector(r"/url\Z", _redirect_target, name="Google redirect"),
    OwnTrackers(
        "Google search session or browser details",
        "ved ei sei sa oq gs_* sca_esv sca_upv sclient source sourceid client uact iflsig ictx fbs sstk bih biw dpr",
        BRAVE,
        path=_SEARCH_PAGE,
        hosts=SEARCH_HOSTS,
    ),
    OwnTrackers(
        "Google search session or browser details",
        "sxsrf rlz aqs gws_rd gfe_rd cshid vet",
        CLEARURLS,
        path=_SEARCH_PAGE,
        hosts=SEARCH_HOSTS,
    ),
    OwnTrackers("Google Play campaign tag", "pcampaignid", CLEARURLS, hosts="play.google.com"),
    Need("Google's sign-in pages can fail without it", CLEARURLS, hosts="accounts.google.com myaccount.google.com"),
)
AMP = Site(
    "AMP cache",
    ".cdn.ampproject.org",
    SAMPLES,
    redirector(
        # A host must follow, since Google's own pages about AMP are under /amp/ too.
        r"/amp/(?:s/.|[^/]*[.%:0-9])",
        to_the_end("/amp/"),
        (_amp_scheme,),
        name="Google AMP",
        hosts=_DOMAINS,
        unescape=_amp_query,
    ),
    redirector("/[cvi]/", to_the_end("/[cvi]/"), (_amp_scheme,)),
    Trackers("Google AMP analytics", "usqp", ADGUARD),
)
TRANSLATE = Site(
    "Google Translate",
    _DOMAINS.replace(".google", "translate.google"),
    SAMPLES,
    redirector(r"/(?:translate|website)\Z", param("u")),
    redirector("/", _translated_page, (), name="Google Translate proxy", hosts="*.translate.goog"),
)
ADS = Site(
    "Google ads",
    _AD_SERVERS,
    SAMPLES,
    redirector(r"(?:/pagead)?/aclk\Z|/pcs/click\Z", param("adurl"), hosts=f"{_AD_SERVERS} {_DOMAINS}"),
    redirector(
        ".*(?:clk|click)",
        either(param("adurl", "ds_dest_url"), in_tail(r"[^?]*+\?(https?(?::|%3[Aa]).*)")),
        (pct_if_encoded,),
        name="DoubleClick",
    ),
    Trackers("Google ad click id", "gclid gclsrc dclid gbraid wbraid gad_source gad_campaignid srsltid", BRAVE),
)
ANALYTICS = Site(
    "Google Analytics",
    "",
    TRACKING_LISTS,
    campaign_tags("utm_* ga_source ga_medium ga_campaign ga_term ga_content ga_place", CLEARURLS),
    Trackers("Campaign tag for a site's own links", "itm_source itm_medium itm_campaign itm_content itm_term", ADGUARD),
    Trackers("Google Analytics visitor id", "_ga _gl", CLEARURLS),
    Trackers("Google Analytics visitor id", "_ga_* _gac _gcl_*", UNCONFIRMED),
    Need(
        "it is a map coordinate",
        UNCONFIRMED,
        r"[?&]utm_(?:zone=[0-9]{1,2}[a-z]?(?:&|$)|(?:east|north|[xyen])[a-z]*=[0-9]{5})",
        "utm_zone utm_east* utm_north* utm_x utm_y utm_e utm_n utm_hemisphere",
        anywhere=True,
    ),
    # SendGB's shape: a page for files whose only parameter is a token in mixed case.
    Need(
        "it looks like the id of a file, as some transfer services keep it there",
        UNCONFIRMED,
        r"/(?:upload|download|transfer|file)s?/?\?utm_source=(?-i:(?=\w*[a-z])(?=(?:[a-z]*+[A-Z0-9]){3})(?=\w*[A-Z]))[a-z0-9]{6,40}\Z",
        "utm_source",
        anywhere=True,
    ),
)
CLOUD_STORAGE = Site(
    "Google Cloud Storage",
    ".storage.googleapis.com",
    VENDOR,
    Check("x-goog-credential x-goog-algorithm", _storage_rules),
    version_2_check("Google Cloud Storage", "GoogleAccessId", "(?:[A-Za-z0-9+/=]{4}){7,}"),
    signers=(version_4("Google Cloud Storage", "x-goog-"), version_2("Google Cloud Storage", "googleaccessid")),
)
FIREBASE_AUTH = Site("Firebase Authentication", "*.firebaseapp.com", VENDOR, mailed_keys="oobcode apikey")
FIREBASE = Site(
    "Firebase App Distribution",
    "firebaseappdistribution.googleapis.com",
    TRACKING_LISTS,
    Need("the download fails without it", CLEARURLS, "^/app-binary-downloads/"),
)
NEWS = Site(
    "Google News",
    _DOMAINS.replace(".google", "news.google"),
    SAMPLES,
    redirector(r"/news/url\Z", param("url")),
    redirector(
        "(?:/__i)?(?:/rss)?(?:/rd)?/(?:articles|read)/.",
        _readable_news_id,
        (base64, _news_article),
        name="Google News article",
    ),
)
SCHOLAR = Site(
    "Google Scholar",
    _DOMAINS.replace(".google", "scholar.google"),
    SAMPLES,
    redirector(r"/scholar_url\Z", param("url")),
)
APP = Site(
    "Google app",
    "search.app share.google search.app.goo.gl",
    SAMPLES,
    redirector(ROOT, param("link"), hosts="search.app", source=DEBOUNCE),
    redirector(ANY_PATH, name="Google share link"),
)
# Each platform may have a target of its own.
DYNAMIC_LINKS = Site(
    "Firebase Dynamic Links",
    "",
    SAMPLES,
    redirector(ROOT, param("link", "ofl", "afl", "ifl", "ipfl"), hosts="*.page.link"),
)
WEB_LIGHT = Site("Google Web Light", ".googleweblight.com", SAMPLES, redirector(r"/i?\Z", param("lite_url", "u")))
