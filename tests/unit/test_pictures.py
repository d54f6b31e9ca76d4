import base64
import struct
import zlib
from email.message import EmailMessage

import pytest
from PIL import Image

from pictures import PICTURES, animation, code, saved, screenshot, spoiled, url_of
from urlcrack.readers.events import Attachment, Link, Notice, Progress, Unread
from urlcrack.readers.extract import Extraction
from urlcrack.readers.formats import image
from urlcrack.text.errors import URLError

URL = "https://code.example/a"


def results(data, name=""):
    return [each for each in Extraction().events(Attachment(data, "", name)) if not isinstance(each, Progress)]


@pytest.mark.parametrize("name", PICTURES)
def test_a_code_is_found(name):
    where = "frame 3, QR code" if name.startswith("moving") else "QR code"
    assert results(PICTURES[name](url_of(name)), name) == [Link(url_of(name), where)]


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
        ("https://入門.example/", "https://入門.example/"),
    ],
)
def test_the_link_in_a_codes_text(text, url):
    assert results(saved(code(text))) == [Link(url, "QR code")]


def test_a_code_without_a_link_is_a_notice_that_keeps_its_text_to_itself():
    assert results(saved(code("WIFI:S:home;P:hunter2;;"))) == [
        Notice("QR code", "It holds 23 characters of text, and no link.")
    ]


@pytest.mark.parametrize("size", [(1, 1), (200, 60), (700, 700)])
def test_a_picture_without_a_code_is_no_warning(size):
    assert results(saved(screenshot(size=size))) == []


def test_a_code_that_cannot_be_decoded_is_unread():
    (unread,) = results(spoiled(URL))
    assert isinstance(unread, Unread)
    assert "could not be decoded" in unread.message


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
    for data in (_png_of_size(30_000, 30_000), small_screen_large_frame):
        with pytest.raises(URLError, match="the limit is 52 megapixels"):
            results(data)


def test_frames_beyond_the_limit_are_unread(monkeypatch):
    monkeypatch.setattr(image, "ANIMATION_FRAMES", 2)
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
