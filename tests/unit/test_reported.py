"""The kinds of fault that people have reported against other URL tools."""

import pytest

import urlcrack
from helpers.samples import REPORTED


def facts(text):
    report = urlcrack.crack(text).to_dict()
    parts, host = report["parts"], report["host"] or {}
    found = {
        name: part and part["value" if name in ("user", "password", "port") else "raw"] for name, part in parts.items()
    }
    found |= {name: [[each["key"], each["value"]] for each in report[name]] for name in ("params", "fragment_params")}
    found |= {name: host.get(name) for name in ("address", "zone", "registrable", "registrable_icann")}
    found |= {
        "host_ascii": host.get("ascii"),
        "host_unicode": host.get("unicode"),
        "rebuilt": report["href"],
        "valid": report["valid"],
    }
    if likely := report["likely"]:
        found |= {
            "repaired": likely["repaired"],
            "likely": {name: likely[name] for name in ("user", "password", "host", "port")},
        }
    return found | report["details"]


def extract(text, format, unique=False):
    urls = [link.url for link in urlcrack.extract(text, format)]
    return list(dict.fromkeys(urls)) if unique else urls


def unwrap(text, depth=None):
    report = urlcrack.crack(text)
    return report.destination.url if depth is None else report.chain[depth].url


RUNNERS = {
    "query": lambda text: [list(pair) for pair in urlcrack.parse_query(text)],
    "resolve": lambda text, base: urlcrack.resolve(base, text),
    "crack": facts,
    "extract": extract,
    "unwrap": unwrap,
}


@pytest.mark.parametrize("case", REPORTED, ids=lambda case: case["kind"])
def test_reported(case):
    run = RUNNERS.get(case["op"]) or getattr(urlcrack, case["op"])
    result = run(case["input"], **case.get("args", {}))
    if case["op"] == "crack":
        result = {name: result[name] for name in case["right"]}
    assert result == case["right"], case["why"]
