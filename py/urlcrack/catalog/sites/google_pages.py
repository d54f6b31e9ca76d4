"""Google's services whose links tell what they are: search, maps, Drive, Gmail and YouTube."""

import re

from urlcrack.catalog.protobuf import number_at, varint
from urlcrack.catalog.sites.google import SEARCH_HOSTS
from urlcrack.catalog.sites.page_kinds import END, Id, Page, number_in, search_page
from urlcrack.catalog.sites.site import BRAVE, CLEARURLS, SAMPLES, UNFURL, VENDOR, Need, OwnTrackers, Site, redirector
from urlcrack.catalog.unpacking import Wrapped, on_site, param, pct
from urlcrack.syntax.packing import from_base64

_WEEK, _FIRST_RLZ_WEEK = 7 * 86400, 1_044_230_400
_CONSONANTS = "BCDFGHJKLMNPQRSTVWXZbcdfghjklmnpqrstvwxz"
_BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def _session_time(ei: str) -> float:
    """Four bytes of seconds, and then microseconds."""
    data = from_base64(ei)
    microseconds, _ = varint(data, 4)
    if microseconds >= 1_000_000:
        raise ValueError("it holds no time")
    return int.from_bytes(data[:4], "little") + microseconds / 1e6


def _result_time(ved: str) -> float:
    """After a digit for its version, a protobuf message."""
    return number_at(from_base64(ved[1:]), 13, 1, 1) / 1e6


def _week(count: str) -> float:
    return _FIRST_RLZ_WEEK + _WEEK * int(count)


def _installation_week(rlz: str) -> float:
    """The first number after the product, the channel and the language."""
    return _week(re.findall("[0-9]+", rlz[8:])[0])


def _gmail_time(number: int) -> float:
    return (number >> 20) / 1000


def _gmail_token_time(token: str) -> float:
    """The base64 of `f:<id>`, taken as one number and written with 40 consonants. An `a:` id holds no time."""
    number, digits = number_in(token, _CONSONANTS), ""
    while number:
        number, digit = divmod(number, 64)
        digits = _BASE64[digit] + digits
    kind, _, thread = from_base64(digits).partition(b":")
    if not kind.endswith(b"f"):
        raise ValueError("it holds no time")
    return _gmail_time(int(thread))


def _proxied_image(wrapped: Wrapped) -> list[str]:
    return [wrapped.fragment[1:]] if wrapped.fragment else []


_SESSION = {
    "ei": "The search session, with the time at which it began",
    "sei": "An earlier search session",
    "ved": "The result or button that was clicked, with the time of its page",
    "sxsrf": "A token against forged requests, with the time of the page before",
    "hl": "The language of the page",
    "gl": "The country to search for",
    "biw": "The width of the browser's window",
    "bih": "The height of the browser's window",
    "dpr": "The pixel density of the screen",
    "client": "The browser or app that searched",
    "authuser": "Which of the signed-in accounts is meant",
}
_SEARCH = _SESSION | {
    "oq": "What was typed, before a suggestion was chosen",
    "start": "How many results to skip",
    "num": "Results on a page",
    "safe": "SafeSearch",
    "tbs": "Filters, such as a range of time",
    "uule": "The place to search from",
    "rlz": "How the browser was obtained: its channel, language, country and week",
    "aqs": "The suggestions in Chrome's address bar, and how long typing took",
    "gs_lcrp": "The suggestions in Chrome's address bar, and how long typing took",
    "gs_l": "How the terms were typed or chosen",
    "gs_lp": "How the terms were typed or chosen",
    "gs_ssp": "The suggested entity that was chosen",
    "stick": "The Knowledge Graph entity to show",
    "kgmid": "The Knowledge Graph entity to show",
    "source": "The kind of page on which the search began",
    "source=hp": "The search began on the home page",
    "sourceid": "The browser or toolbar that searched",
    "ie": "The charset of the terms",
    "tbm": "The kind of results",
    "udm": "The kind of results",
    "tbm=isch": "Results are images",
    "udm=2": "Results are images",
    "tbm=vid": "Results are videos",
    "udm=7": "Results are videos",
    "tbm=nws": "Results are news",
    "udm=12": "Results are news",
    "tbm=shop": "Results are products",
    "udm=28": "Results are products",
    "tbm=bks": "Results are books",
    "udm=36": "Results are books",
    "udm=14": "Results are web pages only",
}
_REDIRECT = _SESSION | {
    "q": "The target, or the search terms where url is the target",
    "url": "The target",
    "usg": "Google's signature of the target; without it a warning page comes first",
    "ust": "When that signature expires",
    "cd": "The position of the result that was clicked",
    "source": "The Google product that held the link",
    "sa=D": "The link was in an email or a document",
    "sa=t": "The link was a search result",
}
_MAP = {
    "place": "The place's name",
    **dict.fromkeys(("terms", "query", "q"), "The search terms"),
    "view": "Latitude, longitude and zoom",
    **dict.fromkeys(("ll", "center"), "The latitude and longitude of the map's centre"),
    **dict.fromkeys(("start", "origin", "saddr"), "Where the route starts"),
    **dict.fromkeys(("end", "destination", "daddr"), "Where the route ends"),
    **dict.fromkeys(("z", "zoom"), "The zoom level"),
    **dict.fromkeys(("cid", "query_place_id", "origin_place_id", "destination_place_id"), "Google's id of the place"),
    "waypoints": "The stops on the way",
    "travelmode": "How to travel",
    "map_action": "Whether to show a map, or Street View (pano)",
    "viewpoint": "The latitude and longitude for Street View",
    "api": "Marks the form of link that Google documents for other sites",
}
_VIEW = "(?:/@{view})?"
# In a route's path, the stops come before the view and the options.
_STOP = "(?!@|data=|am=)"
_ROUTE = "[ from {start:spaced}][ to {end:spaced}][ from {origin}][ to {destination}][, by way of {waypoints}]"
_ON_MAP = "A map on Google Maps[, of {q}][, at {center|ll|viewpoint}][, with a route to {daddr}][ from {saddr}]"
_MAP_PAGES = (
    Page(f"/maps/place/{{place}}{_VIEW}", "A place on Google Maps[, {place:spaced}]", _MAP),
    Page(f"/maps/search(?:/{{terms}})?{_VIEW}", "A Google Maps search[ for {terms:spaced}][ for {query}]", _MAP),
    Page(
        f"/maps/dir(?:/{_STOP}{{start}}?(?:(?:/{_STOP}[^/#]*+)*/{_STOP}{{end}})?)?",
        f"A route on Google Maps{_ROUTE}",
        _MAP,
    ),
    Page(f"/maps{_VIEW}", _ON_MAP, _MAP),
)

MAPS = Site(
    "Google Maps",
    SEARCH_HOSTS.replace("www.", "maps.").removesuffix(" google.com"),
    VENDOR,
    *_MAP_PAGES,
    Page("/", _ON_MAP, _MAP),
)
SEARCH = Site(
    "Google Search",
    SEARCH_HOSTS,
    UNFURL,
    search_page(r"/search(?!/[^#])|/(?:webhp)?(?=#(?:.*&)?q=)", "A Google", "q", _SEARCH),
    Page("/url", "", _REDIRECT),
    Page(
        "/imgres",
        "An image in Google's results[, from {imgrefurl}]",
        _SESSION | {"imgurl": "The image", "imgrefurl": "The page that shows the image"},
    ),
    *_MAP_PAGES,
    Id("Google session id", rf"[?&#]s?ei=([\w-]{{8,64}}){END}", _session_time),
    Id("Google result id", rf"[?&#]ved=([02][\w-]{{16,200}}){END}", _result_time),
    Id("Google page token", rf"[?&#]sxsrf=[\w-]++(?::|%3A)([0-9]{{13}}){END}", lambda ms: int(ms) / 1000, False),
    Id(
        "Browser's week of installation",
        rf"[?&]rlz=(1\w{{6}}[c_][A-Za-z]{{2}}(?:-[A-Z]{{2}})?(?:[A-Z]{{2}}[0-9]{{1,4}}){{1,2}}){END}",
        _installation_week,
        False,
        "began",
    ),
    Id(
        "Browser's week of first search",
        rf"[?&]rlz=1\w{{6}}[c_][A-Za-z]{{2}}(?:-[A-Z]{{2}})?[A-Z]{{2}}[0-9]{{1,4}}[A-Z]{{2}}([0-9]{{1,4}}){END}",
        _week,
        False,
        "began",
    ),
    public_ids="place view mid",
)

_SHARED = {
    "id": "The id of the file or folder",
    "usp": "How the link was shared",
    "resourcekey": "A second key that opens older shared files",
    "ouid": "The id of the account that shared it",
    "gid": "The sheet's id",
    "export": "Whether to download or to view it",
    "authuser": _SESSION["authuser"],
}
_ACCOUNT = "(?:/u/[0-9]+)?"
_DOCUMENTS = {"document": "Docs document", "spreadsheets": "Sheets spreadsheet", "presentation": "Slides presentation"}
DRIVE = Site(
    "Google Drive",
    "drive.google.com docs.google.com drive.usercontent.google.com",
    SAMPLES,
    *(
        Page(f"/{path}{_ACCOUNT}/d/(?:e/)?{{id}}", f"A Google {kind}", _SHARED)
        for path, kind in (_DOCUMENTS | {"drawings": "Drawings drawing"}).items()
    ),
    Page(f"/forms{_ACCOUNT}/d/(?:e/)?{{id}}", "A Google form", _SHARED | {"id": "The form's id"}),
    Page(f"/file{_ACCOUNT}/d/{{id}}", "A file on Google Drive", _SHARED),
    Page(f"/drive{_ACCOUNT}(?:/mobile)?/folders/{{id}}", "A folder on Google Drive", _SHARED),
    Page(f"{_ACCOUNT}/(?:uc|download)", "A direct download from Google Drive", _SHARED),
    Page("/open", "A file or folder on Google Drive", _SHARED),
    public_ids="id srcid",
    mailed_keys="resourcekey",
)
_MAILBOX = {"account": "Which of the signed-in accounts is meant", "folder": "The folder", "thread": "The thread's id"}
_IN_MAILBOX = "/mail(?:/u/{account})?/?#"
GMAIL = Site(
    "Gmail",
    "mail.google.com",
    UNFURL,
    redirector(
        "/(?:meips|proxy)/",
        _proxied_image,
        (),
        name="Gmail's image proxy",
        hosts="ci*.googleusercontent.com",
        source=SAMPLES,
    ).unproven(),
    Page(_IN_MAILBOX + "search/{terms}", "A search in Gmail[ for {terms:spaced}]", _MAILBOX | _MAP),
    Page(_IN_MAILBOX + r"(?:label/)?{folder}/(?P<thread>\w{15,}+)(?:\?.*)?", "A thread in Gmail", _MAILBOX),
    Id("Gmail id", rf"(?:/|[?&]th=)([0-9a-f]{{15,16}}){END}", lambda digits: _gmail_time(int(digits, 16))),
    Id("Gmail id", rf"(?:thread|msg)-f(?::|%3A)([0-9]{{18,20}}){END}", lambda digits: _gmail_time(int(digits))),
    Id("Gmail id", rf"/([{_CONSONANTS}]{{32,64}}){END}", _gmail_token_time),
)
MEET = Site(
    "Google Meet",
    "meet.google.com",
    SAMPLES,
    Page("/(?P<code>[a-z]{3}-[a-z]{4}-[a-z]{3})", "A Google Meet call", {"code": "The meeting's code"}),
)
WEB_STORE = Site("Chrome Web Store", "chromewebstore.google.com", SAMPLES, public_ids="/")
SIGN_IN = Site(
    "Google sign-in",
    "accounts.google.com",
    VENDOR,
    Page("/o/oauth2(?:/v2)?/auth", "A request to sign in with Google[, by the application {client_id}]"),
)

_VIDEO = {
    "v": "The video's id",
    "t": "Where to start playing",
    "start": "Where to start playing",
    "time_continue": "Where to start playing",
    "end": "Where to stop playing",
    "list": "The playlist's id",
    "index": "The video's place in the playlist",
    "lc": "The comment to show first",
    "ab_channel": "The channel's name, added by an ad blocker",
}
_PLAYING = "[, from {t|start|time_continue:clock}][, in a playlist{list:present}]"
YOUTUBE = Site(
    "YouTube",
    ".youtube.com youtu.be .youtube-nocookie.com",
    SAMPLES,
    redirector(r"/redirect\Z", param("q"), hosts=".youtube.com"),
    redirector(
        r"/attribution_link\Z",
        param("u"),
        (pct, on_site("https://www.youtube.com")),
        name="YouTube attribution link",
        hosts=".youtube.com",
    ),
    OwnTrackers("Tells YouTube who shared the link", "si is", BRAVE),
    OwnTrackers("Tells YouTube where the link was found", "feature pp source_ve_path embeds_*", BRAVE),
    Need("YouTube's sign-in page uses it", CLEARURLS, "^/signin"),
    Page(r"/(?P<v>[\w-]{11})", "A YouTube video" + _PLAYING, _VIDEO, "youtu.be"),
    Page("/playlist|/embed/videoseries", "A YouTube playlist", _VIDEO),
    Page("/watch|/(?:embed|v|live|shorts)/{v}", "A YouTube video" + _PLAYING, _VIDEO),
    search_page("/results", "A YouTube", "search_query", {"sp": "Filters and order"}),
    Page("/(?:@|c/|user/|channel/){channel}", "A YouTube channel[, {channel}]", {"channel": "The channel"}),
    public_ids="/ v list lc",
)
