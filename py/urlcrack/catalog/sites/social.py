"""Social networks and chat."""

from urlcrack.catalog.sites.record import (
    ADGUARD,
    BRAVE,
    CLEARURLS,
    DEBOUNCE,
    DECODERS,
    FIREFOX,
    ROOT,
    SAMPLES,
    SUBLIME,
    TRACKING_LISTS,
    UNCONFIRMED,
    URLPURIFY,
    VENDOR,
    Need,
    Purpose,
    Site,
    Snowflakes,
    Trackers,
    Wrapper,
    redirector,
)
from urlcrack.catalog.unpacking import in_path, param

FACEBOOK = Site(
    "Facebook",
    ".facebook.com .messenger.com",
    SAMPLES,
    (
        Wrapper(
            Purpose.REDIRECTOR,
            r"/l(?:sr)?\.php\Z",
            param("u"),
            hosts=".facebook.com l.messenger.com l.workplace.com l.work.meta.com",
        ),
    ),
    trackers=(
        Trackers("Meta click id", "fbclid mibextid", CLEARURLS),
        Trackers(
            "The Facebook post that led here",
            "fb_action_ids fb_action_types fb_ref fb_source action_object_map action_ref_map action_type_map",
            ADGUARD,
        ),
    ),
    own_trackers=(
        Trackers(
            "Where on Facebook the link was found",
            "__tn__ __cft__* __xts__* hc_ref hc_location fref refsrc refid sfnsn wtsid paipv eav idorvanity "
            "comment_tracking _rdr",
            CLEARURLS,
        ),
    ),
    needs=(Need("Facebook's dialogs and plugins use it", CLEARURLS, "^(?:/v[0-9.]+)?/(?:dialog|plugins|ajax)/"),),
)
INSTAGRAM = Site(
    "Instagram, Threads",
    ".instagram.com .threads.net .threads.com",
    SAMPLES,
    (
        Wrapper(
            Purpose.REDIRECTOR, ROOT, param("u"), hosts="l.instagram.com lm.instagram.com l.threads.net l.threads.com"
        ),
    ),
    trackers=(Trackers("Meta click id", "igshid igsh", BRAVE),),
    own_trackers=(Trackers("Tells Meta who shared the link", "ig_rid xmt", BRAVE),),
)
LINKEDIN = Site(
    "LinkedIn",
    ".linkedin.com",
    SAMPLES,
    (
        Wrapper(Purpose.REDIRECTOR, r"/(?:safety/go|redir/redirect)/?\Z", param("url")),
        redirector(r"/slink\Z").at(name="LinkedIn smart link"),
    ),
    trackers=(Trackers("LinkedIn ad click id", "li_fat_id", FIREFOX),),
    own_trackers=(
        Trackers("Where on LinkedIn the link was found", "trk trackingid refid lipi lici", CLEARURLS),
        Trackers("Tells LinkedIn who shared the link", "rcm trackingcode original_referer", BRAVE),
        Trackers("Tells LinkedIn who got the mail", "trkemail midtoken midsig eid", UNCONFIRMED, name_recipient=True),
    ),
)
SLACK = Site(
    "Slack",
    ".slack.com",
    SAMPLES,
    (Wrapper(Purpose.REDIRECTOR, r"/link\Z", param("url"), hosts=".slack-redir.net"),),
    secret_paths=(r"/(?:services|workflows|triggers)/T\w+/\w+/([\w/]+)",),
)
REDDIT = Site(
    "Reddit",
    ".reddit.com",
    SAMPLES,
    (
        Wrapper(Purpose.REDIRECTOR, "/", param("url"), hosts="out.reddit.com"),
        Wrapper(
            Purpose.TRACKER,
            "/CL0/",
            in_path(r"\A/CL0/([^/]+)"),
            name="Reddit mail",
            hosts="click.redditmail.com",
            source=DEBOUNCE,
        ),
    ),
    trackers=(Trackers("Reddit ad click id", "rdt_cid", UNCONFIRMED),),
    own_trackers=(
        Trackers(
            "Who shared the link, and how",
            "share_id correlation_id ref_source ref_campaign rdt $deep_link $3p $original_url",
            CLEARURLS,
        ),
        Trackers("Where the link was found", "ref post_index", BRAVE),
    ),
)
STEAM = Site(
    "Steam",
    ".steamcommunity.com",
    SAMPLES,
    (Wrapper(Purpose.REDIRECTOR, r"/linkfilter/?\Z", param("url", "u")),),
    own_trackers=(
        Trackers("Where on Steam the link was found", "snr", CLEARURLS, hosts=".steampowered.com .steamcommunity.com"),
    ),
)
MEDIUM = Site(
    "Medium",
    ".medium.com",
    SAMPLES,
    (Wrapper(Purpose.REDIRECTOR, r"/r/?\Z", param("url")),),
    own_trackers=(Trackers("Where the link was found", "source", BRAVE),),
)
VK = Site("VK", ".vk.com .vk.ru", SAMPLES, (Wrapper(Purpose.REDIRECTOR, r"/away\.php\Z", param("to")),))
TUMBLR = Site(
    "Tumblr",
    "t.umblr.com",
    SAMPLES,
    (Wrapper(Purpose.REDIRECTOR, r"/redirect\Z", param("z")),),
    own_trackers=(Trackers("Where the link was found", "source", BRAVE, hosts="www.tumblr.com"),),
)
BLUESKY = Site(
    "Bluesky", ".bsky.app", SAMPLES, (Wrapper(Purpose.REDIRECTOR, r"/redirect\Z", param("u"), hosts="go.bsky.app"),)
)
DISCORD = Site(
    "Discord",
    ".discord.com .discordapp.com .discordapp.net",
    VENDOR,
    ids=Snowflakes(22, 1_420_070_400_000),
    secret_paths=(r"/api/(?:v\d+/)?webhooks/\d+/([\w-]+)",),
)
TELEGRAM = Site(
    "Telegram",
    ".telegram.org",
    VENDOR,
    (redirector(r"/iv\Z", "url").at("t.me", URLPURIFY, "Telegram Instant View"),),
    secret_paths=(r"/(?:file/)?bot\d+:([\w-]+)",),
)
X = Site(
    "X",
    ".x.com .twitter.com",
    DECODERS,
    ids=Snowflakes(22, 1_288_834_974_657),
    trackers=(Trackers("X ad click id", "twclid __twitter_impression", CLEARURLS),),
    own_trackers=(Trackers("Tells X who shared the link, and how", "s t cxt ref_src ref_url", BRAVE),),
    needs=(
        Need(
            "X's links from mails and for accounts use it", BRAVE, "^/(?:i/(?:redirect|u)|account)(?:[/?]|$)", "s t cxt"
        ),
    ),
)
TIKTOK = Site(
    "TikTok",
    ".tiktok.com",
    DECODERS,
    (redirector(r"/link/v2\Z", "target").at("www.tiktok.com", SUBLIME),),
    ids=Snowflakes(32, 0, per_second=1),
    trackers=(Trackers("TikTok ad click id", "ttclid", BRAVE),),
    own_trackers=(
        Trackers(
            "Tells TikTok who shared the link, and how",
            "_t _r _d u_code share_app_name share_iid preview_pb user_id timestamp source",
            CLEARURLS,
            path="/@",
        ),
        Trackers(
            "Tells TikTok who shared the link, and how",
            "is_from_webapp is_copy_url sender_device sender_web_id web_id sec_user_id share_app_id share_item_id "
            "share_link_id tt_from",
            UNCONFIRMED,
            path="/@",
        ),
        Trackers("Where the link was found", "embed_source refer referer_url referer_video_id", BRAVE),
    ),
)
PINTEREST = Site(
    "Pinterest",
    ".pinterest.com",
    TRACKING_LISTS,
    (redirector(r"/offsite/?\Z", "url").at(source=DECODERS),),
    trackers=(Trackers("Pinterest click id", "epik", UNCONFIRMED),),
)
SNAPCHAT = Site(
    "Snapchat",
    ".snapchat.com",
    TRACKING_LISTS,
    (redirector("/.").at("click.snapchat.com", SUBLIME),),
    trackers=(Trackers("Snapchat ad click id", "sccid", UNCONFIRMED),),
    own_trackers=(Trackers("Where the link was found", "sc_referrer sc_ua", CLEARURLS),),
)
QUORA = Site("Quora", ".quora.com", UNCONFIRMED, trackers=(Trackers("Quora ad click id", "qclid", UNCONFIRMED),))
