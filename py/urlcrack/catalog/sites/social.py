"""Social networks and chat."""

from urlcrack.catalog.sites.record import DECODERS, ROOT, TRACKING_LISTS, VENDOR, Purpose, Site, Snowflakes, Wrapper
from urlcrack.catalog.unpacking import param

FACEBOOK = Site(
    "Facebook",
    ".facebook.com .messenger.com",
    DECODERS,
    (
        Wrapper(
            Purpose.REDIRECTOR,
            r"/l\.php\Z",
            param("u"),
            hosts="l.facebook.com lm.facebook.com www.facebook.com l.messenger.com",
        ),
    ),
    trackers={"Meta click id": "fbclid mibextid"},
)
INSTAGRAM = Site(
    "Instagram, Threads",
    ".instagram.com .threads.net .threads.com",
    DECODERS,
    (Wrapper(Purpose.REDIRECTOR, ROOT, param("u"), hosts="l.instagram.com l.threads.net l.threads.com"),),
    trackers={"Meta click id": "igshid igsh"},
)
LINKEDIN = Site(
    "LinkedIn",
    ".linkedin.com",
    DECODERS,
    (Wrapper(Purpose.REDIRECTOR, r"/(?:safety/go|redir/redirect)/?\Z", param("url")),),
    trackers={"LinkedIn ad click id": "li_fat_id"},
)
SLACK = Site(
    "Slack",
    ".slack.com",
    DECODERS,
    (Wrapper(Purpose.REDIRECTOR, r"/link\Z", param("url"), hosts=".slack-redir.net"),),
    secret_paths=(r"/(?:services|workflows|triggers)/T\w+/\w+/([\w/]+)",),
)
REDDIT = Site(
    "Reddit", ".reddit.com", DECODERS, (Wrapper(Purpose.REDIRECTOR, "/", param("url"), hosts="out.reddit.com"),)
)
STEAM = Site(
    "Steam", ".steamcommunity.com", DECODERS, (Wrapper(Purpose.REDIRECTOR, r"/linkfilter/?\Z", param("url", "u")),)
)
MEDIUM = Site("Medium", ".medium.com", DECODERS, (Wrapper(Purpose.REDIRECTOR, r"/r/?\Z", param("url")),))
VK = Site("VK", ".vk.com", DECODERS, (Wrapper(Purpose.REDIRECTOR, r"/away\.php\Z", param("to")),))
TUMBLR = Site("Tumblr", "t.umblr.com", DECODERS, (Wrapper(Purpose.REDIRECTOR, r"/redirect\Z", param("z")),))
BLUESKY = Site(
    "Bluesky", ".bsky.app", DECODERS, (Wrapper(Purpose.REDIRECTOR, r"/redirect\Z", param("u"), hosts="go.bsky.app"),)
)
DISCORD = Site(
    "Discord",
    ".discord.com .discordapp.com .discordapp.net",
    VENDOR,
    ids=Snowflakes(22, 1_420_070_400_000),
    secret_paths=(r"/api/(?:v\d+/)?webhooks/\d+/([\w-]+)",),
)
TELEGRAM = Site("Telegram", ".telegram.org", VENDOR, secret_paths=(r"/(?:file/)?bot\d+:([\w-]+)",))
X = Site(
    "X", ".x.com .twitter.com", DECODERS, ids=Snowflakes(22, 1_288_834_974_657), trackers={"X ad click id": "twclid"}
)
TIKTOK = Site(
    "TikTok", ".tiktok.com", DECODERS, ids=Snowflakes(32, 0, per_second=1), trackers={"TikTok ad click id": "ttclid"}
)
PINTEREST = Site("Pinterest", ".pinterest.com", TRACKING_LISTS, trackers={"Pinterest click id": "epik"})
