from hypothesis import given
from hypothesis import strategies as st

from helpers.wrapping import MAKERS
from urlcrack import crack

PIECES = [*"ab/-_*+=&;!$,()é日'", "%2B", "%25", "%2F", "?", "#", "__", "[]", "&region="]
targets = st.builds(
    "{}://{}/{}".format,
    st.sampled_from(["http", "https"]),
    st.sampled_from(["evil.example", "a-b.c.example"]),
    st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
)


@given(
    targets,
    st.lists(st.sampled_from(sorted(MAKERS)), min_size=1, max_size=5).filter(
        lambda names: names.count("Google Translate proxy") < 2
    ),
)
def test_any_stack_gives_the_target_back_byte_for_byte(target, names):
    url = target
    for name in names:
        url = MAKERS[name](url if name != "Google Translate proxy" else url.replace(".com?", ".com/?", 1))
    report = crack(url)
    assert report.destination.url == target
    assert [hop.via for hop in report.chain] == [None, *reversed(names)]
