"""Whatever a guard lets through, parsers that we did not write read as the host that was judged."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urljoin, urlsplit

import ada_url
import urllib3
from hypothesis import given
from hypothesis import strategies as st

from sitebuild.oracles.guards import BASE, other_hosts, passed
from sitebuild.oracles.links import generate
from urlcrack import URLError, redirect_target, request_target
from urlcrack.catalog.parsers import all_parsers
from urlcrack.catalog.parsers.parser import READ, Fields

PIECES = [
    *"//\\..@:;?#%\t ",
    "//",
    "..",
    "%2e",
    "%2f",
    "%5c",
    "https:",
    "http:",
    "evil.example",
    "good.example",
    "。",
    "a",
]


def test_no_parser_reads_another_host_in_what_passes():
    found = passed(generate(28, 3000))
    assert len(found) > 300
    for parser in all_parsers():
        readings = [parser.read(text) for text, _ in found]
        answers = [Fields(*each[2:6]) if each.outcome is READ else None for each in readings]
        assert other_hosts(found, answers) == [], parser.name
    assert other_hosts(found[:1], [Fields("other.example")]) == [found[0][0]]


@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_a_redirect_stays_on_the_site_whichever_form_is_sent(text):
    with suppress(URLError):
        url = redirect_target(text, BASE)
        for sent in (text, url.href, url.pathname + url.search):
            assert ada_url.URL(ada_url.join_url(BASE, sent)).origin == "https://good.example"
            assert urlsplit(urljoin(BASE, sent)).hostname == "good.example"


# ada refuses the characters that are newer than its Unicode tables.
TEXTS = st.text(st.characters(exclude_categories=["Cn", "Cs"]), max_size=12)


@given(TEXTS, st.sampled_from(["{}", "https://{}", "https://{}.cdn.example/", "//good.example{}"]))
def test_any_text_gives_a_url_or_a_reason(text, shape):
    with suppress(URLError):
        host = urllib3.util.parse_url(redirect_target(shape.format(text), BASE, "cdn.example").href).host
        assert host == "good.example" or f".{host}".endswith(".cdn.example")
    with suppress(URLError):
        url = request_target(shape.format(text))
        assert ada_url.URL(shape.format(text)).hostname == url.hostname


@given(st.sampled_from(["10.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"]).flatmap(lambda network: st.ip_addresses(network=network)))  # fmt: skip
def test_no_spelling_of_a_private_address_passes(address):
    number, (a, b, c, d) = int(address), address.packed
    spellings = [
        *(
            address,
            f"{address}.",
            number,
            hex(number),
            f"0{number:o}",
            f"{a}.{number & 0xFFFFFF}",
            f"0{a:o}.{b:#x}.{c}.{d}",
        ),
        *(f"[{prefix}{address}]" for prefix in ("::", "::ffff:", "::ffff:0:", "64:ff9b::")),
        f"[{ip_address(0x2002 << 112 | number << 80)}]",
        *(
            f"{address}.example.com",
            f"x-{a}-{b}-{c}-{d}.example.com",
            f"{number:08x}.nip.io",
            str(address).replace(".", "。"),
        ),
    ]
    for host in spellings:
        try:
            request_target(f"http://{host}/")
        except URLError as error:
            code = error.code
        else:
            code = None
        assert code == "not-public", host
