"""A secret that is planted anywhere is found in no view."""

import json
import quopri
import random
import string

from hypothesis import given
from hypothesis import strategies as st

from helpers.showing import on_screen, shared, ticket
from helpers.wrapping import MAKERS, b64, field, pct
from urlcrack import crack, defang

PASSWORD_WORDS = [
    "password",
    "pass",
    "pwd",
    "pass code",
    "kennwort",
    "mot de passe",
    "contraseña",
    "senha",
    "пароль",
    "密码",
    "pin",
]
TOKEN_WORDS = ["token", "api key", "secret", "access key", "otp", "session id", "credentials"]
STYLES = [
    "_".join,
    "-".join,
    lambda words: "_".join(words).upper(),
    lambda words: words[0] + "".join(map(str.title, words[1:])),
    lambda words: f"form[{'_'.join(words)}]",
]
PLACES = [
    "https://a.example/?x=1&{0}={1}&y=2".format,
    "https://a.example/cb#{0}={1}&state=1".format,
    "https://a.example/#/route?{0}={1}".format,
    "https://a.example/login&{0}={1}".format,
    "https://a.example/login;{0}={1}?x=1".format,
    "https://a.example/?x=1\\u0026{0}={1}".format,
    "https://a.example/?x=1&amp;{0}={1}".format,
    "app://open?{0}={1}".format,
    lambda name, secret: "https://a.example/?next=" + pct(f"/b?{pct(name)}={secret}"),
    lambda name, secret: "https://a.example/?s=" + pct(json.dumps({"user": {name: secret}})),
    lambda name, secret: "https://a.example/?s=" + b64(json.dumps({name: secret})),
    lambda name, secret: (
        "https://a.example/?s=" + b64(field(1, 1) + field(2, f"https://b.example/?{pct(name)}={secret}"))
    ),
    lambda name, secret: f"https://a.example/?s={b64(json.dumps({name: secret}))}.ZVPxAA.{'a' * 27}",
    lambda name, secret: "https://a.example/#" + b64(json.dumps({name: secret})),
    lambda name, secret: "https://a.example/?" + b64(json.dumps({name: secret})),
    # What the line on a link quotes.
    lambda name, secret: "https://www.google.com/search?q=" + pct(f"https://b.example/?{pct(name)}={secret}"),
    "https://www.dropbox.com/s/abc/a.pdf;{0}={1}".format,
    "https://corp.sharepoint.com/sites/a&{0}={1}".format,
    "https://www.youtube.com/watch?v=a&{0}={1}&t=42".format,
]
CREDENTIALS = [
    "https://bob:{}@a.example/",
    "postgres://bob:x#{}@db.example/",
    "mysql://bob:x@y/{}@db.example/",
    "https://bob:x/{}@www.dropbox.com/s/a/b.pdf",
    "//bob:{}/x@a.example/",
]


def names(words):
    return st.builds(
        lambda before, word, after, style: style([*before, *word.split(), *after]),
        st.sampled_from([[], ["user"], ["x", "new"]]),
        st.sampled_from(words),
        st.sampled_from([[], ["2"], ["value"]]),
        st.sampled_from(STYLES),
    )


def secrets(length):
    alphabets = [string.ascii_letters + string.digits, string.ascii_lowercase + string.digits, "0123456789abcdef"]
    return st.builds(
        lambda seed, alphabet: "".join(random.Random(seed).choices(alphabet, k=length)),
        st.integers(),
        st.sampled_from(alphabets),
    )


@st.composite
def carried(draw, url):
    """The link inside wrappers, perhaps defanged, and perhaps broken over lines as mail does it."""
    if url.startswith("https://a.example/"):
        for name in draw(st.lists(st.sampled_from(sorted(MAKERS.keys() - {"Google Translate proxy"})), max_size=2)):
            url = MAKERS[name](url)
        url = draw(st.sampled_from([url, url, *(f"https://c.example/{at}{pct(url)}" for at in ("?next=", "x/", "#"))]))
    url = draw(st.sampled_from([url, url, defang(url) if url.startswith("http") else url]))
    if draw(st.booleans()):
        return url
    if draw(st.booleans()):
        # The first line holds the host. A break there and another in packed text can leave a value's start in a guess.
        column = draw(st.integers(0, 20))
        return quopri.encodestring(b"x" * column + url.encode()).decode()[column:]
    raw = url.replace("=", "=3D")
    at = draw(st.integers(1, len(raw) - 1).filter(lambda at: "=" not in raw[max(at - 2, 0) : at + 1]))
    return f"{raw[:at]}=\n{raw[at:]}"


def passed_on(text):
    opened = [shared(url=text), shared("scan", text=f"see {text} now"), shared("compare", first=text, second="x")]
    reread = [crack(hop.url).to_dict() for hop in crack(opened[0]["fields"]["url"]).chain]
    return {"ticket": ticket(text), "shared": json.dumps(opened), "unwrapped again": json.dumps(reread)}


def leaks(secret, views):
    halves = secret[:7].lower(), secret[-7:].lower()
    return [name for name, view in views.items() if any(half in view.lower() for half in halves)]


@given(st.data(), secrets(12), names(PASSWORD_WORDS), st.sampled_from(PLACES), st.none() | st.sampled_from(CREDENTIALS))
def test_a_password_is_in_no_view(data, secret, name, place, credentials):
    text = data.draw(carried(credentials.format(secret) if credentials else place(name, secret)))
    assert leaks(secret, on_screen(text) | passed_on(text)) == []


@given(st.data(), secrets(12), names(TOKEN_WORDS), st.sampled_from(PLACES))
def test_a_named_token_is_not_passed_on(data, secret, name, place):
    assert leaks(secret, passed_on(data.draw(carried(place(name, secret))))) == []


@given(st.data(), secrets(24), st.sampled_from(["k", "id", "q"]), st.sampled_from(PLACES[:3] + PLACES[5:11]))
def test_a_random_value_is_not_passed_on_under_any_name(data, secret, name, place):
    assert leaks(secret, passed_on(data.draw(carried(place(name, secret))))) == []
