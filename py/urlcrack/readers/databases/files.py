"""The files that make up a SQLite database."""

import re
from collections.abc import Iterable

from urlcrack.text.errors import URLError

SIGNATURE = b"SQLite format 3\0"
# The write-ahead log of NAME is NAME-wal.
LOG_SUFFIX = "-wal"
_NAME = re.compile(r"(?:\A|[/\\])History(?:\.db)?\Z|\.sqlite3?\Z")
_LOCK_ADVICE = "A running browser may have locked it. Close the browser, or scan a copy."


def is_write_ahead_log(data: bytes) -> bool:
    return data.startswith((b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83"))


def uses_log(data: bytes) -> bool:
    return data.startswith(SIGNATURE) and data[18:19] == b"\x02"


def is_database_name(path: str) -> bool:
    return _NAME.search(path) is not None


def logs_among(paths: Iterable[str]) -> set[str]:
    """Those that are read with another of the files, and so are no sources of their own."""
    given = set(paths)
    return given & {path + LOG_SUFFIX for path in given if not path.endswith(LOG_SUFFIX)}


def with_lock_advice(path: str, message: str) -> str:
    """For a file that the system would not open."""
    return f"{message} {_LOCK_ADVICE}" if is_database_name(path.removesuffix(LOG_SUFFIX)) else message


def no_database(is_empty: bool) -> URLError:
    if is_empty:
        return URLError("damaged-file", "This database is empty, as a copy of a locked file can be. Copy it again.")
    message = "It has a database's name, but does not start as a SQLite file does. It is encrypted or damaged."
    return URLError("damaged-file", message)
