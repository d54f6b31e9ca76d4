"""Web analytics, whose campaign tags stand in links to their customers' sites."""

from urlcrack.catalog.sites.site import (
    ADGUARD,
    BRAVE,
    CLEARURLS,
    TRACKING_LISTS,
    UNCONFIRMED,
    Site,
    Trackers,
    campaign_tags,
)

MATOMO = Site(
    "Matomo",
    "",
    TRACKING_LISTS,
    Trackers(
        "Campaign tag for Matomo",
        "mtm_* piwik_campaign piwik_kwd pk_source pk_medium pk_campaign pk_cpn pk_kwd pk_keyword pk_content pk_cid",
        BRAVE,
    ),
    Trackers(
        "Campaign tag for Matomo",
        "matomo_campaign matomo_source matomo_medium matomo_keyword matomo_content piwik_keyword pk_vid",
        UNCONFIRMED,
    ),
)
ADOBE_ANALYTICS = Site(
    "Adobe Analytics",
    "",
    TRACKING_LISTS,
    campaign_tags("s_cid s_campaign", BRAVE),
    Trackers("Adobe visitor id", "adobe_mc adobe_mc_ref", UNCONFIRMED),
)
PIANO = Site(
    "Piano Analytics",
    "",
    TRACKING_LISTS,
    campaign_tags("xtor", ADGUARD),
    campaign_tags(
        "at_campaign at_campaign_type at_medium at_channel at_creation at_custom* at_emailtype at_format at_link "
        "at_link_* at_ptr_name at_send_date at_variant at_general_placement at_detail_placement",
        BRAVE,
    ),
    Trackers("Newsletter subscriber id", "at_recipient_id at_recipient_list", BRAVE, name_recipient=True),
    Trackers("Id of a recommended link", "cx_click cx_recsorder cx_recswidget", BRAVE),
)
COREMETRICS = Site("Coremetrics", "", TRACKING_LISTS, campaign_tags("cm_mmc* cm_sp cm_re cm_cr cm_me", BRAVE))
MAPP = Site("Mapp", "", TRACKING_LISTS, campaign_tags("wt_mc wt_zmc wtmc wtzmc wtrid", CLEARURLS))
WEBTRENDS = Site(
    "Webtrends", "", TRACKING_LISTS, campaign_tags("wt.mc_id", BRAVE), campaign_tags("wt.tsrc wt.srch", UNCONFIRMED)
)
ECHOBOX = Site("Echobox", "", TRACKING_LISTS, Trackers("Id of a post on social media", "echobox", CLEARURLS))
SEGMENTIFY = Site("Segmentify", "", TRACKING_LISTS, campaign_tags("_sgm_*", ADGUARD))
OPENSTAT = Site("Openstat", "", TRACKING_LISTS, campaign_tags("_openstat", BRAVE))
