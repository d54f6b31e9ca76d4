"""Microsoft's services."""

import re

from urlcrack.catalog.signatures import Fields, Signature, facts_of
from urlcrack.catalog.sites.record import DECODERS, SAMPLES, VENDOR, Facts, Purpose, Site, Wrapper
from urlcrack.catalog.unpacking import base64, drop, first_value, param, pct, text
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.shapes import EMAIL, iso_seconds, time_text

_GUID = re.compile("([0-9a-f]{8})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{12})", re.IGNORECASE)
_TICKS = re.compile("6[3-4][0-9]{16}")
_TICKS_AT_UNIX_EPOCH = 621_355_968_000_000_000
_AZURE_RIGHTS = {
    "r": "read",
    "a": "add",
    "c": "create",
    "w": "write",
    "d": "delete",
    "l": "list",
    "u": "update",
    "x": "delete versions",
    "y": "delete permanently",
    "t": "tags",
    "f": "find by tags",
    "m": "move",
    "e": "execute",
    "o": "change the owner",
    "p": "process or set permissions",
    "i": "set immutability",
}
_AZURE_RESOURCES = {
    "b": "one blob",
    "c": "a whole container",
    "d": "a directory",
    "f": "one file",
    "s": "a whole share",
}
_AZURE_KEYS = "sig sv ss srt sp se st sip spr sr si ses sdd skoid sktid skt ske sks skv rscc rscd rsce rscl rsct"


def _safe_links_facts(link: Parsed) -> Facts:
    """The layout is undocumented, so each field's shape is checked."""
    fields = first_value(link, "data").split("|")[:12]
    facts = [("recipient", field) for field in fields[2:3] if EMAIL.fullmatch(field)]
    guids = [guid for field in fields if (guid := _GUID.fullmatch(field))]
    if len(guids) == 2:
        facts += ("message id", guids[0][0]), ("tenant", "-".join(guids[1].groups()))
    for ticks in filter(_TICKS.fullmatch, fields):
        facts.append(("time", time_text((int(ticks) - _TICKS_AT_UNIX_EPOCH) // 10_000_000)))
    return tuple(facts)


def _azure(fields: Fields) -> Signature | None:
    if "sig" not in fields or "sv" not in fields:
        return None
    rights = ", ".join(_AZURE_RIGHTS.get(letter, letter) for letter in fields.get("sp", "")[:30])
    resource = _AZURE_RESOURCES.get(fields.get("sr", ""), "the account" if "ss" in fields else "this resource")
    allows = f"{rights or 'what its stored policy says'} on {resource}"
    facts = facts_of(valid_from=fields.get("st"), only_from=fields.get("sip"), protocols=fields.get("spr"))
    parts = ("host", "path") if fields.get("sr") in ("b", "f") else ("host",)
    return Signature(
        "Azure SAS", iso_seconds(fields.get("se", "")), allows, facts, frozenset(_AZURE_KEYS.split()), parts
    )


SAFE_LINKS = Site(
    "Microsoft Safe Links",
    "*.safelinks.protection.outlook.com *.safelinks.protection.office365.us",
    SAMPLES,
    (Wrapper(Purpose.GATEWAY, r"/(?:ap/[^/]+/?)?\Z", param("url"), reveal=_safe_links_facts),),
)
TEAMS = Site(
    "Microsoft Teams",
    ".office.com",
    DECODERS,
    (
        Wrapper(
            Purpose.GATEWAY,
            r"/evergreen-assets/safelinks/\d+/atp-safelinks\.html\Z",
            param("url"),
            name="Safe Links in Teams",
            shares_host=True,
            hosts="statics.teams.cdn.office.net teams.public.onecdn.static.microsoft",
        ),
    ),
    secret_paths=(r"/webhook\w*/[^/]+/IncomingWebhook/([\w/-]+)",),
)
BING = Site(
    "Bing",
    ".bing.com",
    SAMPLES,
    (Wrapper(Purpose.REDIRECTOR, r"/ck/a\Z", param("u"), (pct, drop(2), base64, text)),),
    trackers={"Microsoft ad click id": "msclkid"},
)
AZURE_STORAGE = Site("Azure Storage", ".core.windows.net", VENDOR, signers=(_azure,))
