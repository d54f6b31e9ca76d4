"""Corners of file formats in which a link was lost or misread."""

import struct

import pytest
from PIL import Image, ImageOps

from helpers.faults import cases, check
from helpers.images import in_sequence, other_code, saved, screenshot
from helpers.pdfs import drawn, lines
from helpers.reading import results
from urlcrack.readers.email.mime import unflowed
from urlcrack.readers.events import Link, Unread

LONG_URL = "https://a.example/a/long/path/to/some/page?x=1"


def urls(content, name=""):
    return [each.url for each in results(content, name) if isinstance(each, Link)]


@pytest.mark.parametrize("case", cases("file_readers.jsonl"), ids=lambda case: case["kind"])
def test_case(case, tmp_path):
    check(case, tmp_path)


@pytest.mark.parametrize("mask", range(8))
def test_codes_in_sequence_are_joined_in_any_order_and_mirrored(mask):
    first, second, third = in_sequence(LONG_URL, mask)
    assert LONG_URL in urls(saved(screenshot(third, ImageOps.mirror(first), second.rotate(90))))


def test_a_sequence_with_a_missing_code_is_unread():
    first, _, third = in_sequence(LONG_URL)
    assert any(isinstance(each, Unread) for each in results(saved(screenshot(first, third))))


@pytest.mark.parametrize(("length", "level"), [(0, "L"), (200, "Q"), (900, "M"), (3600, "H")])
def test_a_sequence_without_its_last_code_is_unread(length, level):
    first, second, third = in_sequence(LONG_URL + "a" * length, error=level)

    def is_unread(*codes):
        image = Image.new("L", (first.width * 4, first.width * 2), 255)
        for number, code in enumerate(codes):
            image.paste(code, (number * (first.width + 20), 0))
        return any(isinstance(each, Unread) for each in results(saved(image)))

    assert (is_unread(first, ImageOps.mirror(second)), is_unread(first, second, third)) == (True, False)


def test_the_html_body_of_winmail_is_read_in_its_code_page():
    html = '<a href="https://a.example/νέα">x</a>'.encode("cp1253")
    properties = struct.pack("<IHHIHHII", 2, 3, 0x3FDE, 1253, 0x102, 0x1013, 1, len(html)) + html
    data = b"\x78\x9f\x3e\x22\x01\0" + struct.pack("<BII", 1, 0x69003, len(properties)) + properties + bytes(2)
    assert urls(data) == ["https://a.example/νέα"]


@pytest.mark.parametrize(("format", "where"), [("DataMatrix", "Data Matrix code"), ("Aztec", "Aztec code")])
def test_other_square_codes(format, where):
    image = other_code(LONG_URL, format)
    assert [(link.url, link.where) for link in results(saved(screenshot(image)))] == [(LONG_URL, where)]


def test_a_number_of_the_same_size_stays_in_a_pdfs_link():
    assert urls(drawn(lines("See https://a.example/2024", "or https://a.example/item/7"))) == [
        "https://a.example/2024",
        "https://a.example/item/7",
    ]


def test_a_number_right_under_a_pdfs_link_is_its_end():
    assert "https://a.example/an/item?id=77" in urls(drawn(lines("See https://a.example/an/item?id=", "77")))


def test_a_link_that_ends_a_page_is_not_joined_to_a_new_sentence():
    assert urls(drawn(lines("See https://a.example/x"), lines("Then wait."))) == ["https://a.example/x"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("https://a.exam \nple/x  \nnow", "https://a.example/x now"),
        ("> https://a.exam \n> ple/x", "> https://a.example/x"),
        ("> https://a.example \n>> b", "> https://a.example \n>> b"),
        ("a \n-- \nhttps://a.example", "a \n-- \nhttps://a.example"),
    ],
)
def test_flowed_lines(text, shown):
    assert unflowed(text) == shown


def test_a_second_way_to_divide_an_email_is_unread():
    head = "From: a@a.example\nTo: b@b.example\nContent-Type: multipart/mixed; boundary=A\nContent-Type: multipart/mixed; boundary=B\n\n"
    found = results((head + "--A\n\none\n--A--\n--B\n\ntwo\n--B--\n").encode(), "a.eml")
    assert ["two ways" in each.message for each in found if isinstance(each, Unread)] == [True]


@pytest.mark.parametrize(
    ("header", "text", "url"),
    [
        (
            r"\deff1{\fonttbl{\f1\fswiss\fprq2\fcharset161 A;}}",
            r"https://a.example/\'ed\'dd\'e1",
            "https://a.example/νέα",
        ),
        (r"{\fonttbl{\f1\fcharset204 A;}}", r"https://a.example/{\f1 \'ff}\'e9", "https://a.example/яé"),
        (r"{\fonttbl{\f1\cpg1200 A;}}", r"\f1 https://a.example/x", "https://a.example/x"),
    ],
)
def test_the_charset_of_an_rtf_font(header, text, url):
    assert urls(rf"{{\rtf1\ansi{header} {text} \par}}".encode(), "a.rtf") == [url]
