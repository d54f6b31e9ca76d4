"""Links as ordinary mail and a browser's history hold them."""

import random
import string

import pytest

from helpers.showing import drawing, shared, ticket
from urlcrack import HostList, crack

KEY = "Zq7xKp93vWmT4bYh"
DOCUMENT = "https://docs.google.com/document/d/1AbCdEfGhIjKlMnOpQrStUvWxYz0123456789/edit"
APPLE = "/auth/authorize?client_id=a&redirect_uri=https://a.example/cb&response_type=code+id_token&state=s"


def alarms(url, **context):
    return {each.code for each in crack(url, **context).findings if each.severity != "note"}


def fields(url):
    nodes = (node for value in crack(url).chain[-1].values for node in value.node.walk())
    return [(node.name, node.text) for node in nodes if node.name]


@pytest.mark.parametrize(
    "url",
    [
        "https://developers.google.com/amp/cache/overview",
        "https://support.google.com/amp/answer/123",
        "https://support.vadesecure.com/hc/en-us",
        "https://ui.awin1.com/login",
    ],
)
def test_a_services_own_page_is_no_wrapper(url):
    assert crack(url).destination.certainty == "direct"


@pytest.mark.parametrize(
    "url",
    [
        f"https://us02web.zoom.us/j/81234567890?pwd={KEY}.1",
        f"https://www.linkedin.com/comm/feed/?midToken={KEY}&otpToken={KEY}",
        f"https://acme.substack.com/p/hello?token={KEY}",
        f"https://acme-app.firebaseapp.com/__/auth/action?mode=verifyEmail&oobCode={KEY}&apiKey={KEY}",
        f"https://github.com/a/b/issues/1?email_token={KEY}",
        f"https://www.paypal.com/checkoutnow?token={KEY}",
        f"https://shop.example/checkout/order-received/12/?key=wc_order_{KEY}",
        f"https://shop.example/1/orders/{'0a' * 16}/authenticate?key={KEY}",
    ],
)
def test_a_key_that_a_service_mails_is_a_note_and_still_masked(url):
    assert not alarms(url)
    assert "secret-in-url" in alarms(url.replace("https:", "http:"))
    assert "secret-in-url" in alarms(f"{url}&access_token={KEY}")
    assert KEY not in ticket(url) + str(shared(text=url))


@pytest.mark.parametrize(
    ("url", "codes"),
    [
        (f"https://a.example/j/81234567890?pwd={KEY}", {"secret-in-url"}),
        (f"{DOCUMENT}?userstoinvite=bob@corp.com", set()),
        (f"{DOCUMENT}?userstoinvite=bob@corp.com&x=eve@corp.com", {"shared-host"}),
        (f"https://appleid.apple.com{APPLE}", set()),
        (f"https://id.a.example{APPLE}", {"oauth-request"}),
        ("search-ms:query=a&crumb=location:%5C%5Cevil.example@SSL%5Cx", {"remote-open"}),
    ],
)
def test_what_is_excused_in_one_place_is_not_in_another(url, codes):
    assert alarms(url) == codes


def test_a_warning_on_a_big_site_says_that_anyone_can_publish_there():
    word = "ms-word:ofe|u|https://contoso.sharepoint.com/a.docx"
    for url in (word, "https://github.com/a/b/releases/download/v1/setup.exe"):
        assert any("anyone can publish" in each.message.lower() for each in crack(url).findings)
    assert not alarms(word, protect=HostList("contoso.sharepoint.com"))


@pytest.mark.parametrize(
    "url",
    [
        f"https://sites.google.com/view/password%3D{KEY}/login",
        f"https://s3.amazonaws.com/https%3A%2F%2Fh.example%2F%3Ftoken%3D{KEY}/x.html",
        f"https://a.example/#{KEY}{KEY[::-1]}:~:text=some%20words",
        f"https://a.example/#:~:text={KEY}{KEY[::-1]}",
        f"https://a.example/#:~:text=password%3D{KEY}",
    ],
)
def test_a_quotation_that_overlaps_a_secret_is_masked(url):
    assert KEY.lower() not in (ticket(url) + str(shared(text=url))).lower()


@pytest.mark.parametrize(
    ("url", "line"),
    [
        ("https://www.google.com/search/howsearchworks/", None),
        ("https://help.dropbox.com/s/article", None),
        ("https://www.dropbox.com/transfer/about", None),
        ("https://support.box.com/s/login", None),
        ("https://support.zoom.us/s/123", None),
        ("https://www.facebook.com/groups/feed/", None),
        ("https://www.linkedin.com/company/setup/new", None),
        ("https://www.youtube.com/embed/videoseries?list=PL1", "A YouTube playlist."),
        ("https://www.youtube.com/watch?v=dQw4w9WgXcQ&t=5&start=9", "A YouTube video."),
        ("https://www.youtube.com/watch?v=dQw4w9WgXcQ&time_continue=65", "A YouTube video, from 1:05."),
    ],
)
def test_the_line_says_only_what_is_so(url, line):
    about = crack(url).about
    assert (about and about.summary) == line


@pytest.mark.parametrize(
    ("tail", "found"),
    [
        ("?uule=w+CAIQICIGTG9uZG9u", {"place": "London"}),
        (
            "?uule=a+bGF0bG5ne2xhdGl0dWRlX2U3OjUxNTAwMDAwMCBsb25naXR1ZGVfZTc6LTEyMDAwMDB9",
            {"latitude": "51.5", "longitude": "-0.12"},
        ),
        (
            "?aqs=chrome.1.69i57j0l5.2345j0j7",
            {"browser": "chrome", "suggestions shown": "6", "suggestion chosen": "number 2"}
            | {"typing took": "2.345 s", "typed on": "a new tab"},
        ),
        (
            "?gs_l=psy-ab.3..0l10.0.0..3456.7..0",
            {"box": "psy-ab", "sent by": "the Enter key", "time on the page": "3.456 s", "keys pressed": "7"},
        ),
        ("#:~:text=cats", {"words": "cats"}),
        (
            "#top:~:text=a%2Cb+c-,from%20here,end,-z",
            {"preceded by": "a,b+c", "from": "from here", "to": "end", "followed by": "z"},
        ),
        ("?uule=w+AAAA&aqs=a.b.c.d.e&gs_l=a.b.c.d.e#:~:text=,,,", {}),
    ],
)
def test_what_a_search_leaves_is_opened(tail, found):
    url = "https://www.google.com/search" + tail
    assert dict(fields(url)) == found
    assert all(f"{name} = {text}" in drawing(url) for name, text in found.items())


def test_each_text_directive_is_opened():
    assert fields("https://a.example/#:~:text=one&text=two") == [("words", "one"), ("words", "two")]


@pytest.mark.parametrize(
    ("text", "times"),
    [
        # The example of RFC 9562, without its hyphens.
        ("https://a.example/017F22E279B07CC398C4DC0C0C07398F", ["2022-02-22"]),
        ("https://www.google.com/search?rlz=1C1CHBF_enUS800US801", ["2018-06-04", "2018-06-11"]),
        ("0ujtsYcgvSTl8PAuAdqWYSMnLOv", ["2017-10-10"]),
        ("133444736000000000", ["2023-11-14"]),
    ],
)
def test_dates(text, times):
    assert [each.time[:10] for each in crack(text).timeline] == times


def test_a_random_word_is_no_ksuid_unless_it_is_called_an_id():
    rng = random.Random(1)
    for word in ("".join(rng.choices(string.ascii_letters + string.digits, k=27)) for _ in range(300)):
        assert not crack(f"https://a.example/s/{word}?code={word}&ref={word}&sid={word}").timeline


def test_a_ticket_for_a_value_names_no_destination():
    text = ticket("eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJib2IifQ.c2lnbmF0dXJl")
    assert text.startswith("## Value report\n\n**JWT.**")
    assert "Destination" not in text
