"""The models of other parsers, against a recorded sample of what the real ones read."""

import json

import pytest

from sitebuild.oracles.comparison import SAMPLE, Match, match_of
from sitebuild.oracles.links import generate
from urlcrack import crack
from urlcrack.analysis.parsers.readings import (
    dissenting_readings,
    named_host,
    readings_of,
    rival_readings,
    text_to_read,
)
from urlcrack.catalog.parsers import all_models, all_parsers
from urlcrack.catalog.parsers.parser import Fields
from urlcrack.catalog.parsers.plain import other_readings
from urlcrack.syntax.parsed import read

VERSIONS, *ROWS = map(json.loads, SAMPLE.read_text().splitlines())
LINKS = generate(seed=5, count=4000)
LINKS += ["file://127.0.0.1/a", "https://-a.example/é", f"https://{'a' * 64}.example/é", f"https://{'a.' * 128}b/"]
each_model = pytest.mark.parametrize("model", all_models(), ids=lambda model: model.name)


@each_model
def test_a_model_reads_what_the_real_parser_read(model):
    matches = {
        link: match_of(model.read(link), fields and Fields(*fields))
        for link, *answers in ROWS
        for fields, parsers in answers
        if list(VERSIONS).index(model.name) in parsers
    }
    assert model.version == VERSIONS[model.name]
    assert len(matches) == len(ROWS) > 500
    assert [link for link, match in matches.items() if match in (Match.WRONG, Match.UNKNOWN)] == []
    assert list(matches.values()).count(Match.ALL_FIELDS) >= 0.99 * len(matches)


def test_the_json_says_which_readings_are_modelled_and_of_which_version():
    readings = crack("https://bob@a.example:8443/x").to_dict()["readings"]
    assert [each["parser"] for each in readings if not each["modelled"]] == [
        "URL Standard",
        "RFC 3986",
        "urllib.parse",
        "urllib3",
    ]
    modelled = [each for each in readings if each["modelled"] is True]
    assert [each["parser"] for each in modelled] == [
        *(
            "curl",
            "Go net/url",
            "Java URL",
            "Java URI",
            "PHP parse_url",
            "Ruby URI",
            "Node url.parse",
            ".NET Uri (Mono)",
        )
    ]
    assert all(each["version"][0].isdigit() for each in modelled)
    assert {(each["host"], each["port"], each["user"], each["path"]) for each in readings} == {
        ("a.example", 8443, "bob", "/x")
    }


def test_a_model_that_does_not_know_says_so():
    readings = {each["parser"]: each for each in crack("jar:https://a.example/x.jar!/y").to_dict()["readings"]}
    assert [readings["Java URL"][key] for key in ("outcome", "host", "differs")] == ["unknown", None, []]


def test_the_shortcut_equals_the_models():
    assert sum(other_readings(link)[1] for link in LINKS) > 100
    for link in LINKS:
        assert other_readings(link)[0] == [parser.read(link) for parser in all_parsers()], link


def test_skipping_the_parsers_loses_no_host():
    """But for the stump of an international name in escapes."""
    for link in map(read, LINKS):
        if link.is_for_browsers and link.host:
            readings = readings_of(link)
            assert dissenting_readings(link) == [each for each in readings if "host" in each.differs], link.text
            named, heard = (
                {host.name for host in map(named_host, some) if host} for some in (readings, rival_readings(link))
            )
            assert named - {link.host.name} <= heard or "%C3" in link.reference.host, link.text


@each_model
def test_a_model_takes_any_text(model):
    """These are so long that a pattern that backtracks would not finish."""
    fillers = ["a.", "a-", "0:", "1.", "%41", "a@b,", "/..", *"@:0%[]/\\é\ud800 "]
    starts = ["http://", "http://[", "http://a:", "http://é", "file:", "mailto:", "//", "http://a/"]
    texts = [f"{start}{filler * 8000}{end}" for start in starts for filler in fillers for end in ("", "]^")]
    assert {model.read(text).parser for text in texts} == {model.name}


def test_a_long_link_is_not_cut_inside_an_escape():
    for padding in ("", "a", "aa"):
        assert text_to_read(read(f"https://a.example/{padding}{'%20' * 30_000}")).endswith("%20")
