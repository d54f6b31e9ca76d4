"""Nothing that is meant to be passed on holds a password or token."""

import base64
import json
from urllib.parse import quote

import pytest

from helpers.showing import Page, displayed, given, on_screen, shared, ticket
from helpers.wrapping import MAKERS, b64, pct
from urlcrack import URLError, crack
from urlcrack.text import limits
from urlcrack.views import share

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
    f"sqlserver://db.example;user=sa;password={SECRET}",
    f"https://a.example&password={SECRET}",
    f"https://j.doe:2024#{SECRET}@db.example.com/x",
    f"postgres://u:a#b@c/{SECRET}@db.example.com/x",
    f"https://a.example/?password=Sum&{SECRET}&page=2",
    f"https://a.example/?password=#{SECRET}",
    f"https://a.example/?password=\n{SECRET}",
    f"https://a.example/x;password=\n{SECRET}",
    f"https://bob:{SECRET}",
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
    opened = shared(url=url, text=f"see {url} now")
    assert SECRET not in json.dumps(opened)
    for text in (opened["fields"]["url"], opened["fields"]["text"][4:-4]):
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
    assert shared(text="Señor Günter p@ssw0rd!")["fields"] == {"text": "Señor Günter REDACTED"}


def test_a_version_1_share_link_opens_whole():
    stored = (
        "v1.eNqrVirLTC1XslJKLkpMzlbSUUrLTM1JKVayqlYqLcoBimeUlBQUW-nrJ-qlViTmFuSk6seUGhikWtpX2BoClSclFqcCVSnV1gIAi30Xmg"
    )
    assert share.unpack(stored)[:2] == ("crack", {"url": "https://a.example/é?x=1", "base": ""})
    with pytest.raises(URLError, match="newer urlcrack"):
        share.unpack("#v2" + stored[2:])


def test_a_setting_in_free_text_is_left_out():
    assert "letmein" not in shared(text='{"password": "letmein"}')["fields"]["text"]


@pytest.mark.parametrize("url", ["https://u:p@evil.example\\@a.example/", "https://evil.example:443#x@a.example/"])
def test_masking_never_hides_the_true_host(url):
    assert shared(url=url)["fields"]["url"] == url.replace(":p@", ":REDACTED@")


@pytest.mark.parametrize(
    "text",
    [
        "Block www.paypa1-login.com and mailto:bob@corp.example, says Bob2@corp.example.",
        "Your password is expiring. See https://a.example/help/reset-password/how-to-do-it?lang=en&utm_campaign=SummerSale2024",
        'Content-Type: text/html; charset=utf-8\n\n<a href="https://a.example/?page=2">Invoice 2024-03</a>',
        "hxxps://evil[.]example/login 203.0.113.9:8443 2026-01-02T03:04:05Z",
        "sha256: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
        "Se%C3%B1or%20G%C3%BCnter",
        f"Content-Transfer-Encoding: base64\n\n{base64.encodebytes(b'Read https://a.example/news today. ' * 5).decode()}",
    ],
    ids=range(7),
)
def test_a_shared_text_without_secrets_stays_as_it_is(text):
    opened = shared("scan", text=text)
    assert (opened["fields"]["text"], opened["masked"]) == (text, [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("https://a.example/?token=abcdef,Bob,42", "https://a.example/?token=REDACTED,Bob,42"),
        ("url,n\nhttps://a.example/?password=abc,42", "url,n\nhttps://a.example/?password=REDACTED,42"),
        ("https://a.example/?password=3DHunt=\ner2xQ&a=3D1", "https://a.example/?password=3DREDACTED&a=3D1"),
        ("https://bob:Hunt=\r\ner2xQ@a.example/ now", "https://bob:REDACTED@a.example/ now"),
        ("<https://a.example/?pwd=Hunt\n er2xQ> now", "<https://a.example/?pwd=REDACTED> now"),
        ('<a href="/x?a=1&amp;apiKey=abcdef">', '<a href="/x?a=1&amp;apiKey=REDACTED">'),
        ("Authorization: Bearer abc.def", "Authorization: Bearer REDACTED"),
        ("Kennwort: geheim\nGruß", "Kennwort: REDACTED\nGruß"),
        (pct("https://a.example/?k=Tk9f8e7d6c5b4a39Zq81&a=1"), pct("https://a.example/?k=REDACTED&a=1")),
        (
            f"To: a\n\n{base64.encodebytes(b'Go to https://a.example/?password=letmein ' * 3).decode()}",
            "To: a\n\nREDACTED\n",
        ),
    ],
    ids=range(10),
)
def test_a_shared_text_loses_its_secrets_and_nothing_else(text, expected):
    assert shared("scan", text=text)["fields"]["text"] == expected


def test_the_reader_is_told_what_was_masked_and_what_the_sender_saw():
    opened = shared(url="http://a.example/?password=x", link_text="https://bank.example/")
    assert opened["fields"] == {"url": "http://a.example/?password=REDACTED", "link_text": "https://bank.example/"}
    assert opened["masked"] == ["a password in “password”"]
    assert [(each["code"], each["severity"]) for each in opened["findings"]] == [
        ("text-mismatch", "danger"),
        ("secret-in-url", "danger"),
    ]
    assert shared("scan", text="see http://a.example/?password=x")["findings"][0]["severity"] == "danger"


@pytest.mark.parametrize(("other", "verdict"), [("one", "identical"), ("two", "same origin")])
def test_masked_links_still_compare_as_they_did(other, verdict):
    fields = shared("compare", first="https://u:one@a.example/", second=f"https://u:{other}@a.example/")["fields"]
    assert Page().call("compare_links", **fields)["verdict"] == verdict


def test_a_ticket_names_what_it_masks_and_can_keep_each():
    link = given(MAKERS["Sophos"]("https://a.example/?password=hunter2&k=Tk9f8e7d6c5b4a39Zq81"))
    first = Page().call("ticket", given=link, keep=[])
    numbers = {each["name"]: each["number"] for each in first["values"]}
    assert "Masked as REDACTED: a password in “password”; a random value in “k”." in first["text"]
    kept = Page().call("ticket", given=link, keep=[numbers["a random value in “k”"]])["text"]
    assert ("Tk9f8e7d6c5b4a39Zq81" in kept, "hunter2" in kept, "random" in kept) == (True, False, False)
    assert "Nothing was masked." in ticket("https://a.example/?page=2")


def test_a_lead_reaches_the_ticket_from_inside_a_masked_token():
    token = f"eyJhbGciOiJIUzI1NiJ9.{b64(json.dumps({'url': 'https://evil.example/a?pwd=hunter2'}))}.c2ln"
    text = ticket("https://t.example/?token=" + token)
    assert ("evil[.]example/a?pwd=REDACTED" in text, "eyJ" in text, "hunter2" in text) == (True, False, False)


def test_the_base_is_masked():
    base = f"https://u:{SECRET}@a.example/?pwd={SECRET}"
    assert [name for name, view in on_screen("#x", base).items() if SECRET in view] == []
    assert SECRET not in ticket("#x", base) + json.dumps(shared(url="#x", base=base))


def test_masking_more_is_not_warning_more():
    url = "https://a.example/?userPass=abc&k=Tk9f8e7d6c5b4a39Zq81&pageToken=abcdef"
    assert (crack(url).findings, ticket(url).count("=REDACTED")) == ((), 6)
    assert [each.severity for each in crack("http://a.example/unsubscribe?token=abcdefgh").findings] == ["note"]


@pytest.mark.parametrize("text", ["mysql://bob:x@y/{}@=\ndb.example/", "https:/=\n/bob:{}@a.example/"])
def test_a_password_stays_masked_in_the_other_spellings_of_a_broken_line(text):
    assert [view for view, shown in on_screen(text.format(SECRET)).items() if SECRET in shown] == []


@pytest.mark.parametrize(
    "url",
    [
        "https://a.blob.core.windows.net/c/b?sv=2022-11-02&sr=b&sp=r&se=2030-01-01&sig=%2F%2FZq8hunter2Lw9XbV4mNc8RdA%3D",
        "https://a.example/?password=//Zq8hunter2",
        "https://a.example/?client_secret=//Zq8hunter2/abc",
        "https://a.example/?token=https://b.example/Zq8hunter2",
        "https://a.example/?next=sqlserver://db.example;password=Zq8hunter2",
        "https://a.example/?d=<password>Zq8hunter2</password>",
        "https://a.example/?note=password:+Zq8hunter2",
        "mailto:a@b.example?body=password%3AZq8hunter2",
        "https://Zq8hunter2:x-oauth-basic@github.com/a",
        "https://a.example/r/https://hooks.slack.com/services/T000/B000/Zq8hunter2",
        "https://a.example/?https%3A%2F%2Fhooks.slack.com%2Fservices%2FT000%2FB000%2FZq8hunter2=1",
        "https://a.example/?x=see+bob:Zq8hunter2@db.example",
        "https://a.example/x/bob:Zq8hunter2@db.example/",
        "WIFI:T:WPA;S:x;P:Zq8hunter2;;",
    ],
)
def test_a_secret_does_not_come_back_as_a_lead_or_in_a_finding(url):
    page = Page()
    page.scan({"a.har": json.dumps({"log": {"entries": [{"request": {"url": url}}]}})})
    texts = ticket(url), json.dumps(shared(url=url)), page.call("scan_ticket", source=None, keep=[])["text"]
    assert [text for text in texts if "zq8hunter2" in text.lower()] == []


def test_the_key_in_a_reply_address_is_masked():
    text = "reply+AAKT7PQZ2LW9XBV4MNC8RDAAKT7@reply.example"
    assert shared("scan", text=text)["fields"]["text"] == "reply+REDACTED@reply.example"


@pytest.mark.parametrize(
    "url", ["http://[::1]:80\\@b.example/", "http://[::1]:8080/x@b.example", "http://localhost:81\\@b.example/"]
)
def test_a_port_before_an_at_sign_is_no_password(url):
    assert "REDACTED" not in ticket(url)


def test_a_line_break_inside_a_defanging_mark_hides_no_secret():
    text = "see hxxps[:]//bob:x/0UAqFzWsDK4F@www[=\n.]dropbox[.]com/s/a/b[.]pdf now"
    assert "0UAqFzWsDK4F" not in json.dumps(
        [shared("scan", text=text), shared("compare", first=text[4:-4], second="x")]
    )


def test_a_password_stays_masked_where_a_break_spoils_the_escape_before_its_name():
    target = (
        "%7B%22TargetUrl%22%3A%22https%253A%252F%252Fa.example%252Fx%=\n253Bpass%253D0UAqFzWsDK4F%253Fx%253D1%22%7D"
    )
    text = f"https://public-usa.mkt.dynamics.com/api/orgs/1-2/r/Ab?msdynmkt_target=3D{target}"
    assert "0UAqFzWsDK4F" not in on_screen(text)["build"]


def test_a_link_that_is_the_name_of_a_field_is_masked():
    inner = "https://www.pixiv.net/jump.php?" + quote("https://a.example/?password=0UAqFzWsDK4F&y=2", safe="")
    assert "0UAqFzWsDK4F" not in on_screen("https://b.example/?u=" + quote(inner, safe=""))["crack"]


def test_a_secret_in_what_prose_takes_for_a_host_is_in_no_finding():
    text = "https://urlisolation.com/browser?t=3D1;h=\nttps://d.example&url=3Dhttps%3A%2F%2Fa.example%2F%3Fk%3D0UAqFzWsDK4FrUMp48Y3tT3Q"
    assert "0UAqFzWs" not in json.dumps(shared("scan", text=f"see {text} now"))


def test_what_there_is_no_time_to_search_is_masked(monkeypatch):
    monkeypatch.setattr(limits, "SECRET_SEARCH_LENGTH", 10)
    made = ticket("https://a.example/?u=" + quote("https://bob:hunter2@b.example/path?k=v", safe=""))
    assert ("hunter2" in made, "REDACTED@b[.]example/REDACTED" in made) == (False, True)


@pytest.mark.parametrize("place", ["?next=", "x/", "#"])
def test_a_password_in_a_wrapper_s_own_spelling_stays_masked_inside_another_link(place):
    wrapped = "https://urldefense.com/v2/url?u=https-3A__a.example_-3Fpassword-3Dhunter2x&d=x"
    assert "hunter2x" not in str(on_screen(f"https://c.example/{place}{pct(wrapped)}"))


@pytest.mark.parametrize("value", ["Tobtia9EqdMKKYLXaXobzfov", "UHIZBP23WUJLJEXZ", "ekartfAkwerPubmH"])
def test_a_random_value_with_many_vowels_is_masked(value):
    assert value not in ticket(f"https://a.example/?k={value}")


@pytest.mark.parametrize("value", ["SummerSaleNewsletter2027", "Sommeraktion_Kundenkonto", "HOLIDAYSHIPPING_2026"])
def test_words_that_run_together_stay(value):
    assert value in ticket(f"https://a.example/?k={value}").replace("\\", "")


def test_a_value_that_holds_a_piece_of_a_password_is_not_shown_decoded():
    text = "https://good.example=\n.com/x//bob:x/hunter2Xy@www.b.example/"
    assert "hunter2Xy" not in str(on_screen(text))
    assert "hunter2Xy" not in str(on_screen("https:=\n//bob:x/hunter2Xy@www.b.example/"))


@pytest.mark.parametrize("start", ["?", "#", "?a=1&"])
def test_a_random_key_is_masked_with_its_value(start):
    made = ticket(f"https://a.example/{start}0UAqFzWsDK4FrUMp=48Y3tT3Q")
    assert ("0UAqFzW" in made, "48Y3tT3Q" in made) == (False, False)


@pytest.mark.parametrize("before", ["https://a.example/#", "https://c.example/#" + pct("https://a.example/?s=")])
def test_a_packed_password_stays_masked_when_a_soft_break_cuts_it(before):
    assert "m5amfd0o73km" not in str(on_screen(f"{before}eyJrZW5ud29y=\ndCI6ICJtNWFtZmQwbzcza20ifQ"))


@pytest.mark.parametrize("inner", ["cb#pwd=SgY80gYJHhTE", "#/route?k=SgY80gYJHhTEHjCvcGEE"])
def test_the_account_of_what_is_masked_names_no_place_by_a_piece_of_the_secret(inner):
    text = f"https://c.example/#{pct('https://a.example/' + inner)}=\nWp1d"
    assert "SgY80gY" not in ticket(text) + str(shared("scan", text=f"see {text} now"))


def test_a_password_is_known_by_a_name_in_quoted_printable():
    text = f"https://a.example/login?contrase=C3=B1a=3D{SECRET}"
    assert SECRET not in str(on_screen(text)) + ticket(text)


def test_a_random_value_stays_masked_where_a_guess_has_it_in_its_path():
    token = "e25f03fe6d5e826c0306d090"
    inner = f"https%253A%252F%252Fa.example%252F%253=\nFx%253D1%255Cu0026id%253D{token}"
    assert token not in ticket(f"https://ww=\nw.curseforge.com/linkout?remoteUrl=3D{inner}")
