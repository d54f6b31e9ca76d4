import base64
import struct
import zlib
from email.message import EmailMessage

import pytest
from PIL import Image

from helpers.images import PICTURES, animation, code, dotted, saved, screenshot, spoiled, url_of
from helpers.reading import results
from helpers.showing import Page
from urlcrack import crack
from urlcrack.bridge.late_packs import LatePacks, NotLoaded
from urlcrack.readers.events import Link, Notice, Role, Unread
from urlcrack.readers.formats import image
from urlcrack.readers.images.decoder import ImageDecoder
from urlcrack.readers.images.grayscale import Code
from urlcrack.readers.native import NativeRunner
from urlcrack.text import limits
from urlcrack.text.errors import URLError

URL = "https://code.example/a"


@pytest.mark.parametrize("name", PICTURES)
def test_a_code_is_found(name):
    where = "frame 3, QR code" if name.startswith("moving") else "still picture › " * (name == "still.png") + "QR code"
    assert results(PICTURES[name](url_of(name)), name) == [Link(url_of(name), where, role=Role.QR)]


def test_every_code_is_found():
    urls = [f"https://{number}.example/" for number in range(5)]
    assert [link.url for link in results(saved(screenshot(*map(code, urls)), "BMP"))] == urls


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("HTTPS://UPPER.EXAMPLE/A", "HTTPS://UPPER.EXAMPLE/A"),
        ("https://good.example,@evil.example/a.", "https://good.example,@evil.example/a."),
        ("evil.example/login\n", "evil.example/login"),
        ("BEGIN:VCARD\r\nURL:https://card.example/\r\nEND:VCARD", "https://card.example/"),
        ("MEBKM:TITLE:x;URL:http\\://a.example/b;;", "http://a.example/b"),
        ("MECARD:N:x;URL:https://a.example;NOTE:b@c.example;;", "https://a.example"),
        ("data:text/html,<a href=//a.example>", "data:text/html,<a href=//a.example>"),
        ("https://入門.example/", "https://入門.example/"),
    ],
)
def test_the_link_in_a_codes_text(text, url):
    assert results(saved(code(text))) == [Link(url, "QR code", role=Role.QR)]


def test_a_line_break_in_a_host_is_read_both_ways():
    found = results(saved(code("https://good.example\n.evil.example/")))
    readings = {reading for link in found for reading in (link.url, link.uncut) if reading}
    assert {crack(each).destination.host for each in readings} == {"good.example.evil.example", "good.example"}


def test_a_code_without_a_link_is_a_notice_that_keeps_its_text_to_itself():
    assert results(saved(code("WIFI:S:home;P:hunter2;;"))) == [
        Notice("QR code", "It holds 23 characters of text, and no link.")
    ]


@pytest.mark.parametrize("size", [(1, 1), (200, 60), (700, 700)])
def test_a_picture_without_a_code_is_no_warning(size):
    assert results(saved(screenshot(size=size))) == []


def test_print_that_is_taken_for_three_finder_patterns_is_no_warning(monkeypatch):
    monkeypatch.setattr(ImageDecoder, "codes", lambda *_: [Code(None, 30, 20, 330, 320)])
    assert results(saved(screenshot(size=(510, 410)))) == []


def test_a_plain_code_hides_no_dotted_one():
    picture = screenshot(code("https://a.example/"), dotted(URL), size=(700, 1000))
    assert [link.url for link in results(saved(picture))] == ["https://a.example/", URL]


def test_a_code_that_was_seen_and_not_decoded_is_enlarged():
    url = "https://alone1p3.example/login?id=8f3a9c2e41b7&u=YW5hQGV4YW1wbGUub3Jn"
    picture = code(url, 10).resize((53, 53), Image.Resampling.BILINEAR)
    assert [link.url for link in results(saved(screenshot(picture, size=(600, 400))))] == [url]


def test_only_a_picture_without_a_code_is_remembered(monkeypatch):
    reads, read = [], NativeRunner.read
    monkeypatch.setattr(image, "_without_codes", set())
    monkeypatch.setattr(NativeRunner, "read", lambda *request: reads.append(1) or read(*request))
    counts = [len(results(data)) for data in [saved(screenshot(size=(90, 30))), saved(code(URL)), spoiled(URL)] * 2]
    assert (counts, len(reads)) == ([0, 1, 1] * 2, 5)


def test_a_code_that_cannot_be_decoded_is_unread():
    (unread,) = results(spoiled(URL))
    assert isinstance(unread, Unread)
    assert "could not be decoded" in unread.message


def test_a_gif_without_a_palette_is_damaged():
    frames = animation(URL, "GIF")
    with pytest.raises(URLError) as refused:
        results(frames[:8] + bytes(4) + frames[12:])
    assert refused.value.code == "damaged-file"


def test_pictures_in_a_mail():
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@example.org", "Scan it"
    inline = base64.b64encode(saved(code("https://data.example/"))).decode()
    mail.set_content(f'<img src="cid:a"><img src="data:image/png;base64,{inline}">', "html")
    mail.add_related(saved(code("https://related.example/"), "GIF"), "image", "gif", cid="<a>")
    mail.add_attachment(saved(code("https://attached.example/")), "application", "octet-stream", filename="a.dat")
    found = results(mail.as_bytes())
    assert [each.url for each in found] == [f"https://{name}.example/" for name in ("data", "related", "attached")]
    assert all(each.where.endswith(" › QR code") for each in found)


@pytest.mark.parametrize("around", ["{}", "see {} now", '{{"logo": "{}"}}', '<svg><image href="{}"/></svg>'])
def test_a_picture_as_a_data_url(around):
    text = around.format("data:image/png;base64," + base64.b64encode(saved(code(URL))).decode())
    assert URL in [each.url for each in results(text)]


def _png_of_size(width, height):
    header = b"IHDR" + struct.pack(">II5B", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT" + bytes(12)


def test_the_size_is_checked_before_decoding():
    small_screen_large_frame = b"GIF89a\1\0\1\0\0\0\0,\0\0\0\0\xff\xff\xff\xff\0\2\0;"
    for data in (_png_of_size(30_000, 30_000), _png_of_size(70_000, 100), small_screen_large_frame):
        with pytest.raises(URLError, match="the limit is 52 megapixels"):
            results(data)


def test_frames_beyond_the_limit_are_unread(monkeypatch):
    monkeypatch.setattr(limits, "ANIMATION_FRAMES", 2)
    (unread,) = results(animation(URL, "GIF"))
    assert (type(unread), unread.where) == (Unread, "frames 3 to 3")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
@pytest.mark.parametrize("length", [20, 150])
def test_a_picture_that_is_cut_short_is_damaged(kind, length):
    with pytest.raises(URLError, match="is damaged"):
        results(saved(code(URL), kind)[:length])


@pytest.mark.parametrize("kind", ["TIFF", "AVIF", "ICO", "JPEG2000", "HEIC"])
def test_other_picture_formats_are_refused(kind):
    heic = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(range(256))
    with pytest.raises(URLError, match="not read"):
        results(heic if kind == "HEIC" else saved(Image.new("RGB", (64, 64), "grey"), kind))


@pytest.mark.parametrize(
    ("data", "url", "is_empty"),
    [
        (saved(code(URL)), URL, False),
        (saved(screenshot(size=(300, 300))), "", True),
        (saved(screenshot(code(URL), code("https://b.example/"), size=(600, 900))), "", False),
        (saved(code("hello")), "", False),
        (spoiled(URL), "", False),
    ],
    ids=["one code", "none", "two", "no link", "spoiled"],
)
def test_crack_takes_a_picture_only_if_it_holds_one_link_and_nothing_else(data, url, is_empty):
    page = Page()
    page.call("screenshot_open", data)
    assert page.call("screenshot_step") == {"more": False, "revealed_url": url, "is_empty": is_empty}


def test_crack_starts_a_picture_again_once_its_library_has_loaded(monkeypatch):
    def read(*request):
        monkeypatch.undo()
        raise NotLoaded("zxing")

    page = Page()
    monkeypatch.setattr(NativeRunner, "read", read)
    page.call("screenshot_open", saved(code(URL)))
    with pytest.raises(NotLoaded):
        page.call("screenshot_step")
    assert page.call("screenshot_step")["revealed_url"] == URL


def test_a_library_that_did_not_load_is_tried_again_only_once_that_was_said():
    packs = LatePacks()
    packs.note_added("zxing", "no network")
    packs.forget_failures()
    with pytest.raises(URLError, match="no network"):
        packs.require("zxing")
    packs.forget_failures()
    with pytest.raises(NotLoaded):
        packs.require("zxing")


def test_crack_says_why_a_picture_is_not_read():
    page = Page()
    page.call("screenshot_open", saved(code(URL))[:20])
    assert page.ask("screenshot_step")["error"]["code"] == "damaged-file"
