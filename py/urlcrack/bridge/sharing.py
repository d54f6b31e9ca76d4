"""Operations behind share links."""

from typing import TypedDict

from urlcrack.analysis.masked.fields import without_secrets
from urlcrack.text import limits
from urlcrack.views import share


class ShareLink(TypedDict):
    fragment: str
    left_out: bool


class OpenedShare(TypedDict):
    view: str
    fields: share.Fields


def share_link(view: str, fields: share.Fields, keep_secrets: bool) -> ShareLink:
    for value in fields.values():
        limits.check_length(str(value))
    kept = fields if keep_secrets else without_secrets(fields)
    return {"fragment": share.pack(share.Shared(view, kept)), "left_out": kept != fields}


def open_share(fragment: str) -> OpenedShare:
    view, fields = share.unpack(fragment)
    return {"view": view, "fields": fields}


OPERATIONS = (share_link, open_share)
