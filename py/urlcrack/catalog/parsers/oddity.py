"""Which links are written so plainly that no parser need be asked about them."""

import re

from urlcrack.syntax.parsed import Parsed

# label = letters and digits, with hyphens only between them
LABEL = "[A-Za-z0-9]++(?:-++[A-Za-z0-9]++)*+"
# hostname = *( label "." ) label, of which the last starts with a letter (RFC 2396 §3.2.2)
HOSTNAME = rf"(?:{LABEL}\.(?=[A-Za-z0-9]))*+(?=[A-Za-z]){LABEL}"
_match_plain_userinfo = re.compile(r"[A-Za-z0-9._~!$&*+,=%:-]*+@").match
# Node ends a host at these, though a browser lets them stand in one.
_find_host_ender = re.compile("[\"';`{}]").search


def has_odd_authority(link: Parsed) -> bool:
    """Whether there is anything but a plain user, host and port between :// and the first slash."""
    reference, host = link.reference, link.host
    text, (start, end) = reference.text, reference.span("authority")
    if host is None or text[:start].lower() != (f"{link.scheme}://" if reference.scheme else ""):
        return True
    if reference.user is not None and (userinfo := _match_plain_userinfo(text, start, end)):
        start = userinfo.end()
    written = text[start:end].lower()
    if reference.port and reference.port.isdigit():
        written = written.removesuffix(f":{reference.port}")
    return written not in (host.ascii, host.unicode) or text.startswith("\\", end) or bool(_find_host_ender(written))
