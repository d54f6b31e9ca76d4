"""What readers find. A reader never calls another: it hands on prose and attachments."""

from typing import NamedTuple

from urlcrack.readers.outcomes import Outcome

# A spreadsheet's sheet (empty for CSV) and the index of a row in it.
RowId = tuple[str, int]


class Link(NamedTuple):
    url: str
    # The line, cell or part, from the outside in.
    where: str
    # What a reader sees in place of the link.
    text: str | None = None
    # What a HAR file recorded.
    outcome: Outcome | None = None
    row: RowId | None = None
    # Where prose ended the link inside its authority: the text as far as a browser would read on.
    uncut: str | None = None


class Prose(NamedTuple):
    """Text that may hold links. With a `line`, that is where it starts; without, it is one cell or value."""

    text: str
    where: str = ""
    line: int | None = None
    row: RowId | None = None
    # False for code and the like, where a word that stands alone is no more a link than any other.
    has_lines: bool = True


class Surroundings(NamedTuple):
    """What a document's links depend on outside the document."""

    # A mail program shows it, so it has no address of its own.
    in_mail: bool = False
    # The base URL that it inherits.
    base: str | None = None


class Attachment(NamedTuple):
    content: str | bytes
    where: str
    name: str = ""
    format: str | None = None
    surroundings: Surroundings = Surroundings()


class Unread(NamedTuple):
    """Something that may hold links and was not read, with what to do about it."""

    where: str
    message: str
    # The right password would open it.
    needs_password: bool = False


class Notice(NamedTuple):
    """Something that was read, though not in the way that it asked for."""

    where: str
    message: str


class Progress(NamedTuple):
    fraction: float


Event = Link | Prose | Attachment | Unread | Notice | Progress
# What is left of the events once prose has been searched and attachments opened.
Result = Link | Unread | Notice | Progress


def inside(outer: str, inner: str) -> str:
    return f"{outer} › {inner}" if outer and inner else outer or inner
