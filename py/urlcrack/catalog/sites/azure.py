"""Azure's shared access signatures."""

import re
from functools import partial

from urlcrack.catalog.signatures import Fields, Signature, facts_of, host_of, nothing, pairs_of, seconds_in
from urlcrack.catalog.sites.record import UNCONFIRMED, VENDOR, Site
from urlcrack.editing.names import Names
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.shapes import iso_seconds
from urlcrack.text.percent import decode_bytes

_RIGHTS = {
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
_RESOURCES = {
    "b": "one blob",
    "bs": "one snapshot of a blob",
    "bv": "one version of a blob",
    "c": "a whole container",
    "d": "a directory",
    "f": "one file",
    "s": "a whole share",
}
_STORAGE_KEYS = (
    "sig sv ss srt sp se st sip spr sr si ses sdd skoid sktid skt ske sks skv skdutid sduoid saoid suoid scid srh srq "
    "rscc rscd rsce rscl rsct tn spk srk epk erk"
)
# The parameter that picks the snapshot or version is signed too.
_PICKED_BY = {"bs": ["snapshot"], "bv": ["versionid"]}
_STORAGE_HOST = re.compile(r"([a-z0-9]+)(?:-secondary)?(?:\.[a-z0-9]+)?\.(blob|dfs|file|queue|table|web)\..+")
_WORKFLOW_KEYS = Names.of(["sig", "sv", "sp", "se"])


def _signed_segments(fields: Fields) -> int | None:
    """How many segments of the path the signature names; None for all of them."""
    if "ss" in fields or "tn" in fields:
        return 0
    if fields.get("sr") == "d":
        depth = seconds_in(fields.get("sdd"))
        return None if depth is None else 1 + depth
    # A queue's signature has no sr.
    return 1 if fields.get("sr") in ("c", "s", None) else None


def _storage_covers(fields: Fields, link: Parsed) -> object:
    keys = _STORAGE_KEYS.split() + _PICKED_BY.get(fields.get("sr", ""), []) + fields.get("srq", "").lower().split(",")
    segments = decode_bytes(link.url.pathname if link.url else link.reference.path).split(b"/")[1:]
    count, account = _signed_segments(fields), host_of(link)
    if named := _STORAGE_HOST.fullmatch(account):
        # An account's signature holds for each of its services, and dfs is another door to blobs.
        account = named[1] if "ss" in fields else f"{named[1]}.{named[2].replace('dfs', 'blob')}"
    elif count is not None and link.host and (link.host.address or link.host.name == "localhost"):
        # The emulator has the account in the path.
        count += 1
    return account, segments[:count], pairs_of(link, Names.of(keys))


def _storage(fields: Fields) -> Signature | None:
    letters = fields.get("sp", "")
    # Other services use the same names, with a version that is no date and rights that are not these letters.
    if (
        "sig" not in fields
        or not re.match("20[0-9]{2}", fields.get("sv", ""))
        or not re.fullmatch("[a-z]{0,30}", letters)
    ):
        return None
    rights = ", ".join(_RIGHTS.get(letter, f"an unknown right ({letter})") for letter in letters)
    resource = _RESOURCES.get(fields.get("sr", ""), "the account" if "ss" in fields else "this resource")
    allows = f"{rights or 'what its stored policy says'} on {resource}"
    facts = facts_of(valid_from=fields.get("st"), only_from=fields.get("sip"), protocols=fields.get("spr"))
    # A signature holds only while the user delegation key does that made it.
    starts = max(filter(None, (iso_seconds(fields.get(key, "")) for key in ("st", "skt"))), default=None)
    ends = min(filter(None, (iso_seconds(fields.get(key, "")) for key in ("se", "ske"))), default=None)
    return Signature("Azure SAS", ends, allows, facts, partial(_storage_covers, fields), nothing, starts)


def _workflow_covers(link: Parsed) -> object:
    """What follows /paths/ is the workflow's own input."""
    return host_of(link), link.reference.path.partition("/paths/")[0], pairs_of(link, _WORKFLOW_KEYS)


def _workflow(fields: Fields) -> Signature | None:
    if "sig" not in fields or "sv" not in fields or not fields.get("sp", "").startswith("/"):
        return None
    trigger = re.fullmatch("/triggers/([^/]+)/run", fields["sp"])
    what = f"starting the workflow by its trigger “{trigger[1]}”" if trigger else f"the operation {fields['sp']}"
    allows = f"{what}, for anyone who has the link"
    return Signature("Azure Logic Apps", iso_seconds(fields.get("se", "")), allows, (), _workflow_covers, nothing)


STORAGE = Site("Azure Storage", ".core.windows.net", VENDOR, signers=(_storage,))
LOGIC_APPS = Site("Azure Logic Apps, Power Automate", ".logic.azure.com", UNCONFIRMED, signers=(_workflow,))
