"""What readers find. A reader never calls another: it hands on prose and attachments."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, Self

from urlcrack.analysis.emails.senders import Sender
from urlcrack.readers.outcomes import Outcome
from urlcrack.readers.visits import Visit
from urlcrack.text.errors import URLError
from urlcrack.text.spans import Span
from urlcrack.text.vocabulary import Vocabulary

# An email makes its point at the start, and a newsletter's later stories may be about anything.
FIRST_WORDS = 200
_LONGEST_WORD = 100
_WORD = re.compile(r"\S+")
# A spreadsheet's sheet (empty for CSV) and the index of a row in it.
RowId = tuple[str, int]
# From the top down: names in lower case, values unfolded, with their encoded words as they came.
Headers = tuple[tuple[str, str], ...]


class Role(Vocabulary):
    """How a link comes to be opened. Those that a person opens come first."""

    CLICK = "click"
    QR = "qr"
    SUBMIT = "submit"
    # A script goes there, or a document does as it opens.
    SCRIPT = "script"
    # It is written out, and no more.
    TEXT = "text"
    # An image, a style or the like, which is fetched to be shown.
    LOAD = "load"


class Origin:
    """The file in which something was found: the one that was given, or an attachment or archive member inside it.

    Readers leave it out, and `Extraction` fills it in. It holds no content, so a result keeps no file in memory.
    """

    def __init__(self, number: int, where: str, name: str, parent: Origin | None) -> None:
        # Counts the files in the order of opening. Only this tells two apart, since names and places can repeat.
        self.number = number
        self.where, self.name, self.parent = where, name, parent
        # These are known once its reading has begun.
        self.format: str | None = None
        self.is_email = False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Origin) and other.number == self.number

    def __hash__(self) -> int:
        return self.number

    @property
    def emails(self) -> list[Origin]:
        """The emails that hold it, from the outside in. An email holds itself."""
        outer = self.parent.emails if self.parent else []
        return [*outer, self] if self.is_email else outer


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
    role: Role = Role.CLICK
    # Documentation shows it in code, or with a placeholder.
    is_example: bool = False
    # It only names a server to connect to early, as preconnect and dns-prefetch do.
    is_hint: bool = False
    visit: Visit | None = None
    origin: Origin | None = None
    # A scan fills it in.
    sender: Sender | None = None


class Prose(NamedTuple):
    """Text that may hold links. With a `line`, that is where it starts; without, it is one cell or value."""

    text: str
    where: str = ""
    line: int | None = None
    row: RowId | None = None
    # False for code and the like, where a word that stands alone is no more a link than any other.
    has_lines: bool = True
    role: Role = Role.TEXT
    # A link that overlaps one of these is an example.
    examples: tuple[Span, ...] = ()
    # False for what only programs read, such as a header. Nobody opens a name that stands there.
    has_names: bool = True
    # Each link in it gets this.
    visit: Visit | None = None


class ServerAddress(NamedTuple):
    """An IP address in a log's record, other than its client's. It is a link only if it is on the block list."""

    address: str
    where: str
    row: RowId | None
    visit: Visit


class Embedding(NamedTuple):
    """What a document inherits from the email or page that it is embedded in."""

    # An email client shows it, so it has no address of its own.
    in_email: bool = False
    # The base URL that it inherits.
    base: str | None = None


class Attachment(NamedTuple):
    content: str | bytes
    where: str
    name: str = ""
    format: str | None = None
    embedding: Embedding = Embedding()
    # In a streamed file, the bytes that follow the content.
    rest: Iterator[bytes] | None = None
    # The file beside it whose name ends in -wal, or why that could not be had.
    write_ahead_log: bytes | URLError | None = None
    # If a cell holds it.
    row: RowId | None = None


class EmailHeaders(NamedTuple):
    """A reader's first event if its file is an email."""

    headers: Headers
    where: str = ""
    origin: Origin | None = None
    # A later one, for an email that the body forwards inline.
    is_quoted: bool = False


class Part(NamedTuple):
    """A part of an email, or a file inside another."""

    name: str
    media_type: str
    # As it would be saved; None for a part that only holds others.
    content: bytes | None
    # How many parts it lies within.
    depth: int = 0
    where: str = ""
    origin: Origin | None = None


class FeatureKind(Vocabulary):
    # What an email's body says.
    SHOWN_TEXT = "shown text"
    # A page is laid out as only emails are. This comes before its links.
    EMAIL_LAYOUT = "email layout"
    PASSWORD_FIELD = "password field"
    # A script or a refresh sends the browser to another address.
    REDIRECT = "redirect"
    SCRIPT_IN_IMAGE = "script in an image"
    # A script decodes a file and offers it for saving.
    BUILT_DOWNLOAD = "built download"


class Feature(NamedTuple):
    """Something in a document that is no link, but matters if the document came by email."""

    kind: FeatureKind
    text: str = ""
    where: str = ""
    origin: Origin | None = None

    @classmethod
    def of_text(cls, text: str) -> Self:
        """Its first words, without links and padding."""
        words = (match[0] for match in _WORD.finditer(text) if "://" not in match[0])
        # A long word in ASCII is encoded data, but Chinese and Japanese have no spaces.
        words = (word[:_LONGEST_WORD] for word in words if len(word) < _LONGEST_WORD or not word.isascii())
        shown = (word for word in words if any(map(str.isalnum, word)))
        return cls(FeatureKind.SHOWN_TEXT, " ".join(islice(shown, FIRST_WORDS)))


class Unread(NamedTuple):
    """Something that may hold links and was not read, with what to do about it."""

    where: str
    message: str
    # The right password would open it.
    needs_password: bool = False
    # Lets a sheet's results show it in its place.
    row: RowId | None = None
    origin: Origin | None = None


class Notice(NamedTuple):
    """Something that was read, though not in the way that it asked for."""

    where: str
    message: str
    origin: Origin | None = None


class Progress(NamedTuple):
    fraction: float


Event = Link | Prose | ServerAddress | Attachment | EmailHeaders | Part | Feature | Unread | Notice | Progress
# What is left of the events once prose has been searched and attachments opened.
Result = Link | EmailHeaders | Part | Feature | Unread | Notice | Progress


def inside(outer: str, inner: str) -> str:
    return f"{outer} › {inner}" if outer and inner else outer or inner


def detailed(where: str, what: str) -> str:
    """A place with more said of it, as in "slide 2, shape"."""
    return f"{where}, {what}" if where and what else where or what
