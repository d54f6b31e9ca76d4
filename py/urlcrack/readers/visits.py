"""What a log or a browser's history recorded of one use of a link."""

from datetime import datetime
from typing import NamedTuple

from urlcrack.text.vocabulary import Vocabulary

# Joins a client that a proxy names to that proxy's own address.
VIA = " via "


class VisitKind(Vocabulary):
    PAGE = "visit"
    REQUEST = "request"
    DOWNLOAD = "download"
    BOOKMARK = "bookmark"
    # The client came from there.
    REFERRER = "referrer"
    # It stands elsewhere in a log's record, as in a user agent.
    MENTION = "mention"


class Visit(NamedTuple):
    kind: VisitKind
    # It has no zone if the file gave none.
    time: datetime | None = None
    # The address or name of who asked.
    client: str | None = None
    # The page's title, or the name of the downloaded file.
    title: str | None = None
    # The link that led here.
    referrer: str | None = None
    # The HTTP status of the answer.
    status: int | None = None
