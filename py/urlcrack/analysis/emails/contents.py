"""What an email holds, as the rules on a whole email see it."""

from collections.abc import Sequence
from typing import NamedTuple

from urlcrack.analysis.emails.headers import Email
from urlcrack.analysis.emails.senders import Sender
from urlcrack.analysis.emails.trust import End


class ShownLink(NamedTuple):
    """A link to a page, which the reader can open."""

    url: str
    text: str
    end: End
    is_qr_code: bool
    # It stands in plain text.
    is_written_out: bool


class Contents(NamedTuple):
    email: Email
    sender: Sender
    # Its subjects, and the start of each text that the email shows.
    texts: Sequence[str]
    links: Sequence[ShownLink]
    # Its body shows any.
    has_words: bool


class AttachedPage(NamedTuple):
    """An HTML or SVG file, or the email's own HTML."""

    # Empty for the email's own.
    name: str
    has_password_field: bool
    is_image_with_script: bool
    builds_a_download: bool
    # Where it sends the browser as it opens.
    redirect: End | None
