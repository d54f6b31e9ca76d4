"""Web analytics, whose campaign tags stand in links to their customers' sites."""

from urlcrack.catalog.sites.site import ADGUARD, BRAVE, CLEARURLS, UNCONFIRMED, Site, Trackers, campaign_tags

MATOMO = Site(
    "Matomo",
    "",
    BRAVE,
    Trackers(
        "Campaign tag for Matomo",
        "mtm_* piwik_campaign piwik_kwd pk_source pk_medium pk_campaign pk_cpn pk_kwd pk_keyword pk_content pk_cid",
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
    BRAVE,
    campaign_tags("s_cid s_campaign"),
    Trackers("Adobe visitor id", "adobe_mc adobe_mc_ref", UNCONFIRMED),
)
SIMPLEREACH = Site("SimpleReach", "", UNCONFIRMED, Trackers("Who shared the link, and how", "sr_share"))
PIANO = Site(
    "Piano Analytics",
    "",
    BRAVE,
    campaign_tags("xtor", ADGUARD),
    campaign_tags(
        "at_campaign at_campaign_type at_medium at_channel at_creation at_custom* at_emailtype at_format at_link "
        "at_link_* at_ptr_name at_send_date at_variant at_general_placement at_detail_placement"
    ),
    Trackers("Newsletter subscriber id", "at_recipient_id at_recipient_list", name_recipient=True),
    Trackers("Newsletter subscriber id", "pnespid", CLEARURLS, name_recipient=True),
    Trackers("Id of a recommended link", "cx_click cx_recsorder cx_recswidget"),
)
COREMETRICS = Site("Coremetrics", "", BRAVE, campaign_tags("cm_mmc* cm_sp cm_re cm_cr cm_me"))
MAPP = Site("Mapp", "", CLEARURLS, campaign_tags("wt_mc wt_zmc wtmc wtzmc wtrid"))
WEBTRENDS = Site("Webtrends", "", BRAVE, campaign_tags("wt.mc_id"), campaign_tags("wt.tsrc wt.srch", UNCONFIRMED))
ECHOBOX = Site("Echobox", "", CLEARURLS, Trackers("Id of a post on social media", "echobox"))
SEGMENTIFY = Site("Segmentify", "", ADGUARD, campaign_tags("_sgm_*"))
OPENSTAT = Site("Openstat", "", BRAVE, campaign_tags("_openstat"))
