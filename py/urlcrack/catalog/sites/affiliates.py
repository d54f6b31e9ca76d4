"""Ad and affiliate networks, of which only their redirects are known."""

from urlcrack.catalog.sites.site import (
    CLEARURLS,
    DEBOUNCE,
    ROOT,
    SAMPLES,
    SUBLIME,
    Purpose,
    Site,
    Wrapper,
    affiliate,
    each,
)
from urlcrack.catalog.unpacking import either, in_tail, param, pct_if_encoded, to_the_end

PEPPERJAM = Site(
    "Pepperjam",
    each("www.{}.com", "pntrac pjtra pntrs gopjn pjatr") + " c.pepperjamnetwork.com",
    SAMPLES,
    (affiliate("/(?:t/|click)", "url"),),
)
SKIMLINKS = Site("Skimlinks", "go.skimresources.com .redirectingat.com", SAMPLES, (affiliate("/", "url"),))
VIGLINK = Site("Sovrn (VigLink)", "redirect.viglink.com", SAMPLES, (affiliate("/", "u"),))
TRADEDOUBLER = Site(
    "Tradedoubler",
    "clk*.tradedoubler.com redir.tradedoubler.com",
    SAMPLES,
    (affiliate("/(?:click|projectr)", "url", "_td_deeplink"),),
)
DIGIDIP = Site("digidip", "*.digidip.net", DEBOUNCE, (affiliate(r"/visit\Z", "url").among_pages(),))
EFFILIATION = Site("Effiliation", "track.effiliation.com", DEBOUNCE, (affiliate("/", "url"),))
GENIUSLINK = Site(
    "Geniuslink", "target.georiot.com buy.geni.us", SAMPLES, (affiliate(r"/(?:Proxy\.ashx)?\Z", "GR_URL"),)
)
# It auctions each click, so the buyer may be another shop.
NARRATIV = Site(
    "Howl (Narrativ)",
    ".narrativ.com howl.me shop-links.co api.bam-x.com",
    DEBOUNCE,
    (affiliate("/(?:api/v0/client_redirect|api/v1/clickmate|link)", "url").among_pages().unproven(),),
)
AVANTLINK = Site("AvantLink", ".avantlink.com", SAMPLES, (affiliate(r"/click\.php\Z", "url").among_pages(),))
FLEXOFFERS = Site(
    "FlexOffers", "track.flexlinks.com track.flexlinkspro.com", DEBOUNCE, (affiliate(r"/[ag]\.ashx\Z", "url"),)
)
COMMISSION_FACTORY = Site("Commission Factory", "t.cfjump.com", DEBOUNCE, (affiliate("/.", "Url"),))
BUTTON = Site("Button", "r.bttn.io", DEBOUNCE, (affiliate("/", "btn_url"),))
TRACKONOMICS = Site("Trackonomics", "clicks.trx-hub.com", DEBOUNCE, (affiliate("/xid/", "q"),))
CLIXGALORE = Site("clixGalore", "www.clixgalore.com", DEBOUNCE, (affiliate(r"/Lead\.aspx\Z", "AffDirectURL", "LP"),))
CONNEXITY = Site("Connexity", "rd.bizrate.com rd.connexity.net", DEBOUNCE, (affiliate(r"/rd2?\Z", "t"),))
AUDIENCE_MANAGER = Site(
    "Adobe Audience Manager", "*.demdex.net", DEBOUNCE, (affiliate(r"/event\Z", "d_rd").among_pages(),)
)
CRITEO = Site("Criteo", "cat.criteo.com", DEBOUNCE, (affiliate(r"/beacon\Z", "dest"),))
NEUSTAR = Site("Neustar", "d.agkn.com", DEBOUNCE, (affiliate("/pixel/", "l0", "l1"),))
RECRUITICS = Site("Recruitics", "jsv3.recruitics.com", DEBOUNCE, (affiliate(r"/redirect\Z", "rx_url"),))
ZIFF_DAVIS = Site(
    "Ziff Davis", each("cc.{}.com", "zdnet cnet mashable techbargains"), DEBOUNCE, (affiliate("/v1/", "url"),)
)
MEDIAMARKT = Site(
    "MediaMarkt, Saturn",
    "pvn.mediamarkt.de pvn.saturn.de",
    DEBOUNCE,
    (affiliate("/trck/eclick/", "url").among_pages(),),
)
CHIP = Site("CHIP", "x.chip.de", DEBOUNCE, (affiliate("/linktrack/button/", "url").among_pages(),))
GETPRICE = Site("Getprice", ".getprice.com.au", DEBOUNCE, (affiliate(r"/prodhits\.aspx\Z", "link").among_pages(),))
IDEALO = Site("idealo", ".idealo-partner.com", CLEARURLS, (affiliate("/", "trg"),))
PARTNER_ADS = Site(
    "Partner-Ads", ".partner-ads.com", CLEARURLS, (affiliate(r"/(?:\w\w/klikbanner\.php)?\Z", "htmlurl").among_pages(),)
)
SMARTREDIRECT = Site("smartredirect.de", ".smartredirect.de", CLEARURLS, (affiliate("/", "url"),))
WEBGAINS = Site("Webgains", "track.webgains.com", SAMPLES, (affiliate(r"/click\.html\Z", "wgtarget"),))
ADFORM = Site("Adform", "track.adform.net", CLEARURLS, (affiliate("/C/", "ckurl").among_pages(),))
EXACTAG = Site("Exactag", "*.exactag.com", SUBLIME, (affiliate(r"/ai\.aspx\Z", "url").among_pages(),))
YIELDKIT = Site("Yieldkit", "*.srvtrck.com", CLEARURLS, (affiliate("/v1/redirect", "url"),))
CCBILL = Site("CCBill", "refer.ccbill.com", CLEARURLS, (affiliate(r"/cgi-bin/clicks\.cgi\Z", "HTML"),))
XANDR = Site(
    "Xandr",
    "secure.adnxs.com ib.adnxs.com",
    SUBLIME,
    (
        Wrapper(
            Purpose.AFFILIATE,
            r"/(?:seg|px|getuid)\Z",
            either(param("redir"), in_tail(r"/getuid\?(https?[:%].*)")),
            (pct_if_encoded,),
            shares_host=True,
        ),
    ),
)
EQUATIV = Site("Equativ", "*.smartadserver.com", SUBLIME, (affiliate(r"/click\Z", "go").among_pages(),))
SHOPPERMEET = Site("Shoppermeet", "link.shoppermeet.net", SUBLIME, (affiliate("/deep-link", "url"),))
PARTNERIZE = Site(
    "Partnerize",
    ".prf.hn",
    SAMPLES,
    (
        Wrapper(
            Purpose.AFFILIATE,
            "/click/",
            to_the_end("/click/(?:(?!destination:)[^/?]*+/)*+destination:"),
            (pct_if_encoded,),
        ),
    ),
)
APPSFLYER = Site("AppsFlyer OneLink", "*.onelink.me", SAMPLES, (affiliate("/."),))
CLICKBANK = Site("ClickBank", "*.hop.clickbank.net", SAMPLES, (affiliate(ROOT),))
