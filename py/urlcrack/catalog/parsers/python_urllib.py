"""`urllib.parse.urlsplit` of the Python that runs."""

import sys
from urllib.parse import urlsplit

from urlcrack.catalog.parsers.oddity import has_odd_authority
from urlcrack.catalog.parsers.parser import READ, REFUSED, Parser, Reading


def _version() -> str:
    return "Python " + sys.version.partition(" ")[0]


def _read(text: str) -> Reading:
    reading = Reading(PARSER.name, _version())
    try:
        parts = urlsplit(text)
        reading = reading._replace(host=parts.hostname, user=parts.username, path=parts.path)
        return reading._replace(port=parts.port)
    except ValueError:
        when = " on reading the port" if reading.host else ""
        return reading._replace(error=f"Raises ValueError{when}.", outcome=READ if reading.host else REFUSED)


PARSER: Parser = Parser("urllib.parse", "Python", _read, has_odd_authority, rank=2, version=_version)
