"""A token, a SAML message or an encoded text, pasted on its own; and the tree of any value."""

import json
import textwrap

import pytest

from helpers.commands import urlcrack
from helpers.showing import Page, drawing, given, on_screen, scanned, shared, ticket
from helpers.tokens import jwt, packed, saml
from urlcrack import HostList, crack, encode

TOKEN = jwt(sub="alice", iss="https://idp.example", exp=4000000000)
ANSWER = saml("Response", inner="<NameID>alice</NameID>")
DECODED = [
    (TOKEN, "JWT"),
    (f' "{TOKEN}"\n', "JWT"),
    (f"Bearer {TOKEN}", "JWT"),
    (f"Authorization: Bearer {TOKEN}", "JWT"),
    (f'"access_token": "{TOKEN}",', "JWT"),
    ("\n".join(textwrap.wrap(TOKEN, 40)), "JWT"),
    (TOKEN.rpartition(".")[0], "JWT"),
    (TOKEN.replace(".", "==.", 1), "JWT"),
    (ANSWER, "SAML Response"),
    ('<?xml version="1.0"?>\n' + ANSWER, "SAML Response"),
    ("\r\n".join(textwrap.wrap(packed(ANSWER, None), 76)), "SAML Response"),
    (encode(packed(ANSWER)), "SAML Response"),
    (f"SAMLResponse: {packed(ANSWER, None)}", "SAML Response"),
    (f"SAMLResponse={encode(packed(ANSWER, None))}&RelayState=x", "Form data"),
    (packed('{"sub": "alice"}', None), "JSON"),
    (packed("Hello, alice.", None), "Text in base64"),
]


def headline(text, base=""):
    view = Page().call("crack", given=given(text, base))["report"]["destination"]
    return "".join(piece for piece, _ in view["headline"]), view["sentence"]


@pytest.mark.parametrize(("text", "title"), DECODED)
def test_a_value_is_decoded_everywhere(text, title):
    report = crack(text)
    plain = report.to_dict()
    assert (headline(text)[0], plain["form"], report.failures, report.guesses) == (title, "value", (), ())
    assert "alice" in json.dumps(plain["values"][0]["decoded"])
    assert "alice" in drawing(text)
    assert {finding.severity for finding in report.findings} <= {"note"}


@pytest.mark.parametrize(
    "text",
    [
        *(text for text, _ in DECODED),
        TOKEN[:50],
        TOKEN + "!",
        ANSWER[:-9],
        "Bearer tangerine",
        "q5n3Yw0bXk8Zr2Lm7Vt1Ab",
    ],
)
def test_a_value_is_not_passed_on(text):
    passed_on = ticket(text) + json.dumps(shared(url=text))
    own = crack(text).text
    assert "alice" not in passed_on
    assert [own[at : at + 9] for at in range(len(own) - 8) if own[at : at + 9] in passed_on and "SAML" not in own] == []
    assert shared(url=text)["fields"]["url"].split()[-1].strip('"') == "REDACTED"


def test_a_saml_answer_is_masked_in_any_text_and_a_value_can_be_kept():
    assert shared("scan", text=f"Got {ANSWER} back")["fields"]["text"] == "Got REDACTED back"
    values = Page().call("share_link", view="crack", fields={"url": TOKEN}, keep=[])["values"]
    assert shared(url=TOKEN, keep=[each["number"] for each in values])["fields"]["url"] == TOKEN


@pytest.mark.parametrize("plain", ["bob:hunter2hunter2", '{"user": "bob", "password": "hunter2"}'])
def test_a_password_in_a_value_waits_to_be_revealed(plain):
    text = "Basic " + packed(plain, None)
    assert "bob" in drawing(text)
    assert [name for name, view in on_screen(text).items() if "hunter2" in view] == []
    assert "hunter2" in json.dumps(Page().call("crack", given=given(text), reveal=True)["report"]["loose"])


@pytest.mark.parametrize(
    ("text", "words"),
    [(TOKEN[:50], "2 parts instead of 3"), (TOKEN + "!", "position"), (ANSWER[:-9], "not well-formed")],
)
def test_a_damaged_value_says_how(text, words):
    assert headline(text)[0] == "Damaged value"
    assert words in crack(text).failures[0].message


def test_references_stay_references():
    for text in ("images/a.png", "a%20b.txt", "/a%20b", "../x?a=1", "a=1&b=2", "Documentation"):
        assert headline(text)[0] == "Relative reference"
    assert headline(TOKEN, "https://a.example/")[0] == "a.example"
    har = json.dumps({"log": {"entries": [{"request": {"url": jwt(exp=1700000000)}}]}})
    assert "expired" not in scanned({"a.har": har}).table.rows[0].assessment.codes


def test_an_encoded_link_is_a_lead_and_never_the_destination():
    for text in (packed("https://b.example/x", None), encode("https://b.example/x")):
        report = crack(text, block=HostList("b.example"))
        assert (report.destination.host, report.guesses[0].host, report.listing) == (None, "b.example", "blocked")


def test_the_command_takes_xml_over_several_lines():
    status, output, _ = urlcrack("crack", "--markdown", input=f'<?xml version="1.0"?>\n{ANSWER}\n')
    assert (status, output.count("## Value report"), "alice" in output) == (0, 1, False)


def test_the_times_of_a_token_are_never_folded_and_empty_claims_show():
    token = jwt(name="", roles=[], extra={}, groups=list(map(str, range(45))), exp=4000000000)
    claims = Page().call("crack", given=given(token))["report"]["loose"][0]["decoded"]["children"]
    assert [(each["name"], each["text"], each["is_empty"]) for each in claims[1:4]] == [
        ("name", "", True),
        ("roles", "[]", False),
        ("extra", "{}", False),
    ]
    assert (claims[-2]["name"], claims[-1]["text"], len(claims[-1]["folded"])) == ("exp", "and 9 more", 9)


@pytest.mark.parametrize(
    ("text", "holders", "opened"),
    [
        ("/home", [], ("/home", "https://a.example/b/c?x=1")),
        ("../d.html", ["https://b.example/e/f"], ("../d.html", "https://b.example/e/f")),
        ("g/h", ["https://b.example/e/f", "i/j?k=1"], ("g/h", "https://b.example/e/i/j?k=1")),
        ("https://c.example/", [], ("https://c.example/", "")),
        ("c.example/x", [], ("c.example/x", "")),
        (TOKEN, [], (TOKEN, "")),
        ("a=1&b=2", [], ("?a=1&b=2", "")),
    ],
)
def test_a_relative_value_opens_against_the_link_that_held_it(text, holders, opened):
    answer = Page().call("open_value", given=given("https://a.example/b/c?x=1"), hop=0, text=text, holders=holders)
    assert (answer["text"], answer["base"]) == opened
