"""What kind of place a link names. The inputs are model-written and model-labelled."""

import pytest

from urlcrack import crack
from urlcrack.analysis.link.places import place_of, publisher_of
from urlcrack.catalog.hosting import domain_in
from urlcrack.catalog.tables import sections_of
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.parsed import read

CID = "QmYwAPJzv5CZsnA625s3Xf2nemtYgPpHdWEz79ojWnPbdG"


def shared_host(link):
    return next((each for each in crack(f"https://{link}").findings if each.code == "shared-host"), None)


@pytest.mark.parametrize(
    ("link", "place", "publisher"),
    [
        ("www.ann.weebly.com/a", ("site host", "Weebly", "ann"), "ann.weebly.com"),
        ("sites.google.com/view/x/home", ("site host", "Google Sites", "x"), "sites.google.com/view/x"),
        ("sites.google.com/view/x/../y", ("site host", "Google Sites", "y"), "sites.google.com/view/y"),
        ("ann.codeberg.page", ("site host", "codeberg.page", "ann"), "ann.codeberg.page"),
        ("a.b.s3-website-us-east-1.amazonaws.com", ("storage bucket", "Amazon S3", "a.b"), None),
        ("s3.amazonaws.com/b/key", ("storage bucket", "Amazon S3", "b"), "s3.amazonaws.com/b"),
        ("corp.sharepoint.com/x", ("file share", "SharePoint", "corp"), "corp.sharepoint.com"),
        ("docs.google.com/forms/d/e/1a/viewform", ("form", "Google Forms", None), "docs.google.com/forms/d/e/1a"),
        ("linktr.ee/ann", ("link page", "Linktree", "ann"), None),
        ("a1.ngrok-free.app", ("tunnel", "ngrok", "a1"), None),
        ("home.duckdns.org", ("dynamic DNS", "Duck DNS", "home"), None),
        ("home.dyndns.org", ("dynamic DNS", "dyndns.org", "home"), None),
        (f"gw.example/ipfs/{CID}", ("IPFS gateway", "gw.example", None), None),
        ("bit.ly/a", ("shortener", "bit.ly", None), "bit.ly"),
        ("grabify.link/A", ("IP logger", "Grabify", None), "grabify.link"),
        ("203.0.113.5", ("bare address", None, None), None),
        ("en.wikipedia.org", ("well-known site", "wikipedia.org", None), "wikipedia.org"),
        ("fonts.googleapis.com", ("well-known site", "Google", None), None),
        ("www.weebly.com", ("well-known site", "weebly.com", None), "weebly.com"),
        ("www.example.com", None, "example.com"),
        ("shop.acme.uk.com", None, "acme.uk.com"),
    ],
)
def test_places_and_publishers(link, place, publisher):
    parsed = read(f"https://{link}")
    assert (place_of(parsed), publisher_of(parsed)) == (place, publisher or link)


def test_each_service_is_filed_under_its_registrable_domain():
    rows = [row for rows in sections_of("hosting/services.txt").values() for row in rows]
    hosts = {shape.partition("/")[0].replace("*", "a").replace("%", "b") for row in rows for shape in row[1].split()}
    assert [host for host in hosts if domain_in(host) != read_host(host).registrable_icann] == []


def test_a_link_without_a_host_has_no_place():
    assert (place_of(read("mailto:a@b.example")), publisher_of(read("mailto:a@b.example"))) == (None, "")


def test_the_sentence_names_the_service_and_the_tenant():
    sentence = str(place_of(read("https://sites.google.com/view/x")).sentence)
    assert sentence == "A site or app on Google Sites, where anyone can publish; the tenant is “x”."


@pytest.mark.parametrize(
    "link",
    [
        *("alice.github.io", "my-app.web.app", "apple-pie.pages.dev", "project-docs.pages.dev", "google.github.io"),
        *("d111111abcdef8.cloudfront.net/a.js", "x7k2q9zz1.blob.core.windows.net/logo.png", "ann.github.io/apple-pie"),
        *("corp.sharepoint.com/login", "www.dropbox.com/s/abc/invoice", "ann.weebly.com/unsubscribe?e=a@b.example"),
        *("acme.s3.amazonaws.com/news/january.html", "xkcdllp.sharepoint.com", "acme-1234567.hs-sites.com/webinar"),
        *("acme.firebaseapp.com/__/auth/handler", "my-app.netlify.app/auth/callback", "ann.github.io/blog/oauth.html"),
        *("linktr.ee/netflix", "sites.google.com/site/osbtools", "d-1234567890.awsapps.com/start"),
    ],
)
def test_being_hosted_is_a_note(link):
    assert shared_host(link).severity == "note"


@pytest.mark.parametrize(
    ("link", "sign"),
    [
        ("paypal-x.web.app", "uses the brand PayPal"),
        ("mail-signin.weebly.com", "“signin”"),
        ("xkqzvbnwp.pages.dev", "“xkqzvbnwp” weighs most"),
        ("eng-autth-cdnn.webflow.io", "resembles those of reported phishing sites"),
        ("ann.github.io/Netflix-Clone", "the path names Netflix"),
        ("sites.google.com/view/verify-mail", "“verify”"),
        ("ann.pages.dev/#a@b.example", "an email address"),
        ("pub-1a.r2.dev/a.html", "a web page"),
        ("xkqzvbnwp.s3.amazonaws.com/a.html", "“xkqzvbnwp” weighs most"),
        ("sites.google.com/view/xkqzvbnwp", "“xkqzvbnwp” weighs most"),
    ],
)
def test_a_second_sign_makes_a_warning_that_gives_both(link, sign):
    finding = shared_host(link)
    assert finding.severity == "warning"
    assert "Anyone can publish on" in finding.message
    assert sign in finding.message
