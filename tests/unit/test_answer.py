"""What Crack and the terminal say first, and what a paste does to Crack's input."""

import pytest

from helpers.samples import TRICKY
from helpers.showing import Page, given
from helpers.tokens import jwt
from helpers.wrapping import MAKERS
from urlcrack import crack
from urlcrack.analysis.masked import MaskedReport, Masker
from urlcrack.analysis.rules.rule import RULES
from urlcrack.views.screen import advice, repeats
from urlcrack.views.screen.report import report_view

WRAP = MAKERS["Google redirect"]


def view(text):
    return report_view(MaskedReport(crack(text), Masker()))


@pytest.mark.parametrize(
    ("text", "severity", "advice"),
    [
        (WRAP("https://bank.example@203.0.113.9/"), "danger", "Do not open the link."),
        ("https://paypal.com.signin.example/", "warning", "Do not sign in"),
        ("javascript:alert(1)", "danger", "do not paste it"),
        ("https://app.example/?access_token=Zk8qP2vX9mL4tR7wB1nC", "warning", "Do not post it"),
        (jwt(exp=1700000000), "warning", "Ask for a new one"),
        ("https://bit.ly/abc", None, "the address that opens"),
        ("https://example.com/?a=1&a=2", None, "the site that you expect"),
        (TRICKY["badport"], None, "copied all of it"),
    ],
)
def test_the_advice_fits_the_worst_finding(text, severity, advice):
    (first,) = view(text)["advice"]
    assert first["severity"] == severity
    assert advice in first["action"]


def test_a_secret_does_not_hide_the_advice_on_phishing():
    first, second = view("http://paypal.com.signin.example/?password=hunter2")["advice"]
    assert "Do not post it" in first["action"]
    assert "Do not sign in" in second["action"]


def test_the_tables_name_only_codes_that_exist():
    assert set().union(advice._FOR_DANGERS_AND_WARNINGS, advice._FOR_NOTES, *repeats._ONE_CAUSE) <= RULES.keys()


def test_findings_with_one_cause_are_shown_as_one():
    text = "http://bank.example@167772161/"
    shown = view(text)
    groups = {each["code"]: [other["code"] for other in each["repeats"]] for each in shown["findings"]}
    assert groups == {"userinfo-decoy": [], "ip-disguised": ["parser-disagreement"], "ip-internal": []}
    assert shown["counts"] == [("danger", "2 dangers"), ("warning", "1 warning")]
    assert len(crack(text).findings) == 4


def test_a_brand_in_the_host_and_in_the_path_is_one_finding():
    (shown,) = view("https://paypal.secure-billing.top/paypal/login")["findings"]
    assert [each["code"] for each in (shown, *shown["repeats"])] == ["brand-in-host", "brand-in-path"]


def test_findings_with_two_causes_stay_two():
    codes = {each["code"] for each in view("http://0xCB007109\\@trusted.example/")["findings"]}
    assert {"ip-disguised", "parser-disagreement"} <= codes


@pytest.mark.parametrize(
    ("text", "label", "link", "note"),
    [
        ("example.com/a", "Link", "https://example.com/a", ""),
        (
            WRAP("https://a.example/?utm_source=x&id=1"),
            "Clean, unwrapped link",
            "https://a.example/?id=1",
            "utm_source",
        ),
        (TRICKY["s3"] + "&utm_source=x", "Link", TRICKY["s3"] + "&utm_source=x", "signature"),
        (WRAP("https://bit.ly/abc"), "Last known link", "https://bit.ly/abc", "not the destination"),
    ],
)
def test_the_link_that_is_shown_is_the_one_that_is_copied(text, label, link, note):
    shown = view(text)["clean_link"]
    assert Page().call("copy_text", given=given(text), what="clean") == link
    assert (shown["label"], shown["shown"][:100]) == (label, link[:100])
    assert note in " ".join(shown["notes"])


def test_the_clean_link_masks_a_password():
    assert "hunter2" not in view("https://u:hunter2@a.example/?utm_source=x&password=hunter2")["clean_link"]["shown"]


@pytest.mark.parametrize(
    "pasted",
    [
        "https://b.example/",
        "hxxps://b[.]example",
        "badhost[.]net/login",
        "example.com",
        "mailto:a@b.example",
        "https://exa mple.com:99999/",
        jwt(sub="a"),
    ],
)
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("https://a.example/x", ""),
        ("", "a.example"),
        ("https://a.e", "xample/"),
        ("a.example/?t=YQ==", ""),
        ("a.b\n", ""),
    ],
)
def test_another_input_replaces_the_first(pasted, before, after):
    assert Page().call("replaces_input", pasted=pasted, before=before, after=after, was_typing=False)


@pytest.mark.parametrize(
    ("before", "pasted"),
    [
        *(("https://a.example/", each) for each in ("index.html", "docs/x", "?a=1", "#top", "a1b2c3", "two words")),
        ("https://a.example/?a=1", "&next=https://b.example/"),
        ("https://a.example/?", "next=https://b.example/"),
        ("https://a.example/?next=", "https://b.example/"),
        ("https://a.example/\n", "https://b.example/"),
        ("curl '", "https://b.example/"),
    ],
)
def test_an_addition_is_inserted(before, pasted):
    assert not Page().call("replaces_input", pasted=pasted, before=before, after="", was_typing=True)


def test_only_a_relative_link_keeps_the_base_of_an_earlier_one():
    texts = ["../x", "?a=1", "docs/x", "badhost[.]net/login", "example.com/x", "https://a.example/", jwt(sub="a")]
    assert [text for text in texts if Page().call("needs_base", text=text)] == texts[:3]
