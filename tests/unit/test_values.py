import gzip
import json
import random
import string
import zlib

import pytest

from samples import TRICKY
from urlcrack import crack
from urlcrack.text import limits
from wrapping import b64, pct


def steps(url):
    """Every decoded node of a link, as (kind or name, text)."""
    return [(node.name or node.label, node.text) for value in crack(url).chain[0].values for node in value.node.walk()]


@pytest.mark.parametrize(
    ("tail", "kinds", "text"),
    [
        ("?v=" + pct(pct("a b/c")), ["percent-encoding"], "a b/c"),
        ("?v=" + b"pat@corp.example".hex(), ["hex", "e-mail address"], "pat@corp.example"),
        (
            "?v=" + b64(gzip.compress(b'{"a": {"ts": 1700000000}}')),
            ["base64", "gzip", "JSON", "a.ts", "Unix time"],
            "2023-11-14 22:13:20 UTC",
        ),
        ("?v=" + b64(zlib.compress(b"a=1&b=2")), ["base64", "zlib", "query", "a", "b"], "2"),
        ("?created=1700000000123", ["Unix time"], "2023-11-14 22:13:20 UTC"),
        ("?v=2024-02-03T04:05:06+01:00", ["ISO time"], "2024-02-03 03:05:06 UTC"),
        ("/c232ab00-9414-11ec-b3c8-9f6bdeced846", ["UUID"], "version 1, made 2022-02-22 19:22:22 UTC"),
        ("/017f22e2-79b0-7cc3-98c4-dc0c0c07398f", ["UUID"], "version 7, made 2022-02-22 19:22:22 UTC"),
        ("/01ARZ3NDEKTSV4RRFFQ69G5FAV", ["ULID"], "made 2016-07-30 23:54:10 UTC"),
        ("/507f1f77bcf86cd799439011", ["ObjectId"], "made 2012-10-17 21:13:27 UTC"),
        ("#" + b64("pat@corp.example") + "==", ["base64", "e-mail address"], "pat@corp.example"),
    ],
)
def test_decoders(tail, kinds, text):
    found = steps("https://a.example/x" + tail)
    assert ([kind.removesuffix("url") for kind, _ in found], found[-1][1]) == (kinds, text)


@pytest.mark.parametrize(
    ("url", "time"),
    [
        ("https://x.com/a/status/1212092628029698048", "2019-12-31 19:26:16"),
        ("https://discord.com/channels/175928847299117063", "2016-04-30 11:18:25"),
        ("https://www.tiktok.com/@a/video/6718335390845095173", "2019-07-27 13:32:33"),
    ],
)
def test_ids_hold_a_time_only_on_their_own_hosts(url, time):
    assert steps(url)[0][1] == f"made {time} UTC"
    assert steps(url.replace(".com", ".example")) == []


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
    assert [value for value in words + tokens if steps(f"https://a.example/{value}?id={value}")] == []


@pytest.mark.parametrize("cap", ["size", "depth", "nodes"])
def test_reaching_a_cap_is_shown(cap):
    value = {
        "size": b64(zlib.compress(b"a" * (limits.INFLATED_SIZE + 1))),
        "depth": "a%" + "25" * 20 + "41bcdef",
        "nodes": pct(json.dumps(list(range(limits.VALUE_NODES + 1)))),
    }[cap]
    assert "limit-reached" in [finding.code for finding in crack("https://a.example/?v=" + value).findings]
