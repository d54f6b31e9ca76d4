"""Each result belongs to the file and the email that hold it, whatever they are named."""

import gzip
import io
import tarfile
from email.message import EmailMessage

import pytest

from helpers.reading import events
from helpers.showing import scanned
from urlcrack import extract
from urlcrack.readers.events import Link


def email(sender, body="Hello"):
    message = EmailMessage()
    message["From"], message["Subject"] = sender, "Hello"
    message.set_content(body)
    return message


def archive(*members):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w") as tar:
        for name, content in members:
            member, data = tarfile.TarInfo(name), bytes(content)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return file.getvalue()


def links_by_sender(file):
    sources = scanned({"file": file}).sources
    return [(each.email and each.email.written_in("From"), [row.link.url for row in each.rows]) for each in sources]


FIRST, SECOND = email("a@a.example", "https://a.example/"), email("b@b.example", "https://b.example/")
OF_FIRST, OF_SECOND = ("a@a.example", ["https://a.example/"]), ("b@b.example", ["https://b.example/"])
NAMES = [("a", "a"), ("a", "a › b"), ("a › b", "a"), ("a", "a › part 1 (text/plain)"), ("", "")]


@pytest.mark.parametrize(("first", "second"), NAMES)
def test_two_emails_in_an_archive_are_two_sources(first, second):
    assert links_by_sender(archive((first, FIRST), (second, SECOND))) == [OF_FIRST, OF_SECOND]


@pytest.mark.parametrize(("first", "second"), NAMES)
def test_a_file_after_an_email_is_no_part_of_it(first, second):
    file = archive((first, FIRST), (second, b"See https://c.example/"))
    assert links_by_sender(file) == [(None, ["https://c.example/"]), OF_FIRST]


def test_parts_and_what_was_not_read_stay_with_their_file():
    own, of_email = scanned({"file": archive(("a", FIRST), ("a", b"PK\x03\x04 cut short"))}).sources
    assert ([part.name for part in own.parts], len(own.unread)) == (["a", "a"], 1)
    assert ([part.media_type for part in of_email.parts], of_email.unread) == (["text/plain"], [])


def test_a_compressed_email_is_one_source_even_if_it_is_cut_short():
    (source,) = scanned({"a.eml.gz": gzip.compress(bytes(FIRST))[:-4]}).sources
    assert (source.email.written_in("From"), source.link_count, len(source.unread)) == ("a@a.example", 1, 1)


def test_a_link_knows_its_attachment_and_the_emails_around_it():
    inner, outer = email("a@a.example"), email("reporter@corp.example")
    inner.add_attachment('<a href="https://a.example/">x</a>', subtype="html", filename="invoice.html")
    outer.add_attachment(inner)
    outer.add_attachment("https://b.example/", filename="notes.txt")
    links = events(bytes(outer), "report.eml", Link)
    assert [(link.origin.name, link.origin.format, [each.number for each in link.origin.emails]) for link in links] == [
        ("invoice.html", "html", [0, 2]),
        ("notes.txt", "text", [0]),
    ]


def test_the_library_gives_links_without_the_headers_of_their_email():
    assert [link.origin for link in extract(bytes(FIRST))] == [None]
