"""Operations behind share links."""

from urlcrack.text import limits
from urlcrack.views import share
from urlcrack.views.text import Json


def share_link(view: str, fields: share.Fields, keep_secrets: bool) -> Json:
    for value in fields.values():
        limits.check_length(str(value))
    kept = fields if keep_secrets else share.without_secrets(fields)
    return {"fragment": share.pack(share.Shared(view, kept)), "left_out": kept != fields}


def open_share(fragment: str) -> Json:
    return share.unpack(fragment)._asdict()
