"""The findings that travel in a share link, since its reader has neither the sender's secrets nor their lists."""

from collections import Counter
from collections.abc import Sequence

from urlcrack.analysis.masked.masker import MaskedFinding
from urlcrack.analysis.rules.finding import RANK

_FROM_SENDER = "From the sender of the share link."


def _without(findings: Sequence[MaskedFinding], others: Sequence[MaskedFinding], fields: int) -> list[MaskedFinding]:
    """Each of the others takes out one finding whose first fields are the same."""
    left = Counter(each[:fields] for each in others)
    rest = []
    for finding in findings:
        left[finding[:fields]] -= 1
        if left[finding[:fields]] < 0:
            rest.append(finding)
    return rest


def missing_from(own: Sequence[MaskedFinding], sent: Sequence[MaskedFinding]) -> list[MaskedFinding]:
    """Masks and later releases change a finding's words, so what is left over is paired by code and severity."""
    for fields in (4, 3, 2):
        own, sent = _without(own, sent, fields), _without(sent, own, fields)
    return list(sent)


def with_sent(own: list[MaskedFinding], sent: Sequence[MaskedFinding], hops: int) -> list[MaskedFinding]:
    """Anyone can forge a share link, so its findings are labelled, and never take the place of the reader's."""
    # A wrapper that was left out may have had its target's finding too.
    said = {each[:4] for each in own}
    added = [
        each._replace(detail=f"{_FROM_SENDER} {each.detail}", hop=min(each.hop, hops - 1), is_sent=True)
        for each in missing_from(own, sent)
        if each[:4] not in said
    ]
    return sorted([*own, *added], key=lambda each: -RANK[each.severity]) if added else own
