"""Sites that send their users' links through a page of their own."""

import re

from urlcrack.catalog.sites.site import DEBOUNCE, DECODERS, ROOT, SAMPLES, SUBLIME, URLPURIFY, Site, redirector
from urlcrack.catalog.unpacking import either, in_path, in_tail, param, pct, pct_if_encoded, to_the_end


def _without_signature(value: str) -> str:
    """Disqus puts a colon and a signature after the target. In `http://a.example:80` the colon starts a port."""
    return re.sub(r":[\w-]{27}\Z", "", value)


def _niconico_page(name: str) -> str:
    return (
        f"https://seiga.nicovideo.jp/seiga/{name}"
        if name.startswith("im")
        else f"https://www.nicovideo.jp/watch/{name}"
    )


# What each letter stands for after a 0.
_FEEDSPORTAL = "A0 B. C/ D? E- F= G& H, I_ J% K+ Lhttp:// Mhttps:// N.com O.co.uk P; Q| R: Swww. T# U$ V~ W! X( Y) ZZ"


def _feedsportal_target(packed: str) -> str:
    meanings = {each[0]: each[1:] for each in _FEEDSPORTAL.split()}
    return re.sub("0([A-Z])", lambda pair: meanings[pair[1]], packed)


DISQUS = Site("Disqus", "disq.us", SAMPLES, redirector(r"/(?:url)?\Z", param("url"), (pct, _without_signature)))
DEVIANTART = Site(
    "DeviantArt", ".deviantart.com", SAMPLES, redirector(r"/[^/]+/outgoing\Z", to_the_end(r"/[^/]+/outgoing\?"), ())
)
MOZILLA = Site(
    "Mozilla",
    "outgoing.prod.mozaws.net prod.outgoing.prod.webservices.mozgcp.net",
    SAMPLES,
    redirector("/v1/", in_path(r"\A/v1/[0-9a-f]{64}/(.+)")),
)
CURSEFORGE = Site(
    "CurseForge", ".curseforge.com", SAMPLES, redirector(r"/linkout\Z", param("remoteUrl"), (pct, pct_if_encoded))
)
RESEARCHGATE = Site("ResearchGate", "www.researchgate.net", SAMPLES, redirector("/deref/", in_path(r"\A/deref/(.+)")))
JUSTPASTE = Site("JustPaste.it", "justpaste.it", SUBLIME, redirector("/redirect/", in_path(r"\A/redirect/[^/]+/(.+)")))
PIXIV = Site(
    "pixiv",
    "www.pixiv.net",
    DECODERS,
    redirector(r"/jump\.php\Z", either(param("url"), in_tail(r"/jump\.php\?(https?[:%].*)"))),
)
NICONICO = Site(
    "Niconico", "nico.ms", URLPURIFY, redirector("/.", in_path(r"\A/((?:sm|nm|so|im)[0-9]+)\Z"), (_niconico_page,))
)
EVERNOTE = Site("Evernote", "www.evernote.com", SAMPLES, redirector(r"/OutboundRedirect\.action\Z", param("dest")))
YELP = Site("Yelp", ".yelp.com", SAMPLES, redirector(r"/biz_redir\Z", param("url")))
POCKET = Site("Pocket", ".getpocket.com", SAMPLES, redirector(r"/redirect\Z", param("url")))
FLIPBOARD = Site("Flipboard", ".flipboard.com", URLPURIFY, redirector(r"/redirect\Z", param("url")))
HASHNODE = Site("Hashnode", "hashnode.com", URLPURIFY, redirector(r"/util/redirect\Z", param("url")))
EMBEDLY = Site(
    "Embedly (an embedded page)", "cdn.embedly.com", SAMPLES, redirector(r"/widgets/media\.html\Z", param("src"))
)
SCRIBBLELIVE = Site("ScribbleLive", "sherlock.scribblelive.com", DEBOUNCE, redirector(r"/r\Z", param("u")))
FOROCOCHES = Site("ForoCoches", ".forocoches.com", DEBOUNCE, redirector(r"/link\.php\Z", param("url")))
MCPEDL = Site("MCPEDL", "mcpedl.com", DEBOUNCE, redirector(r"/leaving/?\Z", param("url")))
INDIATIMES = Site("Indiatimes", ".indiatimes.com", SUBLIME, redirector(r"/etl\.php\Z", param("url")))
ZHIHU = Site("Zhihu", "link.zhihu.com", SAMPLES, redirector(ROOT, param("target")))
JUEJIN = Site("Juejin", "link.juejin.cn link.juejin.im", SAMPLES, redirector(ROOT, param("target")))
CSDN = Site("CSDN", "link.csdn.net", SAMPLES, redirector(ROOT, param("target")))
JIANSHU = Site("Jianshu", "links.jianshu.com", SAMPLES, redirector(r"/go\Z", param("to")))
GITEE = Site("Gitee", "gitee.com", SAMPLES, redirector(r"/link\Z", param("target")))
SSPAI = Site("sspai", "sspai.com", SAMPLES, redirector(r"/link\Z", param("target")))
DOUBAN = Site("Douban", "www.douban.com", SAMPLES, redirector(r"/link2/?\Z", param("url")))
OSCHINA = Site("OSChina", "www.oschina.net", SAMPLES, redirector(r"/action/GoToLink\Z", param("url")))
TENCENT_CLOUD = Site(
    "Tencent Cloud", "cloud.tencent.com", SAMPLES, redirector(r"/developer/tools/blog-entry\Z", param("target"))
)
WEIBO = Site("Weibo", "weibo.cn", SAMPLES, redirector(r"/sinaurl\Z", param("u", "toasturl")))
# Its `enc` is encrypted.
SEGMENTFAULT = Site("SegmentFault", "link.segmentfault.com", SAMPLES, redirector(ROOT))
# The service has closed, so nobody knows what its host does now.
FEEDSPORTAL = Site(
    "FeedsPortal",
    "*.feedsportal.com",
    SAMPLES,
    redirector("/c/.*/l/0[LM]", in_path(r"/(0[LM]\w+)/story01\.htm\Z"), (_feedsportal_target,)).unproven(),
)
