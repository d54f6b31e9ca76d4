"""Every cap of the package. docs/limits.md names each, and says what happens at it."""

from urlcrack.text.errors import URLError

MB = 1024 * 1024

URL_LENGTH = 2 * MB
# Room for the longest URL with every character escaped.
CODED_LENGTH = 8 * MB
# Punycode takes quadratic time, and DNS stops at 253 characters.
INTERNATIONAL_HOST_LENGTH = 1024

WRAPPER_LAYERS = 25
RIVAL_TARGETS_LENGTH = 4 * MB
LEADS = 2000
LEADS_LENGTH = 4 * MB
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
# Finding each changed stretch takes quadratic time.
FINE_DIFF_LENGTH = 2000
SIGNATURE_SEARCH_LENGTH = 8 * MB
SHARE_LENGTH = 1 * MB

FILE_SIZE = 100 * MB
RECOGNISED_LENGTH = 65_536
UNPACKED_SIZE = 300 * MB
ATTACHMENT_DEPTH = 10
DISTINCT_LINKS = 250_000
TABLE_ROWS = 1_000_000
FOLDED_TEXTS = 40
# Excel calls a file with a longer cell damaged. It counts UTF-16 units.
CELL_LENGTH = 32_767

REDIRECTS = 10
RETRY_AFTER_SECONDS = 30
ADDRESSES_TRIED = 3
CHECKS_AT_ONCE = 64

# How much a view draws. It says when there is more.
SHOWN_LENGTH = 1500
SHOWN_CODED_LENGTH = 20_000
SHOWN_ROWS = 100
SHOWN_ITEMS = 40
SHOWN_LIST_LINES = 1000
TICKET_LINK_LENGTH = 4000
TICKET_SOURCES = 200
TICKET_INDICATORS = 1000
SENDER_NAME_LENGTH = 1000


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


def check_file_size(size: int) -> None:
    if size > FILE_SIZE:
        raise too_large("It has", size, FILE_SIZE)
