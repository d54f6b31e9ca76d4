"""Whatever stands around a link in a pasted text, the link is checked."""

from hypothesis import example, given
from hypothesis import strategies as st

from helpers.showing import shared, ticket
from helpers.strategies import any_text
from urlcrack import HostList, crack

BLOCK = HostList("evil.example")
WORDS = ["Hi", "USPS:", "Your parcel", "see", "1.", "(now)", "a@corp.example", "corp.example", "https://corp.example/a"]
WORDS += [
    "www.corp.example",
    "请点击",
    "。",
    ">",
    '"',
    "...",
    "😀",
    "/",
    "?",
    "a=b",
    "10:30",
    "<b>",
    "Re:",
    "[1]",
    "#1",
]
SPACES = st.sampled_from([" ", " ", "\n", "\r\n", "\n\n", "\t", "\xa0"])
LINKS = ["https://evil.example/a", "hxxps://evil[.]example/a", "www.evil.example/a", "<https://evil.example/>"]
LINKS += ['<a href="https://evil.example/">here</a>', "[here](https://evil.example/)"]
words = st.lists(st.builds(str.__add__, st.sampled_from(WORDS), SPACES), max_size=4).map("".join)


@given(words, st.sampled_from(LINKS), SPACES, words)
@example("USPS:\n/\n", "www.evil.example/a", " ", "")
@example("[1]\n", "<https://evil.example/>", " ", "Hi")
@example("https://corp.example/a\n。\n", "www.evil.example/a", " ", "")
@example("https://corp.example/a\n<b> ", "hxxps://evil[.]example/a", "\n", "https://corp.example/a")
def test_a_blocked_link_is_blocked_among_any_words(before, link, space, after):
    assert crack(before + link + space + after, block=BLOCK).listing == "blocked"


@given(st.lists(words | any_text | st.sampled_from(LINKS), max_size=4).map("".join))
def test_any_pasted_text_can_be_reported_and_passed_on(text):
    assert crack(text, block=BLOCK).to_dict()
    assert ticket(text)
    assert "url" in shared(url=text or "a")["fields"]
