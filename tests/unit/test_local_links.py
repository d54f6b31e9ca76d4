"""`urlcrack check` on relative links, which it looks for on disk."""

import json

import pytest

from helpers.commands import urlcrack
from urlcrack.readers.web.outline import heading_slug

TARGET = """---
title: Front
---
# What's *new* in `a_b`?
## Über uns
## Again
<h2>Again</h2>

Again
-----
## [Linked](#again) ![badge](target.md) <b>bold</b>
## Own {#chosen}
<a name="named"></a> <span id='spanned'></span>

```
# In code
```
"""


@pytest.fixture
def site(tmp_path):
    for folder in (".git", "docs/sub"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "docs/target.md").write_bytes(TARGET.replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "docs/a b.html").write_text("<h1>Title</h1><p id=Id><template><p id=later></template>")
    (tmp_path / "docs/sub/README.md").write_text("# Inside")
    (tmp_path / "a.pdf").touch()
    return tmp_path


def results(*arguments):
    status, output, _ = urlcrack("check", "--offline", "--json", *arguments)
    return status, [json.loads(line) for line in output.splitlines()]


STATES = {
    "working": [
        *("target.md", "./sub/", "sub#inside", "../a.pdf#page", "a%20b.html?x=1#Id", "/a.pdf", "#own", "#", "#top"),
        *(f"target.md#{name}" for name in ("whats-new-in-a_b", "über-uns", "%C3%BCber-uns", "again-2", "linked--bold")),
        *(f"target.md#{name}" for name in ("chosen", "named", "spanned", "L3-L4", "Again", "user-content-again")),
    ],
    "broken": [
        *("missing.md", "Target.md", "SUB/README.md", "sub#gone", "#gone_(!)", "a%20b.html#id", "a%20b.html#title"),
        *("a%20b.html#later", "target.md#again-3", "target.md#in-code", "target.md#title-front", "a%00b", "x" * 300),
    ],
    "could not tell": ["/guide/start", "target", "target.html", "../../../issues"],
}


@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize(
    ("name", "form"), [("a.md", "[a]({})"), ("a.md", "a <img src='{}'>"), ("a.html", '<a href="{}">a</a>')]
)
def test_relative_links_and_their_anchors(site, state, name, form):
    links = STATES[state]
    (site / "docs" / name).write_text("<p id=own></p>\n\n" + "\n".join(map(form.format, links)), encoding="utf-8")
    status, found = results(site / "docs" / name)
    assert {each["url"]: each["state"] for each in found} == dict.fromkeys(links, state)
    assert (status, found[1]["where"].endswith(f"{name} › line 4")) == (int(state == "broken"), True)


def test_what_is_no_relative_link(tmp_path):
    text = "`[a](b.md)` [c]({{site}}/d) [e](mailto:f) x[^1] [g][h]\n\n[^1]: Ibid.\n\n[h]: gone.md\n\n<form action=send>"
    (tmp_path / "a.md").write_text(text)
    assert [each["url"] for each in results(tmp_path)[1]] == ["gone.md"]
    assert results("--exclude", "GONE", tmp_path)[0] == 0


def test_the_root_and_the_base(site):
    (site / "docs/a.html").write_text('<base href="sub/"><a href="README.md">a</a><a href="/a.pdf">b</a>')
    _, found = results("--root", site / "docs", site / "docs/a.html")
    assert [each["state"] for each in found] == ["working", "broken"]


def test_no_links_is_said(tmp_path):
    assert urlcrack("check", tmp_path) == (0, "", "urlcrack: There was no link to check.\n")


@pytest.mark.parametrize(
    ("heading", "slug"),
    [("😄 emoji", "-emoji"), ("C++ & C#", "c--c"), ("हिन्दी 1.5 m²", "हिन्दी-15-m"), ("a — b", "a--b")],
)
def test_slugs_are_those_of_github_slugger(heading, slug):
    assert heading_slug(heading) == slug
