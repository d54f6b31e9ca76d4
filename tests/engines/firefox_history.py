"""The files that Firefox itself writes. pytest takes this file only by name, as `build.py verify` gives it."""

from datetime import UTC, datetime

from engines.drivers import firefox, until
from helpers.browsed import VISITS, recorded, site
from urlcrack import extract
from urlcrack.readers.events import Attachment, Link
from urlcrack.readers.extract import Extraction

# Without DNS, only the local server can be reached.
OFFLINE = {"network.dns.disabled": True, "network.trr.mode": 5}
BOOKMARK_AND_EXPORT = """const [url, folder, done] = arguments;
    const load = (name) => ChromeUtils.importESModule(`resource://gre/modules/${name}.sys.mjs`)[name];
    (async () => {
        await PlacesUtils.bookmarks.insert({ parentGuid: PlacesUtils.bookmarks.unfiledGuid, url, title: "Kept" });
        await load("BookmarkJSONUtils").exportToFile(`${folder}/b.jsonlz4`, { compress: true });
        await load("BookmarkHTMLUtils").exportToFile(`${folder}/b.html`);
    })().then(() => done(""), (error) => done(String(error)));"""


def links_in(profile):
    places, log = ((profile / name).read_bytes() for name in ("places.sqlite", "places.sqlite-wal"))
    events = Extraction().events(Attachment(places, "", write_ahead_log=log))
    return [each for each in events if isinstance(each, Link)]


def test_visits_a_download_and_a_bookmark_while_firefox_is_open(tmp_path):
    since, profile = datetime.now(UTC), tmp_path / "profile"
    with (
        site() as address,
        firefox("", tmp_path, "--headless", "--remote-allow-system-access", settings=OFFLINE) as send,
    ):
        send("Navigate", url=address + "/start")
        for title in ("Start", "Sign in"):
            until(lambda title=title: title in send("GetTitle"), title)
            [link] = send("FindElement", using="css selector", value="a").values()
            send("ElementClick", id=link)
        until(lambda: "invoice 1.bin" in str(recorded(links_in(profile), address, "download", since)), "the download")
        send("Marionette:SetContext", value="chrome")
        assert not send("ExecuteAsyncScript", script=BOOKMARK_AND_EXPORT, args=[address + "/kept", str(tmp_path)])
        links = links_in(profile)
    visits = recorded(links, address, "visit", since)
    assert [visit[:2] for visit in visits[:4]] == VISITS
    assert visits[3][2] == "Sign in – Café"
    assert [(path, name) for path, _, name in recorded(links, address, "download", since)] == [
        ("/files/1", "invoice 1.bin")
    ]
    for found in (links, *(extract((tmp_path / name).read_bytes()) for name in ("b.jsonlz4", "b.html"))):
        assert recorded(found, address, "bookmark", since) == [("/kept", None, "Kept")]
