"""The parser of `urllib3`, and so of `requests`."""

from urlcrack.catalog.parsers.oddity import has_odd_authority
from urlcrack.catalog.parsers.parser import REFUSED, Parser, Reading


def _version() -> str:
    import urllib3

    return str(urllib3.__version__)  # type: ignore[attr-defined]


def _read(text: str) -> Reading:
    import urllib3

    version = _version()
    try:
        parts = urllib3.util.parse_url(text)
    except urllib3.exceptions.LocationParseError:
        return Reading(PARSER.name, version, error="Raises LocationParseError.", outcome=REFUSED)
    user = parts.auth.partition(":")[0] if parts.auth else None
    return Reading(PARSER.name, version, parts.host or None, parts.port, user, parts.path or "")


PARSER: Parser = Parser("urllib3", "Python", _read, has_odd_authority, rank=3, version=_version)
