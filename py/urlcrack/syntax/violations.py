"""The URL Standard's validation errors that do not stop its parser."""

import re

from urlcrack.syntax.domains import is_strictly_valid
from urlcrack.syntax.grammar import is_plain_uri
from urlcrack.syntax.host_parser import parse_host
from urlcrack.syntax.paths import STARTS_WITH_DRIVE
from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.syntax.split import Reference, without_breaks
from urlcrack.syntax.validation_errors import violation
from urlcrack.text.errors import Problem
from urlcrack.text.patterns import lazy_pattern

_NONCHARACTERS = "".join(chr((plane << 16) + low) for plane in range(17) for low in (0xFFFE, 0xFFFF))
# https://url.spec.whatwg.org/#url-units; the backslash is judged apart.
_NOT_A_UNIT = lazy_pattern(
    rf'[\x00-\x20"#<>\[\]^`{{|}}\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef{_NONCHARACTERS}]|%(?![0-9A-Fa-f]{{2}})'
)
# Labels of letters, digits and single inner hyphens, and a last one of letters.
_is_strict_name = re.compile(r"(?=.{,253}\Z)(?:(?=[^.]{,63}\.)[a-z0-9]++(?:-[a-z0-9]++)*+\.)*+[a-z]{1,63}").fullmatch
_SKIPPED = lazy_pattern(r"\A[\x00-\x20]|[\t\n\r]|[\x00-\x20]\Z")


def _host_violations(reference: Reference, special: bool) -> list[str]:
    notes: list[str] = []
    raw = without_breaks(reference.host or "")
    host = parse_host(raw, special, notes) if raw else "["
    if not host.startswith("["):
        if special and not is_strictly_valid(host):
            notes.append("domain-to-ASCII")
        elif not special and _NOT_A_UNIT.search(raw):
            notes.append("invalid-URL-unit")
    return notes


def is_faultless(reference: Reference) -> bool:
    """A quick test that most links pass. Neither the URL Standard nor RFC 3986 finds fault with such a one."""
    return bool(is_plain_uri(reference.text) and _is_strict_name(reference.host or ""))


def violations(reference: Reference, scheme: str, base_scheme: str | None) -> list[Problem]:
    """For a reference that parses to a URL of `scheme`: each kind of violation, at its first place."""
    text, special = reference.text, scheme in SPECIAL_PORTS
    path_start, path_end = reference.span("path")
    spans = dict.fromkeys(_host_violations(reference, special), reference.span("host"))
    if reference.user is not None:
        spans["invalid-credentials"] = (reference.span("user")[0], reference.span("host")[0])
    if special and reference.scheme:
        start = reference.span("scheme")[1] + 1
        end = path_start if reference.authority is None else reference.span("authority")[0]
        if without_breaks(text[start:end]) != "//":
            spans["special-scheme-missing-following-solidus"] = (start, end)
    if (backslash := text.find("\\", 0, path_end)) >= 0:
        spans["invalid-reverse-solidus" if special else "invalid-URL-unit"] = (backslash, backslash + 1)
    if (backslash := text.find("\\", path_end)) >= 0:
        spans["invalid-URL-unit"] = (backslash, backslash + 1)
    if scheme == "file" and STARTS_WITH_DRIVE.match(reference.path):
        if reference.authority is not None:
            spans["file-invalid-Windows-drive-letter-host"] = (path_start, path_start + 2)
        elif base_scheme == "file":
            spans["file-invalid-Windows-drive-letter"] = (path_start, path_start + 2)
    parts = (reference.span(part) for part in ("path", "query", "fragment") if getattr(reference, part))
    unit = _SKIPPED.search(text) or next(filter(None, (_NOT_A_UNIT.search(text, *span) for span in parts)), None)
    if unit:
        spans["invalid-URL-unit"] = unit.span()
    return [violation(code, span) for code, span in spans.items()]
