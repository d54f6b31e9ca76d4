import json
from base64 import b64decode

import pytest

from helpers.commands import urlcrack
from helpers.samples import TRICKY
from helpers.showing import ALL_ROWS, Page
from urlcrack import clean, crack
from urlcrack.analysis.link.cleaning import explain_cleaning
from urlcrack.catalog.sites import SITES
from urlcrack.syntax.parsed import read

HEX = "5d41402abc4b2a76b9719d911017c592"


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("a.example/?UTM_Source=a&source=b&fbclid=c#utm_term=d", "a.example/?source=b"),
        ("a.example/?a=%41&&utm_x=1&b", "a.example/?a=%41&&b"),
        ("a.example/?&utm_x=1&#", "a.example/#"),
        ("a.example/?id=1&amp;utm_source=a", "a.example/?id=1"),
        ("a.example/?utm_source=a;id=5&gclid=1", "a.example/?utm_source=a;id=5"),
        ("a.example/a ?utm_term=a", "a.example/a%20"),
        ("a.example/?utm_term=a;b", "a.example/"),
        ("a.example/?#/p?a=1&utm_source=a&b=2", "a.example/?#/p?a=1&b=2"),
        ("a.example/#top&utm_source=a", "a.example/#top"),
        ("a.example/#?utm_source=a", "a.example/"),
        ("a.example/#xtor=RSS-1", "a.example/"),
        ("a.example/#a&utm_source", "a.example/#a&utm_source"),
        ("a.example/?si=1&s=2&t=3&tag=4&ref=5", "a.example/?si=1&s=2&t=3&tag=4&ref=5"),
        ("a.example/?utm_zone=33&utm_easting=5&utm_source=a", "a.example/?utm_zone=33&utm_easting=5"),
        ("a.example/?__s=2&mc_eid=1", "a.example/?__s=2"),
        ("a.example/sale?mkt_tok=a&ck_subscriber_id=1&_kx=b", "a.example/sale"),
        ("a.example/email-preferences?_hsenc=a&utm_source=b", "a.example/email-preferences?_hsenc=a"),
        ("a.example/?ck_subscriber_id=1#/unsubscribe", "a.example/?ck_subscriber_id=1#/unsubscribe"),
        ("a.example/download/?utm_source=k3XfP9q", "a.example/download/?utm_source=k3XfP9q"),
        ("a.example/download/?utm_source=GitHub", "a.example/download/"),
        ("sendgb.com/en/download/?utm_source=abc&gclid=1", "sendgb.com/en/download/?utm_source=abc"),
        ("www.youtube.com/watch?v=a&si=b&feature=share&list=c&t=9", "www.youtube.com/watch?v=a&list=c&t=9"),
        ("notyoutube.com/watch?si=b", "notyoutube.com/watch?si=b"),
        (f"open.spotify.com/track/a?si={HEX}", "open.spotify.com/track/a"),
        ("X.com./a/status/1?s=20&t=Qw3rTyQw3rTyQw3rTyQw3r#t=9", "X.com./a/status/1#t=9"),
        ("x.com/i/redirect?url=a&t=1", "x.com/i/redirect?url=a&t=1"),
        ("www.amazon.de/n/dp/B0?crid=1&keywords=a&qid=2&sr=8-1&th=1&tag=b-21", "www.amazon.de/n/dp/B0?th=1"),
        ("www.amazon.com/s?keywords=a&ref=nb", "www.amazon.com/s?keywords=a"),
        ("aws.amazon.com/blogs/?tag=a", "aws.amazon.com/blogs/?tag=a"),
        ("www.google.com/search?q=a&ved=1&oq=a&tbm=isch", "www.google.com/search?q=a&tbm=isch"),
        ("docs.google.com/?source=a", "docs.google.com/?source=a"),
    ],
)
def test_what_goes_and_what_stays(url, expected):
    assert clean("https://" + url) == "https://" + expected


@pytest.mark.parametrize(
    "seal",
    [
        "X-Amz-Signature=a",
        "amp;sig=a",
        "vnp_SecureHash=" + HEX,
        "mac=9f8a7b6c",
        "sign=" + HEX.upper(),
        "s=" + HEX,
        "anything=" + HEX * 2,
        "k=2jmj7l5rSw0yVb/vlWAYkK+YBwk=",
        f"auth_key=1700000000-0-0-{HEX}",
        f"__token__=exp=1~hmac={HEX}",
        "verify=1700000000-q5n3Yw0bXk8Z",
        "token=AbCdEfGhIjKlMnOp",
        "a=1#/b?signature=c",
    ],
)
def test_what_may_be_signed_is_left_alone_with_the_reason(seal):
    url = "https://a.example/?utm_source=a&" + seal
    assert explain_cleaning(read(url))[:2] == (url, ())
    assert "signature" in str(explain_cleaning(read(url)).note)
    assert clean(url, remove="*") == url


@pytest.mark.parametrize(
    "other",
    [
        "sign=capricorn",
        "design=a1b2c3d4",
        "hash=top",
        "h=1080",
        "auth=password-reset",
        "productId=" + HEX,
        "commit=" + HEX + "01234567",
        "article=Best-laptops-of-year-2026-a",
        f"next=https%3A%2F%2Fb.example%2F%3Fsig%3D{HEX}",
    ],
)
def test_what_only_resembles_a_signature_does_not_stop_it(other):
    assert clean(f"https://a.example/?{other}&ml_subscriber_hash={HEX}") == f"https://a.example/?{other}"


@pytest.mark.parametrize(
    "url",
    [
        "myapp://open?utm_source=a",
        "https://u:p?utm_source=a&b@a.example/",
        "https://www.google.com/url?q=https://a.example/&utm_source=a",
        TRICKY["s3"] + "&utm_source=a",
    ],
)
def test_other_links_that_are_left_alone_say_why(url):
    cleaning = explain_cleaning(read(url))
    assert (cleaning.url, str(cleaning.note)[:11]) == (url, "Left alone:")


def test_own_names():
    url = "https://a.example/?Ref_a=1&utm_id=2&utm_term=3&a*=4&ab=5#/p?ref_b=6"
    assert clean(url, remove=["ref_*", "a\\*"], keep="*_ID") == "https://a.example/?utm_id=2&ab=5#/p"
    assert clean(url, remove="*", keep="ab") == "https://a.example/?ab=5#/p"


def test_wildcards_do_not_backtrack():
    url = "https://a.example/?" + "a" * 50_000
    assert clean(url, remove="*a" * 30 + "*b") == url


def test_the_command_takes_names_and_gives_reasons():
    lines = ["https://a.example/?ref=1&src=2&utm_id=3&gclid=4", "", "https://a.example/unsubscribe?mkt_tok=a&utm_x=1"]
    status, output, errors = urlcrack("clean", "--remove", "ref,s*", "--keep", "utm_id", input="\n".join(lines))
    assert (status, output) == (0, "https://a.example/?utm_id=3\n\nhttps://a.example/unsubscribe?mkt_tok=a\n")
    assert errors.startswith("urlcrack: line 3: Kept mkt_tok: a page to unsubscribe")
    assert urlcrack("edit", "--remove", "utm_*", "/?utm_a=1&b=2") == (0, "/?b=2\n", "")


def test_crack_names_a_family_member():
    assert crack("https://a.example/?hsa_cam=1").to_dict()["params"][0]["meaning"] == "Tracking: HubSpot ad details"


def test_the_records_can_be_found():
    for site in SITES:
        for each in site.trackers + site.own_trackers + site.needs:
            assert (each.names, bool(each.source)) == (each.names.lower(), True), site.name
        for each in site.own_trackers + [need for need in site.needs if not need.anywhere]:
            assert each.hosts or site.hosts, site.name


def test_a_scan_cleans_by_the_users_names_and_in_a_fragment(tmp_path):
    file = tmp_path / "a.csv"
    file.write_text("link,n\nhttps://a.example/?ref_a=1&utm_id=2&utm_term=3,1\nhttps://b.example/#utm_source=x,2\n")
    cleaned, names = ["https://a.example/?utm_id=2", "https://b.example/"], ("--remove", "ref_*", "--keep", "utm_id")
    assert [json.loads(line)["clean"] for line in urlcrack("scan", "--json", *names, file)[1].splitlines()] == cleaned
    assert [line.split(",")[3] for line in urlcrack("scan", "--rows", *names, file)[1].splitlines()[1:]] == cleaned
    page, typed = Page(), {"remove": "ref_*", "keep": "utm_id"}
    page.scan({"a.csv": file.read_text()})
    exported = page.call("scan_export", kind="json", wanted=ALL_ROWS, names=typed)["text"]
    assert [row["clean"] for row in json.loads(exported)] == cleaned
    assert f",{cleaned[0]},".encode() in b64decode(page.call("sheet_export", number=0, names=typed)["text"])


@pytest.mark.parametrize("link", ["https://a.com../x", "https://a.com../x?id=1"])
def test_a_blank_after_a_link_whose_host_cannot_resolve(link):
    assert clean(link + " ", nested=True) == link + " "
