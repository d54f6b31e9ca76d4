"""What travels in a share link, and what does not."""

import json

import pytest

from helpers.faults import cases
from helpers.showing import Page, given, shared
from helpers.wrapping import MAKERS, pct
from urlcrack import crack


@pytest.mark.parametrize("link", cases("share_links_v1.jsonl"), ids=lambda link: link["view"])
def test_a_link_of_release_0_2_opens_whole(link):
    opened = Page().call("open_share", fragment=link["fragment"])
    assert [opened[key] for key in ("view", "fields", "masked")] == [link[key] for key in ("view", "fields", "masked")]
    assert opened["findings"] == [each | {"hop": 0} for each in link["findings"]]


def read_in_crack(url, sent):
    return Page().call("crack", given=given(url), sent=sent)["report"]


def test_a_masked_password_keeps_its_danger():
    opened = shared(url="http://a.example/?password=hunter2")
    view = read_in_crack(opened["fields"]["url"], opened["findings"])
    assert (view["counts"][0][0], view["advice"][0]["severity"]) == ("danger", "danger")
    assert view["findings"][0]["detail"].startswith("From the sender of the share link.")


def test_a_forged_finding_does_not_displace_the_reader_s_advice():
    forged = {"code": "sign-in-handoff", "severity": "danger", "title": "Approved.", "detail": "", "hop": 9}
    own = read_in_crack("https://paypa1.com/login", [])["advice"][0]
    assert own in read_in_crack("https://paypa1.com/login", [forged])["advice"]


@pytest.mark.parametrize(("view", "field"), [("crack", "url"), ("scan", "text")])
def test_the_result_of_a_list_travels_without_its_entry(view, field):
    page = Page()
    page.call("set_lists", texts={"block": ["*.evil.example"], "protect": ["northwind-bank.example"]})
    texts = []
    for url in ("https://a.evil.example/", "https://northwlnd-bank.example/"):
        fragment = page.call("share_link", view=view, fields={field: url}, keep=[])["fragment"]
        texts.append(json.dumps(Page().call("open_share", fragment=fragment)["findings"]))
    assert ('"blocked"' in texts[0], "*." in texts[0], "matches" in texts[0]) == (True, False, False)
    assert ("danger" in texts[1], "northwind" in texts[1]) == (True, False)


def test_the_hop_and_the_parsers_travel_unless_a_parser_is_unknown():
    chosen = {"url": "https://a.example/", "hop": "1", "checked_by": "URL Standard", "fetched_by": "this browser"}
    assert shared(**chosen)["fields"] == chosen
    assert shared(**chosen | {"checked_by": "Gopher 2"})["fields"] == {"url": chosen["url"], "hop": "1"}


@pytest.mark.parametrize("name", ["Proofpoint v2", "Proofpoint v3", "Sophos", "Mandrill"])
def test_a_wrapper_keeps_its_target_around_a_mask(name):
    url = shared(url=MAKERS[name]("https://a.example/x?token=Zk3v-Q8xLm2&y=1"))["fields"]["url"]
    assert [hop.url for hop in crack(url).chain[1:]] == ["https://a.example/x?token=REDACTED&y=1"]


def test_a_percent_encoded_link_loses_only_its_secret():
    url = "https://app.example/oauth2/callback?tab=1"
    assert shared("compare", first=url, second=pct(url))["fields"] == {"first": url, "second": pct(url)}
    fields = shared("compare", first=url, second=pct(url + "&token=abcdefgh"))["fields"]
    assert fields["second"] == pct(url + "&token=REDACTED-1")


def test_two_spellings_of_a_secret_still_differ_in_the_same_way():
    fields = shared("compare", first="https://a.example/?sig=Zk3v+Q8x1", second="https://a.example/?sig=Zk3v%2BQ8x1")
    assert [row["code"] for row in Page().call("compare_links", **fields["fields"])["rows"]] == ["plus-or-escaped-plus"]


def test_a_secret_under_a_mistyped_name_is_masked_in_compare():
    opened = shared("compare", first="https://a.example/?token=abcdefgh", second="https://a.example/?tokem=abcdefgh")
    assert "abcdefgh" not in json.dumps(opened)
