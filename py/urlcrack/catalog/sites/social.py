"""Social networks and chat."""

from urlcrack.catalog.sites.page_kinds import END, Id, Page, number_in, search_page, snowflake
from urlcrack.catalog.sites.site import (
    ADGUARD,
    BRAVE,
    CLEARURLS,
    DECODERS,
    FIREFOX,
    ROOT,
    SAMPLES,
    SUBLIME,
    UNCONFIRMED,
    UNFURL,
    VENDOR,
    Need,
    OwnTrackers,
    Site,
    Trackers,
    found_at,
    redirector,
    shared_by,
    tracker,
)
from urlcrack.catalog.unpacking import in_path, param
from urlcrack.syntax.packing import from_base64

_LONG_NUMBER = rf"[/=]([0-9]{{15,20}}){END}"
_POST = {"account": "The account", "post": "The post's id", "comment": "The comment's id", "group": "The group"}
_FACEBOOK = _POST | {
    "id": "The id of the account or page",
    "story_fbid": "The post's id",
    "fbid": "The photo's id",
    "v": "The video's id",
    "set": "The album",
    "comment_id": "The comment to show",
    "reply_comment_id": "The reply to show",
    "notif_id": "The notification that was clicked, as its time",
    "notif_t": "The kind of notification",
}
_X = _POST | {
    "s": "How the post was shared",
    "s=09": "Shared from Android, to another app",
    "s=19": "Copied on Android",
    "s=20": "Copied on the web",
    "s=12": "Shared from iOS, to another app",
    "s=21": "Copied on iOS",
    "s=46": "Copied on an iPhone",
    "s=61": "Copied on an iPad",
}
_DISCORD = {"server": "The server's id", "channel": "The channel's id", "message": "The message's id"}
# Each with what stands before it.
_DISCORD_IDS = (
    ("server", "channels"),
    ("channel", "(?:channels/[^/]+|attachments)"),
    ("message", "channels/[^/]+/[^/]+"),
    ("file", "attachments/[^/]+"),
)
_x_time = snowflake(22, 1_288_834_974_657)
_instagram_time = snowflake(23, 1_314_220_021_721)
_discord_time = snowflake(22, 1_420_070_400_000)


def _shortcode_time(code: str) -> float:
    """Instagram writes the number of a post with the digits of base64url."""
    return _instagram_time(str(int.from_bytes(from_base64(code.rjust(12, "A")))))


def record_key_time(key: str) -> float:
    """https://atproto.com/specs/tid"""
    return (number_in(key, "234567abcdefghijklmnopqrstuvwxyz") >> 10) / 1e6


FACEBOOK = Site(
    "Facebook",
    ".facebook.com .messenger.com",
    SAMPLES,
    redirector(r"/l(?:sr)?\.php\Z", param("u"), hosts=".facebook.com l.messenger.com l.workplace.com l.work.meta.com"),
    Trackers("Meta click id", "fbclid mibextid", CLEARURLS),
    Trackers(
        "The Facebook post that led here",
        "fb_action_ids fb_action_types fb_ref fb_source action_object_map action_ref_map action_type_map",
        ADGUARD,
    ),
    OwnTrackers(
        "Where on Facebook the link was found",
        "__tn__ __cft__* __xts__* hc_ref hc_location fref refsrc refid sfnsn wtsid paipv eav idorvanity "
        "comment_tracking _rdr",
        CLEARURLS,
    ),
    Need("Facebook's dialogs and plugins use it", CLEARURLS, "^(?:/v[0-9.]+)?/(?:dialog|plugins|ajax)/"),
    Page("/groups/{group}/(?:posts|permalink)/{post}", "A post in a Facebook group[, {group}]", _FACEBOOK),
    Page("/groups/(?!(?:feed|discover|joins|create)(?![^/#])){group}", "A Facebook group[, {group}]", _FACEBOOK),
    Page(r"/(?:story|permalink)\.php|/{account}/posts/{post}", "A Facebook post[ by {account}]", _FACEBOOK),
    Page(r"/photo(?:\.php)?|/{account}/photos", "A photo on Facebook", _FACEBOOK),
    Page("/watch|(?:/reel|/{account}/videos)/{v}", "A video on Facebook", _FACEBOOK),
    Page("/events/{event}", "An event on Facebook", {"event": "The event's id"}),
    Page("/marketplace/item/{item}", "An offer on Facebook Marketplace", {"item": "The offer's id"}),
    Page(r"/profile\.php", "A Facebook profile", _FACEBOOK),
    Page(
        "/share/(?:[prvg]/)?{code}",
        "Something shared on Facebook",
        {"code": "Stands for the post, and for who shared it"},
    ),
    search_page("/search", "A Facebook", "q"),
)
INSTAGRAM = Site(
    "Instagram, Threads",
    ".instagram.com .threads.net .threads.com",
    SAMPLES,
    redirector(ROOT, param("u"), hosts="l.instagram.com lm.instagram.com l.threads.net l.threads.com"),
    Trackers("Meta click id", "igshid igsh", BRAVE),
    OwnTrackers("Tells Meta who shared the link", "ig_rid xmt", BRAVE),
    Page("/@{account}/post/{post}", "A post on Threads[ by {account}]", _POST, ".threads.net .threads.com"),
    Page("/stories/(?!highlights/){account}(?:/{post})?", "An Instagram story[ by {account}]", _POST),
    Page("/explore/tags/{tag}", "Instagram posts[ tagged {tag}]"),
    Page(
        "(?:/(?!share/){account})?/(?:p|reels?|tv)/{post}",
        "An Instagram post[ by {account}]",
        _POST | {"img_index": "Which image of the post to show"},
    ),
    Id("Instagram post id", rf"(?<!/share)/(?:p|reels?|tv|post)/([\w-]{{9,11}}){END}", _shortcode_time),
    Id("Instagram story id", rf"\A/stories/(?!highlights/)[^/]++/([0-9]{{18,19}}){END}", _instagram_time),
)
LINKEDIN = Site(
    "LinkedIn",
    ".linkedin.com",
    SAMPLES,
    redirector(r"/(?:safety/go|redir/redirect)/?\Z", param("url")),
    redirector(r"/slink\Z", name="LinkedIn smart link"),
    Trackers("LinkedIn ad click id", "li_fat_id", FIREFOX),
    OwnTrackers("Where on LinkedIn the link was found", "trk trackingid refid lipi lici", CLEARURLS),
    OwnTrackers("Tells LinkedIn who shared the link", "rcm trackingcode original_referer", BRAVE),
    OwnTrackers("Tells LinkedIn who got the email", "trkemail midtoken midsig eid", UNCONFIRMED, name_recipient=True),
    Page("/in/{account}", "A LinkedIn profile[, {account}]", _POST),
    Page("/company/(?!setup/){account}", "A company's page on LinkedIn[, {account}]", _POST),
    Page("/(?:posts|feed/update)/{post}", "A LinkedIn post", _POST),
    Page("/messaging/thread/{thread}", "A conversation on LinkedIn", {"thread": "The conversation's id"}),
    Page("/jobs/view/{job}", "A job on LinkedIn", {"job": "The job's id"}),
    search_page("/(?:jobs/)?search", "A LinkedIn", "keywords"),
    Id("LinkedIn id", r"(?:[-/:,(]|%3A|%2C|%28)([6-9][0-9]{18})(?![0-9])", snowflake(22)),
    mailed_keys="midtoken otptoken",
)
SLACK = Site(
    "Slack",
    ".slack.com",
    SAMPLES,
    redirector(r"/link\Z", param("url"), hosts=".slack-redir.net"),
    Page("/archives/{channel}/{message}", "A Slack message[, in the workspace {host:tenant}]", _DISCORD),
    Id("Slack message id", rf"\A/archives/\w++/p([0-9]{{16}}){END}", lambda digits: int(digits) / 1e6),
    secret_paths=(r"/(?:services|workflows|triggers)/T\w+/\w+/([\w/]+)",),
)
REDDIT = Site(
    "Reddit",
    ".reddit.com",
    SAMPLES,
    redirector("/", param("url"), hosts="out.reddit.com"),
    tracker("/CL0/", in_path(r"\A/CL0/([^/]+)"), name="Reddit mail", hosts="click.redditmail.com"),
    Trackers("Reddit ad click id", "rdt_cid", UNCONFIRMED),
    shared_by("share_id correlation_id ref_source ref_campaign rdt $deep_link $3p $original_url", CLEARURLS),
    found_at("ref post_index", BRAVE),
    Page("/r/{group}/(?:comments|s)/{post}", "A Reddit post[ in {group}]", _POST),
    Page("/u(?:ser)?/{account}", "A Reddit account[, {account}]", _POST),
    search_page("(?:/r/{group})?/search", "A Reddit", "q", _POST),
)
STEAM = Site(
    "Steam",
    ".steamcommunity.com",
    SAMPLES,
    redirector(r"/linkfilter/?\Z", param("url", "u")),
    OwnTrackers("Where on Steam the link was found", "snr", CLEARURLS, hosts=".steampowered.com .steamcommunity.com"),
)
MEDIUM = Site("Medium", ".medium.com", SAMPLES, redirector(r"/r/?\Z", param("url")), found_at("source", BRAVE))
VK = Site("VK", ".vk.com .vk.ru", SAMPLES, redirector(r"/away\.php\Z", param("to")))
TUMBLR = Site(
    "Tumblr",
    "t.umblr.com",
    SAMPLES,
    redirector(r"/redirect\Z", param("z")),
    found_at("source", BRAVE, hosts="www.tumblr.com"),
)
BLUESKY = Site(
    "Bluesky",
    ".bsky.app",
    SAMPLES,
    redirector(r"/redirect\Z", param("u"), hosts="go.bsky.app"),
    Page("/profile/{account}/post/{post}", "A Bluesky post[ by {account}]", _POST),
    Page("/profile/{account}", "A Bluesky account[, {account}]", _POST),
    Id("Bluesky record id", rf"/(?:post|lists|feed)/([2-7a-z]{{13}}){END}", record_key_time),
)
DISCORD = Site(
    "Discord",
    ".discord.com .discordapp.com .discordapp.net",
    VENDOR,
    Page("/channels/{server}/{channel}/{message}", "A Discord message", _DISCORD),
    Page("/channels/{server}/{channel}", "A Discord channel", _DISCORD),
    Page(
        "/(?:ephemeral-)?attachments/{channel}/{file}/{name}",
        "A file that was uploaded to Discord[, named {name}]",
        _DISCORD
        | {
            "file": "The file's id",
            "ex": "When the link expires",
            "is": "When the link was issued",
            "hm": "The link's signature",
        },
    ),
    Page("/invite/{code}", "An invitation to a Discord server", {"code": "The invitation's code"}),
    Id("Discord id", _LONG_NUMBER, _discord_time),
    *(
        Id(f"Discord {thing} id", rf"\A/{before}/([0-9]{{17,20}}){END}", _discord_time)
        for thing, before in _DISCORD_IDS
    ),
    Id("Start of a Discord link", rf"[?&]is=([0-9a-f]{{8}}){END}", lambda digits: int(digits, 16), False, "at"),
    Id("End of a Discord link", rf"[?&]ex=([0-9a-f]{{8}}){END}", lambda digits: int(digits, 16), False, "at"),
    secret_paths=(r"/api/(?:v\d+/)?webhooks/\d+/([\w-]+)",),
)
TELEGRAM = Site(
    "Telegram",
    ".telegram.org t.me telegram.me",
    VENDOR,
    redirector(r"/iv\Z", param("url"), name="Telegram Instant View", hosts="t.me", source=SAMPLES),
    Page(
        r"/(?:\+|joinchat/)(?![0-9]++\Z)[\w-]++", "An invitation to a private Telegram group", hosts="t.me telegram.me"
    ),
    Page(r"(?:/s)?/(?P<group>\w{4,32})/(?P<post>[0-9]+)", "A Telegram post[ in {group}]", _POST, "t.me telegram.me"),
    secret_paths=(r"/(?:file/)?bot\d+:([\w-]+)",),
)
X = Site(
    "X",
    ".x.com .twitter.com",
    DECODERS,
    tracker(r"/redirect\Z", param("url"), name="X email", hosts="t.co", shares_host=True, source=SAMPLES),
    Trackers("X ad click id", "twclid __twitter_impression", CLEARURLS),
    OwnTrackers("Tells X who shared the link, and how", "s t cxt ref_src ref_url", BRAVE),
    Need("X's links from emails and for accounts use it", BRAVE, "^/(?:i/(?:redirect|u)|account)(?:[/?]|$)", "s t cxt"),
    Page(
        "/(?:i(?:/web)?|{account})/status(?:es)?/{post}",
        "A post on X[, under the name {account}]",
        _X | {"account": "Any name works here, so it need not be the author's"},
    ),
    search_page("/search", "An X", "q"),
    Id("X id", _LONG_NUMBER, _x_time),
)
TIKTOK = Site(
    "TikTok",
    ".tiktok.com",
    DECODERS,
    redirector(r"/link/v2\Z", param("target"), hosts="www.tiktok.com", source=SAMPLES),
    Trackers("TikTok ad click id", "ttclid", BRAVE),
    OwnTrackers(
        "Tells TikTok who shared the link, and how",
        "_t _r _d u_code share_app_name share_iid preview_pb user_id timestamp source",
        CLEARURLS,
        path="/@",
    ),
    OwnTrackers(
        "Tells TikTok who shared the link, and how",
        "is_from_webapp is_copy_url sender_device sender_web_id web_id sec_user_id share_app_id share_item_id "
        "share_link_id tt_from",
        UNCONFIRMED,
        path="/@",
    ),
    found_at("embed_source refer referer_url referer_video_id", BRAVE),
    Page("/@{account}/(?:video|photo)/{post}", "A TikTok post[, under the name {account}]", _POST),
    Page("/@{account}", "A TikTok account[, {account}]", _POST),
    Id("TikTok id", rf"/([0-9]{{18,20}})(?:\.html)?{END}", snowflake(32, per_second=1)),
)
PINTEREST = Site(
    "Pinterest",
    ".pinterest.com",
    DECODERS,
    redirector(r"/offsite/?\Z", param("url")),
    Trackers("Pinterest click id", "epik", UNCONFIRMED),
)
SNAPCHAT = Site(
    "Snapchat",
    ".snapchat.com",
    SUBLIME,
    redirector("/.", hosts="click.snapchat.com"),
    Trackers("Snapchat ad click id", "sccid", UNCONFIRMED),
    found_at("sc_referrer sc_ua", CLEARURLS),
)
QUORA = Site("Quora", ".quora.com", UNCONFIRMED, Trackers("Quora ad click id", "qclid"))
X_MEDIA = Site(
    "X's images",
    "pbs.twimg.com",
    UNFURL,
    Page("/media/{picture}", "An image that was posted on X", {"picture": "The image's id", "name": "Its size"}),
    Id(
        "X image id", r"\A/media/([\w-]{15})(?![\w-])", lambda name: _x_time(str(int.from_bytes(from_base64(name)[:8])))
    ),
)
WHATSAPP = Site(
    "WhatsApp",
    "wa.me api.whatsapp.com chat.whatsapp.com",
    VENDOR,
    Page(r"/(?:invite/)?\w{20,24}", "An invitation to a WhatsApp group", hosts="chat.whatsapp.com"),
    Page(
        r"/send|/\+?(?P<phone>[0-9]+)",
        "A WhatsApp chat[ with {phone}]",
        {"phone": "The number to write to", "text": "The message that is filled in"},
    ),
)
