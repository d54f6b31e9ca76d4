"""Ad and affiliate networks, which mark the links that they send visitors to."""

from urlcrack.catalog.sites.site import (
    ADGUARD,
    BRAVE,
    CLEARURLS,
    DEBOUNCE,
    SAMPLES,
    TRACKING_LISTS,
    UNCONFIRMED,
    Purpose,
    Site,
    Trackers,
    Wrapper,
    affiliate,
    each,
)
from urlcrack.catalog.unpacking import Wrapped, param, pct, pct_if_encoded, to_the_end, with_https


def _cj_target(wrapped: Wrapped) -> list[str]:
    """A query after a raw target is that target's own."""
    return to_the_end("/links/(?:[^/:?]++/)++(?=https?[:%])")(wrapped) or param("url")(wrapped)


ADOBE_ADVERTISING = Site(
    "Adobe Advertising", "", UNCONFIRMED, trackers=(Trackers("Adobe ad click id", "s_kwcid ef_id", UNCONFIRMED),)
)
IMPACT = Site(
    "Impact",
    "",
    TRACKING_LISTS,
    (affiliate("/", "u").at("*.pxf.io *.sjv.io *.evyy.net *.7eer.net goto.target.com goto.walmart.com", SAMPLES),),
    trackers=(Trackers("Affiliate click id", "irclickid irgwc ircid ir_adid ir_campaignid ir_partnerid", BRAVE),),
)
AWIN = Site(
    "Awin",
    "",
    TRACKING_LISTS,
    (affiliate(r"/(?:cread|awclick)\.php\Z", "ued", "p").among_pages().at(".awin1.com", SAMPLES),),
    trackers=(Trackers("Affiliate click id", "awc", ADGUARD),),
)
CJ = Site(
    "CJ",
    "",
    TRACKING_LISTS,
    (
        Wrapper(Purpose.AFFILIATE, "/(?:click-|links/)", _cj_target, (pct_if_encoded,)).at(
            each("www.{}", "dpbolvw.net tkqlhce.com anrdoezrs.net jdoqocy.com kqzyfj.com"), SAMPLES
        ),
    ),
    trackers=(Trackers("Affiliate click id", "cjevent", BRAVE), Trackers("Affiliate click id", "cjdata", UNCONFIRMED)),
)
RAKUTEN = Site(
    "Rakuten Advertising",
    "",
    UNCONFIRMED,
    (
        Wrapper(
            Purpose.AFFILIATE,
            r"/(?:deeplink|link|fs-bin/(?:click|stat))\Z",
            param("murl", "RD_PARM1"),
            (pct, pct_if_encoded),
        ).at("click.linksynergy.com", SAMPLES),
    ),
    trackers=(Trackers("Affiliate click id", "ranmid raneaid ransiteid", UNCONFIRMED),),
)
SHAREASALE = Site(
    "ShareASale",
    "",
    UNCONFIRMED,
    (
        Wrapper(Purpose.AFFILIATE, r"/r\.cfm\Z", param("urllink"), (pct, with_https), shares_host=True).at(
            ".shareasale.com .shareasale-analytics.com", SAMPLES
        ),
    ),
    trackers=(Trackers("Affiliate click id", "sscid", UNCONFIRMED),),
)
ADMITAD = Site(
    "Admitad",
    "",
    TRACKING_LISTS,
    (affiliate("/g(?:oto)?/", "ulp").at("ad.admitad.com", SAMPLES),),
    trackers=(Trackers("Affiliate click id", "admitad_uid", ADGUARD),),
)
VALUECOMMERCE = Site(
    "ValueCommerce",
    "",
    TRACKING_LISTS,
    (
        affiliate("/(?:servlet/referral|resolve/)", "vc_url").at(
            "ck.jp.ap.valuecommerce.com atrrd.valuecommerce.com", SAMPLES
        ),
    ),
    trackers=(Trackers("Affiliate click id", "vc_lpp", ADGUARD),),
)
TABOOLA = Site("Taboola", "", UNCONFIRMED, trackers=(Trackers("Taboola ad click id", "tblci", UNCONFIRMED),))
OUTBRAIN = Site(
    "Outbrain",
    "",
    UNCONFIRMED,
    (affiliate("/network/redir").at("paid.outbrain.com traffic.outbrain.com discover.outbrain.com", SAMPLES),),
    trackers=(Trackers("Outbrain ad click id", "dicbo", UNCONFIRMED),),
)
SEZNAM = Site("Seznam", "", TRACKING_LISTS, trackers=(Trackers("Seznam ad click id", "sznclid", CLEARURLS),))
ADJUST = Site(
    "Adjust",
    "",
    TRACKING_LISTS,
    (
        affiliate(
            "/.", "redirect", "redirect_android", "redirect_ios", "redirect_macos", "redirect_windows", "fallback"
        )
        .unproven()
        .at("app.adjust.com", DEBOUNCE),
    ),
    trackers=(
        Trackers(
            "App install attribution",
            "adjust_campaign adjust_adgroup adjust_creative adjust_tracker adjust_tracker_limit gps_adid",
            ADGUARD,
        ),
    ),
)
BRANCH = Site(
    "Branch",
    "",
    TRACKING_LISTS,
    trackers=(Trackers("App install attribution", "_branch_match_id _branch_referrer", BRAVE),),
)
OTHER_NETWORKS = Site(
    "Smaller ad networks",
    "",
    TRACKING_LISTS,
    trackers=(
        Trackers("Ad click id", "rb_clickid unicorn_click_id wickedid syclid", BRAVE),
        Trackers("Ad click id", "aiad_clid ebisadid _zucks_suid", ADGUARD),
    ),
)
