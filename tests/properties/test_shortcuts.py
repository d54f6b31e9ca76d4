"""The quick tests that skip work, and the command's blocks, save time and change no answer."""

import io
import unicodedata
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.inputs import KINDS, generated
from helpers.line_commands import COMMANDS, both_ways
from helpers.samples import TRICKY, WRAPPED
from helpers.strategies import any_text, web_urls
from helpers.wrapping import MAKERS
from urlcrack.catalog.sites import SITES, WRAPPERS, is_among, sites_at
from urlcrack.cli.lines import numbered_inputs
from urlcrack.syntax import domains, grammar, violations
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.parsed import read
from urlcrack.syntax.punycode import to_punycode
from urlcrack.syntax.split import split
from urlcrack.text import limits

SIGNED = "https://b.example/f?Expires=9&Signature=0123456789abcdef0123456789abcdef"
canonical_like = st.builds(
    "{}://{}{}".format,
    st.sampled_from(["https", "http", "ftp"]),
    st.sampled_from(["a.example", "a.example:8080", "www.google.co.uk", "xn--bcher-kva.example", "intranet.x:1"])
    | st.sampled_from(
        ["www.ｇoogle.com", "www.google.com.", "пример.рф", "a.com请看", "请看，a.com", "日本。jp", "é.x"]
    ),
    st.lists(
        st.sampled_from(
            [
                *"/?&#=;@+ é。，）\u3000",
                "/请看",
                "[.]",
                "/url",
                "/L0/",
                "a=1",
                "id=%0A%E2%80%AE",
                "?q=",
                "utm_source=x",
                "%75tm_id",
                "ref_a",
                "sig=1",
                "a+b",
                "https://b.example/",
                "https%3A%2F%2Fb.example%2F%3Fsig%3D1",
                "https%253A%252F%252Fb.example%253Fsig%253D1",
            ]
        ),
        max_size=7,
    ).map("".join),
)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: " ".join(command)[:40])
def test_known_links(command):
    lines = [*TRICKY.values(), *WRAPPED.values(), *(make(SIGNED) for make in MAKERS.values()), SIGNED, "", " "]
    lines += [url for kind in KINDS for url in generated(kind, 20)]
    hosts = {host.replace("*", "x").strip(".") for wrapper in WRAPPERS for host in wrapper.hosts.split()}
    lines += [f"https://{host}/url?q=https://b.example/&url=https://b.example/" for host in sorted(hosts)]
    quick, whole = both_ways(command, lines)
    assert quick == whole


@settings(max_examples=settings.default.max_examples // 5)
@given(
    st.sampled_from(COMMANDS), st.lists(canonical_like | canonical_like | web_urls | any_text, min_size=3, max_size=6)
)
def test_any_lines(command, lines):
    quick, whole = both_ways(command, lines)
    assert quick == whole


@given(
    st.lists(st.sampled_from([b"\n", b"\r", b"\r\n", b"abc", b"\xc3\xa9", b"\xff", b"\xef\xbb\xbf"])).map(b"".join),
    st.integers(1, 9),
)
def test_lines_are_the_same_however_they_arrive(data, size):
    pieces = [data[start : start + size] for start in range(0, len(data), size)]
    with mock.patch("sys.stdin") as stdin, mock.patch.object(limits, "CODED_LENGTH", 7):
        stdin.fileno.side_effect = io.UnsupportedOperation
        stdin.buffer.raw.read.side_effect = [*pieces, b"", b""]
        found = [text for _, text in numbered_inputs([])]
    lines = [line.removesuffix("\n") for line in io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "surrogateescape")]
    assert found == [line if len(line) <= 7 else None for line in lines]


@given(canonical_like | web_urls)
def test_a_plain_link_has_the_faults_that_the_long_way_finds(text):
    def faults():
        link = read(text)
        return grammar.first_fault(split(text), "uri"), link.url and violations.violations(
            link.reference, link.scheme, None
        )

    quick = faults()
    with (
        mock.patch.object(grammar, "is_plain_uri", return_value=None),
        mock.patch.object(violations, "is_plain_uri", return_value=None),
    ):
        assert faults() == quick


def test_the_test_of_a_host_s_ending_hides_no_site():
    for site in SITES:
        for pattern in site.hosts.split():
            name = pattern.replace("*", "x").strip(".")
            for host in map(read_host, (name, f"a{name}", f"a.{name}")):
                assert any(found is site for found in sites_at(host)) == is_among(host, site.hosts)


@given(st.text("ab-1éüя日本😀", max_size=70) | st.text())
def test_punycode_is_that_of_the_standard_library(label):
    assert to_punycode(label) == label.encode("punycode").decode()


def test_no_right_to_left_character_is_outside_the_blocks_for_them():
    others = domains._RIGHT_TO_LEFT_BLOCKS.sub("", "".join(map(chr, range(0x20000))))
    assert domains._RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, others))


@given(st.text("aé。.ßẞ日ｱ\u00ad\u05d0-1", min_size=1, max_size=8))
def test_a_name_that_was_just_encoded_decodes_as_any_other(name):
    if host := read(f"https://{name}.example/").host:
        assert host.unicode == domains._punycode_to_unicode(host.ascii)
