"""Runs a case of the form that tests/cases/README.md describes, through the command or the library."""

import json
from base64 import b64decode

import urlcrack as library
from helpers.commands import urlcrack
from helpers.samples import ROOT

ALLOWED = "good.example google.com outlook.com urldefense.com proofpoint.com"


def cases(name):
    return [json.loads(line) for line in (ROOT / "tests/cases" / name).read_text(encoding="utf-8").splitlines()]


def _codes(case, file, *options):
    if file is None:
        return json.dumps(json.loads(urlcrack("crack", "--json", *options, "--", case["input"])[1])["findings"])
    return json.dumps(
        [json.loads(line)["findings"] for line in urlcrack("scan", "--json", *options, file)[1].splitlines()]
    )


def check(case, folder):
    op, text, right, file = case["op"], case["input"], case["right"], None
    if "name" in case:
        file = folder / case["name"]
        file.write_bytes(text.encode())
    for name, content in case.get("files64", {}).items():
        (file := folder / name).write_bytes(b64decode(content))
    if op in ("host", "unwrap"):
        destination = library.crack(text).destination
        assert (destination.host if op == "host" else destination.url) == right
    elif op in ("blocked", "not-allowed"):
        (folder / "list").write_text("evil.example" if op == "blocked" else ALLOWED)
        assert f'"{op}"' in _codes(case, file, "--block" if op == "blocked" else "--allow", folder / "list")
    elif op in ("finding", "no-finding"):
        assert (f'"{right}"' in _codes(case, file)) == (op == "finding")
    elif op == "list":
        assert {url: library.crack(url, block=library.HostList(text)).listing == "blocked" for url in right} == right
    elif op == "links":
        assert set(right) <= {json.loads(line)["link"] for line in urlcrack("scan", "--json", file)[1].splitlines()}
    elif op == "masked":
        _, output, errors = urlcrack("scan", file) if file else urlcrack("crack", "--markdown", "--", text)
        assert output
        assert [secret for secret in right if secret.lower() in (output + errors).lower()] == []
    elif op == "command":
        output = urlcrack(*case["args"], *([file] if file else []), input="" if file else text)[1]
        assert [each for each in right.get("has", ()) if each not in output] == [], output
        assert [each for each in right.get("lacks", ()) if each in output] == [], output
    else:
        assert getattr(library, op)(text, **{name: case[name] for name in ("charset",) if name in case}) == right
