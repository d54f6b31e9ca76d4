"""Operations behind share links."""

from typing import TypedDict

from urlcrack.analysis.lists.host_list import NO_LISTS
from urlcrack.analysis.masked import Masker, Masking, masked_input
from urlcrack.analysis.parsers.readings import readings_of
from urlcrack.bridge.session import Session
from urlcrack.syntax.parsed import read
from urlcrack.text import limits
from urlcrack.views import share
from urlcrack.views.screen.masked_preview import Preview, preview

_PARSER_PAIR = ("checked_by", "fetched_by")


class SharePreview(Preview):
    fragment: str


class OpenedShare(TypedDict):
    view: str
    fields: share.Fields
    masked: list[str]
    findings: list[share.SentFinding]


def share_link(session: Session, view: str, fields: share.Fields, keep: list[int]) -> SharePreview:
    for value in fields.values():
        limits.check_length(str(value))
    masker = Masker(Masking.SECRETS, keep)
    lists = session.lists if view in ("crack", "scan") else NO_LISTS
    shared = share.shared_input(view, masked_input(fields, masker, lists), masker)
    return {**preview(share.contents(shared), masker), "fragment": share.pack(shared)}


def open_share(fragment: str) -> OpenedShare:
    view, fields, masked, findings = share.unpack(fragment)
    # Another release may have other parsers.
    parsers = {each.parser for each in readings_of(read("https://a.example/"), False)} if "checked_by" in fields else ()
    if not all(fields.get(role) in parsers for role in _PARSER_PAIR):
        fields = {name: value for name, value in fields.items() if name not in _PARSER_PAIR}
    return {"view": view, "fields": fields, "masked": list(masked), "findings": list(findings)}


OPERATIONS = (share_link, open_share)
