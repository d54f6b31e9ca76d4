"""Search engines, web mail and archives."""

from urlcrack.catalog.sites.record import (
    ADGUARD,
    ANY_PATH,
    BRAVE,
    DECODERS,
    ROOT,
    SAMPLES,
    TRACKING_LISTS,
    Purpose,
    Site,
    Trackers,
    Wrapper,
)
from urlcrack.catalog.unpacking import in_path, param, to_the_end, two_slashes

YAHOO = Site(
    "Yahoo",
    "r.search.yahoo.com",
    DECODERS,
    (Wrapper(Purpose.REDIRECTOR, ANY_PATH, in_path("/RU=([^/]+)(?=/R[KU]=)")),),
    trackers=(Trackers("Left by Yahoo's consent page", "guccounter guce_referrer guce_referrer_sig", ADGUARD),),
)
DUCKDUCKGO = Site("DuckDuckGo", ".duckduckgo.com", DECODERS, (Wrapper(Purpose.REDIRECTOR, r"/l/?\Z", param("uddg")),))
GMX = Site(
    "GMX, WEB.DE, mail.com",
    "deref-gmx.net deref-gmx.com deref-web.de deref-mail.com deref-1und1.de",
    SAMPLES,
    (Wrapper(Purpose.REDIRECTOR, r"/mail/client/(?:[^/]+/)?dereferrer/?\Z", param("redirectUrl")),),
)
REFERRER_HIDER = Site(
    "Referrer hider", ".href.li .anonym.to", DECODERS, (Wrapper(Purpose.REDIRECTOR, ROOT, to_the_end(r"/?\?"), ()),)
)
WAYBACK_MACHINE = Site(
    "Wayback Machine (an archived copy)",
    "web.archive.org",
    DECODERS,
    (Wrapper(Purpose.REDIRECTOR, r"/web/\d{1,14}(?:[a-z]{2}_)?/.", to_the_end(r"/web/\w+/"), (two_slashes,)),),
)
YANDEX = Site(
    "Yandex", "", TRACKING_LISTS, trackers=(Trackers("Yandex click id", "yclid ysclid ymclid yadclid yadordid", BRAVE),)
)
