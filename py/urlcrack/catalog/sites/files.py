"""Services that store and pass on files."""

from urlcrack.catalog.signatures import version_2, version_4
from urlcrack.catalog.sites.record import ADGUARD, BRAVE, CLEARURLS, TRACKING_LISTS, UNCONFIRMED, Need, Site, Trackers

SENDGB = Site(
    "SendGB",
    ".sendgb.com",
    TRACKING_LISTS,
    needs=(Need("SendGB keeps the file's id there", ADGUARD, names="utm_source"),),
)
GITHUB = Site(
    "GitHub",
    ".github.com",
    TRACKING_LISTS,
    own_trackers=(
        Trackers("Where the link was found", "notification_referrer_id", BRAVE),
        Trackers("Where the link was found", "email_source", CLEARURLS),
        Trackers("Tells GitHub who got the mail", "email_token", CLEARURLS, name_recipient=True),
    ),
)
ALIBABA_OSS = Site(
    "Alibaba Cloud OSS",
    ".aliyuncs.com",
    UNCONFIRMED,
    signers=(version_4("Alibaba Cloud OSS", "x-oss-"), version_2("Alibaba Cloud OSS", "ossaccesskeyid")),
)
