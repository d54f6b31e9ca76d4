import gzip
import hashlib
import json
import random
import string
import zlib

import pytest

from helpers.samples import TRICKY
from helpers.wrapping import b64, field, pct
from urlcrack import crack
from urlcrack.text import limits


def steps(url):
    """Every decoded node of a link, as (kind or name, text)."""
    return [
        (node.name or node.label, node.text) for value in crack(url).chain[0].all_values() for node in value.node.walk()
    ]


@pytest.mark.parametrize(
    ("tail", "kinds", "text"),
    [
        ("?v=" + pct(pct("a b/c")), ["percent-encoding"], "a b/c"),
        ("?v=" + b"pat@corp.example".hex(), ["hex", "email address"], "pat@corp.example"),
        (
            "?v=" + b64(gzip.compress(b'{"a": {"ts": 1700000000}}')),
            ["base64", "gzip", "JSON", "a.ts", "Unix time"],
            "2023-11-14 22:13:20 UTC",
        ),
        ("?v=" + b64(zlib.compress(b"a=1&b=2")), ["base64", "zlib", "query", "a", "b"], "2"),
        ("?created=1700000000123", ["Unix time"], "2023-11-14 22:13:20.123 UTC"),
        ("?v=2024-02-03T04:05:06+01:00", ["ISO time"], "2024-02-03 03:05:06 UTC"),
        ("/c232ab00-9414-11ec-b3c8-9f6bdeced846", ["UUID"], "version 1, made 2022-02-22 19:22:22 UTC"),
        ("/017f22e2-79b0-7cc3-98c4-dc0c0c07398f", ["UUID"], "version 7, made 2022-02-22 19:22:22 UTC"),
        ("/01ARZ3NDEKTSV4RRFFQ69G5FAV", ["ULID"], "made 2016-07-30 23:54:10.259 UTC"),
        ("/507f1f77bcf86cd799439011", ["ObjectId"], "made 2012-10-17 21:13:27 UTC"),
        # The examples of segmentio/ksuid and of RFC 8484.
        ("?id=0ujtsYcgvSTl8PAuAdqWYSMnLOv", ["Possible KSUID"], "made 2017-10-10 04:00:47 UTC"),
        ("?dns=AAABAAABAAAAAAAAA3d3dwdleGFtcGxlA2NvbQAAAQAB", ["DNS query", "name", "type"], "A"),
        (
            "?v=" + b64(b"\x80" + (1700000000).to_bytes(8) + bytes(range(64))),
            ["Fernet token"],
            "encrypted, made 2023-11-14 22:13:20 UTC",
        ),
        # Made by itsdangerous 2.2.
        ("/eyJpZCI6NX0.ZVPxAA.WMw6mfQA5tSxWqvpk16HKKiUUDI", ["itsdangerous token", "JSON", "id"], "5"),
        (
            "?v=.eJyrVspLzE1VslJKJBIo1QIA2DsShA.ZVPxAA.0ak58Ekw38WyQpbF-xM-MkPxpR4",
            ["itsdangerous token", "zlib", "JSON", "name"],
            "a" * 40,
        ),
        ("?id=" + f"{(1700000000 - 1409529600) * 100 << 24 | 0x41B:x}", ["Sonyflake"], "made 2023-11-14 22:13:20 UTC"),
        ("?ts=6553f100", ["Unix time in hex"], "2023-11-14 22:13:20 UTC"),
        ("?time=133444736000000000", ["Windows file time"], "2023-11-14 22:13:20 UTC"),
        ("?date=638355968005000000", [".NET ticks"], "2023-11-14 22:13:20.500 UTC"),
        (
            "?gclid=" + b64(field(1, 1700000000123456) + field(3, 7)),
            ["Google click id"],
            "made 2023-11-14 22:13:20.123 UTC",
        ),
        (
            "?gclid=" + b64(field(2, 2) + field(3, field(1, field(1, field(1, 1700000000123456))))),
            ["Google click id"],
            "made 2023-11-14 22:13:20.123 UTC",
        ),
        (
            "?gclid=" + b64(field(1, field(1, field(1, 1700000000)))),
            ["Google click id, to the day"],
            "made within about a day of 2023-11-14 22:13:20 UTC",
        ),
        (
            "?fbclid=Iw" + b64(b"extn\x03aem\x0210app_id\x0c3506855317281") + "_aem_a",
            ["Meta click id"],
            "clicked in Facebook for Android",
        ),
        ("?md5=" + hashlib.md5(b"a").hexdigest(), ["likely hash"], "MD5 by its length"),
        ("/file/" + hashlib.sha256(b"a").hexdigest(), ["likely hash"], "SHA-256 by its length"),
        ("/" + hashlib.sha1(b"a").hexdigest(), ["likely hash"], "SHA-1 by its length, or a random id"),
        ("?v=$2b$12$" + "aB1." * 13, ["likely hash"], "bcrypt, for a password"),
        (
            "?v=" + b64(field(1, 7) + field(2, field(3, "pat@corp.example"))),
            ["base64", "protobuf", "1", "2.3", "email address"],
            "pat@corp.example",
        ),
        ("#" + b64("pat@corp.example") + "==", ["base64", "email address"], "pat@corp.example"),
    ],
)
def test_decoders(tail, kinds, text):
    found = steps("https://a.example/x" + tail)
    assert ([kind.removesuffix("url") for kind, _ in found], found[-1][1]) == (kinds, text)


@pytest.mark.parametrize(
    "tail",
    [
        "?id=" + hashlib.md5(b"a").hexdigest(),
        "?session=" + hashlib.sha256(b"a").hexdigest(),
        "?dns=" + b64(b"\0\0\1\0\0\1" + bytes(6) + b"\x3fcut"),
        "?gclid=" + b64(field(1, 12345) + field(2, 67890)),
        "?n=133444736000000000",
        "?ref=6553f100",
        "/MMS_vs_SMS",
    ],
)
def test_what_is_not_convincing_stays_silent(tail):
    assert steps("https://a.example/x" + tail) == []


def test_ids_that_only_their_place_gives_away():
    assert steps("at://a.example/app.bsky.feed.post/3jzfcijpj2z2a") == [
        ("AT Protocol record key", "made 2023-06-30 15:03:01.887 UTC")
    ]
    # With a key of zero. The last characters bring the sum to that for Windows.
    start = b64(b"12345678\0\0\1\1" + (1700000000).to_bytes(4))
    path = next(
        each
        for a in string.ascii_letters
        for b in string.ascii_letters
        for n in range(4)
        if sum((each := start + "z" * n + a + b).encode()) % 256 == 92
    )
    assert steps("https://a.example/" + path) == [
        ("Possible Metasploit payload id", "for Windows, made 2023-11-14 22:13:20 UTC")
    ]
    assert steps("https://a.example/b/" + path) == []


def test_a_link_in_a_protobuf_message_is_a_lead():
    report = crack("https://a.example/?v=" + b64(field(1, 3) + field(2, "https://evil.example/")))
    assert [guess.host for guess in report.guesses] == ["evil.example"]


def test_jwt_saml_and_oauth():
    token = dict(steps(TRICKY["implicit"]))
    assert (token["header.alg"], token["sub"], token["Unix time"]) == ("none", "alice", "2023-11-14 22:13:20 UTC")
    assert "not verified" in token["JWT"]
    saml = dict(steps(TRICKY["saml"]))
    assert {"deflate", "SAML AuthnRequest", "AssertionConsumerServiceURL"} <= set(saml)
    params = crack(TRICKY["oauth"]).to_dict()["params"]
    assert params[1]["decoded"]["children"][0]["text"] == "/a?x=1&y=2"
    assert params[2]["meaning"].startswith("OAuth")
    assert crack("https://a.example/?state=ohio").to_dict()["params"][0]["meaning"] is None


POLICY = b64(
    json.dumps(
        {
            "Statement": [
                {"Resource": "https://cdn.example/*", "Condition": {"DateLessThan": {"AWS:EpochTime": 1700000000}}}
            ]
        }
    )
)


@pytest.mark.parametrize(
    ("query", "kind", "allows"),
    [
        ("X-Goog-Date=20231114T221220Z&X-Goog-Expires=60&X-Goog-Signature=a", "Google Cloud Storage", "this object"),
        ("AWSAccessKeyId=A&Expires=1700000000&Signature=a", "Amazon S3", "this object"),
        ("sv=2022&sp=rw&sr=c&se=2023-11-14T22:13:20Z&sig=a", "Azure SAS", "read, write on a whole container"),
        (f"Policy={POLICY}&Signature=a&Key-Pair-Id=K", "Amazon CloudFront", "https://cdn.example/*"),
    ],
)
def test_signed_links(query, kind, allows):
    signature = crack("https://a.example/f?" + query).to_dict()["signature"]
    assert (signature["kind"], signature["expires"]) == (kind, "2023-11-14 22:13:20 UTC")
    assert allows in signature["allows"]


def test_ordinary_words_and_ids_are_no_noise():
    rng = random.Random(1)
    words = [
        "Documents",
        "SummerSale2024",
        "how-to-bake-bread",
        "deadbeefcafe",
        "1234567890",
        "20212223242526",
        "B08N5WRWNW",
        "dQw4w9WgXcQ",
    ]
    tokens = ["".join(rng.choices(string.ascii_letters + string.digits, k=rng.randrange(8, 44))) for _ in range(5000)]
    found = {label for value in words + tokens for label, _ in steps(f"https://a.example/{value}?id={value}")}
    # Nothing tells a KSUID from other words of its length, so its label says that it is in doubt.
    assert found <= {"Possible KSUID"}


@pytest.mark.parametrize("cap", ["size", "depth", "nodes"])
def test_reaching_a_cap_is_shown(cap):
    value = {
        "size": b64(zlib.compress(b"a" * (limits.INFLATED_SIZE + 1))),
        "depth": "a%" + "25" * 20 + "41bcdef",
        "nodes": pct(json.dumps(list(range(limits.VALUE_NODES + 1)))),
    }[cap]
    assert "limit-reached" in [finding.code for finding in crack("https://a.example/?v=" + value).findings]
