import base64
import json

import pytest

from helpers.commands import urlcrack
from helpers.samples import TRICKY
from helpers.signers import VENDORS, vendor
from urlcrack import clean, crack, edit, encode, normalize, parse_query, split
from urlcrack.analysis.signing.breakage import broken_signatures

# The parameters that the oracles read back from a link. The libraries fix the others themselves.
EDITED = "versionId versionid snapshot generation size Expires X-Amz-Expires X-Goog-Expires sp se srt saoid"
AZURE = "https://box.blob.core.windows.net/c/d/e?sv=2022-11-02&sp=r&sig=q5n3Yw0bXk8Zr2Lm7Vt1&"
WORKFLOW = "https://p.logic.azure.com/workflows/1/triggers/manual/paths/invoke?api-version=1&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0&sig=a"


def edits(url, seal):
    parts = split(url)
    yield from (edit(url, path=path) for path in ("/c/other.txt", "/d/a b~.txt", "/c/A b~.txt"))
    yield from (edit(url, append={key: "1"}) for key in ("utm_source", "response-content-type", "sip"))
    yield from (edit(url, **change) for change in ({"fragment": "p"}, {"scheme": "http"}, {"port": 8443}))
    yield url.replace("//box.", "//other.")
    yield url.replace("~.txt", "%7E.txt")
    yield url.replace(parts.query, "&".join(reversed(parts.query.split("&"))))
    yield normalize(url.replace("https:", "HTTPS:"))
    yield edit(url, remove=seal)
    for key, value in parse_query(parts.query):
        if key in (*EDITED.split(), seal):
            yield edit(url, set={key: value[:-1] + ("2" if value[-1] == "1" else "1")})


@pytest.mark.parametrize("name", VENDORS)
def test_the_verdict_is_the_vendors(name):
    signer = vendor(name)
    assert signer.accepts(signer.link)
    for url in edits(signer.link, signer.seal):
        said = " ".join(broken_signatures(signer.link, url))
        if not signer.accepts(url):
            assert "no longer hold" in said, url
        elif (name, url.count("//other.")) != ("google-v2", 1):
            assert "will no longer" not in said, url
    assert broken_signatures(signer.link, signer.link + "#page=2") == []
    assert clean(signer.link + "&utm_source=a") == signer.link + "&utm_source=a"


@pytest.mark.parametrize("name", VENDORS)
def test_a_link_that_is_signed_anew_is_no_breakage(name):
    signer = vendor(name)
    other = signer.sign(signer.link.partition("?")[0].replace("/c/", "/d/").replace("//box.", "//other."))
    assert broken_signatures(signer.link, other) == []


@pytest.mark.parametrize(
    ("url", "changes", "breaks"),
    [
        (AZURE + "sr=d&sdd=1", {"path": "/c/d/f/g"}, False),
        (AZURE + "sr=d&sdd=1", {"path": "/c/x/e"}, True),
        (AZURE + "sr=c", {"path": "/c/../x/e"}, True),
        (AZURE + "sr=c", {"append": {"comp": "list"}}, False),
        (AZURE + "sr=c", {"host": "box.dfs.core.windows.net"}, False),
        (AZURE + "sr=c", {"host": "box.file.core.windows.net"}, True),
        (AZURE + "sr=b&srq=timeout&timeout=1", {"set": {"timeout": "2"}}, True),
        (AZURE.replace("box.blob.core.windows.net", "127.0.0.1:10000") + "sr=c", {"path": "/c/x/e"}, True),
        (WORKFLOW, {"append": {"name": "a"}}, False),
        (WORKFLOW, {"path": "/workflows/2/triggers/manual/paths/invoke"}, True),
        ("https://a.example/?id=1&_hash=q5n3Yw0bXk8Z", {"set": {"id": "2"}}, True),
        ("https://a.example/#/p?id=1&sig=a", {"fragment": "/p?id=2&sig=a"}, True),
        ("https://a.example/?id=1", {"set": {"id": "2"}}, False),
    ],
)
def test_what_a_signature_covers(url, changes, breaks):
    assert bool(broken_signatures(url, edit(url, **changes))) == breaks


def test_a_policy_with_a_wildcard_allows_other_paths():
    statement = {"Resource": "https://cdn.example/v/*", "Condition": {"DateLessThan": {"AWS:EpochTime": 1}}}
    policy = base64.b64encode(json.dumps({"Statement": [statement]}).encode()).decode()
    url = f"https://cdn.example/v/1?Policy={policy.translate(str.maketrans('+=/', '-_~'))}&Signature=a&Key-Pair-Id=K"
    assert broken_signatures(url, edit(url, path="/v/2")) == []
    assert "will no longer hold" in broken_signatures(url, edit(url, path="/w/1"))[0]


def test_no_rights_are_invented():
    def signature(url):
        return crack(url).to_dict()["signature"]

    assert signature(WORKFLOW)["kind"] == "Azure Logic Apps"
    assert signature(WORKFLOW)["allows"].startswith("starting the workflow by its trigger “manual”")
    assert signature("https://a.example/?sv=3&sp=read&sig=a")["allows"] is None
    assert signature(AZURE + "sr=bv")["allows"] == "read on one version of a blob"


def inside(url, depth):
    for _ in range(depth):
        url = f"https://a.example/?id=1&src={encode(url)}"
    return url


def test_nested_links_are_found_at_any_depth():
    signed, broken = TRICKY["s3"], edit(TRICKY["s3"], path="/x")
    assert "inside “src › src”" in broken_signatures(inside(signed, 2), inside(broken, 2))[0]
    assert broken_signatures(inside(signed, 30), inside(broken, 30))
    assert broken_signatures(inside(encode(signed), 1), inside(encode(broken), 1))
    assert broken_signatures(*(f"https://urldefense.com/v3/__{url}__;!!a$" for url in (signed, broken)))
    for harmless in ({"set": {"id": "2"}}, {"remove": "src"}, {"set": {"src": "https://b.example/"}}):
        assert broken_signatures(inside(signed, 1), edit(inside(signed, 1), **harmless)) == []
    assert broken_signatures(inside(signed, 1), inside(signed, 1).replace("src=", "to=")) == []


def test_one_of_many_equal_links():
    url = "/?" + "&".join(["u=/a?sig=1"] * 3000)
    assert len(broken_signatures(url, url.replace("/a", "/b", 1))) == 1
    assert len(broken_signatures(url, url.replace("/a", "/b"))) == 1
    assert broken_signatures(url, url.replace("u=/a?sig=1&", "", 1)) == []


def test_a_signature_that_is_altered_or_dropped_along_with_other_parts():
    assert "changed" in broken_signatures(AZURE, edit(AZURE, host="a.example", path="/", set={"sig": "q5n3Yw0b"}))[0]
    assert "removed" in broken_signatures(AZURE, edit(AZURE, path="/", remove="sig"))[0]


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr("urlcrack.text.limits.SIGNATURE_SEARCH_LENGTH", 1000)
    url = inside(TRICKY["s3"], 5)
    assert "more nested links than were searched" in broken_signatures(url, url + "1")[0]


def test_the_commands_warn_and_still_answer():
    url = inside(TRICKY["s3"], 2)
    status, output, errors = urlcrack("edit", "--inside", "src", "--inside", "src", "--path", "/x", url)
    assert (status, output.strip()) == (0, edit(url, inside=["src", "src"], path="/x"))
    assert errors.startswith("urlcrack: argument 1: The signature (Amazon S3) of the link inside")
    assert urlcrack("edit", "--fragment", "a", TRICKY["s3"])[2] == ""
    status, _, errors = urlcrack("normalize", input="a\n" + TRICKY["s3"].replace("/a%2Fb", "/x/../a"))
    assert (status, errors[:58]) == (0, "urlcrack: line 2: The signature (Amazon S3) will no longer")
