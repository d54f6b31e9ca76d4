"""Azure's shared access signatures."""

import re
from collections.abc import Iterator
from functools import partial

from urlcrack.catalog.signing.requirements import DAY, WEEK, Check, Fault, Rules, duration_text
from urlcrack.catalog.signing.signatures import Fields, Signature, facts_of, host_of, nothing, pairs_of, seconds_in
from urlcrack.catalog.sites.site import UNCONFIRMED, VENDOR, Site
from urlcrack.editing.names import Names
from urlcrack.syntax.parsed import Parsed
from urlcrack.text.percent import decode_bytes
from urlcrack.text.times import iso_seconds, time_text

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
_VERSION = re.compile("20[0-9]{2}-[0-9]{2}-[0-9]{2}")
_TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T[0-9:.]{5,16}(?:Z|[+-][0-9]{2}:[0-9]{2})?)?")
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
        # An account's signature holds for each of its services, and dfs is another endpoint for blobs.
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


def _storage_faults(fields: Fields, link: Parsed) -> Iterator[Fault]:
    times = {key: fields[key] for key in ("st", "se", "skt", "ske") if fields.get(key)}
    moments = {key: iso_seconds(text) if _TIME.fullmatch(text) else None for key, text in times.items()}
    if keys := tuple(key for key, moment in moments.items() if moment is None and "%" not in times[key]):
        yield Fault("A time is malformed.", "It must be as 2026-01-31T23:59:59Z is, or a date alone.", keys)
    start, end, key_start, key_end = map(moments.get, ("st", "se", "skt", "ske"))
    if start and end and end <= start:
        yield Fault("The link is never valid.", "Its end (se) is not after its start (st).", ("st", "se"))
    # A key may be asked for with a start in the past, against clocks that differ.
    if key_start and key_end and key_end - key_start > WEEK + DAY:
        lifetime = duration_text(key_end - key_start)
        detail = f"Its user delegation key runs for {lifetime}. Azure gives one for 7 days at most."
        yield Fault("The lifetime is past the service's limit.", detail, ("skt", "ske"))
    if end and key_end and key_end < end:
        detail = f"It ends with its user delegation key, at {time_text(key_end)}. Azure gives one for 7 days at most."
        yield Fault("The link outlives its key.", detail, ("se", "ske"))
    if fields.get("spr") == "https" and link.scheme == "http":
        yield Fault("The link is signed for https only.", "It is refused over http.", ("spr",))
    letters = re.sub("[^racwdl]", "", fields.get("sp", ""))
    if "sr" in fields and not re.fullmatch("r?a?c?w?d?l?", letters):
        yield Fault("The rights are out of order.", "Each comes once, and in the order of racwdl.", ("sp",))


def _storage_rules(fields: Fields, link: Parsed) -> Rules | None:
    host = host_of(link)
    marks = len(fields.keys() & {"sig", "sv", "se", "sp", "sr", "srt"})
    is_storage = ".core." in host and re.search(r"\.(?:blob|dfs|file|queue|table)\.core\.", host)
    if marks < 2 or not (_VERSION.fullmatch(fields.get("sv", "")) or is_storage):
        return None
    # A stored policy can hold the rights and the end.
    required = ["sv", "sig"] if "si" in fields else ["sv", "sig", "sp", "se"]
    if fields.keys() & {"ss", "srt"}:
        required += ["ss", "srt"]
    elif re.search(r"\.(?:blob|dfs|file)\.core\.", host):
        required += ["sr", "sdd"] if fields.get("sr") == "d" else ["sr"]
    if fields.keys() & {"skoid", "sktid", "ske"}:
        required += ["skoid", "sktid", "ske", "sks", "skv"]
    return Rules("Azure Storage", "sig", "[A-Za-z0-9+/]{43}=", required, _storage_faults(fields, link))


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


STORAGE = Site("Azure Storage", ".core.windows.net", VENDOR, Check("sv se sp sr", _storage_rules), signers=(_storage,))
LOGIC_APPS = Site("Azure Logic Apps, Power Automate", ".logic.azure.com", UNCONFIRMED, signers=(_workflow,))
