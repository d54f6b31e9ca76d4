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
    BRAVE,
    OwnTrackers("Tells Spotify who shared the link", "si"),
    shared_by("dlsi nd", UNCONFIRMED, hosts="open.spotify.com"),
    public_ids="/",
)
SOUNDCLOUD = Site(
    "SoundCloud",
    ".soundcloud.com",
    SAMPLES,
    redirector("/", param("url"), hosts="gate.sc"),
    shared_by("si", UNCONFIRMED),
)
BANDCAMP = Site("Bandcamp", ".bandcamp.com", BRAVE, found_at("from"))
NETFLIX = Site("Netflix", ".netflix.com", CLEARURLS, found_at("trackid tctx"))
TWITCH = Site("Twitch", ".twitch.tv", CLEARURLS, found_at("tt_medium tt_content"))
BILIBILI = Site(
    "Bilibili",
    "www.bilibili.com m.bilibili.com live.bilibili.com space.bilibili.com bilibili.com",
    CLEARURLS,
    shared_by(
        "spm_id_from from_source vd_source share_source share_from share_medium share_plat share_tag "
        "share_session_id unique_k buvid bbid seid"
    ),
)
IMDB = Site("IMDb", ".imdb.com", BRAVE, found_at("ref_ pf_rd_*"))
GOODREADS = Site(
    "Goodreads", ".goodreads.com", BRAVE, found_by_search("from_search from_srp qid rank", path="/book/show/")
)
WIKIMEDIA = Site("Wikimedia", ".wikipedia.org .wikimedia.org .wikidata.org .mediawiki.org", FIREFOX, found_at("wprov"))
NEW_YORK_TIMES = Site("The New York Times", ".nytimes.com", BRAVE, shared_by("smid referringsource sgrp ugrp"))
WASHINGTON_POST = Site("The Washington Post", ".washingtonpost.com", BRAVE, found_at("itid"))
WALL_STREET_JOURNAL = Site("The Wall Street Journal", ".wsj.com", BRAVE, found_at("mod reflink"))
GUARDIAN = Site("The Guardian", ".theguardian.com", BRAVE, found_at("cmp"))
BLOOMBERG = Site("Bloomberg", ".bloomberg.com", BRAVE, found_at("srnd leadsource in_source"))
REUTERS = Site("Reuters", ".reuters.com", CLEARURLS, found_at("taid"))
CNBC = Site("CNBC", ".cnbc.com", CLEARURLS, found_at("__source"))
FORBES = Site("Forbes", ".forbes.com", CLEARURLS, shared_by("sh"))
TECHCRUNCH = Site("TechCrunch", ".techcrunch.com", BRAVE, found_at("tpcc"), found_at("ncid sr_share", CLEARURLS))
CBS = Site("CBS, CNET", ".cbsnews.com .cbssports.com .cnet.com .gamespot.com", BRAVE, found_at("ftag intcid"))
CONDE_NAST = Site(
    "Condé Nast",
    ".newyorker.com .wired.com .arstechnica.com .pitchfork.com .vanityfair.com",
    BRAVE,
    found_at("mbid esrc source"),
    OwnTrackers("Newsletter subscriber id", "bxid cndid hasha hashb hashc", name_recipient=True),
)
DPG_MEDIA = Site("DPG Media", "", ADGUARD, campaign_tags("dpg_source dpg_medium dpg_campaign dpg_content"))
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
