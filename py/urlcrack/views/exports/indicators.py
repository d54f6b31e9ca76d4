"""Indicators as CSV, as a STIX 2.1 bundle and as a MISP event. They are whole: neither masked nor defanged."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple
from uuid import uuid4

from urlcrack.analysis.masked import Severity
from urlcrack.scan.indicators.collection import indicators_of
from urlcrack.scan.indicators.indicator import Indicator, IndicatorType
from urlcrack.scan.job import UNFINISHED, Job
from urlcrack.scan.sources import Source
from urlcrack.views.exports.safe_csv import guarded_csv
from urlcrack.views.text import counted

type IndicatorFormat = Literal["indicators", "stix", "misp"]

_UNMASKED = "The values are whole and unmasked: a URL can hold a token or the recipient's address."
_COLUMNS = ("type", "value", "severity", "reason", "findings", "sources")
_NETWORK, _PAYLOAD = "Network activity", "Payload delivery"


class _Names(NamedTuple):
    stix_path: str
    misp_type: str
    misp_category: str


_NAMES = {
    IndicatorType.URL: _Names("url:value", "url", _NETWORK),
    IndicatorType.DOMAIN: _Names("domain-name:value", "domain", _NETWORK),
    IndicatorType.IPV4: _Names("ipv4-addr:value", "ip-dst", _NETWORK),
    IndicatorType.IPV6: _Names("ipv6-addr:value", "ip-dst", _NETWORK),
    IndicatorType.EMAIL: _Names("email-addr:value", "email-dst", _PAYLOAD),
    IndicatorType.SHA256: _Names("file:hashes.'SHA-256'", "sha256", _PAYLOAD),
}
# MISP tells where an email came from apart from where a link or a reply goes.
_MISP_SOURCE_TYPES = {"ip-dst": "ip-src", "email-dst": "email-src"}


def _row(each: Indicator) -> list[str]:
    return [each.type, each.value, each.severity, each.reason, " ".join(each.codes), "\n".join(each.sources)]


def _stix_indicator(indicator: Indicator, notice: str, time: str) -> dict[str, Any]:
    literal = indicator.value.replace("\\", "\\\\").replace("'", "\\'")
    return {
        "type": "indicator",
        "spec_version": "2.1",
        "id": f"indicator--{uuid4()}",
        "created": time,
        "modified": time,
        "name": indicator.value,
        "description": f"{indicator.reason} {notice}",
        "indicator_types": ["malicious-activity" if indicator.severity is Severity.DANGER else "anomalous-activity"],
        "labels": list(indicator.codes),
        "pattern": f"[{_NAMES[indicator.type].stix_path} = '{literal}']",
        "pattern_type": "stix",
        "valid_from": time,
    }


def _stix(indicators: Sequence[Indicator], notice: str, now: datetime) -> dict[str, Any]:
    time = now.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    objects = [_stix_indicator(each, notice, time) for each in indicators]
    # STIX allows no empty list.
    return {"type": "bundle", "id": f"bundle--{uuid4()}"} | ({"objects": objects} if objects else {})


def _misp_attribute(indicator: Indicator) -> dict[str, Any]:
    _, misp_type, category = _NAMES[indicator.type]
    return {
        "uuid": str(uuid4()),
        "type": _MISP_SOURCE_TYPES.get(misp_type, misp_type) if indicator.is_sender else misp_type,
        "category": category,
        "value": indicator.value,
        # A warning is not enough to block something without review.
        "to_ids": indicator.severity is Severity.DANGER,
        "comment": indicator.reason,
    }


def _misp(indicators: Sequence[Indicator], notice: str, now: datetime) -> dict[str, Any]:
    event = {
        "uuid": str(uuid4()),
        "info": f"urlcrack scan. {notice}",
        "date": now.date().isoformat(),
        "timestamp": str(int(now.timestamp())),
        # Undefined, initial, and for the importing organisation only.
        "threat_level_id": "4",
        "analysis": "0",
        "distribution": "0",
        "published": False,
        "Attribute": list(map(_misp_attribute, indicators)),
    }
    return {"Event": event}


def indicator_file(sources: Sequence[Source], job: Job, format: IndicatorFormat) -> tuple[str, str]:
    """The file's text, and what to tell the user about it."""
    indicators = indicators_of(sources, job.lists)
    note = f"{counted(len(indicators), 'indicator')}. {_UNMASKED}" if indicators else "No indicators were found."
    if format == "indicators":
        return guarded_csv([_COLUMNS, *map(_row, indicators)])[0], note
    notice = _UNMASKED if all(map(job.is_finished, sources)) else f"{_UNMASKED} {UNFINISHED}"
    document = (_stix if format == "stix" else _misp)(indicators, notice, datetime.now(UTC))
    return json.dumps(document, indent=2) + "\n", note
