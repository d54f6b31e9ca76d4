"""Operations behind share links."""

from typing import TypedDict

from urlcrack.analysis.masked import Masker, Masking, masked_input
from urlcrack.bridge.session import Session
from urlcrack.text import limits
from urlcrack.views import share
from urlcrack.views.screen.masked_preview import Preview, preview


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
    shared = share.shared_input(view, masked_input(fields, masker, session.lists), masker)
    return {**preview(share.contents(shared), masker), "fragment": share.pack(shared)}


def open_share(fragment: str) -> OpenedShare:
    view, fields, masked, findings = share.unpack(fragment)
    return {"view": view, "fields": fields, "masked": list(masked), "findings": list(findings)}


OPERATIONS = (share_link, open_share)
