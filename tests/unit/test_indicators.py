"""Which values are indicators, and whether the stix2 and PyMISP libraries accept the files."""

import csv
import io
import json
from base64 import b64decode
from hashlib import sha256
from urllib.parse import quote

import pymisp
import pytest
import stix2

from helpers.commands import urlcrack_bytes
from helpers.emails import LURE, PHISHER, REPORTER, email, phish, scanned
from helpers.showing import Page

END = "https://billing-desk.example/confirm"
FOOTER = '<a href="https://www.microsoft.com/privacy">Privacy</a><img src="https://cdn.shop.example/logo.png">'
PAGE = f"<html>{LURE}</html>".encode()
OF_THE_PHISH = {
    ("url", END),
    ("domain", "billing-desk.example"),
    ("ipv4", "203.0.113.9"),
    ("email", "service@billing-desk.example"),
}


def rows_of(message, *options):
    return list(csv.DictReader(io.StringIO(scanned(message, "--format", "indicators", *options).lstrip("\ufeff"))))


def indicators(message, *options):
    return {(row["type"], row["value"]) for row in rows_of(message, *options)}


def of_link(url):
    return indicators(f'<a href="{url}">www.paypal.com</a>'.encode())


def test_a_phish_gives_each_of_its_values_once_with_a_reason():
    rows = rows_of(phish(LURE + LURE + FOOTER))
    assert sorted((row["type"], row["value"]) for row in rows) == sorted(OF_THE_PHISH)
    assert all(row["reason"] and row["findings"] and row["sources"] for row in rows)


def test_an_honest_email_gives_none():
    assert indicators(phish(FOOTER, "Shop <news@shop.example>", attached=[("a.txt", "text/plain", b"a")])) == set()


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        (f"https://eur01.safelinks.protection.outlook.com/?url={quote(END)}&data=1", [END, "billing-desk.example"]),
        (f"https://www.google.com/url?q={END}", [END, "billing-desk.example"]),
        ("https://url.us.m.mimecastprotect.com/s/AbCdEf?domain=billing-desk.example", ["billing-desk.example"]),
        ("https://kit.pages.dev/a", ["https://kit.pages.dev/a", "kit.pages.dev"]),
        ("https://docs.google.com/forms/d/e/1FAIp/viewform", ["https://docs.google.com/forms/d/e/1FAIp/viewform"]),
        ("https://bit.ly/3abcDEF", ["https://bit.ly/3abcDEF"]),
        ("https://u1.ct.sendgrid.net/ls/click?upn=abc", ["https://u1.ct.sendgrid.net/ls/click?upn=abc"]),
        ("http://[2001:db8::7]/a", ["http://[2001:db8::7]/a", "2001:db8::7"]),
        ("https://www.morningbrew.com/a/b", ["https://www.morningbrew.com/a/b"]),
        ("https://www.facebook.com/shop", []),
        ("http://192.168.1.1/a", []),
        ("javascript:alert(1)", []),
    ],
)
def test_only_what_the_attacker_controls_is_listed(url, expected):
    assert {value for _, value in of_link(url)} == set(expected)


def test_a_redirect_at_an_honest_site_gives_its_target():
    found = indicators(f"https://www.bbc.co.uk/out?redirect={quote('https://paypa1-login.example/a')}".encode())
    assert found == {("url", "https://paypa1-login.example/a"), ("domain", "paypa1-login.example")}


def test_a_leaked_secret_is_no_attack():
    assert indicators(b"https://admin:hunter2@shop.example/?api_key=sk_live_4eC39HqLyjWDarjtT1zdp7dc") == set()


def test_a_free_provider_is_no_indicator_but_its_address_is():
    found = indicators(email("PayPal <desk7@gmail.com>", "Hold", "Reply.", headers=[("Reply-To", "desk8@yahoo.com")]))
    assert found == {("email", "desk7@gmail.com"), ("email", "desk8@yahoo.com")}


@pytest.mark.parametrize("sender", ["service@paypal.com", "it@corp.example"])
def test_a_forged_sender_is_no_indicator(sender):
    assert indicators(phish(sender=sender)) == OF_THE_PHISH - {("email", "service@billing-desk.example")}


def test_a_server_that_sends_for_many_is_no_indicator():
    headers = [("Received", "from o1.sendgrid.net (o1.sendgrid.net [203.0.113.9]) by mx.corp.example")]
    assert ("ipv4", "203.0.113.9") not in indicators(email(PHISHER, "Hold", html=LURE, headers=headers))


def test_the_reporter_is_no_indicator():
    signature = f"Is {END} real? https://corp.example/team https://partner.example/"
    assert indicators(email(REPORTER, "Phishing", signature, to="a@desk.example", attached=[phish()])) == OF_THE_PHISH


def test_a_phisher_who_types_a_forwarded_block_is_still_an_indicator():
    block = "-- Forwarded message --<br>From: service@paypal.com<br>Subject: Hold<br><br>"
    assert indicators(phish(block + LURE, "Al <service@billing-desk.example>")) == OF_THE_PHISH


def test_a_false_senders_links_are_indicators():
    found = indicators(
        phish(f'<a href="https://other.example/x">Open</a><a href="https://corp.example/">Us</a>{FOOTER}')
    )
    assert {value for kind, value in found if kind == "url"} == {"https://other.example/x"}


def test_attachments_are_listed_but_logos_are_not():
    attached = [
        ("a.html", "text/html", PAGE),
        ("b.txt", "text/plain", b"Pay."),
        ("logo.svg", "image/svg+xml", b"<svg/>"),
    ]
    hashes = {value for kind, value in indicators(phish("Hello", attached=attached)) if kind == "sha256"}
    assert hashes == {sha256(PAGE).hexdigest(), sha256(b"Pay.").hexdigest()}


def test_values_are_whole_and_the_command_says_so():
    url = f"{END}?token=4eC39HqLyjWDarjtT1zdp7dc"
    _, output, errors = urlcrack_bytes("scan", "--format", "indicators", input=bytes(phish(LURE.replace(END, url))))
    assert url.encode() in output
    assert b"whole and unmasked" in errors


def test_the_csv_stays_text_in_a_spreadsheet():
    attached = [("a;=cmd|' /c calc'!A1.html", "text/html", PAGE)]
    assert ";'=cmd" in scanned(phish(attached=attached), "--format", "indicators")


def odd_phish():
    links = LURE + LURE.replace(END, "http://[2001:db8::7]/it's?a\\b#é")
    return phish(links, attached=[("a.html", "text/html", PAGE)], headers=[("Reply-To", "o'neil@desk.example")])


def test_stix2_accepts_the_bundle():
    bundle = stix2.parse(scanned(odd_phish(), "--format", "stix"), allow_custom=False)
    assert {each.name for each in bundle.objects} == {value for _, value in indicators(odd_phish())}
    assert all(each.spec_version == "2.1" and "unmasked" in each.description for each in bundle.objects)
    assert f"[file:hashes.'SHA-256' = '{sha256(PAGE).hexdigest()}']" in {each.pattern for each in bundle.objects}


def test_pymisp_accepts_the_event():
    event = pymisp.MISPEvent()
    event.load(scanned(odd_phish(), "--format", "misp"))
    assert {each.value for each in event.attributes} == {value for _, value in indicators(odd_phish())}
    types = {"url", "domain", "ip-src", "ip-dst", "email-src", "email-dst", "sha256"}
    assert {each.type for each in event.attributes} == types
    allowed = event.describe_types["category_type_mappings"]
    assert all(each.type in allowed[each.category] for each in event.attributes)
    assert ("unmasked" in event.info, event.published, event.distribution) == (True, False, 0)


def test_files_without_indicators_are_valid():
    assert stix2.parse(scanned(b"Hello", "--format", "stix"), version="2.1").type == "bundle"
    assert json.loads(scanned(b"Hello", "--format", "misp"))["Event"]["Attribute"] == []


def test_the_page_exports_one_source_or_all_and_says_when_the_scan_is_unfinished():
    page = Page()
    page.scan({"a.eml": str(phish()), "b.txt": "https://paypa1-login.example/"})
    everything, one = (page.call("scan_indicators", source=source, format="indicators") for source in (None, 0))
    assert [b"paypa1" in b64decode(each["text"]) for each in (everything, one)] == [True, False]
    page.plan({"a.eml": str(phish()), "c.txt": "x"})
    assert page.call("scan_indicators", source=None, format="stix")["name"] == "indicators-partial.stix.json"
