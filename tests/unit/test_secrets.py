"""Nothing that is meant to be passed on holds a password or token."""

import json

import pytest

from showing import Page, displayed, given, on_screen, ticket
from urlcrack import URLError, crack
from urlcrack.analysis.masked.fields import masked, without_secrets
from urlcrack.views import share
from wrapping import MAKERS, b64, pct

SECRET = "hunter2xyz"
WITH_PASSWORD = [
    f"https://u:{SECRET}@a.example/",
    f"mysql://u:{SECRET}#1@db.example/x",
    f"postgres://u:p@{SECRET}#x@db.example/x",
    f"https://u:p@{SECRET}#x@db.example/x",
    f"mysql://u:1/{SECRET}@db.example/x",
    f"jdbc:sqlserver://db.example;user=u;password={SECRET}",
    f"jdbc:oracle:thin:u/{SECRET}@db.example:1521:x",
    f"DATABASE_URL=postgres://u:{SECRET}@db/x",
    f"view-source:https://u:{SECRET}@a.example/",
    f"https://proxy.example/https://u:{SECRET}@a.example/",
    f"https://a.example/?text={pct(f'see https://u:{SECRET}@b.example/')}",
    f"postgres://j.doe:2024#{SECRET}@db.example.com/x",
    f"postgres://u:p@ss.w0rd#{SECRET}@db.example.com/x",
    f"https://u:2024#{SECRET}@db.example.com/x",
    f"https://CORP\\u:{SECRET}@proxy.example:8080/",
    f"jdbc:sqlserver://db;password={{a;{SECRET}}};x=1",
    f"jdbc:mysql://db/x?password=a#{SECRET}",
    f"mssql+pyodbc:///?odbc_connect=UID%3Da%3BPWD%3D{SECRET}",
    f"root:{SECRET}@tcp(127.0.0.1:3306)/db",
    f"redis://{SECRET}@h:6379",
    f"sip:alice:{SECRET}@a.example",
    f"host=db user=a password={SECRET}",
    f"https://a.example/?password_confirmation={SECRET}",
    f"https://a.example/?user[password]={SECRET}",
    f"https://a.example/?next={pct(f'https://u:{SECRET}@b.example/?a=1')}",
    f"https://a.example/?s={b64(json.dumps({'password': SECRET}))}",
    *(
        MAKERS[name](f"https://u:{SECRET}@b.example/")
        for name in ("Microsoft Safe Links", "Proofpoint v2", "Proofpoint v3", "Sophos", "Cisco Secure Email")
    ),
]
WITH_TOKEN = [
    f"https://a.example/cb#access_token={SECRET}",
    f"https://a.example/cb?code={SECRET}&state=1",
    f"https://a.example/?X-Amz-Signature={SECRET}",
    f"https://a.example/?page_access_token={SECRET}",
    f"DefaultEndpointsProtocol=https;AccountName=a;AccountKey={SECRET}==",
    f"https://hooks.slack.com/services/T0/B0/{SECRET}",
    f"https://a.example/r/eyJhbGciOiJIUzI1NiJ9.e30.{SECRET}",
    f"https://a.example/?to={pct('/x?to=' + pct(f'/y?token={SECRET}'))}",
    MAKERS["Proofpoint v2"](MAKERS["Mandrill"](f"https://b.example/?token={SECRET}")),
]


@pytest.mark.parametrize("url", WITH_PASSWORD + WITH_TOKEN)
def test_reports_and_share_links_are_masked(url):
    assert SECRET not in ticket(url)
    shared = without_secrets({"url": url, "text": f"see {url} now"})
    for text in (shared["url"], shared["text"][4:-4]):
        assert SECRET not in json.dumps([crack(hop.url).to_dict() for hop in crack(text).chain])


@pytest.mark.parametrize("url", WITH_PASSWORD)
def test_no_view_shows_a_password_until_asked(url):
    assert [name for name, view in on_screen(url).items() if SECRET in view] == []
    assert SECRET in json.dumps(displayed(Page().call("crack", given=given(url), reveal=True)))


def test_every_view_gives_one_answer_for_a_link_that_its_password_broke():
    url = "postgres://u:p@Sup3rS3cret#x@db.example/x"
    views = on_screen(url)
    assert crack(url).destination.host is None
    assert ("Probably db.example" in views["terminal"], "probably db.example" in views["scan"]) == (True, True)
    assert "probably `db[.]example`" in ticket(url)


def test_a_ticket_holds_no_live_link_or_markup():
    text = ticket("https://a.example/`<img>?[x](y)=1&[x](y)=https://b.example/")
    assert "://" not in text
    assert "a.example" not in text
    assert "\\](y)" in text


def test_free_text_keeps_its_words_and_loses_what_may_be_a_password():
    assert without_secrets({"text": "Señor Günter p@ssw0rd!"}) == {"text": "Señor Günter REDACTED"}


def test_a_version_1_share_link_opens_whole():
    stored = (
        "v1.eNqrVirLTC1XslJKLkpMzlbSUUrLTM1JKVayqlYqLcoBimeUlBQUW-nrJ-qlViTmFuSk6seUGhikWtpX2BoClSclFqcCVSnV1gIAi30Xmg"
    )
    assert share.unpack(stored) == ("crack", {"url": "https://a.example/é?x=1", "base": ""})
    with pytest.raises(URLError, match="newer urlcrack"):
        share.unpack("#v2" + stored[2:])


def test_a_setting_in_free_text_is_left_out():
    assert "letmein" not in without_secrets({"text": '{"password": "letmein"}'})["text"]


@pytest.mark.parametrize("url", ["https://u:p@evil.example\\@a.example/", "https://evil.example:443#x@a.example/"])
def test_masking_never_hides_the_true_host(url):
    assert masked(url) == url.replace(":p@", ":REDACTED@")
