"""Ad and affiliate networks, which mark the links that they send visitors to."""

from urlcrack.catalog.sites.record import ADGUARD, BRAVE, CLEARURLS, TRACKING_LISTS, UNCONFIRMED, Site, Trackers

ADOBE_ADVERTISING = Site(
    "Adobe Advertising", "", UNCONFIRMED, trackers=(Trackers("Adobe ad click id", "s_kwcid ef_id", UNCONFIRMED),)
)
IMPACT = Site(
    "Impact",
    "",
    TRACKING_LISTS,
    trackers=(Trackers("Affiliate click id", "irclickid irgwc ircid ir_adid ir_campaignid ir_partnerid", BRAVE),),
)
AWIN = Site("Awin", "", TRACKING_LISTS, trackers=(Trackers("Affiliate click id", "awc", ADGUARD),))
CJ = Site(
    "CJ",
    "",
    TRACKING_LISTS,
    trackers=(Trackers("Affiliate click id", "cjevent", BRAVE), Trackers("Affiliate click id", "cjdata", UNCONFIRMED)),
)
RAKUTEN = Site(
    "Rakuten Advertising",
    "",
    UNCONFIRMED,
    trackers=(Trackers("Affiliate click id", "ranmid raneaid ransiteid", UNCONFIRMED),),
)
SHAREASALE = Site("ShareASale", "", UNCONFIRMED, trackers=(Trackers("Affiliate click id", "sscid", UNCONFIRMED),))
ADMITAD = Site("Admitad", "", TRACKING_LISTS, trackers=(Trackers("Affiliate click id", "admitad_uid", ADGUARD),))
VALUECOMMERCE = Site("ValueCommerce", "", TRACKING_LISTS, trackers=(Trackers("Affiliate click id", "vc_lpp", ADGUARD),))
TABOOLA = Site("Taboola", "", UNCONFIRMED, trackers=(Trackers("Taboola ad click id", "tblci", UNCONFIRMED),))
OUTBRAIN = Site("Outbrain", "", UNCONFIRMED, trackers=(Trackers("Outbrain ad click id", "dicbo", UNCONFIRMED),))
SEZNAM = Site("Seznam", "", TRACKING_LISTS, trackers=(Trackers("Seznam ad click id", "sznclid", CLEARURLS),))
ADJUST = Site(
    "Adjust",
    "",
    TRACKING_LISTS,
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
