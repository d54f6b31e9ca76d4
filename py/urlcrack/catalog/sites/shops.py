"""Shops, and sites for bookings, tickets and jobs."""

from urlcrack.catalog.sites.site import (
    ADGUARD,
    BRAVE,
    CLEARURLS,
    FIREFOX,
    SAMPLES,
    TRACKING_LISTS,
    UNCONFIRMED,
    VENDOR,
    Need,
    Site,
    Trackers,
    affiliate,
    each,
)

EBAY = Site(
    "eBay",
    each(".ebay.{}", "com ca de fr it es nl be at ch ie pl co.uk com.au com.sg com.hk"),
    TRACKING_LISTS,
    (affiliate("/rover/", "mpre").at(each("rover.ebay.{}", "com co.uk de"), SAMPLES),),
    own_trackers=(
        Trackers("Where the link was found", "_trkparms _trksid _from", CLEARURLS),
        Trackers("The search that led here", "hash", CLEARURLS, path="/itm/"),
        Trackers("Who shared the link, and how", "mkcid mkevt ssspo ssrc ssuid widget_ver media", BRAVE, path="/itm/"),
        Trackers(
            "Affiliate click id", "sssrc mkrid campid toolid customid amdata itmmeta itmprp", UNCONFIRMED, path="/itm/"
        ),
    ),
)
ALIEXPRESS = Site(
    "AliExpress",
    ".aliexpress.com .aliexpress.us .aliexpress.ru",
    TRACKING_LISTS,
    (affiliate("/.").at("s.click.aliexpress.com", SAMPLES),),
    own_trackers=(
        Trackers(
            "The search that led here",
            "spm scm scm_* scm-url pvid algo_* btsid ws_ab_test gps-id",
            CLEARURLS,
            path="/(?:item|i|store)/",
        ),
        Trackers("Affiliate click id", "aff_* mall_affr terminal_id sk", CLEARURLS, path="/(?:item|i|store)/"),
        Trackers("The search that led here", "pdp_npi curpageloguid", BRAVE, path="/item/"),
    ),
)
TAOBAO = Site(
    "Taobao, Tmall",
    ".taobao.com .tmall.com",
    TRACKING_LISTS,
    own_trackers=(
        Trackers("The search that led here", "spm scm pvid ali_refid ali_trackid abbucket utparam", CLEARURLS),
        Trackers("Who shared the link, and how", "ut_sk suid share_crt_v sp_tk", CLEARURLS),
    ),
)
ETSY = Site(
    "Etsy",
    ".etsy.com",
    TRACKING_LISTS,
    own_trackers=(
        Trackers("The search that led here", "click_key click_sum organic_search_click", CLEARURLS),
        Trackers("The search that led here", "ref ga_*", UNCONFIRMED, path="(?:/[a-z-]{2,5})?/listing/"),
    ),
)
WALMART = Site(
    "Walmart",
    ".walmart.com",
    TRACKING_LISTS,
    own_trackers=(Trackers("Where the link was found", "ath*", CLEARURLS, path="/ip/"),),
)
BEST_BUY = Site(
    "Best Buy",
    ".bestbuy.com",
    TRACKING_LISTS,
    own_trackers=(Trackers("Affiliate click id", "acampid mpid", CLEARURLS),),
)
SHOPEE = Site(
    "Shopee",
    each(".shopee.{}", "co.id tw vn ph com.my sg co.th com.br com.mx com.co cl"),
    TRACKING_LISTS,
    own_trackers=(Trackers("Where the link was found", "sp_atk xptdk", FIREFOX),),
)
FLIPKART = Site(
    "Flipkart",
    ".flipkart.com",
    TRACKING_LISTS,
    own_trackers=(Trackers("The search that led here", "otracker otracker1 ssid srno qh ppn ppt", CLEARURLS),),
)
SHOPIFY = Site(
    "Shopify",
    "",
    UNCONFIRMED,
    mailed_shape=r"/orders/[0-9a-f]{32}/authenticate\?key=([\w-]+)",
    trackers=(
        Trackers(
            "The search or recommendation that led here",
            "_psq pr_prod_strat pr_rec_id pr_rec_pid pr_ref_pid pr_seq",
            UNCONFIRMED,
        ),
    ),
)
WOOCOMMERCE = Site("WooCommerce", "", SAMPLES, mailed_shape=r"[?&]key=(wc_order_\w+)")
PAYPAL = Site("PayPal", "www.paypal.com", VENDOR, mailed_keys="token ba_token")
APPLE = Site(
    "Apple",
    ".apple.com",
    TRACKING_LISTS,
    own_trackers=(
        Trackers("Where the link was found", "ign-itsc*", CLEARURLS),
        Trackers("Where the link was found", "itsct itscg", UNCONFIRMED),
    ),
)
HUMBLE_BUNDLE = Site(
    "Humble Bundle",
    ".humblebundle.com",
    TRACKING_LISTS,
    own_trackers=(Trackers("Where the link was found", "hmb_source hmb_medium hmb_campaign", FIREFOX),),
)
AIRBNB = Site(
    "Airbnb",
    each(".airbnb.{}", "com ca de fr it es nl co.uk com.au"),
    TRACKING_LISTS,
    own_trackers=(Trackers("The search that led here", "federated_search_id source_impression_id", CLEARURLS),),
)
EVENTBRITE = Site(
    "Eventbrite",
    each(".eventbrite.{}", "com ca de fr it es nl ie co.uk com.au"),
    TRACKING_LISTS,
    own_trackers=(Trackers("Where the link was found", "aff utm-*", BRAVE, path="/e/"),),
)
MEETUP = Site(
    "Meetup",
    ".meetup.com",
    TRACKING_LISTS,
    own_trackers=(Trackers("The search that led here", "eventorigin recid recsource searchid", FIREFOX),),
)
GOFUNDME = Site(
    "GoFundMe",
    ".gofundme.com",
    TRACKING_LISTS,
    own_trackers=(Trackers("Who shared the link, and how", "attribution_id", BRAVE),),
)
ZILLOW = Site(
    "Zillow", ".zillow.com", TRACKING_LISTS, own_trackers=(Trackers("Who shared the link, and how", "rtoken", BRAVE),)
)
AXS = Site("AXS", "tix.axs.com", TRACKING_LISTS, needs=(Need("the ticket queue fails without it", ADGUARD),))
UNITY = Site(
    "Unity Asset Store",
    "assetstore.unity.com",
    TRACKING_LISTS,
    needs=(Need("the store redirects in a loop without it", ADGUARD, "^/packages/.*[?&]aid=", "utm_*"),),
)
