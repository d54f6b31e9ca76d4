"""What the links of office work tell: shared files, meetings and signatures."""

import re

from urlcrack.catalog.sites.page_kinds import END, Id, Page
from urlcrack.catalog.sites.site import SAMPLES, UNFURL, VENDOR, Site, Wrapper, each, redirector
from urlcrack.catalog.unpacking import param, pct
from urlcrack.text.times import iso_seconds

# The letter in a sharing link.
_KINDS = {
    "w": "A Word document",
    "x": "An Excel workbook",
    "p": "A PowerPoint presentation",
    "b": "A PDF file",
    "o": "A OneNote notebook",
    "i": "An image",
    "v": "A video",
    "f": "A folder",
    "[a-z]{1,2}": "A file",
}
_SHAREPOINT = {
    "owner": "The owner's address, with _ for its dots and its @",
    "site": "The team's site",
    "share": "The id of the sharing link",
    "e": "An id of this act of sharing",
    "id": "The path of the file or folder",
    "parent": "The folder that holds it",
    "sourcedoc": "The document's id",
    "d": "The document's id",
    "file": "The file's name",
    "email": "The address that it was shared with",
    "download=1": "Downloads the file instead of showing it",
    "web=1": "Opens the file in the browser",
}
_TENANT = "[, tenant {host:tenant}][, owner {owner}][, site {site}][, named {file}]"
_AREA = "(?:/personal/{owner}|/(?:sites|teams)/{site})"

SHAREPOINT = Site(
    "SharePoint",
    each("*.sharepoint.{}", "com us cn"),
    SAMPLES,
    *(
        Page(
            rf"/:{letter}:(?:/[gr])?(?:/(?:personal|p)/{{owner}}|/(?:sites|teams|[st])/{{site}})?"
            r"(?:/(?P<share>[\w-]{40,}+))?",
            f"{kind} on SharePoint{_TENANT}",
            _SHAREPOINT,
        )
        for letter, kind in _KINDS.items()
    ),
    Page(rf"{_AREA}(?=/[^#]*\.(?!aspx)\w{{2,5}}(?:#|\Z))", f"A file on SharePoint{_TENANT}", _SHAREPOINT),
    Page(_AREA, f"A page on SharePoint{_TENANT}[, showing {{id:last}}]", _SHAREPOINT),
    public_ids="share id sourcedoc d",
)
_ONEDRIVE = {
    "cid": "The owner's account id",
    "id": "The id of the file or folder",
    "resid": "The id of the file or folder",
    "authkey": "Opens it without signing in",
    "redeem": "The sharing link that led here",
}
ONEDRIVE = Site(
    "OneDrive",
    "onedrive.live.com 1drv.ms",
    SAMPLES,
    *(Page(f"/:?{letter}:?(?=/)", f"{kind} on a personal OneDrive", _ONEDRIVE) for letter, kind in _KINDS.items()),
    Page("/download(?:.aspx)?", "A direct download from a personal OneDrive", _ONEDRIVE),
    Page(r"/(?:redir|embed|edit|view)?(?:\.aspx)?", "A page of a personal OneDrive", _ONEDRIVE, "onedrive.live.com"),
    public_ids="cid id resid",
    mailed_keys="authkey",
)
_TEAMS = {
    "thread": "The id of the meeting, chat or channel",
    "message": "The message's id",
    "meeting": "The meeting's id",
    "context": "The ids of the tenant (Tid) and the organiser (Oid)",
    "tenantId": "The tenant's id",
    "groupId": "The team's id",
    "users": "Whom to chat with",
    "p": "The meeting's passcode",
}


def _teams_launcher(name: str, host: str) -> Wrapper:
    """The page that asks whether to open the app. It names a page of its own site, in the web app's spelling."""

    def own_page(target: str) -> str:
        if not (page := re.fullmatch(r"(?:/_#|/v2/#)?(/[a-z].*)", target, re.DOTALL)):
            raise ValueError("it names no page of Teams")
        return f"https://{host}{page[1]}"

    return redirector(r"/dl/launcher/launcher\.html\Z", param("url"), (pct, own_page), name, host, source=SAMPLES)


TEAMS = Site(
    "Microsoft Teams",
    "teams.microsoft.com teams.live.com teams.cloud.microsoft .teams.microsoft.us",
    VENDOR,
    _teams_launcher("Teams launcher", "teams.microsoft.com"),
    _teams_launcher("Teams launcher, personal", "teams.live.com"),
    Page("/l/meetup-join/{thread}", "A Teams meeting", _TEAMS),
    Page("/meet/{meeting}", "A Teams meeting[, with its passcode{p:present}]", _TEAMS),
    Page("/l/message/{thread}/{message}", "A message in Teams[, in the team {teamName}]", _TEAMS),
    Page("/l/channel/{thread}/{name}", "A channel in Teams[, {name}]", _TEAMS),
    Page("/l/team/{thread}", "A team in Teams", _TEAMS),
    Page("/l/chat", "A chat in Teams[ with {users}]", _TEAMS),
    Id("Teams message id", rf"/l/message/[^/]++/([0-9]{{13}}){END}", lambda ms: int(ms) / 1000),
    public_ids="groupid context",
    mailed_keys="p",
)
FORMS = Site(
    "Microsoft Forms",
    "forms.office.com forms.microsoft.com forms.cloud.microsoft customervoice.microsoft.com",
    SAMPLES,
    Page(r"/[re]/{id}|/(?i:Pages/ResponsePage\.aspx)", "A Microsoft form", {"id": "The form's id"}),
    public_ids="id",
)
SIGN_IN = Site(
    "Microsoft sign-in",
    "login.microsoftonline.com login.microsoftonline.us login.windows.net",
    VENDOR,
    Page(
        r"/{tenant}/oauth2(?:/v2\.0)?/authorize",
        "A request to sign in with Microsoft[, by the application {client_id}]",
        {"tenant": "The tenant whose accounts may sign in; common is any"},
    ),
    public_ids="tenant",
)
_DROPBOX = {
    "share": "The id of the sharing link",
    "name": "The file's name",
    "folder": "The folder",
    "rlkey": "The key that opens the link",
    "preview": "The file that is shown",
    "dl=0": "Shows a preview page",
    "dl=1": "Downloads the file at once",
    "raw=1": "Serves the file itself",
}
DROPBOX = Site(
    "Dropbox",
    "dropbox.com www.dropbox.com dl.dropbox.com dl.dropboxusercontent.com",
    UNFURL,
    Page("/(?:s|scl/fi)/{share}(?:/{name})?", "A file on Dropbox[, named {name}]", _DROPBOX),
    Page("/(?:sh|scl/fo)/{share}", "A folder on Dropbox", _DROPBOX),
    Page(r"/(?:t|transfer)/(?P<share>[\w-]{10,}+)", "Files sent with Dropbox Transfer", _DROPBOX),
    Page("/request/{share}", "A request to upload files to someone's Dropbox", _DROPBOX),
    Page("/home(?:/{folder*})?", "The user's own Dropbox[, folder {folder}][, showing {preview}]", _DROPBOX),
    mailed_keys="rlkey",
)
BOX = Site("Box", ".box.com", SAMPLES, Page("/s/(?P<share>[a-z0-9]{20,}+)", "A file or folder on Box", _DROPBOX))
NOTION = Site("Notion", "*.notion.site .notion.so", SAMPLES, public_ids="/")


def _compact_time(digits: str) -> float:
    seconds = iso_seconds(f"{digits[:8]}T{digits[8:]}")
    if seconds is None:
        raise ValueError("it holds no time")
    return seconds


WETRANSFER = Site(
    "WeTransfer",
    ".wetransfer.com",
    SAMPLES,
    Page("/downloads/{transfer}", "Files sent with WeTransfer", {"transfer": "The transfer's id"}),
    Id("WeTransfer id", r"\A/downloads/[0-9a-f]{32}([0-9]{14})/", _compact_time),
)
_ZOOM = {
    "meeting": "The meeting's id",
    "room": "The name of a personal room",
    "pwd": "The passcode, in a form that lets anyone with the link join",
    "tk": "Names the person who registered",
    "uname": "The name to join under",
}
_PASSCODE = "[, with its passcode{pwd:present}]"
ZOOM = Site(
    "Zoom",
    ".zoom.us .zoom.com .zoomgov.com",
    SAMPLES,
    Page(
        "/(?:[jsw]|wc(?:/join)?)/(?P<meeting>[0-9]{9,11})", "A Zoom meeting[, id {meeting:number}]" + _PASSCODE, _ZOOM
    ),
    Page("/my/{room}", "A personal Zoom room[, {room}]" + _PASSCODE, _ZOOM),
    Page("/rec/(?:share|play)", "A recording of a Zoom meeting" + _PASSCODE, _ZOOM),
    Page("/(?:meeting|webinar)/register", "A form to register for a Zoom meeting"),
    mailed_keys="pwd tk",
)
_ENVELOPE = {
    "acct": "The sender's account id",
    "a": "An id of this invitation to sign",
    "er": "The recipient's id",
    "ti": "The signing session",
    "PowerFormId": "The form's id",
}
DOCUSIGN = Site(
    "DocuSign",
    ".docusign.net .docusign.com",
    SAMPLES,
    Page(r"/(?i:Member/PowerFormSigning\.aspx)", "A DocuSign form that anyone can open and sign", _ENVELOPE),
    Page(
        r"/(?i:Signing|Member/EmailStart\.aspx)", "A request to sign a document at DocuSign", _ENVELOPE, ".docusign.net"
    ),
    public_ids="acct powerformid",
)
