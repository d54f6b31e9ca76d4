"""Times as ids hold them: seconds since 1970, with a fraction."""

import time

from urlcrack.text.times import time_text

YEAR = 365.25 * 86400
SECONDS_FROM_YEAR_1 = 62_135_596_800


def is_past(seconds: float, since_year: int) -> bool:
    """With a year to spare, for clocks that are wrong."""
    return (since_year - 1970) * YEAR <= seconds <= time.time() + YEAR


def moment_text(seconds: float) -> str:
    """With milliseconds where there are any. What is finer is cut off, so that no time moves into the next second."""
    whole, milliseconds = divmod(round(seconds * 1_000_000) // 1000, 1000)
    text = time_text(whole)
    return text.replace(" UTC", f".{milliseconds:03} UTC") if milliseconds else text
