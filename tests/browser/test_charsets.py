"""Every character of every web charset, read and written as Chromium does."""

import json
import re
from itertools import product

import pytest

from helpers.browsing import in_pyodide
from urlcrack import URL
from urlcrack.text.charsets import charset_named, charset_names
from urlcrack.text.multibyte import MULTIBYTE

READ = """([charset, sequences]) => {
    const decoder = () => new TextDecoder(charset, { ignoreBOM: true });
    const bytes = (hex) => Uint8Array.from(hex.match(/../g), (byte) => parseInt(byte, 16));
    return JSON.stringify(sequences.split(" ").map((hex) => decoder().decode(bytes(hex))));
}"""
# A link's query is written in the charset of its document, with &#N; for a character that it lacks.
WRITE = """(texts) => {
    const link = document.createElement("a");
    return JSON.stringify(JSON.parse(texts).map((text) => {
        link.href = `https://a.example/?${text}`;
        return link.search.slice(1);
    }));
}"""
MARKS = re.compile("[\udc00-\udcff\ufffd]+")
HIGH, DIGITS = range(0x80, 0x100), range(0x30, 0x3A)
SHIFTS = (b"\x1b(B", b"\x1b(J", b"\x1b(I", b"\x1b$@", b"\x1b$B")
BEYOND_ASCII = [chr(point) for point in range(0x80, 0x10000) if not 0xD800 <= point < 0xE000]
# Only Big5 and GB 18030 go further: the first within this plane, the second by one sum.
PLANE_TWO = [*map(chr, range(0x20000, 0x30000)), "\U00010000", "\U0010ffff"]
TWO_CHARACTERS = {"8862": "\xca\u0304", "8864": "\xca\u030c", "88a3": "\xea\u0304", "88a5": "\xea\u030c"}
LEGACY = [name for name in charset_names() if not name.startswith("utf-")]


@pytest.fixture(scope="module")
def blank(browser):
    page = browser.new_page()
    yield page
    page.close()


def sequences_of(name):
    singles = [bytes([byte]) for byte in range(0x100)]
    if name == "iso-2022-jp":
        pairs = [b"\x1b$B" + bytes(pair) for pair in product(range(0x21, 0x7F), repeat=2)]
        return singles + pairs + [b"".join(each) for each in product(SHIFTS, [b"", *singles], [b"", b"\x1b(Ba"])]
    if name.startswith("utf-16"):
        return list(map(bytes, product((0, 0x41, 0xD8, 0xDC, 0xFF), repeat=4)))
    longer = {
        "euc-jp": product([0x8F], HIGH, range(0x7E, 0x100)),
        "gb18030": product((*range(0x81, 0x86), 0x90, 0xE3), DIGITS, range(0x81, 0xFF), DIGITS),
    }
    pairs = product(HIGH, range(0x3A, 0x100)) if name in MULTIBYTE else ()
    return singles + list(map(bytes, [*pairs, *longer.get(name, ())]))


@pytest.mark.parametrize("name", charset_names())
def test_reading(blank, name):
    sequences, read = sequences_of(name), charset_named(name).read
    theirs = json.loads(blank.evaluate(READ, [name, " ".join(map(bytes.hex, sequences))]))

    if name == "big5":
        # Chromium garbles the four pairs that the standard reads as two characters each.
        theirs = [TWO_CHARACTERS.get(sequence.hex(), text) for sequence, text in zip(sequences, theirs, strict=True)]

    def comparable(text):
        # A browser swallows the digits of a bad four-byte sequence; urlcrack keeps every byte in sight.
        return "\ufffd" if name == "gb18030" and MARKS.match(text) and text[-1] < ":" else MARKS.sub("\ufffd", text)

    wrong = {
        sequence.hex(): (read(sequence), text)
        for sequence, text in zip(sequences, theirs, strict=True)
        if comparable(read(sequence)) != comparable(text)
    }
    assert not wrong, list(wrong.items())[:20]


@pytest.mark.parametrize("name", LEGACY)
def test_writing(blank, name):
    characters = BEYOND_ASCII + (PLANE_TWO if name in ("big5", "gb18030") else [])
    texts = ["".join(characters[start : start + 512]) for start in range(0, len(characters), 512)]
    # These two shift ISO-2022-JP to a third set, so they are tried beside one character of each set.
    texts = [re.sub("[¥‾]", "", text) for text in texts] + list(map("".join, product("a\\~¥‾あｱ", repeat=3)))
    blank.goto(f"data:text/html;charset={name},")
    theirs = json.loads(blank.evaluate(WRITE, json.dumps(texts)))
    ours = [URL(f"https://a.example/?{text}", charset=name).search[1:] for text in texts]
    assert [text for text, one, other in zip(texts, ours, theirs, strict=True) if one != other] == []


def test_the_codecs_of_the_pages_python_give_the_same_tables():
    script = """
import zlib
from urlcrack.text.charsets import charset_named
sums = []
for name in ("big5", "euc-jp", "euc-kr", "gb18030", "shift_jis"):
    charset = charset_named(name)
    text = charset.read(bytes(byte for lead in range(128, 256) for trail in range(64, 256) for byte in (lead, trail, 32)))
    written = charset.write("".join(filter(charset.holds, sorted(set(text)))))
    sums.append(zlib.crc32(text.encode("utf-8", "surrogatepass") + written))
"""
    here = {}
    exec(script, here)
    assert in_pyodide(f"{script}\nstr(sums)").strip() == str(here["sums"])
