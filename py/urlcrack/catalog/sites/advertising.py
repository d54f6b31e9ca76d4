"""Ad and affiliate networks, which mark the links that they send visitors to."""

from urlcrack.catalog.sites.site import (
    ADGUARD,
    BRAVE,
    CLEARURLS,
    DEBOUNCE,
    SAMPLES,
    UNCONFIRMED,
    Site,
    Trackers,
    affiliate,
    affiliate_click,
    each,
)
from urlcrack.catalog.unpacking import Wrapped, param, pct, pct_if_encoded, to_the_end, with_https


def _cj_target(wrapped: Wrapped) -> list[str]:
    """A query after a raw target is that target's own."""
    return to_the_end("/links/(?:[^/:?]++/)++(?=https?[:%])")(wrapped) or param("url")(wrapped)


ADOBE_ADVERTISING = Site("Adobe Advertising", "", UNCONFIRMED, Trackers("Adobe ad click id", "s_kwcid ef_id"))
IMPACT = Site(
    "Impact",
    "",
    SAMPLES,
    affiliate("/", param("u"), hosts="*.pxf.io *.sjv.io *.evyy.net *.7eer.net goto.target.com goto.walmart.com"),
    affiliate_click("irclickid irgwc ircid ir_adid ir_campaignid ir_partnerid", BRAVE),
)
AWIN = Site(
    "Awin",
    ".awin1.com",
    SAMPLES,
    affiliate(r"/(?:cread|awclick)\.php\Z", param("ued", "p"), shares_host=True),
    affiliate_click("awc", ADGUARD),
)
CJ = Site(
    "CJ",
    each("www.{}", "dpbolvw.net tkqlhce.com anrdoezrs.net jdoqocy.com kqzyfj.com"),
    SAMPLES,
    affiliate("/(?:click-|links/)", _cj_target, (pct_if_encoded,)),
    affiliate_click("cjevent", BRAVE),
    affiliate_click("cjdata", UNCONFIRMED),
)
RAKUTEN = Site(
    "Rakuten Advertising",
    "click.linksynergy.com",
    SAMPLES,
    affiliate(r"/(?:deeplink|link|fs-bin/(?:click|stat))\Z", param("murl", "RD_PARM1"), (pct, pct_if_encoded)),
    affiliate_click("ranmid raneaid ransiteid", UNCONFIRMED),
)
SHAREASALE = Site(
    "ShareASale",
    ".shareasale.com .shareasale-analytics.com",
    SAMPLES,
    affiliate(r"/r\.cfm\Z", param("urllink"), (pct, with_https), shares_host=True),
    affiliate_click("sscid", UNCONFIRMED),
)
ADMITAD = Site(
    "Admitad",
    "ad.admitad.com",
    SAMPLES,
    affiliate("/g(?:oto)?/", param("ulp")),
    affiliate_click("admitad_uid", ADGUARD),
)
VALUECOMMERCE = Site(
    "ValueCommerce",
    "ck.jp.ap.valuecommerce.com atrrd.valuecommerce.com",
    SAMPLES,
    affiliate("/(?:servlet/referral|resolve/)", param("vc_url")),
    affiliate_click("vc_lpp", ADGUARD),
)
TABOOLA = Site("Taboola", "", UNCONFIRMED, Trackers("Taboola ad click id", "tblci"))
OUTBRAIN = Site(
    "Outbrain",
    "paid.outbrain.com traffic.outbrain.com discover.outbrain.com",
    SAMPLES,
    affiliate("/network/redir"),
    Trackers("Outbrain ad click id", "dicbo", UNCONFIRMED),
)
SEZNAM = Site("Seznam", "", CLEARURLS, Trackers("Seznam ad click id", "sznclid"))
ADJUST = Site(
    "Adjust",
    "",
    DEBOUNCE,
    affiliate(
        "/.",
        param("redirect", "redirect_android", "redirect_ios", "redirect_macos", "redirect_windows", "fallback"),
        hosts="app.adjust.com",
    ).unproven(),
    Trackers(
        "App install attribution",
        "adjust_campaign adjust_adgroup adjust_creative adjust_tracker adjust_tracker_limit gps_adid",
        ADGUARD,
    ),
)
BRANCH = Site("Branch", "", BRAVE, Trackers("App install attribution", "_branch_match_id _branch_referrer"))
OTHER_NETWORKS = Site(
    "Smaller ad networks",
    "",
    BRAVE,
    Trackers("Ad click id", "rb_clickid unicorn_click_id wickedid syclid"),
    Trackers("Ad click id", "aiad_clid ebisadid _zucks_suid", ADGUARD),
)
