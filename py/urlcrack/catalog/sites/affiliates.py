"""Ad and affiliate networks, of which only their redirects are known."""

from urlcrack.catalog.sites.site import CLEARURLS, DEBOUNCE, ROOT, SAMPLES, SUBLIME, Site, affiliate, each
from urlcrack.catalog.unpacking import either, in_tail, param, pct_if_encoded, to_the_end

PEPPERJAM = Site(
    "Pepperjam",
    each("www.{}.com", "pntrac pjtra pntrs gopjn pjatr") + " c.pepperjamnetwork.com",
    SAMPLES,
    affiliate("/(?:t/|click)", param("url")),
)
SKIMLINKS = Site("Skimlinks", "go.skimresources.com .redirectingat.com", SAMPLES, affiliate("/", param("url")))
VIGLINK = Site("Sovrn (VigLink)", "redirect.viglink.com", SAMPLES, affiliate("/", param("u")))
TRADEDOUBLER = Site(
    "Tradedoubler",
    "clk*.tradedoubler.com redir.tradedoubler.com",
    SAMPLES,
    # Its fields are also written as name(value), with the target last.
    affiliate(
        "/(?:click|projectr)",
        either(param("url", "_td_deeplink"), in_tail(r"/click\?(?:(?!url\()\w++\([^()]*+\))*+url\((.+)\)\Z")),
    ),
)
DIGIDIP = Site("digidip", "*.digidip.net", DEBOUNCE, affiliate(r"/visit\Z", param("url"), shares_host=True))
EFFILIATION = Site("Effiliation", "track.effiliation.com", DEBOUNCE, affiliate("/", param("url")))
GENIUSLINK = Site(
    "Geniuslink", "target.georiot.com buy.geni.us", SAMPLES, affiliate(r"/(?:Proxy\.ashx)?\Z", param("GR_URL"))
)
# It auctions each click, so the buyer may be another shop.
NARRATIV = Site(
    "Howl (Narrativ)",
    ".narrativ.com howl.me shop-links.co api.bam-x.com",
    DEBOUNCE,
    affiliate("/(?:api/v0/client_redirect|api/v1/clickmate|link)", param("url"), shares_host=True).unproven(),
)
AVANTLINK = Site("AvantLink", ".avantlink.com", SAMPLES, affiliate(r"/click\.php\Z", param("url"), shares_host=True))
FLEXOFFERS = Site(
    "FlexOffers", "track.flexlinks.com track.flexlinkspro.com", DEBOUNCE, affiliate(r"/[ag]\.ashx\Z", param("url"))
)
COMMISSION_FACTORY = Site("Commission Factory", "t.cfjump.com", DEBOUNCE, affiliate("/.", param("Url")))
BUTTON = Site("Button", "r.bttn.io", DEBOUNCE, affiliate("/", param("btn_url")))
TRACKONOMICS = Site("Trackonomics", "clicks.trx-hub.com", DEBOUNCE, affiliate("/xid/", param("q")))
CLIXGALORE = Site(
    "clixGalore", "www.clixgalore.com", DEBOUNCE, affiliate(r"/Lead\.aspx\Z", param("AffDirectURL", "LP"))
)
CONNEXITY = Site("Connexity", "rd.bizrate.com rd.connexity.net", DEBOUNCE, affiliate(r"/rd2?\Z", param("t")))
AUDIENCE_MANAGER = Site(
    "Adobe Audience Manager", "*.demdex.net", DEBOUNCE, affiliate(r"/event\Z", param("d_rd"), shares_host=True)
)
CRITEO = Site("Criteo", "cat.criteo.com", DEBOUNCE, affiliate(r"/beacon\Z", param("dest")))
NEUSTAR = Site("Neustar", "d.agkn.com", DEBOUNCE, affiliate("/pixel/", param("l0", "l1")))
RECRUITICS = Site("Recruitics", "jsv3.recruitics.com", DEBOUNCE, affiliate(r"/redirect\Z", param("rx_url")))
ZIFF_DAVIS = Site(
    "Ziff Davis", each("cc.{}.com", "zdnet cnet mashable techbargains"), DEBOUNCE, affiliate("/v1/", param("url"))
)
MEDIAMARKT = Site(
    "MediaMarkt, Saturn",
    "pvn.mediamarkt.de pvn.saturn.de",
    DEBOUNCE,
    affiliate("/trck/eclick/", param("url"), shares_host=True),
)
CHIP = Site("CHIP", "x.chip.de", DEBOUNCE, affiliate("/linktrack/button/", param("url"), shares_host=True))
GETPRICE = Site(
    "Getprice", ".getprice.com.au", DEBOUNCE, affiliate(r"/prodhits\.aspx\Z", param("link"), shares_host=True)
)
IDEALO = Site("idealo", ".idealo-partner.com", CLEARURLS, affiliate("/", param("trg")))
PARTNER_ADS = Site(
    "Partner-Ads",
    ".partner-ads.com",
    CLEARURLS,
    affiliate(r"/(?:\w\w/klikbanner\.php)?\Z", param("htmlurl"), shares_host=True),
)
SMARTREDIRECT = Site("smartredirect.de", ".smartredirect.de", CLEARURLS, affiliate("/", param("url")))
WEBGAINS = Site("Webgains", "track.webgains.com", SAMPLES, affiliate(r"/click\.html\Z", param("wgtarget")))
# Semicolons divide its fields, and the target is the rest of the link.
ADFORM = Site(
    "Adform",
    "track.adform.net",
    CLEARURLS,
    affiliate(
        "/C/", either(param("ckurl"), to_the_end(r"/C/\?.*?(?<=[?;])cpdir=")), (pct_if_encoded,), shares_host=True
    ),
)
EXACTAG = Site("Exactag", "*.exactag.com", SUBLIME, affiliate(r"/ai\.aspx\Z", param("url"), shares_host=True))
YIELDKIT = Site("Yieldkit", "*.srvtrck.com", CLEARURLS, affiliate("/v1/redirect", param("url")))
CCBILL = Site("CCBill", "refer.ccbill.com", CLEARURLS, affiliate(r"/cgi-bin/clicks\.cgi\Z", param("HTML")))
XANDR = Site(
    "Xandr",
    "secure.adnxs.com ib.adnxs.com",
    SUBLIME,
    affiliate(
        r"/(?:seg|px|getuid)\Z",
        either(param("redir"), in_tail(r"/getuid\?(https?[:%].*)")),
        (pct_if_encoded,),
        shares_host=True,
    ),
)
EQUATIV = Site("Equativ", "*.smartadserver.com", SUBLIME, affiliate(r"/click\Z", param("go"), shares_host=True))
SHOPPERMEET = Site("Shoppermeet", "link.shoppermeet.net", SUBLIME, affiliate("/deep-link", param("url")))
PARTNERIZE = Site(
    "Partnerize",
    ".prf.hn",
    SAMPLES,
    affiliate("/click/", to_the_end("/click/(?:(?!destination:)[^/?]*+/)*+destination:"), (pct_if_encoded,)),
)
APPSFLYER = Site("AppsFlyer OneLink", "*.onelink.me", SAMPLES, affiliate("/."))
CLICKBANK = Site("ClickBank", "*.hop.clickbank.net", SAMPLES, affiliate(ROOT))
