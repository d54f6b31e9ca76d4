"""Every cap of the package. docs/reference/limits.md names each, and says what happens at it."""

from urlcrack.text.errors import URLError

MB = 1024 * 1024

URL_LENGTH = 2 * MB
# Room for the longest URL with every character escaped.
CODED_LENGTH = 8 * MB
# Punycode takes quadratic time, and DNS stops at 253 characters.
INTERNATIONAL_HOST_LENGTH = 1024

WRAPPER_LAYERS = 25
RIVAL_TARGETS_LENGTH = 4 * MB
GUESSES = 2000
GUESSES_LENGTH = 4 * MB
REQUEST_URLS = 200
VALUE_DEPTH = 12
VALUE_NODES = 2000
VALUES_READ = 10_000
INFLATED_SIZE = 2 * MB
FINDINGS_PER_RULE = 20
SPANS_PER_FINDING = 50
# Other parsers are not ours to keep linear.
OTHER_PARSERS_LENGTH = 65_536
# Finding a secret's exact place reads its value once more for each layer.
SECRET_LOCATED_LENGTH = 16_000
SECRETS_LEARNED = 40
# Links within links are searched again at each layer: so many times a link's length, and so much for one view.
SECRET_SEARCH_LAYERS = 40
SECRET_SEARCH_LENGTH = 8 * MB
# Finding each changed stretch takes quadratic time.
FINE_DIFF_LENGTH = 2000
SIGNATURE_SEARCH_LENGTH = 8 * MB
SHARE_LENGTH = 1 * MB

FILE_SIZE = 100 * MB
# The command reads a larger log, mailbox or text in blocks of this size.
BLOCK_SIZE = 4 * MB
# Each byte of such a file allows it to unpack to this many more.
STREAMED_GROWTH = 10
# The command reads a SQLite file up to this size. The page and the library stop at UNPACKED_SIZE.
DATABASE_SIZE = 1024 * MB
# How many times its own size a database may yield in cells, and a history in the URLs and titles of its visits.
DATABASE_GROWTH = 10
HISTORY_GROWTH = 200
SCHEMA_SECONDS = 10
RECOGNISED_LENGTH = 65_536
UNPACKED_SIZE = 300 * MB
ATTACHMENT_DEPTH = 10
ARCHIVE_MEMBERS = 10_000
# Above this many entries of a ZIP file, even listing them takes seconds.
LISTED_MEMBERS = 100_000
# Pure Python undoes a megabyte or two of the older ciphers a second.
ENCRYPTED_SIZE = 25 * MB
# Office hashes a password 100,000 times for each try.
PASSWORD_ROUNDS = 10_000_000
# Markup is slow to read. Above this size, no real part of a document is packed more tightly than this.
TIGHTLY_PACKED_SIZE = 10 * MB
PACKING_RATIO = 200
XML_DEPTH = 1000
# Word's own limit is 20. Each level copies the text of those inside it.
FIELD_DEPTH = 100
# Each linked range is tried on each cell of its rows, so many large ones take quadratic time.
RANGE_STEPS = 20_000_000
RANGE_LINKS = 1_000_000
# The parser takes a few seconds for a megabyte, and gives nothing until it is done.
MARKDOWN_LENGTH = 2 * MB
# Attributes that hold each other would grow without bound.
ASCIIDOC_VALUE_LENGTH = 500
# The strings that scripts put together: so many characters, and so many more for each character of the scripts.
SCRIPT_ROOM = 100_000
SCRIPT_GROWTH = 20
SCRIPT_LAYERS = 5
SCRIPT_DEPTH = 60
CSV_SAMPLE_ROWS = 200
CSV_SAMPLE_LENGTH = 200_000
HEADING_ROWS = 20
# DNS stops at 253 characters.
BARE_NAME_LENGTH = 400
SCHEME_LENGTH = 32
FOLDED_LINES = 50
DISTINCT_LINKS = 250_000
TABLE_ROWS = 1_000_000
TIMELINE_VISITS = 1_000_000
FOLDED_TEXTS = 40
LIST_SHEET_CELLS = 10_000_000
# Excel calls a file with a longer cell damaged. It counts UTF-16 units.
CELL_LENGTH = 32_767

# Every rule could have to be tried on every element, so the work is bounded by the document's length.
STYLE_STEPS_PER_CHARACTER = 2
LEAST_STYLE_STEPS = 10_000
# A nested rule's selector repeats those of the rules around it.
SELECTOR_LENGTH = 2_000
# Near 512, Chromium and turbohtml stop nesting elements, each in its own way.
HTML_DEPTH = 500
# Each level of parts within parts is searched for its own boundary.
PART_DEPTH = 100
# Without a telling file name, the headers must start within this many paragraphs.
STRAY_PARAGRAPHS = 3
IMAGE_PIXELS = 52_000_000
# zxing-cpp takes no side longer than 65,535 pixels.
IMAGE_SIDE = 65_000
# Of all the frames of one animation.
ANIMATION_PIXELS = 200_000_000
ANIMATION_FRAMES = 500
# How long a native library may work on one page or picture, in the command and the page.
READER_SECONDS = 60
READER_MEMORY = 4096 * MB
PDF_PAGES = 2000
PAGE_PIXELS = 24_000_000
PDF_FILTERS = 8
# How many lines and characters of a page are compared with its annotations.
PDF_COMPARISONS = 2_000_000
WRAPPED_LINES = 100
# The side of a QR code that is drawn with cells, characters or shapes. The largest code has 177 modules.
DRAWN_CODE_CELLS = 400
# zxing-cpp stops at this many codes in a picture.
QR_CODES = 255
CLOSE_UPS = 16
# How much of a path is searched for brands and sign-in words.
PATH_STUDIED_LENGTH = 500
# No longer name resolves.
DNS_NAME_LENGTH = 253

REDIRECTS = 10
RETRY_AFTER_SECONDS = 30
ADDRESSES_TRIED = 3
# As in Chromium.
RESPONSE_HEAD_SIZE = 256 * 1024
CHECKED_PAGE_SIZE = 20 * MB
CHECKS_AT_ONCE = 64

# How much a view draws. It says when there is more.
SHOWN_LENGTH = 1500
SHOWN_CODED_LENGTH = 20_000
SHOWN_ROWS = 100
SHOWN_ITEMS = 40
SHOWN_LIST_LINES = 1000
TICKET_LINK_LENGTH = 4000
JSON_PATH_LENGTH = 200
JSON_NAME_LENGTH = 60
SHORT_TICKET_ITEMS = 8
SHORT_TICKET_LENGTH = 200
TICKET_SOURCES = 200
TICKET_ITEMS = 1000
SENDER_NAME_LENGTH = 1000
QUOTED_HEADER_LINES = 100


def too_long(length: int, limit: int = URL_LENGTH) -> URLError:
    message = f"The text has {length:,} characters; the limit is {limit:,} ({limit // MB} MB)."
    return URLError("too-long", message, (limit, length))


def check_length(text: str, limit: int = URL_LENGTH) -> None:
    if len(text) > limit:
        raise too_long(len(text), limit)


def too_large(what: str, size: int, limit: int) -> URLError:
    return URLError(
        "too-large",
        f"{what} {size / MB:,.1f} MB; the limit is {limit // MB} MB. Split it into smaller files.",
    )


def check_file_size(size: int, is_database: bool = False) -> None:
    if is_database and size > UNPACKED_SIZE:
        message = f"The database has {size / MB:,.1f} MB; the limit is {UNPACKED_SIZE // MB} MB."
        raise URLError("too-large", f"{message} The urlcrack command reads up to {DATABASE_SIZE // MB:,} MB.")
    if size > FILE_SIZE and not is_database:
        raise too_large("It has", size, FILE_SIZE)


def nested_too_deeply() -> URLError:
    return URLError("too-deep", f"Attachments are opened {ATTACHMENT_DEPTH} levels deep. Save it and scan it alone.")
