"""What a link is, what its parts mean, and its times."""

import json
import re

import pytest

from helpers.samples import TRICKY, WRAPPED
from helpers.showing import drawing, on_screen, ticket
from helpers.wrapping import MAKERS, b64, field, varint
from urlcrack import crack
from urlcrack.catalog.sites import SITES

MS = 1_700_000_000_123
TIME = "2023-11-14 22:13:20.123 UTC"
EI = b64((MS // 1000).to_bytes(4, "little") + varint(123_456) + varint(2**31) + varint(2**30))
VED = "2" + b64(field(13, field(1, field(1, MS * 1000 + 456))) + field(2, 22))
SHARE = "E" + "aB1" * 15


def digits(number, alphabet):
    return digits(number // len(alphabet), alphabet) + alphabet[number % len(alphabet)] if number else ""


BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def gmail_token(text):
    number = sum(BASE64.index(digit) << 6 * at for at, digit in enumerate(b64(text)[::-1]))
    return digits(number, "BCDFGHJKLMNPQRSTVWXZbcdfghjklmnpqrstvwxz")


def times(url):
    return [(each["time"], each["what"]) for each in crack(url).to_dict()["timeline"]]


@pytest.mark.parametrize(
    ("link", "line"),
    [
        (f"www.google.co.uk/search?q=black+cats&ei={EI}", "A Google search for “black cats”, made on 2023-11-14."),
        ("www.google.com/#hl=de&q=cats", "A Google search for “cats”."),
        ("www.google.com/search?q=a&q=b", "A Google search."),
        ("www.google.com/search?q=%E2%80%9D+by+IT", 'A Google search for “" by IT”.'),
        ("www.google.com/maps/place/Town+Hall/@1.5,2.5,17z", "A place on Google Maps, “Town Hall”."),
        ("duckduckgo.com/?q=cats", "A DuckDuckGo search for “cats”."),
        ("www.bing.com/images/search?q=cats", "A Bing search for “cats”."),
        ("uk.search.yahoo.com/search;_ylt=A?p=cats", "A Yahoo search for “cats”."),
        ("youtu.be/aB1aB1aB1aB?t=42", "A YouTube video, from 0:42."),
        ("www.youtube.com/watch?v=a&t=1h2m3s&list=b", "A YouTube video, from 1:02:03, in a playlist."),
        ("www.youtube.com/watch?v=a&t=soon", "A YouTube video."),
        (f"corp.sharepoint.com/:u:/g/{SHARE}", "A file on SharePoint, tenant “corp”."),
        (f"corp.sharepoint.com/:f:/s/Finance/{SHARE}", "A folder on SharePoint, tenant “corp”, site “Finance”."),
        (
            f"corp-my.sharepoint.com/:w:/g/personal/pat_corp_example/{SHARE}?e=a",
            "A Word document on SharePoint, tenant “corp”, owner “pat_corp_example”.",
        ),
        ("1drv.ms/b/s!AbCd", "A PDF file on a personal OneDrive."),
        ("teams.microsoft.com/l/meetup-join/19%3ameeting_a%40thread.v2/0", "A Teams meeting."),
        ("drive.google.com/file/d/1aB/view", "A file on Google Drive."),
        ("docs.google.com/forms/d/e/1aB/viewform", "A Google form."),
        ("www.dropbox.com/scl/fi/a1/q3%20plan.pdf?rlkey=b&dl=1", "A file on Dropbox, named “q3 plan.pdf”."),
        ("corp.zoom.us/j/81234567890?pwd=aB1", "A Zoom meeting, id 81234567890, with its passcode."),
        ("na4.docusign.net/Signing/EmailStart.aspx?a=1", "A request to sign a document at DocuSign."),
        ("github.com/a/b/pull/7/files", "GitHub pull request 7 in “b” of “a”."),
        ("www.dropbox.com/s/a/../../request/b", "A request to upload files to someone's Dropbox."),
    ],
)
def test_the_line(link, line):
    assert crack("https://" + link).to_dict()["about"]["summary"] == line
    assert crack(MAKERS["Barracuda"]("https://" + link)).about.summary == line


@pytest.mark.parametrize(
    "link",
    [
        "https://a.example/search?q=cats",
        "https://www.google.com.evil.example/search?q=cats",
        "https://www.youtube.com@evil.example/watch?v=a",
        "https://sites.google.com/search?q=cats",
        "app://www.google.com/search?q=cats",
        "https://www.google.com/",
        "https://duckduckgo.com/",
        "https://github.com/settings/profile",
        "https://medium.example/@pat/a-story",
    ],
)
def test_nothing_is_told_of_other_links(link):
    told = crack(link).to_dict()
    assert (told["about"], told["timeline"]) == (None, [])


def test_a_link_without_its_scheme_or_with_a_base_is_told_too():
    reports = crack("youtu.be/aB1aB1aB1aB"), crack("watch?v=a", "https://www.youtube.com/")
    assert [each.to_dict()["about"]["summary"] for each in reports] == ["A YouTube video."] * 2
    assert "A YouTube video." in drawing("watch?v=a", "https://www.youtube.com/")


def test_every_line_quotes_only_what_its_page_knows():
    for page in (page for site in SITES for page in site.pages):
        assert re.sub(r"\[[^]]*\]", "", page.line).count("{") == 0, "a value may be missing"
        re.compile(re.sub(r"\{[a-z_]+\*?\}", "x", page.path))


def test_meanings():
    told = crack("https://www.dropbox.com/s/a1/b.pdf?dl=1&name=x&utm_source=y").to_dict()
    assert told["about"]["segments"] == [
        {"text": "a1", "meaning": "The id of the sharing link"},
        {"text": "b.pdf", "meaning": "The file's name"},
    ]
    assert [each["meaning"] for each in told["params"]][:2] == ["Downloads the file at once", None]
    assert crack("https://www.dropbox.com/s/a/b?dl=1&dl=0").to_dict()["params"][0]["meaning"] is None
    assert crack("https://a.example/s/a1/b.pdf?dl=1").to_dict()["params"][0]["meaning"] is None


@pytest.mark.parametrize(
    ("link", "time"),
    [
        (f"www.google.com/search?ei={EI}", TIME),
        (f"www.google.com/search?ved={VED}", TIME),
        ("www.google.com/search?rlz=1C1ABCD_enDE1000", "2022-04-04 00:00:00 UTC"),
        (f"mail.google.com/mail/u/0/#inbox/{MS << 20 | 5:x}", TIME),
        (f"mail.google.com/mail/u/0/#inbox/{gmail_token(f'f:{MS << 20}')}", TIME),
        (f"mail.google.com/mail/u/0?permmsgid=msg-f%3A{MS << 20}", TIME),
        (f"www.instagram.com/p/{digits(MS - 1_314_220_021_721 << 23, BASE64[:62] + '-_')}/", TIME),
        (f"www.linkedin.com/posts/pat_title-activity-{MS << 22}-AbCd", TIME),
        (f"www.linkedin.com/feed/update/urn%3Ali%3Aactivity%3A{MS << 22}/", TIME),
        (f"bsky.app/profile/a.example/post/{digits(MS * 1000 << 10, '234567abcdefghijklmnopqrstuvwxyz')}", TIME),
        (f"corp.slack.com/archives/C1/p{MS}456", TIME),
        (f"teams.microsoft.com/l/message/19:a@thread.v2/{MS}", TIME),
        (f"pbs.twimg.com/media/{b64((MS - 1_288_834_974_657 << 22).to_bytes(8) + b'abc')}.jpg", TIME),
        (f"wetransfer.com/downloads/{'a1' * 16}20231114221320/b", "2023-11-14 22:13:20 UTC"),
        # The examples in their own documentation.
        ("x.com/a/status/1212092628029698048", "2019-12-31 19:26:16.771 UTC"),
        ("discord.com/channels/175928847299117063", "2016-04-30 11:18:25.796 UTC"),
        ("www.tiktok.com/@a/video/6718335390845095173", "2019-07-27 13:32:33 UTC"),
    ],
)
def test_an_id_holds_a_time_only_on_its_own_site(link, time):
    assert [each for each, _ in times("https://" + link)] == [time]
    assert times("https://a.example/" + link.partition("/")[2]) == []


def test_mastodon_is_known_by_its_shape():
    assert times(f"https://a.example/@pat/{MS << 16}") == [(TIME, "Mastodon post id in the path")]


@pytest.mark.parametrize(
    "link",
    [
        "www.google.com/search?ei=AAAAAAAAAAAA&ved=0AAAAAAAAAAAAAAAAA",
        "www.instagram.com/JohnSmith12/",
        "www.instagram.com/share/p/DW1nTDiDvnF/",
        f"mail.google.com/mail/u/0/#drafts/{gmail_token(f'a:r{MS << 20}')}",
        f"wetransfer.com/downloads/{'a1' * 16}20231399999999/b",
    ],
)
def test_what_only_looks_like_such_an_id_has_no_time(link):
    assert times("https://" + link) == []


def test_the_timeline_gathers_every_hop_in_order_and_each_time_once():
    inner = f"https://a.example/?exp=1800000000&t={MS}"
    outer = re.sub("url=[^&]*", MAKERS["Microsoft Safe Links"](inner).split("?")[1].split("&")[0], WRAPPED["safelinks"])
    assert [tuple(each.values()) for each in crack(outer).to_dict()["timeline"]] == [
        (TIME, "Unix time in “t”", 1),
        ("2024-04-29 15:06:40 UTC", "Rewritten by Microsoft Safe Links", 0),
        ("2027-01-15 08:00:00 UTC", "Expires, by “exp”", 1),
    ]
    assert [what for _, what in times(TRICKY["s3"])] == ["Signed, by “X-Amz-Date”", "The signature expires"]
    assert times("https://a.example/?at=2024-02-03T04:05:06")[0][0] == "2024-02-03 04:05:06 (no time zone)"


def test_a_long_timeline_is_cut_in_views_and_says_so():
    url = "https://a.example/?" + "&".join(f"ts={1_700_000_000 + at}" for at in range(20))
    assert len(times(url)) == 20
    assert "and 12 more" in ticket(url)
    assert "and 12 more" in drawing(url)


@pytest.mark.parametrize(
    "tail", ["password=1700000000", "password=6553f100aabbccddee112233", "s=" + b64('{"password":1700000000}')]
)
def test_a_password_is_not_shown_as_a_time(tail):
    url = "https://a.example/?" + tail
    assert "2023-11-14" not in json.dumps(on_screen(url)) + ticket(url)


def test_a_ticket_has_the_times_of_masked_ids_but_not_of_tokens():
    text = ticket(f"https://www.google.com/search?q=cats&ei={EI}&token=01ARZ3NDEKTSV4RRFFQ69G5FAV")
    assert (EI in text, TIME in text, "made on 2023-11-14" in text, "2016" in text) == (False, True, True, False)
