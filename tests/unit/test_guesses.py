"""Every URL that can be seen in a link meets the lists, and none becomes the destination."""

import json
import zlib

import pytest

from helpers.showing import scanned, ticket
from helpers.wrapping import MAKERS, b64, pct
from urlcrack import HostList, crack
from urlcrack.analysis.lists.host_list import Lists
from urlcrack.scan.job import Job
from urlcrack.text import limits
from urlcrack.views.exports.table import record, table_as_cells

EVIL = "https://evil.example/x"
BLOCK, ALLOW = HostList("evil.example"), HostList("good.example google.com outlook.com urldefense.com facebook.com")
HOLDERS = [
    f"https://good.example/?d={pct(json.dumps({'a': [{'b': EVIL}]}))}",
    f"https://good.example/?d={b64(json.dumps({'redirectUrl': 'evil.example'}))}",
    f"https://good.example/?d={b64(zlib.compress(f'a=1&to={pct(EVIL)}'.encode()))}",
    f"https://good.example/?d={b64(f'17|{EVIL}|x')}",
    f"https://good.example/?d={EVIL.encode().hex()}",
    f"https://good.example/?d=a1{b64(EVIL)}",
    f"https://good.example/?d=1.{b64('https://good.example/')}.{b64(EVIL)}.x",
    f"https://good.example/r/x_{b64(EVIL)}/1",
    f"https://good.example/{b64(EVIL).rstrip('=')}.html",
    f"https://good.example/?d={pct('https&#58;&#47;&#x2f;evil.example/')}",
    f"https://good.example/?d={pct('&#104&#116tps&colon;//evil.example/')}",
    "https://good.example/?d=hxxps://evil[.]example/",
    "https://good.example/?text=see+hxxp[:]//evil(.)example+now",
    f"https://good.example/?text=see+{pct(EVIL)}+now",
    f"https://good.example/?a=https://good.example/+or+{EVIL}",
    f"https://good.example/?{EVIL}",
    f"https://good.example/?{EVIL}?a=1",
    f"https://good.example/?next={pct('/in?to=' + pct(EVIL))}",
    f"https://good.example/?next={pct('https://good.example/?u=' + pct(EVIL))}",
    f"https://good.example/?next={pct(MAKERS['Proofpoint v2'](EVIL))}",
    "https://good.example/?ReturnUrl=evil.example/login",
    "https://good.example/?u=evil.example",
    "https://good.example/?u=203.0.113.9&u=//evil.example",
    "https://good.example/#/go?target=evil.example",
    "https://good.example/?f=" + pct("\\\\evil.example\\share"),
    f"https://good.example/proxy/{EVIL}",
    f"https://good.example/proxy/{pct(EVIL)}/1",
    f"https://good.example/r/{b64(EVIL)}",
    f"https://good.example/#!{EVIL}?k=v",
    f"https://good.example/#{b64(EVIL + '?k=v')}",
    f"https://www.google.com/url?q=https://good.example/#{EVIL}",
    f"https://www.google.com/url?q=https://good.example/&x={EVIL}",
    f"https://www.google.com/URL?q={EVIL}",
    f"https://www.google.com//url/?q={EVIL}",
    "https://www.google.com/url?q=/amp/s/evil.example",
    "https://www.google.com/amp/s/good.example%3F@evil.example/",
    "https://urldefense.com//v2/url;x?u=https-3A__evil.example",
    f"https://a.safelinks.protection.outlook.com/new/shape?target={pct(EVIL)}",
    "https://good.example\\@evil.example/",
    "https://evil\\.example/",
    f"https://good.example/\n{EVIL}",
    f"intent://good.example/#Intent;S.browser_fallback_url={pct(EVIL)};end",
    f"ms-appinstaller:?source={EVIL}",
    f"data:text/html;base64,{b64(f'<a href={EVIL}>.')}",
    f"javascript:location='{EVIL}'",
    f"mailto:a@good.example?body={pct(EVIL)}",
    "mongodb://good.example,evil.example/db",
]


@pytest.mark.parametrize("url", HOLDERS)
def test_a_lead_meets_the_lists(url):
    report = crack(url, block=BLOCK)
    assert (report.listing, report.destination.host != "evil.example") == ("blocked", True)
    assert "evil.example" in [guess.host for guess in report.guesses]
    assert "evil[.]example" in ticket(url).partition("May lead to")[2]
    assert crack(url, allow=ALLOW).listing == "not allowed"


@pytest.mark.parametrize(
    "url",
    [
        "https://good.example/?next=https://www.good.example/a&file=report.pdf&to=bob@corp.example&v=1.2",
        "https://www.google.com/url?q=https://good.example/",
        MAKERS["Proofpoint v2"]("https://good.example/?next=https://good.example/a"),
        "https://urldefense.com/v3/__https://good.example/?next=https://good.example/a__;!!x$",
        "hxxps://good[.]example/",
        "https://urldefense.com/",
    ],
)
def test_a_link_whose_leads_are_all_listed_is_allowed(url):
    assert crack(url, allow=ALLOW).listing == "allowed"


def test_a_guess_is_judged_but_never_as_a_danger():
    findings = crack("https://good.example/?x=" + pct("https://bank.example@0xCB007109/")).findings
    assert {(each.code, each.severity) for each in findings} >= {
        ("userinfo-decoy", "warning"),
        ("ip-disguised", "warning"),
    }
    assert "a guess: the URL in “x”" in findings[0].detail


def test_leads_reach_the_exports():
    rows = scanned({"a.txt": HOLDERS[0]}).table.distinct
    assert record(rows[0])["guesses"] == [{"url": EVIL, "host": "evil.example", "via": "d"}]
    assert EVIL in table_as_cells(rows)[1]


def test_a_link_that_prose_cut_in_its_host_is_held_against_the_lists_both_ways():
    job = scanned({"a.txt": "Please open https://good.example—login.evil.example/ today."}, Job(Lists(BLOCK, ALLOW)))
    assert {"blocked", "not-allowed"} <= set(job.table.rows[0].assessment.codes)


@pytest.mark.parametrize("beyond", [0, 1])
def test_leads_past_the_limit_are_not_passed(beyond, monkeypatch):
    monkeypatch.setattr(limits, "GUESSES", 5)
    report = crack(
        "https://good.example/?" + "&".join(f"u{n}=https://good.example/{n}" for n in range(5 + beyond)), allow=ALLOW
    )
    assert (report.listing == "allowed", "limit-reached" in [each.code for each in report.findings]) == (
        not beyond,
        beyond,
    )


def test_a_lead_in_a_masked_value_keeps_its_place_and_warns_once():
    url = "https://t.example/r?d=" + b64(json.dumps({"url": f"https://www.google.com/url?q={EVIL}"}))
    assert "d=REDACTED" in ticket(url)
    assert ticket(url).count("from “d”") == 2
    assert [each.title for each in crack(url).findings] == ["The link may redirect to evil.example."]


@pytest.mark.parametrize(
    "rest",
    [
        "?x=<script src=//evil.example></script>",
        "#//evil.example",
        "/evil.example",
        "?next=@evil.example",
        "?next=.evil.example",
        "?RelayState=evil.example",
        "?token=//evil.example",
        "x\nwww.evil.example/y",
        "x\nevil.example",
    ],
)
def test_a_host_that_a_site_may_send_on_to_is_not_allowed(rest):
    report = crack("https://good.example/" + rest, allow=HostList("good.example"))
    assert (report.listing, report.guesses[0].host.endswith("evil.example")) == ("not allowed", True)


def test_a_trackers_shape_on_a_listed_host_is_not_allowed_and_silences_nothing():
    report = crack("https://click.good.example/ls/click?upn=abcdef", allow=HostList("good.example"))
    assert (report.listing, report.findings[-1].code) == ("not allowed", "unknown-destination")
    shaped = crack("https://bank.com.evil.example/fmlurlsvc/?url=https://a.example/")
    assert "domain-decoy" in [finding.code for finding in shaped.findings]
    assert crack("https://bit.ly/3abc\ud800").destination.certainty == "opaque"
