"""Share links: a view's state in a URL's fragment. docs/reference/privacy.md has the versioned format."""

import base64
import json
import re
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict

from urlcrack.analysis.masked import MaskedFinding, MaskedInput, Masker, Severity
from urlcrack.syntax.packing import ZLIB, from_base64, inflate
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.text.visible import visible_lines
from urlcrack.views.screen.masked_preview import masked_names
from urlcrack.views.text import first_items, show

VERSION = 1
_VIEWS = ("crack", "encode", "decode", "build", "compare", "scan")
_FRAGMENT = re.compile(r"#?v([0-9]{1,6})\.(.*)", re.DOTALL)
Fields = dict[str, str | bool]


class SentFinding(TypedDict):
    code: str
    severity: Severity
    title: str
    detail: str
    hop: int


class Shared(NamedTuple):
    view: str
    fields: Fields
    # What was masked, and what the sender saw before that. Anyone can write these, so they are only ever shown.
    masked: tuple[str, ...] = ()
    findings: tuple[SentFinding, ...] = ()


def shared_input(view: str, given: MaskedInput, masker: Masker) -> Shared:
    findings = [_sent_finding(each._asdict()) for each in given.findings[: limits.SHOWN_ROWS]]
    masked = first_items([*masked_names(masker), *given.left_out])
    return Shared(view, given.fields, tuple(masked), tuple(findings))


def _sent_finding(finding: dict[str, Any]) -> SentFinding:
    code, title, detail = (show(str(finding[name])) for name in ("code", "title", "detail"))
    severity, hop = Severity(finding["severity"]), max(int(finding.get("hop", 0)), 0)
    return {"code": code, "severity": severity, "title": title, "detail": detail, "hop": hop}


def as_findings(sent: Sequence[SentFinding]) -> list[MaskedFinding]:
    return [MaskedFinding(**_sent_finding(dict(each))) for each in sent]


def contents(shared: Shared) -> str:
    """All that the link holds, as its sender can check it."""
    lines = [f"{name.replace('_', ' ')}: {value}" for name, value in shared.fields.items() if value]
    lines += [f"{each['severity']}: {each['title']} {each['detail']}" for each in shared.findings]
    return visible_lines("\n".join([f"view: {shared.view}", *lines]))


def pack(shared: Shared) -> str:
    data = json.dumps(shared._asdict(), separators=(",", ":"))
    fragment = f"v{VERSION}." + base64.urlsafe_b64encode(zlib.compress(data.encode(), 9)).decode().rstrip("=")
    if len(data) > limits.CODED_LENGTH or len(fragment) > limits.SHARE_LENGTH:
        raise URLError("too-long", "There is too much text for a share link. Send it as a file instead.")
    return fragment


def unpack(fragment: str) -> Shared:
    match = _FRAGMENT.fullmatch(fragment)
    if match and int(match[1]) > VERSION:
        raise URLError("share-too-new", "This share link was made by a newer urlcrack. Update, then open it again.")
    try:
        state = json.loads(inflate(from_base64(match[2] if match else "?"), ZLIB, limits.CODED_LENGTH))
        fields = {name: value for name, value in state["fields"].items() if isinstance(value, str | bool)}
        masked = [show(str(name), 200) for name in state.get("masked", ())[: limits.SHOWN_ROWS]]
        findings = map(_sent_finding, state.get("findings", ())[: limits.SHOWN_ROWS])
        if state["view"] not in _VIEWS:
            raise ValueError("it names no view")
        return Shared(state["view"], fields, tuple(masked), tuple(findings))
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise URLError("share-damaged", "This share link is damaged or cut short. Ask for it again.") from error
