import json
import pickle

import ada_url
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from helpers.showing import shared, ticket
from helpers.strategies import BASES, any_text, plain, url_like, web_urls
from helpers.wpt_check import FIELDS
from urlcrack import URL, crack, decode, encode, extract, is_valid, split
from urlcrack.analysis.masked import MaskedReport, Masker
from urlcrack.analysis.parsers.readings import readings_of
from urlcrack.syntax.parsed import read
from urlcrack.syntax.parser import parse
from urlcrack.syntax.split import scheme_of, split_as_browser
from urlcrack.syntax.url import match_canonical, try_url
from urlcrack.text.charsets import charset_named, charset_names
from urlcrack.text.visible import HIDDEN
from urlcrack.views.screen.report import report_view

nearly_canonical = st.from_regex(
    r"(https?|wss?|ftp)://[a-z0-9x._-]{1,5}\.[a-z0-9x]{1,3}(:[0-9]{1,5})?([/?#][!-~]{0,4}){0,3}",
    fullmatch=True,
)


@given(any_text)
def test_the_split_rejoins(text):
    cut = split(text)

    def marked(before, raw, after=""):
        return "" if raw is None else before + raw + after

    assert str(cut) == text
    assert (
        marked("", cut.scheme, ":")
        + marked("//", cut.authority)
        + cut.path
        + marked("?", cut.query)
        + marked("#", cut.fragment)
        == text
    )
    userinfo = "" if cut.user is None else cut.user + marked(":", cut.password) + "@"
    assert cut.authority is None or userinfo + cut.host + marked(":", cut.port) == cut.authority
    assert is_valid(text, "iri-reference") or not is_valid(text)


@given(any_text, st.none() | st.sampled_from(BASES) | any_text)
def test_crack_never_raises_and_its_spans_match(text, base):
    report = crack(text, base)
    data = report.to_dict()
    assert json.loads(json.dumps(data)) == data or any("\ud800" <= each <= "\udfff" for each in text)
    assert pickle.loads(pickle.dumps(report)) == report
    for part in filter(None, data["parts"].values()):
        assert data["text"][part["start"] : part["end"]] == part["raw"]
    for finding in report.findings:
        assert all(0 <= start <= end <= len(report.chain[finding.hop].url) for start, end in finding.spans)


@given(nearly_canonical | web_urls)
def test_the_shortcut_equals_the_general_path(text):
    assume(match_canonical(text))
    scheme = scheme_of(text)
    reference = split_as_browser(text, scheme)
    general = URL.of(parse(reference, scheme, None))
    assert [getattr(URL(text), name) for name in FIELDS] == [getattr(general, name) for name in FIELDS]
    assert read(text).reference == reference
    assert {reading.host for reading in readings_of(read(text))} <= {general.hostname, None}


def ada_departs_from_the_standard(text):
    """ada checks the bidi rule label by label, where UTS #46 applies it to the whole name."""
    return "\u05d0" in text


@given(url_like | web_urls | nearly_canonical, st.none() | st.sampled_from(BASES))
def test_url_agrees_with_ada(text, base):
    assume(not ada_departs_from_the_standard(text))
    ours = try_url(text, base)
    assert (ours is not None) == ada_url.URL.can_parse(text, base)
    if ours:
        theirs = ada_url.URL(text, base)
        assert [getattr(ours, name) for name in FIELDS] == [getattr(theirs, name) for name in FIELDS]


@given(url_like)
def test_crack_names_the_host_that_a_browser_contacts(text):
    url, report = try_url(text), crack(text)
    assume(url and url.protocol in ("http:", "https:") and not report.repairs)
    assert report.destination.host == url.hostname


@given(plain, st.sampled_from(["component", "form", "path", "all"]), st.sampled_from(["", "@/=", "é"]))
def test_decode_undoes_encode(text, mode, safe):
    assert decode(encode(text, mode, safe=safe), "form" if mode == "form" else "percent") == text


@given(
    st.text("aZ~ %+\\é€ñЖω日本語テスト表한글¢"),
    st.sampled_from(charset_names()),
    st.sampled_from(["component", "all"]),
)
def test_decode_undoes_encode_in_every_charset(text, charset, mode):
    text = "".join(filter(charset_named(charset).holds, text))
    assert decode(encode(text, mode, charset), charset=charset) == text


@given(any_text | st.just("http://./"))
def test_every_report_can_be_shown_and_passed_on(text):
    report = crack(text)
    assert report_view(MaskedReport(report, Masker()))["destination"]["headline"]
    assert not HIDDEN.search(ticket(text).replace("\n", ""))
    assert shared(url=text, text=text, first=text)["view"] == "crack"


@given(
    st.lists(
        any_text
        | st.sampled_from(
            ["<a href=", "<base href=", "</a>", "<!--", "www.", "\n", "From: a\nTo: b\n", '{"a":"', "](", "[.]"]
        )
    ).map("".join),
    st.sampled_from([None, "text", "html", "csv", "eml"]),
    st.booleans(),
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_text_readers_take_any_text(text, format, bare_domains):
    assert all(link.url and link.where for link in extract(text, format, bare_domains=bare_domains))
