"""Points in time, as a scan orders and writes them."""

from datetime import UTC, datetime, timedelta

from urlcrack.scan.source_name import ListedEmail

# Seconds since 1970, and whether the file gave no zone. The seconds are then as if it were UTC.
Instant = tuple[float, bool]
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EPOCH_WITHOUT_ZONE = datetime(1970, 1, 1)
# Outside the years 1900 to 9998, a time stands for "none", and other programs refuse it.
_EARLIEST, _LATEST = -2_208_988_800, 253_370_764_800


def is_usable(seconds: float) -> bool:
    return _EARLIEST <= seconds < _LATEST


def instant_of(time: datetime | None) -> Instant | None:
    if time is None:
        return None
    is_local = time.tzinfo is None
    seconds = (time - (_EPOCH_WITHOUT_ZONE if is_local else _EPOCH)).total_seconds()
    return (seconds, is_local) if _EARLIEST <= seconds < _LATEST else None


def in_utc(seconds: float) -> datetime:
    return _EPOCH + timedelta(0, seconds)


def iso_text(instant: Instant) -> str:
    """In UTC, or without an offset if the file gave no zone."""
    seconds, is_local = instant
    return ((_EPOCH_WITHOUT_ZONE if is_local else _EPOCH) + timedelta(0, seconds)).isoformat()


def when_sent(listed: ListedEmail) -> Instant | None:
    """By its Date header."""
    try:
        time = datetime.fromisoformat(listed.email.date or "")
    except ValueError:
        return None
    return instant_of(time)


def when_received(listed: ListedEmail) -> Instant | None:
    """By the last server that recorded a time."""
    return instant_of(next((relay.time for relay in reversed(listed.email.route) if relay.time), None))
