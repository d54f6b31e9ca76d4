"""STIX 2 bundles and TAXII envelopes: https://docs.oasis-open.org/cti/stix/v2.1/os/stix-v2.1-os.html."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from urlcrack.analysis.lists.formats.indicator_types import OTHER_TYPE
from urlcrack.analysis.lists.formats.plain import read_value
from urlcrack.analysis.lists.lines import Line, joined, not_read

NAME = "a STIX bundle"
_OBSERVABLES = ("url", "domain-name", "ipv4-addr", "ipv6-addr")
_PATHS = (
    rf"(?:(?:{'|'.join(_OBSERVABLES)}):|network-traffic:(?:dst|src)_ref\.|domain-name:resolves_to_refs\[\*\]\.)value"
)
_STRING = r"'(?:[^'\\]|\\.)*+'"
_COMPARISON = re.compile(
    rf"(?<![\w-])([\w-]++:[\w.*'\[\]-]++)\s*(?:=|IN|ISSUBSET)\s*({_STRING}|\((?:\s*{_STRING}\s*,?)++\))"
)
# It only says what kind of value the next comparison has.
_TYPE_TEST = re.compile(rf"network-traffic:(?:dst|src)_ref\.type\s*=\s*{_STRING}\s+AND\s")
_ONLY_ALTERNATIVES = re.compile(r"(?:[][()\s]|OR)*+")


def _objects(document: Any) -> list[dict[str, Any]]:
    objects = document.get("objects", [document]) if isinstance(document, dict) else document
    return [each for each in objects if isinstance(each, dict)] if isinstance(objects, list) else []


def recognises(document: Any) -> bool:
    if isinstance(document, dict) and document.get("type") == "bundle":
        return True
    return any(str(each.get("id")).startswith(f"{each.get('type')}--") for each in _objects(document)[:1])


def _read_pattern(pattern: str) -> Line:
    """Where a pattern also needs something else, such as a port or a file, its host alone would be too wide."""
    if not re.search(_PATHS, pattern):
        return OTHER_TYPE
    text = _TYPE_TEST.sub("", pattern)
    if not _ONLY_ALTERNATIVES.fullmatch(_COMPARISON.sub("", text)):
        return not_read(pattern, "has conditions besides a host or URL, so it was left out")
    return joined(
        read_value(re.sub(r"\\(.)", r"\1", literal[1:-1]))
        for path, literals in _COMPARISON.findall(text)
        if re.fullmatch(_PATHS, path)
        for literal in re.findall(_STRING, literals)
    )


def _read_indicator(indicator: dict[str, Any], now: str) -> Line:
    if indicator.get("revoked") is True:
        return Line(skipped="a revoked indicator")
    # STIX writes all times in UTC, so their texts sort.
    if str(indicator.get("valid_until") or now) < now:
        return Line(skipped="an expired indicator")
    if indicator.get("indicator_types") == ["benign"]:
        return Line(skipped="an indicator that is marked as benign")
    is_stix = indicator.get("pattern_type", "stix") == "stix"
    return _read_pattern(str(indicator.get("pattern"))) if is_stix else OTHER_TYPE


def read(document: Any) -> Iterator[Line]:
    objects, now = _objects(document), datetime.now(UTC).isoformat()
    indicators = [each for each in objects if each.get("type") == "indicator"]
    oldest_first = sorted(indicators, key=lambda each: str(each.get("modified")))
    latest = {str(each.get("id", id(each))): each for each in oldest_first}
    for each in indicators:
        is_latest = latest[str(each.get("id", id(each)))] is each
        yield _read_indicator(each, now) if is_latest else Line(skipped="an earlier version of an indicator")
    # Beside indicators, observables are context: they include the victim's and harmless hosts.
    if not indicators:
        yield from (read_value(str(each.get("value"))) for each in objects if each.get("type") in _OBSERVABLES)
