"""The parser of `urllib3`, and so of `requests`."""

from urlcrack.catalog.parsers.record import Parser, Reading, has_odd_authority


def _read(text: str) -> Reading:
    import urllib3

    version = urllib3.__version__  # type: ignore[attr-defined]
    try:
        parts = urllib3.util.parse_url(text)
    except urllib3.exceptions.LocationParseError:
        return Reading("urllib3", version, error="Raises LocationParseError.", refuses=True)
    user = parts.auth.partition(":")[0] if parts.auth else None
    return Reading("urllib3", version, parts.host or None, parts.port, user, parts.path or "")


PARSER = Parser(_read, has_odd_authority, rank=3)
