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
    OwnTrackers,
    Site,
    Trackers,
    affiliate,
    each,
    found_at,
    found_by_search,
    shared_by,
)
from urlcrack.catalog.unpacking import param

EBAY = Site(
    "eBay",
    each(".ebay.{}", "com ca de fr it es nl be at ch ie pl co.uk com.au com.sg com.hk"),
    CLEARURLS,
    affiliate("/rover/", param("mpre"), hosts=each("rover.ebay.{}", "com co.uk de"), source=SAMPLES),
    found_at("_trkparms _trksid _from"),
    found_by_search("hash", path="/itm/"),
    shared_by("mkcid mkevt ssspo ssrc ssuid widget_ver media", BRAVE, path="/itm/"),
    OwnTrackers(
        "Affiliate click id", "sssrc mkrid campid toolid customid amdata itmmeta itmprp", UNCONFIRMED, path="/itm/"
    ),
)
ALIEXPRESS = Site(
    "AliExpress",
    ".aliexpress.com .aliexpress.us .aliexpress.ru",
    CLEARURLS,
    affiliate("/.", hosts="s.click.aliexpress.com", source=SAMPLES),
    found_by_search("spm scm scm_* scm-url pvid algo_* btsid ws_ab_test gps-id", path="/(?:item|i|store)/"),
    OwnTrackers("Affiliate click id", "aff_* mall_affr terminal_id sk", path="/(?:item|i|store)/"),
    found_by_search("pdp_npi curpageloguid", BRAVE, path="/item/"),
)
TAOBAO = Site(
    "Taobao, Tmall",
    ".taobao.com .tmall.com",
    CLEARURLS,
    found_by_search("spm scm pvid ali_refid ali_trackid abbucket utparam"),
    shared_by("ut_sk suid share_crt_v sp_tk"),
)
ETSY = Site(
    "Etsy",
    ".etsy.com",
    CLEARURLS,
    found_by_search("click_key click_sum organic_search_click"),
    found_by_search("ref ga_*", UNCONFIRMED, path="(?:/[a-z-]{2,5})?/listing/"),
)
WALMART = Site("Walmart", ".walmart.com", CLEARURLS, found_at("ath*", path="/ip/"))
BEST_BUY = Site("Best Buy", ".bestbuy.com", CLEARURLS, OwnTrackers("Affiliate click id", "acampid mpid"))
SHOPEE = Site(
    "Shopee",
    each(".shopee.{}", "co.id tw vn ph com.my sg co.th com.br com.mx com.co cl"),
    FIREFOX,
    found_at("sp_atk xptdk"),
)
FLIPKART = Site("Flipkart", ".flipkart.com", CLEARURLS, found_by_search("otracker otracker1 ssid srno qh ppn ppt"))
SHOPIFY = Site(
    "Shopify",
    "",
    UNCONFIRMED,
    Trackers("The search or recommendation that led here", "_psq pr_prod_strat pr_rec_id pr_rec_pid pr_ref_pid pr_seq"),
    mailed_shape=r"/orders/[0-9a-f]{32}/authenticate\?key=([\w-]+)",
)
WOOCOMMERCE = Site("WooCommerce", "", SAMPLES, mailed_shape=r"[?&]key=(wc_order_\w+)")
PAYPAL = Site("PayPal", "www.paypal.com", VENDOR, mailed_keys="token ba_token")
APPLE = Site("Apple", ".apple.com", CLEARURLS, found_at("ign-itsc*"), found_at("itsct itscg", UNCONFIRMED))
HUMBLE_BUNDLE = Site("Humble Bundle", ".humblebundle.com", FIREFOX, found_at("hmb_source hmb_medium hmb_campaign"))
AIRBNB = Site(
    "Airbnb",
    each(".airbnb.{}", "com ca de fr it es nl co.uk com.au"),
    CLEARURLS,
    found_by_search("federated_search_id source_impression_id"),
)
EVENTBRITE = Site(
    "Eventbrite",
    each(".eventbrite.{}", "com ca de fr it es nl ie co.uk com.au"),
    BRAVE,
    found_at("aff utm-*", path="/e/"),
)
MEETUP = Site("Meetup", ".meetup.com", FIREFOX, found_by_search("eventorigin recid recsource searchid"))
GOFUNDME = Site("GoFundMe", ".gofundme.com", BRAVE, shared_by("attribution_id"))
ZILLOW = Site("Zillow", ".zillow.com", BRAVE, shared_by("rtoken"))
AXS = Site("AXS", "tix.axs.com", TRACKING_LISTS, Need("the ticket queue fails without it", ADGUARD))
UNITY = Site(
    "Unity Asset Store",
    "assetstore.unity.com",
    TRACKING_LISTS,
    Need("the store redirects in a loop without it", ADGUARD, "^/packages/.*[?&]aid=", "utm_*"),
)
