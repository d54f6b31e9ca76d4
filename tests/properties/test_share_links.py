"""The reader of a share link sees what its sender saw, without the secrets."""

import json
from collections import Counter

from hypothesis import example, given, settings
from hypothesis import strategies as st

from helpers import showing
from helpers.service_links import WITH_PUBLIC_IDS, WITH_SECRETS, filled
from helpers.showing import Page, shared
from helpers.wrapping import HINTING, MAKERS, SHAPES, UNKNOWABLE, pct
from urlcrack import defang

FAULTY = [
    "http://a.example/?password={!mix12}&pwd={!mix12}&token={!hex32}",
    "https://paypa1.com/login?password={!mix12}#bob@corp.example",
    "https://bob:{!mix12}@a.example/?next=https://evil.example/&k={!hex32}",
    "mysql://bob:{!mix8}#{!mix8}@db.example/x",
    "https://paypal.com:{!mix12}@evil.example/a.exe",
    "https://b.s3.amazonaws.com/a?AWSAccessKeyId=a&Expires=1500000000&Signature={!mix27}%3D",
    "https://idp.example/authorize?client_id=a&response_type=code&redirect_uri=http://a.example/&state={!hex32}",
    "https://mail.corp.example/f/a/{!url22}~~/AAAAARA~/{!url90}~~",
    "https://mail.corp.example/u/?qs={!hex128}",
    "https://url.us.m.mimecastprotect.com/s/{!mix27}?domain=evil.example",
]
OPAQUE = [*UNKNOWABLE.values(), *HINTING.values(), *(f"https://mail.corp.example/{each}" for each in SHAPES.values())]
LINKS = st.builds(
    filled,
    st.sampled_from(FAULTY) | st.sampled_from([*WITH_SECRETS.values(), *WITH_PUBLIC_IDS.values(), *OPAQUE]),
    st.integers(0, 3),
)
WRAPPERS = sorted(MAKERS.keys() - {"Google Translate proxy"})
AOL = next(name for name in WRAPPERS if "AOL" in name)
SPELLINGS = [
    str,
    pct,
    lambda url: pct(pct(url)),
    str.swapcase,
    lambda url: url + "/",
    lambda url: url[:-1] + "x",
    lambda url: url.replace("%3D", "%3d").replace("-", "%2D"),
    lambda url: url.replace("https:", "http:"),
]


@st.composite
def pasted(draw):
    url, secrets, _ = draw(LINKS)
    for name in draw(st.lists(st.sampled_from(WRAPPERS), max_size=2)) if url.startswith("http") else ():
        url = MAKERS[name](url)
    return draw(st.sampled_from([url, url, defang(url)])), secrets


def answer(page, text, sent=()):
    view = page.call("crack", given=showing.given(text), sent=list(sent))["report"]
    findings = [each for group in view["findings"] for each in (group, *group["repeats"])]
    return view, Counter((each["code"], each["severity"]) for each in findings)


def holds_none(opened, secrets):
    return not any(secret in json.dumps(opened) for secret in secrets)


@settings(max_examples=settings().max_examples // 2)
@given(pasted())
@example((MAKERS["AMP cache"](filled(FAULTY[5], 0).url), []))
def test_crack_gives_the_reader_the_same_destination_and_findings(text_and_secrets):
    text, secrets = text_and_secrets
    opened = shared(url=text)
    (sender, sent), (reader, read) = answer(Page(), text), answer(Page(), opened["fields"]["url"], opened["findings"])
    assert holds_none(opened, secrets)
    assert read == sent
    assert reader["counts"] == sender["counts"]
    assert reader["destination"]["headline"] == sender["destination"]["headline"]
    is_told = any("the wrapper" in each for each in opened["masked"])
    assert is_told or len(reader["destination"]["chain"]) == len(sender["destination"]["chain"])


@settings(max_examples=settings().max_examples // 2)
@given(LINKS, st.sampled_from(SPELLINGS), st.sampled_from(SPELLINGS))
@example(filled("http://tv.example/live/bob/{!mix10}/1234.ts", 0), pct, SPELLINGS[4])
@example(filled("http://tv.example/live/bob/{!mix10}/1234.ts", 0), SPELLINGS[2], SPELLINGS[5])
def test_compare_gives_the_reader_the_same_verdict(link, one, other):
    first, second = one(link.url), other(link.url)
    opened = shared("compare", first=first, second=second)
    sender, reader = (
        Page().call("compare_links", first=first, second=second),
        Page().call("compare_links", **opened["fields"]),
    )
    # With another extension, nothing shows that a path is a stream's, which holds a password.
    is_unmarked = link.url.endswith(".ts") and one is other is SPELLINGS[5]
    assert str.swapcase in (one, other) or is_unmarked or holds_none(opened, link.secrets)
    assert reader["verdict"] == sender["verdict"]
    assert opened["findings"] or [row["code"] for row in reader["rows"]] == [row["code"] for row in sender["rows"]]
    assert opened["masked"] or opened["fields"] == {"first": first, "second": second}


def scanned(text):
    job = showing.scanned({"a.txt": text.encode()})
    rows = [row.assessment for source in job.sources for row in source.rows]
    return {each.host for each in rows}, {(each.code, each.severity) for row in rows for each in row.findings}


@settings(max_examples=settings().max_examples // 5)
@given(st.lists(pasted(), min_size=1, max_size=2))
@example([(MAKERS["Sophos"](filled(FAULTY[0], 0).url), []), (filled(FAULTY[3], 0).url, [])])
@example([(MAKERS["Sophos"](MAKERS[AOL](filled(FAULTY[1], 0).url)), []), (filled(FAULTY[0], 0).url, [])])
def test_scan_gives_the_reader_the_same_hosts_and_findings(links):
    text = "\n\n".join(text for text, _ in links)
    opened = shared("scan", text=text)
    (hosts, findings), (read_hosts, read_findings) = scanned(text), scanned(opened["fields"]["text"])
    assert holds_none(opened, [secret for _, secrets in links for secret in secrets])
    assert [host for host in hosts - read_hosts if host and host not in json.dumps(opened["findings"])] == []
    assert findings <= read_findings | {(each["code"], each["severity"]) for each in opened["findings"]}
