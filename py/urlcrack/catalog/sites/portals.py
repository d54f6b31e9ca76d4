"""Search engines, webmail and archives."""

from urlcrack.catalog.sites.page_kinds import search_page
from urlcrack.catalog.sites.site import (
    ADGUARD,
    ANY_PATH,
    BRAVE,
    ROOT,
    SAMPLES,
    UNFURL,
    URLPURIFY,
    Site,
    Trackers,
    redirector,
)
from urlcrack.catalog.unpacking import in_path, param, pct_if_encoded, to_the_end, two_slashes, under_scheme

_RESULT = in_path("/RU=([^/]+)(?=/R[KU]=)")


def _archived(url: str) -> str:
    return pct_if_encoded(url) if url.lower().startswith(("http%3a", "https%3a")) else url


def _turbo_page(rest: str) -> str:
    """Older links have the s before the host."""
    return "https://" + (rest[2:] if rest.startswith("s/") else rest.replace("/s/", "/", 1))


def _translated_page(rest: str) -> str:
    if rest.startswith("https/"):
        return under_scheme("https", rest[6:])
    return under_scheme("http", rest.removeprefix("http/"))


YAHOO = Site(
    "Yahoo",
    "r.search.yahoo.com",
    SAMPLES,
    redirector(ANY_PATH, _RESULT),
    Trackers("Left by Yahoo's consent page", "guccounter guce_referrer guce_referrer_sig", ADGUARD),
)
AOL = Site("AOL", "search.aol.com", SAMPLES, redirector("/click/", _RESULT))
DUCKDUCKGO = Site(
    "DuckDuckGo",
    ".duckduckgo.com",
    SAMPLES,
    redirector(r"/l/?\Z", param("uddg")),
    search_page(
        "/(?:html/?|lite/?)?",
        "A DuckDuckGo",
        "q",
        {
            "ia": "The kind of results",
            "df": "How recent results must be",
            "t": "The browser or partner that sent the search",
            "kl": "The region",
        },
    )._replace(line="[A DuckDuckGo search for {q}]"),
)
GMX = Site(
    "GMX, WEB.DE, mail.com",
    "deref-gmx.net deref-gmx.com deref-web.de deref-mail.com deref-1und1.de",
    SAMPLES,
    redirector(r"/mail/client/(?:[^/]+/)?dereferrer/?\Z", param("redirectUrl")),
)
REFERRER_HIDER = Site("Referrer hider", ".href.li .anonym.to", SAMPLES, redirector(ROOT, to_the_end(r"/?\?"), ()))
WAYBACK_MACHINE = Site(
    "Wayback Machine (an archived copy)",
    "web.archive.org",
    SAMPLES,
    redirector(r"/web/\d{1,14}(?:[a-z]{2}_)?/.", to_the_end(r"/web/\w+/"), (_archived, two_slashes)),
)
YANDEX = Site(
    "Yandex",
    "",
    SAMPLES,
    redirector(
        r"(?:/turbo)?/(?:s/[\w-]++\.|[\w-]++\.[\w.-]++/s/)",
        to_the_end("(?:/turbo)?/"),
        (_turbo_page,),
        name="Yandex Turbo",
        hosts="*.turbopages.org",
    ),
    redirector(
        "/proxy_u/",
        to_the_end("/proxy_u/[^/]+/"),
        (_translated_page,),
        name="Yandex Translate",
        hosts="translated.turbopages.org",
    ),
    Trackers("Yandex click id", "yclid ysclid ymclid yadclid yadordid", BRAVE),
)
BAIDU = Site("Baidu", "www.baidu.com", SAMPLES, redirector(r"/link\Z"), search_page("/s", "A Baidu", "wd"))
SOGOU = Site("Sogou", "www.sogou.com weixin.sogou.com", SAMPLES, redirector(r"/link\Z"))
NAVER = Site("Naver", "cc.loginfra.com", URLPURIFY, redirector("/", param("u")))
YAHOO_SEARCH = Site(
    "Yahoo Search",
    ".search.yahoo.com",
    UNFURL,
    search_page(
        "/(?:yhs/)?search(?:;[^/]*)?|/search/[^/]+",
        "A Yahoo",
        "p",
        {
            "fr": "Where the search began",
            "b": "The number of the first result to show",
            "imgsz": "The size of images",
            "imgc": "The colour of images",
            "imgty": "The kind of images",
            "durs": "The length of videos",
            "vage": "How recent videos must be",
        },
    ),
)
BRAVE_SEARCH = Site(
    "Brave Search",
    "search.brave.com",
    UNFURL,
    search_page(
        "/(?:search|images|news|videos)",
        "A Brave",
        "q",
        {
            "tf": "How recent results must be",
            "offset": "How many pages to skip",
            "source": "Where the search began",
        },
    ),
)
YANDEX_SEARCH = Site(
    "Yandex Search",
    "ya.ru .yandex.ru .yandex.com",
    SAMPLES,
    search_page("/(?:images/|video/)?search", "A Yandex", "text", {"lr": "The region"}),
)
