"""News, music, video and reference sites."""

from urlcrack.catalog.sites.site import (
    ADGUARD,
    BRAVE,
    CLEARURLS,
    FIREFOX,
    SAMPLES,
    TRACKING_LISTS,
    UNCONFIRMED,
    Need,
    OwnTrackers,
    Site,
    campaign_tags,
    found_at,
    found_by_search,
    redirector,
    shared_by,
)
from urlcrack.catalog.unpacking import param

SPOTIFY = Site(
    "Spotify",
    ".spotify.com",
    TRACKING_LISTS,
    OwnTrackers("Tells Spotify who shared the link", "si", BRAVE),
    shared_by("dlsi nd", UNCONFIRMED, hosts="open.spotify.com"),
)
SOUNDCLOUD = Site(
    "SoundCloud",
    ".soundcloud.com",
    UNCONFIRMED,
    redirector("/", param("url"), hosts="gate.sc", source=SAMPLES),
    shared_by("si", UNCONFIRMED),
)
BANDCAMP = Site("Bandcamp", ".bandcamp.com", TRACKING_LISTS, found_at("from", BRAVE))
NETFLIX = Site("Netflix", ".netflix.com", TRACKING_LISTS, found_at("trackid tctx", CLEARURLS))
TWITCH = Site("Twitch", ".twitch.tv", TRACKING_LISTS, found_at("tt_medium tt_content", CLEARURLS))
BILIBILI = Site(
    "Bilibili",
    "www.bilibili.com m.bilibili.com live.bilibili.com space.bilibili.com bilibili.com",
    TRACKING_LISTS,
    shared_by(
        "spm_id_from from_source vd_source share_source share_from share_medium share_plat share_tag "
        "share_session_id unique_k buvid bbid seid",
        CLEARURLS,
    ),
)
IMDB = Site("IMDb", ".imdb.com", TRACKING_LISTS, found_at("ref_ pf_rd_*", BRAVE))
GOODREADS = Site(
    "Goodreads",
    ".goodreads.com",
    TRACKING_LISTS,
    found_by_search("from_search from_srp qid rank", BRAVE, path="/book/show/"),
)
WIKIMEDIA = Site(
    "Wikimedia",
    ".wikipedia.org .wikimedia.org .wikidata.org .mediawiki.org",
    TRACKING_LISTS,
    found_at("wprov", FIREFOX),
)
NEW_YORK_TIMES = Site(
    "The New York Times", ".nytimes.com", TRACKING_LISTS, shared_by("smid referringsource sgrp ugrp", BRAVE)
)
WASHINGTON_POST = Site("The Washington Post", ".washingtonpost.com", TRACKING_LISTS, found_at("itid", BRAVE))
WALL_STREET_JOURNAL = Site("The Wall Street Journal", ".wsj.com", TRACKING_LISTS, found_at("mod reflink", BRAVE))
GUARDIAN = Site("The Guardian", ".theguardian.com", TRACKING_LISTS, found_at("cmp", BRAVE))
BLOOMBERG = Site("Bloomberg", ".bloomberg.com", TRACKING_LISTS, found_at("srnd leadsource in_source", BRAVE))
REUTERS = Site("Reuters", ".reuters.com", TRACKING_LISTS, found_at("taid", CLEARURLS))
CNBC = Site("CNBC", ".cnbc.com", TRACKING_LISTS, found_at("__source", CLEARURLS))
FORBES = Site("Forbes", ".forbes.com", TRACKING_LISTS, shared_by("sh", CLEARURLS))
TECHCRUNCH = Site(
    "TechCrunch", ".techcrunch.com", TRACKING_LISTS, found_at("tpcc", BRAVE), found_at("ncid sr_share", CLEARURLS)
)
CBS = Site(
    "CBS, CNET", ".cbsnews.com .cbssports.com .cnet.com .gamespot.com", TRACKING_LISTS, found_at("ftag intcid", BRAVE)
)
CONDE_NAST = Site(
    "Condé Nast",
    ".newyorker.com .wired.com .arstechnica.com .pitchfork.com .vanityfair.com",
    TRACKING_LISTS,
    found_at("mbid esrc source", BRAVE),
    OwnTrackers("Newsletter subscriber id", "bxid cndid hasha hashb hashc", BRAVE, name_recipient=True),
)
DPG_MEDIA = Site(
    "DPG Media", "", TRACKING_LISTS, campaign_tags("dpg_source dpg_medium dpg_campaign dpg_content", ADGUARD)
)
RINGIER = Site(
    "Ringier Axel Springer Polska",
    ".onet.pl .fakt.pl .noizz.pl .plejada.pl .medonet.pl .komputerswiat.pl .auto-swiat.pl .przegladsportowy.pl "
    ".businessinsider.com.pl",
    TRACKING_LISTS,
    Need("the site redirects in a loop without it", ADGUARD, r"[?&]srcc=ucs|^/\?utm_source=", "utm_*"),
)
LA_NACION = Site(
    "La Nación", ".lanacion.com.ar", TRACKING_LISTS, Need("the site's modules use it", ADGUARD, "module", "utm_source")
)
PLEX = Site("Plex", ".plex.tv", TRACKING_LISTS, Need("Plex's API uses it", ADGUARD, "^/api/", "utm_source"))
