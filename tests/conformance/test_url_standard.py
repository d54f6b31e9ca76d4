import pytest

from helpers.samples import wpt
from helpers.wpt_check import passes
from urlcrack import URL, URLError, crack
from urlcrack.syntax.data_urls import forgiving_base64, read_data_url
from urlcrack.syntax.url import try_url


@pytest.mark.parametrize("suite", ["urltestdata", "urltestdata-javascript-only"])
def test_urls(suite):
    assert [case for case in wpt(suite) if not passes(case)] == []


def test_crack_reads_every_valid_absolute_case_as_the_standard_does():
    for case in wpt("urltestdata"):
        report = crack(case["input"], case["base"])
        assert report.to_dict()["text"] == report.text
        if "failure" not in case and not report.repairs:
            assert report.href == case["href"], case


@pytest.mark.parametrize("suite", ["toascii", "IdnaTestV2", "IdnaTestV2-removed"])
def test_international_hosts(suite):
    def host(name):
        url = try_url(f"https://{name}/x")
        return url and url.host

    assert [case for case in wpt(suite) if case["input"] and host(case["input"]) != case["output"]] == []


def test_percent_encoding():
    for case in wpt("percent-encoding"):
        for charset, expected in case["output"].items():
            url = URL(f"https://example.invalid/?{case['input']}#{case['input']}", charset=charset)
            assert (url.search, url.hash) == ("?" + expected, "#" + case["output"]["utf-8"]), charset


def test_data_urls():
    for text, mime_type, *body in wpt("data-urls"):
        if mime_type is None:
            with pytest.raises(URLError):
                read_data_url(URL(text))
        else:
            data = read_data_url(URL(text))
            assert (data.mime_type, list(data.body)) == (mime_type, body[0]), text


def test_forgiving_base64():
    for text, expected in wpt("base64"):
        assert forgiving_base64(text.encode()) == (None if expected is None else bytes(expected)), text
